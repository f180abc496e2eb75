from fractions import Fraction

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox, QTableView

from nbcore.bayes.table import BayesTable
from nbgui import theme
from nbgui.report.pdf import write_pdf
from nbgui.settings import Settings
from nbgui.store import Store
from nbgui.tabs.calculator.tab import CalculatorTab
from nbgui.tabs.learn.tab import LearnTab
from nbgui.widgets import status
from nbgui.widgets.terms import TermLink
from nblearn.practice import MIXED
from nblearn.values import Sort
from nblearn.worksheet import worksheet
from nbresources.lessons import lesson_paths
from tests.nbgui.blemishes import blemishes
from tests.support import FORMATS

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key

FROZEN = FORMATS / "lesson-v1.toml"


@pytest.fixture
def make(qtbot, tmp_path):
    def made():
        widget = LearnTab(Settings(tmp_path / "settings.json"))
        qtbot.addWidget(widget)
        widget.resize(1270, 630)
        widget.show()
        qtbot.waitExposed(widget)
        return widget

    return made


@pytest.fixture
def tab(make):
    return make()


def words(prose):
    return QTextDocumentFragment.fromHtml(prose.text()).toPlainText()


def retype(qtbot, field, text):
    field.setFocus()
    field.selectAll()
    qtbot.keyClicks(field, text)


def answer(qtbot, box, *, rightly):
    truth = box.posed.answer
    if box.posed.choices:
        choice = next(each for each in box.choices if (each.words.text() == truth) == rightly)
        qtbot.mouseClick(choice, LEFT)
        qtbot.mouseClick(box.check_button, LEFT)
        return
    number = float(truth.number)
    wrong = (number + 0.37) % 1 if truth.sort is Sort.PROBABILITY else 3 * number + 7
    retype(qtbot, box.field, f"{number if rightly else wrong:.6g}")
    qtbot.keyClick(box.field, Key.Key_Return)


def click_cell(qtbot, table, row, column):
    spot = table.visualRect(table.model().index(row, column)).center()
    qtbot.mouseClick(table.viewport(), LEFT, pos=spot)


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_every_step_is_walked_and_answered_wrongly_and_rightly(qtbot, tab, path):
    qtbot.mouseClick(tab.contents.tiles[path.stem], LEFT)
    view, box = tab.lesson.view, tab.lesson.view.question
    for step in tab.lesson.lesson.steps:
        qtbot.waitUntil(lambda: view.panel is not None)
        QApplication.processEvents()
        assert words(view.text).startswith(step.title) and "{" not in words(view.text)
        assert not view.error.isVisible() and all(each.isVisible() for each in view.parts.views)
        if step.question:
            answer(qtbot, box, rightly=False)
            assert box.wrong.isVisible() and not box.solution.isVisible()
            qtbot.mouseClick(box.hint_button, LEFT)
            assert box.hint.isVisible() and words(box.hint)
            answer(qtbot, box, rightly=True)
            assert box.right.text().startswith("Right") and box.solution.isVisible()
        if step is tab.lesson.lesson.steps[-1] and int(path.stem[:2]) <= 12:
            assert view.calculator_button.isVisible() or view.classify_button.isVisible()
        more = tab.lesson.more_button
        qtbot.mouseClick(more if more.isVisible() else tab.lesson.next_button, LEFT)
    assert tab.contents.isVisible() or tab.lesson.key != path.stem
    tab.pages.go_to(tab.contents)
    assert tab.contents.tiles[path.stem].standing.text() == "Done"


def test_numbers_follow_the_inputs_and_bad_input_is_explained(qtbot, tab):
    qtbot.mouseClick(tab.contents.start_button, LEFT)
    qtbot.mouseClick(tab.lesson.next_button, LEFT)
    view = tab.lesson.view
    entry = view.parts.views[0]
    qtbot.keyClick(entry.slider, Key.Key_Right)
    assert "P(sick) = 0.02" in view.formulas.text() and entry.field.text() == "2%"
    retype(qtbot, entry.field, "lots")
    assert "The prevalence is “lots”" in view.error.label.text() and view.error.isVisible()
    qtbot.mouseClick(view.reset_button, LEFT)
    assert "P(sick) = 0.01" in view.formulas.text() and not view.error.isVisible()


def test_the_answer_is_hidden_until_found_and_a_slip_is_named(qtbot, tab):
    tab.show_lesson("01-bayes-rule", "All of it, by yourself")
    view = tab.lesson.view
    cell = view.parts.views[0].view.model().index(0, 5)
    retype(qtbot, view.question.field, "90%\r")
    assert cell.data() == "?" and "P(E | H)" in view.question.wrong.label.text()
    retype(qtbot, view.question.field, "69%\r")
    assert cell.data() == "0.6923"
    with qtbot.waitSignal(tab.table_sent) as sent:
        qtbot.mouseClick(view.calculator_button, LEFT)
    assert sent.args[0].posteriors[0] == Fraction(9, 13)


def test_the_keyboard_alone_answers_and_reaches_the_sliders(qtbot, tab):
    tab.activateWindow()
    qtbot.waitUntil(tab.isActiveWindow)
    tab.show_lesson("01-bayes-rule", "Two numbers describe a test")
    view = tab.lesson.view
    QApplication.processEvents()
    for key in (Key.Key_Down, Key.Key_Space, Key.Key_Return):
        qtbot.keyClick(tab.focusWidget(), key)
    assert view.question.right.isVisible()
    reached = []
    for _ in range(8):
        qtbot.keyClick(tab.focusWidget(), Key.Key_Tab)
        reached.append(tab.focusWidget().accessibleName())
    assert "Sensitivity slider" in reached
    with qtbot.waitSignal(tab.table_sent):
        qtbot.keyClick(tab.focusWidget(), Key.Key_A, Qt.KeyboardModifier.AltModifier)


def test_a_joint_table_is_picked_from_and_typed_in(qtbot, tab):
    tab.show_lesson("03-three-rules")
    view = tab.lesson.view
    QApplication.processEvents()
    counts, joint = (each.table for each in view.parts.views[:2])
    click_cell(qtbot, joint, 1, 2)
    assert view.formulas.text() == "P(rain, late) = 18/100 = 0.18"  # The question holds still.
    retype(qtbot, view.question.field, "0.56\r")
    click_cell(qtbot, joint, 1, 2)
    assert view.formulas.text() == "P(dry, on time) = 56/100 = 0.56"
    click_cell(qtbot, counts, 1, 2)
    retype(qtbot, counts.indexWidget(counts.currentIndex()), "156\r")
    qtbot.waitUntil(lambda: view.formulas.text() == "P(dry, on time) = 156/200 = 0.78")


def test_a_contradiction_empties_the_version_space(qtbot, tab):
    tab.show_lesson("05-version-spaces", "A contradiction")
    qtbot.mouseClick(tab.lesson.view.parts.views[0].buttons[1], LEFT)
    assert tab.lesson.view.parts.views[2].crowd.groups[0].label == "0 agree with the examples"


def test_the_line_is_dragged(qtbot, tab):
    tab.show_lesson("07-least-squares", "Errors, squared")
    slope, chart = (tab.lesson.view.parts.views[at] for at in (1, -1))
    tab.grab()
    start = chart.to_screen(chart.chart.handles[1].at).toPoint()
    qtbot.mousePress(chart, LEFT, pos=start)
    qtbot.mouseMove(chart, start - QPoint(0, 20))
    qtbot.mouseRelease(chart, LEFT)
    assert float(slope.field.text()) > 1.5


def test_progress_and_text_size_are_remembered(qtbot, tab, make):
    size = tab.lesson.view.text.font().pointSizeF()
    qtbot.mouseClick(tab.contents.start_button, LEFT)
    qtbot.mouseClick(tab.lesson.next_button, LEFT)
    for _ in range(6):
        qtbot.mouseClick(tab.text_size.larger, LEFT)
    again = make()
    assert again.contents.tiles["01-bayes-rule"].standing.text() == "1 of 9"
    assert again.contents.start_button.text() == "Continue: Bayes' rule"
    qtbot.mouseClick(again.contents.start_button, LEFT)
    assert again.lesson.at == 1
    assert again.lesson.view.text.font().pointSizeF() == pytest.approx(2 * size)
    assert again.minimumSizeHint().width() < 880 and again.minimumSizeHint().height() < 500
    sizes = {each.font().pointSizeF() for each in again.lesson.view.parts.views}
    assert sizes == {2 * theme.font().pointSizeF()}
    tile, usual = again.contents.tiles["01-bayes-rule"], theme.font("caption").pointSizeF()
    assert tile.standing.font().pointSizeF() == pytest.approx(2 * usual)


def test_the_tiles_fill_the_width_and_are_walked_by_keys(qtbot, tab):
    tab.activateWindow()
    qtbot.waitUntil(tab.isActiveWindow)
    tiles = list(tab.contents.tiles.values())
    tab.resize(888, 500)
    qtbot.waitUntil(lambda: sum(each.y() == tiles[0].y() for each in tiles) == 4)
    qtbot.waitUntil(lambda: not blemishes(tab))
    tab.contents.start_button.setFocus()
    for key in (Key.Key_Tab, Key.Key_Right, Key.Key_Down, Key.Key_Return):
        qtbot.keyClick(tab.focusWidget(), key)
    assert tab.title.text() == "Unit 1 · The weighted vote"


def test_a_choice_is_segments_where_they_fit_and_else_a_list(qtbot, tab):
    tab.show_lesson("15-sampling", "Gibbs sampling")
    view = tab.lesson.view
    qtbot.waitUntil(lambda: view.panel is not None and view.parts.views[0].segments.isVisible())
    segments = view.parts.views[0].segments
    qtbot.mouseClick(segments, LEFT, pos=segments.tabRect(0).center())
    qtbot.waitUntil(lambda: view.panel.inputs["method"] == "rejection")
    view.parts.setFixedWidth(200)
    qtbot.waitUntil(view.parts.views[0].drop_down.isVisible)
    assert view.parts.views[0].drop_down.currentText() == "Rejection"


@pytest.mark.parametrize("key", ["01-bayes-rule", "07-least-squares"])
def test_a_figure_is_saved_as_strokes_and_not_as_pixels(tab, key):
    tab.show_lesson(key)
    tab.grab()
    drawing = tab.lesson.view.parts.views[-1].picture_menu.encoder("svg")()
    assert b"<text" in drawing and b"<image" not in drawing


def test_a_term_leads_to_its_lesson(qtbot, tab):
    tab.show_term("smoothing")
    assert words(tab.glossary.meaning).startswith("Smoothing\nAdding α")
    qtbot.mouseClick(tab.glossary.lesson_button, LEFT)
    assert tab.lesson.isVisible() and words(tab.lesson.view.text).startswith("Smoothing")
    tab.show_term("zzz")
    assert words(tab.glossary.meaning).startswith("No term matches")


def test_the_calculators_terms_are_in_the_glossary_and_a_huge_table_is_refused(
    qtbot, tab, tmp_path
):
    calculator = CalculatorTab(Store(), Settings(tmp_path / "calculator.json"))
    qtbot.addWidget(calculator)
    keys = {link.key for link in calculator.findChildren(TermLink)}
    assert len(keys) == 10
    for key in keys:
        tab.show_term(key)
        assert tab.glossary.key == key
    seen = [("e", [-1.0] * 100)] * 101
    calculator.load_table(BayesTable.from_logs(list(map(str, range(100))), [0.01] * 100, seen))
    assert "up to 10,000 likelihoods" in calculator.notes.notes[0].message


def test_a_teachers_lesson_opens_as_text_and_a_faulty_one_is_refused(qtbot, tab, write):
    tab.open_lesson(FROZEN)
    qtbot.waitUntil(tab.lesson.isVisible)
    shown = words(tab.lesson.view.text)
    assert all(
        each in shown for each in ("<i>cookie</i>", "<b>x</b> R&D", "{Braces}", "<img src=x>")
    )
    tab.open_lesson(write("title = ", "bad.toml"))
    qtbot.waitUntil(tab.error.isVisible)
    assert "“bad.toml”" in tab.error.label.text() and tab.lesson.isVisible()


def save_worksheet(page, path):
    status.save(page, path, lambda _: write_pdf(worksheet(MIXED, 1, 10), path))


@pytest.mark.parametrize("beyond", [0, 1])
def test_continue_leads_to_the_step_that_was_passed_over(qtbot, tab, beyond):
    tab.show_lesson("01-bayes-rule")
    page = tab.lesson
    needed = sum(not step.optional for step in page.lesson.steps)
    for at in range(needed + beyond):
        page.go_to(at)
        if page.lesson.steps[at].question and at not in (2, needed):
            answer(qtbot, page.view.question, rightly=True)
    tab.pages.go_to(tab.contents)
    qtbot.mouseClick(tab.contents.start_button, LEFT)
    assert page.isVisible() and page.at == 2


@pytest.mark.parametrize("title", ["Square it, and halve it", "Hen or duck?"])
def test_a_click_on_a_question_mark_leads_to_the_answer_box(qtbot, tab, title):
    tab.show_lesson("17-bell-curve", title)
    view = tab.lesson.view
    qtbot.wait(1)
    table = view.parts.findChild(QTableView)
    model = table.model()
    cells = (model.index(r, c) for r in range(model.rowCount()) for c in range(model.columnCount()))
    asked = next(each for each in cells if str(each.data()).endswith("?"))
    table.setFocus()
    qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(asked).center())
    assert tab.focusWidget() is view.question.field
    assert view.calculator_button.isVisible() == (title == "Hen or duck?")


def test_a_solution_states_its_answer_and_clears_a_wrong_try(qtbot, tab):
    tab.show_lesson("02-who-wrote-it", "Words multiply")
    box = tab.lesson.view.question
    qtbot.keyClicks(box.field, "0.7\r")
    assert box.wrong.isVisible() and not box.stated.isVisible()
    qtbot.mouseClick(box.solution_button, LEFT)
    assert box.stated.isVisible()
    assert (box.stated.text(), box.field.text()) == ("The answer is 0.1.", "")


def test_practice_keeps_score_and_saves_a_worksheet(qtbot, tab, tmp_path):
    qtbot.mouseClick(tab.pages.bar, LEFT, pos=tab.pages.bar.tabRect(2).center())
    page = tab.practice
    answer(qtbot, page.view.question, rightly=True)
    qtbot.mouseClick(page.next_button, LEFT)
    qtbot.mouseClick(page.view.question.solution_button, LEFT)
    assert page.score.text() == "Solved 1 of 2"
    save_worksheet(page, tmp_path / "sheet.pdf")
    qtbot.waitUntil((tmp_path / "sheet.pdf").exists)
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
    save_worksheet(page, tmp_path / "absent" / "sheet.pdf")
    qtbot.waitUntil(lambda: tab.findChild(QMessageBox) is not None)
    assert "could not be saved" in tab.findChild(QMessageBox).text()


def test_a_prior_that_is_no_number_is_explained(qtbot, tab):
    tab.show_lesson("02-who-wrote-it", "This is Naive Bayes")
    click_cell(qtbot, tab.lesson.view.parts.views[1].table, 0, 1)
    editor = tab.lesson.view.parts.views[1].findChild(QLineEdit)
    retype(qtbot, editor, "half")
    qtbot.keyClick(editor, Key.Key_Return)
    qtbot.waitUntil(tab.lesson.view.error.isVisible)
    assert "prior of “Chris”" in tab.lesson.view.error.label.text()


def test_the_word_that_was_just_added_is_in_the_table(qtbot, tab):
    tab.show_lesson("10-likelihoods", "The zero count")
    _, buttons, _, worked, _ = tab.lesson.view.parts.views
    for words in range(3, 9):
        qtbot.mouseClick(buttons.buttons[2], LEFT)
        QApplication.processEvents()
        assert (worked.view.in_view or worked.factors.in_view).stop == words


def test_an_edit_left_open_does_not_reach_the_next_example(qtbot, tab):
    tab.show_lesson("03-three-rules")
    view = tab.lesson.view
    click_cell(qtbot, view.parts.views[0].table, 0, 1)
    retype(qtbot, view.parts.findChild(QLineEdit), "7")
    with qtbot.captureExceptions() as raised:
        tab.show_lesson("01-bayes-rule")
        QApplication.processEvents()
    assert not raised and not view.reset_button.isEnabled()
