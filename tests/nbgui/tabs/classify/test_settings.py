import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QListView

from tests.nbgui.driver import headings, standings
from tests.support import sample


def test_a_reason_for_leaving_out_is_shown_whole(app, write):
    app.drop(write("id,x,y\n" + "".join(f"u{at},{at % 3},{at % 2}\n" for at in range(40))))
    view = app.bench.panel.columns.list
    assert standings(view)[0][1] == "left out: looks like an identifier"


def test_kinds_reasons_and_renaming(app, write, qtbot):
    lines = [f"{n + 1},{n % 4 + 3 * (n % 2)},{'ab'[n % 2]}\n" for n in range(30)]
    app.drop(write("".join(lines)))
    columns = app.bench.panel.columns.list
    assert [row[1] for row in standings(columns)] == [
        "left out: only numbers the rows",
        "number",
        "the target",
    ]
    app.click_cell(columns, 1, 0, at_right=True)
    poisson = next(
        each for each in columns.menu.actions() if each.text().startswith("Count (Poisson)")
    )
    qtbot.mouseClick(
        columns.menu, Qt.MouseButton.LeftButton, pos=columns.menu.actionGeometry(poisson).center()
    )
    app.click_cell(columns, 1, 0)
    qtbot.keyClick(columns, Qt.Key.Key_F2)
    editor = columns.findChild(QLineEdit)
    app.type(editor, "calls")
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: "calls" in headings(app.bench.pages.data.grid))
    app.train()
    app.tab("Columns")
    app.tab("Likelihoods")
    app.expect("Poisson likelihood")


def test_typed_priors_and_the_offer_to_rescale(app):
    app.click("Picnics (synthetic)")
    priors = app.bench.panel.options
    app.pick(priors.priors, "typed by me")
    app.type(priors.fields["no"], "1 in 10")
    app.type(priors.fields["yes"], "30%")
    app.train()
    assert "Right on" not in app.text()
    app.click("Rescale them")
    assert [field.text() for field in priors.fields.values()] == ["0.25", "0.75"]
    assert app.analysis.result.model.priors.tolist() == [0.25, 0.75]


@pytest.mark.parametrize(
    ("way", "words"),
    [
        ("Hold out, many times", "The 20 repeats ranged"),
        ("Cross-validate (k folds)", "The 10 folds ranged"),
        ("Leave one out", "of 60 test rows"),
        ("Folds from a column", "from 3 columns; folds from “day”"),
        ("On a separate file", "test file “picnics-synthetic.csv”"),
    ],
)
def test_each_way_to_test(app, way, words):
    app.click("Picnics (synthetic)")
    app.pick(app.bench.panel.testing.way, way)
    if "column" in way:
        app.pick(app.bench.panel.testing.column, "day")
    if "file" in way:
        app.answer_file_dialog(sample("picnics"))
    app.train()
    assert words in app.text()


def test_a_half_typed_name_is_dropped_with_its_table(app, qtbot, qtlog):
    app.drop(sample("iris"))
    columns = app.bench.panel.columns.list
    app.click_cell(columns, 1, 0)
    qtbot.keyClick(columns, Qt.Key.Key_F2)
    qtbot.keyClicks(columns.findChild(QLineEdit), "half")
    app.drop(sample("wine"))
    assert "half" not in headings(app.bench.pages.data.grid)
    assert not [each for each in qtlog.records if "commitData" in each.message]


def test_the_focus_stays_in_the_list_after_a_rename(app, qtbot):
    app.drop(sample("clinic"))
    columns = app.bench.panel.columns.list
    app.click_cell(columns, 1, 0)
    for name in ("glucose", "pressure"):
        app.keys("F2")
        qtbot.keyClicks(QApplication.focusWidget(), name)
        app.keys("Return")
        qtbot.waitUntil(lambda name=name: name in app.analysis.table.names)
        assert columns.hasFocus()
        app.keys("Down")
    assert app.analysis.table.names[:4] == ("Column 1", "glucose", "pressure", "Column 4")


@pytest.mark.parametrize(
    ("text", "row", "names"),
    [
        ("a\tb\tc\n", 1, ("a", "b", "c")),
        ("z\r\nx\r\n", 0, ("z", "x", "y")),
        ("size, kind", 1, ("x", "size", "kind")),
        ("a\t\tc", 0, ("a", "z", "c")),
        ("a\nb", 2, ("x", "z", "y")),
        ("p\tq\n1\ta\n2\tb\n", 0, ("p", "q")),
    ],
)
def test_pasted_names_rename_many_columns_and_a_pasted_table_opens(app, write, text, row, names):
    app.drop(write("x,z,y\n" + "1.5,u,a\n2.5,v,b\n3.5,v,a\n" * 3))
    columns = app.bench.panel.columns.list
    app.click_cell(columns, 0, 0, at_left=True)
    app.click_cell(columns, row, 0)
    QApplication.clipboard().setText(text)
    app.keys("Ctrl+V")
    app.qtbot.waitUntil(lambda: app.analysis.table.names == names)
    assert set(headings(app.bench.pages.data.grid)) == set(names)
    assert ("Nothing was renamed" in app.status) == (row == 2)
    if len(names) == 3:  # The choices follow their columns.
        assert [each[1] for each in standings(columns)] == [
            "left out by you",
            "yes/no",
            "the target",
        ]


def test_the_open_dialog_lists_a_file_with_no_ending(app, write):
    path = write(sample("iris").read_text(), "flowers")
    app.click("Open a file…")
    (dialog,) = app.visible(QFileDialog)
    dialog.setDirectory(str(path.parent))
    view = dialog.findChild(QListView, "listView")

    def listed():
        rows = range(view.model().rowCount(view.rootIndex()))
        return [view.model().index(row, 0, view.rootIndex()).data() for row in rows]

    app.qtbot.waitUntil(lambda: "flowers" in listed())
    dialog.reject()
