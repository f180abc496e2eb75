"""The report, as one self-contained page in the plain HTML that Qt can also lay out as a PDF."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from html import escape

from nbcore.evaluation.result import Evaluation
from nbcore.formatting import count_text, exact, need_numbers, percent
from nbcore.insight.importance import importances
from nbcore.insight.rates import model_rates
from nbcore.messages import counted, listed, quoted
from nbcore.progress import Progress, stage, unwatched
from nbcore.tables.table import Table
from nbcore.wording import columns
from nbcore.wording import results as wording
from nbcore.wording.preparing import report_lines
from nbcore.wording.rates import RateWording
from nbcore.wording.verdict import context, threshold_caveat
from nbcore.wording.words import word_choices
from nbgui import __version__
from nbgui.plots import canvas
from nbgui.plots.columns import caption, draw_profile
from nbgui.plots.curves import (
    CALIBRATION_CAPTION,
    ROC_CAPTION,
    draw_calibration,
    draw_roc,
    threshold_of,
)
from nbgui.report import repeat
from nbgui.session.brief import USUAL, Brief

SIGNATURE = "Naive Bayes by nbgui"
"""A report is known again by it."""
_COLUMNS_DRAWN = 20
_CLASSES_ACROSS = 8
_LETTERS_ACROSS = 80
_STYLE = """
body { font-family: sans-serif; color: #1b1f24; background: #ffffff; }
main { display: block; max-width: 44em; margin: 2em auto; }
h2 { margin-top: 26px; color: #14335f; }
table { border-collapse: collapse; margin-top: 6px; margin-bottom: 10px; }
th, td { border: 1px solid #cfd4db; padding: 3px 8px; }
th { background: #f3f4f6; }
pre { background: #f3f4f6; white-space: pre-wrap; overflow-wrap: anywhere; }
img { max-width: 100%; }
.lead { font-size: large; font-weight: bold; }
.muted { color: #59626d; }
"""


def report_page(result: Evaluation, progress: Progress = unwatched, brief: Brief = USUAL) -> str:
    title = (
        brief.title or f"Predicting {result.model.recipe.target} from {result.dataset.table.name}"
    )
    body = [
        _tag("h1", title),
        *_summary(result),
        *_choices(result),
        *_scores(result),
        *_curves(result),
        *_columns(result, progress),
        _tag("h2", "To repeat this result"),
        _tag("pre", repeat.command(result)),
        _tag("pre", repeat.python(result)),
        _tag("p", f"{SIGNATURE} {__version__}.", "muted"),
    ]
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">{_tag("title", title)}'
        f"<style>{_STYLE}</style></head>\n<body><main>\n"
        + "\n".join(body)
        + "\n</main></body></html>\n"
    )


def _summary(result: Evaluation) -> Iterator[str]:
    yield _tag("p", wording.headline(result), "lead")
    yield _tag("p", f"{context(result)} {wording.spread(result)}")
    if result.notices:
        yield _tag("h2", "Notices")
        yield "<ul>" + "".join(_tag("li", notice.message) for notice in result.notices) + "</ul>"


def _choices(result: Evaluation) -> Iterator[str]:
    table, model, recipe = result.dataset.table, result.model, result.model.recipe
    jobs = recipe.weights, recipe.groups
    used = {name for each in model.sources.values() for name in each}
    unused = [name for name in table.names if name not in (recipe.target, *jobs, *used)]
    rows = [
        ("Data", f"{table.name}: {_size(table.source)}"),
        ("Read with", table.reading.summary()),
        *((f"Step {at}", line) for at, line in enumerate(report_lines(table), 1)),
        ("After the steps", _size(table) if recipe.steps else ""),
        ("Target", recipe.target),
        *zip(("Weights", "Groups"), (name or "" for name in jobs), strict=True),
        ("Columns left out", listed(unused, 50) or "none"),
        ("Zeros count as missing in", listed(recipe.zeros_missing, 50)),
        ("Wild cells count as missing in", listed(recipe.wild_missing, 50)),
        ("Cells are taken as they are in", listed(recipe.as_is, 50)),
        ("Words", "; ".join(word_choices(recipe.words, 50))),
        ("Priors", recipe.priors if isinstance(recipe.priors, str) else "typed"),
        ("Mode", wording.MODES[recipe.tuned]),
        ("Smoothing", "chosen for each column" if recipe.tuned else exact(recipe.smoothing)),
        ("Tested by", result.scheme.describe()),
        ("Decision", wording.decision(model)),
        ("Bear in mind", threshold_caveat(result)),
    ]
    yield _tag("h2", "Data and choices")
    yield _table(None, [row for row in rows if row[1]], left=2)
    classes = zip(_down(model.classes), model.class_counts, model.priors, strict=True)
    yield _table(
        ("Class", "Rows", "Prior"),
        [(name, count_text(rows), percent(p)) for name, rows, p in classes],
    )


def _size(table: Table) -> str:
    return f"{counted(len(table), 'row')}, {counted(len(table.columns), 'column')}"


def _scores(result: Evaluation) -> Iterator[str]:
    figures = wording.overall_figures(result)
    yield _tag("h2", "Results")
    yield _table(None, [(name, value, wording.TERMS[name]) for name, value in figures.items()], 3)
    yield _tag("h3", "Confusion matrix")
    yield _tag("p", "Each row is a true class, and each column a predicted one.", "muted")
    counts = zip(_down(result.classes), result.confusion, strict=True)
    yield from _by_class(
        "True class", result.classes, [[name, *map(count_text, row)] for name, row in counts]
    )
    yield _tag("h3", "Each class")
    rows = zip(_down(result.classes), wording.class_figures(result), strict=True)
    yield _table(("Class", *wording.CLASS_HEADINGS), [(name, *row) for name, row in rows])
    meanings = (f"{name}: {wording.TERMS[name]}" for name in wording.CLASS_HEADINGS[1:])
    yield _tag("p", " ".join(meanings), "muted")


def _curves(result: Evaluation) -> Iterator[str]:
    index = result.model.class_of_interest
    name = result.classes[index]
    roc = partial(draw_roc, result.roc(index), name, index, threshold=threshold_of(result, index))
    calibration = partial(draw_calibration, result.calibration(index), name, index)
    yield _tag("h2", f"Finding the class {quoted(name)}")
    images = _image(roc, (300, 300), "ROC"), _image(calibration, (300, 300), "Calibration")
    yield f"<p>{' '.join(images)}</p>"
    yield _tag("p", f"{ROC_CAPTION} {CALIBRATION_CAPTION}", "muted")


def _columns(result: Evaluation, progress: Progress) -> Iterator[str]:
    model, ranked = result.model, importances(result, stage(progress, 0, 0.1))
    yield _tag("h2", "The columns")
    headings = columns.ranking_headings(model)
    yield _table(list(headings), columns.ranking(model, ranked), left=2)
    meanings = [f"{name}: {meaning}" for name, meaning in headings.items()][2:]
    fitted = (
        f"The parameters below are fitted on all {count_text(model.rows_trained)} labelled rows."
    )
    yield _tag("p", " ".join([*meanings, fitted]), "muted")
    for rank, name in enumerate(ranked):
        progress(0.1 + 0.9 * min(rank / min(len(ranked), _COLUMNS_DRAWN), 1))
        yield _tag("h3", name)
        if rank < _COLUMNS_DRAWN:
            rates, index = model_rates(result, name), model.class_of_interest
            told = RateWording(rates, model.recipe.target, model.classes, index)
            note = columns.importance_note(model, name, ranked[name])
            yield _tag("p", f"{told.finding} {told.comparison} {note}")
            profile = result.plot(name)
            draw = partial(draw_profile, name, profile, model.classes)
            yield f"<p>{_image(draw, (610, 250), name)}</p>" + _tag("p", caption(profile), "muted")
        yield from _by_class("Parameter", model.classes, columns.parameter_rows(model, name))


def _by_class(corner: str, classes: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """A table with a column for each class, cut into several where it would not fit a page."""
    if _are_numbered(classes):
        classes = [f"#{place}" for place in range(1, len(classes) + 1)]
    for start in range(0, len(classes), _CLASSES_ACROSS):
        across = slice(start, start + _CLASSES_ACROSS)
        yield _table((corner, *classes[across]), [(row[0], *row[1:][across]) for row in rows])


def _are_numbered(classes: Sequence[str]) -> bool:
    return need_numbers(sorted(classes, key=len)[-_CLASSES_ACROSS:], _LETTERS_ACROSS)


def _down(classes: Sequence[str]) -> Sequence[str]:
    """The names down the side, which are the key to any numbers across."""
    numbered = [f"#{place} {name}" for place, name in enumerate(classes, 1)]
    return numbered if _are_numbered(classes) else classes


def _tag(name: str, text: str, style: str = "") -> str:
    opening = f'{name} class="{style}"' if style else name
    return f"<{opening}>{escape(text)}</{name}>"


def _table(header: Sequence[str] | None, rows: Iterable[Sequence[str]], left: int = 1) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        return (
            "<tr>"
            + "".join(
                f'<{tag} align="{"left" if place < left else "right"}">{escape(cell)}</{tag}>'
                for place, cell in enumerate(cells)
            )
            + "</tr>"
        )

    head = f"<thead>{line(header, 'th')}</thead>" if header else ""
    return f"<table>{head}" + "\n".join(line(row, "td") for row in rows) + "</table>"


def _image(draw: canvas.Drawing, size: canvas.Size, description: str) -> str:
    data = base64.b64encode(canvas.encoded(draw, size)).decode()
    return f'<img alt="{escape(description)}" width="{size[0]}" src="data:image/png;base64,{data}">'
