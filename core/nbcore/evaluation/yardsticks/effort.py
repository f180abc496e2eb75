"""A guess at how long the other mode and the rivals will take, from sizes alone."""

import math

from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.yardsticks.task import MOST_MARKS

# In seconds of one core, as measured on tables of up to 30,000 rows, 500 columns or 100 classes.
_TUNING_A_COLUMN, _TUNING_A_CELL_AND_CLASS = 0.004, 6e-7
_ANY_FOREST, _FOREST_A_ROW_AND_TRY, _FOREST_A_ROW_AND_CLASS = 0.15, 4e-5, 6e-6
_QUICK_SECONDS = 30


def seconds(result: Evaluation) -> float:
    """It may be off by a factor of three."""
    dataset, learners = result.dataset, result.dataset.learners.values()
    rows = max(len(dataset.rows.cases), len(result.held_out.table) // 10)
    words = sum(len(each.column.codes) for each in learners if each.domain.is_text)
    columns, classes = len(learners) + words / len(dataset.table), len(dataset.classes)
    splits = int(result.assessment.tested.splits[-1]) + 1
    tunings = splits + 1 + result.has_stand_in * (int(result.held_out.splits[-1]) + 2)
    tuning = columns * (_TUNING_A_COLUMN + _TUNING_A_CELL_AND_CLASS * rows * classes)
    # A tree tries the square root of the columns at each branch. Labels and words are sparse ones.
    tries = math.sqrt(columns + min(sum(len(x.domain.texts) for x in learners), MOST_MARKS) / 20)
    a_row = _FOREST_A_ROW_AND_TRY * tries + _FOREST_A_ROW_AND_CLASS * classes
    # A textbook fit takes next to nothing, and a search about as long as tuning.
    tunings *= (not dataset.recipe.tuned) + dataset.recipe.best_columns
    return splits * (_ANY_FOREST + rows * a_row) + tunings * tuning


def is_quick(result: Evaluation) -> bool:
    return seconds(result) <= _QUICK_SECONDS
