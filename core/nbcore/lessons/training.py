"""The real classifier, trained for a lesson. Slow to import, so panels fetch it when needed."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from nbcore.arrays import Floats
from nbcore.bayes.table import BayesTable
from nbcore.likelihoods.base import Kind
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.likelihoods.poisson import Poisson
from nbcore.messages import Refusal, quoted
from nbcore.model.dataset import prepare
from nbcore.model.recipe import Recipe
from nbcore.tables.reader import as_table, read_table

Rows = tuple[tuple[str, ...], ...]
_MOST_CLASSES = 5


@dataclass(frozen=True, eq=False)
class Fitted:
    """One column's likelihood, with each class's training values. A label is its index."""

    name: str
    likelihood: Gaussian | Poisson | Categorical
    values: list[list[float]]

    @property
    def kind(self) -> Kind:
        return self.likelihood.kind

    @property
    def labels(self) -> tuple[str, ...]:
        return (
            tuple(self.likelihood.levels.texts) if isinstance(self.likelihood, Categorical) else ()
        )

    @property
    def means(self) -> list[float]:
        each = self.likelihood
        if isinstance(each, Categorical):
            return []
        return list(map(float, (each.mean if isinstance(each, Gaussian) else each.rate)[:, 0]))

    @property
    def variances(self) -> list[float]:
        each = self.likelihood
        return list(map(float, each.variance[:, 0])) if isinstance(each, Gaussian) else []

    def logs(self, places: list[float]) -> Floats:
        """Of shape (classes, places)."""
        if isinstance(self.likelihood, Categorical):
            return self.likelihood.score(np.array(places, np.intp))
        return self.likelihood.score(np.array(places, float))

    def heights(self, places: list[float]) -> list[list[float]]:
        return [list(map(float, row)) for row in np.exp(self.logs(places))]


@dataclass(frozen=True, eq=False)
class Trained:
    classes: tuple[str, ...]
    counts: list[int]
    priors: list[float]
    columns: list[Fitted]

    def classify(self, case: list[float]) -> BayesTable:
        pairs = zip(self.columns, case, strict=True)
        seen = [(each.name, each.logs([value])[:, 0].tolist()) for each, value in pairs]
        return BayesTable.from_logs(self.classes, self.priors, seen)


@lru_cache(maxsize=64)
def trained(source: Path | Rows, target: str, kinds: tuple[tuple[str, Kind], ...]) -> Trained:
    """`source` is a file, or typed rows that hold the columns of `kinds` and then the class."""
    if isinstance(source, Path):
        table = read_table(source)
    else:
        frame = pd.DataFrame(source, columns=[*(name for name, _ in kinds), target])
        numeric = {name: float for name, kind in kinds if kind in ("gaussian", "poisson")}
        table = as_table(frame.astype(numeric))
    chosen = {table.column(name).name: kind for name, kind in kinds}
    if table.column(target).name in chosen or len(chosen) < len(kinds):
        raise Refusal("A column is named twice, or is the target too. Name each once.")
    others: dict[str, Kind] = {
        name: "ignore" for name in table.names if name != table.column(target).name
    }
    dataset = prepare(table, Recipe(target, kinds=others | chosen))
    if len(dataset.classes) > _MOST_CLASSES:
        raise Refusal(
            f"{quoted(target)} has more than {_MOST_CLASSES} classes. Choose another target."
        )
    model, columns = dataset.fit(), []
    for name in chosen:
        likelihood, data = model.likelihoods[name], np.asarray(dataset.learners[name].data)
        assert isinstance(likelihood, Gaussian | Poisson | Categorical)
        known = data >= 0 if isinstance(likelihood, Categorical) else ~np.isnan(data)
        values = [data[known & (dataset.truth == at)].tolist() for at in range(len(model.classes))]
        if not all(values):
            raise Refusal(f"A class has no value in {quoted(name)}. Choose another column.")
        columns.append(Fitted(name, likelihood, values))
    return Trained(model.classes, model.class_counts.tolist(), model.priors.tolist(), columns)
