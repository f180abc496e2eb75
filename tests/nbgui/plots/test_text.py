from functools import partial
from xml.etree import ElementTree

import matplotlib

import nbcore
from nbcore.insight.regions import regions
from nbgui.plots import canvas
from nbgui.plots.columns import draw_profile
from nbgui.plots.regions import draw_regions
from tests.nbgui.report.support import TARGET
from tests.support import AWKWARD


def test_names_stay_text_in_plots(awkward_file):
    result = nbcore.evaluate(awkward_file, TARGET)
    drawings = [
        (partial(draw_profile, name, result.plot(name), result.classes), name)
        for name in ("$a$", "_x")
    ]
    drawings.append((partial(draw_regions, regions(result, "$a$", "=1+1"), result.classes), "$a$"))
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        for draw, name in drawings:
            texts = set(ElementTree.fromstring(canvas.encoded(draw, (900, 500), "svg")).itertext())
            assert {*AWKWARD, name} <= texts
