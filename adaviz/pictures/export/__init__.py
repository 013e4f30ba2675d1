"""Pictures, animations, handouts and tables, drawn by the same code as the screen."""

from collections.abc import Generator

# An export yields the share it has done. Closing it early cancels it and leaves no file.
Steps = Generator[float, None, None]
