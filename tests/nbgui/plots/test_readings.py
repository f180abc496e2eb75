from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt

from nbcore.evaluation.curves import Calibration, Roc
from nbgui.colors import LIGHT
from nbgui.plots import canvas
from nbgui.plots.convergence import draw_convergence
from nbgui.plots.curves import draw_calibration, draw_roc
from nbgui.widgets.plot_reader import PlotReader


def test_a_value_is_read_where_it_is_drawn_on_a_sharp_screen():
    bins = Calibration(np.array([0.1, 0.8]), np.array([0.3, 0.6]), np.array([40.0, 10.0]))
    drawn = canvas.pixels(partial(draw_calibration, bins, "ill", 0), LIGHT, (300, 300), 2)
    (spots,), reader = drawn.spots, PlotReader(drawn.spots)
    assert bytes(drawn.rgba[int(2 * spots.y[1]), int(2 * spots.x[1]), :3]).hex() == "0072b2"
    reader.point_at(QPointF(spots.x[1] - 9, spots.y[1]))
    assert str(reader.reading) == "10 rows, given 80.0% on average. 60.0% really were “ill”"
    reader.point_at(QPointF(1, 1))
    assert reader.reading is None


def test_the_keys_read_a_curve():
    roc = Roc(np.array([0, 0.25, 1]), np.array([0, 0.5, 1]), 0.625, np.array([1, 0.7, 0.1]))
    for draw, expected in (
        (partial(draw_roc, roc, "ill", 0), "50.0% of the “ill” rows are found. 25.0% of the oth"),
        (
            partial(draw_convergence, np.array([1, 10]), np.array([1, 0.3]), 0.25, "P(rain)"),
            "After 10 samples. P(rain): 30.00%. Exact: 25.00%",
        ),
    ):
        reader = PlotReader(canvas.pixels(draw, LIGHT, (300, 300), 1).spots)
        assert reader.press(Qt.Key.Key_Home) and reader.press(Qt.Key.Key_Right)
        assert expected in str(reader.reading)
