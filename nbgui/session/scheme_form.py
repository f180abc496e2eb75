"""The way to test, as far as it has been chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

from nbcore.evaluation.scheme import Scheme
from nbcore.evaluation.schemes import SCHEMES, Holdout, InOrder, KFold
from nbcore.likelihoods.rows import Split
from nbcore.messages import Refusal
from nbcore.model.dataset import Dataset
from nbcore.options import changed, default_of

_USUAL_REPEATS = 20
# The option that repeats a scheme, the title of that line, and any option that it replaces.
_REPEATED: Mapping[type[Scheme], tuple[str, str, str]] = {
    Holdout: ("repeats", "Hold out, many times", ""),
    InOrder: ("folds", "Earlier to later, in steps", "share"),
}
# What the user knows an option as, where that is not its name.
_NOUNS = {"data": "test file"}


@dataclass(frozen=True)
class Way:
    """A line of the window's list: a scheme, with those of its options that are offered."""

    title: str
    scheme: type[Scheme]
    options: frozenset[str]
    is_repeated: bool = False


@dataclass(frozen=True)
class NoTest(Scheme):
    """The window's way to `train`. It gives a model, and no result."""

    method, flag, title = "none", "", "No test: learn from all rows"
    note, glossary_key = "You get a model, but no score.", "holdout"

    def splits(self, dataset: Dataset) -> Sequence[Split]:
        return ()

    def describe(self) -> str:
        return "no test"


def offered_schemes() -> list[type[Scheme]]:
    return [*SCHEMES, NoTest]


def ways() -> list[Way]:
    """An option that repeats a test gets a line of its own, to keep the first one simple."""
    found = []
    for kind in offered_schemes():
        names = frozenset(field.name for field in fields(kind))
        option, title, instead = _REPEATED.get(kind, ("", "", ""))
        found.append(Way(kind.title, kind, names - {option}))
        found += [Way(title, kind, names - {instead}, True)] if option else []
    return found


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

    def with_ten_folds(self) -> Self:
        way = next(each for each in ways() if each.scheme is KFold)
        return replace(self, way=way).with_options(folds=KFold.folds)

    @property
    def is_untested(self) -> bool:
        return self.way.scheme is NoTest

    @property
    def file(self) -> Path | None:
        """The test file that was chosen, even if another way to test is now."""
        file: Path | None = self.options["data"]
        return file

    @property
    def file_in_use(self) -> Path | None:
        return self.file if "data" in self.way.options else None

    def lacks(self, option: str) -> bool:
        needed = (field.name for field in fields(self.way.scheme) if default_of(field) is MISSING)
        return option in needed and self.options[option] is None

    def scheme(self) -> Scheme:
        for option in filter(self.lacks, self.way.options):
            noun = _NOUNS.get(option, option)
            raise Refusal(f"No {noun} is chosen yet. Choose one under “4 Train and test”.")
        return self.way.scheme(**{name: self.options[name] for name in self.way.options})

    @property
    def reserved(self) -> Mapping[str, str]:
        return {} if any(map(self.lacks, self.way.options)) else self.scheme().reserved
