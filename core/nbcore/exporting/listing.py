"""The rows and columns of one export."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np

from nbcore.arrays import Ints, as_counts
from nbcore.exporting.options import PREDICTED, ExportOptions
from nbcore.insight.judged import Judged, Tested
from nbcore.insight.reasons import strongest_reasons
from nbcore.messages import Notice, Refusal, counted, listed, quoted
from nbcore.model.priors import class_index
from nbcore.progress import Progress, stage, unwatched
from nbcore.storage.export import Added, Sheet, write_sheet
from nbcore.storage.sheet_cells import SheetValue, class_converter
from nbcore.tables.labels import name_words
from nbcore.tables.table import unique_names
from nbcore.wording.reasons import reason_texts
from nbcore.wording.rows import split_heading, split_name

_ROWS_SEEN = 100
_NAMING_WORDS = {"no", "nr", "number", "key", "ref", "reference", "name"}


@dataclass(frozen=True, eq=False)
class Listing:
    judged: Judged
    options: ExportOptions
    entries: Ints
    # The class that they are ranked by, if they are.
    positive: int | None
    # Of the table's columns that are kept.
    places: tuple[int, ...]
    # From each added column's usual name to the one that it gets.
    headings: dict[str, str]

    @classmethod
    def of(
        cls,
        judged: Judged,
        options: ExportOptions,
        entries: Ints | None = None,
        progress: Progress = unwatched,
    ) -> Self:
        """Of some `entries` in their order, unless the options rank them. By default, of all."""
        table, model, positive = judged.table, judged.model, None
        places = {name: at for at, name in enumerate(table.names)}
        kept = list(
            places if options.keep is None else (table.column(x).name for x in options.keep)
        )
        kept = list(dict.fromkeys(kept))
        headings = _headings(judged, options, kept)
        if not (headings or kept):
            raise Refusal("The export would have no column. Keep at least one.")
        if options.is_ranked:
            positive = model.class_of_interest
            if options.positive is not None:
                positive = class_index(str(options.positive), model.classes, "The class to rank by")
            entries = _ranked(judged, judged.likeliest_first(positive, progress), entries, options)
        entries = judged.in_file_order if entries is None else entries
        return cls(
            judged, options, entries, positive, tuple(map(places.__getitem__, kept)), headings
        )

    @property
    def header(self) -> list[str]:
        added, lead = list(self.headings.values()), len(_leading(self.judged, self.options))
        names = self.judged.table.names
        return [*added[:lead], *(names[at] for at in self.places), *added[lead:]]

    @property
    def notices(self) -> list[Notice]:
        return [*self.order_notices, *self.heading_notices]

    @property
    def heading_notices(self) -> list[Notice]:
        own = self.options.predicted_as != PREDICTED
        mended = [
            quoted(got)
            for usual, got in self.headings.items()
            if got != unique_names([usual])[0][0] and not (own and usual == PREDICTED)
        ]
        clash = f"Where a new column's name was taken, it got a number: {listed(mended)}."
        return [Notice(clash)] if mended else []

    @property
    def order_notices(self) -> list[Notice]:
        model = self.judged.model
        is_named = self.options.positive is not None or model.recipe.positive is not None
        if self.positive is None or is_named:
            return []
        rarest = quoted(model.classes[self.positive])
        return [Notice(f"No class was named to rank by, so it is the rarest: {rarest}.")]

    def describe(self) -> str:
        """Such as `500 rows, the likeliest “Yes” first`."""
        text, weights = counted(len(self.entries), "row"), self.judged.weights
        if weights is not None:
            text += f" that stand for {counted(weights[self.entries].sum(), 'test row')}"
        if self.positive is None:
            return text
        once = ", each only once" if self.judged.has_repeats else ""
        return f"{text}{once}, the likeliest {quoted(self.judged.classes[self.positive], 28)} first"

    def head(self, size: int) -> Self:
        return replace(self, entries=self.entries[:size])

    def sheet(self, progress: Progress = unwatched) -> Sheet:
        """It works out the reasons."""
        judged, options, entries = self.judged, self.options, self.entries
        classes, rows = judged.model.classes, judged.rows[entries]
        answers = np.array(classes, object)[judged.chosen[entries]]
        converter = partial(class_converter, classes, judged.target)
        after = [Added.of_texts(answers, converter)] if options.predicted else []
        if options.probabilities:
            chances = (Added.of_numbers(of, entries) for of in judged.posteriors.T[: len(classes)])
            after += [each._replace(converter=lambda: _as_chance) for each in chances]
        if options.rank:
            after.append(Added.of_numbers(np.arange(1, len(entries) + 1)))
        if options.reasons:
            found = strongest_reasons(judged, entries, self.positive, options.reasons, progress)

            def texts(turn: int, at: slice) -> list[str]:
                return reason_texts(judged, rows[at], found, turn, at)

            after += [Added(partial(texts, turn)) for turn in range(options.reasons)]
        is_ascii = not options.reasons and "".join(classes).isascii()
        before = self._whereabouts() if options.row_numbers else []
        return Sheet(
            "Predictions", judged.table, self.header, rows, self.places, before, after, is_ascii
        )

    def write(
        self, path: Path, protect: Iterable[Path | None] = (), progress: Progress = unwatched
    ) -> None:
        share = 0.3 if self.options.reasons else 0
        sheet, inputs = self.sheet(stage(progress, 0, share)), [self.judged.model.trained_on.path]
        write_sheet(sheet, path, [*inputs, *protect], stage(progress, share, 1))

    def _whereabouts(self) -> list[Added]:
        """Under the headings that `_leading` gives."""
        judged, entries = self.judged, self.entries
        added = [Added.of_numbers(judged.table.source_rows(judged.rows[entries]) + 1)]
        if isinstance(judged, Tested) and split_heading(judged.result):
            splits = judged.result.held_out.splits[entries]
            _, firsts, places = np.unique(splits, return_index=True, return_inverse=True)
            names = [split_name(judged.result, entry) for entry in entries[firsts].tolist()]
            converter = partial(class_converter, names, None)
            added.append(Added.of_texts(np.array(names, object)[places], converter))
        if judged.weights is not None:
            added.append(Added.of_numbers(as_counts(judged.weights[entries])))
        return added


def identifier(judged: Judged) -> str | None:
    """The column that seems to name the rows: one called an ID, or else an unused one.

    That must come first, here or in training, or be called a number or a name; and its first cells
    must all differ.
    """
    model, table = judged.model, judged.table
    jobs = {judged.target and judged.target.name, model.recipe.weights}
    named = (name for name in table.names if "id" in name_words(name) and name not in jobs)
    used = {column.name for name in model.inputs if (column := table.find(name))}
    firsts, seen = {table.names[0], model.trained_on.columns[0]}, min(len(table), _ROWS_SEEN)
    naming = (
        each.name
        for each in table.columns
        if each.name not in used and each.name not in jobs
        if each.name in firsts or _NAMING_WORDS.intersection(name_words(each.name))
        if not any(each.take(np.arange(seen)).labels().counts() > 1)
    )
    return min(named, key=used.__contains__, default=None) or next(naming, None)


def _as_chance(chance: Any, _: int) -> SheetValue:
    """The cell holds every digit, and shows four."""
    return SheetValue(chance, "0.0000")


def _ranked(judged: Judged, order: Ints, among: Ints | None, options: ExportOptions) -> Ints:
    if among is not None and len(among) < len(order):
        is_listed = np.zeros(len(order), bool)
        is_listed[among] = True
        order = order[is_listed[order]]
    if options.top is None or judged.weights is None:
        return order[: options.top]
    # As in the gain of a top list, a row counts by its weight.
    weights = np.cumsum(judged.weights[order])
    return order[: np.searchsorted(weights, min(options.top, 1e300) * (1 - 1e-12)) + 1]


def _leading(judged: Judged, options: ExportOptions) -> list[str]:
    if not options.row_numbers:
        return []
    split = split_heading(judged.result) if isinstance(judged, Tested) else None
    weights = ["counts as"] if judged.weights is not None else []
    return ["row", *([split.lower()] if split else []), *weights]


def _headings(judged: Judged, options: ExportOptions, kept: list[str]) -> dict[str, str]:
    """A name that the user chose is never changed; one of ours gives way."""
    (answer,), _ = unique_names([options.predicted_as.encode(errors="replace").decode()])
    if options.predicted and answer != PREDICTED and answer in kept:
        raise Refusal(
            f"Two columns would be named {quoted(answer)}. Leave out the table's own, or give the "
            "answer another name."
        )
    before = _leading(judged, options)
    after = [f"P({name})" for name in judged.model.classes] if options.probabilities else []
    after += ["rank"] if options.rank else []
    after += [f"reason {turn + 1}" for turn in range(options.reasons)]
    if not options.predicted:
        names = unique_names([*kept, *before, *after])[0][len(kept) :]
        return dict(zip([*before, *after], names, strict=True))
    answer, *others = unique_names([*kept, answer, *before, *after])[0][len(kept) :]
    names = [*others[: len(before)], answer, *others[len(before) :]]
    return dict(zip([*before, PREDICTED, *after], names, strict=True))
