"""The HTML that printed pages share."""

import html
from collections.abc import Iterable, Sequence

NAME_LINE = "<p>Name: ________________________________</p>"
_TABLE = (
    '<table border="1" cellspacing="0" cellpadding="3" '
    'style="border-collapse: collapse; border-style: solid; border-color: #bbb">'
)


def text(words: str) -> str:
    return html.escape(words, quote=False)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        marked = (f'<{tag} align="left">{text(cell)}&nbsp;&nbsp;</{tag}>' for cell in cells)
        return f"<tr>{''.join(marked)}</tr>"

    return f"{_TABLE}{line('th', headings)}{''.join(line('td', row) for row in rows)}</table>"
