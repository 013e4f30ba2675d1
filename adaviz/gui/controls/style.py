"""Applies a theme to Qt's own widgets."""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QWidget

from adaviz.gui.controls.icons import GlyphIcon
from adaviz.locate import RESOURCES
from adaviz.pictures.theme import Theme, colour

TABLE_TEXT = 0.92  # of the usual size


def icon(name: str, ink: str, theme: Theme) -> QIcon:
    """By its name among the Material Design Icons."""
    return QIcon(GlyphIcon(name, colour(ink), colour(theme.muted, 0.45)))


def apply_theme(window: QWidget, theme: Theme) -> None:
    """Only this window and its dialogs: a program that calls `explore` keeps its own look."""
    palette, role = QPalette(QColor(theme.panel), QColor(theme.window)), QPalette.ColorRole
    for roles, name in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.Highlight), theme.ink),
        ((role.Base, role.ToolTipBase, role.HighlightedText), theme.panel),
        ((role.PlaceholderText,), theme.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(name))
    window.setPalette(palette)
    window.setAttribute(Qt.WidgetAttribute.WA_WindowPropagation)
    sizes = {"em": theme.px(1), "icon": theme.px(1.4), "knob": theme.px(1.1), "round": theme.px(1.1) // 2}
    sheet = Template((RESOURCES / "style.qss").read_text("utf-8"))
    window.setStyleSheet(
        sheet.substitute(
            asdict(theme),
            families=", ".join(f'"{name}"' for name in theme.font().families()),
            faded=colour(theme.muted, 0.5).name(QColor.NameFormat.HexArgb),
            images=(RESOURCES / "images").as_posix(),
            small=theme.px(TABLE_TEXT),
            **sizes,
        )
    )
