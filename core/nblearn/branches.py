"""Wording that follows the numbers: `{if condition}this{else}that{end}`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from nbcore.formatting import UNDEFINED
from nbcore.messages import Refusal, quoted
from nblearn.conditions import holds, names_in, subject_of
from nblearn.values import HIDDEN, Values

_TAG = re.compile(r"\{\{|\}\}|\{(?:if\b(?![.-])([^{}]*)|else|end)\}")
_DEEPEST = 8


@dataclass
class _Fork:
    condition: str
    # What is said if it holds; and after an {else}, if it does not.
    ways: list[list["str | _Fork"]] = field(default_factory=lambda: [[]])


def chosen(source: str, values: Values) -> str:
    """The source with each fork decided. One that turns on a hidden value is a question mark.

    >>> from nblearn.values import count
    >>> chosen("{n} {if [n] = 1}row{else}rows{end}", Values({"n": count(2)}))
    '{n} rows'
    """
    return "".join(_chosen(_parsed(source), values)) if "{" in source else source


def conditions_in(source: str) -> list[str]:
    return [each.condition for each in _walked(_parsed(source)) if isinstance(each, _Fork)]


def stretches(source: str) -> list[str]:
    """The text between the tags, of every branch."""
    return [each for each in _walked(_parsed(source)) if isinstance(each, str)]


def wordings(source: str) -> Iterator[str]:
    """All that it could come to, which may be very many."""
    return _wordings(_parsed(source))


@lru_cache(maxsize=512)
def _parsed(source: str) -> list[str | _Fork]:
    whole = _Fork("")
    opened, start = [whole], 0
    for tag in _TAG.finditer(source):
        if tag[0] in ("{{", "}}"):
            continue
        fork = opened[-1]
        fork.ways[-1].append(source[start : tag.start()])
        start = tag.end()
        if tag[1] is not None:
            if len(opened) > _DEEPEST:
                raise Refusal(f"{quoted(tag[0])} is nested more than {_DEEPEST} deep. Nest fewer.")
            opened.append(_Fork(" ".join(tag[1].split())))
            fork.ways[-1].append(opened[-1])
        elif fork is whole or (tag[0] == "{else}" and fork.ways[1:]):
            raise Refusal(f"{quoted(tag[0])} has no {{if …}} of its own. Add one, or remove it.")
        elif tag[0] == "{else}":
            fork.ways.append([])
        else:
            opened.pop()
    if opened[1:]:
        raise Refusal(f"{quoted(f'{{if {opened[-1].condition}}}')} never ends. Add an {{end}}.")
    return [*whole.ways[0], source[start:]]


def _chosen(way: list[str | _Fork], values: Values) -> Iterator[str]:
    for each in way:
        if isinstance(each, str):
            yield each
        elif (truth := holds(each.condition, values)) is None:
            asked = (subject_of(each.condition), *names_in(each.condition))
            yield HIDDEN if any(map(values.is_hidden, asked)) else UNDEFINED
        elif truth or each.ways[1:]:
            yield from _chosen(each.ways[not truth], values)


def _walked(way: list[str | _Fork]) -> Iterator[str | _Fork]:
    for each in way:
        yield each
        for inner in each.ways if isinstance(each, _Fork) else ():
            yield from _walked(inner)


def _wordings(way: list[str | _Fork]) -> Iterator[str]:
    if not way:
        yield ""
    elif isinstance(first := way[0], str):
        yield from (first + rest for rest in _wordings(way[1:]))
    else:
        for inner in [*first.ways, []][:2]:
            yield from _wordings(inner + way[1:])
