"""What is stored of an earlier run, so that it can still be ranked and drawn."""

import math
from dataclasses import dataclass
from typing import Annotated, Self

from nbcore.evaluation.metrics import Confusion
from nbcore.evaluation.run_scores import Curves, RunScores
from nbcore.messages import Refusal
from nbcore.schema import Checked
from nbcore.storage.project.packing import Finite, Number, Packer, Unpacker


@dataclass(frozen=True)
class RunScoresRecord:
    confusion: str
    auc: Finite | None
    log_loss: Annotated[Finite, Checked(ge=0)]
    positive: Number
    # The arrays of the ROC and of the gain curve.
    curves: tuple[str, str] | None

    @classmethod
    def of(cls, card: RunScores, packer: Packer) -> Self:
        parts, counts, curves = packer.parts, card.matrix.counts, card.curves
        return cls(
            parts.put("arrays/run-confusion.npy", counts, lambda: counts.astype(float)),
            None if math.isnan(card.auc) else card.auc,
            card.log_loss,
            card.positive,
            (parts.array("run-roc", curves.roc), parts.array("run-gain", curves.gain))
            if curves
            else None,
        )

    def restore(self, class_count: int, unpacker: Unpacker) -> RunScores:
        counts = unpacker.parts.array(self.confusion, float, class_count, class_count)
        curves = [unpacker.parts.array(each, float, 2, None, below=2) for each in self.curves or ()]
        is_sound = counts.min() >= 0 and counts.any() and self.positive < class_count
        if not (is_sound and all(each.size and each.min() >= 0 for each in curves)):
            raise Refusal("a run's scores are unsound.")
        auc = math.nan if self.auc is None else self.auc
        drawn = Curves(*curves) if curves else None
        return RunScores(Confusion(counts), auc, self.log_loss, self.positive, drawn)
