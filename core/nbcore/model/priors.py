"""P(class), before any column is looked at."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

import numpy as np

from nbcore.arrays import Counts, Floats, frozen
from nbcore.bayes.figures import apportioned
from nbcore.bayes.probability import check_priors, log_of, rescaled
from nbcore.messages import Refusal, names, quoted
from nbcore.model.recipe import Priors
from nbcore.tables.labels import label_key

_MOST_PLACES = 15


def class_index(name: str, classes: Sequence[str], role: str) -> int:
    """The class of that name, or the only one that differs just by case or spaces."""
    if name in classes:
        return classes.index(name)
    alike = [at for at, each in enumerate(classes) if label_key(each) == label_key(name)]
    if len(alike) != 1:
        raise Refusal(f"{role} {quoted(name)} is no class. The classes are {names(classes, 10)}.")
    return alike[0]


def fixed_priors(priors: Priors, classes: Sequence[str]) -> Floats | None:
    """Equal or typed priors in the order of `classes`; None where they are to be counted."""
    if isinstance(priors, str):
        return None if priors == "counted" else np.full(len(classes), 1 / len(classes))
    typed = {class_index(name, classes, "The prior's name"): p for name, p in priors.items()}
    if lacking := [name for at, name in enumerate(classes) if at not in typed]:
        raise Refusal(f"There is no prior for {names(lacking)}. Give one for each class.")
    for at, prior in typed.items():
        if not 0 <= prior <= 1:
            raise Refusal(
                f"The prior of {quoted(classes[at])} is {prior:g}. Give a probability from 0 to 1."
            )
    return np.array(check_priors([typed[at] for at in range(len(classes))]), float)


def as_typed(weights: Sequence[Fraction], digits: int) -> list[str]:
    """Decimals in these proportions that add up to exactly 1, the least with `digits` digits.

    >>> as_typed([Fraction(139), Fraction(261)], 3)
    ['0.348', '0.652']
    """
    shares = rescaled(weights)
    least = log_of(min(filter(None, shares))) / math.log(10)
    places = min(digits - 1 - math.floor(least), _MOST_PLACES)
    units = apportioned([share * 10**places for share in shares], 10**places)
    return [f"{Decimal(each).scaleb(-places).normalize():f}" for each in units]


def priors_for(counts: Counts, fixed: Floats | None) -> Floats:
    """`counts` has the classes on its first axis. One with no training row gets no prior."""
    if fixed is None:
        weights = counts.astype(float)
    else:
        weights = (fixed * (counts > 0).T).T
        weights = np.where(weights.sum(axis=0) > 0, weights, counts > 0)
    priors: Floats = weights / weights.sum(axis=0)
    return frozen(priors)
