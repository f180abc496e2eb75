"""Classifies a file, scores it if it has the target, and exports the predictions."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QWidget

from nbcore.evaluation.keeping import scorecard_of
from nbcore.exporting.listing import identifier
from nbcore.exporting.options import ExportOptions
from nbcore.insight.explanation import Explanation, explain_prediction
from nbcore.messages import Cure, Notice, Refusal, quoted
from nbcore.model.matching import expected_table
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import Predictions
from nbcore.tables.options import ReadOptions
from nbcore.wording.explanation import Caption, classified_row
from nbcore.wording.predictions import breakdown, depth_notices, outcome, top_list
from nbcore.wording.rows import listed_predictions
from nbgui.session.predicting import Batch, Request, exported, result_in_use, work_of
from nbgui.store import Store
from nbgui.tabs.predict.file_box import FileBox
from nbgui.tasks import Job
from nbgui.widgets import dialogs
from nbgui.widgets.banner import Banner, Offer
from nbgui.widgets.buttons import button
from nbgui.widgets.exporting import ask_to_export, list_to_act_on
from nbgui.widgets.filter_bar import FilterBar
from nbgui.widgets.grid import Grid
from nbgui.widgets.layout import across, down, page, panel, stack
from nbgui.widgets.notices import Notes
from nbgui.widgets.reading_cures import reading_offer
from nbgui.widgets.table_columns import (
    WHY,
    data_columns,
    doubt_columns,
    posterior_columns,
    rank_column,
    verdict_columns,
)
from nbgui.widgets.text import Text
from nbgui.widgets.verdict import Empty, Verdict
from nbgui.widgets.why.cover import ListOrWhy
from nbgui.widgets.why.page import WhyPage

_INVITATION = (
    "Choose one, or drop it here. Or type your cases in a spreadsheet, one to a row under the "
    "headings at the left, and paste them here. Other columns are carried through to the export."
)
_STALE = "These predictions are out of date: the model has changed since."


class FileView(QWidget):
    def __init__(self, store: Store, box: FileBox) -> None:
        super().__init__()
        self._store, self._box, self._classifying = store, box, Job(self)
        box.choose.clicked.connect(self.ask_for_file)
        box.change.clicked.connect(self._change_reading)
        self.error = Banner("error", closable=True)
        self.verdict, self.doubt = Verdict(), Banner("warning")
        self.grid = Grid("Predictions", by_rows=True)
        self.grid.link_followed.connect(self._explain)
        choose = button("Choose a file…", self.ask_for_file, look="primary", icon="folder-open")
        self._empty = Empty("file-spreadsheet", "Classify a file of new cases", _INVITATION, choose)
        self.filter, self.listed = FilterBar(), Text(muted=True)
        self.filter.changed.connect(self._filter)
        table = down(across(self.filter, (self.listed, 1)), (self.grid, 1))
        self._rows = panel(down(self.verdict, self.doubt, (table, 1), spacing=12))
        self._contents = stack(self._empty, self._rows)
        self._list, self.why = panel(page(self.error, (self._contents, 1))), WhyPage()
        self._pages = ListOrWhy(self._list, self.grid, self.why)
        self.notes, self.stale = Notes(self._list), Notes(self)
        self.setLayout(down(self._pages))
        store.leaving.connect(self._pages.leave_why)
        store.leaving.connect(self.error.hide)
        store.watch_session(lambda _: self.predictions, self._show)
        store.watch_session(lambda session: session.model_in_use, self._classifying.cancel)
        store.watch_session(
            lambda session: (session.model_in_use, self.predictions), self._mark_staleness
        )

    @property
    def predictions(self) -> Predictions | None:
        return self._batch.predictions if self._batch else None

    @property
    def _batch(self) -> Batch | None:
        return work_of(self._store.session).batch

    @property
    def _request(self) -> Request | None:
        return self._batch.request if self._batch else None

    @property
    def _model(self) -> NaiveBayes | None:
        return self._store.session.model_in_use

    @property
    def _is_stale(self) -> bool:
        return self.predictions is not None and self.predictions.model is not self._model

    def ask_for_file(self) -> None:
        near = self._model.trained_on.path if self._model else None
        if self.predictions:
            near = self.predictions.table.reading.path or near
        dialogs.ask_to_open(self, "Choose a file to classify", dialogs.TABLE_FILES, self.open, near)

    def open(self, origin: Path | str) -> None:
        self._classify(Request(origin))

    def follow_model(self) -> None:
        self._pages.leave_why()
        self._box.show_file(self._model, self.predictions)

    def ask_to_export(self) -> None:
        if (batch := self._batch) is None:
            return
        options, top = ExportOptions(), batch.predictions.model.recipe.top
        if top:
            options = replace(list_to_act_on(batch.judged, None, top), row_numbers=False)
        done = partial(self._store.amend, partial(exported, batch.predictions))
        ask_to_export(self, batch.judged, self.grid.entries, options, done, self._export_doubt)

    def _export_doubt(self, options: ExportOptions) -> str:
        if self._is_stale:
            return f"{_STALE} For new ones, cancel and click “Classify again”."
        return " ".join(each.message for each in self._depth_notices(options.top))

    def _depth_notices(self, top: int | None) -> list[Notice]:
        if not top or (predictions := self.predictions) is None:
            return []
        result = None if self._is_stale else result_in_use(self._store.session)
        card = scorecard_of(result) if result else predictions.model.test_result
        return depth_notices(card, top, len(predictions.table))

    def _classify(self, request: Request) -> None:
        if (model := self._model) is None:
            return

        def take(batch: Batch) -> None:
            work = replace(work_of(self._store.session), batch=batch)
            self._store.change(f"classify {quoted(batch.predictions.table.name)}", predicting=work)

        self._pages.leave_why()
        name = "the table" if isinstance(request.origin, str) else request.origin.name
        work, refused = partial(Batch.of, model, request), partial(self._refused, request)
        self._classifying.start(work, take, refused, f"Classifying {name}")

    def _show(self) -> None:
        self.error.hide()
        self.follow_model()
        self._contents.setCurrentWidget(self._rows if self._batch else self._empty)
        if self._batch:
            self._show_batch(self._batch)
        else:
            self.grid.show_columns([], 0)
            self._show_notices([])

    def _show_batch(self, batch: Batch) -> None:
        predictions, score, judged = batch.predictions, batch.score, batch.judged
        table, model = predictions.table, predictions.model
        top = model.recipe.top if predictions.has_evidence else None
        # A filter that was left on would drop rows from the next file's export.
        self.filter.clear()
        self.filter.suit(judged)
        name = identifier(judged)
        answers = verdict_columns(judged.classes, judged.truth, judged.chosen)
        if top and model.decision.is_plain:  # The list is the answer, so only the truth stays.
            answers = answers[1:-1]
        columns = [
            WHY,
            *data_columns([each for each in table.columns if each.name == name]),
            *([rank_column(batch.order, top)] if top else []),
            *answers,
            *doubt_columns(predictions.matched.far),
            *posterior_columns(judged),
            *data_columns([each for each in table.columns if each.name != name]),
            *data_columns(predictions.made_columns),
        ]
        self.grid.show_columns(columns, batch.order, lambda row: f"{row + 1:,}")
        self.listed.setText(listed_predictions(judged, self.filter.filter, len(table)))
        detail = top_list(predictions, score, batch.order) if top else breakdown(predictions, score)
        self.verdict.say(outcome(predictions, score), detail if predictions.has_evidence else "")
        self._show_notices([*self._depth_notices(top), *score.notices, *predictions.notices])

    def _filter(self) -> None:
        if batch := self._batch:
            entries = self.filter.filter.pick(batch.judged, batch.order)
            self.grid.show_entries(entries)
            self.listed.setText(listed_predictions(batch.judged, self.filter.filter, len(entries)))

    def _show_notices(self, notices: list[Notice]) -> None:
        """The first one that puts the predictions in doubt stands by the verdict."""
        doubt = next((each for each in notices if each.is_warning), None)
        if doubt:
            self.doubt.say(doubt.message, self._offer(self._request, doubt.cure))
        else:
            self.doubt.dismiss()
        rest = [each for each in notices if each is not doubt]
        self.notes.show_notices(rest, lambda cure, _: self._offer(self._request, cure))

    def _mark_staleness(self) -> None:
        if self._request and self._is_stale:
            again = partial(self._classify, self._request)
            self.stale.say(_STALE, ("Classify again", again), "stale")
        else:
            self.stale.dismiss()

    def _refused(self, request: Request, refusal: Refusal) -> None:
        self.error.say(refusal.message, self._offer(request, refusal.cure))

    def _offer(self, request: Request | None, cure: Cure | None) -> Offer | None:
        # The model's letter-case rule holds, whatever the file's.
        if request is None or self._model is None or cure is Cure.KEEP_CASE:
            return None
        if cure is Cure.MATCH_LABELS:
            return "Match them up", partial(self._classify, replace(request, match_labels=True))
        options = request.options or self._model.trained_on.reading
        read = partial(self._read_with, request)
        return reading_offer(self, cure, request.origin, options, read, expected_table(self._model))

    def _change_reading(self) -> None:
        if offer := self._offer(self._request, Cure.CHANGE_READING):
            offer[1]()

    def _read_with(self, request: Request, options: ReadOptions) -> None:
        self._classify(replace(request, options=options))

    def _explain(self, row: int) -> None:
        if self._batch is not None:
            self.why.explain(partial(_explained, self._batch), self.grid.entries, row)


def _explained(batch: Batch, row: int) -> tuple[Caption, Explanation]:
    predictions, model = batch.predictions, batch.predictions.model
    ranked_by = rank = None
    if model.recipe.top:
        ranked_by, rank = model.class_of_interest, int(np.argmax(batch.order == row)) + 1
    explanation = explain_prediction(predictions, row, ranked_by)
    return classified_row(predictions, row, explanation, rank), explanation
