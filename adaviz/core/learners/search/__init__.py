"""Finding the best split. From outside, only `fitters.stump_fitter` and `fitters.TreeFitter` are needed."""
