"""Exact inference beside pyAgrum and pgmpy, and how soon the canvas answers a click.

Needs the `benchmark` extra and the folder ../shared/data. Each program starts from a network in
memory, and builds whatever it needs to give every marginal under the evidence.
"""

import json
import logging
import os
import statistics
import time
import warnings
from functools import partial

from nbcore.networks.exact import infer
from nbcore.networks.formats.files import read_network
from nbcore.networks.sampling import sample_rows
from tests.benchmarks.timing import spread_row
from tests.support import SHARED_DATA

FOLDER = SHARED_DATA / "networks"
# pyAgrum cannot read the names of its states.
LEFT_OUT = "child"


def fastest(work, seconds=0.5):
    """The best of as many runs as fit in the time."""
    times = []
    while sum(times) < seconds:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def cases():
    """For each network, its possible case with the most evidence."""
    listed = json.loads((FOLDER / "expected.json").read_text())
    usable = [case for case in listed if not case.get("impossible") and case["network"] != LEFT_OUT]
    ranked = sorted(usable, key=lambda case: len(case["evidence"]))
    return {FOLDER / f"{case['network']}.bif": case["evidence"] for case in ranked}


def by_pyagrum(path, evidence):
    import pyagrum

    network = pyagrum.loadBN(str(path))

    def marginals(engine_type):
        engine = engine_type(network)
        engine.setEvidence(evidence)
        engine.makeInference()
        return [engine.posterior(node) for node in network.nodes()]

    engines = (pyagrum.LazyPropagation, pyagrum.ShaferShenoyInference)
    return min(fastest(partial(marginals, each)) for each in engines)


def by_pgmpy(path, evidence):
    from pgmpy.inference import VariableElimination
    from pgmpy.readwrite import BIFReader

    logging.getLogger("pgmpy").setLevel(logging.ERROR)
    network = BIFReader(str(path)).get_model()

    def marginals():
        engine = VariableElimination(network)
        hidden = (node for node in network.nodes() if node not in evidence)
        return [engine.query([node], evidence, show_progress=False) for node in hidden]

    return fastest(marginals)


def inference_rows():
    ratios = {by_pyagrum: [], by_pgmpy: []}
    for path, evidence in cases().items():
        ours = fastest(partial(infer, read_network(path)[0], evidence))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for peer, found in ratios.items():
                found.append(ours / peer(path, evidence))
    for name, goal, found in zip(("pyAgrum", "pgmpy"), (1, 10), ratios.values(), strict=True):
        what = f"All marginals, against {name} (geometric mean of {len(found)} networks)"
        yield spread_row(what, found, 1 / goal)


def click_milliseconds(name):
    """From a click on a state until the new bars are painted: the median over 15 nodes."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from nbcore.networks.layout import arranged
    from nbgui.store import Store
    from nbgui.tabs.networks.tab import NetworksTab

    application = QApplication.instance() or QApplication([])
    tab = NetworksTab(Store())
    tab.resize(1270, 630)
    tab.show()
    tab.document.replace("open", arranged(read_network(FOLDER / f"{name}.bif")[0]))
    inquiry, canvas = tab.document.inquiry, tab.canvas

    def settle():
        while inquiry.is_working:
            time.sleep(0.001)
            application.processEvents()
        application.processEvents()

    settle()
    times = []
    for node in inquiry.network.nodes[:15]:
        # As far out as states can be clicked, where the most nodes are painted in full.
        canvas.go_to(node.name)
        canvas.zoom_by(0.45 / canvas.camera.zoom)
        settle()
        state = node.states[inquiry.beliefs.marginals[node.name].argmax()]
        place, start = canvas.place_of(node.name, state).toPoint(), time.perf_counter()
        QTest.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=place)
        settle()
        times.append(time.perf_counter() - start)
        assert inquiry.evidence[node.name] == state
    tab.close()
    return 1000 * statistics.median(times)


def run() -> list[tuple[str, str, str, bool]]:
    rows = list(inference_rows())
    for name, goal in (("alarm", 50), ("andes", 250)):
        taken = click_milliseconds(name)
        rows.append(
            (f"A click on {name}, repainted", f"{taken:.0f} ms", f"≤ {goal} ms", taken <= goal)
        )
    taken = fastest(partial(sample_rows, read_network(FOLDER / "alarm.bif")[0], 1_000_000, 0))
    rows.append(("A million rows of alarm, sampled", f"{taken:.2f} s", "≤ 5 s", taken <= 5))
    return rows
