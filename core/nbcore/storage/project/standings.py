"""The other models that took a result's test, so that none is fitted anew."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.rivals import NAMES, Standings
from nbcore.evaluation.yardsticks.task import RIVALS
from nbcore.messages import Refusal
from nbcore.schema import Keyed
from nbcore.storage.project.packing import Packer, Unpacker
from nbcore.storage.project.results import Misfit, TrainedRecord


@dataclass(frozen=True)
class StandingsRecord:
    other_mode: TrainedRecord | None
    # For each rival, the name of its array.
    posteriors: Keyed[str]
    refusals: Keyed[str]

    @classmethod
    def of(cls, standings: Standings, packer: Packer) -> Self:
        rivals = standings.assessments.items()
        return cls(
            TrainedRecord.of(standings.other, packer) if standings.other else None,
            {name: packer.parts.array("rival", each.tested.posteriors) for name, each in rivals},
            dict(standings.refusals),
        )

    def restore(self, result: Evaluation, unpacker: Unpacker) -> Standings:
        if not (self.posteriors.keys() <= set(RIVALS) and self.refusals.keys() <= set(NAMES)):
            raise Refusal("it names an unknown rival.")
        standings = Standings(result, refusals=self.refusals)
        shape = result.assessment.tested.posteriors.shape
        for name, part in self.posteriors.items():
            posteriors = unpacker.parts.array(part, float, *shape, below=1.001)
            standings = standings.with_rival(name, posteriors.astype(float))
        with suppress(Misfit):  # It can be tested again.
            if self.other_mode:
                return replace(standings, other=_other(self.other_mode, result, unpacker))
        return standings


def _other(record: TrainedRecord, result: Evaluation, unpacker: Unpacker) -> Evaluation:
    other = record.restore(result.scheme, unpacker)
    if not (
        isinstance(other, Evaluation)
        and other.model.recipe.tuned != result.model.recipe.tuned
        and (other.classes, other.model.classes) == (result.classes, result.model.classes)
        and np.array_equal(other.assessment.tested.rows, result.assessment.tested.rows)
    ):
        raise Refusal("its other mode did not take the same test.")
    return other
