"""How the window says what it did with a file, and lets the user overrule it."""

import pandas as pd
from PySide6.QtWidgets import (
    QApplication,
)

from nbgui.widgets.reading_dialog import ReadingDialog
from tests.nbgui.driver import cells, headings
from tests.support import sample


def test_hints_come_back_with_remembered_choices_that_cannot_be_trained(app, write):
    clinic = write(sample("clinic").read_text())
    app.drop(clinic)
    assert "double-click a name under “3 Columns” to rename it" in app.text()
    app.pick(app.bench.panel.options.priors, "typed by me")
    app.type(app.bench.panel.options.fields["0"], "0.2")
    app.drop(sample("iris"))
    app.drop(clinic)
    assert "Your last choices for this file are back" in app.text()
    app.expect("They may stand for missing values")


CONTENT = "Title\nx;gene;y\n1,234;Aa;a\n2,500;aa;b\n3,125;aa;a\n4,750;Aa;b\n"


def test_change_shows_a_live_preview(app, write, qtbot):
    app.drop(write(CONTENT))
    assert "Read with: semicolons, decimal commas, header, 1 title line skipped" in app.text()
    assert "“1,234” could mean 1234, and was read as 1.234" in app.text()
    app.click("Change…")
    (dialog,) = app.visible(ReadingDialog)
    app.pick(dialog.decimal, "point, as in 1,234.5")
    app.type(dialog.missing, "aa; b")
    qtbot.waitUntil(lambda: cells(dialog.grid)[1] == ["2500", "", ""])
    assert cells(app.bench.pages.data.grid)[1][1] == "2.5"
    app.click("OK")
    assert cells(app.bench.pages.data.grid)[1] == ["", "2500", ""]


def test_one_click_keeps_letter_case_apart(app, write):
    app.drop(write(CONTENT))
    app.click("Keep them apart")
    assert [row[2] for row in cells(app.bench.pages.data.grid)] == ["Aa", "aa", "aa", "Aa"]


def test_one_click_goes_on_without_damaged_rows(app, write):
    app.drop(write(CONTENT + "5,125;aa\n"))
    assert "line 7 has 2 cells instead of 3" in app.text()
    app.click("Go on with the rest")
    assert "4 rows, 3 columns" in app.text()
    assert "1 damaged row left out" in app.text()


def test_reload_keeps_the_choices(app, write):
    lines = sample("iris").read_text().splitlines(keepends=True)
    app.drop(write("".join(lines[:120])))
    panel = app.bench.panel
    app.click_cell(panel.columns.list, 0, 0, at_left=True)
    app.pick(panel.testing.way, "Leave one out")
    app.train()
    path = write("".join(lines))
    app.menu("Reload the table")
    assert "out of date" in app.text()
    app.click("Train and test again")
    assert "of 150 test rows" in app.text()
    assert "from 3 columns; leave-one-out" in app.text()
    path.unlink()
    app.menu("Reload the table")
    assert "Could not read" in app.text()
    assert "of 150 test rows" in app.text()


def test_a_pasted_table(app):
    QApplication.clipboard().setText("just a word")
    app.click("Paste a table")
    assert "The clipboard holds no table" in app.text()
    QApplication.clipboard().setText(sample("iris").read_text().replace(",", "\t"))
    app.menu("Paste a table")
    app.train()
    assert "of 30 test rows" in app.text()


def test_the_sheet_picker(app, tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx", engine="xlsxwriter") as book:
        for name in ("iris", "picnics"):
            pd.read_csv(sample(name)).to_excel(book, sheet_name=name, index=False)
    app.drop(tmp_path / "book.xlsx")
    app.pick(app.bench.steps.sheet, "picnics")
    assert headings(app.bench.pages.data.grid)[1] == "sky"
    assert app.bench.panel.target.chooser.currentText() == "picnic"


def test_one_click_treats_zeros_as_missing(app):
    app.click("Clinic (synthetic)")
    app.expect("They may stand for missing values")
    app.click("Treat as missing")
    app.train()
    zeros = (pd.read_csv(sample("clinic"), header=None)[2] == 0).sum()
    assert f"{zeros} in “Column 3”" in app.text()


def test_one_click_leaves_out_a_column_that_gives_the_target_away(app, write):
    frame = pd.read_csv(sample("iris"))
    app.drop(write(frame.assign(code=frame.species.str[:3]).to_csv(index=False)))
    app.expect("“code” alone predicts “species” in 100%")
    app.click("Leave it out")
    app.train()
    assert "from 4 columns" in app.text()


def test_reload_loses_no_edit_while_a_field_is_unsound(app, write):
    app.drop(write(sample("penguins").read_text()))
    app.type(app.bench.panel.options.smoothing, "")
    app.pick(app.bench.panel.target.chooser, "sex")
    app.click("Reload")
    assert "is not a number" in app.text()
    assert app.bench.panel.target.chooser.currentText() == "sex"


def test_a_file_that_has_changed_keeps_its_choices_and_says_so(app, write):
    content = sample("penguins").read_text()
    app.drop(write(content))
    app.pick(app.bench.panel.target.chooser, "sex")
    app.train()
    app.drop(sample("iris"))
    app.drop(write(content[:9000]))
    app.click("Go on with the rest")
    assert app.bench.panel.target.chooser.currentText() == "sex"
    write("".join(content.splitlines(keepends=True)[:200]))
    app.menu("Reload the table")
    app.tab("Runs")
    app.click_cell(app.bench.pages.runs.grid, 0, 0)
    assert "The file has changed since run 1" in app.text()
