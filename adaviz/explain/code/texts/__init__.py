"""`pseudocode` and `derivation` of each algorithm, in a module with the name of its own."""
