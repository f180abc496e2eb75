import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QWidget

from nbcore.bayes.table import BayesTable
from nbgui import theme
from nbgui.settings import Settings
from nbgui.store import Store
from nbgui.tabs.calculator.tab import CalculatorTab

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tab(qtbot):
    widget = CalculatorTab(Store())
    qtbot.addWidget(widget)
    widget.resize(1270, 630)
    widget.show()
    qtbot.waitExposed(widget)
    return widget


@pytest.fixture
def general(qtbot, tab):
    bar = tab.forms.bar
    qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(1).center())
    return tab.general_form


def shown(tab, title):
    """The texts down one column of the working."""
    model = tab.results.stepper.view.model()
    titles = [model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount())]
    texts = (model.index(row, titles.index(title)).data() for row in range(model.rowCount()))
    return [text for text in texts if text]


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


def test_it_opens_on_the_worked_test(tab):
    assert shown(tab, "Joint") == ["0.009", "0.099", "0.108"]
    assert shown(tab, "Posterior") == ["0.0833", "0.9167"]
    assert tab.results.headline.text().endswith("“sick” rises from 1% to 8.33%.")
    assert "Of 1,000 people, 108 match" in tab.results.tree.accessibleDescription()
    assert tab.minimumSizeHint().width() < 1000 and tab.minimumSizeHint().height() < 560


@pytest.mark.parametrize("text", ["0.1", "10%", "1/10", "1 in 10", "0,1"])
def test_typing_the_prevalence(qtbot, tab, text):
    retype(qtbot, tab.diagnosis_form.prevalence.field, text)
    assert shown(tab, "Posterior") == ["0.5", "0.5"]


def test_a_negative_result(qtbot, tab):
    qtbot.keyClick(tab.diagnosis_form.negative, Qt.Key.Key_Space)
    assert shown(tab, "Joint") == ["0.001", "0.891", "0.892"]
    assert "falls" in tab.results.headline.text()


def test_the_pictures_follow_a_slider(qtbot, tab):
    pictures = (tab.results.square, tab.results.tree, tab.results.bars)
    before = [picture.grab().toImage() for picture in pictures]
    qtbot.keyClick(tab.diagnosis_form.prevalence.slider, Qt.Key.Key_Right)
    assert tab.diagnosis_form.prevalence.field.text() == "2%"
    assert "sick: 20, of which 18 match" in tab.results.tree.accessibleDescription()
    assert all(p.grab().toImage() != old for p, old in zip(pictures, before, strict=True))


def test_a_second_test_and_its_undo(qtbot, tab):
    qtbot.mouseClick(tab.chain_button, LEFT)
    assert tab.diagnosis_form.prevalence.field.text() == "1/12"
    assert shown(tab, "Posterior") == ["0.45", "0.55"]
    qtbot.mouseClick(tab.note.button, LEFT)
    assert shown(tab, "Posterior") == ["0.0833", "0.9167"]


def test_bad_input_keeps_the_last_result_and_marks_it(qtbot, tab):
    field = tab.diagnosis_form.sensitivity.field
    field.setCursorPosition(0)
    qtbot.keyClicks(field, "1")
    assert "The sensitivity is “190%”" in tab.error.label.text()
    assert tab.results.out_of_date.isVisible() and not tab.chain_button.isEnabled()
    assert shown(tab, "Posterior") == ["0.0833", "0.9167"]
    qtbot.keyClick(field, Qt.Key.Key_Backspace)
    assert not tab.error.isVisible() and not tab.results.out_of_date.isVisible()


def test_love_deal_and_then_another_word(qtbot, tab, general):
    tab.results.stepper.style_box.setCurrentText("Exact fractions")
    assert shown(tab, "Posterior") == ["4/9", "5/9"]
    qtbot.mouseClick(tab.chain_button, LEFT)
    for row, text in enumerate(["life", "0.1", "0.3"]):
        type_in_cell(qtbot, general, row, 2, text)
    assert shown(tab, "Prior") == ["4/9", "5/9"]
    assert shown(tab, "Posterior") == ["4/19", "15/19"]


def test_an_example_and_its_undo(qtbot, tab, general):
    general.examples_button.menu().actions()[3].trigger()
    assert shown(tab, "Posterior") == ["0.3333", "0.6667", "0"]
    assert "three doors" in general.story.text()
    qtbot.mouseClick(tab.note.button, LEFT)
    assert shown(tab, "Hypothesis")[:2] == ["Chris", "Sara"]


def test_adding_and_removing(qtbot, tab, general):
    qtbot.mouseClick(general.add_hypothesis, LEFT)
    type_in_cell(qtbot, general, 3, 0, "<b>R&D</b>")
    qtbot.mouseClick(general.add_observation, LEFT)
    assert shown(tab, "Hypothesis")[2] == "<b>R&D</b>"
    assert shown(tab, "Clue 3") == ["1", "1", "1"]
    for _ in range(3):
        qtbot.mouseClick(general.remove_observation, LEFT)
    assert not general.remove_observation.isEnabled()
    assert shown(tab, "Posterior") == ["0.5", "0.5", "0"]
    qtbot.mouseClick(general.remove_hypothesis, LEFT)
    assert "add up to 0.5" in tab.error.label.text()


def test_tab_moves_from_one_cells_editor_to_the_next(qtbot, tab, general):
    qtbot.mouseClick(general.add_observation, LEFT)
    for text in ("life", "Kit"):
        editor = general.grid.indexWidget(general.grid.currentIndex())
        retype(qtbot, editor, text)
        qtbot.keyClick(editor, Qt.Key.Key_Tab)
    assert shown(tab, "life") == ["1", "1"]
    assert shown(tab, "Hypothesis")[0] == "Kit"


def test_names_stay_in_view_when_the_grid_scrolls(qtbot, tab, general):
    for _ in range(5):
        qtbot.mouseClick(general.add_observation, LEFT)
    grid = general.grid
    assert grid.verticalHeader().isVisible()
    assert general.model.headerData(1, Qt.Orientation.Vertical) == "Chris"
    assert grid.viewport().rect().contains(grid.visualRect(grid.currentIndex()))


def test_priors_that_do_not_add_up_can_be_rescaled(qtbot, tab, general):
    type_in_cell(qtbot, general, 1, 1, "0.75")
    assert "add up to 1.25" in tab.error.label.text()
    qtbot.mouseClick(tab.error.button, LEFT)
    assert shown(tab, "Prior") == ["0.6", "0.4"]
    assert not tab.error.isVisible()


def test_impossible_evidence_is_refused(qtbot, tab, general):
    type_in_cell(qtbot, general, 1, 2, "0")
    type_in_cell(qtbot, general, 2, 3, "0")
    assert "rules out the evidence" in tab.error.label.text()
    assert shown(tab, "Posterior") == ["0", "1"]


def test_sliding_a_prior_moves_the_others(qtbot, tab, general):
    qtbot.keyClick(general.slider, Qt.Key.Key_PageUp)
    assert shown(tab, "Prior") == ["0.6", "0.4"]


def test_a_classifiers_row_is_carried_over(tab):
    logs = [(f"column {at}", [2 - at, 2 - at + math.log(3) / 200]) for at in range(200)]
    tab.load_table(BayesTable.from_logs(["日本語", "$a$"], [0.5, 0.5], logs))
    assert tab.general_form.isVisible()
    assert "posterior is unchanged" in tab.note.label.text()
    assert shown(tab, "Posterior") == ["0.2500", "0.7500"]


def test_a_classifiers_measures_are_carried_over(tab, general):
    tab.load_test(0.2, 2 / 3, 0.95, "spam")
    assert tab.diagnosis_form.isVisible()
    assert tab.diagnosis_form.sensitivity.field.text() == "2/3"
    assert tab.results.headline.text().endswith("“spam” rises from 20% to 76.92%.")
    tab.load_test(0.2, math.nan, 0.95, "spam")
    assert "sensitivity is empty" in tab.error.label.text()


def test_every_stop_of_the_tab_key_has_a_name(tab):
    stops = [w for w in tab.findChildren(QWidget) if w.focusPolicy() & Qt.FocusPolicy.TabFocus]
    stops = [w for w in stops if not w.focusProxy() and w.isVisible()]
    assert len(stops) > 15
    assert [w for w in stops if not w.accessibleName()] == []


def test_the_pictures_follow_the_theme(tab):
    palette = QApplication.palette()
    try:
        for choice in ("dark", "light"):
            theme.apply(choice)
            image = tab.results.bars.grab().toImage()
            assert image.pixelColor(5, image.height() // 2) == QColor(theme.scheme().page)
    finally:
        QApplication.setPalette(palette)


def test_nothing_gives_the_answer_away_before_its_step(tab):
    results = tab.results
    for step, pictures in enumerate((0, 0, 1, 2, 3)):
        results.stepper.set_step(step)
        held = [each.is_held_back for each in (results.square, results.tree, results.bars)]
        assert held == [False] * pictures + [True] * (3 - pictures)
        assert ("8.33%" in results.headline.text()) == (step == 4)
        assert bool(tab.diagnosis_form.story.text()) == (step == 4)
        assert ("0.0833" in results.bars.toolTip()) == (step == 4)


def test_the_working_grows_for_a_projector_and_the_size_is_remembered(qtbot, tmp_path):
    settings = Settings(tmp_path / "settings.json")
    first = CalculatorTab(Store(), settings)
    qtbot.addWidget(first)
    usual = first.results.stepper.view.rowHeight(0)
    for _ in range(9):
        first.results.text_size.larger.click()
    second = CalculatorTab(Store(), settings)
    qtbot.addWidget(second)
    for tab in (first, second):
        assert tab.results.stepper.view.rowHeight(0) > 1.4 * usual
