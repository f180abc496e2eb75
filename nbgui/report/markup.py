"""The parts that a report is made of, in HTML that browsers and Qt lay out alike.

A `str` is always shown as text. Only what is made here is `Html`.
"""

import base64
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from html import escape
from string import Template

from matplotlib.colors import to_rgb
from matplotlib.font_manager import fontManager
from matplotlib.image import imsave

from nbgui.colors import LIGHT
from nbgui.plots import canvas
from nbgui.plots.lettering import Typeface
from nbresources import look_folder

_FONTS = ("Inter", "Segoe UI", "Helvetica Neue", "Arial", "Liberation Sans", "DejaVu Sans")
_FIXED_FONTS = ("Menlo", "Consolas", "DejaVu Sans Mono", "Liberation Mono")
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_BAR_HEIGHT = 9


class Html(str):
    __slots__ = ()


@dataclass(frozen=True)
class Cell:
    """A table's cell with a class of the style sheet, or with colours of its own."""

    content: str
    style: str = ""
    colors: tuple[str, str] | None = None


def joined(parts: Iterable[str], between: str = "") -> Html:
    return Html(between.join(map(_shown, parts)))


def tag(name: str, content: str, style: str = "") -> Html:
    opening = f'{name} class="{style}"' if style else name
    return Html(f"<{opening}>{_shown(content)}</{name}>")


def para(content: str, style: str = "") -> Html:
    return tag("p", content, style) if content else Html()


def label(text: str, style: str) -> Html:
    """A heading in a size of its own, which Qt would not give to an `<h2>`."""
    return Html(f'<p role="heading" aria-level="2" class="{style}">{_shown(text)}</p>')


def bullets(items: Iterable[str]) -> Html:
    return tag("ul", joined(tag("li", each) for each in items))


def grid(
    headings: Sequence[str] | None,
    rows: Iterable[Sequence[str | Cell]],
    widths: Sequence[float],
    align: str,
    style: str = "grid",
) -> Html:
    """`widths` are shares of the whole, and `align` has an l, a c or an r for each column."""
    sides = [{"l": "left", "c": "center", "r": "right"}[each] for each in align]
    plain = [f' align="{side}"' for side in sides]
    # The first row sets the widths, so that a long name wraps and moves nothing.
    sized = [
        f'{x} width="{100 * w / sum(widths):.1f}%"' for x, w in zip(plain, widths, strict=True)
    ]
    head = f"<thead>{_row('th', headings, sized)}</thead>" if headings else ""
    body = (_row("td", row, plain if head or at else sized) for at, row in enumerate(rows))
    return _table(head + "\n".join(body), style)


def boxes(
    *rows: Sequence[str | Cell], widths: Sequence[float] = (1,), style: str = "boxes"
) -> Html:
    """A table that only lays out."""
    sized = [f' width="{100 * each / sum(widths):.1f}%"' for each in widths]
    return _table("\n".join(_row("td", row, sized) for row in rows), style)


def bar(length: float, color: str) -> Html:
    """Of so many pixels. It is a stretched dot, since Qt has no boxes inside a line."""
    size = f'width="{max(round(length), 1)}" height="{_BAR_HEIGHT}"'
    return Html(f'<img class="bar" alt="" {size} src="{_dot(color)}">')


def picture(draw: canvas.Drawing, size: canvas.Size, description: str) -> Html:
    source = _address(canvas.encoded(draw, size, face=_typeface()))
    extent = f'width="{size[0]}" height="{size[1]}"'
    return Html(f'<img class="plot" alt="{_shown(description)}" {extent} src="{source}">')


def document(title: str, body: Iterable[str], for_pdf: bool) -> str:
    sheets = ["report.css"] if for_pdf else ["report.css", "report-screen.css"]
    style = Template("".join((look_folder() / each).read_text("utf-8") for each in sheets))
    filled = style.substitute(
        asdict(LIGHT), fonts=str(_FONTS)[1:-1], fixed_fonts=str(_FIXED_FONTS)[1:-1]
    )
    filled = re.sub(r"(?s)/\*.*?\*/", "", filled)
    content = joined(body, "\n")
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        f"{tag('title', title)}<style>{filled}</style></head>\n"
        f"<body><main>{content}</main></body></html>\n"
    )


def _shown(content: str) -> str:
    if isinstance(content, Html):
        return content
    return escape(_CONTROL_CODES.sub("\N{REPLACEMENT CHARACTER}", content))


def _table(content: str, style: str) -> Html:
    return Html(
        f'<table class="{style}" width="100%" cellspacing="0" cellpadding="0">{content}</table>'
    )


def _row(name: str, cells: Sequence[str | Cell], settings: Sequence[str]) -> str:
    made = []
    for cell, setting in zip(cells, settings, strict=True):
        content, own = cell, ""
        if isinstance(content, Cell):
            own = f' class="{content.style}"' if content.style else ""
            if content.colors:
                own += ' style="background: {}; color: {}"'.format(*content.colors)
            content = content.content
        made.append(f"<{name}{setting}{own}>{_shown(content)}</{name}>")
    return f"<tr>{''.join(made)}</tr>"


@cache
def _dot(color: str) -> str:
    stream = io.BytesIO()
    imsave(stream, [[to_rgb(color)]], format="png")
    return _address(stream.getvalue())


def _address(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


@cache
def _typeface() -> Typeface:
    installed = {font.name for font in fontManager.ttflist}
    return Typeface(next(name for name in _FONTS if name in installed), 11)
