"""Each hypothesis's prior and posterior, as two bars on one scale."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from nbcore.bayes.figures import Share
from nbcore.bayes.working import Stage
from nbgui import theme
from nbgui.widgets.pictures.picture import Picture, color_of, rows_of


class Bars(Picture):
    title = "Before and after"
    stage = Stage.POSTERIOR
    lines_per_share = 1.9

    def caption(self) -> str:
        return "Hollow bar: the prior. Solid bar: the posterior, once the evidence is in."

    def describe(self) -> list[str]:
        return [f"{s.name}: from {s.prior_text} to {s.posterior_text}" for s in self.shares]

    def draw(self, painter: QPainter, canvas: QRectF) -> None:
        names = min(self.widest([share.name for share in self.shares]), canvas.width() * 0.3)
        figures = [text for s in self.shares for text in (s.prior_text, s.posterior_text)]
        length = canvas.width() - names - self.widest([*figures, "0.00000"]) - 12
        for share, row in zip(self.shares, rows_of(canvas, len(self.shares)), strict=True):
            self.write(painter, QRectF(row.left(), row.top(), names, row.height()), share.name)
            thickness = min(row.height() * 0.44, self.line * 1.4)
            track = QRectF(row.left() + names + 6, row.center().y() - thickness, length, thickness)
            self._draw_bar(painter, track, share, is_posterior=False)
            self._draw_bar(painter, track.translated(0, thickness), share, is_posterior=True)

    def _draw_bar(self, painter: QPainter, track: QRectF, share: Share, is_posterior: bool) -> None:
        value = share.posterior if is_posterior else share.prior
        bar = track.adjusted(0, 1.5, 0, -1.5)
        bar.setWidth(max(track.width(), 0) * float(value))
        painter.setPen(color_of(share))
        painter.setBrush(color_of(share) if is_posterior else QColor(theme.scheme().page))
        if value:
            painter.drawRect(bar)
        label = QRectF(bar.right() + 5, track.top(), self.width() - bar.right(), track.height())
        text = share.posterior_text if is_posterior else share.prior_text
        self.write(painter, label, text, bold=is_posterior, muted=not is_posterior)
