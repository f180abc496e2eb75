"""The terms, each with a plain meaning and the step that teaches it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from nbcore.lessons.document import read_document


@dataclass(frozen=True)
class Term:
    """`lesson` is a bundled file's name without its ending, and `step` a title in it."""

    name: str
    meaning: str
    formula: str
    lesson: str
    step: str


def read_glossary(paths: Iterable[Path]) -> dict[str, Term]:
    """The terms of all the files by key, in the alphabetical order of their names."""
    terms = {}
    for path in paths:
        top = read_document(path, "nbgui glossary", 1)
        for key, given in top.within("term", top.given.get("term"), "terms").given.items():
            fields = top.within(key, given, f"term {key}")
            fields.allow("name", "meaning", "formula", "lesson", "step")
            terms[key] = Term(
                fields.text("name"),
                fields.text("meaning"),
                fields.text("formula", needed=False),
                fields.text("lesson"),
                fields.text("step", needed=False),
            )
    return dict(sorted(terms.items(), key=lambda item: item[1].name.casefold()))
