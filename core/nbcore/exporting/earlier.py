"""Tells an earlier export, which a script may replace, from a file of the user's."""

import filecmp
import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from nbcore.exporting.listing import Listing
from nbcore.exporting.options import PREDICTED
from nbcore.storage.export import has_header, names_in

# With the number that a name gets where the input has it already.
_NUMBERED = re.compile(r"(.*?)(?: \(\d+\))?", re.DOTALL)
_CHANCE = re.compile(r"P\(.*\)", re.DOTALL)
_ADDED = re.compile(r"rank|reason \d+")
# It holds the time of writing.
_PROPERTIES = "docProps/core.xml"


def is_earlier_export(listing: Listing, path: Path) -> bool:
    """A header such as `id,class` could be anyone's, so that file must be the very same."""
    names = [_NUMBERED.fullmatch(name)[1] for name in names_in(path)]  # type: ignore[index]
    answers = {PREDICTED, listing.headings.get(PREDICTED)}
    if sum(map(bool, map(_CHANCE.fullmatch, names))) > 1 and answers.intersection(names):
        # A list that has been worked on has a column of notes at its end.
        return bool(_CHANCE.fullmatch(names[-1]) or _ADDED.fullmatch(names[-1]))
    if not has_header(path, listing.header):
        return False
    options = listing.options
    if (options.predicted and options.predicted_as == PREDICTED) or options.reasons:
        return True
    with TemporaryDirectory() as folder:
        listing.write(new := Path(folder) / path.name)
        return _are_alike(new, path)


def _are_alike(new: Path, old: Path) -> bool:
    if not (zipfile.is_zipfile(new) and zipfile.is_zipfile(old)):
        return filecmp.cmp(new, old, shallow=False)
    return _parts(new) == _parts(old)


def _parts(path: Path) -> dict[str, tuple[int, int]]:
    with zipfile.ZipFile(path) as book:
        parts = (each for each in book.infolist() if each.filename != _PROPERTIES)
        return {each.filename: (each.CRC, each.file_size) for each in parts}
