"""Cross-validation.

`evaluation` trains several settings on the `splits`, adds up their `losses`, and picks a winner by `choosing`.
`folds` does that for the one model on show, and keeps the folds' own models to judge its columns by.
"""
