"""The steps on a command line."""

import re
from collections.abc import Sequence

from nbcore.formulas.parser import parse
from nbcore.formulas.spelling import name_text
from nbcore.messages import Refusal, located, quoted
from nbcore.options import Flag
from nbcore.preparing.steps import Correct, Derive, DropCopies, Step, Where

_NAMED = re.compile(r"\s*+\[((?:[^\]]|\]\])*+)\]\s*+=(.*)|([^=]*+)=(.*)", re.DOTALL)


def _split(flag: str, typed: str, form: str) -> tuple[str, str]:
    """At the first =, unless the name is in brackets."""
    if not (found := _NAMED.fullmatch(typed)):
        raise Refusal(f"{flag} takes {form}, but got {quoted(typed)}.")
    bracketed, after, bare, rest = found.groups()
    return (bare.strip(), rest) if bracketed is None else (bracketed.replace("]]", "]"), after)


def _joined(name: str, rest: str) -> str:
    return f"{name_text(name) if '=' in name or name[0] in '[-' else name}={rest}"


def _derive(typed: str) -> Derive:
    name, formula = _split("--derive", typed, "NAME=FORMULA")
    with located(f"In the formula of {quoted(name, 40)}"):
        return Derive(name, formula.strip())


def _where(typed: str) -> Where:
    with located(f"In the filter {quoted(typed, 40)}"):
        return Where(typed)


def _correct(typed: Sequence[str]) -> Correct:
    column, value = _split("--correct", typed[0], "COLUMN=VALUE and a formula")
    with located(f"In the correction of {quoted(column, 40)}"):
        return Correct(column, value, typed[1].strip())


def _ignoring(typed: str) -> DropCopies:
    """Names are listed as a function's values are."""
    try:
        parts = parse(f"blank(0, {typed})").root.arguments[1:]
    except Refusal:
        parts = ()
    if not parts or any(each.sort != "name" for each in parts):
        form = "names with commas between them, such as id, [row number]"
        raise Refusal(f"--drop-copies-ignoring takes {form}, but got {quoted(typed)}.")
    return DropCopies(ignoring=tuple(each.word for each in parts))


def _spelled(step: Step) -> tuple[str, str | Sequence[str]]:
    if isinstance(step, Derive):
        return "--derive", _joined(step.name, step.formula)
    if isinstance(step, Where):
        return "--where", step.formula
    if isinstance(step, Correct):
        return "--correct", (_joined(step.column, step.value), step.formula)
    if step.ignoring:
        return "--drop-copies-ignoring", ", ".join(map(name_text, step.ignoring))
    return "--drop-copies", ()


STEP_FLAGS = tuple(
    Flag(
        name,
        metavar,
        purpose,
        read,
        lambda step, own=name: [words for flag, words in [_spelled(step)] if flag == own],  # type: ignore[misc]
        in_turn=True,
    )
    for name, metavar, purpose, read in (
        ("--derive", "NAME=FORMULA", "a column by formula, also made in new files", _derive),
        ("--where", "FORMULA", "the rows to keep", _where),
        ("--correct", ("COLUMN=VALUE", "FORMULA"), "a new value in that one row", _correct),
        ("--drop-copies", "", "keep the first of rows that are alike", lambda _: DropCopies()),
        ("--drop-copies-ignoring", "COLUMNS", "the same, but for such as an ID", _ignoring),
    )
)
