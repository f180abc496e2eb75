"""Every choice that goes into a model."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from numbers import Integral
from typing import Annotated, Any, Literal

from nbcore import limits
from nbcore.bayes.probability import parse_probability
from nbcore.likelihoods.domains.word_options import WordOptions
from nbcore.likelihoods.families import FAMILIES
from nbcore.messages import Refusal, listed, quoted
from nbcore.model.costs import (
    FALSE_ALARM_FLAG,
    MISS_FLAG,
    TABLE_FLAG,
    CostTable,
    Stakes,
    checked_table,
)
from nbcore.options import Flag, pairs, repeatable, switch
from nbcore.preparing.flags import STEP_FLAGS
from nbcore.preparing.prepared import Marks
from nbcore.preparing.steps import Steps, checked_steps

Priors = Literal["counted", "equal"] | Mapping[str, float]
IGNORE = "ignore"
"""The kind of a column that is left out. Every other kind names a family."""
MOST_SMOOTHING = 1e9
COLUMN_LISTS = ("zeros_missing", "wild_missing", "as_is")
"""The options that list columns."""

_KIND = pairs(
    "--kind", "COLUMN=KIND", ", ".join([*FAMILIES, IGNORE]), lambda _, kind: kind.strip().lower()
)
_PRIOR = pairs(
    "--prior",
    "CLASS=P",
    "one for each class; otherwise priors are counted",
    lambda name, typed: parse_probability(typed, f"The prior of {quoted(name)}"),
)
_EQUAL_PRIORS = switch("--equal-priors", "give every class the same prior", "equal")
_SMOOTHING = Flag("--smoothing", "ALPHA", "added to each count (1)", float)
_ZEROS = repeatable(
    "--zeros-missing", "COLUMN", "a 0 in this column is a missing cell", tuple, list
)
_WILD = repeatable(
    "--wild-missing", "COLUMN", "cells far from all others in this column are missing", tuple, list
)
_AS_IS = repeatable(
    "--as-is", "COLUMN", "take its cells literally: -999, <0.5, blanks, lists, one-hot", tuple, list
)
_POSITIVE = Flag("--positive", "CLASS", "the class to look for (of two, the rarer)")
_THRESHOLD = Flag(
    "--threshold",
    "P",
    "the least P(positive) to choose it (0.5)",
    lambda typed: parse_probability(typed, "The threshold"),
)
_TOP = Flag("--top", "N", "list the N rows that are likeliest to be positive", int)
_TUNED = switch("--tuned", "choose each column's shape and weight from the data")
_BEST_COLUMNS = switch(
    "--best-columns", "use only the columns that a search of training rows finds"
)
_WEIGHTS = Flag(
    "--weights",
    "COLUMN",
    "each row counts as many times as this column says",
    spell=lambda name: [name] if name else [],
)
_NO_WEIGHTS = switch("--no-weights", "each row counts once, even in a table of counts", False)
_GROUPS = replace(
    _WEIGHTS, name="--groups", help="rows with one value here stay on one side of each split"
)
_NO_GROUPS = switch("--no-groups", "split rows one by one, even copies and subjects", False)
_WORD_PAIRS = switch("--word-pairs", "in a text, count each two neighbouring words as well")
_WORD_PRESENCE = switch("--word-presence", "count a word once in a text, however often it comes")
_LEAST_WORD_COUNT = Flag(
    "--least-word-count", "N", "leave out words that training counts fewer times (1)", int
)
_COMMON_WORDS = switch("--ignore-common-words", "ignore English words such as the, of and is")
_IGNORED_WORDS = repeatable("--ignore-word", "WORD", "ignore this word, or pair", tuple, list)


@dataclass(frozen=True)
class Recipe:
    """Every choice that goes into a model. Only `target`, the column to predict, is needed.

    - `steps`: a list of `Derive`, `Where`, `Correct` and `DropCopies`, which prepare the table.
    - `kinds`: from a column's name to `"gaussian"`, `"poisson"`, `"bernoulli"`, `"categorical"`,
      `"text"` or `"ignore"`. A column that it leaves out gets its default kind.
    - `priors`: `"counted"`, `"equal"`, or a probability for each class, by name.
    - `smoothing`: added to every count of a label or a word.
    - `zeros_missing`: the columns in which a 0 counts as missing.
    - `wild_missing`: those in which the few cells that lie far from all others do.
    - `as_is`: those whose cells are taken literally. Otherwise −999 may be missing, `<0.5` is
      0.5, a blank tick box is “no”, `Bus;Bike` is two answers, and one-hot columns are one.
    - `positive`, `threshold`: a row is called `positive` (of two classes, by default the rarer)
      once its probability reaches `threshold`. Naming one of more sets it against the rest.
    - `miss_costs`, `false_alarm_costs`: in place of a threshold, what the two mistakes cost.
    - `mistake_costs`: past two classes, a cost for each `(true, predicted)` that is not 1.
    - `top`: how many of the likeliest positive rows to list. It changes no row's class.
    - `tuned`: the model chooses each column's shape, smoothing and weight for itself.
    - `best_columns`: it keeps only the columns that help. Each split of a test searches its own
      training rows for them.
    - `weights`: a column that says how many times each row counts. In a table of counts it is
      found by itself, unless this is False.
    - `groups`: a column whose rows of one value stay on one side of each split. Copies, and the
      rows of one subject, are found by themselves, unless this is False.

    For columns of text:

    - `word_pairs`: each two neighbouring words are counted as well.
    - `word_presence`: a word counts once in a text, however often it comes.
    - `least_word_count`: a word that the training rows count fewer times is left out.
    - `ignore_common_words`: English words such as “the”, “of” and “is” are ignored.
    - `ignored_words`: so are these words, or pairs.

    >>> import nbcore
    >>> recipe = Recipe("species", kinds={"year": "ignore"}, priors="equal")
    >>> nbcore.train("penguins.csv", recipe).priors.round(2)
    array([0.33, 0.33, 0.33])
    """

    target: Annotated[str, Flag("--target", "COLUMN", "the column to predict")]
    _: KW_ONLY
    steps: Annotated[Steps, *STEP_FLAGS] = ()
    kinds: Annotated[Mapping[str, str], _KIND] = field(default_factory=dict)
    priors: Annotated[Priors, _PRIOR, _EQUAL_PRIORS] = "counted"
    smoothing: Annotated[float, _SMOOTHING] = 1.0
    zeros_missing: Annotated[tuple[str, ...], _ZEROS] = ()
    wild_missing: Annotated[tuple[str, ...], _WILD] = ()
    as_is: Annotated[tuple[str, ...], _AS_IS] = ()
    positive: Annotated[str | None, _POSITIVE] = None
    threshold: Annotated[float, _THRESHOLD] = 0.5
    miss_costs: Annotated[float | None, MISS_FLAG] = None
    false_alarm_costs: Annotated[float | None, FALSE_ALARM_FLAG] = None
    mistake_costs: Annotated[CostTable, TABLE_FLAG] = ()
    top: Annotated[int | None, _TOP] = None
    tuned: Annotated[bool, _TUNED] = False
    best_columns: Annotated[bool, _BEST_COLUMNS] = False
    weights: Annotated[str | Literal[False] | None, _WEIGHTS, _NO_WEIGHTS] = None
    groups: Annotated[str | Literal[False] | None, _GROUPS, _NO_GROUPS] = None
    word_pairs: Annotated[bool, _WORD_PAIRS] = False
    word_presence: Annotated[bool, _WORD_PRESENCE] = False
    least_word_count: Annotated[int, _LEAST_WORD_COUNT] = 1
    ignore_common_words: Annotated[bool, _COMMON_WORDS] = False
    ignored_words: Annotated[tuple[str, ...], _IGNORED_WORDS] = ()

    def __post_init__(self) -> None:
        for name, plain in _PLAIN_VALUES.items():
            if (given := getattr(self, name)) is not None or name not in _OPTIONAL:
                object.__setattr__(self, name, plain(given))
        if isinstance(self.priors, str) and self.priors not in ("counted", "equal"):
            raise Refusal("The priors must be “counted”, “equal”, or one number for each class.")
        kinds = [*FAMILIES, IGNORE]
        for name, kind in self.kinds.items():
            if kind not in kinds:
                raise Refusal(
                    f"{quoted(str(kind))} is not a kind for column {quoted(name)}. "
                    f"The kinds are {listed(kinds, len(kinds))}."
                )
        if not 0 <= self.smoothing <= MOST_SMOOTHING:
            raise Refusal(
                f"The smoothing is {self.smoothing:g}, but must be from 0 to {MOST_SMOOTHING:g}. "
                "The usual value is 1."
            )
        self._check_rule()
        for name, plain_value in word_keys(self.words).items():
            object.__setattr__(self, name, plain_value)

    def _check_rule(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise Refusal(f"The threshold is {self.threshold:g}, but must be from 0 to 1.")
        rules = {
            "a threshold": self.own_threshold is not None,
            "the costs of misses and false alarms": self.stakes,
            "a table of costs": self.mistake_costs,
        }
        if len(given := [name for name, is_given in rules.items() if is_given]) > 1:
            raise Refusal(f"Give only one of these, since each decides alone: {listed(given)}.")

    @property
    def has_rule(self) -> bool:
        """Whether it says more of how to decide than which class is the positive one."""
        return bool(self.stakes or self.mistake_costs or self.top) or self.own_threshold is not None

    @property
    def stakes(self) -> Stakes | None:
        """A cost that is not given is 1, if the other is."""
        costs = self.miss_costs, self.false_alarm_costs
        return None if costs == (None, None) else Stakes(*(1.0 if x is None else x for x in costs))

    @property
    def words(self) -> WordOptions:
        return WordOptions(**{own: getattr(self, name) for name, own in _WORD_OPTIONS.items()})

    @property
    def marks(self) -> Marks:
        return Marks(*(frozenset(getattr(self, option)) for option in Marks._fields))

    def with_names(self, name_of: Callable[[str], str | None]) -> "Recipe":
        """With each column under another name. What it says of one that gets None is dropped.

        The steps stay as they are.
        """
        lists: dict[str, Any] = {
            option: tuple(filter(None, map(name_of, getattr(self, option))))
            for option in COLUMN_LISTS
        }
        return replace(
            self,
            target=name_of(self.target) or self.target,
            kinds={new: kind for old, kind in self.kinds.items() if (new := name_of(old))},
            weights=self.weights and name_of(self.weights),
            groups=self.groups and name_of(self.groups),
            **lists,
        )

    @property
    def own_threshold(self) -> float | None:
        """None at the default, which the manual and stored files spell 0.5.

        It asks for the most probable class, however many there are, and the first of equals.
        """
        return None if self.threshold == Recipe.threshold else self.threshold


def word_keys(words: WordOptions) -> dict[str, Any]:
    """These options as a recipe's keywords."""
    return {name: getattr(words, own) for name, own in _WORD_OPTIONS.items()}


def _row_count(top: Any) -> int:
    most = limits.TOTAL_WEIGHT
    if isinstance(top, bool) or not isinstance(top, Integral) or not 1 <= int(top) <= most:
        raise Refusal(f"A top list takes a whole number of rows from 1 to {most:g}, not {top!r}.")
    return int(top)


_WORD_OPTIONS = {
    "word_pairs": "pairs",
    "word_presence": "presence",
    "least_word_count": "least_count",
    "ignore_common_words": "ignores_common",
    "ignored_words": "ignored",
}
_OPTIONAL = ("positive", "miss_costs", "false_alarm_costs", "top", "weights", "groups")
# Callers may give numpy's values, or a dict that they go on to change: a recipe keeps plain copies.
_PLAIN_VALUES: Mapping[str, Callable[[Any], object]] = {
    **dict.fromkeys(("target", "positive"), str),
    **dict.fromkeys(("smoothing", "threshold", "miss_costs", "false_alarm_costs"), float),
    "mistake_costs": checked_table,
    "top": _row_count,
    **dict.fromkeys(("tuned", "best_columns"), bool),
    **dict.fromkeys(("word_pairs", "word_presence", "ignore_common_words"), bool),
    "steps": checked_steps,
    "kinds": lambda kinds: {str(name): kind for name, kind in kinds.items()},
    "priors": lambda p: p if isinstance(p, str) else {str(k): float(v) for k, v in p.items()},
    **dict.fromkeys(("weights", "groups"), lambda name: name if name is False else str(name)),
    **dict.fromkeys(
        (*COLUMN_LISTS, "ignored_words"),
        lambda n: (n,) if isinstance(n, str) else tuple(map(str, n)),
    ),
}
