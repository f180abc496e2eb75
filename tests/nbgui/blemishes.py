"""What must not be seen on any page: text that is cut, and controls that some people cannot use."""

from itertools import repeat
from unittest.mock import patch

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QFontMetricsF
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollArea,
    QScrollBar,
    QTabBar,
    QTextEdit,
    QWidget,
)

from nbgui.widgets.buttons import OBSTACLE
from nbgui.widgets.picture_menu import COPY
from nbgui.widgets.popover import Popover
from nbgui.widgets.stepper.formula_view import FormulaView
from nbgui.widgets.text import Line

_CONTROLS = QAbstractButton | QComboBox | QAbstractSpinBox | QLineEdit | QTabBar | QAbstractSlider
_LEAST_PICTURE = 100


def blemishes(window, may_be_shortened=lambda text: False):
    """Of what is on screen. Only users' own texts should be allowed to end in …."""
    widgets = [each for each in window.findChildren(QWidget) if each.isVisible()]
    checks = (_cut, _outside, _unnamed, _out_of_reach, _silently_off, _unkeepable)
    found = [f"{_named(each)} {fault}" for each in widgets for c in checks if (fault := c(each))]
    if (least := window.minimumSizeHint()).boundedTo(window.size()) != least:
        found.append(f"The window needs {least.toTuple()}, and has {window.size().toTuple()}")
    # The notice line folds by design, and has a button for the whole.
    folded = [note.message for note in getattr(getattr(window, "notice_line", 0), "notes", ())]
    shortened = (
        text for text in _shortened(window) if not any(map(str.endswith, folded, repeat(text)))
    )
    return found + [f"{text!r} is shortened" for text in shortened if not may_be_shortened(text)]


def tab_stops(window):
    """Where Tab leads from the focus, once round."""
    stops = []
    while window.focusNextChild() and window.focusWidget() not in stops:
        stops.append(window.focusWidget())
    return stops


def out_of_tab_order(window):
    if any(each.isVisible() for each in window.findChildren(Popover)):
        return []  # The focus would leave it, and close it.
    shown = (each for each in window.findChildren(QWidget) if each.isVisible() and each.isEnabled())
    controls = [each for each in shown if _is_control(each) and not _is_grouped(each)]
    stops = tab_stops(window)
    return [
        f"Tab never reaches {_named(each)}"
        for each in controls
        if each not in stops and each.isEnabled()
    ]


def _named(widget):
    words = widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""
    kinds = f"{type(widget).__name__} in {type(widget.parent()).__name__}"
    return f"{kinds} {(words or widget.accessibleName())[:50]!r}"


def _cut(widget):
    if isinstance(widget, QLabel) and widget.text() and not isinstance(widget, Line):
        if not widget.wordWrap():
            return widget.sizeHint().boundedTo(widget.size()) != widget.sizeHint() and "is cut"
        words = widget.text().split() if widget.textFormat() == Qt.TextFormat.PlainText else []
        widest = max(map(widget.fontMetrics().horizontalAdvance, words), default=0)
        is_narrow = widest > widget.width() and widget.width() < 100
        return (is_narrow or widget.heightForWidth(widget.width()) > widget.height()) and "is cut"
    if isinstance(widget, QAbstractButton | QTabBar) and not widget.layout():
        return widget.width() < widget.minimumSizeHint().width() and "is cut"
    if isinstance(widget, QScrollArea):
        return widget.horizontalScrollBar().isVisible() and "scrolls sideways"
    return None


def _outside(widget):
    parent = widget.parentWidget()
    scrolls = isinstance(parent.parentWidget(), QAbstractScrollArea)
    if (
        widget.isWindow()
        or scrolls
        or widget.size().isEmpty()
        or widget.inherits("QSplitterHandle")
    ):
        return None
    room = QRect(parent.rect()).adjusted(-1, -1, 1, 1)
    return not room.contains(widget.geometry()) and "reaches out of its parent"


def _is_control(widget):
    is_part = isinstance(widget.parent(), QComboBox | QAbstractSpinBox | QLineEdit)
    is_kind = isinstance(widget, _CONTROLS | QAbstractItemView)
    is_corner = widget.inherits("QTableCornerButton")
    return is_kind and not (is_part or is_corner or isinstance(widget, QScrollBar | QHeaderView))


def _unnamed(widget):
    takes_keys = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
    is_part = isinstance(widget.parent(), QComboBox | QAbstractSpinBox)
    has_words = isinstance(widget, QAbstractButton) and any(map(str.isalpha, widget.text()))
    return takes_keys and not (is_part or has_words or widget.accessibleName()) and "has no name"


def _is_grouped(widget):
    """The arrow keys lead from one button of a group to the next."""
    return isinstance(widget, QAbstractButton) and (widget.autoExclusive() or widget.group())


def _out_of_reach(widget):
    takes_keys = _is_grouped(widget) or widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    return _is_control(widget) and widget.isEnabled() and not takes_keys and "takes no keys"


def _silently_off(widget):
    if not _is_control(widget) or widget.isEnabled():
        return None
    while widget is not None and not widget.property(OBSTACLE):
        widget = widget.parentWidget()
    return widget is None and "is off, and does not say why"


def _unkeepable(widget):
    """A picture is taken to be anything large that paints itself."""
    paints = hasattr(type(widget).paintEvent, "__code__") and not isinstance(widget, _CONTROLS)
    is_text = isinstance(widget, QLabel | QTextEdit | FormulaView)
    if (
        is_text
        or not paints
        or min(widget.width(), widget.height()) < _LEAST_PICTURE
        or widget.layout()
    ):
        return None
    while widget is not None and COPY not in (each.text() for each in widget.actions()):
        widget = widget.parentWidget()
    return widget is None and "cannot be copied"


def _shortened(window):
    """The texts that painted widgets shorten."""
    found = {}

    def watched(elided):
        def watch(metrics, text, *how):
            if (shown := elided(metrics, text, *how)) != text:
                found[text] = None
            return shown

        return watch

    with (
        patch.object(QFontMetrics, "elidedText", watched(QFontMetrics.elidedText)),
        patch.object(QFontMetricsF, "elidedText", watched(QFontMetricsF.elidedText)),
    ):
        window.grab()
    return list(found)
