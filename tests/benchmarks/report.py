"""Reports on 200 classes and on 5,000 columns, beside matplotlib's drawing of as many pictures."""

import io
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import nbcore
from nbgui.report.save import save_report
from nbgui.session.brief import SECTIONS, USUAL
from tests.benchmarks.timing import in_turns, timed

TABLES = {"200 classes": (10_000, 20, 200), "5,000 columns": (1_000, 5_000, 3)}
BRIEFS = {"": USUAL, ", with the appendix": replace(USUAL, sections=tuple(SECTIONS))}
_PICTURES, _MOST_SECONDS = 9, 15


def table_of(rows, columns, classes):
    random, truth = np.random.default_rng(0), np.arange(rows) % classes
    centres = random.normal(0, 3 / columns**0.5, (classes, columns))
    frame = pd.DataFrame(random.normal(centres[truth]).round(3)).add_prefix("x")
    return frame.assign(label=[f"class {each}" for each in truth])


def plain_pictures():
    for _ in range(_PICTURES):
        figure = Figure((3.5, 2.5), 192, layout="constrained")
        figure.add_subplot().plot(np.arange(400))
        figure.savefig(io.BytesIO(), format="png")


def saving(frame, path, brief):
    """Of a new result, so that the columns' importance is not known yet."""
    return timed(partial(save_report, nbcore.evaluate(frame, "label"), path, brief=brief))


def run():
    rows = []
    with TemporaryDirectory() as folder:
        for name, size in TABLES.items():
            frame = table_of(*size)
            cases = {
                f"Report: {name}, as {ending.upper()}{remark}": partial(
                    saving, frame, Path(folder, f"report.{ending}"), brief
                )
                for remark, brief in BRIEFS.items()
                for ending in ("html", "pdf")
            }
            peer, *ours = in_turns(partial(timed, plain_pictures), *cases.values(), rounds=3)
            for what, figures in zip(cases, ours, strict=True):
                seconds, plain = figures["seconds"], peer["seconds"]
                measured = f"{seconds:.1f} s ({seconds / plain:.1f}× {_PICTURES} plain plots)"
                rows.append((what, measured, f"≤ {_MOST_SECONDS} s", seconds <= _MOST_SECONDS))
    return rows
