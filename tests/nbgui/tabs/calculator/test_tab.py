import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from nbcore.bayes.table import BayesTable
from nbgui import theme
from nbgui.settings import Settings
from nbgui.store import Store
from nbgui.tabs.calculator.tab import CalculatorTab
from tests.nbgui.blemishes import blemishes

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tab(qtbot, tmp_path):
    widget = CalculatorTab(Store(), Settings(tmp_path / "settings.json"))
    qtbot.addWidget(widget)
    widget.resize(1270, 630)
    widget.show()
    qtbot.waitExposed(widget)
    return widget


@pytest.fixture
def general(qtbot, tab):
    qtbot.mouseClick(tab.picker.buttons[1], LEFT)
    return tab.general_form


def shown(tab, title):
    """The texts down one column of the working."""
    model = tab.results.stepper.view.model()
    titles = [model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount())]
    texts = (model.index(row, titles.index(title)).data() for row in range(model.rowCount()))
    return [text for text in texts if text]


def said(notes):
    return " ".join(note.message for note in notes.notes)


def take_offer(notes):
    notes.notes[0].offer[1]()


def pick(qtbot, bar, at):
    qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(at).center())


def retype(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


def type_in_cell(qtbot, form, row, column, text):
    grid = form.grid
    index = form.model.index(row, column)
    grid.scrollTo(index)
    qtbot.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(index).center())
    qtbot.keyClick(grid, Qt.Key.Key_F2)
    editor = grid.indexWidget(index)
    retype(qtbot, editor, text)
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    QApplication.processEvents()


def add_event(form):
    form.add_observation.menu().actions()[0].trigger()


def test_it_opens_on_the_worked_test(tab):
    assert shown(tab, "Joint") == ["0.009", "0.099", "0.108"]
    assert shown(tab, "Posterior") == ["0.0833", "0.9167"]
    assert tab.results.verdict.sentence.text().endswith("“sick” rises from 1% to 8.33%.")
    assert (
        "Of 1,000 people, 108 test positive" in tab.results.gallery.people.accessibleDescription()
    )
    notes = [tab.results.stepper.view.cells.cell(1, at).note for at in range(1, 5)]
    assert notes == ["1 − prevalence", "1 − specificity", "0.99 × 0.1", "0.009 + 0.099"]


@pytest.mark.parametrize("text", ["0.1", "10%", "1/10", "1 in 10", "0,1"])
def test_typing_the_prevalence(qtbot, tab, text):
    retype(qtbot, tab.diagnosis_form.prevalence.field, text)
    assert shown(tab, "Posterior") == ["0.5", "0.5"]


def test_a_negative_result(qtbot, tab):
    qtbot.keyClick(tab.diagnosis_form.outcome, Qt.Key.Key_Right)
    assert shown(tab, "Joint") == ["0.001", "0.891", "0.892"]
    assert tab.results.stepper.view.cells.cell(0, 2).note == "1 − sensitivity"
    assert "falls" in tab.results.verdict.sentence.text()


def test_the_pictures_follow_a_slider(qtbot, tab):
    for at in (0, 2, 3, 4, 5, 1):
        pick(qtbot, tab.results.gallery.bar, at)
        before = tab.results.gallery.view.grab().toImage()
        qtbot.keyClick(tab.diagnosis_form.prevalence.slider, Qt.Key.Key_Right)
        qtbot.wait(1)
        assert tab.results.gallery.view.grab().toImage() != before
        assert not blemishes(tab)
    assert tab.diagnosis_form.prevalence.field.text() == "7%"
    assert "sick: 70, of which 63 match" in tab.results.gallery.tree.accessibleDescription()


def test_a_second_test_and_its_undo(qtbot, tab):
    qtbot.mouseClick(tab.chain_button, LEFT)
    assert tab.diagnosis_form.prevalence.field.text() == "1/12"
    assert shown(tab, "Posterior") == ["0.45", "0.55"]
    take_offer(tab.remark)
    assert shown(tab, "Posterior") == ["0.0833", "0.9167"]


def test_bad_input_keeps_the_last_result_and_nothing_moves(qtbot, tab):
    def places():
        QApplication.processEvents()
        return [each.geometry() for each in tab.findChildren(QWidget) if each.width()]

    field, before = tab.diagnosis_form.sensitivity.field, places()
    field.setCursorPosition(0)
    qtbot.keyClicks(field, "1")
    assert said(tab.notes).startswith("Out of date. The sensitivity is “190%”")
    assert field.property("tone") == "warning" and not tab.chain_button.isEnabled()
    assert shown(tab, "Posterior") == ["0.0833", "0.9167"]
    assert places() == before
    qtbot.keyClick(field, Qt.Key.Key_Backspace)
    assert not said(tab.notes) and not field.property("tone")


def test_love_deal_and_then_another_word(qtbot, tab, general):
    tab.results.stepper.toolbar.styles.actions()[2].trigger()
    assert shown(tab, "Posterior") == ["4/9", "5/9"]
    qtbot.mouseClick(tab.chain_button, LEFT)
    for row, text in enumerate(["life", "0.1", "0.3"]):
        type_in_cell(qtbot, general, row, 2, text)
    assert shown(tab, "Prior") == ["4/9", "5/9"]
    assert shown(tab, "Posterior") == ["4/19", "15/19"]


def test_an_example_and_its_undo(qtbot, tab, general):
    tab.examples_button.menu().actions()[3].trigger()
    assert shown(tab, "Posterior") == ["0.3333", "0.6667", "0"]
    assert "three doors" in tab.story.question.text()
    take_offer(tab.remark)
    assert shown(tab, "Hypothesis")[:2] == ["Chris", "Sara"]
    tab.examples_button.menu().actions()[0].trigger()
    assert tab.diagnosis_form.isVisible() and shown(tab, "Posterior") == ["0.0833", "0.9167"]


def test_adding_and_removing(qtbot, tab, general):
    qtbot.mouseClick(general.add_hypothesis, LEFT)
    type_in_cell(qtbot, general, 3, 0, "<b>R&D</b>")
    add_event(general)
    assert shown(tab, "Hypothesis")[2] == "<b>R&D</b>"
    assert shown(tab, "Clue 3") == ["1", "1", "1"]
    for _ in range(3):
        qtbot.mouseClick(general.remove_observation, LEFT)
    assert not general.remove_observation.isEnabled()
    assert shown(tab, "Posterior") == ["0.3333"] * 3
    qtbot.mouseClick(general.remove_hypothesis, LEFT)
    assert shown(tab, "Posterior") == ["0.5", "0.5"]


def test_another_forms_result_never_stands_beside_a_faulty_one(qtbot, tab, general):
    type_in_cell(qtbot, general, 1, 2, "C(5, 2)")
    for at in (0, 1):
        qtbot.mouseClick(tab.picker.buttons[at], LEFT)
    assert "choose(5, 2)" in said(tab.notes) and not tab.results.stepper.isVisible()
    type_in_cell(qtbot, general, 1, 2, "choose(5, 2) / 100")
    assert tab.results.stepper.isVisible() and shown(tab, "Joint")[0] == "0.04"


def test_tab_goes_from_box_to_box_and_nothing_moves_as_the_story_goes(qtbot, tab):
    form = tab.diagnosis_form
    place = form.mapTo(tab, form.condition.pos())
    retype(qtbot, form.condition, "flu")
    qtbot.wait(1)
    assert "pencil" in tab.story.question.text() and form.mapTo(tab, form.condition.pos()) == place
    assert form.condition.nextInFocusChain() is form.prevalence.field


def test_tab_moves_from_one_cells_editor_to_the_next(qtbot, tab, general):
    add_event(general)
    for text in ("life", "Kit"):
        editor = general.grid.indexWidget(general.grid.currentIndex())
        retype(qtbot, editor, text)
        qtbot.keyClick(editor, Qt.Key.Key_Tab)
    assert shown(tab, "life") == ["1", "1"]
    assert shown(tab, "Hypothesis")[0] == "Kit"


def test_names_stay_in_view_when_the_grid_scrolls(qtbot, tab, general):
    for _ in range(5):
        add_event(general)
    grid = general.grid
    assert grid.verticalHeader().isVisible()
    headings = [general.model.headerData(at, Qt.Orientation.Vertical) for at in range(2)]
    assert headings == ["What was seen:", "Chris"]
    assert grid.viewport().rect().contains(grid.visualRect(grid.currentIndex()))


def test_priors_that_do_not_add_up_can_be_rescaled(qtbot, tab, general):
    type_in_cell(qtbot, general, 1, 1, "0.75")
    assert "add up to 1.25" in said(tab.notes)
    take_offer(tab.notes)
    assert shown(tab, "Prior") == ["0.6", "0.4"]
    assert not said(tab.notes)


def test_impossible_evidence_is_refused(qtbot, tab, general):
    type_in_cell(qtbot, general, 1, 2, "0")
    type_in_cell(qtbot, general, 2, 3, "0")
    assert "rules out the evidence" in said(tab.notes)
    assert shown(tab, "Posterior") == ["0", "1"]


def test_sliding_a_prior_moves_the_others(qtbot, tab, general):
    qtbot.keyClick(general.slider, Qt.Key.Key_PageUp)
    assert shown(tab, "Prior") == ["0.6", "0.4"]


def test_a_classifiers_row_is_carried_over(qtbot, tab):
    logs = [(f"column {at}", [300 - at, 300 - at + math.log(3) / 200]) for at in range(200)]
    tab.load_table(BayesTable.from_logs(["日本語", "$a$"], [0.5, 0.5], logs))
    qtbot.waitUntil(tab.chain_button.isEnabled)
    assert tab.general_form.isVisible() and tab.results.gallery.bars.isVisible()
    assert "posterior is unchanged" in said(tab.remark)
    assert shown(tab, "Posterior") == ["0.2500", "0.7500"]


def test_a_classifiers_measures_are_carried_over(tab, general):
    tab.load_test(0.2, 2 / 3, 0.95, "spam")
    assert tab.diagnosis_form.isVisible()
    assert tab.diagnosis_form.sensitivity.field.text() == "2/3"
    assert tab.results.verdict.sentence.text().endswith("“spam” rises from 20% to 76.92%.")
    tab.load_test(0.2, math.nan, 0.95, "spam")
    assert "sensitivity is empty" in said(tab.notes)


def test_a_picture_is_copied_on_white_whatever_the_theme(tab):
    try:
        theme.apply("dark")
        tab.results.gallery.view.picture_menu.copy()
    finally:
        theme.apply("light")
    image = QApplication.clipboard().image()
    assert image.pixelColor(0, 0) == QColor("white") and not image.allGray()


def test_nothing_gives_the_answer_away_before_its_step(tab):
    results, gallery = tab.results, tab.results.gallery
    views = (
        gallery.square,
        gallery.tree,
        gallery.people,
        gallery.bars,
        gallery.chart,
        gallery.sums,
    )
    for step, due in enumerate((0, 0, 1, 3, 6)):
        results.stepper.set_step(step)
        for at, view in enumerate(views):
            gallery.go_to(view)
            assert view.isVisible() == view.picture_menu.button.isEnabled() == (at < due)
            assert gallery.waiting.isVisible() == (at >= due)
        words = [each.text() for each in tab.findChildren(QLabel) if each.isVisible()]
        assert any("8.33%" in each for each in words) == (step == 4)


def test_no_picture_has_the_posterior_before_its_step_and_arrow_keys_step(qtbot, tab):
    stepper, gallery = tab.results.stepper, tab.results.gallery
    tab.activateWindow()
    qtbot.waitUntil(tab.isActiveWindow)
    qtbot.mouseClick(stepper.next_button, LEFT)
    for key, step in (("Right", 1), ("Right", 2), ("Right", 3), ("Right", 4), ("Left", 3)):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key[f"Key_{key}"])
        assert stepper.step == step
        told = ""
        for view in gallery.views:
            gallery.go_to(view)
            told += view.accessibleDescription() * view.isVisible()
        assert ("8.33%" in told) == ("0.0833" in told) == ("9 of those" in told) == (step == 4)


def test_a_new_problem_has_a_likelihood_and_no_dead_cell_overwrites_a_prior(qtbot, tab, general):
    qtbot.mouseClick(tab.new_button, LEFT)
    qtbot.mouseClick(general.add_hypothesis, LEFT)
    assert shown(tab, "Posterior") == ["0.3333"] * 3
    type_in_cell(qtbot, general, 1, 2, "2%")
    grid, beside = general.grid, general.model.index(0, 1)
    grid.go_to(2, 1)
    qtbot.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(beside).center())
    qtbot.keyClick(grid, "d")
    editor = grid.indexWidget(grid.currentIndex())
    qtbot.keyClicks(editor, "efective")
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    QApplication.processEvents()
    assert general.posed.priors == ("1/3",) * 3
    tab.results.gallery.go_to(tree := tab.results.gallery.tree)
    assert "show “defective”" in tree.accessibleDescription()
    assert tree.words.miss == "not “defective”"


def test_a_large_grid_is_solved_in_the_background(qtbot, tab):
    qtbot.mouseClick(tab.picker.buttons[3], LEFT)
    retype(qtbot, tab.unknown_form.fields["points"], "1001")
    assert not tab.handout_button.isEnabled() and len(shown(tab, "Posterior")) < 1001
    qtbot.waitUntil(lambda: "1,001 values" in tab.results.verdict.detail.text())
    assert tab.handout_button.isEnabled()


def test_the_working_grows_for_a_projector_and_the_size_is_remembered(qtbot, tmp_path):
    settings = Settings(tmp_path / "settings.json")
    first = CalculatorTab(Store(), settings)
    qtbot.addWidget(first)
    usual = first.results.stepper.view.font().pointSizeF()
    for _ in range(9):
        first.results.text_size.larger.click()
    second = CalculatorTab(Store(), settings)
    qtbot.addWidget(second)
    for tab in (first, second):
        results = tab.results
        sizes = [each.font().pointSizeF() for each in (results.stepper.view, results.gallery.tree)]
        assert sizes == [2 * usual] * 2
        assert results.stepper.toolbar.title.font().pointSizeF() > 2 * usual
