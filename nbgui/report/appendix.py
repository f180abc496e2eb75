"""The fitted parameters, as tables with a column for each of a few classes."""

from collections.abc import Iterator

from nbcore.insight.importance import importances
from nbcore.messages import counted
from nbcore.progress import Progress, stage, watched
from nbcore.wording import columns
from nbgui.plots.canvas import short
from nbgui.report.markup import Html, grid, joined, label, para, tag
from nbgui.report.matter import Matter

_CLASSES_ACROSS = 8
# About 300 pages. No one reads more, and the model's file has them all.
_MOST_LINES, _MOST_FIGURES = 20_000, 100_000
# Qt's time for a table grows with the square of its rows.
_ROWS_IN_A_TABLE = 200
# In letters: a name; and the label and the figure that surely fit on one line.
_NAME, _LABEL, _FIGURE = 60, 20, 9


def parameters(matter: Matter, progress: Progress) -> Iterator[Html]:
    model, ranked = matter.result.model, importances(matter.result)
    starts = range(0, len(model.classes), _CLASSES_ACROSS)
    room = min(_MOST_LINES // len(starts), _MOST_FIGURES // len(model.classes))
    rows: list[list[str]] = []
    listed = 0
    for name in watched(ranked, stage(progress, 0, 0.5)):
        lines = columns.parameter_rows(model, name)
        if (room := room - len(lines)) < 0 and rows:
            break
        title = model.by_name[name].likelihood.parameters_title
        rows += _rows(name, [[f"{title}:", *[""] * len(model.classes)], *lines] if title else lines)
        listed += 1
    sentence = f"They are fitted on all {counted(model.rows_trained, 'labelled row')}."
    if listed < len(ranked):
        sentence += (
            f" These are the {listed:,} columns that matter most, of {len(ranked):,}. A saved "
            "model holds them all."
        )
    yield para(sentence, "muted")
    for start in watched(starts, stage(progress, 0.5, 1)):
        across = slice(start, start + _CLASSES_ACROSS)
        classes = [short(name, 40) for name in model.classes[across]]
        for first in range(0, len(rows), _ROWS_IN_A_TABLE):
            table = grid(
                ("Column", "Parameter", *classes),
                ([*row[:2], *row[2:][across]] for row in rows[first : first + _ROWS_IN_A_TABLE]),
                (1.8, 2.2, *[1] * len(classes)),
                "ll" + "r" * len(classes),
                "figures",
            )
            if len(starts) > 1 and not first:
                title = label(f"Classes {start + 1:,} to {start + len(classes):,}", "part")
                table = joined([title, table])
            yield tag("section", table, "more") if start or first else table


def _rows(name: str, lines: list[list[str]]) -> list[list[str]]:
    """Lines that cannot wrap share one row, which Qt lays out several times as fast."""
    title = tag("b", short(name, _NAME))
    if all(len(line[0]) <= _LABEL and max(map(len, line[1:])) <= _FIGURE for line in lines):
        return [[title, *(joined(cells, "<br>") for cells in zip(*lines, strict=True))]]
    return [
        ["" if at else title, short(line[0], _NAME), *line[1:]] for at, line in enumerate(lines)
    ]
