"""The models that Predict can use."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nbcore.model.naive_bayes import NaiveBayes
from nbgui.session.predicting import uses_opened_model, work_of
from nbgui.session.session import Session

_TESTED = "The one that was tested"


class Candidate(NamedTuple):
    title: str
    # It may fit the model, so call it on a worker.
    make: Callable[[], NaiveBayes]
    is_in_use: bool


def candidates(session: Session) -> list[Candidate]:
    found, in_use, opened = [], session.model_in_use, work_of(session).opened
    if (now := session.analysis) and (model := now.model):
        result = now.result
        found.append(Candidate("Refitted on all rows", lambda: model, model is in_use))
        # The tested one stays for as long as it is in use, even once its result has gone.
        if in_use and in_use is not model and not uses_opened_model(session):
            found.append(Candidate(_TESTED, lambda: in_use, True))
        elif result and result.held_out.model_of and not result.held_out.has_several_splits:
            found.append(Candidate(_TESTED, partial(result.model_for, 0), False))
    if opened:
        name, saved = opened
        found.append(Candidate(name, lambda: saved, saved is in_use))
    return found
