"""Which pages there are, in what order, and which one tells of each place in the window."""

from collections.abc import Mapping
from functools import cache

from nbresources import manual_folder

TUTORIAL = "tutorial.md"
_GROUPS = {
    "Begin here": ("tutorial", "window", "installing"),
    "From a table to a decision": (
        *("classifying", "reading", "columns", "exploring", "preparing", "testing", "rivals"),
        *("explaining", "runs", "deciding", "predicting", "exporting", "report", "projects"),
    ),
    "Bayes' rule": ("calculator", "lessons", "networks"),
}
# It has every page that no group names.
_LAST_GROUP = "Reference"
_OF_PLACE = {
    "classify": "classifying.md",
    "predict": "predicting.md",
    "calculator": "calculator.md",
    "learn": "lessons.md",
    "networks": "networks.md",
}
_OF_TAB = {
    "Data": "exploring.md",
    "Result": "classifying.md#reading-the-result",
    "Rows": "explaining.md",
    "Columns": "classifying.md#the-columns-page",
    "Curves": "testing.md#the-curves",
    "Decide": "deciding.md",
    "Runs": "runs.md",
    "Classify a file": "predicting.md#classify-a-file",
}
TYPING = "reading.md#typing-a-table"


@cache
def sources() -> dict[str, str]:
    """Each page's Markdown, by the name of its file."""
    return {path.name: path.read_text("utf-8") for path in manual_folder().glob("*.md")}


def title(page: str) -> str:
    return sources()[page].partition("\n")[0].removeprefix("# ")


def groups() -> dict[str, list[str]]:
    named = {
        group: [page for stem in stems if (page := f"{stem}.md") in sources()]
        for group, stems in _GROUPS.items()
    }
    rest = set(sources()).difference(*named.values())
    return named | {_LAST_GROUP: sorted(rest, key=title)}


def link_for(place: str, tabs: Mapping[str, str]) -> str:
    """`tabs` has the title of the tab that each place shows."""
    return _OF_TAB.get(tabs.get(place, ""), _OF_PLACE[place])
