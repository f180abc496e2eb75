"""What a file itself says of a column, as ARFF and Orange's files do."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Declared:
    type: Literal["number", "text"] | None = None
    # A column that is set aside is shown and exported, but is no evidence.
    role: Literal["target", "weights", "aside"] | None = None
