"""Lays the table out in the roomiest form that fits a width."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from PySide6.QtGui import QFont

from nbcore.bayes.working import Stage
from nbgui.widgets.painting import DOT_ROOM
from nbgui.widgets.stepper.content import Content
from nbgui.widgets.stepper.fonts import Fonts, advance, fonts_for

HEADING_MARGIN = 8
_MOST_LARGE_ROWS = 6
_LINES_A_ROW = 1.7
_LONGEST_NOTE = "0.0000 ÷ 0.0000"


class Heading(Enum):
    """Where a step's symbol goes: after its name, under it, or over it beside the number."""

    AFTER = auto()
    UNDER = auto()
    OVER = auto()


@dataclass(frozen=True)
class Form:
    heading: Heading
    # Whether the normalizer is a row under the joints, which saves its column.
    sums_below: bool = False
    scale: float = 1.0


_ROOMY = (*map(Form, Heading), Form(Heading.UNDER, sums_below=True))
_TIGHT = tuple(Form(Heading.OVER, True, scale) for scale in (1, 0.92, 0.85, 0.77, 0.7))


@dataclass(frozen=True, eq=False)
class Plan:
    form: Form
    fonts: Fonts
    posterior_font: QFont
    # Left of a cell's text; and right of it, where the sign before the next cell goes.
    padding: int
    sign_room: int
    names_width: int
    # By stage. A step with no column has 0.
    widths: tuple[int, ...]
    # What each factor needs, and the room that those in view share.
    factor_widths: tuple[int, ...]
    factor_room: int
    # Each step's plain line, wrapped.
    lines: tuple[tuple[str, ...], ...]
    has_notes: bool
    heading_height: int
    row_height: int


@lru_cache(maxsize=64)
def plan_for(content: Content, font: QFont, width: int) -> Plan:
    """Short of room, headings stack, the normalizer moves, factors fold and the type shrinks."""
    tries = [(form, True) for form in (*_ROOMY, _TIGHT[0]) if content.factors]
    tries += [(form, False) for form in (*_ROOMY, *_TIGHT)]
    for form, has_factors in tries:
        if (needs := _Needs(content, font, form, has_factors)).total <= width:
            break
    return needs.plan(width)


@lru_cache(maxsize=16)
def plan_for_factors(content: Content, font: QFont, width: int) -> Plan:
    """For the names and the factors alone, of which as many are in view as fit."""
    return _Needs(content, font, Form(Heading.AFTER), has_factors=True).factors_plan(width)


class _Needs:
    """The least widths of one form."""

    def __init__(self, content: Content, font: QFont, form: Form, has_factors: bool) -> None:
        self._content, self._form = content, form
        self._fonts = fonts = fonts_for(font, form.scale)
        is_tight = form.heading is Heading.OVER
        self._padding, self._sign_room = (6, fonts.line - 3) if is_tight else (12, fonts.line + 2)
        is_large = not form.sums_below and len(content.names) <= _MOST_LARGE_ROWS
        self._posterior_font = fonts.figure if is_large else fonts.strong
        self._widths = [self._step_width(stage) for stage in Stage]
        self._factors = list(map(self._factor_width, content.factors if has_factors else ()))
        self._whole_names = max(advance(fonts.body, name) for name in content.names) + DOT_ROOM + 4
        self._names = min(self._whole_names, (8 if form.scale == 1 else 6) * fonts.line)
        self.total = self._names + sum(self._widths) + sum(self._factors)

    def factors_plan(self, width: int) -> Plan:
        names, line = min(self._whole_names + 8, width // 3), self._fonts.line
        return replace(
            self.plan(self.total),
            names_width=names,
            widths=(0,) * len(Stage),
            factor_room=width - names,
            has_notes=False,
            heading_height=self._heading_height(0),
            row_height=round(line * _LINES_A_ROW),
        )

    def plan(self, width: int) -> Plan:
        fonts, content, spare = self._fonts, self._content, max(width - self.total, 0)
        names = min(self._whole_names, self._names + spare)
        share = (spare - names + self._names) // (len(Stage) + len(self._factors) + 1)
        names += min(share, fonts.line)
        room = sum(self._factors) + share * len(self._factors)
        widths = _levelled(self._widths, width - names - room)
        lines = tuple(
            _wrapped(step.line, fonts.caption, each - self._padding - 4) if each else ()
            for step, each in zip(content.steps, widths, strict=True)
        )
        noted = min(widths) - self._padding >= advance(fonts.caption, _LONGEST_NOTE)
        has_notes = content.has_notes and noted
        is_large = self._posterior_font is fonts.figure
        return Plan(
            self._form,
            fonts,
            self._posterior_font,
            self._padding,
            self._sign_room,
            names,
            tuple(widths),
            tuple(self._factors),
            room,
            lines,
            has_notes,
            self._heading_height(max(map(len, lines))),
            round(fonts.line * (3.1 if has_notes else 2.1 if is_large else _LINES_A_ROW)),
        )

    def _heading_height(self, wrapped: int) -> int:
        below = wrapped + (self._form.heading is not Heading.AFTER)
        if self._factors:
            below = max(below, max(map(len, self._content.factors)) - 1)
        return self._fonts.disc + 4 + below * self._fonts.line + 2 * HEADING_MARGIN - 2

    def _step_width(self, stage: Stage) -> int:
        fonts, steps = self._fonts, self._content.steps
        if stage is Stage.NORMALIZER and self._form.sums_below:
            return 0
        step, disc = steps[stage], fonts.disc + 6
        title, symbol = advance(fonts.strong, step.title), advance(fonts.caption, step.symbol)
        heading = {
            Heading.AFTER: disc + title + 6 + symbol,
            Heading.UNDER: max(disc + title, symbol),
            Heading.OVER: max(disc + symbol, title),
        }[self._form.heading]
        word = max(advance(fonts.caption, each) for each in step.line.split())
        font = self._posterior_font if stage is Stage.POSTERIOR else fonts.strong
        figure = advance(font, step.figure)
        if step.marked:
            mark = fonts.mark_width("MAP" if stage is Stage.POSTERIOR else "ML")
            figure = max(figure, advance(font, step.marked) + 4 + mark)
        if stage is Stage.JOINT and self._form.sums_below:
            figure = max(figure, advance(font, steps[Stage.NORMALIZER].figure))
        end = self._padding if stage is Stage.POSTERIOR else 4
        has_sign = stage <= Stage.JOINT and not (stage is Stage.JOINT and self._form.sums_below)
        return self._padding + max(
            heading + end, word + 4, figure + (self._sign_room if has_sign else end)
        )

    def _factor_width(self, lines: tuple[str, ...]) -> int:
        fonts, (name, *rest) = self._fonts, lines
        title = max(advance(fonts.strong, name), *(advance(fonts.caption, each) for each in rest))
        figure = advance(fonts.strong, self._content.factor_figure) + self._sign_room
        return self._padding + max(min(title, 11 * fonts.line) + 4, figure)


def _levelled(needs: Sequence[int], total: int) -> list[int]:
    """Widens the narrowest first, until they fill `total`. A width of 0 stays so."""
    raised = sorted(filter(None, needs))
    while raised and raised[-1] * len(raised) > total:
        total -= raised.pop()
    level = total // len(raised) if raised else 0
    return [need and max(need, level) for need in needs]


def _wrapped(text: str, font: QFont, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text.split():
        if lines and advance(font, longer := f"{lines[-1]} {word}") <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    return tuple(lines)
