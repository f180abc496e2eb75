"""A text, with each word on the colour of the class that it speaks for."""

from html import escape

from PySide6.QtGui import QColor

from nbcore.insight.evidence import Evidence
from nbcore.insight.explanation import Explanation
from nbgui import theme

_WORDS_SHOWN = 600
# A word that moves the log-odds this far gets the full colour.
_STRONG_SHIFT = 3.0


def coloured(explanation: Explanation, cell: Evidence) -> str:
    """As HTML. The words for the runner-up are underlined too."""
    colors, pieces, at = theme.scheme(), [], 0

    def marked(text: str, shift: float) -> str:
        color = QColor(
            colors.class_color(explanation.winner if shift > 0 else explanation.runner_up)
        )
        color.setAlphaF(0.12 + 0.5 * min(abs(shift) / _STRONG_SHIFT, 1))
        style = f"background-color: {color.name(QColor.NameFormat.HexArgb)};"
        style += "text-decoration: underline" if shift < 0 else ""
        return f'<span style="{style}">{escape(text)}</span>'

    for word in cell.words[:_WORDS_SHOWN]:
        shift, text = explanation.shift(word), cell.value[word.start : word.end]
        unknown = f'<i style="color: {colors.muted}">{escape(text)}</i>'
        pieces += [escape(cell.value[at : word.start]), marked(text, shift) if shift else unknown]
        at = word.end
    pieces.append(" …" if len(cell.words) > _WORDS_SHOWN else escape(cell.value[at:][:200]))
    classes = explanation.model.classes
    key = (
        f"{marked(f'for {classes[explanation.winner]}', 1.5)} · "
        f"{marked(f'for {classes[explanation.runner_up]}', -1.5)} · "
        f'<i style="color: {colors.muted}">says nothing</i> · deeper is stronger'
    )
    return f'<p style="font-size: large">{"".join(pieces)}</p><p>{key}</p>'
