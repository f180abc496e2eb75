"""What the user may say about how to read a file, and the record of how it was read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from nbcore.messages import Cure, Refusal, counted, quoted

SPACES = " "
"""As a separator, any run of spaces and tabs."""
ONE_COLUMN = ""
"""As a separator, none: each line is one cell."""
SEPARATOR_NAMES = {
    ",": "commas",
    ";": "semicolons",
    "\t": "tabs",
    "|": "pipes",
    SPACES: "spaces",
    ONE_COLUMN: "one column",
}
# How the separators that are awkward to type are written in a command.
SEPARATOR_WORDS = {"tab": "\t", "space": SPACES, "none": ONE_COLUMN}
ENCODING_NAMES = {
    "ascii": "ASCII",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16",
    "cp1252": "Windows-1252",
}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """Whatever is left as None is worked out from the file."""

    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    header: bool | None = None
    skip_lines: int | None = None
    sheet: str | None = None
    missing: tuple[str, ...] | None = None
    keep_case: bool = False
    skip_damaged: bool = False
    renames: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.missing is not None:
            words = (self.missing,) if isinstance(self.missing, str) else self.missing
            object.__setattr__(self, "missing", tuple(map(str, words)))
        mark = self.separator
        if mark and (len(mark) > 1 or not mark.isascii() or mark.isalnum() or mark in '"\r\n\0'):
            raise Refusal(
                f"{quoted(mark)} cannot be the separator. Give one punctuation mark, such as "
                "“;”, or a tab or a space.",
                Cure.CHANGE_READING,
            )
        if self.decimal not in (None, ".", ","):
            raise Refusal(f"The decimal mark must be “.” or “,”, not {quoted(str(self.decimal))}.")
        if (self.skip_lines or 0) < 0:
            raise Refusal("The number of lines to skip cannot be negative.")


@dataclass(frozen=True)
class Guide:
    """What a trained model knows of the file to come."""

    names: tuple[str, ...]
    # The numbers of columns that can be matched by position.
    widths: frozenset[int]
    # The keys of its classes, and of its columns' labels.
    labels: frozenset[str]
    has_words: bool
    decimal: str | None
    separator: str | None


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How a table was read. `form` names a source that is not plain text, such as ARFF."""

    options: ReadOptions = field(default_factory=ReadOptions)
    path: Path | None = None
    pasted: str | None = None
    form: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    has_header: bool = True
    title_lines: int = 0
    damaged_rows: int = 0

    @property
    def origin(self) -> Path | str | None:
        """The file or the pasted text, from which the table can be read again."""
        return self.path or self.pasted

    def summary(self) -> str:
        """Such as `semicolons, decimal commas, 2 title lines skipped`."""
        separator = self.separator
        parts = [
            self.form,
            self.sheet and f"sheet {quoted(self.sheet)}",
            separator is not None
            and SEPARATOR_NAMES.get(separator, f"separated by {quoted(separator)}"),
            self.decimal == "," and "decimal commas",
            self.encoding != "ascii" and ENCODING_NAMES.get(self.encoding or "", self.encoding),
            "header" if self.has_header else "no header",
            self.title_lines and f"{counted(self.title_lines, 'title line')} skipped",
            self.damaged_rows and f"{counted(self.damaged_rows, 'damaged row')} left out",
        ]
        return ", ".join(str(part) for part in parts if part)
