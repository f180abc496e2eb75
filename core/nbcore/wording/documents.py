"""The whole working as a document to paste: plain text, Markdown or LaTeX."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from nbcore.bayes import formula
from nbcore.bayes.styles import Shown
from nbcore.bayes.working import Stage, Working
from nbcore.messages import names
from nbcore.wording.steps import MAP_MEANING, ML_MEANING, conclusion, steps

_MOST_COLUMNS = 10


def as_text(working: Working) -> str:
    rows = _rows(working, formula.one_line, lambda shown: shown.text)
    blocks = [conclusion(working), _aligned(rows), "\n".join(_footnotes(working))]
    for step in steps(working):
        lines = [f"    {formula.as_text(line)}" for line in (step.formula, *step.worked)]
        blocks.append("\n".join([step.title, step.sentence, *lines]))
    return "\n\n".join(blocks)


def as_markdown(working: Working) -> str:
    """With a pipe table. Formulas are code blocks, which every renderer shows as they are."""
    head, *body = _rows(working, _markdown, lambda shown: _markdown(shown.text))
    rule = ["---", *["---:"] * (len(head) - 1)]
    blocks = [
        _markdown(conclusion(working)),
        "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body)),
        "\n".join(f"- {_markdown(note)}" for note in _footnotes(working)),
    ]
    for step in steps(working):
        lines = [f"    {formula.as_text(line)}" for line in (step.formula, *step.worked)]
        blocks += [f"### {step.title}", _markdown(step.sentence), "\n".join(lines)]
    return "\n\n".join(blocks)


def as_latex(working: Working) -> str:
    """A fragment for a document that loads amsmath."""
    text = formula.latex_text
    rows = _rows(working, text, lambda shown: f"${formula.as_latex((shown.text,))}$")
    head, *body = [" & ".join(row) + r" \\" for row in rows]
    begin = rf"\begin{{tabular}}{{l{'r' * (len(rows[0]) - 1)}}}"
    blocks = [
        f"% Needs \\usepackage{{amsmath}}\n{text(conclusion(working))}",
        "\n".join([begin, head, r"\hline", *body, r"\end{tabular}"]),
        "\n".join(map(text, _footnotes(working))),
    ]
    for step in steps(working):
        lines = " \\\\\n".join(f"  &{formula.as_latex(f)}" for f in (step.formula, *step.worked))
        sentence = text(step.sentence).replace("(Σ)", r"($\Sigma$)")
        blocks.append(
            f"\\paragraph{{{step.title}}} {sentence}\n\\begin{{align*}}\n{lines}\n\\end{{align*}}"
        )
    return "\n\n".join(blocks)


def _rows(
    working: Working, words: Callable[[str], str], figure: Callable[[Shown], str]
) -> list[list[str]]:
    """The table with its headings, on its side if it would be too wide for a page."""
    columns, hypotheses = working.columns, working.table.hypotheses
    titles = (f"{each.title}, {each.note}" if each.note else each.title for each in columns)
    rows = [[words(working.nouns.hypothesis.capitalize()), *map(words, titles)]]
    for row, name in enumerate(hypotheses):
        rows.append([words(name), *(figure(working.cell(row, column)) for column in columns)])
    total = [figure(working.normalizer()) if c.stage is Stage.JOINT else "" for c in columns]
    rows.append([working.normalizer_title, *total])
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
