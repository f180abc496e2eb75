"""What the user may say about how to read a file, and the record of how it was read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from nbcore.file_copy import File, FileCopy
from nbcore.messages import Cure, Refusal, counted, quoted
from nbcore.options import Flag, repeatable, switch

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
UNICODE_NAMES = {
    "ascii": "ASCII",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16",
    "utf-32": "UTF-32",
}
# For each, the script or region that it serves, and its usual name.
CODE_PAGES = {
    "cp1252": ("Western", "Windows-1252"),
    "cp1250": ("Central European", "Windows-1250"),
    "cp1251": ("Cyrillic", "Windows-1251"),
    "cp1253": ("Greek", "Windows-1253"),
    "cp1254": ("Turkish", "Windows-1254"),
    "cp1255": ("Hebrew", "Windows-1255"),
    "cp1256": ("Arabic", "Windows-1256"),
    "cp1257": ("Baltic", "Windows-1257"),
    "cp1258": ("Vietnamese", "Windows-1258"),
    "cp874": ("Thai", "Windows-874"),
    "cp932": ("Japanese", "Shift JIS"),
    "gb18030": ("Chinese", "GB 18030"),
    "cp950": ("Chinese", "Big5"),
    "cp949": ("Korean", "Windows-949"),
    "mac-roman": ("Western", "Mac Roman"),
}


def is_unicode(encoding: str) -> bool:
    """Whether a file's bytes show this encoding by themselves. ASCII is part of UTF-8."""
    return encoding.startswith(("ascii", "utf"))


def encoding_name(encoding: str) -> str:
    if encoding in CODE_PAGES:
        return CODE_PAGES[encoding][1]
    return UNICODE_NAMES.get(encoding, encoding)


_SEPARATOR = Flag(
    "--separator",
    "MARK",
    f"a character, or {', '.join(SEPARATOR_WORDS)}",
    lambda typed: {**SEPARATOR_WORDS, "\\t": "\t"}.get(typed, typed),
    lambda mark: [{each: word for word, each in SEPARATOR_WORDS.items()}.get(mark, mark)],
)
_HEADER = switch("--header", "the first row alone names the columns")
_NO_HEADER = switch("--no-header", "the first row is data", False)
_KEEP_FOOTER = switch("--keep-footer", "read totals and notes under the table as rows")
_PLAIN = switch("--plain", "look for no titles, units or totals: every line is a row")
_SKIP_LINES = Flag("--skip-lines", "N", "the number of lines above the table", int)
# The empty word stands for no word at all, since an empty cell is missing anyway.
_MISSING = repeatable(
    "--missing", "WORD", "replaces the usual words for a missing cell", tuple, lambda w: w or [""]
)
_RENAME = repeatable("--rename", ("OLD", "NEW"), "give a column another name", dict, dict.items)


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read a file. Whatever is left as None is worked out from the file.

    `separator` is one character; a space stands for any run of spaces, and `""` for one column.
    `decimal` is `"."` or `","`. `header` says whether the first row, and it alone, names the
    columns, and `skip_lines` how many lines stand above it. `missing` replaces the usual words for
    a missing cell. `keep_case` keeps labels such as Aa and aa apart, `skip_damaged` leaves out rows
    that do not fit instead of refusing the file, `keep_footer` reads totals and notes under the
    table as rows, and `renames` maps columns' names to new ones. With `plain`, the first line is
    the header, unless `header` is False, and every other line that is not blank is a row.

    >>> import nbcore
    >>> nbcore.read_table("penguins.csv", ReadOptions(renames={"species": "kind"})).names[0]
    'kind'
    """

    separator: Annotated[str | None, _SEPARATOR] = None
    decimal: Annotated[str | None, Flag("--decimal", "MARK", "the decimal mark: . or ,")] = None
    encoding: Annotated[str | None, Flag("--encoding", "NAME", "such as utf-8 or cp1251")] = None
    header: Annotated[bool | None, _HEADER, _NO_HEADER] = None
    skip_lines: Annotated[int | None, _SKIP_LINES] = None
    sheet: Annotated[str | None, Flag("--sheet", "NAME", "the sheet of a workbook")] = None
    missing: Annotated[tuple[str, ...] | None, _MISSING] = None
    keep_case: Annotated[bool, switch("--keep-case", "keep labels such as Aa and aa apart")] = False
    skip_damaged: Annotated[bool, switch("--skip-damaged", "go on without damaged rows")] = False
    keep_footer: Annotated[bool, _KEEP_FOOTER] = False
    plain: Annotated[bool, _PLAIN] = False
    renames: Annotated[Mapping[str, str], _RENAME] = field(default_factory=dict)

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


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How a table was read. `form` names a source that is not plain text, such as ARFF."""

    options: ReadOptions = field(default_factory=ReadOptions)
    path: Path | None = None
    copy: FileCopy | None = None
    pasted: str | None = None
    form: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    # The user's choices, or else the file's own.
    missing: tuple[str, ...] | None = None
    keep_case: bool = False
    has_header: bool = True
    title_lines: int = 0
    damaged_rows: int = 0

    @property
    def origin(self) -> Path | str | None:
        """The file or the pasted text that the table came from."""
        return self.path or self.pasted

    @property
    def source(self) -> File | str | None:
        """From which the same table can be read again, even if its file has changed."""
        return self.copy or self.origin

    @property
    def code_page(self) -> str | None:
        """The encoding, unless it is one that a file's bytes show by themselves."""
        return None if self.encoding is None or is_unicode(self.encoding) else self.encoding

    def summary(self) -> str:
        """Such as `semicolons, decimal commas, 2 title lines skipped`."""
        separator = self.separator
        parts = [
            self.form,
            self.sheet and f"sheet {quoted(self.sheet)}",
            separator is not None
            and SEPARATOR_NAMES.get(separator, f"separated by {quoted(separator)}"),
            self.decimal == "," and "decimal commas",
            self.encoding != "ascii" and encoding_name(self.encoding or ""),
            "header" if self.has_header else "no header",
            self.title_lines and f"{counted(self.title_lines, 'title line')} skipped",
            self.damaged_rows and f"{counted(self.damaged_rows, 'damaged row')} left out",
        ]
        return ", ".join(str(part) for part in parts if part)
