"""Dresses the application in the light or the dark scheme, following the system by default."""

from typing import Literal

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from nbgui.colors import DARK, LIGHT, ColorScheme

Choice = Literal["system", "light", "dark"]


def scheme() -> ColorScheme:
    """The scheme in force. Ask when painting: it changes while the application runs."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def changed(event: QEvent) -> bool:
    """Whether a widget's `changeEvent` tells of a new scheme."""
    return event.type() == QEvent.Type.PaletteChange


def apply(choice: Choice) -> None:
    """Put the chosen scheme in force."""
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = system_is_dark if choice == "system" else choice == "dark"
    # Fusion is the one style that obeys a palette on every system.
    if QApplication.style().name() != "fusion":
        QApplication.setStyle("Fusion")
    colors = DARK if dark else LIGHT
    palette = _palette(colors)
    QApplication.setPalette(palette)
    if dark:
        # Fusion makes a slider's handle and groove from the buttons' colour.
        sliders = QPalette(palette)
        sliders.setColor(QPalette.ColorRole.Button, QColor(colors.muted))
        QApplication.setPalette(sliders, "QSlider")  # type: ignore[arg-type]
    # Fusion outlines a box in a darker shade of the window's colour, too faint to show it unticked.
    palette.setColor(QPalette.ColorRole.Window, QColor(colors.muted).lighter(130))
    for kind in ("QCheckBox", "QRadioButton", "QListWidget"):
        QApplication.setPalette(palette, kind)  # type: ignore[arg-type]


def _palette(colors: ColorScheme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colors.button), QColor(colors.window))
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for color, roles in (
        (colors.base, (role.Base, role.ToolTipBase)),
        (colors.stripe, (role.AlternateBase,)),
        (colors.line, (role.Mid,)),
        (colors.text, inks),
        (colors.muted, (role.PlaceholderText,)),
        (colors.accent, (role.Highlight, role.Accent, role.Link, role.LinkVisited)),
        (colors.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    faded = QColor(colors.muted)
    faded.setAlpha(160)
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    return palette
