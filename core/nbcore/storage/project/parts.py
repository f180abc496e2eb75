"""A project is an index in JSON, and the parts that it names. These are the two ends of that."""

import io
import json
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from tokenize import TokenError
from typing import Any, BinaryIO, NoReturn

import numpy as np
from numpy.lib import format as npy

from nbcore import limits
from nbcore.messages import Refusal, quoted
from nbcore.storage.json_file import as_json

Array = np.ndarray[Any, Any]
Content = Callable[[], bytes | Array]
# The types that an array may be stored as, for each that is asked for.
_TYPES: dict[type, tuple[str, ...]] = {
    int: ("i2", "i4", "i8"),
    float: ("f4", "f8"),
    bool: ("b1",),
}


class PartWriter(ABC):
    """Values are immutable, so a part is known by the identity of what it was made from."""

    def __init__(self) -> None:
        # Each keeps its value alive, or another could get the same id.
        self._written: dict[tuple[int, str], tuple[object, str]] = {}
        self._used: set[str] = set()

    @abstractmethod
    def _store(self, name: str, content: bytes | Array) -> str:
        """Gives the name that the part got, which is like `name` and unique."""

    def put(self, name: str, value: object, content: Content) -> str:
        """`content` is called only if `value` has not been stored for this purpose yet."""
        key = id(value), name
        if key not in self._written:
            self._written[key] = value, self._store(name, content())
        self._used.add(self._written[key][1])
        return self._written[key][1]

    def json(self, name: str, value: object, document: Callable[[], object]) -> str:
        return self.put(f"{name}.json", value, lambda: as_json(document(), "A part of the project"))

    def array(self, name: str, values: Array) -> str:
        return self.put(f"arrays/{name}.npy", values, lambda: values)

    def array_if(self, name: str, values: Array | None) -> str | None:
        return None if values is None else self.array(name, values)

    def joined(self, name: str, owner: object, pieces: Sequence[Array]) -> str:
        return self.put(f"arrays/{name}.npy", owner, lambda: np.concatenate(pieces))


def write_content(stream: BinaryIO, content: bytes | Array) -> None:
    if isinstance(content, bytes):
        stream.write(content)
    else:
        npy.write_array(stream, content, (1, 0), allow_pickle=False)


class PartReader(ABC):
    """Nothing that it reads is executed, or written to disk."""

    @abstractmethod
    def read(self, name: str, most: int = limits.PROJECT_BYTES) -> bytes:
        """Refuses a part that is missing, or has more bytes than `most`."""

    def check_data(self, index: Mapping[str, Any]) -> None:  # noqa: B027 (only a zip can be edited)
        """Refuses data that is not what the index was written for."""

    def json(self, name: str) -> object:
        data = self.read(name, limits.MODEL_BYTES)
        try:
            return json.loads(data, parse_constant=_no_constant)
        except (ValueError, RecursionError):
            raise Refusal(f"{quoted(name)} is not JSON.") from None

    def array(self, name: str, kind: type, *shape: int | None, below: float = math.inf) -> Array:
        """Of that `shape`, where None is any length. Whole numbers run from 0 to `below`."""
        data = self.read(name)
        stream = io.BytesIO(data)
        try:
            npy.read_magic(stream)
            found, by_column, dtype = npy.read_array_header_1_0(stream)
            if dtype.str[1:] not in _TYPES[kind]:
                raise Refusal("another type")
            flat = np.frombuffer(data, dtype, offset=stream.tell())
            values = flat.reshape(found, order="F" if by_column else "C")
        except (ValueError, TypeError, SyntaxError, TokenError):
            raise Refusal(f"{quoted(name)} is not an array of the right type.") from None
        sizes = zip(shape, values.shape, strict=False)
        if values.ndim != len(shape) or any(want not in (None, size) for want, size in sizes):
            raise Refusal(f"{quoted(name)} does not have the right size.")
        least = 0 if kind is int else -math.inf
        if values.size and kind is not bool and not least <= values.min() <= values.max() < below:
            raise Refusal(f"{quoted(name)} holds a number that is out of range.")
        return values

    def array_if(self, name: str | None, kind: type, size: int, **limit: float) -> Array | None:
        return None if name is None else self.array(name, kind, size, **limit)


def missing_part(name: str) -> Refusal:
    return Refusal(f"its part {quoted(name)} is missing.")


def check_part(name: str, size: int, most: int) -> None:
    if size > most:
        raise Refusal(f"its part {quoted(name)} is past the limit of {most // 10**6:,} MB.")


def _no_constant(word: str) -> NoReturn:
    raise ValueError(word)
