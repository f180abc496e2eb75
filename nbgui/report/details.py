"""The sections after the first page. None grows with the columns, or with the classes squared."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from nbcore.evaluation.result import Evaluation
from nbcore.formatting import count_text, exact, percent
from nbcore.insight.highlights import Leader, classes_to_draw, commonest_mistakes
from nbcore.insight.importance import importances
from nbcore.likelihoods.profiles import Bars, FactorTable
from nbcore.messages import counted, listed, quoted
from nbcore.progress import Progress, watched
from nbcore.tables.table import Table
from nbcore.wording import columns, confusion, rivals
from nbcore.wording import report as summary
from nbcore.wording import results as wording
from nbcore.wording.preparing import report_lines
from nbcore.wording.rates import RateWording, band_name
from nbcore.wording.verdict import context, threshold_caveat
from nbcore.wording.words import word_choices
from nbgui.colors import LIGHT, ink_on, mixed
from nbgui.plots.canvas import short
from nbgui.plots.columns import caption, draw_profile
from nbgui.plots.curves import (
    CALIBRATION_CAPTION,
    ROC_CAPTION,
    draw_calibration,
    draw_roc,
    threshold_of,
)
from nbgui.report.markup import Cell, Html, bar, boxes, bullets, grid, joined, para, picture, tag
from nbgui.report.matter import Matter

COLUMNS_DRAWN = 6
_COLUMNS_RANKED, _BANDS, _MISTAKES = 30, 16, 12
_CLASSES_MAPPED, _CLASSES_DRAWN = 10, 6
_NAME_LETTERS, _HEADING_LETTERS = 120, 100
_SQUARE, _PROFILE, _HIGH_PROFILE, _BAR = (300, 270), (332, 190), (332, 290), 52
# With more letters, the key of the classes takes several lines, and bars' labels slant.
_KEY_LETTERS = 40


def scores(matter: Matter, progress: Progress) -> Iterator[Html]:
    result = matter.result
    yield para(wording.headline(result), "strong")
    yield para(f"{context(result)} {wording.spread(result)}")
    figures = wording.overall_figures(result).items()
    rows = [
        (x, tag("b", value), "", tag("span", wording.TERMS[x], "muted")) for x, value in figures
    ]
    yield grid(None, rows, (19, 9, 2, 70), "lrll")
    if matter.is_decided or "summary" not in matter.brief.sections:  # Else the first page has it.
        title, parts = answers(result, _MISTAKES)
        yield tag("h3", title)
        yield from parts
    yield from _curves(result, matter.followed)
    if standings := matter.standings:
        headings, *lines = rivals.table(standings)
        yield tag("h3", f"Other models, {rivals.heading(standings).lower()}")
        yield grid(headings, lines, (7, *[5] * (len(headings) - 1)), "l".ljust(len(headings), "r"))
        purposes = (f"{rivals.title(x)}: {rivals.PURPOSES[x]}" for x in standings.tested)
        yield para(" ".join(purposes), "note")
    yield from _each_class(result)


def answers(result: Evaluation, most_mistakes: int) -> tuple[str, Iterator[Html]]:
    """A title, and what goes under it."""
    if len(result.classes) <= _CLASSES_MAPPED:
        return "Confusion matrix", _confusion(result)
    return "The commonest mistakes", _mistakes(result, most_mistakes)


def _confusion(result: Evaluation) -> Iterator[Html]:
    size = len(result.classes)
    letters = _HEADING_LETTERS // (size + 2)
    # Names that would be cut across the top are numbered, and the side is their key.
    is_numbered = max(map(len, result.classes)) > letters

    def cell(true: int, predicted: int) -> Cell:
        share, fill = result.matrix.row_shares[true, predicted], LIGHT.panel
        if result.confusion[true, predicted]:
            fill = LIGHT.confusion_color(true, predicted, share)
        lines: list[str] = [tag("b", confusion.count(result, true, predicted))]
        if size <= 4 and result.confusion[true, predicted]:
            lines.append(confusion.shares(result, true, predicted)[0])
        return Cell(joined(lines, "<br>"), "count", (fill, ink_on(fill)))

    tops = [f"#{at}" if is_numbered else name for at, name in enumerate(result.classes, 1)]
    rows = [
        [Cell(f"{tops[at]} {short(name, 40)}" if is_numbered else name, "side")]
        + [cell(at, predicted) for predicted in range(size)]
        for at, name in enumerate(result.classes)
    ]
    sentence = "Each row is a true class, and each column a predicted one."
    yield para(f"{sentence} {confusion.sought(result)}", "muted")
    yield grid(("", *tops), rows, (max(size / 3.5, 1), *[1] * size), "r" + "c" * size, "map")


def _mistakes(result: Evaluation, most: int) -> Iterator[Html]:
    rows = [
        (
            *(short(result.classes[at], 70) for at in pair),
            confusion.count(result, *pair),
            confusion.shares(result, *pair)[1],
        )
        for pair in commonest_mistakes(result, most)
    ]
    if rows:
        yield grid(("Truly", "Predicted", "Rows", "Of the true class"), rows, (4, 4, 1, 2), "llrr")
    else:
        yield para("It made none.")


def _curves(result: Evaluation, index: int) -> Iterator[Html]:
    name = result.classes[index]
    roc = partial(draw_roc, result.roc(index), name, index, threshold=threshold_of(result, index))
    calibration = partial(draw_calibration, result.calibration(index), name, index)
    yield tag("h3", f"Finding the class {quoted(name)}")
    yield boxes(
        [
            picture(roc, _SQUARE, "ROC"),
            Cell(picture(calibration, _SQUARE, "Calibration"), "gutter"),
        ],
        [para(ROC_CAPTION, "note"), Cell(para(CALIBRATION_CAPTION, "note"), "gutter")],
        widths=(12, 13),
        style="spaced",
    )


def _each_class(result: Evaluation) -> Iterator[Html]:
    pairs = zip(result.classes, wording.class_figures(result), strict=True)
    rows = [(short(name, _NAME_LETTERS), *row) for name, row in pairs]
    style = "grid" if len(rows) <= 2 * _CLASSES_MAPPED else "grid dense"
    yield tag("h3", "Each class")
    yield para(" ".join(f"{x}: {wording.TERMS[x]}" for x in wording.CLASS_HEADINGS[1:]), "note")
    yield grid(("Class", *wording.CLASS_HEADINGS), rows, (4, 1, 1, 1, 1), "lrrrr", style)


def ranked_columns(matter: Matter, progress: Progress) -> Iterator[Html]:
    model, ranked = matter.result.model, importances(matter.result)
    headings = columns.ranking_headings(model)
    leading = columns.ranking(model, dict(islice(ranked.items(), _COLUMNS_RANKED)))
    rows = [(short(name, _NAME_LETTERS), *rest) for name, *rest in leading]
    if len(ranked) > len(rows):
        yield para(f"The {len(rows)} that matter most, of {len(ranked):,}.", "muted")
    count = len(headings)
    yield grid(list(headings), rows, (7, 4, 3, 2, 2)[:count], "llrrr"[:count])
    meanings = [f"{name}: {meaning}" for name, meaning in headings.items()][2:]
    yield para(" ".join(meanings), "note")
    for name in [name for name, each in ranked.items() if not each.gain]:
        yield tag("h3", short(name, _NAME_LETTERS))
        yield para(columns.typical_move(ranked[name]))
        yield boxes([_plot(matter, name), ""], widths=(54, 46), style="spaced")
    for leader in watched(matter.leaders, progress):
        yield from _column(matter, leader)


def _column(matter: Matter, leader: Leader) -> Iterator[Html]:
    result, name, index = matter.result, leader.rates.column, matter.followed
    model = result.model
    told = RateWording(leader.rates, model.recipe.target, model.classes, index)
    note = columns.importance_note(model, name, importances(result)[name])
    yield tag("h3", short(name, _NAME_LETTERS))
    yield para(f"{told.finding} {told.comparison} {note}")
    plot = Cell(_plot(matter, name), "gutter")
    yield boxes([_rates(leader, told), plot], widths=(46, 54), style="spaced")


def _plot(matter: Matter, name: str) -> Html:
    model, profile = matter.result.model, matter.result.plot(name)
    only = classes_to_draw(matter.result, matter.followed, _CLASSES_DRAWN)
    draw = partial(draw_profile, name, profile, model.classes, only=only, focus=matter.followed)
    some = f" Only {len(only)} of the {len(model.classes):,} classes are drawn."
    is_table = isinstance(profile, FactorTable)
    key = caption(profile) + some * (len(only) < len(model.classes) and not is_table)
    labels = profile.labels if isinstance(profile, Bars) else []
    texts = labels, [model.classes[at] for at in only]
    is_high = is_table or any(len("".join(x)) > _KEY_LETTERS for x in texts)
    size = _HIGH_PROFILE if is_high else _PROFILE
    return joined([para(picture(draw, size, name), "figure"), para(key, "small")])


def _rates(leader: Leader, told: RateWording) -> Html:
    color, bands = LIGHT.class_color(told.index), leader.bars(told.index)
    shown = bands[:_BANDS]
    rows = [
        (
            short(band_name(band), 44),
            count_text(band.rows),
            summary.rate(told.rates, band, told.index),
            bar(_BAR * length, mixed(color, LIGHT.page, 0.6 * told.is_rough(band))),
        )
        for band, length in shown
    ]
    style = "grid snug" if len(rows) <= _BANDS // 2 else "grid dense"
    table = grid(("Value", "Rows", "Rate", ""), rows, (42, 17, 19, 22), "lrrl", style)
    more = f" These are {len(shown)} of {len(bands):,} values." if len(bands) > len(shown) else ""
    more += " A pale bar rests on few rows." * any(told.is_rough(band) for band, _ in shown)
    return joined([table, para(f"{told.question}.{more}", "small")])


def method(matter: Matter, progress: Progress) -> Iterator[Html]:
    result = matter.result
    table, model, recipe = result.dataset.table, result.model, result.model.recipe
    jobs = recipe.weights, recipe.groups
    used = {recipe.target, *jobs, *(name for each in model.sources.values() for name in each)}
    classes = zip(model.classes, model.class_counts, model.priors, strict=True)
    rows = [
        ("Data", f"{table.name}: {_size(table.source)}"),
        ("Read with", table.reading.summary()),
        *((f"Step {at}", line) for at, line in enumerate(report_lines(table), 1)),
        ("After the steps", _size(table) if recipe.steps else ""),
        ("Target", recipe.target),
        (
            "Classes",
            listed(
                (f"{quoted(x)} ({counted(n, 'row')}, prior {percent(p)})" for x, n, p in classes),
                12,
            ),
        ),
        *zip(("Weights", "Groups"), (name or "" for name in jobs), strict=True),
        ("Columns left out", listed([x for x in table.names if x not in used], 50) or "none"),
        ("Zeros count as missing in", listed(recipe.zeros_missing, 50)),
        ("Wild cells count as missing in", listed(recipe.wild_missing, 50)),
        ("Cells are taken as they are in", listed(recipe.as_is, 50)),
        ("Words", "; ".join(word_choices(recipe.words, 50))),
        ("Priors", recipe.priors if isinstance(recipe.priors, str) else "typed"),
        ("Mode", wording.MODES[recipe.tuned]),
        ("Smoothing", "chosen for each column" if recipe.tuned else exact(recipe.smoothing)),
        ("Tested by", result.scheme.describe()),
        ("It predicts", wording.decision(model)),
        (
            "Costs of mistakes",
            listed(
                (
                    f"{exact(x)} for {quoted(a)} taken for {quoted(b)}"
                    for a, b, x in recipe.mistake_costs
                ),
                50,
            ),
        ),
        ("Bear in mind", threshold_caveat(result)),
    ]
    yield grid(None, [(tag("span", x, "muted"), text) for x, text in rows if text], (1, 4), "ll")
    if result.notices:
        yield tag("h3", "Notices")
        yield bullets(notice.message for notice in result.notices)


def _size(table: Table) -> str:
    return f"{counted(len(table), 'row')}, {counted(len(table.columns), 'column')}"
