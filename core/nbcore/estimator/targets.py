"""An estimator's `y` and `sample_weight`, as columns of a table."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

import numpy as np
import pandas as pd
from sklearn.utils import assert_all_finite, check_array, column_or_1d
from sklearn.utils.multiclass import check_classification_targets

from nbcore.arrays import Floats
from nbcore.formatting import exact
from nbcore.messages import Refusal, counted
from nbcore.model.recipe import Priors
from nbcore.reading.frames import from_frame
from nbcore.tables.column import Column, PythonType
from nbcore.tables.labels import Labels
from nbcore.tables.table import Table, unique_names
from nbcore.tables.typed import from_labels

_PYTHON_TYPES: Mapping[str, PythonType] = {"i": "int", "u": "int", "f": "float", "b": "bool"}


class Target:
    """`classes` are y's own values in scikit-learn's order, and `names` what a model calls them."""

    def __init__(self, y: Any, row_count: int) -> None:
        own = getattr(y, "name", None)
        self.heading = "y" if own is None else str(own)
        # Left to scikit-learn, nullable whole numbers and booleans would become floats.
        values = column_or_1d(y.to_numpy() if isinstance(y, pd.Series) else y, warn=True)
        if len(values) != row_count:
            raise Refusal(
                f"X and y have inconsistent numbers of samples: {row_count:,} and {len(values):,}."
            )
        if len(lacking := np.flatnonzero(pd.isna(values))):
            raise Refusal(
                f"y contains NaN: row {lacking[0] + 1:,} has no class. Leave such rows out."
            )
        assert_all_finite(values, input_name="y")
        check_classification_targets(values)
        self.classes, self._codes = np.unique(values, return_inverse=True)

    @cached_property
    def names(self) -> list[str]:
        values = self.classes.tolist()
        texts = [exact(each) if isinstance(each, float) else str(each) for each in values]
        # A model file has no blank names.
        return texts if all(map(str.strip, texts)) else list(map(repr, values))

    def column(self, name: str) -> Column:
        """It is not read as cells are, which would make one class of `a` and `A`."""
        column = from_labels(name, Labels(self._codes, self.names))
        return replace(column, python_type=_PYTHON_TYPES.get(self.classes.dtype.kind, "str"))

    def options(self, given: Mapping[str, Any], weights: Floats | None) -> dict[str, Any]:
        """A recipe's options on classes, from an estimator's parameters."""
        return {
            "positive": self._positive(given["positive"], weights),
            "priors": self._priors(given["priors"]),
            "mistake_costs": self._costs(given["mistake_costs"] or ()),
        }

    def _name_of(self, value: object) -> str:
        """The recipe refuses what is no class."""
        return self._names.get(value, str(value))

    def _positive(self, given: object, weights: Floats | None) -> str | None:
        """Of two classes the later, as in scikit-learn. The rarer could differ between folds."""
        if given is not None:
            return self._name_of(given)
        present = np.flatnonzero(np.bincount(self._codes, weights))
        return self.names[present[1]] if len(present) == 2 else None

    def _priors(self, given: Any) -> Priors:
        if given is None or isinstance(given, str):
            return cast(Priors, "counted" if given is None else given)
        if isinstance(given, Mapping | pd.Series):
            return {self._name_of(value): prior for value, prior in given.items()}
        if np.shape(given) != (len(self.names),):
            raise Refusal(
                f"y has {counted(len(self.names), 'class', 'classes')}, so the priors must be a "
                "list of that many numbers, or a dict, or “counted” or “equal”."
            )
        return dict(zip(self.names, given, strict=True))

    def _costs(self, given: Mapping[Any, float] | Iterable[Any]) -> tuple[Any, ...]:
        triples = [(*pair, x) for pair, x in given.items()] if isinstance(given, Mapping) else given
        return tuple((self._name_of(true), self._name_of(other), x) for true, other, x in triples)

    @cached_property
    def _names(self) -> dict[object, str]:
        return dict(zip(self.classes.tolist(), self.names, strict=True))


def labelled(
    features: Table, target: Target, weights: Floats | None
) -> tuple[Table, dict[str, Any]]:
    """With the target and any weights as its last columns; and a recipe's options that say so."""
    *_, of_target, of_weights = unique_names([*features.names, target.heading, "sample_weight"])[0]
    columns = [*features.columns, target.column(of_target)]
    if weights is not None:
        columns += from_frame(pd.DataFrame({of_weights: weights})).columns
    jobs = {"target": of_target, "weights": weights is not None and of_weights, "groups": False}
    return replace(features, columns=tuple(columns)), jobs


def checked_weights(sample_weight: Any, row_count: int) -> Floats:
    weights: Floats = check_array(
        sample_weight, dtype=np.float64, ensure_2d=False, input_name="sample_weight"
    )
    if weights.shape != (row_count,):
        raise Refusal(
            f"sample_weight has the shape {weights.shape}. Give one weight for each of the "
            f"{counted(row_count, 'row')} of X."
        )
    if weights.min() < 0 or not weights.any():
        raise Refusal("Each sample weight must be zero or more, and some must be above zero.")
    return weights
