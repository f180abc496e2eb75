"""A figure's font, and text that is fitted to its room by measuring. Lengths are in pixels."""

from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import matplotlib
from matplotlib.font_manager import FontProperties, findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

from nbcore.messages import shortened

DPI = 96
_OWN_FONT = "DejaVu Sans"
_LEAST_LETTERS, _MOST_LETTERS = 5, 200
# The usual fonts of Linux, Windows and macOS for the scripts that matplotlib's own font lacks.
_FALLBACK_FONTS = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "WenQuanYi Zen Hei", "Droid Sans Fallback"),
    *("Noto Sans Devanagari", "Noto Sans Thai", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic"),
    *("Nirmala UI", "Leelawadee UI", "Hiragino Sans", "Apple SD Gothic Neo", "Arial Unicode MS"),
)


@dataclass(frozen=True)
class Typeface:
    """That of a caption."""

    family: str = _OWN_FONT
    pixels: float = 12


@cache
def families(wanted: str) -> list[str]:
    """The wanted family, if matplotlib can read it, and those for the letters that it lacks."""
    if wanted not in (font.name for font in fontManager.ttflist):
        # matplotlib lists the system's fonts once, and misses those that were installed since.
        for path in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
            with suppress(OSError, RuntimeError, ValueError):
                if FT2Font(path).family_name == wanted:
                    fontManager.addfont(path)
    installed = {font.name for font in fontManager.ttflist}
    names = dict.fromkeys((wanted, _OWN_FONT, *_FALLBACK_FONTS))
    return [name for name in names if name in installed]


def text_width(text: str) -> float:
    """Of its widest line, in the font of the figure that is being drawn."""
    measure, font = text_to_path.get_text_width_height_descent, FontProperties()
    return max(measure(line, font, ismath=False)[0] for line in text.split("\n")) * DPI / 72


def line_height() -> float:
    return float(matplotlib.rcParams["font.size"]) * DPI / 72 * 1.35


def fitted(text: str, room: float) -> str:
    """On one line, and cut in the middle only if it must be."""
    text = shortened(" ".join(text.split()), _MOST_LETTERS)
    if text_width(text) <= room:
        return text
    lengths = range(_LEAST_LETTERS, len(text))
    fitting = bisect_right(lengths, room, key=lambda length: text_width(shortened(text, length)))
    return shortened(text, _LEAST_LETTERS + max(fitting - 1, 0))


def wrapped(text: str, room: float) -> list[str]:
    """Broken between words. A long word makes a line that is too wide."""
    lines: list[str] = []
    for word in shortened(text, _MOST_LETTERS).split():
        if lines and text_width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
