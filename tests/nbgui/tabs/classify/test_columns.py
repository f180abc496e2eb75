import numpy as np
import pandas as pd
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from nbcore.insight.importance import importances
from nbgui.tabs.classify.results.matters_most import MattersMost
from tests.nbgui.driver import cells, headings
from tests.support import sample


def test_rates_lead_and_the_likelihoods_are_one_click_away(app):
    app.window.resize(1280, 720)
    app.train(sample("penguins"))
    app.tab("Columns")
    view = app.bench.pages.columns
    app.click_cell(view.ranking, [row[0] for row in cells(view.ranking)].index("island"), 0)
    assert "Dream, 124 rows. species = Adelie: 45.2%" in view.rates.bars.accessibleDescription()
    assert headings(view.ranking)[-2:] == ["Influence", "Tells"]
    app.pick(view.positive, "Gentoo")
    assert "Biscoe, 168 rows. species = Gentoo: 73.8%" in view.rates.bars.accessibleDescription()
    app.expect("Over all rows, that is 36.0%")

    app.tab("Likelihoods")
    (plot,) = app.drawn_plots()
    QTest.keyClick(plot, Qt.Key.Key_Right)
    assert "Biscoe. 29.0% of the “Adelie” rows (28.9% counted)" in plot.accessibleDescription()
    QTest.mouseMove(plot, QPoint(plot.width() - 50, plot.height() // 2))
    assert plot.reader.reading.title == "island = Torgersen"
    plot.keeping.copy()
    app.settle()
    assert QApplication.clipboard().image().height() == 2 * plot.height()
    plot.draw(lambda figure, scheme: None)
    assert plot.image.isNull() and plot.reader.reading is None


def test_what_matters_most_fits_its_room_and_leads_to_a_column(app, qtbot):
    app.train(sample("wine"))
    short, chosen = MattersMost(), []
    qtbot.addWidget(short)
    short.column_chosen.connect(chosen.append)
    short.resize(490, 330)
    short.show()
    short.show_result(app.analysis.result)
    app.settle()
    lines = short.chart.lines
    assert sum(line.isVisible() for line in lines) == 8 and short.link.text() == "All 13 columns"
    QTest.keyClick(lines[0], Qt.Key.Key_Space)
    QTest.mouseClick(short.link, Qt.MouseButton.LeftButton)
    assert chosen == [next(iter(importances(app.analysis.result))), ""]
    short.resize(280, 170)
    qtbot.waitUntil(lambda: sum(line.isVisible() for line in lines) < 6)
    assert not short.chart.plan.peaks


def test_the_whole_list_is_kept_as_a_picture_and_many_classes_open_on_a_telling_one(app, write):
    random = np.random.default_rng(0)
    y = random.choice(["low", "high", "rare"], 300, p=[0.48, 0.48, 0.04])
    frame = pd.DataFrame(random.normal(size=(300, 30)).round(2)).add_prefix("noise ")
    size = (random.normal(size=300) + 3 * (y == "high") + 1.5 * (y == "rare")).round(2)
    app.train(write(frame.assign(size=size, y=y).to_csv(index=False)))
    app.tab("Columns")
    page = app.bench.pages.columns
    assert page.positive.currentText() != "rare" and page.ranking.rowAt(0) == 0
    drawing = page.ranking.keeping.encoder("svg")().decode()
    assert all(f">{name}<" in drawing for name in (*frame, "size", "What matters most for y"))
