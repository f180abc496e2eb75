"""Each hypothesis's prior and posterior, as two bars on one scale."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from nbcore.bayes.figures import Share
from nbcore.bayes.working import UNKNOWN, Stage
from nbgui import theme
from nbgui.widgets.painting import BAR_RADIUS, CENTER, DOT_ROOM, paint_dot
from nbgui.widgets.pictures.picture import Picture, color_of, paint_unknown, rows_of

_TICKS = {0: "0", 0.25: "¼", 0.5: "½", 0.75: "¾", 1: "1"}
_STAGES = ("before", "after")


class Bars(Picture):
    title = "Before and after"
    stage = Stage.POSTERIOR
    lines_per_share = 2.1

    def caption(self) -> str:
        return "Hollow bar: the prior. Solid bar: the posterior, once the evidence is in."

    def describe(self) -> list[str]:
        return [f"{s.name}: from {s.prior_text} to {s.posterior_text}" for s in self.shares]

    def draw(self, painter: QPainter, canvas: QRectF) -> None:
        names = min(self.widest([s.name for s in self.shares]) + DOT_ROOM, canvas.width() * 0.3)
        stages = self.widest(_STAGES) + 16 if canvas.width() > 30 * self.line else 0
        figures = [text for s in self.shares for text in (s.prior_text, s.posterior_text)]
        plot = canvas.adjusted(names + stages + 8, 0, -self.widest([*figures, "0.00000"]) - 8, 0)
        if canvas.height() > (self.lines_per_share * len(self.shares) + 2) * self.line:
            plot.adjust(0, 0, 0, -self.line - 4)
            self._draw_scale(painter, plot)
        for share, row in zip(self.shares, rows_of(plot, len(self.shares)), strict=True):
            label = QRectF(canvas.left(), row.top(), names, row.height())
            paint_dot(painter, label, color_of(share).name())
            self.write(painter, label.adjusted(DOT_ROOM, 0, 0, 0), share.name)
            thickness = min(row.height() * 0.44, self.line * 2)
            track = QRectF(row.left(), row.center().y() - thickness, row.width(), thickness)
            for is_posterior, stage in enumerate(_STAGES):
                if stages:
                    words = QRectF(track.left() - stages + 8, track.top(), stages, thickness)
                    self.write(painter, words, stage, muted=True)
                self._draw_bar(painter, track, share, bool(is_posterior))
                track.translate(0, thickness)

    def _draw_scale(self, painter: QPainter, plot: QRectF) -> None:
        for share, text in _TICKS.items():
            at = round(plot.left() + share * plot.width())
            painter.fillRect(QRectF(at, plot.top(), 1, plot.height()), QColor(theme.scheme().line))
            label = QRectF(at - self.line, plot.bottom() + 4, 2 * self.line, self.line)
            self.write(painter, label, text, CENTER, muted=True)

    def _draw_bar(self, painter: QPainter, track: QRectF, share: Share, is_posterior: bool) -> None:
        value = share.posterior if is_posterior else share.prior
        bar = track.adjusted(0, 2, 0, -2)
        if (Stage.POSTERIOR if is_posterior else Stage.PRIOR) in share.unknown:
            paint_unknown(painter, bar, share)
            self.write(painter, bar, UNKNOWN.text, CENTER, bold=True)
            return
        bar.setWidth(max(track.width(), 0) * float(value))
        text = share.posterior_text if is_posterior else share.prior_text
        label = QRectF(bar.right() + 6, track.top(), self.widest([text]), track.height())
        # So that no line of the scale runs through it.
        painter.fillRect(label, QColor(theme.scheme().page))
        self.write(painter, label, text, bold=is_posterior, muted=not is_posterior)
        painter.setPen(color_of(share))
        painter.setBrush(color_of(share) if is_posterior else Qt.BrushStyle.NoBrush)
        if value:
            painter.drawRoundedRect(bar, BAR_RADIUS, BAR_RADIUS)
