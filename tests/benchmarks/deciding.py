"""The Decide page with a million tested rows: its curve beside scikit-learn's, and its stalls."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication
from sklearn.metrics import precision_recall_curve

from nbcore.evaluation.gains import Gains
from nbcore.evaluation.schemes import KFold
from nbcore.model.costs import Stakes
from nbgui import app, tasks
from nbgui.session.scheme_form import SchemeForm
from nbgui.settings import Settings
from nbgui.window.main import MainWindow
from tests.benchmarks.timing import in_turns, ratio_row, timed, write_table
from tests.benchmarks.window import longest_stall


def stalls(bench):
    controls = bench.pages.decide.controls
    actions = {
        "opening Decide": [partial(bench.pages.go_to, bench.pages.decide)],
        "moving the top N": [partial(controls.slider.setValue, step) for step in (100, 101)],
        "setting costs": [
            partial(controls.way.setCurrentIndex, 1),
            partial(controls.change, stakes=Stakes(9)),
        ],
        "moving the threshold": [
            partial(controls.way.setCurrentIndex, 2),
            partial(controls.slider.setValue, 300),
        ],
    }
    return {what: max(map(longest_stall, each)) for what, each in actions.items()}


def run():
    application = QApplication.instance() or QApplication([])
    tasks.share_the_interpreter(application)
    with TemporaryDirectory() as folder:
        window = MainWindow(Settings(Path(folder, "settings.json")), Path(folder, "recovery"))
        window.show()
        longest_stall(lambda: app.warm_up(window))
        longest_stall(partial(window.tabs.open_path, write_table(Path(folder, "t.csv"), 10**6)))
        window.tabs.store.fill_in(testing=SchemeForm.of(KFold()))
        longest_stall(window.tabs.workbench.train)
        found, tested = stalls(window.tabs.workbench), window.tabs.store.analysis.result.held_out
        window.hide()
    scores = tested.posteriors[:, 0]
    ours, peers = in_turns(
        partial(timed, partial(Gains.of, tested, scores, 0)),
        partial(timed, partial(precision_recall_curve, tested.truth == 0, scores)),
    )
    what = "The list and curves of 1,000,000 rows, against `precision_recall_curve`"
    return [
        ratio_row(what, ours, peers, "seconds", 3),
        *(
            (
                f"Longest stall while {what}, 1,000,000 tested rows",
                f"{ms:.0f} ms",
                "≤ 100 ms",
                ms <= 100,
            )
            for what, ms in found.items()
        ),
    ]
