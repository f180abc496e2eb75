"""A text, with each word on the colour of the class that it speaks for."""

from html import escape

from PySide6.QtGui import QColor

from nbcore.insight.evidence import Evidence
from nbcore.insight.explanation import Explanation
from nbcore.wording.words import repeated_words
from nbgui import theme

_WORDS_SHOWN = 600
# A word that moves the log-odds this far gets the full colour.
_STRONG_SHIFT = 3.0


def coloured(explanation: Explanation, cell: Evidence) -> str:
    """As HTML. The words for the runner-up are underlined too."""
    colors, pieces, at = theme.scheme(), [], 0

    def marked(text: str, shift: float) -> str:
        if not shift:
            return f'<i style="color: {colors.muted}">{escape(text)}</i>'
        color = QColor(
            colors.class_color(explanation.winner if shift > 0 else explanation.runner_up)
        )
        color.setAlphaF(0.12 + 0.5 * min(abs(shift) / _STRONG_SHIFT, 1))
        style = f"background-color: {color.name(QColor.NameFormat.HexArgb)};"
        style += "text-decoration: underline" if shift < 0 else ""
        return f'<span style="{style}">{escape(text)}</span>'

    def struck(text: str) -> str:
        return f'<s style="color: {colors.muted}">{escape(text)}</s>'

    words = explanation.shifts_in_text(cell)
    for word, shift in words[:_WORDS_SHOWN]:
        text = cell.value[word.start : word.end]
        shown = struck(text) if word.role == "ignored" else marked(text, shift)
        pieces += [escape(cell.value[at : word.start]), shown]
        at = word.end
    pieces.append(" …" if len(words) > _WORDS_SHOWN else escape(cell.value[at:][:200]))
    classes = explanation.model.classes
    key = [
        marked(f"for {classes[explanation.winner]}", 1.5),
        marked(f"for {classes[explanation.runner_up]}", -1.5),
        marked("says nothing", 0),
        *([struck("ignored")] if any(word.role == "ignored" for word, _ in words) else []),
        "deeper is stronger",
        *(["a pair colours both its words"] if len(words) < len(cell.words) else []),
    ]
    lines = filter(None, (" · ".join(key), escape(repeated_words(cell))))
    return f'<p style="font-size: large">{"".join(pieces)}</p><p>{"<br>".join(lines)}</p>'
