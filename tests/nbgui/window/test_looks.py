"""Walks every page of the window, and looks for what `blemishes` knows.

With a folder in NBGUI_PICTURES, every combination is walked, and each page's picture saved there.
"""

import os
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication, QTabBar

from nbgui import theme
from tests.nbgui.blemishes import blemishes, out_of_tab_order

PICTURES = os.environ.get("NBGUI_PICTURES")
SIZES = {"small": (960, 540), "usual": (1280, 720)}
FONTS = {"wide": ["DejaVu Sans"], "narrow": ["Inter", "Liberation Sans", "Segoe UI", "Arial"]}
EVERY_LOOK = list(product(("light", "dark"), SIZES, FONTS, (2, 12), (4, 200)))
HARDEST_LOOKS = [
    ("light", "small", "wide", 2, 4),
    ("dark", "small", "wide", 12, 200),
    ("dark", "usual", "narrow", 2, 4),
    ("light", "usual", "wide", 12, 4),
]
# Only a text with this in it is too long to be shown whole. Where it wraps, its last line is cut.
LONG = "as measured on the morning of the first visit"
MONTHS = "January February March April May June July August September October November December"


def table(classes, columns):
    """With a number, a label, a gap, a wild cell, and one long name."""
    random, rows = np.random.default_rng(0), 240
    codes = np.arange(rows) % classes
    cells = {f"weight {LONG}": (codes + random.normal(70, 2, rows)).round(1)}
    cells["plan"] = np.array(["basic", "plus", "family"])[
        (codes + random.binomial(1, 0.3, rows)) % 3
    ]
    for at in range(columns - 3):
        cells[f"sensor {at + 1}"] = random.normal(codes / (at + 1), 1).round(2)
    frame = pd.DataFrame(cells).assign(outcome=np.array(MONTHS.split())[codes])
    frame.iloc[3, 0], frame.iloc[5, 2] = np.nan, 900
    return frame.to_csv(index=False)


@pytest.fixture
def use_font():
    usual = QApplication.font()

    def use(width):
        families = [each for each in FONTS[width] if each in QFontDatabase.families()]
        if not families:
            pytest.skip(f"none of {FONTS[width]} is installed")
        font = QFont(usual)
        font.setFamily(families[0])
        QApplication.setFont(font)

    yield use
    QApplication.setFont(usual)


class Walk:
    def __init__(self, app, size, name):
        self.app, self.size, self.name, self.found, self.pages = app, size, name, {}, []

    @property
    def report(self):
        return "\n".join(f"{page}: {blemish}" for blemish, page in self.found.items())

    def look(self, page):
        window = self.app.window
        self.app.settle()
        if PICTURES:
            self.app.drawn_plots()
            window.grab().save(str(Path(PICTURES, f"{self.name} {page}.png")))
        found = blemishes(window, lambda text: "first visit" in text) + out_of_tab_order(window)
        found += [f"The window grew to {window.size()}"] * (window.size().toTuple() != self.size)
        self.pages.append(page)
        self.found |= {each: page for each in found if each not in self.found}

    def through(self, part, page, done=()):
        """Each tab and segment in `part`, and whatever those lead to."""
        bars = (
            each for each in part.findChildren(QTabBar) if each.isVisible() and each.isEnabled()
        )
        bar = next((each for each in bars if each not in done), None)
        if bar is None:
            self.look(page)
            return
        first = bar.currentIndex()
        beside = [each for each in part.findChildren(QTabBar) if each.isVisible()]
        for index in filter(bar.isTabVisible, range(bar.count())):
            bar.setCurrentIndex(index)
            self.app.settle()
            # A bar that stays in sight is walked once, and not again for each of the others.
            passed = (*done, bar) if index == first else (*done, *beside)
            self.through(part, f"{page} {bar.tabText(index).replace('&', '')}", passed)
        bar.setCurrentIndex(first)

    def popover(self, button, page):
        button.click()
        self.look(page)
        button.click()


@pytest.mark.parametrize(
    ("scheme", "size", "font", "classes", "columns"), EVERY_LOOK if PICTURES else HARDEST_LOOKS
)
def test_no_page_has_a_blemish(use_font, launch, write, scheme, size, font, classes, columns):
    use_font(font)
    app = launch()
    theme.apply(scheme)
    app.window.resize(*SIZES[size])
    walk, tabs = (
        Walk(app, SIZES[size], f"{scheme} {size} {font} {classes}x{columns}"),
        app.window.tabs,
    )
    walk.look("Start")
    app.tab("Predict")
    walk.look("Predict, empty")
    app.tab("Classify")
    app.drop(path := write(table(classes, columns)))
    panel, pages = app.bench.panel, app.bench.pages
    if (size, columns) == ("small", 200) or PICTURES:
        app.click("1 cell (0.4%)")
        walk.look("Data, some rows")
        app.click("Plot against another column")
        walk.through(pages.data.pair, "Data, two columns")
        app.click("Back")
    app.tab("Result")
    walk.look("Result, empty")
    app.train()
    walk.through(pages, "Classify")
    walk.popover(panel.testing.options_button, "Options")
    walk.popover(app.window.notice_line.more, "Notes")
    if size == "small":
        walk.popover(panel.columns.drop_down, "List of columns")
    app.tab("Rows")
    app.click_cell(pages.rows.grid, 0, 0)
    walk.through(pages.rows, "Why")
    app.tab("Predict")
    app.drop(path)
    walk.through(tabs.predict, "Predict")
    # These show nothing of the table, so they are walked with one table only.
    for place in ("Calculator", "Learn", "Networks") if (classes, columns) == (2, 4) else ():
        app.tab(place)
        walk.through(getattr(tabs, place.lower()), place)
    if (classes, columns) == (2, 4):
        app.tab("Calculator")
        for example in ("A fruit on the scales", "Which die was rolled?", "Is the coin fair?"):
            app.choose("Examples", example)
            walk.through(tabs.calculator, example.rstrip("?"))
    assert not walk.found, walk.report
    assert len(walk.pages) >= 19
