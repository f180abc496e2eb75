"""A trained model with its test: each tested row's posteriors, so that none is worked out anew."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np

from nbcore import limits
from nbcore.evaluation.assessment import Assessment, Ranks
from nbcore.evaluation.held_out import HeldOutPredictions
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.scheme import Scheme
from nbcore.evaluation.split_models import SplitModels
from nbcore.likelihoods.rows import Split
from nbcore.messages import Refusal
from nbcore.model.dataset import Dataset, prepare
from nbcore.model.matching import match
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.trained import Trained
from nbcore.schema import Checked, Items
from nbcore.storage.project.packing import (
    Finite,
    NoticeRecord,
    Number,
    Packer,
    Unpacker,
    notice_records,
    notices_from,
)

Size = Annotated[Finite, Checked(gt=0)]
_Area = Annotated[float, Checked(ge=-1e-9, le=1 + 1e-9)]


class Misfit(Exception):
    """The stored data is no longer understood as it was when the result was made."""


@dataclass(frozen=True)
class _SplitsRecord:
    """All the splits' cases in one array: each one's test, then any training cases of its own."""

    cases: str
    sizes: Annotated[Items[tuple[Number, Number | None]], Checked(min_length=1)]

    @classmethod
    def of(cls, models: SplitModels, packer: Packer) -> Self:
        pairs = [(split.test, split.train) for split in models.splits]
        pieces = [each for pair in pairs for each in pair if each is not None]
        sizes = [(len(test), None if train is None else len(train)) for test, train in pairs]
        return cls(packer.parts.joined("splits", models, pieces), sizes)

    def restore(self, dataset: Dataset, unpacker: Unpacker) -> list[Split]:
        sizes = [size or 0 for pair in self.sizes for size in pair]
        cases = unpacker.parts.array(self.cases, int, sum(sizes), below=len(dataset.rows.cases))
        pieces = np.split(cases, np.cumsum(sizes))
        return [
            Split(pieces[2 * at], None if train is None else pieces[2 * at + 1])
            for at, (_, train) in enumerate(self.sizes)
        ]


@dataclass(frozen=True)
class _TestedRecord:
    """The strings name arrays that have one value, or one row, for each entry."""

    # A separate table, if the rows are not the training table's own.
    table: Number | None
    classes: Annotated[Items[str], Checked(max_length=2 * limits.CLASSES)]
    rows: str
    truth: str
    split_of: str
    posteriors: str
    weights: str | None
    groups: str | None
    twins: str | None
    sample_size: Size
    has_repeats: bool
    has_counts: bool
    splits: _SplitsRecord | None
    models: Items[Number]

    @classmethod
    def of(cls, tested: HeldOutPredictions, packer: Packer) -> Self:
        parts, models = packer.parts, tested.model_of
        return cls(
            None if models else packer.table(tested.table),
            list(tested.classes),
            parts.array("rows", tested.rows),
            parts.array("truth", tested.truth),
            parts.array("split-of", tested.splits),
            parts.array("posteriors", tested.posteriors),
            parts.array_if("weights", tested.weights),
            parts.array_if("groups", tested.groups),
            parts.array_if("twins", tested.twins),
            float(tested.sample_size),
            tested.has_repeats,
            tested.has_counts,
            _SplitsRecord.of(models, packer) if models and models.splits else None,
            list(map(packer.model, models.kept if models else ())),
        )

    def restore(
        self, dataset: Dataset, model: NaiveBayes, unpacker: Unpacker
    ) -> HeldOutPredictions:
        parts, table, models = unpacker.parts, dataset.table, None
        if self.table is None:
            models = self._models(dataset, model, unpacker)
        else:
            table = unpacker.table(self.table, model)
            if not unpacker.is_as_stored(self.table):
                raise Misfit
        rows = parts.array(self.rows, int, None, below=len(table))
        size, classes = len(rows), tuple(self.classes)
        count = len(models.kept or models.splits) or len(dataset.rows) if models else 1
        splits = parts.array(self.split_of, int, size, below=count)
        posteriors = parts.array(self.posteriors, float, size, len(classes), below=1.001)
        weights = parts.array_if(self.weights, float, size)
        is_sound = size and posteriors.min() >= 0 and np.all(splits[1:] >= splits[:-1])
        is_sound = is_sound and (weights is None or weights.min() > 0)
        if not is_sound or classes[: len(model.classes)] != model.classes:
            raise Refusal("its tested rows are unsound.")
        tested = HeldOutPredictions(
            table,
            dataset.columns,
            classes,
            rows,
            parts.array(self.truth, int, size, below=len(classes)),
            weights,
            splits,
            posteriors,
            self.sample_size,
            self.has_repeats,
            (),
            models,
            has_counts=self.has_counts,
            groups=parts.array_if(self.groups, int, size),
            twins=parts.array_if(self.twins, bool, size),
        )
        if models is None:
            found = match(model, table)
            return replace(tested, columns=found.columns, data=found.data, far=found.far)
        # A stored model lists only the labels that it saw, so its codes are its own.
        learners = {} if models.kept else dataset.learners
        return replace(tested, data={name: each.column for name, each in learners.items()})

    def _models(self, dataset: Dataset, model: NaiveBayes, unpacker: Unpacker) -> SplitModels:
        kept = list(map(unpacker.model, self.models))
        if any(x.classes != model.classes or not _is_of(x, dataset) for x in kept):
            raise Refusal("the models of its splits are not like its model.")
        return SplitModels(
            dataset, self.splits.restore(dataset, unpacker) if self.splits else (), kept
        )


@dataclass(frozen=True)
class _RanksRecord:
    """They follow from the posteriors, but sorting those takes as long as reading the table."""

    # None where a class has no tested row, or all of them.
    by_class: Items[_Area | None]
    auc: _Area | None
    # The arrays of shares, placements, leads and spreads.
    parts: tuple[str, str, str, str]

    @classmethod
    def of(cls, ranks: Ranks, packer: Packer) -> Self:
        *areas, auc = (None if math.isnan(x) else x for x in (*ranks.by_class.tolist(), ranks.auc))
        arrays = ranks.shares, ranks.placements, ranks.leads, ranks.spreads
        shares, placements, leads, spreads = (packer.parts.array("ranks", x) for x in arrays)
        return cls(areas, auc, (shares, placements, leads, spreads))

    def restore(self, assessment: Assessment, unpacker: Unpacker) -> Ranks:
        if len(self.by_class) != len(assessment.tested.classes):
            raise Refusal("“by_class” must have an area for each class.")
        parts = (unpacker.parts.array(x, float, len(assessment.rows.rows)) for x in self.parts)
        auc = math.nan if self.auc is None else self.auc
        return Ranks(np.array(self.by_class, float), auc, *parts)


@dataclass(frozen=True)
class _TestRecord:
    tested: _TestedRecord
    # The other splits that the verdict rests on, if any.
    stand_in: _TestedRecord | None
    ranks: _RanksRecord
    notices: Items[NoticeRecord]
    is_threshold_tuned: bool


@dataclass(frozen=True)
class TrainedRecord:
    table: Number
    model: Number
    rows: Number
    # How the table was understood, where no choice said so.
    defaults: Items[NoticeRecord]
    test: _TestRecord | None

    @classmethod
    def of(cls, trained: Trained, packer: Packer) -> Self:
        dataset, test = trained.dataset, None
        table, model = packer.table(dataset.table), packer.model(trained.model)
        if isinstance(trained, Evaluation):
            judged = trained.assessment.tested
            test = _TestRecord(
                _TestedRecord.of(trained.held_out, packer),
                _TestedRecord.of(judged, packer) if trained.has_stand_in else None,
                _RanksRecord.of(trained.assessment.ranking, packer),
                notice_records(trained.notices),
                trained.is_threshold_tuned,
            )
        return cls(table, model, len(dataset.rows), notice_records(dataset.defaults), test)

    def restore(self, scheme: Scheme, unpacker: Unpacker) -> Trained:
        """An `Evaluation`, if it has a test."""
        table, model = unpacker.table(self.table), unpacker.model(self.model)
        if not unpacker.is_as_stored(self.table):
            raise Misfit
        try:
            dataset = prepare(
                table, model.recipe, scheme.reserved, lambda _: unpacker.progress(0.9)
            )
        except Refusal:
            raise Misfit from None
        dataset = replace(dataset, defaults=notices_from(self.defaults))
        is_same = (dataset.classes, len(dataset.rows)) == (model.classes, self.rows)
        if not (is_same and _is_of(model, dataset)):
            raise Misfit
        if (test := self.test) is None:
            return Trained(dataset, model)
        scheme, tested = scheme.suited_to(dataset), test.tested.restore(dataset, model, unpacker)
        judged = test.stand_in.restore(dataset, model, unpacker) if test.stand_in else tested
        assessment = Assessment(dataset, judged, model, scheme.is_random)
        assessment.ranking = test.ranks.restore(assessment, unpacker)
        notices = notices_from(test.notices)
        return Evaluation(
            dataset, model, scheme, tested, notices, assessment, test.is_threshold_tuned
        )


def _is_of(model: NaiveBayes, dataset: Dataset) -> bool:
    """Whether it has the dataset's columns and kinds; after a search, some of them."""
    own = {(name, term.family.kind) for name, term in model.columns.items()}
    offered = {(name, learner.family.kind) for name, learner in dataset.learners.items()}
    return own <= offered if dataset.recipe.best_columns or dataset.recipe.tuned else own == offered
