"""The terms, each with a plain meaning and the step that teaches it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from nblearn.document import closed, read_document


@dataclass(frozen=True)
class GlossaryEntry:
    """`lesson` is a bundled file's name without its ending, and `step` a title in it."""

    name: str
    meaning: str
    lesson: str
    step: str = ""
    formula: str = ""


@dataclass(frozen=True)
class _GlossaryFile:
    term: dict[str, Annotated[GlossaryEntry, closed(GlossaryEntry)]]


def read_glossary(paths: Iterable[Path]) -> dict[str, GlossaryEntry]:
    """The terms of all the files by key, in the alphabetical order of their names."""
    files = (read_document(path, "nbgui glossary", 1, _GlossaryFile)[0] for path in paths)
    terms = (item for file in files for item in file.term.items())
    return dict(sorted(terms, key=lambda item: item[1].name.casefold()))
