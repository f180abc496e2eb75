"""The bundled lessons and glossary."""

from functools import cache

from nblearn.glossary import GlossaryEntry, read_glossary
from nblearn.lesson import Lesson
from nblearn.loader import read_lesson
from nblearn.progress import Outline
from nbresources import SAMPLES
from nbresources.lessons import glossary_paths, lesson_paths

SAMPLE_PATHS = {sample.file_name: sample.path for sample in SAMPLES}


@cache
def bundled_lessons() -> dict[str, Lesson]:
    return {path.stem: read_lesson(path) for path in lesson_paths()}


@cache
def bundled_outlines() -> dict[str, Outline]:
    return {key: Outline.of(lesson) for key, lesson in bundled_lessons().items()}


@cache
def glossary() -> dict[str, GlossaryEntry]:
    return read_glossary(glossary_paths())
