"""The command, and the Python, that give a result again."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from itertools import groupby
from pathlib import PurePath
from typing import Any

from nbcore.evaluation.result import Evaluation
from nbcore.options import Flag, changed, flags_of
from nbcore.tables.options import Reading
from nbcore.tables.typed_text import plate_of

PASTED_FILE = "pasted.txt"


def command(result: Evaluation) -> str:
    """For a POSIX shell, or on Windows for PowerShell."""
    reading = result.dataset.table.reading
    file = _file_of(reading)
    testing = {flag.name for _, flag in flags_of(result.scheme)}
    words = [
        *("nbgui", "evaluate", os.path.join(os.curdir, file) if file[0] == "-" else file),  # noqa: PTH118
        *flags(reading.options),
        *flags(result.model.recipe),
        # The flag that picks a scheme may also be that of one of its options.
        *([] if result.scheme.flag in testing else [result.scheme.flag]),
        *flags(result.scheme),
    ]
    return " ".join(map(_for_powershell if os.name == "nt" else shlex.quote, words))


def python(result: Evaluation) -> str:
    reading = result.dataset.table.reading
    options = f", {_call(reading.options)}" if changed(reading.options) else ""
    file, how = _file_of(reading), "typed" if plate_of(reading.pasted) else "pasted"
    lines = [
        "import nbcore",
        "",
        *([] if reading.path else [f"# Save the {how} table as {file} first."]),
        f"table = nbcore.read_table({file!r}{options})",
        f"recipe = {_call(result.model.recipe)}",
        f"result = nbcore.evaluate(table, recipe, {_call(result.scheme)})",
        'print("accuracy", result.accuracy, "log-loss", result.log_loss)',
        "print(result.confusion)",
    ]
    return "\n".join(lines) + "\n"


def _file_of(reading: Reading) -> str:
    plate = plate_of(reading.pasted)
    return f"{plate.file_stem}.csv" if plate else str(reading.path or PASTED_FILE)


def _call(value: Any) -> str:
    """The call that makes a dataclass again, without the keywords that are at their defaults."""
    values = {
        name: str(each) if isinstance(each, PurePath) else each
        for name, each in vars(value).items()
    }
    arguments = [repr(values[field.name]) for field in fields(value) if not field.kw_only]
    unusual = changed(value)
    keywords = (field.name for field in fields(value) if field.kw_only and field.name in unusual)
    arguments += [f"{name}={_literal(values[name])}" for name in keywords]
    return f"nbcore.{type(value).__name__}({', '.join(arguments)})"


def _literal(value: object) -> str:
    if isinstance(value, tuple) and any(map(is_dataclass, value)):
        return "".join(["[\n", *(f"    {_call(each)},\n" for each in value), "]"])
    return repr(value)


def _for_powershell(word: str) -> str:
    if word and all(letter.isalnum() or letter in "-_.=" for letter in word):
        return word
    # PowerShell takes curly quotes for straight ones.
    return "'" + "".join(letter * (1 + (letter in "'‘’‚‛")) for letter in word) + "'"


def flags(options: Any) -> Iterator[str]:
    """The words of a command that give these options again."""
    unusual = changed(options)
    for field, group in groupby(flags_of(options), key=lambda pair: pair[0]):
        own, value = [flag for _, flag in group], getattr(options, field.name)
        for item in value if own[0].in_turn else [value]:
            for flag in own:
                if flag.always or field.name in unusual:
                    yield from _words(flag, item)


def _words(flag: Flag, value: object) -> Iterator[str]:
    for values in flag.spell(value):
        # A value that starts with a dash would be taken for a flag.
        if isinstance(values, str):
            yield from [f"{flag.name}={values}"] if values[:1] in "-" else [flag.name, values]
        else:  # These are names, which are trimmed when they are read.
            yield from [flag.name, *(f" {each}" if each[0] == "-" else each for each in values)]
