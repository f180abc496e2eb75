"""The real classifier, trained for a lesson. Slow to import, so panels fetch it when needed."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from nbcore.arrays import Floats
from nbcore.bayes.table import BayesTable
from nbcore.likelihoods.domains.base import Domain
from nbcore.likelihoods.families import FAMILIES
from nbcore.likelihoods.term import Term
from nbcore.messages import Refusal, quoted
from nbcore.model.dataset import prepare
from nbcore.model.fitters import fitter_for
from nbcore.model.recipe import IGNORE, Recipe
from nbcore.reading.reader import as_table, read_table

Rows = tuple[tuple[str, ...], ...]
_MOST_CLASSES = 5


@dataclass(frozen=True, eq=False)
class Fitted:
    """One column's likelihood, with each class's training values. A label is its index."""

    term: Term
    values: list[list[float]]

    @property
    def name(self) -> str:
        return self.term.name

    @property
    def domain(self) -> Domain:
        return self.term.domain

    @property
    def means(self) -> list[float]:
        return spreads[0].tolist() if (spreads := self.term.likelihood.spreads()) else []

    @property
    def variances(self) -> list[float]:
        spreads = self.term.likelihood.spreads()
        return spreads[1].tolist() if spreads and self.domain.is_measurement else []

    @cached_property
    def tallies(self) -> list[list[int]]:
        """For each class, how many of its rows have each label."""
        return [[row.count(at) for at in range(len(self.domain.texts))] for row in self.values]

    def logs(self, places: list[float]) -> Floats:
        """Of shape (classes, places)."""
        return self.term.log_factor(np.array(places, float if self.domain.is_numeric else np.intp))

    def heights(self, places: list[float]) -> list[list[float]]:
        return [list(map(float, row)) for row in np.exp(self.logs(places))]


@dataclass(frozen=True, eq=False)
class Trained:
    classes: tuple[str, ...]
    counts: list[int]
    priors: list[float]
    columns: list[Fitted]

    def tint_of(self, name: str) -> int | None:
        """None for a label that is no class, such as a blank one."""
        return self.classes.index(name) if name in self.classes else None

    def classify(self, case: list[float]) -> BayesTable:
        pairs = zip(self.columns, case, strict=True)
        seen = [(each.name, each.logs([value])[:, 0].tolist()) for each, value in pairs]
        densities = [at for at, each in enumerate(self.columns) if each.domain.is_measurement]
        return BayesTable.from_logs(self.classes, self.priors, seen, densities)


@lru_cache(maxsize=64)
def trained(
    source: Path | Rows, target: str, kinds: tuple[tuple[str, str], ...], smoothing: float
) -> Trained:
    """`source` is a file, or typed rows that hold the columns of `kinds` and then the class."""
    if isinstance(source, Path):
        table = read_table(source)
    else:
        frame = pd.DataFrame(source, columns=[*(name for name, _ in kinds), target])
        numeric = {name: float for name, kind in kinds if FAMILIES[kind].domain.is_numeric}
        table = as_table(frame.astype(numeric))
    chosen = {table.column(name).name: kind for name, kind in kinds}
    if table.column(target).name in chosen or len(chosen) < len(kinds):
        raise Refusal("A column is named twice, or is the target too. Name each once.")
    others = {name: IGNORE for name in table.names if name != table.column(target).name}
    dataset = prepare(
        table, Recipe(target, kinds=others | chosen, as_is=(*chosen,), smoothing=smoothing)
    )
    if len(dataset.classes) > _MOST_CLASSES:
        raise Refusal(
            f"{quoted(target)} has more than {_MOST_CLASSES} classes. Choose another target."
        )
    model, columns = fitter_for(dataset).fit(), []
    for name in chosen:
        term, data = model.columns[name], dataset.learners[name].data
        truth = np.where(term.domain.missing(data), -1, dataset.rows.truth)
        values = [data[truth == at].tolist() for at in range(len(model.classes))]
        if not all(values):
            raise Refusal(f"A class has no value in {quoted(name)}. Choose another column.")
        columns.append(Fitted(term, values))
    return Trained(model.classes, model.class_counts.tolist(), model.priors.tolist(), columns)
