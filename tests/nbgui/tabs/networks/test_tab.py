import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QMessageBox

from nbcore import read_table, train
from nbcore.networks.formats.files import read_network, save_network
from nbcore.networks.network import Network
from nbcore.networks.star import as_network
from nbcore.progress import unwatched
from nbgui import theme
from nbgui.colors import contrast
from nbgui.session.analysis import Analysis
from nbgui.session.opening import open_table
from nbgui.store import Store
from nbgui.tabs.networks.tab import NetworksTab
from nbgui.widgets.grid import Grid
from nbgui.widgets.notices import Notes
from tests.nbcore.networks.support import married, node
from tests.nbgui.blemishes import blemishes
from tests.support import AWKWARD, sample

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key


class User:
    """Works the tab with the mouse and the keyboard."""

    def __init__(self, qtbot, tab):
        self.bot, self.tab, self.canvas = qtbot, tab, tab.canvas

    def press(self, button):
        self.bot.mouseClick(button, LEFT)

    def click(self, name, state=None):
        self.bot.mouseClick(self.canvas, LEFT, pos=self.canvas.place_of(name, state).toPoint())

    def drag(self, start, end):
        self.bot.mousePress(self.canvas, LEFT, pos=start.toPoint())
        self.bot.mouseMove(self.canvas, end.toPoint())
        self.bot.mouseRelease(self.canvas, LEFT, pos=end.toPoint())

    def join(self, parent, child):
        self.click(parent)
        self.drag(self.canvas.handle_of(parent), self.canvas.place_of(child))

    def type(self, text):
        field = QApplication.focusWidget()
        assert isinstance(field, QLineEdit)
        field.selectAll()
        field.insert(text)
        self.bot.keyClick(field, Key.Key_Return)
        QApplication.processEvents()

    def fill(self, row, column, text):
        editor = self.tab.node_page.editor
        editor.setFocus()
        editor.setCurrentIndex(editor.model().index(row, column))
        self.bot.keyClick(editor, Key.Key_Return)
        self.type(text)

    def turn_to(self, title):
        bar = self.tab.pages.bar
        titles = [bar.tabText(at) for at in range(bar.count())]
        self.bot.mouseClick(bar, LEFT, pos=bar.tabRect(titles.index(title)).center())
        return self.tab.pages.current

    def find(self, finder, letters):
        self.press(finder.button)
        self.type(letters)

    def choose(self, box, text):
        box.setCurrentText(text)
        box.activated.emit(box.currentIndex())
        box.textActivated.emit(text)

    def open_sample(self, title):
        actions = self.tab.file_buttons.samples.menu().actions()
        next(action for action in actions if action.text() == title).trigger()

    def open(self, path):
        with self.bot.waitSignal(self.tab.file_used):
            self.tab.open_file(path)

    def dialog(self, kind):
        return next((each for each in self.tab.findChildren(kind) if each.isVisible()), None)

    def answer(self, text):
        self.bot.waitUntil(lambda: self.dialog(QMessageBox) is not None)
        self.press(next(b for b in self.dialog(QMessageBox).buttons() if text in b.text()))
        self.tab.activateWindow()

    def name_file(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def bar(self, name):
        """The first state's line of the node's reading."""
        return self.canvas.reading(name).splitlines()[1]


def said(banner):
    if isinstance(banner, Notes):
        return " ".join(note.message for note in banner.notes)
    return banner.label.text() if banner.isVisible() else ""


def cells(view):
    model = view.model()
    columns = range(model.columnCount())
    return [[model.index(row, c).data() for c in columns] for row in range(model.rowCount())]


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def tab(qtbot, store):
    made = NetworksTab(store)
    qtbot.addWidget(made)
    made.resize(1270, 630)
    with qtbot.waitActive(made):
        made.show()
    return made


@pytest.fixture
def user(qtbot, tab):
    return User(qtbot, tab)


def test_a_click_observes_a_state_and_another_takes_it_back(tab, user):
    before = tab.canvas.grab().toImage()
    user.click("JohnCalls", "yes")
    user.click("MaryCalls", "yes")
    assert user.bar("Burglary") == "yes: 0.284172"
    assert tab.evidence_bar.chance.text() == "P(evidence) = 0.0020841"
    assert tab.canvas.grab().toImage() != before
    user.click("MaryCalls", "yes")
    assert tab.evidence_bar.observed.text() == "JohnCalls = yes"
    user.press(tab.evidence_bar.clear_button)
    assert user.bar("Burglary") == "yes: 0.001"
    assert not tab.document.file.is_unsaved


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_bar_is_as_long_as_its_probability(tab, user, scheme):
    theme.apply(scheme)
    user.open_sample("Sprinkler")
    image, track = tab.canvas.grab().toImage(), tab.canvas.scene.state_box("Sprinkler", 0)
    track = tab.canvas.camera.transform.mapRect(track)
    inside, beyond = (
        image.pixelColor(int(track.left() + share * track.width()), int(track.center().y())).name()
        for share in (0.28, 0.34)
    )
    field = theme.scheme().field
    assert contrast(inside, field) > 1.4 > 1.15 > contrast(beyond, field)


def test_the_keyboard_alone_observes_moves_and_deletes(tab, user, qtbot):
    tab.canvas.setFocus()
    for key in (Key.Key_Right, Key.Key_Right, Key.Key_Down, Key.Key_Space):
        qtbot.keyClick(tab.canvas, key)
    assert tab.evidence_bar.observed.text() == "Alarm = no"
    assert "no: 1 (observed)" in tab.canvas.accessibleDescription()
    for _ in range(3):
        qtbot.keyClick(tab.canvas, Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert tab.document.network["Alarm"].position == (160, 120)
    qtbot.keyClick(tab.canvas, Key.Key_Delete)
    assert "Alarm" not in tab.canvas.scene.boxes
    tab.document.store.undo()
    tab.document.store.undo()
    assert tab.document.network["Alarm"].position == (130, 120)
    assert not tab.document.file.is_unsaved


def test_impossible_evidence_keeps_the_last_good_bars(tab, user):
    user.open_sample("Sprinkler")
    user.click("Sprinkler", "no")
    user.click("Rain", "no")
    before = user.bar("Cloudy")
    user.click("WetGrass", "yes")
    assert "is impossible" in said(tab.error)
    assert (user.bar("Cloudy"), user.bar("WetGrass")) == (before, "yes: 0")
    user.click("Rain", "yes")
    assert not said(tab.error)


def test_an_edit_that_rules_the_evidence_out_stands(tab, user):
    user.click("Burglary", "yes")
    user.fill(0, 0, "0")
    assert "observations were taken back" in said(tab.error)
    assert user.bar("Burglary") == "yes: 0"


def test_building_the_disease_test_from_nothing(tab, user, qtbot):
    user.press(tab.file_buttons.new)
    qtbot.mouseDClick(tab.canvas, LEFT, pos=QPoint(200, 100))
    user.type("Ill")
    user.fill(0, 0, "1%")
    user.press(tab.toolbar.add_button)
    user.type("Test")
    user.press(tab.node_page.rename_state_button)
    user.type("positive")
    user.join("Ill", "Test")
    user.fill(0, 1, "9/10")
    user.fill(1, 2, "0.9")
    assert cells(tab.node_page.editor) == [["yes", "0.9", "0.1", "1"], ["no", "0.1", "0.9", "1"]]
    user.click("Test", "positive")
    assert user.bar("Ill") == "yes: 0.0833333"
    while tab.document.store.history.to_undo.name != "start a new network":
        tab.document.store.undo()
    assert not tab.canvas.scene.boxes
    while tab.document.store.history.to_redo:
        tab.document.store.redo()
    assert user.bar("Ill") == "yes: 0.0833333"
    tab.document.store.undo()
    assert user.bar("Test") == "positive: 0.108"


def test_a_cycle_is_refused_and_shown(tab, user):
    user.join("JohnCalls", "Burglary")
    assert "JohnCalls → Burglary → Alarm → JohnCalls" in said(tab.error)
    assert list(tab.canvas.marks.arrows.values()) == ["cycle"] * 3
    assert not tab.document.file.is_unsaved


def test_arrows_are_added_and_deleted_from_the_page_and_the_canvas(tab, user, qtbot):
    user.click("MaryCalls")
    user.find(tab.node_page.add_parent, "quake")
    assert tab.node_page.heading.text() == "P(MaryCalls | Alarm, Earthquake)"
    user.press(tab.node_page.remove_parent_button)
    assert tab.node_page.heading.text() == "P(MaryCalls | Earthquake)"
    middle = tab.canvas.scene.shafts["Alarm", "JohnCalls"].line.boundingRect().center()
    qtbot.mouseClick(tab.canvas, LEFT, pos=tab.canvas.camera.transform.map(middle).toPoint())
    qtbot.keyClick(tab.canvas, Key.Key_Delete)
    assert tab.document.network["JohnCalls"].parents == ()


def test_a_drag_moves_a_node_and_observes_nothing(tab, user):
    start = tab.canvas.place_of("Alarm", "yes")
    user.drag(start, start + QPointF(60, 0) * tab.canvas.camera.zoom)
    assert tab.document.network["Alarm"].position == (190, 120)
    assert not tab.document.inquiry.evidence
    assert tab.toolbar.title.text() == "Burglary" and tab.toolbar.edited.isVisible()


def test_a_network_that_was_in_view_stays_so_beside_the_wider_page(tab, user):
    start = tab.canvas.place_of("MaryCalls")
    user.drag(start, start + QPointF(60, 0))
    user.turn_to("Explain")
    QApplication.processEvents()
    shown = tab.canvas.camera.transform.mapRect(tab.canvas.scene.bounds)
    assert tab.canvas.rect().contains(shown.toRect())


def test_return_with_no_cell_chosen_edits_the_first_probability(tab, user, qtbot):
    user.click("JohnCalls")
    editor = tab.node_page.editor
    editor.setFocus()
    editor.selectionModel().clear()
    qtbot.keyClick(editor, Key.Key_Return)
    user.type("0.25")
    assert tab.document.network["JohnCalls"].rows[0].tolist() == [0.25, 0.75]


def test_the_wheel_zooms_and_a_node_too_small_to_read_is_zoomed_to(tab, user):
    spot, none = tab.canvas.place_of("Alarm"), Qt.KeyboardModifier.NoModifier
    phase, buttons = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
    turn = QWheelEvent(spot, spot, QPoint(), QPoint(0, -720), buttons, none, phase, False)
    QApplication.sendEvent(tab.canvas, turn)
    assert not tab.canvas.is_readable
    assert tab.canvas.place_of("Alarm").toPoint() == spot.toPoint()
    user.click("Alarm", "yes")
    assert tab.canvas.is_readable
    assert not tab.document.inquiry.evidence


def scroll(canvas, angle, at=0, pixels=(0, 0), keys=Qt.KeyboardModifier.NoModifier):
    """How far the picture moves under the pointer, and how much it grows."""
    spot, zoom = canvas.place_of("Alarm"), canvas.camera.zoom
    phase = Qt.ScrollPhase.ScrollUpdate if any(pixels) else Qt.ScrollPhase.NoScrollPhase
    amounts = QPoint(*pixels), QPoint(*angle)
    event = QWheelEvent(spot, spot, *amounts, Qt.MouseButton.NoButton, keys, phase, False)
    event.setTimestamp(at)
    QApplication.sendEvent(canvas, event)
    return (canvas.place_of("Alarm") - spot).toPoint().toTuple(), round(
        canvas.camera.zoom / zoom, 2
    )


def test_a_touchpad_pans_with_or_without_phases_and_a_pinch_zooms(tab):
    canvas = tab.canvas
    assert scroll(canvas, (0, -14), at=1000) == ((0, -7), 1)
    assert scroll(canvas, (0, -120), at=1016) == ((0, -60), 1)
    assert scroll(canvas, (0, -120), at=2000) == ((0, 0), 0.8)
    assert scroll(canvas, (120, 0), at=3000) == ((60, 0), 1)
    assert scroll(canvas, (0, 60), 3016, keys=Qt.KeyboardModifier.ControlModifier) == ((0, 0), 1.12)
    assert scroll(canvas, (0, 120), at=4000, pixels=(3, 9)) == ((3, 9), 1)
    spot, zoom = canvas.place_of("Alarm"), canvas.camera.zoom
    pinch, pad = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(canvas, QNativeGestureEvent(pinch, pad, 2, spot, spot, spot, 0.1, spot))
    assert canvas.camera.zoom == pytest.approx(1.1 * zoom)


def test_a_row_counts_only_once_it_adds_up(tab, user):
    page = tab.node_page
    user.press(page.add_state_button)
    user.type("maybe")
    user.fill(0, 2, "many")
    assert "P(Burglary = maybe) is “many”" in said(page.error)
    user.fill(0, 2, "1")
    assert "adds up to 2" in said(page.unfinished)
    user.click("Alarm")
    user.click("Burglary")
    assert cells(page.editor) == [["0.001", "0.999", "1", "2"]]
    assert user.bar("Burglary") == "yes: 0.001"
    user.press(page.unfinished.button)
    assert user.bar("Burglary") == "yes: 0.0005"
    page.states.setCurrentRow(2)
    user.press(page.remove_state_button)
    assert cells(page.editor) == [["0.001", "0.999", "1"]]


def test_undo_while_typing_takes_back_only_the_typing(tab, user, qtbot):
    user.press(tab.toolbar.add_button)
    editor = tab.node_page.editor
    editor.setFocus()
    editor.setCurrentIndex(editor.model().index(0, 0))
    qtbot.keyClick(editor, Key.Key_1)
    tab.document.store.settling.emit()
    tab.document.store.undo()
    assert user.bar("Node 1") == "yes: 0.5"


def test_a_file_drawn_for_smaller_shapes_can_be_spread_out(tab, user, tmp_path):
    close = (node(name, [], [0.5, 0.5], position=(x, 0)) for name, x in (("a", 0), ("b", 90)))
    save_network(Network(tuple(close)), tmp_path / "close.xmlbif")
    user.open(tmp_path / "close.xmlbif")
    assert tab.canvas.scene.boxes["b"].left() == 90
    tab.note.notes[0].offer[1]()
    assert not tab.canvas.scene.boxes["a"].intersects(tab.canvas.scene.boxes["b"])


def test_a_name_that_is_taken_is_refused(tab, user):
    tab.node_page.start_naming()
    user.type("Alarm")
    assert "Two nodes would be called “Alarm”" in said(tab.error)
    assert tab.node_page.name.text() == "Burglary"
    user.press(tab.node_page.rename_state_button)
    user.type("no")
    assert "two states called “no”" in said(tab.error)
    assert tab.node_page.states.item(0).text() == "yes"


def test_the_list_of_posteriors_observes_finds_and_copies(tab, user, qtbot):
    user.click("JohnCalls", "yes")
    page = user.turn_to("Posteriors")
    grid = page.grid
    assert grid.currentIndex().siblingAtColumn(0).data() == "JohnCalls"
    qtbot.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(grid.model().index(0, 0)).center())
    assert (tab.canvas.current, len(tab.document.inquiry.evidence)) == ("Alarm", 1)
    qtbot.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(grid.model().index(8, 1)).center())
    qtbot.waitUntil(
        lambda: "Alarm = yes is 76.1%, against 0.25% with no" in page.verdict.detail.text()
    )
    assert cells(grid)[2] == ["Burglary", "yes", "28.4%", "+28.3"]
    assert cells(grid)[8] == ["MaryCalls", "yes", "100%", "observed"]
    page.order.setCurrentIndex(1)
    order = ["JohnCalls", "MaryCalls", "Alarm", "Burglary", "Earthquake"]
    assert [row[0] for row in cells(grid)[::2]] == order
    page.search.setFocus()
    qtbot.keyClicks(page.search, "QUAKE")
    for key in (Key.Key_Down, Key.Key_Down, Key.Key_Space):
        qtbot.keyClick(QApplication.focusWidget(), key)
    assert tab.document.inquiry.evidence["Earthquake"] == "no"
    assert tab.canvas.current == "Earthquake"
    user.press(page.copy_button)
    copied = (
        "Node\tState\tProbability\tFrom prior\nEarthquake\tyes\t0\t\nEarthquake\tno\t1\tobserved\n"
    )
    qtbot.waitUntil(lambda: QApplication.clipboard().text() == copied)
    qtbot.keyClick(grid, Key.Key_Return)
    assert "Earthquake" not in tab.document.inquiry.evidence
    qtbot.keyClicks(page.search, "s")
    assert page.none_found.isVisible()


def test_the_picture_that_is_kept_has_the_whole_network(tab):
    whole = tab.canvas.keeping.image()
    tab.canvas.zoom_by(3)
    assert tab.canvas.keeping.image() == whole
    drawing = tab.canvas.keeping.encoder("svg")().decode()
    assert all(f">{name}<" in drawing for name in tab.document.network.names)


def test_every_page_of_an_empty_network_says_what_to_do(tab, user):
    user.press(tab.file_buttons.new)
    for at in range(tab.pages.bar.count()):
        user.turn_to(tab.pages.bar.tabText(at))
        QApplication.processEvents()
        assert not blemishes(tab)


def test_the_structure_and_learning_from_data(tab, user, qtbot, store):
    page = user.turn_to("Structure")
    assert "need 10 numbers" in page.verdict.detail.text()
    assert "would need 31" in page.verdict.detail.text()
    assert page.order.text() == "Burglary, Earthquake, Alarm, JohnCalls, MaryCalls"
    loaded = open_table(sample("penguins"), None, None, unwatched)
    store.change("open", analysis=Analysis(loaded.table, loaded.form))
    user.press(page.learn_button)
    qtbot.waitUntil(lambda: "Rename the nodes" in said(page.error))
    user.press(page.columns_button)
    qtbot.waitUntil(lambda: "species" in tab.canvas.scene.boxes)
    user.press(page.learn_button)
    qtbot.waitUntil(lambda: "Learned from 344 rows" in said(page.note))
    assert user.bar("species") == f"Adelie: {153 / 347:.6g}"


def test_independence_draws_the_paths_and_follows_the_evidence(tab, user):
    page = user.turn_to("Independence")
    user.choose(page.second, "Earthquake")
    assert page.verdict.sentence.text().startswith("Yes")
    assert tab.canvas.marks.tags["Alarm"] == "blocks"
    user.click("JohnCalls", "yes")
    assert page.verdict.sentence.text().startswith("No")
    assert "its descendant “JohnCalls” is given" in page.paths.item(0).text()
    assert set(tab.canvas.marks.arrows.values()) == {"open"}
    page.given.findItems("JohnCalls", Qt.MatchFlag.MatchExactly)[0].setCheckState(
        Qt.CheckState.Unchecked
    )
    assert page.verdict.sentence.text().startswith("Yes")
    user.turn_to("Node")
    assert not tab.canvas.marks.arrows


def test_the_working_ends_in_the_calculators_table(tab, user, qtbot):
    user.click("JohnCalls", "yes")
    user.click("MaryCalls", "yes")
    page = user.turn_to("Explain")
    qtbot.waitUntil(lambda: page.steps.currentText() == "Step 1 of 6: The chain rule")
    user.press(page.later_button)
    user.press(page.later_button)
    assert cells(page.sheet.widget().findChild(Grid))[0][:3] == ["yes", "yes", "0.94002"]
    assert tab.canvas.marks.tags["Earthquake"] == "summed out"
    while page.later_button.isEnabled():
        user.press(page.later_button)
    assert page.stepper.isVisible() and not page.stepper.next_button.isVisible()
    assert page.stepper.working.posterior(0).text == "0.2842"
    with qtbot.waitSignal(page.table_sent), qtbot.waitSignal(tab.table_sent) as sent:
        user.press(page.send_button)
    assert float(sent.args[0].normalizer) == 0.002084100239
    assert sent.args[0].hypotheses == ("Burglary = yes", "Burglary = no")
    assert sent.args[0].observations[0].name == "JohnCalls = yes, MaryCalls = yes"
    assert page.verdict.sentence.text() == "Burglary = yes is now 28.4%."
    assert page.verdict.detail.text().endswith("With no evidence it is 0.10%.")


def test_sampling_one_node_at_a_time_and_many_rows(tab, user, qtbot, tmp_path):
    page = user.turn_to("Sample")
    user.press(page.next_button)
    user.press(page.next_button)
    assert list(tab.canvas.marks.drawn) == ["Burglary", "Earthquake"]
    user.press(page.finish_button)
    assert cells(page.grid) == [list(tab.canvas.marks.drawn.values())]
    page.count.setValue(1_000_000)
    user.press(page.draw_button)
    qtbot.waitUntil(lambda: "1,000,000 rows" in page.verdict.sentence.text())
    page.count.setValue(50)
    user.press(page.draw_button)
    qtbot.waitUntil(lambda: "drawn 50 rows" in page.verdict.sentence.text())
    with qtbot.waitSignal(tab.rows_sent) as sent:
        user.press(page.send_button)
    assert [list(row) for row in sent.args[0].typed_rows()] == cells(page.grid)
    user.press(page.save_button)
    user.name_file(tmp_path / "rows.csv")
    qtbot.waitUntil((tmp_path / "rows.csv").exists)
    assert len(read_table(tmp_path / "rows.csv")) == 50
    page.seed.stepUp()
    assert page.rows is None and not page.grid.isVisible()


def test_an_estimate_is_plotted_and_gibbs_warns_beforehand(tab, user, qtbot):
    user.open_sample("Sprinkler")
    user.click("WetGrass", "yes")
    page = user.turn_to("Estimate")
    user.press(page.run_button)
    qtbot.waitUntil(lambda: page.plot.is_current)
    assert "of 10,000 samples agreed with the evidence" in page.summary.text()
    page.seed.stepUp()
    assert page.verdict.sentence.text() == "Estimate by sampling."
    user.press(page.run_button)
    qtbot.waitUntil(lambda: page.verdict.detail.text() == "The exact answer is 57.6%.")
    user.choose(page.method, "Gibbs")
    assert "“WetGrass” can trap Gibbs" in said(page.warning)
    assert page.verdict.sentence.text() == "Estimate by sampling."


def test_too_large_a_network_offers_sampling(tab, user, qtbot, tmp_path):
    save_network(married(), tmp_path / "large.bif")
    user.open(tmp_path / "large.bif")
    qtbot.waitUntil(lambda: "too large for exact inference" in said(tab.too_large))
    tab.estimate_page.samples.setValue(100)
    tab.too_large.notes[0].offer[1]()
    qtbot.waitUntil(lambda: not said(tab.too_large))
    assert "effective sample size is 100" in tab.estimate_page.summary.text()
    assert user.bar("f0").startswith("yes: 0.")
    assert (
        user.turn_to("Posteriors").grid.model().headerData(2, Qt.Orientation.Horizontal)
        == "Estimate"
    )


def test_quick_clicks_on_a_large_network_add_up(tab, user, qtbot, tmp_path):
    copy = [[1, 0], [0, 1]]
    chain = [node("n0", [], [0.5, 0.5]), *(node(f"n{n + 1}", [f"n{n}"], copy) for n in range(90))]
    save_network(Network(tuple(chain)), tmp_path / "chain.bif")
    user.open(tmp_path / "chain.bif")
    user.find(tab.view_buttons.finder, "n5")
    user.click("n5", "yes")
    user.click("n6", "yes")
    qtbot.waitUntil(lambda: tab.evidence_bar.observed.text() == "n5 = yes, n6 = yes")
    user.click("n4", "no")
    qtbot.waitUntil(lambda: "is impossible" in said(tab.error))
    assert user.bar("n90") == "yes: 1"


def test_a_classifier_is_shown_as_a_star(tab):
    picnics = read_table(sample("picnics"))
    tab.show_model(as_network(train(picnics, picnics.names[-1])))
    assert {parent for parent, _ in tab.canvas.scene.shafts} == {picnics.names[-1]}


def test_unsaved_work_is_asked_about(tab, user, qtbot, tmp_path):
    tab.node_page.start_naming()
    qtbot.keyClicks(tab.node_page.name, "Thief")
    user.open_sample("Sprinkler")
    user.answer("Cancel")
    assert "Thief" in tab.canvas.scene.boxes
    user.open_sample("Sprinkler")
    user.answer("Save")
    user.name_file(tmp_path / "mine.xmlbif")
    qtbot.waitUntil(lambda: "Thief" not in tab.canvas.scene.boxes)
    assert read_network(tmp_path / "mine.xmlbif")[0]["Thief"].position == (0, 0)
    user.press(tab.toolbar.arrange_button)
    user.press(tab.file_buttons.new)
    user.answer("Discard")
    assert not tab.canvas.scene.boxes


def test_a_refused_file_costs_no_work(tab, user, qtbot, write):
    user.fill(0, 0, "0.5")
    tab.open_file(write("variable a {\n type discrete [2] {x, y};\n}", "bad.bif"))
    qtbot.waitUntil(lambda: "Line 1: “a” has no table" in said(tab.error))
    assert user.bar("Burglary") == "yes: 0.5"


def test_users_text_stays_text(tab, user, qtbot, tmp_path):
    even = [1 / len(AWKWARD)] * len(AWKWARD)
    children = (node(name, AWKWARD[:1], [even] * len(even), AWKWARD) for name in AWKWARD[1:3])
    path = tmp_path / "R&D.xmlbif"
    save_network(Network((node(AWKWARD[0], [], even, AWKWARD), *children)), path)
    user.open(path)
    user.click("$a$", "<b>x</b>")
    for at in range(tab.pages.bar.count()):
        user.turn_to(tab.pages.bar.tabText(at))
    user.press(tab.estimate_page.run_button)
    qtbot.waitUntil(lambda: tab.estimate_page.plot.is_current)
    labels = [label for label in tab.findChildren(QLabel) if "<b>x</b>" in label.text()]
    assert len(labels) > 4
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in labels)
