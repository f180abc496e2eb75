"""Buttons in each of their looks, and a row of them that shrinks to icons."""

from collections.abc import Callable, Mapping
from typing import Literal

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QMenu, QPushButton, QSizePolicy, QWidget

from nbgui import theme
from nbgui.widgets import icons
from nbgui.widgets.layout import across
from nbgui.widgets.painting import write
from nbgui.widgets.text import restyle, tooltip

Look = Literal["plain", "primary", "quiet", "link", "field"]
"""A view has one primary button. A field looks like an input."""

_INKS: dict[Look, icons.Ink] = {"primary": "on_accent", "link": "accent"}
_BESIDE_TEXT = QSize(icons.SIZE + 4, icons.SIZE)
_ALONE = QSize(icons.SIZE, icons.SIZE)
_GAP = 4
_USUAL_TIP, OBSTACLE = "usual_tip", "obstacle"


def button(
    text: str,
    clicked: Callable[[], object] | None = None,
    tip: str = "",
    *,
    look: Look = "plain",
    icon: str = "",
) -> QPushButton:
    """`icon` is the name of one of Lucide's."""
    made = QPushButton(text)
    made.setProperty("look", look)
    made.setToolTip(tooltip(tip))
    if clicked:
        made.clicked.connect(lambda: clicked())
    if icon:
        made.setIcon(icons.icon(icon, _INKS.get(look, "muted")))
        made.setIconSize(_BESIDE_TEXT if text else _ALONE)
    if look == "primary":
        restyle(made, strong=True)
    elif look != "plain":  # A click leaves the focus, and its ring, where they were.
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if look == "link":
        made.setCursor(Qt.CursorShape.PointingHandCursor)
    if look in ("link", "quiet"):
        made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return made


def icon_button(icon: str, name: str, clicked: Callable[[], object] | None = None) -> QPushButton:
    """`name` is its tooltip, and what a screen reader says."""
    made = button("", clicked, name, look="quiet", icon=icon)
    made.setAccessibleName(name)
    return made


def with_menu(owner: QPushButton, *, arrow: bool = True) -> QMenu:
    """Gives the empty menu that the button now opens."""
    menu = QMenu(owner)
    menu.setToolTipsVisible(True)
    owner.setMenu(menu)
    owner.setProperty("arrow", arrow)
    return menu


def allow(control: QWidget, is_possible: object, obstacle: str) -> None:
    """Turns a control on or off. While it is off, its tooltip is the `obstacle`."""
    if not control.property(OBSTACLE):
        control.setProperty(_USUAL_TIP, control.toolTip())
    obstacle = "" if is_possible else obstacle
    control.setProperty(OBSTACLE, obstacle)
    control.setAccessibleDescription(obstacle)
    control.setToolTip(tooltip(obstacle) or control.property(_USUAL_TIP))
    control.setEnabled(not obstacle)


class NameField(QPushButton):
    """A button that looks like an input and shows a user's name, shortened if it must be."""

    def __init__(self, purpose: str, icon: str, *, arrow: bool = False) -> None:
        super().__init__()
        self._purpose, self._icon, self._has_arrow, self.name = purpose, icon, arrow, ""
        self.setProperty("look", "field")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_name(self, name: str) -> None:
        self.name = name
        self.setAccessibleName(f"{self._purpose}: {name}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        box = self.rect().adjusted(9, 0, -8, 0)
        with QPainter(self) as painter:
            icons.paint_icon(painter, QRect(box.left(), 0, icons.SIZE, box.height()), self._icon)
            if self._has_arrow:
                icons.paint_icon(painter, box.adjusted(box.width() - 14, 0, 0, 0), "chevron-down")
            room = box.adjusted(icons.SIZE + 8, 0, -16 * self._has_arrow, 0)
            write(painter, room, self.name, theme.scheme().text)


class ActionRow(QWidget):
    """Buttons with icons, at the right. Short of room they lose their texts, the first first."""

    def __init__(self, *buttons: QPushButton) -> None:
        super().__init__()
        self._texts = {each: each.text() for each in buttons}
        for each, text in self._texts.items():
            name = each.accessibleName() or text.replace("&", "")
            each.setAccessibleName(name)
            each.setToolTip(each.toolTip() or tooltip(name))
        self._row = across(None, *buttons, spacing=_GAP)
        self._row.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._row)

    def sizeHint(self) -> QSize:
        return QSize(_width_with(self._texts), self._row.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(_width_with(dict.fromkeys(self._texts, "")), self._row.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        fit_texts(self._texts, self.width())
        for each, text in self._texts.items():
            each.setShortcut(QKeySequence.mnemonic(text))


def fit_texts(texts: Mapping[QPushButton, str], room: int) -> None:
    """Gives buttons with icons their texts, but for as many of the first as do not fit."""
    shown = dict(texts)
    for each in texts:
        if _width_with(shown) > room:
            shown[each] = ""
    for each, text in shown.items():
        each.setText(text)
        each.setIconSize(_BESIDE_TEXT if text else _ALONE)


def _width_with(texts: Mapping[QPushButton, str]) -> int:
    """Of a row of these buttons with these texts, whatever they show just now."""

    def words(each: QPushButton, text: str) -> int:
        width = each.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, text).width()
        return width + (_BESIDE_TEXT - _ALONE).width() if text else 0

    return sum(
        each.sizeHint().width() - words(each, each.text()) + words(each, text) + _GAP
        for each, text in texts.items()
        if not each.isHidden()
    )
