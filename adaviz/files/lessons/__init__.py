"""Lesson files, which docs/reference.md specifies: their keys and types. Their meaning is in features/lessons."""

from adaviz.files.lessons.reader import parse_lesson, read_lesson, shipped_paths, translatable

__all__ = ["parse_lesson", "read_lesson", "shipped_paths", "translatable"]
