"""What a subcommand hands back, and how that is printed."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import SupportsFloat

from nbcore.messages import Cure, Notice
from nbgui.cli.streams import remark, say

_FLAGS = {
    Cure.CHANGE_READING: "See the reading options in --help.",
    Cure.SKIP_DAMAGED: "--skip-damaged does that.",
    Cure.KEEP_CASE: "--keep-case keeps them apart.",
    Cure.ZEROS_MISSING: "--zeros-missing COLUMN treats them so.",
    Cure.WILD_MISSING: "--wild-missing COLUMN leaves such cells out.",
    Cure.AS_IS: "--as-is COLUMN takes the cells as they are.",
    Cure.LIMITS_MISSING: "--as-is COLUMN counts them as missing.",
    Cure.AS_LABELS: "--kind COLUMN=categorical takes them as labels.",
    Cure.AS_MEASUREMENT: "--kind COLUMN=gaussian makes one a measurement.",
    Cure.NO_WEIGHTS: "--no-weights counts each row once.",
    Cure.NO_GROUPS: "--no-groups splits the rows one by one.",
    Cure.IGNORE_COLUMN: "--kind COLUMN=ignore leaves it out.",
    Cure.TARGET_AS_CLASSES: "--kind COLUMN=categorical takes its values as classes anyway.",
    Cure.BANDS_OR_CLASSES: "--kind COLUMN=categorical takes its values as classes anyway.",
    Cure.MATCH_LABELS: "--match-labels does that.",
    Cure.TRY_TUNED: "--tuned uses it, and --compare tests both.",
}


@dataclass(frozen=True)
class Output:
    text: str
    data: dict[str, object]
    notices: Sequence[Notice] = ()


def with_flag(message: str, cure: Cure | None) -> str:
    """A message, with the flag that stands in for the window's button."""
    return f"{message} {_FLAGS[cure]}" if cure in _FLAGS else message


def emit(output: Output, as_json: bool) -> None:
    messages = [with_flag(notice.message, notice.cure) for notice in output.notices]
    if as_json:
        notices = [{"message": message} for message in messages]
        say(json.dumps({**output.data, "notices": notices}, allow_nan=False))
        return
    say(output.text)
    for notice, message in zip(output.notices, messages, strict=True):
        remark(f"{'Warning' if notice.is_warning else 'Note'}: {message}")


def aligned(rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """A text table whose first `left` columns are flush left, and the others flush right."""
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if index < left else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )


def number(value: SupportsFloat) -> float | None:
    """Strict JSON has no NaN and no infinity."""
    return float(value) if math.isfinite(value) else None
