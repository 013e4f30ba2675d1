"""A trained model as a Python module that needs nothing installed."""

from adaviz.files.program.module import FIRST_LINE, MOST_ANSWERS, program_source, require_exportable

__all__ = ["FIRST_LINE", "MOST_ANSWERS", "program_source", "require_exportable"]
