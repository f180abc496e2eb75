"""The keys of a term of several columns in a model file. The manual describes them."""

from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats
from nbcore.likelihoods.base import shaped
from nbcore.likelihoods.domains.base import Domain
from nbcore.likelihoods.domains.joint import JointDomain
from nbcore.likelihoods.records import Log, Value, listed_points, restored_points
from nbcore.likelihoods.together.measurements import CLIP, Bells, Measurements, Ruler
from nbcore.likelihoods.together.pair import Pair, Side
from nbcore.messages import Refusal
from nbcore.schema import Checked, Items

_Points = Items[Value] | Items[str]
# On the ruler's scale.
_Z = Annotated[float, Checked(strict=True, ge=-2 * CLIP, le=2 * CLIP)]
_Covariance = Annotated[float, Checked(strict=True, ge=-1e4, le=1e4)]
_Deviation = Annotated[float, Checked(strict=True, gt=0, le=2 * limits.MAGNITUDE)]
_LEAST_VARIANCE = 1e-6


@dataclass(frozen=True)
class PairRecord:
    sides: tuple[_Points, _Points]
    logs: Items[Items[Items[Annotated[Log, Checked(ge=-700, le=700)]]]]

    @classmethod
    def of(cls, pair: Pair) -> Self:
        first, second = map(listed_points, pair.domain.parts, (x.points for x in pair.sides))
        return cls((first, second), pair.logs.tolist())

    def restore(self, domain: JointDomain, support: Floats) -> Pair:
        if len(domain.parts) != 2:
            raise Refusal("a pair must have two columns.")
        first, second = map(_side, domain.parts, self.sides)
        logs = shaped("logs", self.logs, len(support), len(first), len(second))
        return Pair(domain, (first, second), logs, support)


def _side(domain: Domain, listed: _Points) -> Side:
    side = Side(restored_points("sides", domain, listed), domain.is_numeric)
    if len(side) < 2:
        raise Refusal("its “sides” are unsound.")
    return side


@dataclass(frozen=True)
class MeasurementsRecord:
    shifts: Items[Annotated[Value, Checked(ge=0)] | None]
    centres: Items[Value]
    deviations: Items[_Deviation]
    means: Items[Items[_Z]]
    covariances: Items[Items[Items[_Covariance]]]

    @classmethod
    def of(cls, bell: Measurements) -> Self:
        ruler, bells = bell.ruler, bell.bells
        shifts = [None if np.isnan(each) else each for each in ruler.shifts.tolist()]
        arrays = ruler.centres, ruler.deviations, bells.means, bells.covariances
        return cls(shifts, *(each.tolist() for each in arrays))

    def restore(self, domain: JointDomain, support: Floats) -> Measurements:
        if not all(each.is_numeric for each in domain.parts):
            raise Refusal("its columns must all hold numbers.")
        classes, width = len(support), len(domain.parts)
        ruler = Ruler(
            shaped("shifts", [np.nan if each is None else each for each in self.shifts], width),
            shaped("centres", self.centres, width),
            shaped("deviations", self.deviations, width),
        )
        covariances = shaped("covariances", self.covariances, classes, width, width)
        is_symmetric = np.allclose(covariances, covariances.mT, rtol=0, atol=1e-10)
        if not is_symmetric or np.linalg.eigvalsh(covariances).min() < _LEAST_VARIANCE:
            raise Refusal("“covariances” must be symmetric, with a spread in every direction.")
        bells = Bells(shaped("means", self.means, classes, width), covariances)
        return Measurements(domain, ruler, bells, support)
