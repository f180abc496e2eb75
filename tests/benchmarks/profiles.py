"""The Data page's headings and profiles: beside pandas, as the rows grow, and in the window."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QApplication

from nbcore.insight.sketch import BARS, sketch
from nbcore.progress import unwatched
from nbgui import app, tasks
from nbgui.session.analysis import Analysis
from nbgui.session.opening import open_table
from nbgui.settings import Settings
from nbgui.tabs.classify.data import queries
from nbgui.tabs.classify.data.looks import Looks
from nbgui.window.main import MainWindow
from tests.benchmarks.timing import in_turns, ratio_row, timed, write_table
from tests.benchmarks.window import longest_stall


def sketch_all(loaded):
    looks = Looks(Analysis(loaded.table, loaded.form))
    return [sketch(looks.glance(name)) for name in looks.names]


def with_pandas(frame):
    for _, cells in frame.items():
        cells.isna().sum()
        np.histogram(cells.dropna(), BARS) if cells.dtype == float else cells.value_counts()


def stalls(window, path):
    """The longest of each sort of looking, once the table is open."""
    longest_stall(lambda: window.tabs.open_path(path))
    data, names = window.tabs.workbench.pages.data, window.tabs.store.analysis.table.names
    ask = data.listing.ask
    actions = {
        "choosing columns": [partial(data.choose, name) for name in (names[-2], names[0])],
        "finding and listing rows": [
            partial(ask, queries.holding("level1", None)),
            partial(data.grid.sort_by, 5),
            data.listing.show_all,
        ],
        "plotting two columns": [data.profile.pair.click, lambda: data.pair.way.setCurrentIndex(1)],
    }
    return {what: max(map(longest_stall, each)) for what, each in actions.items()}


def run():
    application = QApplication.instance() or QApplication([])
    tasks.share_the_interpreter(application)
    with TemporaryDirectory() as folder:
        small, large = (write_table(Path(folder, f"{n}.csv"), n, 4) for n in (100_000, 1_000_000))
        tenth, ours, peers = in_turns(
            *(
                partial(timed, partial(sketch_all, open_table(path, None, None, unwatched)))
                for path in (small, large)
            ),
            partial(timed, partial(with_pandas, pd.read_csv(large))),
            rounds=9,
        )
        wide = Path(folder, "wide.csv")
        frame = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 9_999)).round(2))
        frame.add_prefix("x").assign(label=["a", "b"] * 50).to_csv(wide, index=False)
        window = MainWindow(Settings(Path(folder, "settings.json")), Path(folder, "recovery"))
        window.show()
        longest_stall(lambda: app.warm_up(window))
        found = {"1,000,000 × 20": stalls(window, large), "100 × 10,000": stalls(window, wide)}
        window.hide()
    what, seconds = "All headings' profiles, 1,000,000 × 20", ours["seconds"]
    return [
        (what, f"{seconds:.2f} s", "< 1 s", seconds < 1),
        ratio_row(f"{what}, against pandas and numpy", ours, peers, "seconds", 1),
        ratio_row(f"{what}, against a tenth of the rows", ours, tenth, "seconds", 11),
        *(
            (f"Longest stall while {what}, {size}", f"{ms:.0f} ms", "≤ 100 ms", ms <= 100)
            for size, each in found.items()
            for what, ms in each.items()
        ),
    ]
