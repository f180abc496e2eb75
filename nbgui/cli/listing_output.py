"""The rows that `nbgui predict` lists, as text or for JSON."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat

from nbcore.arrays import Mask
from nbcore.exporting.listing import Listing
from nbcore.exporting.options import PREDICTED
from nbcore.messages import listed
from nbcore.model.far import FAR_HEADING, far_columns
from nbcore.storage.export import typed_cells
from nbgui.cli.output import aligned


def as_entries(listing: Listing, far: Mapping[str, Mask]) -> list[dict[str, object]]:
    """A key that no flag asks for is left out. The answer is always `class`."""
    judged, options = listing.judged, listing.options
    names = [judged.table.names[at] for at in listing.places]
    entries = []
    for rank, (row, cells, reasons) in enumerate(_lines(listing), 1):
        entry: dict[str, object] = {"class": judged.classes[judged.chosen[row]]}
        if options.probabilities:
            chances = judged.posteriors[row].tolist()
            entry["posterior"] = dict(zip(judged.classes, chances, strict=True))
        if options.is_ranked or options.row_numbers:
            entry["row"] = row + 1
        if options.is_ranked:
            entry["rank"] = rank
        if options.keep is not None:
            entry["cells"] = dict(zip(names, cells, strict=True))
        if options.reasons:
            entry["reasons"] = list(filter(None, reasons))
        if columns := far_columns(far, row):
            entry["far"] = columns
        entries.append(entry)
    return entries


def as_table(listing: Listing, far: Mapping[str, Mask]) -> str:
    """Of the input's columns, only those that were asked for."""
    judged, options = listing.judged, listing.options
    kept = [judged.table.names[at] for at in listing.places] if options.keep else []
    answer = (
        "Predicted" if options.predicted_as == PREDICTED else listing.headings.get(PREDICTED, "")
    )
    classes = judged.classes if options.probabilities else ()
    header = ["Row", *kept, *[answer] * options.predicted, *(f"P({name})" for name in classes)]
    table = [[*header, *["Rank"] * options.rank, *[FAR_HEADING] * bool(far)]]
    endings = ["Reasons" if options.reasons else ""]
    for rank, (row, cells, reasons) in enumerate(_lines(listing), 1):
        line = [str(row + 1), *map(_one_line, cells)]
        line += [judged.classes[judged.chosen[row]]] * options.predicted
        line += [f"{chance:.4f}" for chance in judged.posteriors[row, : len(classes)].tolist()]
        line += [str(rank)] * options.rank
        table.append([*line, listed(far_columns(far, row), 2)] if far else line)
        endings.append(_one_line("; ".join(filter(None, reasons))))
    text = aligned(table, left=len(kept) + 1 + options.predicted)
    if not options.reasons:
        return text
    lines = text.split("\n")
    width = max(map(len, lines))
    return "\n".join(f"{x:{width}}  {end}".rstrip() for x, end in zip(lines, endings, strict=False))


def _lines(listing: Listing) -> Iterator[tuple[int, Sequence[str], Sequence[str]]]:
    """Each row's position, the cells that `--keep` names, and its reasons."""
    sheet, count = listing.sheet(), listing.options.reasons
    cells = typed_cells(sheet) if listing.options.keep else repeat(())
    columns = [each.values(slice(None)) for each in sheet.after[len(sheet.after) - count :]]
    reasons = zip(*columns, strict=True) if count else repeat(())
    return zip(sheet.rows.tolist(), cells, reasons, strict=False)


def _one_line(text: str) -> str:
    """A terminal would obey a control code instead of showing it."""
    return "".join(each if each.isprintable() else " " for each in text)
