"""The runs as listed: the tested ones of the open table and its target, and all the others."""

from dataclasses import dataclass
from typing import Self

from nbcore.evaluation.leaderboard import Entrant, Leaderboard
from nbgui.session.analysis import Analysis
from nbgui.session.run import Run, ScoredRun
from nbgui.session.runs import Runs


@dataclass(frozen=True, eq=False)
class Board:
    """Each list has the newest first. The `leaderboard` is of `own`, if there are any."""

    own: tuple[ScoredRun, ...]
    others: Runs
    leaderboard: Leaderboard | None
    # The run whose result is on show; and whether the set-up still stands as it was made.
    present: Run | None
    is_present_set_up: bool

    @classmethod
    def of(cls, now: Analysis) -> Self:
        table, made_from = now.table, now.made_from
        here = [
            run
            for run in now.runs
            if isinstance(run, ScoredRun)
            and run.origin == (table.reading.origin or table.source)
            and (run.choices.scheme.file or run.outcome.subject.sheet == table.reading.sheet)
        ]
        alike = [run for run in now.runs if made_from and run.is_made_by(table, made_from)]
        # Of those that differ only in their rule, one with no name is about to take a new rule.
        present = min(alike, key=lambda x: (x.choices != made_from, x.is_annotated), default=None)
        # The target may have had another name in the others, so the anchor's tells which it is.
        named = [run for run in here if run.set_up.recipe.target == now.form.target]
        anchor = min(named, key=lambda run: run is not present, default=None)
        own = tuple(run for run in here if anchor and _aim(run) == _aim(anchor))
        entrants = [Entrant(run.outcome, run.card, not _copies_a_search(run, own)) for run in own]
        return cls(
            own,
            tuple(run for run in now.runs if run not in own),
            Leaderboard(entrants, entrants[own.index(anchor)]) if anchor else None,
            present,
            not now.is_result_stale,
        )


def _aim(run: ScoredRun) -> int:
    return run.outcome.subject.target


def _copies_a_search(run: Run, runs: Runs) -> bool:
    """Whether just the columns that a search of all the rows had found were ticked by hand."""
    recipe = run.set_up.recipe
    return not recipe.best_columns and any(
        (searched := each.set_up.recipe).best_columns
        and each.number < run.number
        and each.columns.keys() == run.columns.keys()
        and searched.kinds != recipe.kinds
        for each in runs
    )
