"""Lessons as TOML files."""

from adaviz.explain.lessons.lesson import translatable
from adaviz.files.lessons.reading import parse_lesson, read_lesson, shipped_lessons, shipped_paths

__all__ = ["parse_lesson", "read_lesson", "shipped_lessons", "shipped_paths", "translatable"]
