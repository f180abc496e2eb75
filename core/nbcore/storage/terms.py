"""A model's terms as entries of its file. The manual's page on file formats describes them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from nbcore.arrays import Floats
from nbcore.likelihoods.adjustment import Adjustment, Partial
from nbcore.likelihoods.base import Family, RecordContext
from nbcore.likelihoods.domains.base import Domain
from nbcore.likelihoods.domains.joint import JointDomain
from nbcore.likelihoods.families import FAMILIES, MEASUREMENTS, PAIR
from nbcore.likelihoods.records import Log, Value, listed_points, restored_points, rising
from nbcore.likelihoods.term import Term
from nbcore.likelihoods.together.records import MeasurementsRecord, PairRecord
from nbcore.messages import Refusal, quoted
from nbcore.model.recipe import MOST_SMOOTHING, Recipe
from nbcore.model.training_schema import TrainingSchema
from nbcore.options import changed
from nbcore.schema import Checked, Items, validated

_ROUNDING = 1e-9
_Exponent = Annotated[Log, Checked(ge=0)]
_JOINT_RECORDS: dict[str, Any] = {PAIR.kind: PairRecord, MEASUREMENTS.kind: MeasurementsRecord}
_JOINT_FORMS = {each.kind: each for each in (PAIR, MEASUREMENTS)}


@dataclass(frozen=True)
class TermHead:
    """The family's own record has the other keys of the same entry."""

    name: str
    kind: str
    shape: str = ""


@dataclass(frozen=True)
class _PartialRecord:
    known: Items[Value]
    weights: Items[_Exponent]
    shares: Items[_Exponent]

    @classmethod
    def of(cls, partial: Partial | None) -> dict[str, list[float]] | None:
        return {key: each.tolist() for key, each in vars(partial).items()} if partial else None

    def restore(self) -> Partial:
        if not len(self.known) - 1 == len(self.weights) == len(self.shares):
            raise Refusal("“partial” must have a weight and a share for each “known” but the last.")
        return Partial(rising("known", self.known), np.array(self.weights), np.array(self.shares))


@dataclass(frozen=True)
class _AdjustmentRecord:
    weight: _Exponent
    points: Items[Value] | Items[str]
    corrections: Items[Items[Log]]
    smoothing: Annotated[float, Checked(gt=0, le=MOST_SMOOTHING)] | None = None
    strength: Annotated[int, Checked(strict=True, ge=0, le=10**6)] = 0
    partial: _PartialRecord | None = None

    def restore(self, domain: Domain, context: RecordContext) -> Adjustment:
        points = restored_points("points", domain, self.points)
        if domain.is_numeric and len(points) == 1:
            raise Refusal("its “points” are unsound.")
        corrections = context.by_class("corrections", self.corrections, len(points))
        partial = self.partial.restore() if self.partial else None
        return Adjustment(self.weight, points, corrections, self.strength, partial)


@dataclass(frozen=True)
class _JointRecord:
    columns: Annotated[Items[str], Checked(min_length=2)]
    weight: _Exponent
    partial: _PartialRecord | None


def stored_term(term: Term) -> dict[str, Any]:
    family, tuning = term.family, term.adjustment
    if not isinstance(family, Family):
        assert tuning
        head = changed(TermHead(term.name, family.kind)) | {"columns": term.columns}
        weights = {"weight": tuning.weight, "partial": _PartialRecord.of(tuning.partial)}
        return {**head, **weights, **vars(_JOINT_RECORDS[family.kind].of(term.likelihood))}
    entry = changed(TermHead(term.name, family.kind, family.shape))
    entry |= vars(family.record.of(term.likelihood))
    if tuning:
        points, corrections = listed_points(term.domain, tuning.points), tuning.corrections.tolist()
        smoothing = term.likelihood.smoothing
        entry |= changed(
            _AdjustmentRecord(tuning.weight, points, corrections, smoothing, tuning.strength)
        )
        entry |= {"partial": _PartialRecord.of(tuning.partial)} if tuning.partial else {}
    return entry


def column_term(
    head: TermHead,
    entry: dict[str, Any],
    recipe: Recipe,
    schema: TrainingSchema,
    class_counts: Mapping[str, float],
) -> Term:
    family = FAMILIES.get(head.kind)
    if family and head.shape:
        family = family.shapes.get(head.shape)
    if family is None:
        raise Refusal("it is of no known kind or shape.")
    tuned = validated(_AdjustmentRecord, entry) if recipe.tuned else None
    smoothing = (tuned and tuned.smoothing) or recipe.smoothing
    unit, keep_case = schema.units.get(head.name, ""), schema.reading.keep_case
    context = RecordContext(family, len(class_counts), smoothing, keep_case, unit, recipe.words)
    domain, likelihood = validated(family.record, entry).restore(context)
    if tuned and tuned.smoothing != likelihood.smoothing:
        raise Refusal("“smoothing” is missing, or out of place.")
    _check_support(domain, likelihood.support, recipe, class_counts)
    adjustment = tuned.restore(domain, context) if tuned else None
    return Term(head.name, (head.name,), family, domain, likelihood, adjustment)


def _check_support(
    domain: Domain, support: Floats, recipe: Recipe, class_counts: Mapping[str, float]
) -> None:
    """A class may lack cells, but cannot have more than it has rows."""
    rows = np.array(list(class_counts.values()))
    # A text has many words, and Tuned mode may scale the rows' weights.
    is_unbounded = domain.is_text or (recipe.tuned and recipe.weights)
    most = np.where(rows > 0, np.inf, 0) if is_unbounded else rows
    if len(excess := np.flatnonzero(support > most + _ROUNDING * rows.sum())):
        name = quoted(list(class_counts)[excess[0]])
        raise Refusal(f"it counts more values of {name} than “class_counts” gives that class rows.")


def joint_term(
    head: TermHead, entry: dict[str, Any], columns: Mapping[str, Term], class_counts: Floats
) -> Term:
    """`columns` has the model's terms of one column."""
    if head.kind not in _JOINT_FORMS:
        raise Refusal("it is of no known kind.")
    record = validated(_JointRecord, entry)
    names = tuple(record.columns)
    parts = tuple(columns[name].domain for name in dict.fromkeys(names) if name in columns)
    if len(parts) < len(names) or any(each.is_text for each in parts):
        raise Refusal("“columns” must list different columns of the model, and no text.")
    domain = JointDomain(names=names, parts=parts)
    likelihood = validated(_JOINT_RECORDS[head.kind], entry).restore(domain, class_counts)
    partial = record.partial.restore() if record.partial else None
    tuning = Adjustment.of_weight(record.weight, len(class_counts), partial)
    return Term(head.name, names, _JOINT_FORMS[head.kind], domain, likelihood, tuning)
