"""A training as the history keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from nbcore.evaluation.comparison import Outcome
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.run_scores import RunScores
from nbcore.formatting import loss, percent
from nbcore.model.trained import Trained
from nbcore.progress import Progress, unwatched
from nbcore.tables.table import Table
from nbcore.wording import results as wording
from nbcore.wording.differences import SetUp
from nbgui.session.choices import Choices

TUNED_MARK = "*"
"""On the accuracy of a run whose threshold was chosen on the test rows."""


@dataclass(frozen=True, eq=False)
class Run:
    """Enough to train a model again. One that was also tested is a `ScoredRun`."""

    origin: Path | str | Table
    choices: Choices
    # In words: its table, its test, and each setting that is not the usual one.
    table_name: str
    test: str
    settings: tuple[str, ...]
    # Of its model: the rows that it learned from, and each column's kind.
    rows: float
    columns: Mapping[str, str]
    number: int = 0
    # The highest number that a run has had, if that run has been deleted since.
    last_number: int = 0
    # The user's own.
    name: str = ""
    note: str = ""
    # Whether other kinds of model were tested beside it.
    has_rivals: bool = False

    @property
    def title(self) -> str:
        return f"Run {self.number} ({self.name})" if self.name else f"Run {self.number}"

    @property
    def is_annotated(self) -> bool:
        return bool(self.name or self.note)

    @property
    def is_flattered(self) -> bool:
        """Whether its threshold was chosen on the test rows."""
        return False

    @property
    def set_up(self) -> SetUp:
        options, recipe = self.choices.options, self.choices.recipe
        assert recipe
        return SetUp(self.table_name, options, recipe, self.test, self.rows, self.columns)

    @staticmethod
    def of_model(choices: Choices, trained: Trained) -> "Run":
        """Not yet numbered."""
        table, model = trained.dataset.table, trained.model
        scheme = trained.scheme if isinstance(trained, Evaluation) else choices.scheme
        return Run(
            table.reading.origin or table.source,
            choices,
            table.name,
            scheme.describe(),
            tuple(wording.recipe_parts(model)),
            model.rows_trained,
            {name: term.family.kind for name, term in model.columns.items()},
        )

    def moved_to(self, path: Path) -> Self:
        return replace(self, origin=path)

    def is_made_by(self, table: Table, choices: Choices) -> bool:
        """Under whatever rule of decision."""
        is_here = self.origin == (table.reading.origin or table.source)
        return is_here and self.choices.without_rule() == choices.without_rule()

    def repeats(self, other: "Run") -> bool:
        """Whether the two gave the same posteriors, under whatever rule of decision."""
        return self._likeness() == other._likeness()

    def _likeness(self) -> tuple[object, ...]:
        return self.origin, self.choices.without_rule(), self.table_name, self.test, self.rows


@dataclass(frozen=True, eq=False, kw_only=True)
class ScoredRun(Run):
    """The result itself may take gigabytes, and is not kept."""

    outcome: Outcome
    # Its accuracy, baseline, AUC and log-loss.
    scores: tuple[str, ...]
    card: RunScores

    @property
    def is_flattered(self) -> bool:
        return self.scores[0].endswith(TUNED_MARK)

    @classmethod
    def of(cls, choices: Choices, result: Evaluation, progress: Progress = unwatched) -> Self:
        """Not yet numbered. This goes over every tested row, so call it on a worker."""
        result.prepare(progress)
        is_tuned = result.model.recipe.own_threshold is not None
        accuracy = percent(result.accuracy) + (TUNED_MARK if is_tuned else "")
        area = wording.area(result.mean_auc)
        return cls(
            **vars(Run.of_model(choices, result)),
            outcome=Outcome.of(result),
            scores=(accuracy, percent(result.baseline), area, loss(result.log_loss)),
            card=RunScores.of(result),
        )

    def moved_to(self, path: Path) -> Self:
        subject = self.outcome.subject
        subject = subject._replace(table=path) if subject.table == self.origin else subject
        return replace(self, origin=path, outcome=replace(self.outcome, subject=subject))

    def _likeness(self) -> tuple[object, ...]:
        return *super()._likeness(), self.scores[1:]
