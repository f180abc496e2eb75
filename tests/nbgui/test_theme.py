import math
from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QApplication,
)

from nbcore import limits
from nbgui import colors, theme
from nbgui.colors import DARK, LIGHT, contrast
from tests.nbgui.fixtures import *  # noqa: F403
from tests.support import ROOT, sample


@pytest.mark.parametrize("scheme", [LIGHT, DARK])
def test_text_and_shapes_stand_out_from_what_they_lie_on(scheme):
    for ground in (scheme.page, scheme.panel, scheme.field, scheme.tint, scheme.warning_tint):
        for ink in (scheme.text, scheme.muted, scheme.accent, scheme.warning):
            assert contrast(ink, ground) >= 4.5
    assert contrast(scheme.on_accent, scheme.accent) >= 4.5
    assert min(contrast(each, scheme.page) for each in (scheme.edge, scheme.bar)) >= 3
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast(LIGHT.muted, LIGHT.page) == pytest.approx(6.2, abs=0.05)


@pytest.mark.parametrize("scheme", [LIGHT, DARK])
def test_no_two_classes_share_a_colour(scheme):
    own = [scheme.class_color(index) for index in range(limits.CLASSES)]
    assert len(set(own)) == len(own)
    first = [QColor(each).getRgb() for each in own[:12]]
    assert min(math.dist(*pair) for pair in combinations(first, 2)) > 45


def test_a_switched_window_looks_like_a_fresh_one(launch):
    def picture(app):
        app.window.setFocus()
        app.settle()
        return app.window.centralWidget().grab().toImage()

    switched = launch()
    switched.drop(sample("penguins"))
    switched.menu("Dark theme")
    before = picture(switched)
    switched.window.hide()
    fresh = launch()
    fresh.drop(sample("penguins"))
    switched.window.show()
    for app in (fresh, switched):
        app.expect("This test has only 69 rows")
    assert before.pixelColor(700, 52).name() == DARK.page
    assert picture(fresh) == picture(switched)


def test_there_is_one_style_sheet():
    sources = (ROOT / "nbgui").rglob("*.py")
    assert [each.name for each in sources if "setStyleSheet" in each.read_text("utf-8")] == [
        "theme.py"
    ]


def test_the_theme_follows_the_system_unless_one_is_chosen(app, monkeypatch):
    hints = QApplication.styleHints()
    monkeypatch.setattr(hints, "colorScheme", lambda: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert theme.scheme() is colors.DARK
    app.train(sample("picnics"))
    app.tab("Curves")
    assert app.drawn_plots()[0].image.pixelColor(1, 1).name() == colors.DARK.page
    app.menu("Light theme")
    assert app.drawn_plots()[0].image.pixelColor(1, 1).name() == colors.LIGHT.page
