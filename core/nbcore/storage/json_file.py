"""Readable JSON, and the limit of its size."""

import json
from pathlib import Path

from nbcore import limits
from nbcore.files import read_at_most, why_unread
from nbcore.messages import Refusal, quoted

FORMAT = "nbgui model"


def as_json(document: object, subject: str) -> bytes:
    data = (_laid_out(document) + "\n").encode(errors="backslashreplace")
    if len(data) > limits.MODEL_BYTES:
        raise Refusal(
            f"{subject} is {_past_the_limit()}. Leave out the columns with the most labels."
        )
    return data


def read_json(path: Path) -> object:
    """None, if the file is neither JSON nor the start of a model."""
    name = quoted(path.name)
    try:
        with path.open("rb") as stream:
            if path.stat().st_size > limits.MODEL_BYTES:
                raise Refusal(f"{name} is {_past_the_limit()}. Choose a file that nbgui saved.")
            data = read_at_most(stream, limits.MODEL_BYTES)
    except OSError as error:
        raise Refusal(f"Could not read {name}: {why_unread(path, error)}") from None
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() not in data[:200]:
            return None
        place = f" at line {error.lineno:,}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(
            f"The model in {name} is damaged or cut off{place}. Use another copy, or train again."
        ) from None


def _past_the_limit() -> str:
    return f"larger than the limit of {limits.MODEL_BYTES // 10**6} MB for JSON"


def _laid_out(value: object, indent: str = "") -> str:
    """JSON with a line for each entry, but each list of plain values on one line."""
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines = [
            f"{inner}{_laid_out(key)}: {_laid_out(item, inner)}" for key, item in value.items()
        ]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict | list):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False, allow_nan=False)
