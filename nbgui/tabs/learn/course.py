"""The bundled lessons and glossary, and what is remembered of the learner's way through them."""

from functools import cache
from typing import Any

from nbgui.settings import Settings
from nblearn.glossary import GlossaryEntry, read_glossary
from nblearn.lesson import Lesson
from nblearn.loader import read_lesson
from nbresources import SAMPLES
from nbresources.lessons import glossary_paths, lesson_paths

SAMPLE_PATHS = {sample.file_name: sample.path for sample in SAMPLES}


@cache
def bundled_lessons() -> dict[str, Lesson]:
    return {path.stem: read_lesson(path) for path in lesson_paths()}


@cache
def glossary() -> dict[str, GlossaryEntry]:
    return read_glossary(glossary_paths())


class Record:
    """Steps are remembered by title, so that a lesson can gain one without upsetting the rest."""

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

    def done(self, key: str, lesson: Lesson) -> list[bool]:
        """For each step, whether it has been read and its question answered rightly."""
        titles = self._done().get(key, [])
        return [step.title in titles for step in lesson.steps]

    def set_scale(self, scale: int) -> None:
        self._store(scale=scale)

    def visit(self, key: str, title: str, *, is_done: bool) -> None:
        done = self._done()
        if is_done and title not in done.get(key, []):
            done[key] = [*done.get(key, []), title]
        self._store(lesson=key, step=title, done=done)

    def forget(self) -> None:
        self._store(lesson="", step="", done={})

    def _done(self) -> dict[str, list[object]]:
        stored = self._stored().get("done")
        pairs = stored.items() if isinstance(stored, dict) else ()
        return {key: titles for key, titles in pairs if isinstance(titles, list)}

    def _stored(self) -> dict[str, Any]:
        return self._settings.get("learn", {})

    def _store(self, **changes: object) -> None:
        if (new := self._stored() | changes) != self._stored():
            self._settings.set("learn", new)
