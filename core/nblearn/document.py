"""Reads a TOML file within limits, and checks it against the dataclass that it should fill."""

import difflib
import re
import tomllib
from collections.abc import Collection
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, TypeVar

from nbcore.files import why_unread
from nbcore.messages import Refusal, listed, located, quoted
from nbcore.schema import Checked, Prepared, validated

MOST_BYTES = 200_000
# A bare number is taken for its text.
Text = Annotated[str, Checked(coerce_numbers_to_str=True, max_length=2_000)]
Line = Annotated[Text, Checked(max_length=200)]
FILLED = Checked(pattern=r"\S")
_Content = TypeVar("_Content")
_DEEPEST = 16
# tomllib takes quadratic time over a key with very many dots.
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*){{{_DEEPEST}}}"""
)


def unknown(what: str, name: str, known: Collection[str]) -> Refusal:
    if near := difflib.get_close_matches(name, known, 1):
        return Refusal(f"There is no {what} {quoted(name)}. Did you mean {quoted(near[0])}?")
    cure = f"Choose from {listed(map(quoted, known), 20)}." if known else "Remove it."
    return Refusal(f"There is no {what} {quoted(name)}. {cure}")


def closed(kind: Any) -> Prepared:
    """Refuses any key that is no field of the dataclass, since it is most likely a slip."""

    def checked(given: object) -> object:
        known = [each.name for each in fields(kind)]
        for key in given if isinstance(given, dict) else ():
            if key not in known:
                raise unknown("key", key, known)
        return given

    return Prepared(checked)


def read_document(
    path: Path, form: str, version: int, kind: type[_Content]
) -> tuple[_Content, int]:
    """The file as a `kind`, and its version. It must say that it is of this `form` and no newer."""
    with located(quoted(path.name)):
        given = _parsed(_text_of(path))
        if given.pop("format", None) != form:
            raise Refusal(f'It is not an {form}. One starts with the line format = "{form}".')
        stated = given.pop("version", None)
        if type(stated) is not int or stated < 1:
            raise Refusal(f"It gives no version. Add the line version = {version}.")
        if stated > version:
            raise Refusal(
                f"It is of a later version of the format than {version}, which is the newest "
                "that this program reads. Update the program."
            )
        return validated(Annotated[kind, closed(kind)], given), stated  # type: ignore[arg-type]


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
        raise Refusal(f"It could not be read: {why_unread(path, error)}") from None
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
