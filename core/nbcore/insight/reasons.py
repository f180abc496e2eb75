"""Each row's strongest evidence for a class, worked out on whole columns.

As in a waterfall, a cell or a word moves the log-odds of that class against its strongest rival.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nbcore.arrays import Floats, Ints, Mask, logs_of
from nbcore.insight.judged import Judged
from nbcore.insight.sharing import shared_shifts
from nbcore.insight.weighing import Weighing, weighings
from nbcore.likelihoods.domains.bags import Bags
from nbcore.likelihoods.term import Term
from nbcore.progress import Progress, unwatched

# A factor this close to 1 is no reason.
LEAST_SHIFT = 0.01
_Words = NDArray[np.object_]


@dataclass(frozen=True, eq=False)
class Reasons:
    """The arrays have the shape (reasons, entries), with the strongest reason first."""

    # Each one's place in `owners`; below 0 where a row has no more reasons.
    terms: Ints
    shifts: Floats
    # None, unless the term is a text.
    words: _Words
    # For each entry, the class that the shifts are against.
    rivals: Ints
    # A term of each name. The models of a test's splits may have kept different columns.
    owners: Sequence[Term]


def strongest_reasons(
    judged: Judged, entries: Ints, positive: int | None, most: int, progress: Progress = unwatched
) -> Reasons:
    """For the class `positive`; or else for each entry's predicted one."""
    shape = most, len(entries)
    terms, shifts, words = np.empty(shape, np.int32), np.empty(shape), np.empty(shape, object)
    rivals, done = np.empty(len(entries), np.intp), 0
    own = judged.chosen[entries] if positive is None else np.full(len(entries), positive)
    owners: dict[str, tuple[int, Term]] = {}

    def watch() -> None:
        progress(done / len(entries))

    for weighing in weighings(judged, entries, watch):
        watch()
        at = weighing.places
        found = _strongest(weighing, own[at], most)
        places = [owners.setdefault(x.name, (len(owners), x))[0] for x in found.owners]
        terms[:, at], shifts[:, at] = np.array([*places, -1])[found.terms], found.shifts
        words[:, at], rivals[at], done = found.words, found.rivals, done + len(at)
    return Reasons(terms, shifts, words, rivals, [term for _, term in owners.values()])


def _strongest(weighing: Weighing, own: Ints, most: int) -> Reasons:
    rows, (rivals, ruled_out) = np.arange(len(own)), _rivals(weighing, own)
    # One line for each column, and `most` for a text: its strongest words in turn.
    lines: list[Floats] = []
    owners: list[int] = []
    spelled: dict[int, _Words] = {}
    shared = shared_shifts(weighing.terms, weighing.data, weighing.known, own, rivals)
    for place, term in enumerate(weighing.terms):
        if term.domain.is_text:
            moves, texts = _strongest_words(term, weighing, own, rivals, most)
            spelled |= dict(enumerate(texts, len(lines)))
            lines += list(moves)
        elif term.lists_cells:
            alone = _shifts(weighing.log_factor(term), own, rivals, rows)
            lines.append(alone + shared.get(term.name, 0))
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
    return Reasons(terms, shifts, words, rivals, weighing.terms)


def _rivals(weighing: Weighing, own: Ints) -> tuple[Ints, Mask]:
    """Each row's likeliest other class; and the rows that rule every class out."""
    joints = logs_of(weighing.priors) + np.zeros(len(own))
    for term in weighing.terms:
        joints += weighing.log_factor(term)
    ruled_out = joints.max(axis=0) == -np.inf
    joints = np.maximum(joints, np.finfo(float).min)
    joints[own, np.arange(len(own))] = -np.inf
    return joints.argmax(axis=0), ruled_out


def _strongest_words(
    term: Term, weighing: Weighing, own: Ints, rivals: Ints, most: int
) -> tuple[Floats, _Words]:
    """The shifts of each text's strongest words, and those words."""
    used = (texts := weighing.data[term.name]).entries()
    codes, places = np.unique(used.codes, return_inverse=True)
    singly = Bags(np.arange(len(codes) + 1), codes, np.ones(len(codes)))
    at = own[used.rows], rivals[used.rows], places
    moves = _shifts(term.likelihood.score(singly), *at)
    if tuning := term.adjustment:
        weight, share = tuning.exponents(
            None if weighing.known is None else weighing.known[used.rows]
        )
        moves = weight * moves + share * _shifts(tuning.correction(term.domain, singly), *at)
    moves *= used.times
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
