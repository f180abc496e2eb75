"""Ways to the pages that lie too deep for chance to find. The monkey goes on from their ends."""

from functools import partial

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QPushButton, QTabBar, QTableView

from tests.stress import moves

# Each is a file to open, or none, and then the words to pick in turn.
ROUTES = (
    ("iris.csv", "Hold out some rows", "Train and test", "Decide", "Least cost", "Every mistake"),
    ("iris.csv", "Hold out some rows", "Train and test", "Runs", "Find the best columns"),
    ("penguins.csv", "Hold out some rows", "Train and test", "Rows", "Why?"),
    ("wine.csv", "No test: learn from all rows", "Train", "Result"),
    ("cyrillic.csv", "Data", "Change…"),
    ("", "Calculator", "A test for a disease", "Curve"),
)


def pick(window, words):
    """A tab, a button, a grid's first cell, or an entry of a list or menu, if there is one."""
    for control, _ in moves.controls(window):
        for text, take in _offers(control):
            if text.replace("&", "") == words:
                take()
                return True
    return False


def _offers(control):
    if isinstance(control, QTabBar):
        for at in filter(control.isTabVisible, range(control.count())):
            yield control.tabText(at), partial(control.setCurrentIndex, at)
    elif isinstance(control, QComboBox):
        for at in range(control.count()):
            yield control.itemText(at), partial(moves.choose_item, control, at)
    elif isinstance(control, QTableView):
        cell = control.model().index(0, 0)
        spot = control.visualRect(cell).center()
        yield str(cell.data()), partial(QTest.mouseClick, control.viewport(), moves.LEFT, pos=spot)
    elif isinstance(control, QPushButton) and control.menu():
        yield from ((each.text(), each.trigger) for each in moves.menu_entries(control.menu()))
    elif isinstance(control, QAbstractButton):
        yield control.text(), control.click
