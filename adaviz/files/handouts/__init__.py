"""Worked solutions and blank worksheets, as HTML, LaTeX and rich text for PDF. The caller draws the pictures."""
