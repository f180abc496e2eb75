"""A file's bytes become blocks of UTF-8 text."""

import codecs
import gzip
import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import chardet
from chardet.registry import lookup_encoding

from nbcore import limits
from nbcore.file_copy import File, FileCopy, size_of
from nbcore.messages import Cure, Notice, Refusal, counted, quoted
from nbcore.progress import Progress, stage
from nbcore.reading.code_pages import code_page_notice, system_code_page, telling_words
from nbcore.tables.declared import Declared
from nbcore.tables.options import UNICODE_NAMES, encoding_name, is_unicode

BLOCK_BYTES = 1 << 19


@dataclass(frozen=True)
class Source:
    """Text on its way to becoming a table, with what its container says about it."""

    blocks: Iterator[bytes]
    # About how many bytes the blocks hold, where that is known beforehand.
    size: int = 0
    encoding: str | None = None
    form: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    # Set where the container was rewritten as plain CSV, so that nothing need be guessed.
    is_csv: bool = False
    header: bool | None = None
    missing: tuple[str, ...] | None = None
    # Whether it declares labels that differ only by letter case.
    keep_case: bool = False
    declared: Mapping[int, Declared] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()


def open_text(
    file: File, encoding: str | None, progress: Progress, code_page: str | None = None
) -> Source:
    """The text of a plain or gzipped file. A `code_page` stands in for the system's."""
    packed = _is_packed(file)
    code_page = code_page or (file.code_page if isinstance(file, FileCopy) else None)
    read = partial(_raw_blocks, file, packed, stage(progress, 0, 0.05))
    notices: tuple[Notice, ...] = ()
    if encoding:
        encoding = _known(encoding)
    elif not is_unicode(encoding := _encoding_of(read, code_page)):
        notices = (code_page_notice(telling_words(read()), encoding),)
    blocks = _decoded(partial(_raw_blocks, file, packed, stage(progress, 0.05, 1)), encoding)
    form = "gzip" if packed else None
    return Source(blocks, size_of(file), encoding, form, notices=notices)


def words_in_doubt(file: File, progress: Progress) -> list[bytes]:
    """A few words whose letters depend on the code page; none if the file is Unicode."""
    read = partial(_raw_blocks, file, _is_packed(file), progress)
    return [] if is_unicode(_encoding_of(read, None)) else telling_words(read())


def pasted_text(text: str) -> Source:
    data = text.encode(errors="replace")
    check_unpacked_size(len(data), "is")
    return Source(_decoded(lambda: iter(partial(io.BytesIO(data).read, BLOCK_BYTES), b""), "utf-8"))


def check_unpacked_size(size: int, verb: str = "unpacks to") -> None:
    if size > limits.UNPACKED_BYTES:
        raise Refusal(
            f"it {verb} more than the limit of {limits.UNPACKED_BYTES // 10**6} MB. "
            "Open a part of it."
        )


def check_width(columns: int) -> None:
    if columns > limits.COLUMNS:
        raise Refusal(
            f"it has {counted(columns, 'column')}, and the limit is {limits.COLUMNS:,}. "
            "Remove some, or check the separator.",
            Cure.CHANGE_READING,
        )


def count_lines(text: bytes) -> int:
    returns = text.count(b"\r") - text.count(b"\r\n") if b"\r" in text else 0
    return text.count(b"\n") + returns


def _is_packed(file: File) -> bool:
    with file.open("rb") as stream:
        packed = stream.read(2) == b"\x1f\x8b"
        if packed:
            # A gzip file ends with its unpacked size, which spares us unpacking too large a one.
            stream.seek(max(size_of(file) - 4, 2))
            check_unpacked_size(int.from_bytes(stream.read(4), "little"))
    return packed


def _raw_blocks(file: File, packed: bool, progress: Progress) -> Iterator[bytes]:
    size = max(size_of(file), 1)
    with file.open("rb") as raw, gzip.GzipFile(fileobj=raw) if packed else raw as stream:
        while block := stream.read(BLOCK_BYTES):
            if packed:
                check_unpacked_size(stream.tell())
            progress(min(raw.tell() / size, 1))
            yield block


def _encoding_of(read: Callable[[], Iterator[bytes]], code_page: str | None) -> str:
    if code_page is None or not lookup_encoding(code_page):
        code_page = system_code_page()
    # Plain ASCII leaves nothing to choose, and chardet would take as long over it as the parsing.
    data = next(read(), b"") if all(map(bytes.isascii, read())) else b"".join(read())
    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=[*UNICODE_NAMES, code_page],
        no_match_encoding=code_page,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise Refusal(
            "it holds binary data, not a table of text. Choose a CSV, Excel or ARFF file, "
            "or export the data as CSV."
        )
    # chardet names a code page by its widest relative, which may differ in a few letters.
    return encoding if is_unicode(encoding) else _known(code_page)


def _known(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise Refusal(
            f"{quoted(encoding)} is not a known encoding. Try one such as utf-8 or cp1251.",
            Cure.CHANGE_READING,
        ) from None
    return codecs.lookup(encoding).name


def _decoded(read: Callable[[], Iterator[bytes]], encoding: str) -> Iterator[bytes]:
    try:
        for text in codecs.iterdecode(read(), encoding):
            # Fixed-width exports pad with NULs, at which pandas would end the cell.
            yield (text.replace("\0", "") if "\0" in text else text).replace("\ufeff", "").encode()
    except UnicodeError:
        raise Refusal(
            f"line {_first_bad_line(read(), encoding):,} is not valid "
            f"{encoding_name(encoding)} text. Choose the encoding that the file "
            "was saved in, or save it again as UTF-8.",
            Cure.CHANGE_READING,
        ) from None


def _first_bad_line(blocks: Iterator[bytes], encoding: str) -> int:
    """Found in a second pass, so that sound files need not have their lines counted."""
    line = 1
    with suppress(UnicodeError):
        for text in codecs.iterdecode(blocks, encoding, "replace"):
            sound, mark, _ = text.partition("\ufffd")
            line += count_lines(sound.encode())
            if mark:
                break
    return line
