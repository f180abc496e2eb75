"""The command, and the Python, that give a result again."""

import os
import shlex
from dataclasses import MISSING, fields, replace
from typing import Any

from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.testing import FoldsFrom, Holdout, KFold, SeparateTest, Testing
from nbcore.formatting import exact
from nbcore.model.recipe import Recipe
from nbcore.tables.options import SEPARATOR_WORDS, ReadOptions

PASTED_FILE = "pasted.txt"


def command(result: Evaluation) -> str:
    """For a POSIX shell, or on Windows for PowerShell."""
    reading = result.dataset.table.reading
    file = str(reading.path or PASTED_FILE)
    words = [
        *("nbgui", "evaluate", os.path.join(os.curdir, file) if file[0] == "-" else file),  # noqa: PTH118
        *_reading_flags(reading.options),
        *_model_flags(result.model.recipe),
        *_testing_flags(result.testing),
    ]
    return " ".join(map(_for_powershell if os.name == "nt" else shlex.quote, words))


def python(result: Evaluation) -> str:
    reading = result.dataset.table.reading
    options = "" if reading.options == ReadOptions() else f", {_call(reading.options)}"
    testing = result.testing
    if isinstance(testing, SeparateTest):
        testing = replace(testing, data=str(testing.data))
    lines = [
        "import nbcore",
        "",
        *([] if reading.path else [f"# Save the pasted table as {PASTED_FILE} first."]),
        f"table = nbcore.read_table({str(reading.path or PASTED_FILE)!r}{options})",
        f"recipe = {_call(result.model.recipe)}",
        f"result = nbcore.evaluate(table, recipe, {_call(testing)})",
        'print("accuracy", result.accuracy, "log-loss", result.log_loss)',
        "print(result.confusion)",
    ]
    return "\n".join(lines) + "\n"


def _call(value: Any) -> str:
    """The call that makes a dataclass again, without the keywords that are at their defaults."""
    arguments = []
    for field in fields(value):
        given = getattr(value, field.name)
        default = field.default if field.default_factory is MISSING else field.default_factory()
        if not field.kw_only:
            arguments.append(repr(given))
        elif given != default:
            arguments.append(f"{field.name}={given!r}")
    return f"nbcore.{type(value).__name__}({', '.join(arguments)})"


def _for_powershell(word: str) -> str:
    if word and all(letter.isalnum() or letter in "-_.=" for letter in word):
        return word
    # PowerShell takes curly quotes for straight ones.
    return "'" + "".join(letter * (1 + (letter in "'‘’‚‛")) for letter in word) + "'"


def _flag(name: str, value: object) -> list[str]:
    if value is None or value is False:
        return []
    if value is True:
        return [name]
    text = str(value)
    # A value that starts with a dash would be taken for a flag.
    return [f"{name}={text}"] if text[:1] in ("-", "") else [name, text]


def _reading_flags(options: ReadOptions) -> list[str]:
    word_for: dict[str | None, str] = {mark: word for word, mark in SEPARATOR_WORDS.items()}
    missing = () if options.missing is None else options.missing or ("",)
    pairs = [
        ("--separator", word_for.get(options.separator, options.separator)),
        ("--decimal", options.decimal),
        ("--encoding", options.encoding),
        ("--header", options.header is True),
        ("--no-header", options.header is False),
        ("--skip-lines", options.skip_lines),
        ("--sheet", options.sheet),
        *(("--missing", word) for word in missing),
        ("--keep-case", options.keep_case),
        ("--skip-damaged", options.skip_damaged),
    ]
    flags = [word for pair in pairs for word in _flag(*pair)]
    for pair in options.renames.items():
        # Names are trimmed when they are read, so a space can shield a leading dash.
        flags += ["--rename", *(f" {name}" if name[0] == "-" else name for name in pair)]
    return flags


def _model_flags(recipe: Recipe) -> list[str]:
    typed = {} if isinstance(recipe.priors, str) else recipe.priors
    pairs = [
        ("--target", recipe.target),
        *(("--kind", f"{name}={kind}") for name, kind in recipe.kinds.items()),
        *(("--prior", f"{name}={exact(prior)}") for name, prior in typed.items()),
        ("--equal-priors", recipe.priors == "equal"),
        ("--smoothing", recipe.smoothing != 1 and exact(recipe.smoothing)),
        ("--tuned", recipe.tuned),
        *(("--zeros-missing", name) for name in recipe.zeros_missing),
        ("--positive", recipe.positive),
        ("--threshold", recipe.threshold != 0.5 and exact(recipe.threshold)),
    ]
    return [word for pair in pairs for word in _flag(*pair)]


def _testing_flags(testing: Testing) -> list[str]:
    if isinstance(testing, Holdout | KFold):
        draw = ["--seed", str(testing.seed), *_flag("--no-stratify", not testing.stratified)]
        if isinstance(testing, KFold):
            return ["--folds", str(testing.folds), *draw]
        repeats = _flag("--repeats", testing.repeats > 1 and testing.repeats)
        return ["--test-size", exact(testing.share), *repeats, *draw]
    if isinstance(testing, FoldsFrom):
        return _flag("--folds-from", testing.column)
    if isinstance(testing, SeparateTest):
        return [*_flag("--test-file", testing.data), *_flag("--match-labels", testing.match_labels)]
    return ["--leave-one-out"]
