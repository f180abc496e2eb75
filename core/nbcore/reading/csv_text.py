"""Blocks of CSV text, which is what a workbook or an ARFF file is rewritten as."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator

from nbcore.reading.source import BLOCK_BYTES, check_unpacked_size


def csv_blocks(rows: Iterable[Iterable[str]]) -> Iterator[bytes]:
    text = io.StringIO(newline="")
    writer = csv.writer(text)
    size = 0
    for row in rows:
        size += writer.writerow(row)
        if text.tell() >= BLOCK_BYTES:
            # Shared strings can grow far past the file's own size.
            check_unpacked_size(size)
            yield text.getvalue().replace("\0", "").encode()
            text.seek(0)
            text.truncate()
    yield text.getvalue().replace("\0", "").encode()


def drained(blocks: deque[bytes]) -> Iterator[bytes]:
    """Lets go of each block that it gives, so that the text is never held twice."""
    while blocks:
        yield blocks.popleft()
