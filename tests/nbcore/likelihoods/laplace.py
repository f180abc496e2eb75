"""A family that the program lacks, written as the guide in docs/architecture.md says."""

from dataclasses import dataclass

import numpy as np

from nbcore.arrays import divided
from nbcore.formatting import figure
from nbcore.likelihoods import formulas, plots
from nbcore.likelihoods.base import Family, Formula, Learner, Likelihood
from nbcore.likelihoods.domains.numbers import NumberDomain
from nbcore.likelihoods.records import Count, Value
from nbcore.schema import Items


class Laplace(Likelihood):
    def __init__(self, support, centre, width):
        self.support, self.centre, self.width = support, centre, np.maximum(width, 1e-9)

    def score(self, data):
        centre, width = self.centre[:, None], self.width[:, None]
        return np.nan_to_num(-abs(data - centre) / width - np.log(2 * width))

    def parameters(self):
        return {"centre m": self.centre, "width b": self.width}


class LaplaceLearner(Learner):
    def fit(self):
        rows, known, values = self.rows, ~np.isnan(self.data), np.nan_to_num(self.data)

        def total(each):
            return np.bincount(rows.truth, rows.weighted(known * each), rows.class_count)

        centre = divided(total(values), total(1))
        return Laplace(total(1), centre, divided(total(abs(values - centre[rows.truth])), total(1)))


@dataclass(frozen=True)
class LaplaceRecord:
    support: Items[Count]
    centre: Items[Value]
    width: Items[Value]

    @classmethod
    def of(cls, fit):
        return cls(fit.support.tolist(), fit.centre.tolist(), fit.width.tolist())

    def restore(self, context):
        figures = (context.by_class(key, values) for key, values in vars(self).items())
        return NumberDomain(unit=context.unit), Laplace(*figures)


def plot(fit, seen, mark):
    around = fit.centre[:, None] + fit.width[:, None] * np.linspace(-5, 5, 51)
    return plots.curves(fit, around.ravel(), seen, mark)


def formula(fit, cell, text):
    pairs = zip(map(figure, fit.centre), map(figure, fit.width), strict=True)
    lines = (f"exp(−|{text} − {m}| / {b}) / (2 × {b})" for m, b in pairs)
    general = "p(x | class) = exp(−|x − m| / b) / 2b"
    return Formula(general, formulas.worked(lines, fit, cell), mark=cell[0])


LAPLACE = Family(
    "laplace",
    "Laplace",
    "For measurements with long tails.",
    domain=NumberDomain,
    likelihood=Laplace,
    learner=LaplaceLearner,
    record=LaplaceRecord,
    plot=plot,
    formula=formula,
)
