"""The .adaviz project file, which docs/reference.md specifies.

`file` opens and saves, `format` declares the keys, and `reader` and `writer` go between those and a Project.
"""

from adaviz.files.project.file import (
    SUFFIX,
    ProjectError,
    is_project,
    read_project,
    require_savable,
    write_project,
)

__all__ = ["SUFFIX", "ProjectError", "is_project", "read_project", "require_savable", "write_project"]
