from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from nbgui.widgets.banner import Banner
from nbgui.widgets.notices import Notes
from nbgui.widgets.popover import Popover
from tests.nbgui.driver import LEFT
from tests.nbgui.tabs.support import STALE
from tests.support import sample


def test_notes_fold_into_one_line_with_the_gravest_and_its_cure(app):
    app.drop(sample("wine"))
    app.pick(app.bench.panel.testing.way, "Leave one out")
    line, taken = app.window.notice_line, []
    for tone in ("note", "warning", "stale"):
        cure = f"Mend the {tone}", lambda tone=tone: taken.append(tone)
        Notes(app.bench.pages.data).say(f"A {tone}. " * 40, cure, tone)
    shown = line.message.text()[:8], line.cure.text(), line.more.text()
    assert shown == ("A stale.", "Mend the stale", "2 more notes")
    assert not app.buttons("Mend the note")
    app.click("2 more notes")
    assert [each.label.text()[:5] for each in app.visible(Banner)] == ["A sta", "A war", "A not"]
    app.click("Mend the note")
    assert taken == ["note"] and not app.visible(Popover)
    app.tab("Result")
    assert app.notes() == [] and not line.more.isVisible()


def test_a_lone_note_that_is_cut_can_be_read_whole(app):
    app.drop(sample("wine"))
    app.pick(app.bench.panel.testing.way, "Leave one out")
    notes = Notes(app.bench.pages.data)
    notes.say("Short.")
    assert not app.buttons("Read it all")
    notes.say("Long. " * 80)
    app.click("Read it all")
    (row,) = app.visible(Banner)
    assert row.label.height() >= row.label.heightForWidth(row.label.width()) > 20


def test_nothing_moves_when_a_result_goes_out_of_date(app):
    def places():
        app.settle()
        parts = (app.bench.pages, app.bench.panel)
        widgets = (each for part in parts for each in part.findChildren(QWidget))
        shown = (each for each in widgets if each.isVisible() and not isinstance(each, Notes))
        return {each: each.mapTo(app.window, QPoint()) for each in shown}

    app.train(sample("penguins"))
    panel, before = app.bench.panel, places()
    app.tab("Tuned")
    assert app.window.notice_line.message.text().startswith(STALE)
    assert places() == before
    app.pick(panel.target.chooser, "bill_length_mm")
    for way in map(panel.testing.way.itemText, range(panel.testing.way.count())):
        if "file" not in way:
            app.pick(panel.testing.way, way)
            now = places()
            steady = panel.columns.list, panel.testing.way, panel.train, app.bench.pages.summary
            assert [now[each] for each in steady] == [before[each] for each in steady]


def test_a_doubt_stands_beside_the_verdict_and_elsewhere_in_the_line(app, write):
    rows = (f"{at % 2},{at * 7 % 40 / 3},{'ab'[at % 2]}\n" for at in range(40))
    app.train(write("x,z,y\n" + "".join(rows)))
    doubt = app.bench.pages.summary.doubt
    assert doubt.isVisible() and "may give the answer away" in doubt.label.text()
    assert doubt.button.text() == "Leave it out" and doubt.label.text() not in app.notes()
    app.tab("Rows")
    assert app.notes()[0] == doubt.label.text()


def test_a_popover_closes_by_its_button_by_esc_by_tab_and_by_a_click_elsewhere(app, qtbot):
    app.drop(sample("iris"))
    anchor = app.bench.panel.testing.options_button
    elsewhere = QPoint(app.window.width() - 300, 20)
    for close in (
        lambda: app.click("Options"),
        lambda: app.keys("Esc"),
        lambda: app.keys("Shift+Tab"),
        lambda: qtbot.mouseClick(app.window.windowHandle(), LEFT, pos=elsewhere),
    ):
        app.click("Options")
        (popover,) = app.visible(Popover)
        assert app.window.rect().contains(popover.geometry())
        close()
        assert not popover.isVisible() and anchor.hasFocus()
    app.type(app.bench.panel.options.smoothing, "2")
    app.keys("Ctrl+Return")
    assert anchor.text() == "Options (1)" and app.analysis.result.model.recipe.smoothing == 2
