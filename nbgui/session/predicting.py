"""The work in Predict: the model in use, the typed case, and the file that was classified."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Self

from nbcore.arrays import Ints
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.separate import Score, score_if_labelled
from nbcore.file_copy import File
from nbcore.insight.judged import Classified
from nbcore.model.matching import expected_table
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import Predictions, classify
from nbcore.progress import Progress, stage
from nbcore.reading.reader import copy_of, load
from nbcore.tables.options import ReadOptions
from nbcore.tables.table import Table
from nbgui.session.session import Session


class OpenedModel(NamedTuple):
    file_name: str
    model: NaiveBayes


@dataclass(frozen=True)
class Request:
    # A file, or pasted text.
    origin: File | str
    # None: as the model's training table was read.
    options: ReadOptions | None = None
    match_labels: bool = False


@dataclass(frozen=True, eq=False)
class Batch:
    request: Request
    predictions: Predictions
    score: Score
    judged: Classified
    # The rows as they are first listed: the likeliest first, if the model is for a top list.
    order: Ints
    is_exported: bool = False

    @classmethod
    def of(cls, model: NaiveBayes, request: Request, progress: Progress) -> Self:
        source = copy_of(request.origin) if isinstance(request.origin, Path) else request.origin
        options, expected = request.options or model.trained_on.reading, expected_table(model)
        table = load(source, options, expected=expected, progress=stage(progress, 0, 0.7))
        return cls.of_table(model, request, table, stage(progress, 0.7, 1))

    @classmethod
    def of_table(
        cls, model: NaiveBayes, request: Request, table: Table, progress: Progress
    ) -> Self:
        predictions = classify(model, table, stage(progress, 0, 0.8))
        score = score_if_labelled(predictions, request.match_labels)
        judged = Classified(predictions, score)
        order = judged.in_file_order
        if model.recipe.top:
            order = judged.likeliest_first(model.class_of_interest, stage(progress, 0.8, 1))
        return cls(request, predictions, score, judged, order)


@dataclass(frozen=True, eq=False)
class Predicting:
    opened: OpenedModel | None = None
    # In place of the last one that was trained on all rows: the opened one, or the tested one.
    picked: NaiveBayes | None = None
    case: Mapping[str, str] = field(default_factory=dict)
    batch: Batch | None = None

    def with_opened(self, opened: OpenedModel) -> Self:
        return replace(self, opened=opened, picked=opened.model)

    def with_typed(self, name: str, text: str) -> Self:
        case = {**self.case, name: text}
        return replace(self, case={name: text for name, text in case.items() if text})


def work_of(session: Session) -> Predicting:
    return session.predicting or Predicting()


def uses_opened_model(session: Session) -> bool:
    opened = work_of(session).opened
    return opened is not None and opened.model is session.model_in_use


def result_in_use(session: Session) -> Evaluation | None:
    """The test of the model in use, if that was trained in this window."""
    now = session.analysis
    return now.result if now and not uses_opened_model(session) else None


def exported(predictions: Predictions, session: Session) -> Session:
    work = work_of(session)
    if work.batch is None or work.batch.predictions is not predictions:
        return session
    return replace(session, predicting=replace(work, batch=replace(work.batch, is_exported=True)))
