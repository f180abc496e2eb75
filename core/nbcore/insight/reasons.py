"""Each row's strongest evidence for a class, worked out on whole columns.

As in a waterfall, a cell or a word moves the log-odds of that class against its strongest rival.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbcore.arrays import BLOCK_ROWS, Floats, Ints
from nbcore.insight.judged import Judged, log_joints
from nbcore.likelihoods.domains.bags import Bags
from nbcore.likelihoods.term import Term
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.progress import Progress, unwatched

# A factor this close to 1 is no reason.
LEAST_SHIFT = 0.01
_SHIFTS_AT_ONCE = 4_000_000
_Words = NDArray[np.object_]


@dataclass(frozen=True, eq=False)
class Reasons:
    """The arrays have the shape (reasons, entries), with the strongest reason first."""

    # Each one's place in the model's terms; below 0 where a row has no more reasons.
    terms: Ints
    shifts: Floats
    # None, unless the term is a text.
    words: _Words
    # For each entry, the class that the shifts are against.
    rivals: Ints


def strongest_reasons(
    judged: Judged, entries: Ints, positive: int | None, most: int, progress: Progress = unwatched
) -> Reasons:
    """For the class `positive`; or else for each entry's predicted one."""
    shape = most, len(entries)
    terms, shifts, words = np.empty(shape, np.int32), np.empty(shape), np.empty(shape, object)
    rivals, done = np.empty(len(entries), np.intp), 0
    own = judged.chosen[entries] if positive is None else np.full(len(entries), positive)
    step = min(max(_SHIFTS_AT_ONCE // len(judged.model.terms), 1), BLOCK_ROWS)
    for model, places in judged.judges(entries):
        for at in (places[start : start + step] for start in range(0, len(places), step)):
            progress(done / len(entries))
            data = judged.data_for(model, judged.rows[entries[at]])
            found = _by_one_model(model, data, own[at], most)
            terms[:, at], shifts[:, at], words[:, at] = found.terms, found.shifts, found.words
            rivals[at], done = found.rivals, done + len(at)
    return Reasons(terms, shifts, words, rivals)


def _by_one_model(model: NaiveBayes, data: Mapping[str, Any], own: Ints, most: int) -> Reasons:
    rows, (joints, ruled_out) = np.arange(len(own)), log_joints(model, data, len(own))
    joints = np.maximum(joints, np.finfo(float).min)
    joints[own, rows] = -np.inf
    rivals = joints.argmax(axis=0)
    # One line for each column, and `most` for a text: its strongest words in turn.
    lines: list[Floats] = []
    owners: list[int] = []
    spelled: dict[int, _Words] = {}
    for place, term in enumerate(model.terms):
        if term.name not in data:
            continue
        if term.domain.is_text:
            moves, texts = _strongest_words(term, data[term.name], own, rivals, most)
            spelled |= dict(enumerate(texts, len(lines)))
            lines += list(moves)
        else:
            lines.append(_shifts(term.log_factor(data[term.name]), own, rivals, rows))
        owners += [place] * (len(lines) - len(owners))
    candidates = np.stack(lines, axis=1)
    candidates[ruled_out] = 0
    picks, shifts = np.empty((most, len(own)), np.intp), np.empty((most, len(own)))
    for turn in range(most):
        best = picks[turn] = candidates.argmax(axis=1)
        shifts[turn], candidates[rows, best] = candidates[rows, best], 0
    words = np.empty(picks.shape, object)
    for line, texts in spelled.items():
        words = np.where(picks == line, texts, words)
    terms = np.where(shifts > LEAST_SHIFT, np.array(owners)[picks], -1)
    return Reasons(terms, shifts, words, rivals)


def _strongest_words(
    term: Term, texts: Bags, own: Ints, rivals: Ints, most: int
) -> tuple[Floats, _Words]:
    """The shifts of each text's strongest words, and those words."""
    used = texts.entries()
    codes, places = np.unique(used.codes, return_inverse=True)
    logs = term.log_factor(Bags(np.arange(len(codes) + 1), codes, np.ones(len(codes))))
    moves = used.times * _shifts(logs, own[used.rows], rivals[used.rows], places)
    order = np.lexsort((-moves, used.rows))
    turns = np.arange(len(order)) - texts.starts[used.rows]
    is_kept = (turns < most) & (moves[order] > LEAST_SHIFT)
    kept, cells = order[is_kept], (turns[is_kept], used.rows[is_kept])
    shifts, words = np.zeros((most, len(own))), np.empty((most, len(own)), object)
    shifts[cells] = moves[kept]
    words[cells] = [term.domain.texts[code] for code in used.codes[kept].tolist()]
    return shifts, words


def _shifts(logs: Floats, own: Ints, rivals: Ints, places: Ints) -> Floats:
    """What rules out both classes moves nothing."""
    ours, theirs = logs[own, places], logs[rivals, places]
    shifts: Floats = np.subtract(ours, theirs, out=np.zeros(len(ours)), where=ours != theirs)
    return shifts
