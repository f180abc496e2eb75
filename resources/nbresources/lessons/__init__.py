"""The course. A lesson or a glossary joins it by being put in its folder."""

from pathlib import Path

_FOLDER = Path(__file__).parent


def lesson_paths() -> list[Path]:
    """In the order of their names, which start with a number."""
    return sorted(_FOLDER.glob("*.toml"))


def glossary_paths() -> list[Path]:
    return sorted(_FOLDER.glob("glossary/*.toml"))
