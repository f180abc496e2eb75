"""Dresses the application in the light or the dark scheme, and holds the scale of type."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal
from weakref import WeakSet

from PySide6.QtCore import QDir, QEvent, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from nbgui.colors import DARK, LIGHT, ColorScheme, mixed
from nbresources import look_folder

Choice = Literal["system", "light", "dark"]
TypeSize = Literal["rail", "caption", "body", "heading", "figure", "verdict", "welcome"]
# In pixels. Where the system's font is larger than the body's, all grow with it.
_TYPE_SIZES: dict[TypeSize, int] = {
    "rail": 11,
    "caption": 12,
    "body": 13,
    "heading": 15,
    "figure": 18,
    "verdict": 22,
    "welcome": 28,
}
_BODY = _TYPE_SIZES["body"]
# For making the application. Fusion is the one style that obeys a palette on every system.
ARGUMENTS = ["nbgui", "-style", "fusion"]
_in_force = LIGHT
_dressed: WeakSet[QWidget] = WeakSet()


def scheme() -> ColorScheme:
    """The scheme in force. Ask when painting: it changes while the application runs."""
    return _in_force


def changed(event: QEvent) -> bool:
    """Whether a widget's `changeEvent` tells of a new scheme."""
    return event.type() == QEvent.Type.StyleChange


@contextmanager
def on_paper() -> Iterator[None]:
    """What is painted meanwhile is in the light scheme."""
    global _in_force
    on_screen, _in_force = _in_force, LIGHT
    try:
        yield
    finally:
        _in_force = on_screen


def font(size: TypeSize = "body", *, strong: bool = False, body: QFont | None = None) -> QFont:
    """Relative to `body`, or else to the application's font. From a heading up, it is strong."""
    made = QFont() if body is None else QFont(body)
    if size != "body":
        made.setPointSizeF(made.pointSizeF() * _TYPE_SIZES[size] / _BODY)
    is_strong = strong or _TYPE_SIZES[size] > _BODY
    made.setWeight(QFont.Weight.DemiBold if is_strong else QFont.Weight.Normal)
    return made


def scaled(pixels: int) -> int:
    """A length that holds text, and so grows with the system's font."""
    return round(pixels * QFontInfo(QFont()).pixelSize() / _BODY)


def apply(choice: Choice) -> None:
    """Put the chosen scheme in force."""
    global _in_force
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _in_force = DARK if (system_is_dark if choice == "system" else choice == "dark") else LIGHT
    # In this order: under a sheet, widgets take a new palette only when the sheet is set again.
    QApplication.setPalette(palette(_in_force))
    for window in filter(isValid, _dressed):
        dress(window)


def dress(window: QWidget) -> None:
    """Gives a window, and all that it comes to hold, the style sheet of the scheme in force.

    Not the application: every change of parent would then style a widget's children anew, which
    makes a page four times as slow to build. So a widget has its true size only once it is placed.
    """
    _dressed.add(window)
    if (sheet := _sheet(_in_force)) != window.styleSheet():
        window.setStyleSheet(sheet)


def palette(colors: ColorScheme) -> QPalette:
    role = QPalette.ColorRole
    made = QPalette(QColor(colors.field), QColor(colors.page))
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for color, roles in (
        (colors.field, (role.Base, role.ToolTipBase)),
        (colors.panel, (role.AlternateBase,)),
        (colors.line, (role.Mid,)),
        (colors.text, inks),
        (colors.muted, (role.PlaceholderText,)),
        (colors.accent, (role.Highlight, role.Accent, role.Link, role.LinkVisited)),
        (colors.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            made.setColor(each, QColor(color))
    for each in inks:
        made.setColor(QPalette.ColorGroup.Disabled, each, QColor(colors.edge))
    return made


def prepare() -> None:
    """What must come before the first widget."""
    # Else, under a sheet, a widget does not take its parent's font.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    QDir.setSearchPaths("look", [str(look_folder())])
    body = QApplication.font()
    least = _BODY * 72 / QGuiApplication.primaryScreen().logicalDotsPerInchY()
    body.setPointSizeF(max(body.pointSizeF(), least))
    if body != QApplication.font():
        QApplication.setFont(body)


def _sheet(colors: ColorScheme) -> str:
    tokens = vars(colors) | {
        "accent_hover": mixed(colors.accent, colors.text, 0.18),
        "halo": mixed(colors.accent, colors.page, 0.55),
        "hover": f"#14{colors.text[1:]}",
        "scheme": "dark" if colors is DARK else "light",
    }
    sheet = (look_folder() / "style.qss").read_text(encoding="utf-8")
    for name in sorted(tokens, key=len, reverse=True):
        sheet = sheet.replace(f"${name}", str(tokens[name]))
    return sheet
