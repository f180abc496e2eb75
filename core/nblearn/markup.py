"""A lesson's own small notation: `{value}`, `[[term]]`, `**bold**` and `[top // bottom]`.

`branches` has `{if …}`, which is decided first. Everything else is text, and is escaped wherever
it could be taken for HTML.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise

from nbcore.bayes.digits import checkable
from nbcore.bayes.formula import Formula, Piece, Ratio, Words, number
from nbcore.bayes.styles import DIGITS, Shown, Style
from nbcore.messages import Refusal, quoted
from nblearn.branches import chosen, conditions_in, stretches
from nblearn.conditions import names_in
from nblearn.values import Values

_SLOT = re.compile(r"\{\{|\}\}|(= )?\{([^{}]*)\}|[{}]")
_NAME = re.compile(r"([a-z][a-z0-9.-]*)(:[%/])?")
_TERM = re.compile(r"\[\[([a-z0-9-]+)(?:\|([^\[\]{}]+))?\]\]")
_BRACKETED = re.compile(r"\[\[([^\[\]|]*)[^\[\]]*\]{0,2}")
_STRONG = re.compile(r"\*\*(.+?)\*\*")
_FRACTION = re.compile(r"\[([^\[\]]+?)//([^\[\]]+)\]")
_UNBROKEN = re.compile(r"\b[Pp]\([^()<>]{1,30}\)|\b[A-Za-z] − 1\b|\b1 ÷ ")
_OPERATOR = re.compile(" [×÷/+−] |[²³]")
_WORD = re.compile(r"\b(?!exp\b|ln\b)[^\W\d²³]")
_STYLES = {None: Style.DECIMALS, ":%": Style.PERCENTAGES, ":/": Style.FRACTIONS}


@dataclass(frozen=True)
class Slot:
    """Where a value goes. `is_result` if an equals sign led up to it."""

    name: str
    style: Style
    is_result: bool


@lru_cache(maxsize=512)  # A slider changes the values, never the source.
def split(source: str) -> tuple[str | Slot, ...]:
    return tuple(_split(source))


def _split(source: str) -> Iterator[str | Slot]:
    start = 0
    for found in _SLOT.finditer(source):
        yield source[start : found.start()]
        start = found.end()
        if found[0] in ("{{", "}}"):
            yield found[0][0]
        elif named := _NAME.fullmatch(found[2] or ""):
            yield Slot(named[1], _STYLES[named[2]], bool(found[1]))
        else:
            raise Refusal(
                f"{quoted(found[0].removeprefix('= '))} does not name a value. Write one like "
                "{posterior.1} or {posterior.1:%}, and a brace itself as {{ or }}."
            )
    yield source[start:]


def value_names(source: str) -> list[str]:
    """Those that any branch shows, and those that the conditions read."""
    slots = (each for text in stretches(source) for each in split(text) if isinstance(each, Slot))
    read = (name for condition in conditions_in(source) for name in names_in(condition))
    return [*(each.name for each in slots), *read]


def term_keys(source: str) -> list[str]:
    return [found[1] for found in _TERM.finditer("".join(stretches(source)))]


def broken_links(source: str) -> list[tuple[str, str]]:
    """Whatever starts as a link and is none, each with the key that it seems to mean.

    >>> broken_links("[[prior]], [[Bayes rule|it]]")
    [('[[Bayes rule|it]]', 'bayes-rule')]
    """
    found = _BRACKETED.finditer(_TERM.sub("", "".join(stretches(source))))
    return [(each[0], "-".join(each[1].casefold().split())) for each in found]


def sole_name(source: str) -> str | None:
    """The value's name, where the source is one value and nothing else."""
    if conditions_in(source):
        return None
    match [each for each in split(source.strip()) if each]:
        case [Slot(name=name)]:
            return name
    return None


def as_plain(source: str, values: Values) -> str:
    bare = _STRONG.sub(r"\1", _TERM.sub(lambda term: term[2] or term[1], chosen(source, values)))
    return " ".join(_filled(bare, values, escape=False).split())


def as_html(source: str, values: Values) -> str:
    """Paragraphs, in which a term links to its key. Values go in last, so they stay text."""
    paragraphs = _paragraphs(chosen(source, values))
    return "".join(f"<p>{_filled(each, values, escape=True)}</p>" for each in paragraphs)


@lru_cache(maxsize=64)
def _paragraphs(source: str) -> tuple[str, ...]:
    def term(found: re.Match[str]) -> str:
        return f'<a href="{found[1]}">{found[2] or found[1]}</a>'

    paragraphs = []
    for paragraph in re.split(r"\n\s*\n", source.strip()):
        marked = html.escape(" ".join(paragraph.split()), quote=False)
        marked = _UNBROKEN.sub(lambda found: _glued(found[0]), marked)
        paragraphs.append(_TERM.sub(term, _STRONG.sub(r"<b>\1</b>", marked)))
    return tuple(paragraphs)


def as_formula(source: str, values: Values) -> Formula:
    """`=` before a value turns into `≈` once that value, or one before it, is rounded."""
    return checkable(partial(_formula, _with_near_signs(chosen(source, values), values), values))


def _formula(source: str, values: Values, operand_digits: int) -> Formula:
    is_exact = True

    def pieces(text: str) -> Formula:
        nonlocal is_exact
        made: list[Piece] = []
        for each, following in pairwise((*split(text), "")):
            if isinstance(each, str):
                made.append(each)
                continue
            is_operand = not each.is_result or _OPERATOR.match(str(following))
            digits = operand_digits if is_operand else DIGITS
            shown = values.shown(each.name, each.style, digits)
            is_exact &= shown.exact
            if each.is_result:
                sign, figure = _equation(shown, is_exact).split(" ", 1)
                made[-1] = f"{made[-1]}{sign} "
                shown = Shown(figure)
            is_text = type(values.by_name.get(each.name)) is str
            made.append(Words(shown.text) if is_text else number(shown))
        return tuple(piece for piece in made if piece)

    before, *rest = _FRACTION.split(source)
    formula = list(pieces(before))
    for top, bottom, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        formula += [
            Ratio(pieces(top.strip() or " "), pieces(bottom.strip() or " ")),
            *pieces(after),
        ]
    return tuple(formula) or (" ",)


def _with_near_signs(source: str, values: Values) -> str:
    """Two sides that both hold values are only about equal, if either has a rounded one."""
    sides = source.split(" = ")
    slots = [[each for each in split(side) if isinstance(each, Slot)] for side in sides]
    for at in range(1, len(sides)):
        # Before a value that stands first, the sign is that value's to choose.
        is_open = slots[at - 1] and slots[at] and not sides[at].startswith("{")
        both = (*slots[at - 1], *slots[at]) if is_open else ()
        is_near = not all(values.shown(each.name, each.style).exact for each in both)
        sides[at] = f" {'≈' if is_near else '='} {sides[at]}"
    return "".join(sides)


def _glued(notation: str) -> str:
    """Such as P(A | B), which a line must not break."""
    return notation.replace(" ", "&nbsp;").replace("|&", "|\N{WORD JOINER}&")


def _filled(source: str, values: Values, *, escape: bool) -> str:
    """As in a formula, `=` turns into `≈` after a rounded value; but only until the next word."""
    texts, is_exact = [], True
    for each in split(source):
        if isinstance(each, Slot):
            shown = values.shown(each.name, each.style)
            is_exact &= shown.exact
            text = _equation(shown, is_exact) if each.is_result else shown.text
            texts.append(html.escape(text) if escape else text)
        else:
            is_exact |= bool(_WORD.search(each))
            texts.append(each)
    return "".join(texts)


def _equation(shown: Shown, is_exact: bool) -> str:
    if shown.exact:  # It may be a user's name, which can start with any sign.
        return f"{'=' if is_exact else '≈'} {shown.text}"
    return shown.equals
