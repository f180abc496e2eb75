"""What is remembered of the learner's way through the course, and of the teacher's own lessons."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any, TypeVar

from nbcore.messages import Refusal
from nbcore.schema import validated
from nbgui.settings import Settings
from nbgui.tabs.learn.course import bundled_outlines
from nblearn.progress import Outline, Route, Standing
from nbresources.lessons import SHORT_PATH

_Entry = TypeVar("_Entry")
# Each maps a lesson's key to titles of its steps.
_LISTS = ("done", "solved", "shown")


class Record:
    """Steps are remembered by title, so that a lesson can gain one without upsetting the rest.

    A lesson's key is a bundled file's name without its ending, or any other file's whole path.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @property
    def scale(self) -> object:
        """The stored text size, unchecked."""
        return self._stored().get("scale")

    @property
    def place(self) -> tuple[str, str]:
        """The lesson and the title of the step that were last open."""
        return str(self._stored().get("lesson", "")), str(self._stored().get("step", ""))

    @property
    def own_lessons(self) -> dict[str, Outline]:
        """As they were when last opened, so that listing them reads no file."""
        outlines = {}
        for key, stored in self._entries("own", dict).items():
            with suppress(Refusal):
                outline = validated(Outline, stored)
                if outline.steps and "\0" not in key and key not in bundled_outlines():
                    outlines[key] = outline
        return outlines

    @property
    def outlines(self) -> dict[str, Outline]:
        return bundled_outlines() | self.own_lessons

    @property
    def route(self) -> Route:
        unfinished = {key for key, each in self.outlines.items() if not self.is_finished(key, each)}
        return Route(list(bundled_outlines()), SHORT_PATH, unfinished)

    @property
    def practice(self) -> dict[str, tuple[int, int]]:
        """For each topic, how many problems were solved, and how many solutions shown."""
        return {
            topic: (counts[0], counts[1])
            for topic, counts in self._entries("practice", list).items()
            if list(map(type, counts)) == [int, int]
        }

    @property
    def has_begun(self) -> bool:
        return any(self._entries(name, list) for name in (*_LISTS, "practice"))

    def done(self, key: str, outline: Outline) -> list[bool]:
        """For each step, whether it has been read and its question answered rightly."""
        titles = self._titles("done", key)
        return [title in titles for title in outline.steps]

    def is_finished(self, key: str, outline: Outline) -> bool:
        return all(self.done(key, outline)[: outline.needed])

    def standings(self, key: str, outline: Outline) -> list[Standing]:
        done, solved, shown = (self._titles(name, key) for name in _LISTS)

        def standing(title: str) -> Standing:
            if title not in outline.questions:
                return Standing.READ if title in done else Standing.NOT_DONE
            if title in solved or title in shown:
                return Standing.SOLVED if title in solved else Standing.SHOWN
            return Standing.DONE if title in done else Standing.NOT_DONE

        return list(map(standing, outline.steps))

    def set_scale(self, scale: int) -> None:
        self._store(scale=scale)

    def visit(self, key: str, title: str, *, is_done: bool) -> None:
        self._store(lesson=key, step=title, **(self._adding("done", key, title) if is_done else {}))

    def note_answer(self, key: str, title: str, *, was_found: bool) -> None:
        """The first outcome stands: a solution cannot be looked up and then typed in."""
        changes = self._adding("done", key, title) if was_found else {}
        if title not in (*self._titles("solved", key), *self._titles("shown", key)):
            changes |= self._adding("solved" if was_found else "shown", key, title)
        self._store(**changes)

    def note_practice(self, topic: str, *, was_found: bool) -> None:
        solved, shown = self.practice.get(topic, (0, 0))
        counts = [solved + was_found, shown + (not was_found)]
        self._store(practice=self._entries("practice", list) | {topic: counts})

    def keep_lesson(self, key: str, outline: Outline, moved_from: str = "") -> None:
        """A file that has moved brings its progress along."""
        own, changes = self._entries("own", dict), dict[str, object]()
        if moved_from not in ("", key):
            own = {key if old == moved_from else old: stored for old, stored in own.items()}
            for name in _LISTS:
                changes |= self._adding(name, key, *self._titles(name, moved_from))
            if self.place[0] == moved_from:
                changes["lesson"] = key
        self._store(own=own | {key: asdict(outline)}, **changes)

    def remove_lesson(self, key: str) -> None:
        """Its progress stays, for when the file is opened again."""
        self._store(own={old: x for old, x in self._entries("own", dict).items() if old != key})

    def forget(self) -> None:
        self._store(lesson="", step="", practice={}, **{name: {} for name in _LISTS})

    def _titles(self, name: str, key: str) -> list[object]:
        return self._entries(name, list).get(key, [])

    def _adding(self, name: str, key: str, *titles: object) -> dict[str, object]:
        old = self._titles(name, key)
        new = [title for title in titles if title not in old]
        return {name: self._entries(name, list) | {key: old + new}} if new else {}

    def _entries(self, name: str, sort: type[_Entry]) -> dict[str, _Entry]:
        stored = self._stored().get(name)
        pairs = stored.items() if isinstance(stored, dict) else ()
        return {key: entry for key, entry in pairs if isinstance(entry, sort)}

    def _stored(self) -> dict[str, Any]:
        return self._settings.get("learn", {})

    def _store(self, **changes: object) -> None:
        if (new := self._stored() | changes) != self._stored():
            self._settings.set("learn", new)
