"""The whole working as a document to paste: plain text, Markdown or LaTeX."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from nbcore.bayes import formula
from nbcore.bayes.styles import Shown
from nbcore.bayes.working import Column, Stage, Working
from nbcore.messages import names
from nbcore.wording.asides import Aside
from nbcore.wording.latex.formulas import display, math
from nbcore.wording.latex.tables import tabulars
from nbcore.wording.latex.text import Set, prose, text
from nbcore.wording.steps import MAP_MEANING, ML_MEANING, WorkedStep, conclusion, steps

_MOST_COLUMNS = 10
# In points. Two such names, and the notation around them, fit on one line of a formula.
_WIDEST_NAME = 125

Cell = TypeVar("Cell")


@dataclass(frozen=True)
class Extras:
    """A problem's own conclusion, and the working that it has after and before the five steps."""

    lead: str = ""
    after: Sequence[Aside] = ()
    before: Sequence[Aside] = ()


_NO_EXTRAS = Extras()


def sections(working: Working, extras: Extras) -> list[WorkedStep | Aside]:
    return [*extras.before, *steps(working), *extras.after]


def rows_of(working: Working) -> list[list[str]]:
    """The table as text, with its headings."""
    return _rows(working, formula.one_line, lambda shown: shown.text)


def as_text(working: Working, extras: Extras = _NO_EXTRAS) -> str:
    rows = rows_of(working)
    blocks = [extras.lead or conclusion(working), _aligned(rows), "\n".join(_footnotes(working))]
    for step in sections(working, extras):
        blocks.append("\n".join([formula.one_line(step.title), step.sentence, _indented(step)]))
    return "\n\n".join(blocks)


def as_markdown(working: Working, extras: Extras = _NO_EXTRAS) -> str:
    """With a pipe table. Formulas are code blocks, which every renderer shows as they are."""
    head, *body = _rows(working, _markdown, lambda shown: _markdown(shown.text))
    rule = ["---", *["---:"] * (len(head) - 1)]
    blocks = [
        _markdown(extras.lead or conclusion(working)),
        "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body)),
        "\n".join(f"- {_markdown(note)}" for note in _footnotes(working)),
    ]
    for step in sections(working, extras):
        blocks += [f"### {_markdown(step.title)}", _markdown(step.sentence), _indented(step)]
    return "\n\n".join(blocks)


def as_latex(working: Working, extras: Extras = _NO_EXTRAS) -> str:
    """A fragment for a document that loads amsmath. Names too long for the page become symbols."""
    hypotheses = _symbols("H", working.table.hypotheses)
    factors = _symbols("e", [_title(each) for each in working.columns[1:-3]])
    symbols = factors | hypotheses
    rows = _rows(working, lambda words: text(symbols.get(words, words)), _latex_figure)

    def short(piece: formula.Piece) -> formula.Piece:
        if not isinstance(piece, formula.Words):
            return piece
        return hypotheses.get(piece.text, piece if text(piece.text).width <= _WIDEST_NAME else "E")

    # The normalizer has its own step, so it gets no table to itself.
    unsummed = rows[:-1] if len(rows) == len(working.table.hypotheses) + 2 else rows
    pieces = min(tabulars(rows), tabulars(unsummed), key=len)
    blocks = [
        "% Needs \\usepackage{amsmath}\n\\begingroup\\raggedright\\allowdisplaybreaks",
        prose(extras.lead or conclusion(working)),
        *(prose(f"{symbol} is “{name}”.") for name, symbol in symbols.items()),
        *(f"\\medskip\n{piece}" for piece in pieces),
        "\\medskip\n" + "\n".join(map(prose, _footnotes(working))),
    ]
    for step in sections(working, extras):
        lines = display(tuple(map(short, line)) for line in (step.formula, *step.worked))
        blocks.append(f"\\paragraph{{{prose(step.title)}}} {prose(step.sentence)}\n{lines}")
    return "\n\n".join([*blocks, "\\endgroup"])


def _indented(step: WorkedStep | Aside) -> str:
    return "\n".join(f"    {formula.as_text(line)}" for line in (step.formula, *step.worked))


def _symbols(letter: str, given: Sequence[str]) -> dict[str, str]:
    """Such as H₁, H₂ … for each name, if any of them is too wide."""
    if all(text(name).width <= _WIDEST_NAME for name in given):
        return {}
    return {name: formula.subscripted(letter, at) for at, name in enumerate(given, 1)}


def _title(column: Column) -> str:
    return f"{column.title}, {column.note}" if column.note else column.title


def _latex_figure(shown: Shown) -> Set:
    latex, width = math((shown.text,))
    return Set(f"${latex}$", width)


def _rows(
    working: Working, words: Callable[[str], Cell], figure: Callable[[Shown], Cell]
) -> list[list[Cell]]:
    """The table with its headings, on its side if it would be too wide for a page."""
    columns, hypotheses = working.columns, working.table.hypotheses
    rows = [[words(working.nouns.hypothesis.capitalize()), *(words(_title(c)) for c in columns)]]
    for row, name in enumerate(hypotheses):
        rows.append([words(name), *(figure(working.cell(row, column)) for column in columns)])
    total = (figure(working.normalizer()) if c.stage is Stage.JOINT else words("") for c in columns)
    rows.append([words(working.normalizer_title), *total])
    if len(columns) > max(_MOST_COLUMNS, len(hypotheses)):
        return [list(cells) for cells in zip(*rows, strict=True)]
    return rows


def _footnotes(working: Working) -> list[str]:
    table = working.table
    notes = []
    if not working.unknown.map:
        notes.append(f"MAP ({MAP_MEANING}): {names(table.map, len(table.map))}.")
    if not working.ruled_out and not working.unknown.ml:
        notes.append(f"ML ({ML_MEANING}): {names(table.ml, len(table.ml))}.")
    return notes + working.remarks()


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$~#]", r"\\\g<0>", formula.one_line(text))


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(_width, cells)) for cells in zip(*rows, strict=True)]
    lines = []
    for name, *cells in rows:
        figures = zip(cells, widths[1:], strict=True)
        padded = [" " * (width - _width(cell)) + cell for cell, width in figures]
        lines.append("  ".join([name + " " * (widths[0] - _width(name)), *padded]).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    """In a fixed-width font, where 日 takes two places and a combining accent none."""
    return sum(
        0 if unicodedata.combining(each) else 2 if unicodedata.east_asian_width(each) in "WF" else 1
        for each in text
    )
