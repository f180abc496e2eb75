"""The two ways in which the core speaks to people: it refuses, or it goes on with a notice."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from nbcore.formatting import count_text

if TYPE_CHECKING:
    from nbcore.arrays import Ints


class Cure(Enum):
    """A fix that a front end can offer as one click or name as a flag."""

    CHANGE_READING = auto()
    FIND_FILE = auto()
    SKIP_DAMAGED = auto()
    KEEP_CASE = auto()
    ZEROS_MISSING = auto()
    WILD_MISSING = auto()
    AS_IS = auto()
    LIMITS_MISSING = auto()
    AS_MEASUREMENT = auto()
    AS_LABELS = auto()
    NO_WEIGHTS = auto()
    NO_GROUPS = auto()
    IGNORE_COLUMN = auto()
    TARGET_AS_CLASSES = auto()
    MAKE_BANDS = auto()
    BANDS_OR_CLASSES = auto()
    RESCALE_PRIORS = auto()
    MATCH_LABELS = auto()
    TRY_TUNED = auto()


class Refusal(ValueError):
    """Input that cannot be used. The message is ready to show: cause, place and cure.

    `column` is the one at fault, for a form that can mark it.

    >>> import nbcore
    >>> nbcore.KFold(1)
    Traceback (most recent call last):
    nbcore.messages.Refusal: At least 2 folds are needed, not 1. A usual number is 10.
    """

    def __init__(self, message: str, cure: Cure | None = None, column: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.cure = cure
        self.column = column


@dataclass(frozen=True)
class Notice:
    """Something to know about a table, a model or a result, in a `message` that is ready to show.

    `columns` are those that the cure applies to. A warning puts the outcome in doubt.

    >>> import nbcore
    >>> nbcore.train("penguins.csv", "species").notices[0].message[:26]
    'Missing cells say nothing,'
    """

    message: str
    cure: Cure | None = None
    columns: tuple[str, ...] = ()
    is_warning: bool = False


@contextmanager
def located(place: str) -> Iterator[None]:
    """Puts the place in front of any refusal from inside."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal.message}") from None


def quoted(text: str, longest: int = 60) -> str:
    """A user's text, set off inside a message and kept to one short line."""
    # A terminal would obey a control code instead of showing it.
    line = re.sub(
        r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", "\N{REPLACEMENT CHARACTER}", " ".join(text.splitlines())
    )
    return f"“{shortened(line, longest)}”"


def shortened(text: str, longest: int) -> str:
    """Cut in the middle, because long names often differ only at their ends.

    >>> shortened("temperature at noon", 12)
    'tempe…t noon'
    """
    if len(text) <= longest:
        return text
    tail = longest // 2
    return f"{text[: longest - 1 - tail]}…{text[len(text) - tail :]}"


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def counted(count: float, noun: str, plural: str | None = None) -> str:
    """`1 row`, `1,200 rows`."""
    return f"{count_text(count)} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int = 5, total: int | None = None) -> str:
    """`a, b and c`, or `a, b and 7 more`. Give `total` where `items` are only the first few."""
    everything = list(items)
    shown = everything[:most]
    hidden = (len(everything) if total is None else total) - len(shown)
    if hidden > 0:
        shown.append(f"{hidden:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def which_rows(rows: "Ints") -> str:
    """Such as `row 4` or `rows 4 and 17`, for positions from 0."""
    numbers = listed((f"{row + 1:,}" for row in rows[:5]), total=len(rows))
    return f"{'row' if len(rows) == 1 else 'rows'} {numbers}"


def names(texts: Iterable[str], most: int = 5) -> str:
    """Users' texts, quoted and listed."""
    return listed(map(quoted, texts), most)


def damaged(subject: str, fault: Refusal, cure: str) -> Refusal:
    """Only the fault's cause is kept, since no one mends a model or a project by hand."""
    cause = fault.message.partition(". ")[0].rstrip(".")
    return Refusal(f"{subject} is damaged: {cause}. {cure}")
