"""What the monkey can do to a control. Controls are found by their Qt class, never by name."""

import re

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QSlider,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from nbcore.formulas.spelling import name_text
from nbgui.tabs.classify.editor.view import SheetView
from nbgui.tabs.classify.preparing.forms.formula_field import FormulaEdit
from tests.support import AWKWARD

LEFT, Key, PLAIN = Qt.MouseButton.LeftButton, Qt.Key, Qt.KeyboardModifier.NoModifier
NUMBERS = ["0", "1", "2", "3", "5", "10", "50", "0.5", "0.01", "0.99", "1/3", "20%", "1 in 8"]
NUMBERS += ["7 of 10", "0.7^7 * 0.3^3", "normal(1, 0, 0.1)", "exp(-2)", "love deal"]
NONSENSE = ["", " ", "-1", "1/0", "1e-320", "1e999", "nan", "inf", "0,5", "yes", "w" * 300]
FORMULAS = ["{} + {}", "{} / 0", "{} > 2", "missing({})", "length({})", "{} = {}", "log({}", '"a"']
KEYS = [
    *(Key.Key_Up, Key.Key_Down, Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End),
    *(Key.Key_PageUp, Key.Key_PageDown, Key.Key_Space, Key.Key_Return, Key.Key_Escape),
    *(Key.Key_Tab, Key.Key_Delete, Key.Key_Insert, Key.Key_F2),
]


def controls(scope):
    """Each control in `scope` that a person could use now, with the move that works it."""
    usable = (each for each in scope.findChildren(QWidget) if each.isVisible() and each.isEnabled())
    return [(widget, move) for widget in usable if (move := _move_for(widget))]


def menu_entries(menu):
    """The enabled entries of a menu or a menu bar, and of its submenus."""
    if isinstance(menu, QMenu):
        menu.aboutToShow.emit()
    submenus = {each.menuAction(): each for each in menu.findChildren(QMenu)}
    for action in menu.actions():
        if action in submenus:
            yield from menu_entries(submenus[action])
        elif action.isEnabled() and action.isVisible() and not action.isSeparator():
            yield action


def describe(widget):
    words = widget.text() if isinstance(widget, QAbstractButton) else ""
    return f"{type(widget).__name__} {(words or widget.accessibleName())[:40]!r}"


def trigger(action):
    text = action.text()
    action.trigger()
    return f"choose {text!r}"


def press_key(widget, random):
    key = random.choice(KEYS)
    modifier = Qt.KeyboardModifier.ShiftModifier if random.random() < 0.1 else PLAIN
    QTest.keyClick(widget, key, modifier)
    return f"press {key.name}"


def _move_for(widget):
    if isinstance(widget, QLabel) and "href=" in widget.text():
        return _follow_link
    moves = (
        (QAbstractButton, _click),
        (QComboBox, _choose),
        (QAbstractSpinBox | QLineEdit, _type),
        (QTabBar, switch),
        (FormulaEdit, _type_formula),
        (SheetView, _work_sheet),
        (QAbstractItemView, _work_cell),
        (QSlider, _poke),
    )
    if move := next((move for kind, move in moves if isinstance(widget, kind)), None):
        return move
    takes_mouse = any(_has_own(widget, f"mouse{what}Event") for what in ("Press", "Release"))
    has_menu = widget.actions() and not widget.inherits("QMenuBar")
    return _poke if takes_mouse or has_menu else None


def _has_own(widget, handler):
    return hasattr(getattr(type(widget), handler), "__code__")


def _click(button, random):
    # A click would wait inside the menu's own event loop.
    if hasattr(button, "menu") and button.menu():
        entries = list(menu_entries(button.menu()))
        assert entries, f"{describe(button)} is on, but has nothing in its menu"
        return trigger(random.choice(entries))
    button.setFocus()
    QTest.mouseClick(button, LEFT, pos=QPoint(min(8, button.width() // 2), button.height() // 2))
    return "click"


def _choose(box, random):
    if not box.count():
        return "find nothing to choose"
    return choose_item(box, random.randrange(box.count()))


def choose_item(box, at):
    text = box.itemText(at)
    box.setFocus()
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(at, 0))
    QTest.keyClick(box.view(), Key.Key_Return)
    if isValid(box):
        box.hidePopup()
    return f"choose {text!r}"


def _type(field, random):
    text = random.choice(random.choice([NUMBERS, NUMBERS, NONSENSE, AWKWARD]))
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Key.Key_Delete)
    # QTest has no keys for other scripts, and a long text is pasted at once.
    for piece in text if len(text) < 20 else [text]:
        QApplication.sendEvent(field, QKeyEvent(QKeyEvent.Type.KeyPress, 0, PLAIN, piece))
    if ending := random.choice([Key.Key_Return, Key.Key_Tab, None]):
        QTest.keyClick(field, ending)
    return f"type {text[:20]!r}, then {ending and ending.name}"


def _type_formula(field, random):
    columns = field.parent().columns
    names = (name_text(columns.itemText(random.randrange(columns.count()))) for _ in range(2))
    text = random.choice(FORMULAS).format(*names)
    field.setFocus()
    field.selectAll()
    for piece in text:
        QApplication.sendEvent(field, QKeyEvent(QKeyEvent.Type.KeyPress, 0, PLAIN, piece))
    return f"type {text[:40]!r}"


def switch(bar, random):
    at = random.randrange(bar.count())
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(at).center())
    return f"switch to {bar.tabText(at)!r}"


def _follow_link(label, random):
    link = random.choice(re.findall(r'href="([^"]*)"', label.text()) or [""])
    if link and not label.openExternalLinks():
        label.linkActivated.emit(link)
    return f"follow {link!r}"


def _work_cell(view, random):
    """A spot in a cell, since one at random in the view is mostly on none."""
    spot = _spot(view.viewport(), random)
    cell = view.visualRect(view.indexAt(QPoint(spot.x(), spot.y() // random.choice([1, 4]))))
    if cell.isValid():
        spot = random.choice([cell.center(), QPoint(cell.left() + 10, cell.center().y())])
    done = _poke(view, random, spot)
    editor = QApplication.focusWidget()
    if isinstance(editor, QLineEdit) and view.isAncestorOf(editor):
        return f"{done}, {_type(editor, random)}"
    return done


def _work_sheet(view, random):
    """Types a run of cells, or pastes a block; a cell at a time would seldom make a table."""
    how = random.choice(["type", "paste", "poke"])
    if how == "poke":
        return _work_cell(view, random)
    words = random.choice([NUMBERS, ["yes", "no", "normal"], NONSENSE, AWKWARD])
    width, height = random.randint(1, 4), random.randint(1, 12)
    rows = [random.choices(words, k=width) for _ in range(height)]
    view.setFocus()
    if how == "paste":
        mark = random.choice("\t\t, ")
        QApplication.clipboard().setText("\n".join(map(mark.join, rows)))
        QTest.keyClick(view, Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    for cell in (cell for row in rows for cell in row) if how == "type" else ():
        QApplication.sendEvent(view, QKeyEvent(QKeyEvent.Type.KeyPress, 0, PLAIN, cell))
        ending = random.choice([Key.Key_Tab, Key.Key_Tab, Key.Key_Return, Key.Key_Right])
        QTest.keyClick(view.indexWidget(view.currentIndex()) or view, ending)
    return f"{how} {height} × {width} cells"


def _poke(widget, random, spot=None):
    surface = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
    spot = spot or _spot(surface, random)
    how = random.choice(["click", "click", "click", "double-click", "drag", "wheel", "key", "menu"])
    widget.setFocus()
    if how == "key":
        return press_key(widget, random)
    if how == "menu" and widget.actions():
        return trigger(random.choice(widget.actions()))
    if how == "menu" and _has_own(widget, "contextMenuEvent"):
        reason = QContextMenuEvent.Reason.Mouse
        QApplication.sendEvent(surface, QContextMenuEvent(reason, spot, surface.mapToGlobal(spot)))
    elif how == "wheel":
        _turn_wheel(surface, QPointF(spot), random.choice([-240, 240]))
    elif how == "drag":
        end = _spot(surface, random)
        QTest.mousePress(surface, LEFT, pos=spot)
        QTest.mouseMove(surface, end)
        QTest.mouseRelease(surface, LEFT, pos=end)
    else:
        QTest.mouseClick(surface, LEFT, pos=spot)
        if how == "double-click" and widget.isVisible():
            QTest.mouseDClick(surface, LEFT, pos=spot)
            QTest.mouseRelease(surface, LEFT, pos=spot)
    return f"{how} at {spot.x()}, {spot.y()}"


def _turn_wheel(widget, spot, angle):
    turn = (QPoint(), QPoint(0, angle), Qt.MouseButton.NoButton, PLAIN)
    phase = Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(widget, QWheelEvent(spot, widget.mapToGlobal(spot), *turn, phase, False))


def _spot(widget, random):
    return QPoint(random.randint(1, max(widget.width(), 1)), random.randint(1, widget.height() + 1))
