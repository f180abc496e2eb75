"""Where a file came from, said so that it names none of the folders above the user's own."""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath

from nbcore.messages import Refusal, quoted

_HOME = "~"
_TAG = re.compile(r"elsewhere-[0-9a-f]{8}")


class Places:
    """A place is a path with forward slashes. It starts from `.` or `..`, from `~`, from one of
    the `roots`, or from a tag that stands for any other folder.

    With no `folder` of a project to start from, paths are kept whole.
    """

    def __init__(
        self, folder: Path | None, roots: Mapping[str, Path], known: Iterable[Path] = ()
    ) -> None:
        """Only the computer that has a tag's folder among the `known` ones can find it again."""
        self._folder, self._roots = folder and _plain(folder), roots
        self.tagged = {_tag(each): each for each in known}

    @property
    def is_portable(self) -> bool:
        return self._folder is not None

    def place_of(self, path: Path) -> str:
        path, folder, home = _plain(path), self._folder, _home()
        if folder is None:
            return str(path)
        if _TAG.fullmatch(path.parent.name):
            return f"{path.parent.name}/{path.name}"
        for name, root in self._roots.items():
            if path.is_relative_to(root):
                return f"{name}/{path.relative_to(root).as_posix()}"
        shared = next((each for each in path.parents if folder.is_relative_to(each)), None)
        # The way down from the root, or from above the home folder, would be the absolute path.
        if shared and shared.parent != shared and shared not in home.parents:
            way = Path(os.path.relpath(path, folder)).as_posix()
            return way if way.startswith("../") else f"./{way}"
        if path.is_relative_to(home) and home.parent != home:
            return f"{_HOME}/{path.relative_to(home).as_posix()}"
        self.tagged[tag := _tag(path.parent)] = path.parent
        return f"{tag}/{path.name}"

    def path_at(self, place: str) -> Path:
        if (folder := self._folder) is None:
            return Path(place)
        start, _, rest = place.partition("/")
        roots = {**self._roots, _HOME: _home(), ".": folder, "..": folder.parent}
        if _TAG.fullmatch(start):
            roots[start] = self.tagged.get(start, folder / start)
        # On Windows, an anchor could name another machine.
        is_anchored = os.name == "nt" and PureWindowsPath(rest).anchor
        if start not in roots or not rest or rest[0] == "/" or is_anchored or "\0" in rest:
            raise Refusal(f"{quoted(place)} is no place that a project may name.")
        return _plain(roots[start] / PurePosixPath(rest))


def _tag(folder: Path) -> str:
    return f"elsewhere-{hashlib.sha256(str(folder).encode(errors='replace')).hexdigest()[:8]}"


def _plain(path: Path) -> Path:
    """Absolute and with no `..`. Links stay, since the user knows the file by this path."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _home() -> Path:
    return _plain(Path(os.path.expanduser(_HOME)))  # noqa: PTH111 (Path.home may raise)
