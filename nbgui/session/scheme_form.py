"""The way to test, as far as it has been chosen."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields, replace
from typing import Any, Self

from nbcore.evaluation.scheme import Scheme
from nbcore.evaluation.schemes import SCHEMES, Holdout
from nbcore.messages import Refusal
from nbcore.options import changed, default_of

_USUAL_REPEATS = 20
# What the user knows an option as, where that is not its name.
_NOUNS = {"column": "column of folds", "data": "test file"}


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
        # Where schemes share an option, the first one's default stands.
        usual = {field.name: default_of(field) for kind in SCHEMES[::-1] for field in fields(kind)}
        usual = {name: None if value is MISSING else value for name, value in usual.items()}
        chosen = {name: getattr(scheme, name) for name in way.options}
        return cls(way, usual | {"repeats": _USUAL_REPEATS} | chosen)

    def with_options(self, **options: object) -> Self:
        return replace(self, options={**self.options, **options})

    def lacks(self, option: str) -> bool:
        needed = (field.name for field in fields(self.way.scheme) if default_of(field) is MISSING)
        return option in needed and self.options[option] is None

    def scheme(self) -> Scheme:
        for option in filter(self.lacks, self.way.options):
            noun = _NOUNS.get(option, option)
            raise Refusal(f"No {noun} is chosen yet. Choose one under “4 Test”.")
        return self.way.scheme(**{name: self.options[name] for name in self.way.options})

    @property
    def reserved(self) -> Mapping[str, str]:
        return {} if any(map(self.lacks, self.way.options)) else self.scheme().reserved
