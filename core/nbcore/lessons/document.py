"""Reads a TOML file within limits, and hands out its fields checked and with their place."""

import difflib
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from nbcore.messages import Refusal, listed, quoted

MOST_BYTES = 200_000
LONGEST_TEXT = 2_000
LONGEST_LINE = 200
_DEEPEST = 16
# tomllib takes quadratic time over a key with very many dots.
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*){{{_DEEPEST}}}"""
)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Puts the place in front of any refusal from inside."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal.message}") from None


def unknown(what: str, name: str, known: Collection[str]) -> Refusal:
    if near := difflib.get_close_matches(name, known, 1):
        return Refusal(f"There is no {what} {quoted(name)}. Did you mean {quoted(near[0])}?")
    cure = f"Choose from {listed(map(quoted, known), 20)}." if known else "Remove it."
    return Refusal(f"There is no {what} {quoted(name)}. {cure}")


@dataclass(frozen=True)
class Fields:
    """One TOML table. Each reader refuses what is missing, too long or of the wrong type."""

    given: Mapping[str, Any]
    place: str

    def allow(self, *keys: str) -> None:
        for key in self.given:
            if key not in keys:
                with located(self.place):
                    raise unknown("key", key, keys)

    def refuse(self, key: str, fault: str) -> NoReturn:
        raise Refusal(f"{self.place}: {quoted(key)} {fault}")

    def text(self, key: str, longest: int = LONGEST_TEXT, *, needed: bool = True) -> str:
        text = self.as_text(key, self.given.get(key, ""), longest)
        if needed and not text.strip():
            self.refuse(key, f'is missing or empty. Add {key} = "…".')
        return text

    def texts(self, key: str, most: int, longest: int = LONGEST_LINE) -> tuple[str, ...]:
        return tuple(self.as_text(key, each, longest) for each in self.items(key, most))

    def as_text(self, key: str, value: object, longest: int = LONGEST_LINE) -> str:
        """A bare number is taken for its text."""
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            self.refuse(key, "holds something that is not a text. Put a text, in quotes, there.")
        if isinstance(value, int) and value.bit_length() > 64:
            self.refuse(key, "holds a number that is too large. Use a smaller one.")
        if len(text := str(value)) > longest:
            self.refuse(key, f"is longer than {longest:,} characters. Shorten it.")
        return text

    def items(self, key: str, most: int) -> list[Any]:
        items = self.given.get(key, [])
        if not isinstance(items, list):
            self.refuse(key, "must be a list. Put it in [brackets].")
        if len(items) > most:
            self.refuse(key, f"has {len(items):,} items, and the limit is {most}. Remove some.")
        return items

    def within(self, key: str, value: object, place: str) -> "Fields":
        if not isinstance(value, dict):
            self.refuse(key, "must be a table of keys. Give it a [heading] of its own.")
        return Fields(value, f"{self.place}, {place}")


def read_document(path: Path, form: str, version: int) -> Fields:
    """The file's top level, once it has said that it is of this `form` and no newer."""
    with located(quoted(path.name)):
        given = _parsed(_text_of(path))
        if given.get("format") != form:
            raise Refusal(f'It is not an {form}. One starts with the line format = "{form}".')
        stated = given.get("version")
        if type(stated) is not int or stated < 1:
            raise Refusal(f"It gives no version. Add the line version = {version}.")
        if stated > version:
            raise Refusal(
                f"It is of a later version of the format than {version}, which is the newest "
                "that this program reads. Update the program."
            )
    return Fields(given, quoted(path.name))


def _text_of(path: Path) -> str:
    try:
        if not path.is_file():
            raise Refusal(f"There is no such file in {path.parent}. Choose another.")
        with path.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise Refusal(f"It is larger than {MOST_BYTES:,} bytes. Split it into several lessons.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise Refusal(f"It could not be read: {error.strerror}. Choose another file.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line:,} is not UTF-8 text. Save the file as UTF-8.") from None


def _parsed(text: str) -> dict[str, Any]:
    too_deep = Refusal(
        "Its keys or lists are nested too deeply. A lesson needs four levels at most."
    )
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"It is not valid TOML: {error}. Mend that place.") from None
    except ValueError:
        raise Refusal("It holds a number with thousands of digits. Use a smaller one.") from None
