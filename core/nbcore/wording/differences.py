"""All that went into a run, choice by choice; and where two runs differ."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from nbcore.formatting import count_text, exact
from nbcore.likelihoods.families import FAMILIES
from nbcore.messages import counted, quoted
from nbcore.model.recipe import Recipe
from nbcore.options import default_of
from nbcore.preparing.steps import Correct, Derive, Step, Where
from nbcore.tables.options import ReadOptions
from nbcore.wording.results import MODES

# An option that is not named here goes by its own name.
_LABELS = {
    "separator": "Separator",
    "decimal": "Decimal mark",
    "header": "First row is the header",
    "skip_lines": "Lines above the table",
    "missing": "Words for a missing cell",
    "keep_case": "Capitals kept apart",
    "skip_damaged": "Damaged rows skipped",
    "keep_footer": "Totals read as rows",
    "plain": "Every line is a row",
    "renames": "Renamed",
    "zeros_missing": "0 is missing in",
    "wild_missing": "No wild cells in",
    "as_is": "Taken as it is",
    "best_columns": "Search for columns",
    "groups": "Kept together",
    "word_pairs": "Pairs of words",
    "word_presence": "Each word once",
    "ignore_common_words": "Common words ignored",
}
# These are worded apart.
_RULE = ("positive", "threshold", "miss_costs", "false_alarm_costs", "mistake_costs", "top")
_APART = ("target", "steps", "kinds", "tuned", *_RULE)
_NONE, _LEFT_OUT = "none", "left out"
# As `recipe_parts` words it.
_TUNED = f"{MODES[True]} mode"


@dataclass(frozen=True)
class SetUp:
    table: str
    reading: ReadOptions
    recipe: Recipe
    test: str
    # Of its model: the rows that it learned from, and each column's kind.
    rows: float
    columns: Mapping[str, str]


class Choice(NamedTuple):
    label: str
    # One for each run.
    values: tuple[str, ...]


def in_brief(set_up: SetUp) -> str:
    """Such as `Tuned, best 7`, or `19 columns`."""
    recipe, count = set_up.recipe, len(set_up.columns)
    columns = f"best {count:,}" if recipe.best_columns else counted(count, "column")
    return ", ".join([MODES[True]] * recipe.tuned + [columns])


def told_apart(runs: Sequence[Sequence[str]], letters: int) -> list[str]:
    """Each run's settings, as far as they fit. Those that most runs share are left out first.

    The mode leads, and is never left out.

    >>> told_apart([["9 columns", "Tuned mode", "id left out"], ["9 columns", "id left out"]], 24)
    ['Tuned, 9 columns…', '9 columns…']
    """
    uses = Counter(part for parts in runs for part in parts)
    # What all share would seem to be one run's own, if only that had room for it.
    is_tight = len(runs) > 1 and any(len(", ".join(parts)) > letters for parts in runs)

    def told(parts: Sequence[str]) -> str:
        kept: list[str] = []
        own = [parts[0], *(x for x in parts[1:] if not is_tight or uses[x] < len(runs))]
        mode = [MODES[True]] * (_TUNED in parts)
        for part in sorted((x for x in own if x != _TUNED), key=uses.__getitem__):
            if kept and len(", ".join([*mode, *kept, part])) > letters:
                break
            kept.append(part)
        shown = [*mode, *(x for x in parts if x in kept)]
        return ", ".join(shown) + "…" * (len(shown) < len(parts))

    return list(map(told, runs))


def choices_of(set_up: SetUp) -> list[Choice]:
    """The main ones, and any other that is not as usual."""
    pairs = (*_main(set_up), *_options(set_up, only_changed=True), *_steps(set_up.recipe.steps))
    return [Choice(label, (value,)) for label, value in pairs]


def differences(first: SetUp, second: SetUp) -> list[Choice]:
    runs = first, second
    general = [dict((*_main(x), *_options(x), *_steps(x.recipe.steps))) for x in runs]
    prices = [dict(_prices(each.recipe)) for each in runs]
    columns = [{quoted(n): FAMILIES[kind].title for n, kind in x.columns.items()} for x in runs]
    return _unlike(general, _NONE) + _unlike(prices, "1") + _unlike(columns, _LEFT_OUT)


def _unlike(runs: Sequence[dict[str, str]], absent: str) -> list[Choice]:
    """`absent` stands for what only the other run has."""
    one, other = runs
    pairs = (Choice(x, (one.get(x, absent), other.get(x, absent))) for x in one | other)
    return [each for each in pairs if each.values[0] != each.values[1]]


def _main(set_up: SetUp) -> Iterator[tuple[str, str]]:
    recipe = set_up.recipe
    yield "Table", set_up.table
    yield "Target", recipe.target
    yield "Mode", MODES[recipe.tuned]
    yield "Test", set_up.test
    yield "Rule", _rule(recipe)
    yield "Rows", count_text(set_up.rows)
    yield "Columns", count_text(len(set_up.columns))


def _options(set_up: SetUp, *, only_changed: bool = False) -> Iterator[tuple[str, str]]:
    for options in (set_up.reading, set_up.recipe):
        for field in fields(options):
            value = getattr(options, field.name)
            if field.name not in _APART and not (only_changed and value == default_of(field)):
                label = _LABELS.get(field.name, field.name.replace("_", " ").capitalize())
                yield label, quoted(repr(value)[1:-1]) if _is_mark(value) else _spelled(value)


def _is_mark(value: object) -> bool:
    """Such as a tab or a comma, which would not be seen by itself."""
    return isinstance(value, str) and len(value) < 2 and not value.isalnum()


def _spelled(value: Any) -> str:
    if value is None:
        return "automatic"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        value = tuple(f"{key}: {_spelled(each)}" for key, each in value.items())
    if isinstance(value, tuple):
        return ", ".join(value) or _NONE
    return exact(value) if isinstance(value, float) else str(value)


def _rule(recipe: Recipe) -> str:
    positive = quoted(recipe.positive, 24) if recipe.positive else "rarer class"
    if recipe.top:
        return f"the top {recipe.top:,} for {positive}"
    if stakes := recipe.stakes:
        alarm = exact(stakes.false_alarm)
        return f"a missed {positive} costs {exact(stakes.miss)}, a false alarm {alarm}"
    if recipe.mistake_costs:
        return "a table of costs"
    if recipe.positive or recipe.own_threshold is not None:
        return f"{positive} from {100 * recipe.threshold:.10g}%"
    return "the likeliest class"


def _prices(recipe: Recipe) -> Iterator[tuple[str, str]]:
    for true, predicted, cost in recipe.mistake_costs:
        yield f"Cost of {quoted(true)} taken for {quoted(predicted)}", exact(cost)


def _steps(steps: Sequence[Step]) -> Iterator[tuple[str, str]]:
    for number, step in enumerate((each for each in steps if each.is_on), 1):
        if isinstance(step, Derive):
            text = f"{step.name} = {step.formula}"
        elif isinstance(step, Where):
            text = f"keep the rows where {step.formula}"
        elif isinstance(step, Correct):
            text = f"{step.column} becomes {quoted(step.value)} where {step.formula}"
        else:
            text = "drop copies" + f", but for {', '.join(step.ignoring)}" * bool(step.ignoring)
        yield f"Step {number}", text
