"""What must stay legible: labels apart, numbers whole, and controls that show in the dark."""

from itertools import pairwise

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PySide6.QtGui import QColor, QFont, QFontMetrics
from PySide6.QtWidgets import QApplication, QLabel, QSlider

from nbgui import theme
from nbgui.colors import DARK, LIGHT
from nbgui.plots.ticks import SpacedLayout, name_categories
from nbgui.widgets.banner import Banner
from nbgui.widgets.stepper.fitting import fitted


@pytest.mark.parametrize(("count", "inches", "kept"), [(3, 4, 3), (14, 3, 14), (24, 2, 8)])
def test_category_labels_never_overlap(count, inches, kept):
    figure = Figure((inches, 3), layout=SpacedLayout())
    axes = figure.add_subplot()
    name_categories(axes, [f"value {at}" for at in range(count)], inches * 72 - 40)
    FigureCanvasAgg(figure).draw()
    boxes = [label.get_window_extent() for label in axes.get_xticklabels()]
    assert len(boxes) >= kept
    assert all(left.x1 <= right.x0 for left, right in pairwise(boxes))


@pytest.mark.parametrize("number", ["44,363,636,364", "1.64×10⁻¹⁹", "122/275", "-1.5e-12"])
def test_a_number_is_shown_whole_or_not_at_all(number):
    text = f"mass = {number}"
    for width in range(0, QFontMetrics(QFont()).horizontalAdvance(text) + 9, 3):
        font, shown = fitted(QFont(), text, width)
        assert number in shown or not any(map(str.isdigit, shown))
        assert QFontMetrics(font).horizontalAdvance(shown) <= width + 1
    assert shown == text


def test_a_banners_sign_grows_with_its_font(qtbot):
    banner = Banner("note")
    qtbot.addWidget(banner)
    banner.setFont(QFont(QFont().family(), 30))
    banner.say("A hint")
    (sign,) = (each for each in banner.findChildren(QLabel) if each is not banner.label)
    assert sign.width() >= sign.fontMetrics().horizontalAdvance(sign.text())


def test_sliders_are_lightened_in_the_dark_scheme_only(qtbot):
    slider = QSlider()
    qtbot.addWidget(slider)
    for choice, color in (("dark", DARK.muted), ("light", LIGHT.button)):
        theme.apply(choice)
        assert QApplication.palette(slider).button().color() == QColor(color)
