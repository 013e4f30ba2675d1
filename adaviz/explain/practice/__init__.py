"""Exercises for practice, homework and exams, and marking them."""
