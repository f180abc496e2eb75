"""The page that stands alone. Each part is bounded, so that the whole needs little shrinking."""

from collections.abc import Iterator
from functools import partial

from nbcore.formatting import are_few
from nbcore.insight.importance import importances
from nbcore.insight.rates import Band, Rates
from nbcore.messages import counted, quoted
from nbcore.wording import columns, decisions, rivals
from nbcore.wording import report as wording
from nbcore.wording.rates import band_name
from nbcore.wording.verdict import in_brief
from nbgui.colors import LIGHT
from nbgui.plots.canvas import short
from nbgui.plots.gain import draw_gain
from nbgui.report import details
from nbgui.report.markup import (
    Cell,
    Html,
    bar,
    boxes,
    bullets,
    grid,
    joined,
    label,
    para,
    picture,
    tag,
)
from nbgui.report.matter import Matter

_LEADERS, _DOUBTS, _MISTAKES = 5, 5, 6
_NAME_LETTERS, _VALUE_LETTERS = 100, 44
# In letters: the doubts together, past the first.
_ROOM_FOR_DOUBTS = 700
_CURVE_WIDTH, _LOW_CURVE, _HIGH_CURVE, _BAR = 424, 176, 204, 72


def first_page(matter: Matter) -> Html:
    """All but its head and its foot."""
    parts = (
        _verdict,
        _decision if matter.is_decided else _answers,
        _matters_most,
        _rivals,
        _doubts,
    )
    return boxes(*([Cell(joined(part(matter)), "part")] for part in parts), style="apart")


def _verdict(matter: Matter) -> Iterator[Html]:
    payoff = matter.payoff
    is_list = matter.is_decided and payoff.rule.way == "top" and payoff.can_be_judged
    sentence, beside = wording.list_verdict(payoff) if is_list else in_brief(matter.result)
    yield label("The verdict", "over")
    yield para(sentence, "lead")
    yield para(beside, "muted")


def _answers(matter: Matter) -> Iterator[Html]:
    title, parts = details.answers(matter.result, _MISTAKES)
    yield label(title, "part")
    yield from parts


def _decision(matter: Matter) -> Iterator[Html]:
    payoff = matter.payoff
    sentence, beside = decisions.verdict(payoff)
    yield label("The decision", "over")
    yield para(sentence, "lead")
    if not payoff.can_be_judged:
        yield para(beside, "muted")
        return
    remarks = beside, decisions.untested_rows(payoff)
    yield para(" ".join(filter(None, remarks)), "muted")
    if payoff.rule.way == "table":
        yield para(" ".join([decisions.table_in_words(payoff), *decisions.working(payoff)]), "note")
        return
    draw = partial(draw_gain, payoff.curve(), payoff.cut, payoff.rule.positive, matter.followed)
    figures = [(name, tag("span", value, "strong")) for name, value in decisions.figures(payoff)]
    side = [grid(None, figures, (5, 3), "lr", "grid snug")]
    if lift := wording.lift(payoff):
        tile = joined([para(lift[0], "big"), para(lift[1], "muted")])
        side.insert(0, boxes([Cell(tile, "tile")]))
    size = _CURVE_WIDTH, _LOW_CURVE if matter.brief.conclusion.strip() else _HIGH_CURVE
    curve = picture(draw, size, f"The gain curve. {sentence}")
    yield boxes([curve, Cell(joined(side), "gutter")], widths=(65, 35), style="spaced")
    yield para(" ".join(decisions.working(payoff)), "note")


def _matters_most(matter: Matter) -> Iterator[Html]:
    index, shown = matter.followed, matter.leaders[:_LEADERS]
    wanted, ranked = quoted(matter.payoff.rule.positive, 16), importances(matter.result)

    pairs = {leader: leader.extremes(index, _LEADERS // len(shown)) for leader in shown}
    # Counts and percentages do not mix in one table.
    as_counts = any(x and are_few(x.rows) for own in pairs.values() for pair in own for x in pair)

    def cell(rates: Rates, band: Band | None) -> str:
        if band is None:
            return ""
        value = short(band_name(band, quotes=True), _VALUE_LETTERS)
        return joined([f"{value}: ", tag("b", wording.rate(rates, band, index, as_counts))])

    rows = []
    for leader in shown:
        named = short(leader.rates.column, _NAME_LETTERS), bar(_BAR * leader.length, LIGHT.bar)
        for at, pair in enumerate(pairs[leader]):
            rows.append([*(("", "") if at else named), *(cell(leader.rates, x) for x in pair)])
    headings = "Column", "Influence", f"Where {wanted} is commonest", "Where it is rarest"
    yield label("What matters most", "part")
    yield grid(headings, rows, (36, 13, 27, 24), "llll", "grid snug")
    model = matter.result.model
    count, listed = len(model.columns), sum(each.rates.column in model.columns for each in shown)
    notes = (
        wording.rates_key(matter.result, shown[0].rates, index),
        f"These are {listed} of {count:,} columns." if count > listed else "",
        columns.together_note(model),
        columns.leader_note(ranked),
    )
    yield para(" ".join(filter(None, notes)), "note")


def _rivals(matter: Matter) -> Iterator[Html]:
    yield label("Would another model do better?", "part")
    if (standings := matter.standings) is None:
        yield para(wording.NO_RIVALS)
        return
    headings, *rows = rivals.table(standings)
    marked = [
        [Cell(text, "own" if each is standings.own else "") for text in row]
        for each, row in zip(standings.rows, rows, strict=True)
    ]
    figures = len(headings) - 1
    yield para(rivals.verdict(standings))
    yield grid(headings, marked, (6, *[5] * figures), "l" + "r" * figures, "grid snug")
    waiting = [f"{rivals.title(name)} was not run." for name in standings.waiting]
    yield para(" ".join([wording.RIVALS_KEY, *waiting, *rivals.notes(standings)]), "note")


def _doubts(matter: Matter) -> Iterator[Html]:
    doubts, others = wording.doubts(matter.payoff, matter.is_decided)
    shown = doubts[:_DOUBTS]
    while sum(map(len, shown[1:])) > _ROOM_FOR_DOUBTS:
        shown.pop()
    yield label("Doubts", "part")
    yield bullets(shown)
    # The last doubt is true of any model.
    left = {"more doubt": max(len(doubts) - len(shown) - 1, 0), "routine notice": others}
    if rest := " and ".join(counted(count, noun) for noun, count in left.items() if count):
        place = "under “Data and choices”"
        place += "" if "method" in matter.brief.sections else " in the full report"
        yield para(f"Not shown here: {rest}, {place}.", "note")
