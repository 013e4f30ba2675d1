"""The files last opened or saved, shared by all windows."""

import os
from pathlib import Path

from adaviz.gui.workspace.preferences import settings_store

MOST = 10


def recent_files() -> list[Path]:
    stored = settings_store().value("recent", [], list)
    return (
        [Path(name) for name in stored if isinstance(name, str) and name] if isinstance(stored, list) else []
    )


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_files()])
    settings_store().setValue("recent", [*map(str, paths)][:MOST])


def forget_all() -> None:
    settings_store().remove("recent")


def usual_folder() -> Path:
    # Path.is_dir raises for a folder that is forbidden, or whose name is too long.
    return next(filter(os.path.isdir, (path.parent for path in recent_files())), Path())
