"""Opens a network by what its file holds, and saves one by its file's ending."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

from nbcore.files import atomic_writer, read_at_most, why_unread
from nbcore.messages import Notice, Refusal, quoted
from nbcore.networks import limits
from nbcore.networks.formats.bif import read_bif, write_bif
from nbcore.networks.formats.draft import Draft
from nbcore.networks.formats.hugin import read_net
from nbcore.networks.formats.statements import fault
from nbcore.networks.formats.xdsl import read_xdsl
from nbcore.networks.formats.xml_tree import is_xml, parse_xml
from nbcore.networks.formats.xmlbif import read_xmlbif, write_xmlbif
from nbcore.networks.network import Network
from nbcore.progress import Progress, stage, unwatched
from nbcore.reading.source import open_text

_WRITERS = {
    ".xmlbif": write_xmlbif,
    ".bifxml": write_xmlbif,
    ".xml": write_xmlbif,
    ".bif": write_bif,
}
_FIRST_WORD = re.compile(r"(?:\s+|%[^\n]*|//[^\n]*|/\*.*?\*/)*+(\w*)", re.DOTALL)
_NUMBER = re.compile(rb"\d[\d.]*(?:e-?\d+)?")
_NET_WORDS = ("net", "node", "discrete", "continuous", "class", "potential")
_BIF_WORDS = ("network", "variable", "probability")
_CHOOSE = "Choose a BIF, XMLBIF, Hugin NET or GeNIe XDSL file."
_TOO_LONG = f"larger than the limit of {limits.FILE_BYTES // 10**6} MB"


def read_network(path: Path, progress: Progress = unwatched) -> tuple[Network, list[Notice]]:
    try:
        draft = _draft(path, stage(progress, 0, 0.8))
        network, notices = draft.finish(path.name.partition(".")[0], stage(progress, 0.8, 1))
        if not network:
            raise Refusal(f"It declares no nodes. {_CHOOSE}")
    except Refusal as refusal:
        raise Refusal(f"{quoted(path.name)} was not opened. {refusal.message}") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise Refusal(
            f"{quoted(path.name)} could not be read from {path.parent}: {error}. "
            "Check that the file is whole."
        ) from None
    except OSError as error:
        raise Refusal(f"Could not read {quoted(path.name)}: {why_unread(path, error)}") from None
    return network, notices


def can_save_as(path: Path) -> bool:
    return path.suffix.lower() in _WRITERS


def save_network(network: Network, path: Path, protect: Iterable[Path | None] = ()) -> list[Notice]:
    if not can_save_as(path):
        raise Refusal(
            f"{quoted(path.name)} was not saved. End the name in .xmlbif for XMLBIF, which keeps "
            "positions, or in .bif for BIF."
        )
    if not network:
        raise Refusal("The network has no nodes to save. Add a node first.")
    text, notices = _WRITERS[path.suffix.lower()](network)
    data = text.encode()
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"{quoted(path.name)} would be {_TOO_LONG}. Try XMLBIF, which is shorter.")
    with atomic_writer(path, protect) as stream:
        stream.write(data)
    return notices


def is_saved_network(path: Path) -> bool:
    """Whether the file is laid out just as `save_network` would. Reading may round its numbers."""
    text, _ = _WRITERS[path.suffix.lower()](read_network(path)[0])
    return _NUMBER.sub(b"0", text.encode()) == _NUMBER.sub(b"0", path.read_bytes())


def _draft(path: Path, progress: Progress) -> Draft:
    data = _bytes(path)
    if is_xml(data):
        return _xml_draft(data, progress)
    text, notices = _text(path, stage(progress, 0, 0.1))
    draft = _reader_for(text, path.suffix.lower())(text, stage(progress, 0.1, 1))
    draft.notices += notices
    return draft


def _reader_for(text: str, ending: str) -> Callable[[str, Progress], Draft]:
    start = _FIRST_WORD.match(text)
    word = start[1].lower() if start else ""
    if word in _NET_WORDS or (word not in _BIF_WORDS and ending == ".net"):
        return read_net
    if word in _BIF_WORDS or ending == ".bif":
        return read_bif
    raise Refusal(f"It does not start as a network does. {_CHOOSE}")


def _xml_draft(data: bytes, progress: Progress) -> Draft:
    root = parse_xml(data, progress)
    if root.tag == "bif":
        return read_xmlbif(root, progress)
    if root.tag == "smile":
        return read_xdsl(root, progress)
    raise fault(root.line, f"the XML starts with {quoted(root.tag)}, not as a network. {_CHOOSE}")


def _bytes(path: Path) -> bytes:
    """Unpacked, if the file is gzipped."""
    _check_bytes(path.stat().st_size)
    with path.open("rb") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
        data = read_at_most(stream, limits.FILE_BYTES + 1)
    _check_bytes(len(data))
    return data


def _text(path: Path, progress: Progress) -> tuple[str, list[Notice]]:
    try:
        source = open_text(path, None, progress)
        text = b"".join(source.blocks).decode()
    except Refusal:
        raise Refusal(f"It is not text that can be read. {_CHOOSE} Save it as UTF-8.") from None
    # Their cure is a table's reading options, which a network does not have.
    notices = [Notice(notice.message) for notice in source.notices]
    return text.replace("\r\n", "\n").replace("\r", "\n"), notices


def _check_bytes(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"It is {_TOO_LONG}. Choose a smaller network.")
