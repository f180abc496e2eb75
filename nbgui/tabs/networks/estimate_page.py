"""Runs a sampler on an inquiry, and plots one estimate closing on its exact value."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QSizePolicy

from nbcore.formatting import figure
from nbcore.messages import Notice, Refusal
from nbcore.networks.editing import only_moved
from nbcore.networks.estimates import IDEAS, TITLES, Estimate, Method, estimate, trap_warnings
from nbcore.networks.network import Evidence, Network
from nbcore.networks.notation import chance_of_evidence
from nbcore.wording.networks import estimate_opening
from nbgui.plots.convergence import draw_convergence
from nbgui.tabs.networks.controls import count_box, offer, offer_nodes, seed_box
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.page import Page
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.plot import Plot
from nbgui.widgets.text import Text
from nbgui.widgets.verdict import Empty

_LEAST_PLOT_HEIGHT = 180


class EstimatePage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._inquiry = inquiry = document.inquiry
        self._job = Job(self)
        self._asked: tuple[Network, Evidence] | None = None
        self.found: Estimate | None = None
        self.method = chooser("Sampling method", letters=17)
        self.method.addItems(list(TITLES.values()))
        self.samples, self.seed = count_box("Number of samples", 10_000), seed_box()
        self.run_button = button("Es&timate", look="primary")
        self.node, self.state = chooser("Node to plot"), chooser("State to plot", letters=6)
        self.summary = Text(muted=True)
        self.warning, self.error = Banner("warning"), Banner("error")
        self.plot = Plot("convergence plot", floats=False)
        self.plot.setMinimumHeight(_LEAST_PLOT_HEIGHT)
        self.plot.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._lay_out()
        self._job.ended.connect(self._draw)
        self.run_button.clicked.connect(self.run)
        self.method.currentIndexChanged.connect(self._forget)
        self.samples.valueChanged.connect(self._forget)
        self.seed.valueChanged.connect(self._forget)
        self.node.activated.connect(self._draw)
        self.state.activated.connect(self._draw)
        inquiry.changed.connect(self._follow)
        self._follow()

    def refresh(self) -> None:
        self.show_empty(not self.document.network)

    def choose(self, method: Method) -> None:
        self.method.setCurrentText(TITLES[method])

    def run(self) -> None:
        network, evidence = self._inquiry.network, self._inquiry.evidence
        work = partial(
            estimate, network, evidence, self._method(), self.samples.value(), self.seed.value()
        )
        self._forget()
        self.plot.say("Sampling…")
        self._job.start(work, self._show, self._refuse, "Sampling")

    def _lay_out(self) -> None:
        samples, seed = caption("Samples", self.samples), caption("Seed", self.seed)
        plotted = across(caption("Plot", self.node), (self.node, 3), caption("="), (self.state, 2))
        plotted.addWidget(self.plot.keeping.button)
        self.arrange(
            down(
                across((self.method, 1), self.run_button),
                across(samples, (self.samples, 2), seed, (self.seed, 1)),
                self.summary,
            ),
            self.warning,
            self.error,
            (down(plotted, (self.plot, 1), spacing=4), 1),
            empty=Empty("dices", "Nothing to estimate yet", "Add a node on the canvas first."),
        )

    def _method(self) -> Method:
        return list(TITLES)[self.method.currentIndex()]

    def _follow(self) -> None:
        """Even while it is out of view: an estimate in hand must not outlive its question."""
        inquiry = self._inquiry
        was, self._asked = self._asked, (inquiry.network, inquiry.evidence)
        if not was or was[1] != inquiry.evidence or not only_moved(was[0], inquiry.network):
            offer_nodes(self.node, inquiry.network, avoid=inquiry.evidence)
            self._forget()

    def _forget(self) -> None:
        self._job.cancel()
        self.found = None
        self.summary.setText(IDEAS[self._method()])
        self.error.hide()
        is_gibbs, inquiry = self._method() == "gibbs", self._inquiry
        self._warn(trap_warnings(inquiry.network, inquiry.evidence) if is_gibbs else [])
        self._draw()

    def _refuse(self, refusal: Refusal) -> None:
        self._forget()
        self.error.refuse(refusal)

    def _show(self, found: Estimate) -> None:
        self.found = found
        self._inquiry.show_estimate(found.beliefs)
        sentences = [found.summary]
        if self._inquiry.evidence:
            sentences.append(f"{chance_of_evidence(found.beliefs.log_evidence, False)}.")
        if (exact := self._inquiry.beliefs) and exact.is_exact:
            error = figure(found.largest_error(exact), 2)
            sentences.append(f"No state's estimate is off by more than {error}.")
        self.summary.setText(" ".join(sentences))
        self._warn(found.notices)
        self._draw()

    def _warn(self, notices: Sequence[Notice]) -> None:
        self.warning.say(" ".join(notice.message for notice in notices))

    def _draw(self) -> None:
        name = self.node.currentText()
        network = self._inquiry.network
        beliefs = self._inquiry.beliefs
        offer(self.state, network[name].states if name in network else ())
        if self.found is None:
            self.verdict.say(
                "Estimate by sampling.", "More samples come closer to the exact answer."
            )
            self.plot.say("Press Estimate, and watch the estimate settle as samples come in.")
            return
        place = self.state.currentIndex()
        exact = float(beliefs.marginals[name][place]) if beliefs and beliefs.is_exact else None
        history, what = self.found.history[name][:, place], f"{name} = {self.state.currentText()}"
        estimated = float(self.found.beliefs.marginals[name][place])
        self.verdict.say(*estimate_opening(what, estimated, exact))
        self.plot.draw(partial(draw_convergence, self.found.counts, history, exact, what))
