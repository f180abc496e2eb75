from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QApplication,
    QSlider,
)

from nbgui import colors, theme
from nbgui.colors import DARK, LIGHT
from tests.nbgui.fixtures import *  # noqa: F403
from tests.support import sample


def test_an_unticked_box_shows_in_the_dark(app):
    app.drop(sample("iris"))
    app.menu("Dark theme")
    box = app.bench.panel.options.stratified
    box.setChecked(False)
    image, corner = app.window.grab().toImage(), box.mapTo(app.window, QPoint(0, box.height() // 2))
    edge = max(image.pixelColor(corner + QPoint(x, 0)).lightness() for x in range(4))
    assert theme.scheme() is DARK
    assert edge > 120


def test_sliders_are_lightened_in_the_dark_scheme_only(qtbot):
    slider = QSlider()
    qtbot.addWidget(slider)
    for choice, color in (("dark", DARK.muted), ("light", LIGHT.field)):
        theme.apply(choice)
        assert QApplication.palette(slider).button().color() == QColor(color)


def test_the_theme_follows_the_system_unless_one_is_chosen(app, monkeypatch):
    hints = QApplication.styleHints()
    monkeypatch.setattr(hints, "colorScheme", lambda: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert theme.scheme() is colors.DARK
    app.train(sample("picnics"))
    app.tab("Columns")
    assert app.drawn_plots()[0].image.pixelColor(1, 1).name() == colors.DARK.page
    app.menu("Light theme")
    assert app.drawn_plots()[0].image.pixelColor(1, 1).name() == colors.LIGHT.page
