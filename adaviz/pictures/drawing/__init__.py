"""Lines, text, markers, axes and formulas."""
