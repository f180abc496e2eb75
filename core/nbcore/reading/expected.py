"""A model guides the reading of the files that it is to classify."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ExpectedTable:
    """What a trained model knows of the file to come."""

    names: tuple[str, ...]
    # The numbers of columns that can be matched by position.
    widths: frozenset[int]
    # The keys of its classes, and of its columns' labels.
    labels: frozenset[str]
    has_words: bool
    decimal: str | None
    separator: str | None
    # That of its training file, if that was not Unicode.
    code_page: str | None
