"""The list of runs, the newest first."""

from dataclasses import replace
from typing import Any

from nbgui.session.run import Run

Runs = tuple[Run, ...]
MOST_RUNS = 50
"""Past these, only those with a name or a note are kept."""


def with_run(runs: Runs, run: Run) -> Runs:
    """One that repeats an earlier run is not listed twice: that takes its rule, and its scores.

    But a run with a name or a note stays as the user knew it.
    """
    repeated = list(filter(run.repeats, runs))
    if any(each.choices == run.choices for each in repeated):
        return runs
    if earlier := next((each for each in repeated if not each.is_annotated), None):
        kept = ("number", "last_number", "has_rivals")
        run = replace(run, **{key: getattr(earlier, key) for key in kept})
        return tuple(run if each is earlier else each for each in runs)
    run = replace(run, number=_last_number(runs) + 1)
    return tuple(x for at, x in enumerate((run, *runs)) if at < MOST_RUNS or x.is_annotated)


def without(runs: Runs, number: int) -> Runs:
    """Its number is not given again while any other run is left."""
    last, kept = _last_number(runs), [each for each in runs if each.number != number]
    return (*(replace(newest, last_number=last) for newest in kept[:1]), *kept[1:])


def _last_number(runs: Runs) -> int:
    return max(runs[0].number, runs[0].last_number) if runs else 0


def annotated(runs: Runs, number: int, **texts: Any) -> Runs:
    return tuple(replace(run, **texts) if run.number == number else run for run in runs)
