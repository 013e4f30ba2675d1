"""Checks the rounds of a student's own AdaBoost. `diagnosis.py` has the plan."""
