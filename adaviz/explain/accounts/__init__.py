"""The arithmetic of each phase, one module for each family of variants."""
