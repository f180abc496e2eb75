"""The families by name. A new one is a new file, and a line here."""

from dataclasses import dataclass

from nbcore.likelihoods.base import Family, Kind
from nbcore.likelihoods.categorical import Bernoulli, Categorical
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.likelihoods.poisson import Poisson
from nbcore.likelihoods.words import Words


@dataclass(frozen=True)
class Entry:
    family: Family
    title: str
    purpose: str


FAMILIES: dict[Kind, Entry] = {
    "gaussian": Entry(Gaussian, "Gaussian", "For measurements: a bell curve for each class."),
    "bernoulli": Entry(Bernoulli, "Bernoulli", "For two values, such as yes and no."),
    "poisson": Entry(Poisson, "Poisson", "For counts of events: 0, 1, 2, …"),
    "categorical": Entry(Categorical, "Categorical", "For labels: the share of each, by class."),
    "text": Entry(Words, "Words", "For sentences: each word is evidence, in any order."),
}
