"""Reads many texts in bulk. A million prices have a few shapes, and only those need parsing."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from nbcore.arrays import Ints

MOST_DIGITS = 18
_ALIKE = bytes.maketrans(b"0123456789", b"1111111111")
_ALIKE_BUT_ZERO = bytes.maketrans(b"123456789", b"111111111")
_NO_DIGITS = bytes(range(1, 256)).translate(None, b"0123456789")


class Shapes:
    """Texts that differ only in their digits have one shape; `keep_zeros` tells 0 from the rest.

    >>> shapes = Shapes(["$1.50", "12 kg", "$7.20"])
    >>> shapes.codes, shapes.examples, shapes.digits
    (array([0, 1, 0]), ['$1.50', '12 kg'], array([150,  12, 720]))
    """

    def __init__(self, texts: Sequence[str], *, keep_zeros: bool = False) -> None:
        joined = "\0".join(texts)
        if joined.count("\0") >= len(texts):
            joined = "\0".join(text.replace("\0", "?") for text in texts)
        data = joined.encode(errors="replace")
        shapes = data.translate(_ALIKE_BUT_ZERO if keep_zeros else _ALIKE).split(b"\0")
        self.codes: Ints = pd.factorize(np.array(shapes[: len(texts)], object))[0]
        # Codes are given out in order, so each new greatest one is the first of its shape.
        self.firsts = np.flatnonzero(np.diff(np.maximum.accumulate(self.codes), prepend=-1))
        self.examples = [texts[at] for at in self.firsts.tolist()]
        spaced = b"0" + data.translate(None, _NO_DIGITS).replace(b"\0", b" 0")
        self.digits: Ints = np.fromstring(spaced, np.int64, sep=" ")[: len(texts)]
        """Each text's digits as one number. It means nothing past `MOST_DIGITS` of them."""

    def members(self) -> list[Ints]:
        """For each shape, the places of its texts."""
        ends = np.cumsum(np.bincount(self.codes))
        return np.split(np.argsort(self.codes, kind="stable"), ends)[:-1]


def count_digits(text: str) -> int:
    return sum(map(str.isdigit, text))
