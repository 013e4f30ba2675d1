"""One file an algorithm, named as its file in core/algorithms: each phase in words, formulas and numbers."""
