import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QGuiApplication

from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Highlight
from nbgui.widgets.stepper import ALL_STEPS, CLASSES, BayesStepper
from nbgui.widgets.stepper.fitting import fitted


@pytest.mark.parametrize("number", ["44,363,636,364", "1.64×10⁻¹⁹", "122/275", "-1.5e-12"])
def test_a_number_is_shown_whole_or_not_at_all(number):
    text = f"mass = {number}"
    for width in range(0, QFontMetrics(QFont()).horizontalAdvance(text) + 9, 3):
        font, shown = fitted(QFont(), text, width)
        assert number in shown or not any(map(str.isdigit, shown))
        assert QFontMetrics(font).horizontalAdvance(shown) <= width + 1
    assert shown == text


TEST = BayesTable(["sick", "well"], ["1%", "99%"], [("positive", [0.9, 0.1])])

WIDE = BayesTable.from_logs(
    [f"class {row}" for row in range(20)],
    [0.05] * 20,
    [(f"column {at}", [(row / 100 - 6) * bool(at) for row in range(20)]) for at in range(200)],
)


@pytest.fixture
def stepper(qtbot):
    widget = BayesStepper(CLASSES)
    qtbot.addWidget(widget)
    widget.resize(800, 330)
    widget.show()
    qtbot.waitExposed(widget)
    return widget


def click(qtbot, widget):
    qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)


def row_text(stepper, row):
    model = stepper.view.model()
    return [model.index(row, column).data() for column in range(model.columnCount())]


def lit(stepper, highlight):
    model = stepper.view.cells
    cells = (model.cell(r, c) for r in range(model.rowCount()) for c in range(model.columnCount()))
    return [cell.text for cell in cells if cell.highlight is highlight]


def cards(stepper):
    return [card for card in stepper.explanation.cards if card.isVisible()]


def test_with_no_table_it_says_so(stepper):
    assert stepper.explanation.hint.isVisible()
    assert not stepper.next_button.isEnabled()


def test_next_reveals_and_lights_each_part_in_turn(qtbot, stepper):
    stepper.set_table(TEST)
    assert row_text(stepper, 0) == ["sick", "0.01", "?", "?", "?"]
    assert not stepper.back_button.isEnabled()
    for title, used, worked_out, formula in [
        ("2. Likelihood", [], ["0.9", "0.1"], "P(positive | sick) = 0.9"),
        ("3. Joint", ["0.01", "0.9", "0.99", "0.1"], ["0.009", "0.099"], "0.01 × 0.9 = 0.009"),
        ("4. Normalizer", ["0.009", "0.099"], ["0.108"], "0.009 + 0.099 = 0.108"),
        ("5. Posterior", ["0.009", "0.099", "0.108"], ["0.0833", "0.9167"], "0.108 ≈ 0.0833"),
    ]:
        click(qtbot, stepper.next_button)
        (card,) = cards(stepper)
        assert card.title.text() == title
        assert formula in card.formulas.text()
        assert (lit(stepper, Highlight.USED), lit(stepper, Highlight.WORKED_OUT)) == (
            used,
            worked_out,
        )


def test_show_all_back_and_the_step_buttons(qtbot, stepper):
    seen = []
    stepper.step_changed.connect(seen.append)
    stepper.set_table(TEST)
    click(qtbot, stepper.all_button)
    assert len(cards(stepper)) == 5
    assert [stepper.view.cells.cell(*at).mark for at in ((0, 2), (1, 4))] == ["ML", "MAP"]
    for button in (stepper.back_button, stepper.step_buttons[2], stepper.all_button):
        click(qtbot, button)
    click(qtbot, stepper.next_button)
    assert seen == [ALL_STEPS, 4, 2, ALL_STEPS, 0]


def test_styles_and_fractions_only_for_an_exact_table(qtbot, stepper):
    stepper.set_table(TEST)
    stepper.show_all()
    qtbot.keyClick(stepper.style_box, Qt.Key.Key_Down)
    assert row_text(stepper, 0) == ["sick", "1%", "90%", "0.9%", "8.33%"]
    qtbot.keyClick(stepper.style_box, Qt.Key.Key_Down)
    assert row_text(stepper, 0) == ["sick", "1/100", "9/10", "9/1000", "1/12"]
    stepper.set_table(BayesTable.from_logs(["a", "b"], [0.5] * 2, [("x", [math.log(3), 0])]))
    assert stepper.style_box.findText("Exact fractions") == -1
    assert row_text(stepper, 0) == ["a", "0.5", "3", "1.5", "0.75"]
    assert "density" in stepper.remarks.text()
    stepper.set_table(TEST)
    assert row_text(stepper, 0)[-1] == "1/12"


@pytest.mark.parametrize(("at", "sign"), [(0, "≈ 0.0833"), (1, "| sick |"), (2, r"\frac{0.009}")])
def test_copying(stepper, at, sign):
    stepper.set_table(TEST)
    stepper.copy_button.menu().actions()[at].trigger()
    assert sign in QGuiApplication.clipboard().text()


def test_a_large_table_in_logs_keeps_joint_and_posterior_in_view(qtbot, stepper):
    stepper.set_table(WIDE)
    stepper.show_all()
    qtbot.wait(1)
    view, model = stepper.view, stepper.view.model()
    assert (stepper.width(), stepper.height()) == (800, 330)
    assert "underflow" in stepper.remarks.text()
    assert row_text(stepper, 19)[2] == "ln 1 = 0"
    assert row_text(stepper, 20)[0] == "Log normalizer"
    for position in (0, view.slider.maximum()):
        view.slider.setValue(position)
        for column in (0, model.columnCount() - 2, model.columnCount() - 1):
            assert (
                view.viewport().rect().contains(view.visualRect(model.index(19, column)).center())
            )
    assert stepper.slider_caption.text().endswith("–200 of 200")


def test_the_mouse_and_the_arrow_keys_select_observations(qtbot, stepper):
    selected = []
    stepper.observation_selected.connect(selected.append)
    stepper.set_table(WIDE)
    view = stepper.view
    place = view.visualRect(view.model().index(view.rowAt(5), 2)).center()
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    for _ in range(8):
        qtbot.keyClick(view, Qt.Key.Key_Right)
    assert selected == list(range(9))
    assert not view.isColumnHidden(view.currentIndex().column())


def test_a_name_is_text_in_its_cell_tooltip_and_sentence(stepper):
    stepper.set_table(BayesTable(["<b>x</b>"], [1], [("<i>R&D", [0.5])]))
    stepper.show_all()
    index = stepper.view.model().index(0, 0)
    assert index.data() == "<b>x</b>"
    assert "&lt;b&gt;x" in index.data(Qt.ItemDataRole.ToolTipRole)
    assert "“<i>R&D”" in cards(stepper)[1].sentence.text()
