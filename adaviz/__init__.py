"""See how AdaBoost works."""

from adaviz.api import boost, explore
from adaviz.library.checking import check

__all__ = ["boost", "check", "explore"]
