"""Evaluate: the `candidates` to compare, and the `verdict` on them. The maths is in `core.evaluation`.

Only `evaluator`, `chart` and `panel`, which are the window's page, use Qt.
"""
