from PySide6.QtCore import Qt

from nbgui.settings import Settings
from nbgui.tabs.learn.tab import LearnTab
from nbgui.widgets.network.view import NetworkView


def test_a_click_in_a_lesson_moves_the_bars_the_paths_and_the_prose(qtbot, tmp_path):
    settings = Settings(tmp_path / "settings.json")
    tab = LearnTab(settings)
    settings.setParent(tab)
    qtbot.addWidget(tab)
    tab.resize(1270, 630)
    with qtbot.waitExposed(tab):
        tab.show()
    tab.show_lesson("14-explaining-away", "A common effect")
    view = tab.findChild(NetworkView)
    qtbot.waitUntil(view.isVisible)
    assert set(view.marks.arrows.values()) == {"blocked"}
    qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.place_of("Alarm", "yes").toPoint())
    assert set(view.marks.arrows.values()) == {"open"}
    assert "yes: 0.373551" in view.reading("Burglary")
    assert "37.36%" in tab.lesson.view.text.text()
