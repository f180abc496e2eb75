import pytest
from PySide6.QtCore import Qt

from nbgui.settings import Settings
from nbgui.tabs.learn.tab import LearnTab
from nbgui.widgets.network.view import NetworkView


@pytest.fixture
def tab(qtbot, tmp_path):
    settings = Settings(tmp_path / "settings.json")
    tab = LearnTab(settings)
    settings.setParent(tab)
    qtbot.addWidget(tab)
    tab.resize(1270, 630)
    with qtbot.waitExposed(tab):
        tab.show()
    tab.show_lesson("14-explaining-away", "A common effect")
    qtbot.waitUntil(tab.findChild(NetworkView).isVisible)
    return tab


def click(qtbot, view, node, state):
    qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.place_of(node, state).toPoint())


def test_a_click_in_a_lesson_moves_the_bars_the_paths_and_the_prose(qtbot, tab):
    view = tab.findChild(NetworkView)
    assert set(view.marks.arrows.values()) == {"blocked"}
    click(qtbot, view, "Alarm", "yes")
    assert set(view.marks.arrows.values()) == {"open"}
    assert "yes: 0.373551" in view.reading("Burglary")
    assert "37.36%" in tab.lesson.view.text.text()


def test_observations_in_a_lesson_are_marked_add_up_and_can_be_taken_back(qtbot, tab):
    view = tab.findChild(NetworkView)
    click(qtbot, view, "Alarm", "yes")
    click(qtbot, view, "Earthquake", "yes")
    # 0.001 * 0.95 / (0.001 * 0.95 + 0.999 * 0.29)
    assert "yes: 0.003268" in view.reading("Burglary")
    assert all("(observed)" in view.reading(node) for node in ("Alarm", "Earthquake"))
    click(qtbot, view, "Earthquake", "yes")
    assert "(observed)" not in view.reading("Earthquake")
    assert "yes: 0.373551" in view.reading("Burglary")
