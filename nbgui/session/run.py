"""A result as the history keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from nbcore.evaluation.comparison import Outcome
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.run_scores import RunScores
from nbcore.formatting import loss, percent
from nbcore.progress import Progress, unwatched
from nbcore.tables.table import Table
from nbcore.wording import results as wording
from nbcore.wording.differences import SetUp
from nbgui.session.choices import Choices

TUNED_MARK = "*"
"""On the accuracy of a run whose threshold was chosen on the test rows."""


@dataclass(frozen=True, eq=False)
class Run:
    """Enough to make a result again. The result itself may take gigabytes, and is not kept."""

    origin: Path | str | Table
    choices: Choices
    outcome: Outcome
    # Its accuracy, baseline, AUC and log-loss; then its settings, test, target and table.
    scores: tuple[str, ...]
    setting: tuple[str, ...]
    card: RunScores
    # Of its model: the rows that it learned from, and each column's kind.
    rows: float | None
    columns: Mapping[str, str]
    number: int = 0
    # The highest number that a run has had, if that run has been deleted since.
    last_number: int = 0
    # The user's own.
    name: str = ""
    note: str = ""

    @property
    def title(self) -> str:
        return f"Run {self.number} ({self.name})" if self.name else f"Run {self.number}"

    @property
    def is_annotated(self) -> bool:
        return bool(self.name or self.note)

    @property
    def is_flattered(self) -> bool:
        """Whether its threshold was chosen on the test rows."""
        return self.scores[0].endswith(TUNED_MARK)

    @property
    def set_up(self) -> SetUp:
        options, recipe = self.choices.options, self.choices.recipe
        assert recipe
        _, test, _, table = self.setting
        return SetUp(table, options, recipe, test, self.rows, self.columns)

    @classmethod
    def of(cls, choices: Choices, result: Evaluation, progress: Progress = unwatched) -> "Run":
        """Not yet numbered. This goes over every tested row, so call it on a worker."""
        table, model = result.dataset.table, result.model
        result.prepare(progress)
        is_tuned = model.recipe.own_threshold is not None
        accuracy = percent(result.accuracy) + (TUNED_MARK if is_tuned else "")
        area = wording.area(result.mean_auc)
        scores = accuracy, percent(result.baseline), area, loss(result.log_loss)
        setting = wording.recipe(model), result.scheme.describe(), model.recipe.target, table.name
        return cls(
            table.reading.origin or table.source,
            choices,
            Outcome.of(result),
            scores,
            setting,
            RunScores.of(result),
            model.rows_trained,
            {name: term.family.kind for name, term in model.columns.items()},
        )

    def moved_to(self, path: Path) -> "Run":
        subject = self.outcome.subject
        subject = subject._replace(table=path) if subject.table == self.origin else subject
        return replace(self, origin=path, outcome=replace(self.outcome, subject=subject))

    def repeats(self, other: "Run") -> bool:
        """Whether the two gave the same posteriors, under whatever rule of decision."""
        first, second = (
            (each.origin, each.choices.without_rule(), each.scores[1:], each.setting[1:])
            for each in (self, other)
        )
        return first == second
