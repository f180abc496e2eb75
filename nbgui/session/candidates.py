"""The models that Predict can use."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nbcore.messages import counted
from nbcore.model.naive_bayes import NaiveBayes
from nbgui.session.predicting import work_of
from nbgui.session.session import Session


class Candidate(NamedTuple):
    title: str
    # It may fit the model, so call it on a worker.
    make: Callable[[], NaiveBayes]
    is_in_use: bool


def candidates(session: Session) -> list[Candidate]:
    found, in_use, opened = [], session.model_in_use, work_of(session).opened
    if (now := session.analysis) and (model := now.model):
        table, result = model.trained_on.name, now.result
        title = f"Refitted on all {counted(model.rows_trained, 'labelled row')} of {table}"
        found.append(Candidate(title, lambda: model, model is in_use))
        # The tested one stays for as long as it is in use, even once its result has gone.
        if in_use and in_use is not model and not (opened and in_use is opened.model):
            found.append(Candidate(_tested(in_use.rows_trained, table), lambda: in_use, True))
        elif result and result.held_out.model_of and not result.held_out.has_several_splits:
            title = _tested(model.rows_trained - result.rows_tested, table)
            found.append(Candidate(title, partial(result.model_for, 0), False))
    if opened:
        name, saved = opened
        rows = counted(saved.rows_trained, "row")
        title = f"Saved as {name}, fitted on {rows} of {saved.trained_on.name}"
        found.append(Candidate(title, lambda: saved, saved is in_use))
    return found


def _tested(rows: float, table: str) -> str:
    return f"The one that was tested, fitted on the {counted(rows, 'training row')} of {table}"
