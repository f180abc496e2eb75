"""A model as readable, versioned JSON. The manual's page on file formats describes it."""

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from nbcore import limits
from nbcore.files import atomic_writer
from nbcore.likelihoods.adjustment import Adjustment
from nbcore.likelihoods.base import Likelihood, Stored
from nbcore.likelihoods.bell import Bell
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.families import FAMILIES
from nbcore.likelihoods.histogram import Histogram
from nbcore.likelihoods.words import Words
from nbcore.messages import Refusal, quoted
from nbcore.model.naive_bayes import NaiveBayes, Origin
from nbcore.model.priors import fixed_priors
from nbcore.model.recipe import MOST_SMOOTHING, Recipe
from nbcore.storage import choices
from nbcore.storage.choices import entry, texts

FORMAT = "nbgui model"
VERSION = 1


def save_model(model: NaiveBayes, path: str | os.PathLike[str]) -> None:
    """Atomically: a failure leaves any earlier file of that name whole."""
    origin = model.origin
    document = {
        "format": FORMAT,
        "version": VERSION,
        "recipe": choices.recipe_to_json(model.recipe),
        "trained_on": {
            "name": origin.name,
            "columns": list(origin.columns),
            "has_header": origin.has_header,
            "decimal": origin.decimal,
            "units": dict(origin.units),
            "reading": choices.options_to_json(origin.options),
        },
        "classes": list(model.classes),
        "class_counts": model.class_counts.tolist(),
        "columns": [_column_to_json(model, name) for name in model.likelihoods],
    }
    data = (_laid_out(document) + "\n").encode(errors="backslashreplace")
    if len(data) > limits.MODEL_BYTES:
        raise Refusal(f"The model is {_past_the_limit()}. Leave out its largest columns.")
    with atomic_writer(Path(path), [origin.path]) as stream:
        stream.write(data)


def load_model(path: str | os.PathLike[str]) -> NaiveBayes:
    path = Path(path)
    name = quoted(path.name)
    document = _read(path)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(f"{name} is not an nbgui model. Choose a file that nbgui saved.")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refusal(
            f"{name} was saved by a newer nbgui: its format is version {version}, and this "
            f"program reads up to {VERSION}. Update nbgui."
        )
    try:
        return _model(document)
    except (ValueError, KeyError, OverflowError) as error:
        fault = f"“{error.args[0]}” is missing" if isinstance(error, KeyError) else str(error)
        raise Refusal(
            f"The model in {name} is damaged: {fault.rstrip('.')}. "
            "Use another copy, or train again."
        ) from None


def _past_the_limit() -> str:
    return f"larger than the limit of {limits.MODEL_BYTES // 10**6} MB for a model file"


def _read(path: Path) -> object:
    name = quoted(path.name)
    try:
        with path.open("rb") as stream:
            if path.stat().st_size > limits.MODEL_BYTES:
                raise Refusal(f"{name} is {_past_the_limit()}. Choose a file that nbgui saved.")
            data = stream.read(limits.MODEL_BYTES)
    except OSError as error:
        raise Refusal(
            f"Could not read {name}: {error.strerror}. Check that {path} is there and may be read."
        ) from None
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() not in data[:200]:
            return None
        place = f" at line {error.lineno:,}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(
            f"The model in {name} is damaged or cut off{place}. Use another copy, or train again."
        ) from None


def _model(document: dict[str, Any]) -> NaiveBayes:
    if entry(document, "version", int) != VERSION:
        raise ValueError("its version is unknown")
    recipe = choices.recipe_from_json(entry(document, "recipe", dict))
    source = entry(document, "trained_on", dict)
    origin = Origin(
        entry(source, "name", str),
        texts(source, "columns"),
        entry(source, "has_header", bool),
        entry(source, "decimal", str, type(None)),
        choices.options_from_json(entry(source, "reading", dict)),
        choices.mapping(source, "units", str),
    )
    classes = texts(document, "classes")
    whole = Stored(document, len(classes), recipe.smoothing, origin.options.keep_case)
    counts = whole.counts("class_counts")
    _check(recipe, origin, classes)
    if not counts.any():
        raise ValueError("“class_counts” holds no row")
    likelihoods: dict[str, Likelihood] = {}
    adjustments: dict[str, Adjustment] = {}
    for column in entry(document, "columns", list):
        name, kind = entry(column, "name", str), entry(column, "kind", str)
        if kind not in FAMILIES or name in likelihoods or name not in origin.columns:
            raise ValueError(f"column {quoted(name)} is unknown, repeated or of no known kind")
        stored = replace(whole, fields=column)
        try:
            if recipe.tuned:
                likelihoods[name] = _tuned_likelihood(stored)
                adjustments[name] = Adjustment.from_json(stored, likelihoods[name])
            else:
                likelihoods[name] = FAMILIES[kind].family.from_json(stored)
        except ValueError as error:
            raise ValueError(f"in column {quoted(name)}, {error}") from None
    if not likelihoods:
        raise ValueError("it has no columns")
    return NaiveBayes(recipe, classes, counts.astype(np.int64), likelihoods, origin, adjustments)


def _column_to_json(model: NaiveBayes, name: str) -> dict[str, Any]:
    likelihood = model.likelihoods[name]
    fields = {"name": name, "kind": likelihood.kind, **likelihood.to_json()}
    if not model.recipe.tuned:
        return fields
    if isinstance(likelihood, Categorical | Words):
        fields["smoothing"] = likelihood.smoothing
    return fields | model.adjustments[name].to_json(likelihood)


def _tuned_likelihood(stored: Stored) -> Likelihood:
    kind = stored.fields["kind"]
    if kind == "gaussian" and "shape" in stored.fields:
        shape = entry(stored.fields, "shape", str)
        if shape not in ("bell", "log-normal", "histogram"):
            raise ValueError(f"the shape {quoted(shape)} is unknown")
        return Histogram.from_json(stored) if shape == "histogram" else Bell.from_json(stored)
    if kind not in ("gaussian", "poisson"):
        stored = replace(stored, smoothing=stored.number("smoothing"))
        if not 0 < stored.smoothing <= MOST_SMOOTHING:
            raise ValueError("its smoothing is out of range")
    return FAMILIES[kind].family.from_json(stored)


def _check(recipe: Recipe, origin: Origin, classes: tuple[str, ...]) -> None:
    if not 2 <= len(set(classes)) == len(classes) <= limits.CLASSES or not all(
        map(str.strip, classes)
    ):
        raise ValueError(f"“classes” must list from 2 to {limits.CLASSES} different names")
    if len(classes) == 2 and recipe.positive not in classes:
        raise ValueError("its positive class is not one of its classes")
    if len(classes) > 2 and (recipe.positive is not None or recipe.threshold != 0.5):
        raise ValueError("it has a threshold, but more than two classes")
    if origin.decimal not in (None, ".", ",") or len(set(origin.columns)) < len(origin.columns):
        raise ValueError("“trained_on” is unsound")
    fixed_priors(recipe.priors, classes)


def _laid_out(value: object, indent: str = "") -> str:
    """JSON with a line for each entry, but each list of plain values on one line."""
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines = [
            f"{inner}{_laid_out(key)}: {_laid_out(item, inner)}" for key, item in value.items()
        ]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict | list):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False, allow_nan=False)
