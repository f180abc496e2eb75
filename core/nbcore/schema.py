"""Checks stored values against their declared types, and words a fault as a `Refusal`.

The checking is pydantic's. It takes a tenth of a second to import, so it is fetched on first use.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from nbcore.messages import Refusal, quoted

if TYPE_CHECKING:
    from pydantic import TypeAdapter

_Value = TypeVar("_Value")
# By the type of pydantic's error, or else by that type's first word.
_FAULTS = {
    "missing": "is missing. Add it.",
    "string_too_long": "is longer than {max_length:,} characters. Shorten it.",
    **dict.fromkeys(("string_pattern_mismatch", "string_too_short"), "is empty. Fill it in."),
    "too_long": "has more than {max_length:,} items. Remove some.",
    "too_short": "has too few items. Give at least {min_length:,}.",
    "string": "must be a text. Put it in quotes.",
    **dict.fromkeys(("list", "tuple"), "must be a list. Put it in [brackets]."),
    **dict.fromkeys(("dict", "model", "dataclass"), "must be a table of keys."),
    **dict.fromkeys(("greater", "less", "finite"), "holds a number that is out of range."),
}


class Checked:
    """In `Annotated`, adds constraints of pydantic's core schema, without importing pydantic."""

    def __init__(self, **constraints: object) -> None:
        self._constraints = constraints

    def __get_pydantic_core_schema__(self, source: object, handler: Any) -> object:
        return {**handler(source), **self._constraints}


class Prepared:
    """In `Annotated`, passes the stored value through a function before it is checked."""

    def __init__(self, function: Callable[[Any], object]) -> None:
        self._function = function

    def __get_pydantic_core_schema__(self, source: object, handler: Any) -> object:
        from pydantic_core.core_schema import no_info_before_validator_function

        return no_info_before_validator_function(self._function, handler(source))


class Tagged:
    """In `Annotated`, picks a union's member by this key, so that a fault is that member's."""

    def __init__(self, key: str) -> None:
        self._key = key

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> object:
        from pydantic import Field

        return handler.generate_schema(Annotated[source, Field(discriminator=self._key)])


# A list or a table of keys that stops at its first bad item, of what may be millions.
Items = Annotated[list[_Value], Checked(fail_fast=True)]
Keyed = Annotated[dict[str, _Value], Checked(fail_fast=True)]


def validated(kind: type[_Value], stored: object) -> _Value:
    """`stored`, as JSON or TOML gave it, made into a `kind`; or a refusal of its first fault.

    >>> validated(dict[str, list[int]], {"counts": [1, "many"]})
    Traceback (most recent call last):
    nbcore.messages.Refusal: “counts” holds the wrong sort of value.
    """
    from pydantic import ValidationError

    try:
        value: _Value = _adapter(kind).validate_python(stored)  # type: ignore[arg-type]
    except ValidationError as error:
        raise Refusal(_worded(error.errors(include_url=False, include_input=False)[0])) from None
    return value


@cache
def _adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def _worded(error: Mapping[str, Any]) -> str:
    """Such as `step 2, question: “hint” is missing. Add it.`"""
    path = [each for each in error["loc"] if each != "[key]"]
    details, sort = error.get("ctx", {}), error["type"]
    fault = str(details.get("error", ""))  # A value's own check has put that into words.
    if not fault:
        while path and isinstance(path[-1], int):
            path.pop()
        words = _FAULTS.get(sort) or _FAULTS.get(sort.partition("_")[0])
        subject = quoted(str(path.pop())) if path else "It"
        fault = f"{subject} {(words or 'holds the wrong sort of value.').format(**details)}"
    steps = (
        f" {each + 1}" if isinstance(each, int) else f", {quoted(each)[1:-1]}" for each in path
    )
    return f"{''.join(steps).lstrip(', ')}: {fault}" if path else fault
