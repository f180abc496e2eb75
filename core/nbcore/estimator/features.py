"""An estimator's `X` as a DataFrame, whose types then say what each column holds."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_array

from nbcore import limits
from nbcore.messages import Refusal, names, quoted

_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")


def as_frame(data: Any) -> pd.DataFrame:
    """An array's columns are named 0, 1, 2, …, as `pandas.DataFrame` names them."""
    if isinstance(data, list | tuple):
        data = np.array(data, object)  # Or one text would turn every number into text.
    if not isinstance(data, pd.DataFrame):
        cells = check_array(data, dtype=None, ensure_all_finite=False, input_name="X")
        data = pd.DataFrame(cells, copy=False)
    if data.empty:
        raise Refusal(f"X has the shape {data.shape}. Give at least one row and one column.")
    frame: pd.DataFrame = data.copy(deep=False)
    for at in np.flatnonzero(frame.dtypes == np.dtype(object)).tolist():
        frame.isetitem(at, _typed(frame.iloc[:, at]).array)
    _check_numbers(frame)
    return frame


def with_feature_names(frame: pd.DataFrame) -> pd.DataFrame:
    """For scikit-learn to check. It takes only different strings for names, or none at all."""
    are_names = frame.columns.is_unique and all(isinstance(x, str) for x in frame.columns)
    return frame.set_axis(
        [*map(str, frame.columns)] if are_names else range(frame.shape[1]), axis=1
    )


def check_order(headings: "pd.Index[Any]", fitted: "pd.Index[Any]") -> None:
    """Names that scikit-learn does not check, such as numbers, may still show a mix-up."""
    if not headings.equals(fitted) and set(headings) == set(fitted):
        raise Refusal(
            "The columns of X are in another order than in fit. Give them in that order: "
            f"{names(map(str, fitted), 12)}."
        )


def _typed(cells: "pd.Series[Any]") -> "pd.Series[Any]":
    """Objects that are all numbers, or all booleans, get that type."""
    held = pd.api.types.infer_dtype(cells)
    if held.startswith(("mixed", "unknown")) and held not in _NUMBERS:
        for row, cell in enumerate(cells):
            if pd.api.types.is_list_like(cell):
                raise TypeError(
                    "Each cell of the X argument must be a string, a number or missing, but column "
                    f"{quoted(str(cells.name))} holds a {type(cell).__name__} in row {row + 1:,}."
                )
    if held == "boolean":
        return cells.astype("boolean")
    cells = cells.infer_objects()
    is_left = held in _NUMBERS and cells.dtype == object
    return cells.where(cells.notna(), np.nan).astype(float) if is_left else cells


def _check_numbers(frame: pd.DataFrame) -> None:
    """A table takes an infinite cell for a missing one, with a notice that would go unseen."""
    kinds = np.array([dtype.kind for dtype in frame.dtypes])
    if "c" in kinds:
        name = quoted(str(frame.columns[kinds == "c"][0]))
        raise Refusal(f"Complex data not supported: column {name} of X holds complex numbers.")
    floats = frame.iloc[:, np.flatnonzero(kinds == "f")]
    values = floats.to_numpy(float, na_value=np.nan)
    if (is_infinite := (values > limits.MAGNITUDE) | (values < -limits.MAGNITUDE)).any():
        row, at = np.argwhere(is_infinite)[0]
        raise Refusal(
            f"X contains infinity or a value past ±{limits.MAGNITUDE:g}, in row {row + 1:,} of "
            f"column {quoted(str(floats.columns[at]))}. Mend it, or give NaN for a missing cell."
        )
