"""What the set-up's four steps look like. It needs no table, so Start can show it at once."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QVBoxLayout, QWidget

from nbgui import theme
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.icons import Sign
from nbgui.widgets.layout import across, caption, down, panel
from nbgui.widgets.painting import CENTER, paint_bar, write
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text

_BADGE = 18
_NO_TABLE = "Open a table first."


class KindName(NamedTuple):
    icon: str
    plain: str
    proper: str


KIND_NAMES = {
    "gaussian": KindName("hash", "number", "Gaussian"),
    "poisson": KindName("tally-5", "count", "Poisson"),
    "bernoulli": KindName("toggle-left", "yes/no", "Bernoulli"),
    "categorical": KindName("tag", "label", "Categorical"),
    "text": KindName("type", "words", "Multinomial"),
}


class _Number(QWidget):
    def __init__(self, number: int) -> None:
        super().__init__()
        self._text = str(number)
        self.setFixedSize(QSize(1, 1) * theme.scaled(_BADGE))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.scheme()
        with QPainter(self) as painter:
            paint_bar(painter, self.rect(), colors.line, self.width() // 2)
            painter.setFont(theme.font("rail", strong=True))
            write(painter, self.rect(), self._text, colors.text, CENTER)


def step_title(number: int, title: str | TermLink, *links: QWidget) -> QHBoxLayout:
    name = caption(title, strong=True) if isinstance(title, str) else title
    row = across(_Number(number), name, None, *links)
    row.addStrut(theme.scaled(22))
    return row


def set_up_column(steps: QWidget | QLayout, training: QWidget | QLayout) -> QVBoxLayout:
    """The last step stays at the foot."""
    column = down((steps, 1), training, spacing=12)
    column.setContentsMargins(16, 12, 16, 16)
    return column


def blank_set_up(ask_to_open: Callable[[], object]) -> QWidget:
    choose = button("Choose a file…", ask_to_open, look="field", icon="folder-open")
    target = button("The column to predict", look="field", icon="target")
    train = button("Train and test", look="primary", icon="play")
    for each in (target, train):
        allow(each, False, _NO_TABLE)
    kinds = (
        across(
            Sign(icon),
            caption(plain, muted=True),
            None,
            caption(proper, None, "caption", muted=True),
        )
        for icon, plain, proper in KIND_NAMES.values()
    )
    about_kinds = _hint("Each column is listed here with its kind:")
    steps = down(
        down(step_title(1, "Table"), choose, _hint("Or drop one on the window"), spacing=4),
        down(step_title(2, "Target"), target, _hint("Its values become the classes"), spacing=4),
        down(step_title(3, "Columns"), about_kinds, *kinds, spacing=6),
        None,
        spacing=16,
    )
    about_tests = _hint("It learns from some rows, and is tested on the others.")
    return panel(
        set_up_column(steps, down(step_title(4, "Train and test"), about_tests, train, spacing=6))
    )


def _hint(text: str) -> Text:
    return Text(text, "caption", muted=True)
