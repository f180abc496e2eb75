"""Recipes, reading options and ways of testing, as JSON. Readers raise ValueError if unsound."""

import os
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from nbcore.evaluation.testing import FoldsFrom, Holdout, KFold, LeaveOneOut, SeparateTest, Testing
from nbcore.model.recipe import Recipe
from nbcore.tables.options import ReadOptions

_NUMBER = (int, float)
_NOTHING = type(None)
_METHODS = {Holdout: "holdout", KFold: "folds", LeaveOneOut: "leave-one-out", FoldsFrom: "column"}


def entry(fields: object, key: str, *types: type) -> Any:
    """The entry under `key`, which must be of one of the `types`."""
    if not isinstance(fields, dict) or key not in fields:
        raise ValueError(f"“{key}” is missing")
    if type(fields[key]) not in types:
        raise ValueError(f"“{key}” holds the wrong sort of value")
    return fields[key]


def texts(fields: object, key: str) -> tuple[str, ...]:
    items = entry(fields, key, list)
    if not all(isinstance(item, str) for item in items):
        raise ValueError(f"“{key}” must be a list of texts")
    return tuple(items)


def mapping(fields: object, key: str, *types: type) -> dict[str, Any]:
    items = entry(fields, key, dict)
    return {name: entry(items, name, *types) for name in items}


def recipe_to_json(recipe: Recipe) -> dict[str, Any]:
    return {**asdict(recipe), "zeros_missing": list(recipe.zeros_missing)}


def recipe_from_json(fields: object) -> Recipe:
    priors = entry(fields, "priors", str, dict)
    return Recipe(
        entry(fields, "target", str),
        kinds=mapping(fields, "kinds", str),
        priors=priors if isinstance(priors, str) else mapping(fields, "priors", *_NUMBER),  # type: ignore[arg-type]
        smoothing=entry(fields, "smoothing", *_NUMBER),
        zeros_missing=texts(fields, "zeros_missing"),
        positive=entry(fields, "positive", str, _NOTHING),
        threshold=entry(fields, "threshold", *_NUMBER),
        tuned=entry(fields, "tuned", bool),
    )


def options_to_json(options: ReadOptions) -> dict[str, Any]:
    """Only what differs from the defaults."""
    defaults = asdict(ReadOptions())
    return {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in asdict(options).items()
        if value != defaults[key]
    }


def options_from_json(fields: Mapping[str, Any]) -> ReadOptions:
    types = {
        **dict.fromkeys(("separator", "decimal", "encoding", "sheet"), str),
        **dict.fromkeys(("header", "keep_case", "skip_damaged"), bool),
        "skip_lines": int,
    }
    return ReadOptions(
        **{key: entry(fields, key, kind) for key, kind in types.items() if key in fields},
        missing=texts(fields, "missing") if "missing" in fields else None,
        renames=mapping(fields, "renames", str) if "renames" in fields else {},
    )


def testing_to_json(testing: Testing) -> dict[str, Any]:
    if not isinstance(testing, SeparateTest):
        return {"method": _METHODS[type(testing)], **asdict(testing)}
    if not isinstance(testing.data, str | os.PathLike):
        raise ValueError("only a test file can be stored, not a table in memory")
    return {"method": "file", "path": os.fspath(testing.data), "match_labels": testing.match_labels}


def testing_from_json(fields: object) -> Testing:
    method = entry(fields, "method", str)
    if method == "leave-one-out":
        return LeaveOneOut()
    if method == "column":
        return FoldsFrom(entry(fields, "column", str))
    if method == "file":
        path = Path(entry(fields, "path", str))
        return SeparateTest(path, match_labels=entry(fields, "match_labels", bool))
    seed, stratified = entry(fields, "seed", int), entry(fields, "stratified", bool)
    if method == "folds":
        return KFold(entry(fields, "folds", int), seed=seed, stratified=stratified)
    share, repeats = entry(fields, "share", float), entry(fields, "repeats", int)
    return Holdout(share, seed=seed, stratified=stratified, repeats=repeats)
