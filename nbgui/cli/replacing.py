"""Which files an output may replace unasked: empty ones, and earlier outputs of its own kind."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from nbcore.files import check_replaceable, stamp_of
from nbcore.messages import Refusal, quoted


def add_overwrite(parser: ArgumentParser) -> None:
    purpose = "replace a file even if it is no earlier output of the same kind"
    parser.add_argument("--overwrite", action="store_true", help=purpose)


def check_output(
    path: Path,
    kind: str,
    is_of_kind: Callable[[Path], bool],
    arguments: Namespace,
    inputs: Iterable[Path | None],
) -> None:
    """To be called before the work, so that nobody waits for a refusal."""
    check_replaceable(path, inputs)
    if arguments.overwrite or (stamp := stamp_of(path)) is None or not stamp.size:
        return
    with suppress(Refusal, OSError):
        if is_of_kind(path):
            return
    raise Refusal(
        f"{quoted(path.name)} is there already, and is not {kind}. "
        "Choose another name, or add --overwrite to replace it."
    )
