"""An option is declared once: as a field of a dataclass, annotated with its flags.

    smoothing: Annotated[float, Flag("--smoothing", "ALPHA", "added to each count", float)] = 1.0

Its key in JSON, its flag on the command line, and its place in a copied command all follow.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import MISSING, Field, dataclass, fields
from functools import partial
from typing import Any

from nbcore.formatting import exact
from nbcore.messages import Refusal, quoted


def _once(value: object) -> list[str]:
    return [exact(value) if isinstance(value, float) else str(value)]


@dataclass(frozen=True)
class Flag:
    name: str
    # What stands for its value in the help: nothing for a switch, or a word for each of several.
    metavar: str | tuple[str, ...]
    help: str
    # From what was typed to the option's value. A flag that `repeats` gets a list of all that was.
    parse: Callable[[Any], object] = str
    # The reverse: what to type after each use of the flag.
    spell: Callable[[Any], Iterable[str | Sequence[str]]] = _once
    repeats: bool = False
    # Whether a copied command gives it even at its default.
    always: bool = False
    # Whether it gives one item of a list, in turn with the option's other flags. `parse` and
    # `spell` are then for one item.
    in_turn: bool = False


repeatable = partial(Flag, repeats=True)


def switch(name: str, purpose: str, value: object = True) -> Flag:
    """A flag that takes no value, and sets its option to `value`."""
    return Flag(name, "", purpose, lambda _: value, lambda given: [()] if given == value else [])


def pairs(name: str, form: str, purpose: str, parse: Callable[[str, str], object]) -> Flag:
    """A flag such as `--kind COLUMN=KIND`. `parse` takes the two sides, and gives the value."""

    def parsed(typed: list[str]) -> dict[str, object]:
        found: dict[str, str] = {}
        for text in typed:
            # From the right, since a name such as <=50K may hold the sign too.
            key, sign, value = text.rpartition("=")
            if not sign:
                raise Refusal(f"{name} takes {form}, but got {quoted(text)}.")
            if found.setdefault(key, value) != value:
                raise Refusal(f"{name} is given twice for {quoted(key)}. Keep one.")
        return {key: parse(key, value) for key, value in found.items()}

    def spelled(given: object) -> list[str]:
        items = given.items() if isinstance(given, dict) else ()
        return [f"{key}={_once(value)[0]}" for key, value in items]

    return repeatable(name, form, purpose, parsed, spelled)


def flags_of(options: Any) -> Iterator[tuple[Field[Any], Flag]]:
    """Each flag of a dataclass, with its field."""
    for field in fields(options):
        notes = getattr(field.type, "__metadata__", ())
        yield from ((field, flag) for flag in notes if isinstance(flag, Flag))


def default_of(field: Field[Any]) -> object:
    """`dataclasses.MISSING`, if the option is required."""
    return field.default if field.default_factory is MISSING else field.default_factory()


def changed(options: Any) -> dict[str, Any]:
    """The options that are not at their defaults, by name."""
    values = ((field, getattr(options, field.name)) for field in fields(options))
    return {field.name: value for field, value in values if value != default_of(field)}
