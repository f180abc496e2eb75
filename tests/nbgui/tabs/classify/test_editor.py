from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.nbgui.blemishes import blemishes, out_of_tab_order
from tests.nbgui.tabs.support import STALE
from tests.support import sample

KEYS = {
    " ": Qt.Key.Key_Tab,
    "\n": Qt.Key.Key_Return,
    ">": Qt.Key.Key_Right,
    "^": Qt.Key.Key_Up,
    "~": Qt.Key.Key_Escape,
}
# Mitchell's table. A row ends with Enter or with Tab, and > takes the word that is offered.
TENNIS = (
    "Outlook Temperature Humidity Wind Play\n"
    "sunny hot high weak no\ns> h> h> strong no\novercast h> h> w> yes\nrain mild h> w> y> "
    "r> cool normal w> y> r> c> n> s> no o> c> n> s> y> s> m> h> w> no s> c> n> w> y> "
    "r> m> n> w> y> s> m> n> s> y> o> m> h> s> y> o> h> n> w> y> r> m> h> s> no"
)


def press(app, keys):
    for key in keys:
        app.qtbot.keyClick(QApplication.focusWidget(), KEYS.get(key, key))


def lines(app):
    return [
        " ".join(row).rstrip() for row in app.window.tabs.classify.editor.page.view.cells.sheet.rows
    ]


def answer(app, text):
    (box,) = app.visible(QMessageBox)
    assert "not in use yet" in box.text()
    app.click(text)
    app.window.activateWindow()
    app.qtbot.waitUntil(app.window.isActiveWindow)


def test_the_tennis_table_is_typed_in_and_gives_the_textbooks_answer(app, tmp_path):
    app.window.resize(960, 540)
    app.click("Type a table")
    assert not app.buttons("Use this table")
    press(app, TENNIS)
    assert not blemishes(app.window)
    app.click("Use this table")  # With the last cell still open.
    assert "Typed table\n" in app.text() + "\n" and "14 rows, 5 columns" in app.text()
    panel = app.bench.panel
    assert panel.target.chooser.currentText() == "Play"
    app.type(panel.options.smoothing, "0")
    app.keys("Ctrl+Return")
    app.tab("Predict")
    case = {"Outlook": "sunny", "Temperature": "cool", "Humidity": "high", "Wind": "strong"}
    for name, value in case.items():
        app.type(app.window.tabs.predict.form.rows[name].input, value)
    app.expect("“no” at 79.5%")  # 486/611

    app.tab("Classify")
    app.click("Edit")
    app.click_cell(app.window.tabs.classify.editor.page.view, 1, 4)
    press(app, "yes\n")
    app.click("Use this table")
    assert STALE in app.text() and len(app.analysis.runs) == 1
    app.click("Train and test again")
    assert STALE not in app.text() and len(app.analysis.runs) == 2
    app.tab("Predict")
    # 4/14 × 2/4 × 1/4 × 3/4 × 3/4, against 10/14 × 3/10 × 3/10 × 4/10 × 3/10.
    app.expect("“no” at 72.3%")

    app.tab("Classify")
    app.choose("The table: Typed table", "Save as CSV…")
    app.answer_file_dialog(tmp_path / "tennis.csv")
    saved = (tmp_path / "tennis.csv").read_text().splitlines()
    assert (len(saved), saved[1]) == (15, "sunny,hot,high,weak,yes")


def test_a_copy_is_edited_as_in_a_spreadsheet_and_no_typing_is_lost(app, write):
    text = "x,y\n" + "normal,a\nlow,b\n" * 3
    app.drop(path := write(text, "mine.csv"))
    app.choose("The table: mine.csv", "Edit a copy")
    view = app.window.tabs.classify.editor.page.view
    assert not out_of_tab_order(app.window)
    view.setFocus()
    press(app, "\nno c\nzz~")
    assert lines(app)[2:4] == ["no c", "normal a"]
    app.keys("Ctrl+Z")
    assert lines(app)[2] == "no b" and (view.currentIndex().row(), view.area[1][0]) == (2, 1)
    app.keys("F2")
    press(app, "ig^")
    app.choose("Insert", "Insert a column left")
    press(app, "n\n1")
    QGuiApplication.clipboard().setText("n\ty\n5\tc\n6\td\n")
    app.keys("Ctrl+V")
    assert "repeats the headings" in app.text()
    assert lines(app)[:3] == ["x n y", "normal 5 c", "no 6 d"]
    app.keys("Ctrl+X")
    app.keys("Ctrl+End")
    app.keys("Ctrl+-")
    press(app, "^")
    app.keys("Ctrl+V")
    assert lines(app)[1:] == ["normal", "no", "normal  a", "low  b", "normal  5 c", "  6 d"]
    app.click_heading(view, 3)
    app.keys("Ctrl+-")
    QGuiApplication.clipboard().setText("p,q\nr,s\n")
    app.click_cell(view, 1, 0)
    app.click("Paste")
    assert lines(app)[1:3] == ["p q", "r s"]
    app.click("Keep them whole")
    typed = lines(app)
    assert typed == ["x n y", "p,q", "r,s", "normal  a", "low  b", "normal  5", "  6"]

    app.drop(sample("iris"))
    answer(app, "Keep typing")
    assert view.isVisible() and app.window.projects.is_at_stake
    app.click("Cancel")
    answer(app, "Discard")
    assert not view.isVisible() and app.analysis.table.name == "mine.csv"
    app.keys("Ctrl+Z")
    assert view.isVisible() and lines(app) == typed
    app.type(app.window.tabs.classify.editor.side.name, "Week 3")
    app.click("Use this table")
    assert "Week 3" in app.text() and "6 rows, 3 columns" in app.text()
    app.keys("Ctrl+Z")
    assert view.isVisible() and lines(app) == typed and path.read_text() == text
