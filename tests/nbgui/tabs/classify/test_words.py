from PySide6.QtCore import Qt

from nbgui.report.repeat import command
from nbgui.session.choices import Choices
from nbgui.session.project.file import open_project
from tests.nbgui.blemishes import blemishes
from tests.nbgui.driver import cells
from tests.support import sample


def test_words_are_searched_ignored_counted_and_kept(app, qtbot, tmp_path):
    app.window.resize(960, 540)
    app.train(sample("messages"))
    app.tab("Columns")
    app.tab("Likelihoods")
    app.click("Search the words…")
    box = app.bench.panel.columns.words.box
    search, grid = box.vocabulary.search, box.vocabulary.grid
    assert search.hasFocus()
    app.type(search, "PRIZ")
    assert cells(grid) == [["prize", "16", "spam", "× 3.5", "", "Ignore"]]
    app.click_cell(grid, 0, 5)
    assert cells(grid)[0][4:] == ["by you", "Use again"]
    assert app.analysis.is_result_stale
    app.keys("Ctrl+Z")
    assert cells(grid)[0][4:] == ["", "Ignore"]
    app.keys("Return")
    app.type(search, "zebra")
    assert "No word has “zebra” in it." in app.text()
    app.type(search, "")
    for option in ("pairs", "ignores_common"):
        qtbot.keyClick(box.switches[option], Qt.Key.Key_Space)
    app.type(box.least, "3")
    app.tab("Left out")
    assert {row[4] for row in cells(grid)} == {"by you", "common", "too rare"}
    assert not blemishes(app.window)
    app.keys("Ctrl+Return")
    assert command(app.analysis.result).count(
        "--word-pairs --least-word-count 3 --ignore-common-words --ignore-word prize"
    )
    app.save_as(tmp_path / "p.nbgui")
    assert open_project(tmp_path / "p.nbgui").session.analysis.form.words == app.analysis.form.words
    assert Choices.checked(app.analysis.choices.to_json()) == app.analysis.choices

    app.tab("Predict")
    predict = app.window.tabs.predict
    app.type(predict.form.rows["message"].input, "cash prize cash")
    assert "“cash” twice" in [line.value for line in predict.case.explanation.waterfall.rows.lines]
    assert ">prize</s>" in predict.case.explanation.term.words.text()

    app.tab("Classify")
    app.click("Word options (4)")
    app.click("Use 1 word again")
    assert box.isVisible()
    app.drop(sample("iris"))
    assert not box.isVisible()
    assert not app.buttons("Word options")
