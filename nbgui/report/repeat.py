"""The command, and the Python, that give a result again."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from itertools import groupby
from pathlib import Path, PurePath
from typing import Any

from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.scheme import Scheme
from nbcore.formulas.spelling import with_single_quotes
from nbcore.messages import quoted
from nbcore.options import Flag, changed, flags_of
from nbcore.preparing.steps import DropCopies, Step
from nbcore.tables.options import Reading
from nbcore.tables.typed_text import plate_of
from nbgui.report import windows_shells
from nbgui.report.program import NAME, program
from nbresources import is_sample

PASTED_FILE = "pasted.txt"
ON_WINDOWS = os.name == "nt"


def command(result: Evaluation, *, bare: bool = False) -> str:
    """For this system's shells. If `bare`, it names no folder, so it can be handed to others."""
    start, rest = [NAME] if bare else program(), arguments(result, bare)
    if not ON_WINDOWS:
        return shlex.join([*start, *rest])
    # The shell reads the program's path, so that takes no codes.
    start[0] = windows_shells.in_quotes(start[0])
    return " ".join([*start, windows_shells.one_line(rest)])


def arguments(result: Evaluation, bare: bool) -> list[str]:
    """The command's, with no quotes."""
    file, scheme = _sources(result, bare)
    testing = {flag.name for _, flag in flags_of(scheme)}
    recipe = result.model.recipe
    if ON_WINDOWS:
        recipe = replace(recipe, steps=tuple(map(_single_quoted, recipe.steps)))
    return [
        *("evaluate", os.path.join(os.curdir, file) if file[0] == "-" else file),  # noqa: PTH118
        *flags(result.dataset.table.reading.options),
        *flags(recipe),
        # The flag that picks a scheme may also be that of one of its options.
        *([] if scheme.flag in testing else [scheme.flag]),
        *flags(scheme),
    ]


def python(result: Evaluation, *, bare: bool = False) -> str:
    reading, (file, scheme) = result.dataset.table.reading, _sources(result, bare)
    options = f", {_call(reading.options)}" if changed(reading.options) else ""
    lines = [
        "import nbcore",
        "",
        *([] if reading.path else [f"# Save the {_how(reading)} table as {file} first."]),
        f"table = nbcore.read_table({file!r}{options})",
        f"recipe = {_call(result.model.recipe)}",
        f"result = nbcore.evaluate(table, recipe, {_call(scheme)})",
        'print("accuracy", result.accuracy, "log-loss", result.log_loss)',
        "print(result.confusion)",
    ]
    return "\n".join(lines) + "\n"


def where_to_run(result: Evaluation) -> str:
    """What a bare command needs."""
    reading, (file, scheme) = result.dataset.table.reading, _sources(result, True)
    sentence = f"Run this in the folder that holds {quoted(file)}"
    if reading.path is None:
        sentence = f"Save the {_how(reading)} table as {quoted(file)}, and run this in its folder"
    elif is_sample(reading.path):
        sentence += ", one of nbgui's samples"
    own, folder = result.scheme.file, reading.path and reading.path.absolute().parent
    if own and scheme.file and own.absolute().parent != folder:
        sentence += f", with a copy of the test file there as {quoted(scheme.file.name)}"
    return f"{sentence}."


def _sources(result: Evaluation, bare: bool) -> tuple[str, Scheme]:
    """The table's file, and the scheme with any file of its own."""
    reading, scheme = result.dataset.table.reading, result.scheme
    plate = plate_of(reading.pasted)
    file = Path(f"{plate.file_stem}.csv") if plate else reading.path or Path(PASTED_FILE)
    if not bare:
        return str(file), scheme
    if own := scheme.file:
        # Under one name, the command would test on the training file.
        is_namesake = (
            own.name.casefold() == file.name.casefold() and own.resolve() != file.resolve()
        )
        scheme = scheme.on(Path("test-" * is_namesake + own.name))
    return file.name, scheme


def _how(reading: Reading) -> str:
    return "typed" if plate_of(reading.pasted) else "pasted"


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


def _single_quoted(step: Step) -> Step:
    """On Windows a double quote needs a code, which is harder to read."""
    if isinstance(step, DropCopies):
        return step
    return replace(step, formula=with_single_quotes(step.formula))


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
