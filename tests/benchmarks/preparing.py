"""Preparing steps on a million rows: against pandas, as the rows grow, and in the window."""

import statistics
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from nbcore import Derive, DropCopies, Where, read_table
from nbcore.model.overview import Overview
from nbcore.preparing.applying import apply_steps
from nbgui import app, tasks
from nbgui.settings import Settings
from nbgui.tabs.classify.preparing.dialog import StepDialog
from nbgui.tabs.classify.preparing.forms.formula import FormulaForm
from nbgui.tabs.classify.preparing.forms.numbers import BandsForm
from nbgui.tabs.classify.preparing.forms.rows import CopiesForm, FilterForm
from nbgui.window.main import MainWindow
from tests.benchmarks.timing import in_turns, ratio_row, timed, write_table
from tests.benchmarks.window import watch

_FORMULA = "(x1 + x2) * x3 - x4 / 2"


def against_pandas(path):
    table, frame = read_table(path), pd.read_csv(path)
    for what, step, peer, most in (
        ("An arithmetic step", Derive("y", _FORMULA), lambda: frame.eval(f"y = {_FORMULA}"), 3),
        ("A filter", Where("x1 > 0"), lambda: frame.query("x1 > 0"), 3),
        ("Dropping copies", DropCopies(), frame.drop_duplicates, 1.5),
    ):
        ours, theirs = in_turns(
            partial(timed, partial(apply_steps, table, [step])), partial(timed, peer)
        )
        yield ratio_row(f"{what} on 1,000,000 × 20, against pandas", ours, theirs, "seconds", most)


def in_the_window(window, path):
    """The longest stall for any sort of step; and for a formula, the ms until all has followed."""
    watch(lambda: window.tabs.open_path(path))
    preparer, found = window.tabs.workbench.steps.preparer, []
    sorts = [(FormulaForm, lambda form: form.formula.edit.setPlainText(_FORMULA))] * 5
    sorts += [
        (BandsForm, lambda form: None),
        (FilterForm, lambda form: form.value.setText("0")),
        (
            CopiesForm,
            lambda form: form.ticks.item(18, 0).setCheckState(Qt.CheckState.Unchecked),
        ),
    ]
    for sort, fill in sorts:
        stalls = [watch(partial(preparer.add, sort, "x1"))[0]]
        (dialog,) = (each for each in window.findChildren(StepDialog) if each.isVisible())
        stalls.append(watch(partial(fill, dialog.form))[0])
        stall, took = watch(dialog.take.click)
        found.append((max(stall, *stalls), took))
    assert len(window.tabs.store.form.steps) == len(sorts)
    return max(stall for stall, _ in found), statistics.median(took for _, took in found[:5])


def as_the_rows_grow(small, large):
    """All that the worker does for a step."""

    def step(table):
        return timed(lambda: Overview.of(apply_steps(table, [Derive("y", _FORMULA)])))

    tenth, whole = in_turns(
        *(partial(step, read_table(each)) for each in (small, large)), rounds=15
    )
    return ratio_row("An arithmetic step, for ten times the rows", whole, tenth, "seconds", 11)


def run():
    application = QApplication.instance() or QApplication([])
    with TemporaryDirectory() as folder:
        small, large = (write_table(Path(folder, f"{n}.csv"), n) for n in (100_000, 1_000_000))
        rows = [*against_pandas(large), as_the_rows_grow(small, large)]
        tasks.share_the_interpreter(application)
        window = MainWindow(Settings(Path(folder, "settings.json")), Path(folder, "recovery"))
        window.show()
        watch(lambda: app.warm_up(window))
        stall, took = in_the_window(window, large)
        window.hide()
    timings = (
        ("An arithmetic step, from the click to its profile and hints", took, 1000),
        ("Longest stall while making four sorts of step", stall, 100),
    )
    return rows + [
        (f"{what}, 1,000,000 × 20", f"{ms:.0f} ms", f"≤ {most} ms", ms <= most)
        for what, ms, most in timings
    ]
