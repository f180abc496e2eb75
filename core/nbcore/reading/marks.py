"""Where certain bytes lie in a long text, as bits: quicker to count than the text itself."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nbcore.arrays import Ints

# A stretch this long stays in the processor's cache while each byte is looked for.
_STRETCH = 1 << 19


@dataclass(frozen=True, eq=False)
class Marks:
    """One bit for each byte of the text, padded to whole words of 64. No bits, if none is set."""

    bits: NDArray[np.uint8]

    def count(self) -> int:
        return int(np.bitwise_count(self.bits.view("<u8")).sum())

    def places(self) -> Ints:
        bytes_set = np.flatnonzero(self.bits != 0)
        bits_set = np.flatnonzero(np.unpackbits(self.bits[bytes_set], bitorder="little").view(bool))
        places: Ints = 8 * bytes_set[bits_set >> 3] + (bits_set & 7)
        return places

    def count_before(self, places: Ints) -> Ints:
        if not len(self.bits):
            return np.zeros_like(places)
        words, at = self.bits.view("<u8"), places >> 6
        from_there_on = np.bitwise_count(words[at] >> (places & 63).astype(np.uint64))
        counts: Ints = np.cumsum(np.bitwise_count(words), dtype=np.intp)[at] - from_there_on
        return counts


def find_marks(text: bytes, wanted: bytes) -> list[Marks]:
    """For each of the `wanted` bytes."""
    letters = np.frombuffer(text, np.uint8)
    found: dict[int, NDArray[np.uint8]] = {}
    for start in range(0, len(text), _STRETCH):
        for byte in wanted:
            if text.find(byte, start, start + _STRETCH) < 0:
                continue
            if byte not in found:
                found[byte] = np.zeros(8 * (len(text) // 64 + 1), np.uint8)
            packed = np.packbits(letters[start : start + _STRETCH] == byte, bitorder="little")
            found[byte][start // 8 :][: len(packed)] = packed
    return [Marks(found.get(byte, np.empty(0, np.uint8))) for byte in wanted]
