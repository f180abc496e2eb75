"""What the program remembers between runs, in one versioned JSON file."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QStandardPaths, Signal

from nbcore.files import Stamp, atomic_writer, stamp_of
from nbcore.messages import Refusal

_Value = TypeVar("_Value")
FORMAT = "nbgui settings"
VERSION = 1
_MOST_RECENT = 10
_MOST_REMEMBERED = 50
_MOST_FOLDERS = 200


def usual_path() -> Path:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation)
    return Path(folder) / "nbgui" / "settings.json"


class Settings(QObject):
    """Settings are a convenience: where they cannot be read or written, work goes on without."""

    recent_changed = Signal()

    def __init__(self, path: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._path = path
        self._values: dict[str, Any] = {}
        self._stamp: Stamp | None = None

    def get(self, key: str, default: _Value) -> _Value:
        """The value that any window last stored, if it is of the same type as `default`."""
        if (stamp := stamp_of(self._path)) != self._stamp:
            self._stamp, self._values = stamp, self._values | self._read()
        value = self._values.get(key)
        return value if isinstance(value, type(default)) else default

    def set(self, key: str, value: object) -> None:
        self._stamp, stored = stamp_of(self._path), self._read()
        self._values |= stored | {key: value}
        if stored.get("version", VERSION) != VERSION:
            return  # A newer program's file is left as it is.
        document = {**self._values, "format": FORMAT, "version": VERSION}
        with suppress(Refusal, OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if not stored and self._path.is_file():  # It may hold progress that can be rescued.
                self._path.replace(self._path.with_suffix(".damaged.json"))
            with atomic_writer(self._path) as stream:
                stream.write(json.dumps(document, indent=1).encode())

    @property
    def recent(self) -> list[Path]:
        return self._paths("recent")

    @property
    def recent_projects(self) -> list[Path]:
        """Apart as well, so that a few tables do not crowd them out."""
        return self._paths("projects")

    def add_recent(self, path: Path, is_project: bool = False) -> None:
        for key in ("recent", "projects") if is_project else ("recent",):
            self._put_first(key, [path], _MOST_RECENT)
        self.recent_changed.emit()

    @property
    def folders(self) -> list[Path]:
        """Those that data came from, and that projects do not name."""
        return self._paths("folders")

    def add_folders(self, folders: list[Path]) -> None:
        if folders:
            self._put_first("folders", folders, _MOST_FOLDERS)

    def choices_for(self, path: Path) -> object:
        """What `remember` stored for a data file, unchecked."""
        return self._choices().get(str(path))

    def remember(self, path: Path, choices: dict[str, Any]) -> None:
        others = [item for item in self._choices().items() if item[0] != str(path)]
        self.set("files", dict([(str(path), choices), *others][:_MOST_REMEMBERED]))

    def _put_first(self, key: str, paths: list[Path], most: int) -> None:
        self.set(key, list(map(str, dict.fromkeys([*paths, *self._paths(key)])))[:most])

    def _paths(self, key: str) -> list[Path]:
        paths: list[object] = self.get(key, [])
        return [Path(path) for path in paths if isinstance(path, str) and "\0" not in path]

    def _choices(self) -> dict[str, object]:
        return self.get("files", {})

    def _read(self) -> dict[str, Any]:
        try:
            document = json.loads(self._path.read_bytes())
        except (OSError, ValueError, RecursionError):
            return {}
        if not isinstance(document, dict) or not isinstance(document.get("version"), int):
            return {}
        return document
