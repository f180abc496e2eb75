"""The course. A lesson joins it by a line in `UNITS`, and a glossary by being put in its folder.

Progress is stored by a lesson's file name, so that stays whatever place the lesson takes.
"""

from dataclasses import dataclass
from pathlib import Path

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Unit:
    """`lessons` are file names without their ending."""

    title: str
    summary: str
    lessons: tuple[str, ...]


UNITS = (
    Unit(
        "Bayes' rule",
        "From a first test result to learning from data",
        (
            "01-bayes-rule",
            "03-three-rules",
            "16-odds",
            "04-learning",
            "05-version-spaces",
            "06-weighted-vote",
        ),
    ),
    Unit(
        "Naive Bayes",
        "Build a classifier by hand, and test it fairly",
        (
            "02-who-wrote-it",
            "17-bell-curve",
            "09-training",
            "10-likelihoods",
            "08-independence",
            "11-logs",
            "07-least-squares",
            "12-is-it-better",
        ),
    ),
    Unit(
        "Networks",
        "When the columns depend on each other",
        ("13-reading-a-network", "14-explaining-away", "15-sampling"),
    ),
)
SHORT_PATH = ("01-bayes-rule", "02-who-wrote-it", "17-bell-curve", "09-training")
"""The lessons that lead to a Gaussian prediction by hand. They rest on no others."""


def lesson_paths() -> list[Path]:
    """In the order of the course."""
    return [_FOLDER / f"{name}.toml" for unit in UNITS for name in unit.lessons]


def glossary_paths() -> list[Path]:
    return sorted(_FOLDER.glob("glossary/*.toml"))
