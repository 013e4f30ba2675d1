"""Lessons and practice: steps that are read and answered on a card beside the canvas.

Both: `activity` (going from step to step), `card`, `pointers`, `commands` and `expressions` (typed formulas).
Lessons: `loading` gives a file its meaning, `lesson` and `quantities` fill in its figures, and
`taking` runs it. Practice: `generation` and `exercises` make the tasks, `marking` marks them, and `practice` runs them.
"""
