"""Where a file came from, said so that it names none of the folders above the user's own."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath, PureWindowsPath

from nbcore.messages import Refusal, quoted

_HOME = "~"


@dataclass(frozen=True)
class Places:
    """A place is a path with forward slashes, from `.` or `..`, from `~`, or from one of `roots`.

    With no `folder` of a project to start from, paths are kept whole.
    """

    folder: Path | None
    roots: Mapping[str, Path] = field(default_factory=dict)

    def place_of(self, path: Path) -> str:
        path, home = _plain(path), _home()
        if self.folder is None:
            return str(path)
        for name, root in self.roots.items():
            if path.is_relative_to(root):
                return f"{name}/{path.relative_to(root).as_posix()}"
        folder = _plain(self.folder)
        shared = next((each for each in path.parents if folder.is_relative_to(each)), None)
        # The way down from the root, or from above the home folder, would be the absolute path.
        if shared and shared.parent != shared and shared not in home.parents:
            return f"./{Path(os.path.relpath(path, folder)).as_posix()}".replace("./../", "../", 1)
        if path.is_relative_to(home) and home.parent != home:
            return f"{_HOME}/{path.relative_to(home).as_posix()}"
        return f"./{path.name}"

    def path_at(self, place: str) -> Path:
        if self.folder is None:
            return Path(place)
        start, _, rest = place.partition("/")
        roots = {**self.roots, _HOME: _home(), ".": self.folder, "..": self.folder / ".."}
        # On Windows, an anchor could name another machine.
        is_anchored = os.name == "nt" and PureWindowsPath(rest).anchor
        if start not in roots or not rest or rest[0] == "/" or is_anchored or "\0" in rest:
            raise Refusal(f"{quoted(place)} is no place that a project may name.")
        return _plain(roots[start] / PurePosixPath(rest))


def _plain(path: Path) -> Path:
    """Absolute and with no `..`. Links stay, since the user knows the file by this path."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _home() -> Path:
    return _plain(Path(os.path.expanduser(_HOME)))  # noqa: PTH111 (Path.home may raise)
