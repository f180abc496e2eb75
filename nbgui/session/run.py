"""A result as the history keeps it."""

from dataclasses import dataclass
from pathlib import Path

from nbcore.evaluation.comparison import Outcome
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import loss, percent
from nbcore.tables.table import Table
from nbcore.wording import results as wording
from nbgui.session.choices import Choices


@dataclass(frozen=True, eq=False)
class Run:
    """Enough to make a result again. The result itself may take gigabytes, and is not kept."""

    origin: Path | str | Table
    choices: Choices
    outcome: Outcome
    # Its accuracy, baseline and log-loss; then its settings, test, target and table.
    scores: tuple[str, ...]
    setting: tuple[str, ...]
    number: int = 0

    @classmethod
    def of(cls, choices: Choices, result: Evaluation) -> "Run":
        """Not yet numbered. This goes over every tested row, so call it on a worker."""
        table, model = result.dataset.table, result.model
        scores = percent(result.accuracy), percent(result.baseline), loss(result.log_loss)
        setting = wording.recipe(model), result.scheme.describe(), model.recipe.target, table.name
        return cls(table.reading.origin or table, choices, Outcome.of(result), scores, setting)

    def repeats(self, other: "Run") -> bool:
        own = self.origin, self.choices, self.scores, self.setting
        return own == (other.origin, other.choices, other.scores, other.setting)
