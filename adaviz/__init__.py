"""See how AdaBoost works."""

from adaviz.library.api import boost, check, explore, set_language

__all__ = ["boost", "check", "explore", "set_language"]
