"""What there is to say about the rows that a model learned from, or scored."""

from collections.abc import Iterable, Mapping

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import Notice, counted, listed, names, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.tables.column import Column

# Posteriors that are equal on paper may differ by this share, from the order of their sums.
_TIE = 1e-12


def target_notices(target: Column) -> list[Notice]:
    labels = target.labels()
    notices = target.with_subject(labels.remarks) if target.type == "number" else []
    lacking = labels.codes < 0
    if count := int(lacking.sum()):
        cells = target.cells()
        spellings = {
            cells.texts[code].strip() for code in np.unique(cells.codes[lacking]) if code >= 0
        }
        words = sorted(spellings - {""})
        notices.append(
            Notice(
                f"{counted(count, 'row')} with no value in the target {quoted(target.name)} "
                f"{'was' if count == 1 else 'were'} left out."
                + (f" There, {names(words)} counted as no value." if words else "")
            )
        )
    return notices


def missing_notices(columns: Iterable[Column], rows: TrainingRows | None = None) -> list[Notice]:
    gaps = [
        f"{count:,} in {quoted(column.name)}"
        for column in columns
        if (count := np.count_nonzero(rows.of(column.missing()) if rows else column.missing()))
    ]
    message = "Missing cells say nothing, and their rows are judged by the other columns"
    return [Notice(f"{message}: {listed(gaps, 8)}.")] if gaps else []


def fitting_notices(model: NaiveBayes, offered: int) -> list[Notice]:
    """On those of the `offered` columns that had too little in the training rows."""
    message = (
        f"Tuned mode kept the {len(model.columns):,} of {offered:,} columns that differ most "
        "between the classes. The others did not help, even all together."
    )
    was_screened = len(model.columns) < offered and not model.recipe.best_columns
    notices, silent = [Notice(message)] if was_screened else [], []
    for term in model.columns.values():
        lacking = np.flatnonzero((term.likelihood.support == 0) & (model.class_counts > 0))
        if term.likelihood.says_nothing:
            silent.append(term.name)
        elif classes := names(model.classes[at] for at in lacking):
            message = f"{quoted(term.name)} has no training value for {classes}, so the column's"
            notices.append(Notice(f"{message} overall distribution stands in."))
    message = "Constant or empty in the training rows, and so no evidence for any class"
    notices += [Notice(f"{message}: {names(silent)}.")] if silent else []
    floored = [term.name for term in model.terms if term.likelihood.floored().any()]
    message = (
        f"Some class hardly varies in {names(floored)}. So that this overrules nothing, its bell "
        "curve is as wide as the rounding of the values allows."
    )
    return [*notices, Notice(message)] if floored else notices


def scoring_notices(
    model: NaiveBayes,
    unseen: Mapping[str, int],
    rows: Ints,
    posteriors: Floats,
    ruled_out: Mask,
    untaught: Iterable[int] = (),
) -> tuple[Notice, ...]:
    """`unseen` counts each term's cells that training never saw. The arrays follow `rows`.

    `untaught` lists the classes that some split had no training row of.
    """
    messages = []
    if places := [f"{count:,} in {quoted(name)}" for name, count in unseen.items() if count]:
        messages.append(f"Values that training never saw say nothing: {listed(places, 8)}.")
    if stuck := _which(rows[ruled_out]):
        messages.append(
            f"Every class rules out {stuck}, so the priors stand there. Smoothing above 0 keeps "
            "every class possible."
        )
    if classes := names(model.classes[at] for at in untaught):
        messages.append(
            f"All the rows of {classes} were held out at once, so the model could not predict "
            "them. A class needs rows on both sides of a split."
        )
    leaders = posteriors >= posteriors.max(axis=1, keepdims=True) * (1 - _TIE)
    tied = _which(rows[leaders.sum(axis=1, dtype=np.int16) > 1])
    if tied and model.decision.is_plain:
        messages.append(
            f"The most probable classes tie in {tied}. The first of them is taken for the most "
            "probable."
        )
    return tuple(map(Notice, messages))


def _which(rows: Ints) -> str:
    """Such as `2 rows (4 and 17)`, or nothing."""
    rows = np.unique(rows)
    first = listed((f"{row + 1:,}" for row in rows[:5]), total=len(rows))
    return first and f"{counted(len(rows), 'row')} ({first})"
