"""XML as a tree that remembers its lines, and never expands an entity."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from nbcore.messages import quoted
from nbcore.networks import limits
from nbcore.networks.formats.statements import Numbers, fault
from nbcore.progress import Progress

_BLOCK_LETTERS = 1 << 20
_START_BYTES = 4096
# In XML's own rules, the first bytes show these encodings, whatever is declared.
_SHOWN_BY = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    b"<\0": "utf-16-le",
    b"\0<": "utf-16-be",
}
_DECLARATION = re.compile(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)""")


@dataclass(slots=True)
class Element:
    """Tags and the names of attributes are in lower case, since writers differ."""

    tag: str
    line: int
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def optional(self, tag: str) -> "Element | None":
        found = self.all(tag)
        if len(found) > 1:
            raise fault(found[1].line, f"<{self.tag}> has a second <{tag}>. Keep only one.")
        return found[0] if found else None

    def one(self, tag: str) -> "Element":
        if found := self.optional(tag):
            return found
        raise fault(self.line, f"<{self.tag}> has no <{tag}>. Add it.")

    def descendants(self, tag: str) -> Iterator["Element"]:
        for child in self.children:
            if child.tag == tag:
                yield child
            yield from child.descendants(tag)

    def numbers(self, owner: str, progress: Progress) -> Numbers:
        numbers = Numbers(owner)
        for line, text in enumerate("".join(self.pieces).split("\n"), self.line):
            progress(1)
            for word in text.split():
                numbers.add(word.removesuffix(","), line)
        return numbers


def is_xml(data: bytes) -> bool:
    return data[:_START_BYTES].decode(_shown(data) or "ascii", "replace").lstrip()[:1] == "<"


def parse_xml(data: bytes, progress: Progress) -> Element:
    """From bytes, because an XML file names its own encoding."""
    builder, text = _Builder(), _decoded(data)
    try:
        for start in range(0, len(text), _BLOCK_LETTERS):
            progress(start / len(text))
            builder.parser.Parse(text[start : start + _BLOCK_LETTERS].encode(errors="replace"))
        builder.parser.Parse(b"", True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise fault(error.lineno, f"the XML is damaged ({cause}). Mend it there.") from None
    return builder.document.children[0]


def _shown(data: bytes) -> str | None:
    return next((name for start, name in _SHOWN_BY.items() if data.startswith(start)), None)


def _decoded(data: bytes) -> str:
    """Not left to expat, which knows no encoding of several bytes a letter but Unicode's."""
    declared = _DECLARATION.match(data)
    encoding = _shown(data) or (declared[1].decode() if declared else "utf-8")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise fault(
            data.count(b"\n", 0, error.start) + 1,
            f"the text is not valid {encoding}. Save the file in the encoding that its first line "
            "names, or as UTF-8 if it names none.",
        ) from None
    except (LookupError, ValueError):
        raise fault(1, "the encoding named here is not supported. Save it as UTF-8.") from None


class _Builder:
    def __init__(self) -> None:
        self.document = Element("", 0)
        self._open = [self.document]
        self._count = 0
        self.parser = parser = expat.ParserCreate("utf-8")
        # A DTD's default attributes could be made to repeat a huge text in every element.
        parser.specified_attributes = True
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        parser.CharacterDataHandler = self._text
        # A comment's lines still count, for the numbers that follow it.
        parser.CommentHandler = lambda comment: self._text("\n" * comment.count("\n"))
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        line = self.parser.CurrentLineNumber
        self._count += 1
        if len(self._open) > limits.NESTING or self._count > limits.XML_ELEMENTS:
            raise fault(
                line,
                f"the limits are {limits.XML_ELEMENTS:,} XML elements, nested {limits.NESTING} "
                "deep. Check that this file is a network.",
            )
        element = Element(tag.lower(), line, {key.lower(): v for key, v in attributes.items()})
        self._open[-1].children.append(element)
        self._open.append(element)

    def _text(self, text: str) -> None:
        self._open[-1].pieces.append(text)

    def _refuse_entity(self, name: str, *_: object) -> None:
        raise fault(
            self.parser.CurrentLineNumber,
            f"the file uses the XML entity {quoted(name)}, and entities are never expanded. "
            "Write its text out in full.",
        )
