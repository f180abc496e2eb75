"""Which columns a model takes from a table, as what kind, and with their cells meaning what."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from nbcore.likelihoods.families import FAMILIES
from nbcore.messages import Cure, Notice, Refusal, listed, names
from nbcore.model.kinds import Suggestion, in_force
from nbcore.model.meanings import as_modelled, limit_notices, understood
from nbcore.model.recipe import IGNORE, Recipe
from nbcore.model.target import tick_box_of
from nbcore.tables.column import Column
from nbcore.tables.meanings.base import Meaning, meaning_notices
from nbcore.tables.meanings.outliers import wild_rows
from nbcore.tables.table import Table


@dataclass(frozen=True, eq=False)
class Chosen:
    # By the model's names, which a meaning may have made.
    columns: Mapping[str, Column]
    kinds: Mapping[str, str]
    meanings: tuple[Meaning, ...]
    ranges: Mapping[str, tuple[float, float]]
    defaults: tuple[Notice, ...]
    left_out: tuple[Notice, ...]


def choose_columns(
    table: Table, suggestions: Mapping[str, Suggestion], recipe: Recipe, skipped: Collection[str]
) -> Chosen:
    suggestions = in_force(suggestions, recipe.kinds, recipe.as_is, skipped)
    used, left_out = _settle_kinds(suggestions, recipe, skipped)
    kinds: dict[str, str] = {}
    meanings: dict[Meaning, None] = {}
    for name, kind in used.items():
        if (meaning := suggestions[name].meaning) is None:
            kinds[name] = kind
        elif meaning not in meanings:
            meanings[meaning] = None
            kinds |= dict.fromkeys(meaning.products, kind)
    sources = {column.name: column for column in table.columns}
    made, columns = understood(sources, meanings), {}
    numeric = [name for name, kind in kinds.items() if FAMILIES[kind].domain.is_numeric]
    as_is = set(recipe.as_is).intersection(numeric)
    for name in kinds:
        column = as_modelled(made[name], name, recipe, as_is=name in as_is)
        is_tamed = name in recipe.wild_missing
        columns[name] = column.without(wild_rows(column.numbers())) if is_tamed else column
    box = tick_box_of(sources[recipe.target])
    of_target = [box] if box else []
    spans = {name: columns[name].numbers().span for name in numeric}
    ranges = {name: span.rounded() for name, span in spans.items() if span.low < span.high}
    defaults = (
        *kind_notices({name: suggestions[name] for name in used if name not in recipe.kinds}),
        *meaning_notices(meanings, sources),
        *(Notice(each.message) for each in meaning_notices(of_target, sources)),
        *limit_notices(columns[name] for name in numeric),
    )
    return Chosen(columns, kinds, (*meanings, *of_target), ranges, defaults, (*left_out,))


def kind_notices(suggestions: Mapping[str, Suggestion]) -> list[Notice]:
    codes = tuple(name for name, each in suggestions.items() if each.is_code)
    message = (
        f"Numbers that look like codes count as labels, and not as amounts: {names(codes, 8)}."
    )
    notices = [Notice(message, Cure.AS_MEASUREMENT, codes)] if codes else []
    times = tuple(name for name, each in suggestions.items() if each.is_time)
    message = f"Times of day and durations count as numbers: {names(times, 8)}."
    return [*notices, Notice(message, Cure.AS_LABELS, times)] if times else notices


def _settle_kinds(
    suggestions: Mapping[str, Suggestion], recipe: Recipe, skipped: Collection[str]
) -> tuple[dict[str, str], list[Notice]]:
    """The kind of each column that is used, and notices on those that are left out by default."""
    kinds: dict[str, str] = {}
    left_out: dict[str, list[str]] = {}
    for name, suggestion in suggestions.items():
        if name in skipped:
            continue
        kind = recipe.kinds.get(name, suggestion.kind)
        if kind != IGNORE:
            kinds[name] = kind
        elif name not in recipe.kinds:
            left_out.setdefault(suggestion.reason, []).append(name)
    reasons = [
        f"{names(group, 8)} ({'it' if len(group) == 1 else 'each'} {reason})"
        for reason, group in left_out.items()
    ]
    if not kinds:
        why = f" Left out: {listed(reasons)}." if reasons else ""
        if len(suggestions) == 1:
            why = " The table has only one column, so check its separator."
        raise Refusal(
            f"There is no column to learn from.{why} Use at least one besides the target."
        )
    return kinds, [Notice(f"Left out: {reason}.") for reason in reasons]
