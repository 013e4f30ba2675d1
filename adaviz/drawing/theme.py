"""Colours and type. One colour has one meaning on every panel."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF

from adaviz.explain.shortening import NO_NAMES, Names

BASE_PIXELS = 12
_SMALLEST_TYPE = 0.6  # ems; anything less is a gap
CHINESE_FONTS = ("Noto Sans CJK SC", "Microsoft YaHei UI", "PingFang SC")


@dataclass(frozen=True)
class Theme:
    window: str
    panel: str
    line: str
    ink: str  # text, and the ensemble
    muted: str
    learner: str  # the current round's learner
    learner_soft: str
    mistake: str
    held_out: str
    classes: tuple[str, ...]
    scale: float = 1.0  # of all text, and of what is sized to fit it
    least_type: int = 0  # pixels, for a picture that must be read on a phone
    follows_reader: bool = False  # whether a web page may turn it dark
    projected: bool = False  # in Present and on slides
    names: Names = NO_NAMES  # the user's, which give way first where a text is too long

    @property
    def em(self) -> float:
        return BASE_PIXELS * self.scale

    @property
    def stroke(self) -> float:
        """What a chart's line widths are multiplied by. From the back row a line is lost sooner than type."""
        if self.projected:
            return 1.5 * self.scale
        return self.scale

    @property
    def is_dark(self) -> bool:
        return colour(self.panel).lightnessF() < 0.5

    def px(self, ems: float) -> int:
        pixels = round(ems * self.scale * BASE_PIXELS)
        if pixels < self.least_type and ems >= _SMALLEST_TYPE:
            return self.least_type
        return pixels

    def font(self, size: float = 1.0, bold: bool = False) -> QFont:
        return sized_font(self.px(size), bold)[0]

    def metrics(self, size: float = 1.0, bold: bool = False) -> QFontMetricsF:
        return sized_font(self.px(size), bold)[1]

    def class_colour(self, index: int) -> str:
        return self.classes[index % len(self.classes)]


@cache
def sized_font(pixels: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont()
    # Left to itself, Qt may fall back on a brush face for Chinese.
    font.setFamilies([QFontInfo(font).family(), *CHINESE_FONTS])
    font.setPixelSize(pixels)
    # Grey antialiasing looks the same on every surface and in every file.
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font, QFontMetricsF(font)


@lru_cache(maxsize=256)
def colour(name: str, opacity: float = 1.0) -> QColor:
    """Shared, so not to be changed."""
    tinted = QColor(name)
    tinted.setAlphaF(opacity)
    return tinted


LIGHT = Theme(
    window="#f3f4f7",
    panel="#ffffff",
    line="#d8dce4",
    ink="#1b2330",
    muted="#586273",
    learner="#7a2bd6",
    learner_soft="#f3edfd",
    mistake="#c81e45",
    held_out="#087a68",
    classes=(
        *("#e07b00", "#0f6cbd", "#3d9a35", "#8c5a2b", "#dd62a8", "#a39300", "#1f9fcb", "#64748b"),
        *("#27348b", "#4d6b12", "#730046", "#05d7a0", "#c3afc8", "#553700", "#9691ff", "#914187"),
        *("#005a64", "#b4c323", "#af8282", "#eb8cf0", "#28c8ff", "#73aa8c", "#005000", "#fa9b7d"),
        *("#8c2300", "#64465a", "#786ed7", "#009182", "#c35a32", "#beb987", "#eba500", "#7d8255"),
    ),
)
DARK = Theme(
    window="#14171d",
    panel="#1e222b",
    line="#39404d",
    ink="#e9ecf1",
    muted="#a4adbb",
    learner="#bd96ff",
    learner_soft="#2e2745",
    mistake="#ff5c7a",
    held_out="#3fd0b2",
    classes=(
        *("#ffb55e", "#7cc0ff", "#6cc763", "#c08f5f", "#f08cc4", "#dccb3c", "#7fdcf5", "#9aa8bd"),
        *("#7f8cf0", "#a9c46a", "#008c69", "#aa4b9b", "#c34614", "#6effaf", "#007db9", "#8c7300"),
        *("#877891", "#ffbeff", "#00b4a5", "#649b00", "#e1b9b4", "#6e64cd", "#ffe196", "#b978be"),
        *("#00dcbe", "#19a0d7", "#d2f569", "#fa7d41", "#b4e1b4", "#7d967d", "#00fffa", "#aaa000"),
    ),
)
THEMES = {"light": LIGHT, "dark": DARK}
AUTOMATIC = replace(LIGHT, follows_reader=True)  # of an export for which no theme is chosen
