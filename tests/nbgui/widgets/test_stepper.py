import math

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFont, QFontMetrics, QGuiApplication
from PySide6.QtWidgets import QApplication

from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Highlight, Working
from nbgui.widgets.stepper import ALL_STEPS, CLASSES, BayesStepper, body
from nbgui.widgets.stepper.fitting import fitted
from tests.nbgui.blemishes import blemishes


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
    widget.resize(800, 640)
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
    return sorted({cell.text for cell in cells if cell.highlight is highlight})


def test_factors_stand_before_their_product_with_no_brackets(qtbot, stepper, monkeypatch):
    written = []
    monkeypatch.setattr(body, "write_fitted", lambda *given: written.append(given[2]))
    stepper.resize(1100, 640)
    stepper.set_working(
        Working(BayesTable(["sick", "well"], ["1%", "99%"], [("+", ["0.9", "0.1"])] * 2))
    )
    qtbot.waitUntil(lambda: "0.0081" in written)
    assert "sick 0.01 0.9 0.9 0.81 0.0081" in " ".join(each for each in written if " " not in each)


def cards(stepper):
    return [card for card in stepper.explanation.cards if card.isVisible()]


def test_with_no_table_it_says_so(stepper):
    assert "nothing to work through" in stepper.remarks.text()
    assert not stepper.next_button.isEnabled()


def test_next_reveals_and_lights_each_part_in_turn(qtbot, stepper):
    stepper.set_working(Working(TEST))
    assert row_text(stepper, 0) == ["sick", "0.01", "0.9", "0.009", "0.108", "0.0833"]
    assert not cards(stepper) and stepper.next_button.text() == "Step through"
    click(qtbot, stepper.next_button)
    assert row_text(stepper, 0) == ["sick", "0.01", "?", "?", "?", "?"]
    assert not stepper.toolbar.back_button.isEnabled()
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
            sorted(used),
            sorted(worked_out),
        )


def test_the_keys_the_headings_and_all_the_formulas(qtbot, stepper):
    seen, heading = [], stepper.view.horizontalHeader()
    stepper.step_changed.connect(seen.append)
    stepper.set_working(Working(TEST))
    assert [stepper.view.cells.cell(*at).mark for at in ((0, 2), (1, 5))] == ["ML", "MAP"]
    with qtbot.waitActive(stepper):
        stepper.activateWindow()
    for key in "BAN":
        qtbot.keyClick(stepper, key, Qt.KeyboardModifier.AltModifier)
    joint = QPoint(heading.sectionViewportPosition(3) + 20, 20)
    qtbot.mouseClick(heading.viewport(), Qt.MouseButton.LeftButton, pos=joint)
    click(qtbot, stepper.toolbar.formulas_button)
    assert seen == [4, ALL_STEPS, 0, 2, ALL_STEPS] and len(cards(stepper)) == 5


def test_styles_and_fractions_only_for_an_exact_table(stepper):
    stepper.set_working(Working(TEST))
    _, percentages, fractions = stepper.toolbar.styles.actions()
    percentages.trigger()
    assert row_text(stepper, 0) == ["sick", "1%", "90%", "0.9%", "10.8%", "8.33%"]
    fractions.trigger()
    assert row_text(stepper, 0) == ["sick", "1/100", "9/10", "9/1000", "27/250", "1/12"]
    stepper.set_working(
        Working(BayesTable.from_logs(["a", "b"], [0.5] * 2, [("x", [math.log(3), 0])]))
    )
    assert not fractions.isVisible()
    assert row_text(stepper, 0) == ["a", "0.5", "3", "1.5", "2", "0.75"]
    assert "density" in stepper.remarks.text()
    stepper.set_working(Working(TEST))
    assert row_text(stepper, 0)[-1] == "1/12"


@pytest.mark.parametrize(("at", "sign"), [(0, "≈ 0.0833"), (1, "| sick |"), (2, r"\frac{0.009}")])
def test_copying(stepper, at, sign):
    stepper.set_working(Working(TEST))
    stepper.toolbar.copy_button.menu().actions()[at].trigger()
    assert sign in QGuiApplication.clipboard().text()


@pytest.mark.parametrize("width", [420, 565, 890])
def test_the_five_steps_fit_and_a_large_table_scrolls(stepper, width):
    view = stepper.view
    for table in (TEST, WIDE):
        stepper.set_working(Working(table))
        stepper.resize(width, stepper.heightForWidth(width))
        QApplication.processEvents()
        assert stepper.width() == width and stepper.height() < 480
        assert not view.horizontalScrollBar().maximum()
        assert bool(view.verticalScrollBar().maximum()) == (table is WIDE)
        # The normalizer has either a column or a row.
        last_row, last = view.cells.rowCount() - 1, view.cells.columnCount() - 1
        assert view.isColumnHidden(last - 1) != view.isRowHidden(last_row)
        assert not any(map(view.isRowHidden, range(last_row)))
        assert not blemishes(stepper)
    assert "underflow" in stepper.remarks.text()
    assert row_text(stepper, 19)[1:3] == ["ln 0.05", "ln 1 = 0"]
    assert row_text(stepper, 20)[0] == "Log normalizer"


def test_factors_unfold_and_the_mouse_and_the_arrow_keys_select_them(qtbot, stepper):
    selected, view = [], stepper.table.factors
    stepper.observation_selected.connect(selected.append)
    stepper.set_working(Working(WIDE))
    assert stepper.view.cells.gloss.lines[1] == "200 factors, logs added"
    assert stepper.factors_button.text() == "Show all 200 factors" and not view.isVisible()
    stepper.factors_button.click()
    QApplication.processEvents()
    place = view.visualRect(view.model().index(view.rowAt(5), 2)).center()
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    for _ in range(8):
        qtbot.keyClick(view, Qt.Key.Key_Right)
    assert selected == list(range(9))
    assert not view.isColumnHidden(view.currentIndex().column())
    view.slider.setValue(view.slider.maximum())
    assert stepper.table.slider_caption.text().endswith("–200 of 200")


def test_a_name_is_text_in_its_cell_tooltip_and_sentence(stepper):
    stepper.set_working(Working(BayesTable(["<b>x</b>"], [1], [("<i>R&D", [0.5])])))
    stepper.toolbar.formulas_button.click()
    index = stepper.view.model().index(0, 0)
    assert index.data() == "<b>x</b>"
    assert "&lt;b&gt;x" in index.data(Qt.ItemDataRole.ToolTipRole)
    assert "“<i>R&D”" in cards(stepper)[1].sentence.text()
