"""The way to test, as far as it has been chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from nbcore.evaluation.scheme import Scheme
from nbcore.evaluation.schemes import SCHEMES, Holdout
from nbcore.messages import Refusal
from nbcore.options import changed

_USUAL_REPEATS = 20
# The options that have no default, by what the user knows them as.
_NEEDED = {"column": "column of folds", "data": "test file"}


@dataclass(frozen=True)
class Way:
    """A line of the window's list: a scheme, with those of its options that are offered."""

    title: str
    scheme: type[Scheme]
    options: frozenset[str]


def ways() -> list[Way]:
    """Repeats get a line of their own, to keep the first one simple."""
    names = {kind: frozenset(field.name for field in fields(kind)) for kind in SCHEMES}
    first, *others = (Way(kind.title, kind, names[kind] - {"repeats"}) for kind in SCHEMES)
    return [first, Way("Hold out, many times", Holdout, names[Holdout]), *others]


@dataclass(frozen=True)
class SchemeForm:
    way: Way
    # The options of all the ways, so that trying another loses nothing.
    options: Mapping[str, Any]

    @classmethod
    def of(cls, scheme: Scheme) -> Self:
        own = changed(scheme)
        way = next(w for w in ways() if w.scheme is type(scheme) and w.options >= own.keys())
        usual = {field.name: field.default for kind in SCHEMES for field in fields(kind)}
        return cls(way, usual | dict.fromkeys(_NEEDED) | {"repeats": _USUAL_REPEATS} | own)

    def with_options(self, **options: object) -> Self:
        return replace(self, options={**self.options, **options})

    def lacks(self, option: str) -> bool:
        return option in self.way.options and self.options[option] is None

    def scheme(self) -> Scheme:
        for option in filter(self.lacks, _NEEDED):
            raise Refusal(f"No {_NEEDED[option]} is chosen yet. Choose one under “4 Test”.")
        return self.way.scheme(**{name: self.options[name] for name in self.way.options})

    @property
    def reserved(self) -> Mapping[str, str]:
        return {} if any(map(self.lacks, _NEEDED)) else self.scheme().reserved
