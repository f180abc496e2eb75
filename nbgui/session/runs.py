"""The list of runs, the newest first."""

from dataclasses import replace
from typing import Any

from nbgui.session.run import Run

Runs = tuple[Run, ...]
MOST_RUNS = 50
"""Past these, only those with a name or a note are kept."""


def with_run(runs: Runs, run: Run) -> Runs:
    """One that repeats an earlier run is not listed twice: that takes its rule, and its scores."""
    if (earlier := next(filter(run.repeats, runs), None)) is not None:
        if earlier.choices == run.choices:
            return runs
        run = replace(run, number=earlier.number, name=earlier.name, note=earlier.note)
        return tuple(run if each is earlier else each for each in runs)
    run = replace(run, number=runs[0].number + 1 if runs else 1)
    return tuple(x for at, x in enumerate((run, *runs)) if at < MOST_RUNS or x.is_annotated)


def annotated(runs: Runs, number: int, **texts: Any) -> Runs:
    return tuple(replace(run, **texts) if run.number == number else run for run in runs)
