"""What each column said of some predicted rows, to the very models that predicted them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from nbcore.arrays import BLOCK_ROWS, Floats, Ints
from nbcore.evaluation.resampling import priors_without
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.split_models import SplitModels
from nbcore.insight.judged import Judged, Tested
from nbcore.likelihoods.term import Term
from nbcore.progress import Watch

_SHIFTS_AT_ONCE, _FACTORS_AT_ONCE = 4_000_000, 20_000_000
# Fewer left-out rows are quicker to fit a model for, one by one.
_WORTH_A_PASS = 8


@dataclass(frozen=True, eq=False)
class Weighing:
    # Among the entries that were asked about.
    places: Ints
    terms: Sequence[Term]
    # With a line for each class, and a column for each place, or one for all.
    priors: Floats
    log_factor: Callable[[Term], Floats]
    # The encoded cells, of the texts at least; and how much of each row is known.
    data: Mapping[str, Any]
    known: Floats | None = None


def weighings(judged: Judged, entries: Ints, watch: Watch) -> Iterator[Weighing]:
    """Together they cover the entries, and none takes much memory."""
    if isinstance(judged, Tested) and len(entries) > _WORTH_A_PASS and _is_one_pass(judged.result):
        yield from _left_out(judged.result, entries, watch)
        return
    for model, places in judged.judges(entries):
        step = min(max(_SHIFTS_AT_ONCE // len(model.terms), 1), BLOCK_ROWS)
        for at in _in_parts(places, step):
            data = judged.data_for(model, judged.rows[entries[at]])
            terms, known = model.terms_in(data), model.known(data, len(at))
            scored = partial(_scored, data, known)
            yield Weighing(at, terms, model.priors[:, None], scored, data, known)


def _scored(data: Mapping[str, Any], known: Floats | None, term: Term) -> Floats:
    return term.log_factor(term.cells(data), known)


def _is_one_pass(result: Evaluation) -> bool:
    """Leave-one-out scores a column's rows all at once, but not a text's words."""
    models = result.held_out.model_of
    is_left_out = isinstance(models, SplitModels) and not (models.kept or models.splits)
    return is_left_out and not any(term.domain.is_text for term in result.model.terms)


def _left_out(result: Evaluation, entries: Ints, watch: Watch) -> Iterator[Weighing]:
    dataset, terms = result.dataset, result.model.terms
    rows = dataset.rows.without_copies()[0] if dataset.rows.are_copies else dataset.rows
    step = max(_FACTORS_AT_ONCE // (len(terms) * rows.class_count), 1)
    for at in _in_parts(np.arange(len(entries)), step):
        left_out, factors = result.held_out.splits[entries[at]], {}
        for term in terms:
            watch()
            factors[term] = dataset.learners[term.name].on(rows).score_left_out()[:, left_out]
        yield Weighing(at, terms, priors_without(dataset, rows, left_out), factors.__getitem__, {})


def _in_parts(places: Ints, size: int) -> Iterator[Ints]:
    return (places[start : start + size] for start in range(0, len(places), size))
