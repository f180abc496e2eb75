"""The shortcuts that let a lesson follow a slider must not change what is shown."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QLabel, QSlider

from nbgui.settings import Settings
from nbgui.tabs.learn.prose import Prose
from nbgui.tabs.learn.tab import LearnTab
from nblearn.values import Values

# A cached picture is blended once more than what is drawn directly.
ROUNDING = 3


def on_screen(widget):
    """What has been painted so far; `grab` would paint it all again."""
    for _ in range(5):  # A new height takes a turn for each layout up to the scroll area.
        QApplication.processEvents()
    image = widget.screen().grabWindow(widget.winId()).toImage()
    image.convertTo(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


@pytest.mark.parametrize("key", ["05-version-spaces", "08-independence", "09-training"])
def test_a_slider_leaves_nothing_stale_on_screen(qtbot, tmp_path, key):
    tab = LearnTab(Settings(tmp_path / "settings.json"))
    qtbot.addWidget(tab)
    tab.resize(1270, 630)
    tab.show()
    qtbot.waitExposed(tab)
    tab.show_lesson(key)
    view = tab.lesson.view
    for at, step in enumerate(tab.lesson.lesson.steps):
        tab.lesson.go_to(at)
        qtbot.waitUntil(lambda: view.panel is not None)
        if step.question:
            view.question.solution_button.click()
            qtbot.wait(60)  # It scrolls to the solution.
        on_screen(tab)
        for slider in filter(QSlider.isVisible, view.parts.findChildren(QSlider)):
            slider.setFocus()
            for stop in (slider.maximum(), 0, slider.maximum() // 2):
                slider.setValue(stop)
                patched = on_screen(tab)
                tab.update()
                assert patched.any() and abs(patched - on_screen(tab)).max() <= ROUNDING


def test_prose_is_as_tall_as_a_label_after_each_change_of_text_or_font(qtbot):
    prose, label = Prose(), QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
    qtbot.addWidget(prose)
    qtbot.addWidget(label)
    for repeats, points in ((5, 10), (20, 10), (20, 17)):
        prose.show_text("Some **bold** words. " * repeats + "\n\nA [[prior]].", Values(), "Title")
        label.setText(prose.text())
        for each in (prose, label):
            font = each.font()
            font.setPointSize(points)
            each.setFont(font)
        for width in (150, 400):
            assert prose.heightForWidth(width) == label.heightForWidth(width)
