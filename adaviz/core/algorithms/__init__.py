"""One file an algorithm: its five phases as its paper's formulas, and what it can do."""
