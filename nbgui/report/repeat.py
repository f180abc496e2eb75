"""The command, and the Python, that give a result again."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import fields
from pathlib import PurePath
from typing import Any

from nbcore.evaluation.result import Evaluation
from nbcore.options import changed, flags_of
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
    arguments += [f"{name}={values[name]!r}" for name in keywords]
    return f"nbcore.{type(value).__name__}({', '.join(arguments)})"


def _for_powershell(word: str) -> str:
    if word and all(letter.isalnum() or letter in "-_.=" for letter in word):
        return word
    # PowerShell takes curly quotes for straight ones.
    return "'" + "".join(letter * (1 + (letter in "'‘’‚‛")) for letter in word) + "'"


def flags(options: Any) -> Iterator[str]:
    """The words of a command that give these options again."""
    unusual = changed(options)
    for field, flag in flags_of(options):
        is_said = flag.always or field.name in unusual
        for values in flag.spell(getattr(options, field.name)) if is_said else ():
            # A value that starts with a dash would be taken for a flag.
            if isinstance(values, str):
                yield from [f"{flag.name}={values}"] if values[:1] in "-" else [flag.name, values]
            else:  # These are names, which are trimmed when they are read.
                yield from [flag.name, *(f" {each}" if each[0] == "-" else each for each in values)]
