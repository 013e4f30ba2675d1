"""Where the resources are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
EXAMPLE_LECTURE = RESOURCES / "lectures" / "adaboost.adaviz"
