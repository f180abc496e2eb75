"""Makes a parser's flags from the declared options, and those options from what was typed."""

from argparse import SUPPRESS, Action, ArgumentParser, Namespace
from dataclasses import MISSING
from pathlib import Path
from typing import Any

from nbcore.messages import Refusal
from nbcore.model.recipe import Recipe
from nbcore.options import Flag, default_of, flags_of
from nbcore.preparing.flags import STEP_FLAGS
from nbcore.reading.reader import read_table
from nbcore.tables.options import ReadOptions
from nbcore.tables.table import Table

_TURNS = "turns"


class _InTurn(Action):
    """Keeps several flags in one list, in the order in which they were typed."""

    def __call__(
        self, parser: ArgumentParser, found: Namespace, typed: Any, option: str | None = None
    ) -> None:
        setattr(found, _TURNS, [*getattr(found, _TURNS, ()), (self.dest, typed)])


def add_flag(group: Any, flag: Flag, *, required: bool = False) -> None:
    """What was typed is kept under the flag's own name, and is absent if nothing was."""
    how: dict[str, Any] = {"action": "store_true"}
    if flag.metavar:
        how = {"action": "append" if flag.repeats else "store", "metavar": flag.metavar}
        how["nargs"] = None if isinstance(flag.metavar, str) else len(flag.metavar)
        how["type"] = flag.parse if flag.parse in (int, float) else str
    purpose = f"{flag.help} (repeatable)" if flag.repeats else flag.help
    if flag.in_turn:
        how = {"action": _InTurn, "metavar": flag.metavar or None, "nargs": how.get("nargs", 0)}
    group.add_argument(
        flag.name, dest=flag.name, default=SUPPRESS, required=required, help=purpose, **how
    )


def given(options: type, arguments: Namespace) -> dict[str, Any]:
    """The options of a dataclass that were typed, by name. Of two switches, the later wins."""
    declared = {flag.name: (field.name, flag) for field, flag in flags_of(options)}
    flags: dict[str, Flag] = {}
    for name, flag in filter(None, map(declared.get, vars(arguments))):
        if (other := flags.get(name)) and (other.metavar or flag.metavar):
            raise Refusal(f"{other.name} and {flag.name} contradict each other. Give only one.")
        flags[name] = flag
    found: dict[str, Any] = {
        name: flag.parse(getattr(arguments, flag.name)) for name, flag in flags.items()
    }
    for typed_name, typed in getattr(arguments, _TURNS, ()):
        if typed_name in declared:
            name, flag = declared[typed_name]
            found[name] = [*found.get(name, ()), flag.parse(typed)]
    return found


def add_reading(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading", "Each is worked out when left out.")
    for _, flag in flags_of(ReadOptions):
        add_flag(group, flag)


def add_steps(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("preparing", "Each is repeatable, and they apply in turn.")
    for flag in STEP_FLAGS:
        add_flag(group, flag)


def add_model(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the table to learn from")
    add_reading(parser)
    add_steps(parser)
    group = parser.add_argument_group("model")
    for field, flag in flags_of(Recipe):
        is_required = default_of(field) is MISSING
        if not flag.in_turn:
            add_flag(parser if is_required else group, flag, required=is_required)


def table(arguments: Namespace) -> Table:
    return read_table(arguments.file, ReadOptions(**given(ReadOptions, arguments)))


def recipe(arguments: Namespace) -> Recipe:
    return Recipe(**given(Recipe, arguments))
