"""A network, what is observed in it, and the probabilities that follow."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from nbcore.messages import Refusal
from nbcore.networks.editing import only_moved
from nbcore.networks.exact import Beliefs, JunctionTree, TooLarge, infer
from nbcore.networks.network import Evidence, Network
from nbgui.tasks import Job

# Up to these sizes an answer takes a few milliseconds, and is given before the next repaint.
_PROMPT_NODES = 80
_PROMPT_CELLS = 200_000


class Inquiry(QObject):
    """`beliefs` always belong to `network` and `evidence`, or are None.

    `changed` follows anything but a move of nodes, `moved` follows that, and `refused` gives
    the message for evidence that cannot be. `asked` comes before the answer to new evidence.
    """

    asked = Signal()
    changed = Signal()
    moved = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.network = Network()
        self.evidence: Evidence = {}
        self.beliefs: Beliefs | None = None
        self.too_large: TooLarge | None = None
        # Ahead of `evidence` while an answer is awaited, so that quick clicks add up.
        self.wanted: Evidence = {}
        # Whether that was asked for with `observe`, and did not come with the network.
        self.was_asked = False
        self._job = Job(self, "views")

    @property
    def is_working(self) -> bool:
        return self._job.running

    def start(self, network: Network, evidence: Evidence | None = None) -> None:
        """Take up a network afresh."""
        self.network, self.evidence, self.beliefs = network, evidence or {}, None
        self.was_asked = False
        self._ask(self.evidence, self._drop_evidence)

    def revise(self, network: Network, evidence: Evidence) -> None:
        """Take up an edited network."""
        if only_moved(self.network, network) and evidence == self.wanted:
            self.network = network
            self.moved.emit()
        else:
            self.start(network, evidence)

    def toggle(self, node: str, state: str) -> None:
        """Observe a state, or take the observation back."""
        others = {name: seen for name, seen in self.wanted.items() if name != node}
        self.observe(others if self.wanted.get(node) == state else {**others, node: state})

    def observe(self, evidence: Evidence) -> None:
        self.was_asked = True
        self.asked.emit()
        self._ask(evidence, self._keep_evidence)

    def show_estimate(self, beliefs: Beliefs) -> None:
        """Sampling stands in where exact inference is out of reach."""
        if self.too_large:
            self.beliefs = beliefs
            self.changed.emit()

    def _ask(self, evidence: Evidence, impossible: Callable[[Refusal], None]) -> None:
        self.wanted, network = evidence, self.network
        self._job.cancel()
        if len(network) <= _PROMPT_NODES:
            try:
                beliefs = JunctionTree(network.nodes, evidence, _PROMPT_CELLS).beliefs()
            except TooLarge:
                pass
            except Refusal as refusal:
                impossible(refusal)
                return
            else:
                self._answer(beliefs)
                return
        failed = partial(self._fail, impossible)
        self._job.start(partial(infer, network, evidence), self._answer, failed)
        self.changed.emit()

    def _answer(self, beliefs: Beliefs | None, too_large: TooLarge | None = None) -> None:
        self.evidence, self.beliefs, self.too_large = self.wanted, beliefs, too_large
        self.changed.emit()

    def _fail(self, impossible: Callable[[Refusal], None], refusal: Refusal) -> None:
        if isinstance(refusal, TooLarge):
            self._answer(None, refusal)
        elif self.wanted:
            impossible(refusal)
        else:
            self._answer(None)
            self.refused.emit(refusal.message)

    def _keep_evidence(self, refusal: Refusal) -> None:
        self.wanted = self.evidence
        if self.beliefs is None:
            self.start(self.network, self.evidence)
        self.changed.emit()
        self.refused.emit(f"{refusal.message} The bars are as they were.")

    def _drop_evidence(self, refusal: Refusal) -> None:
        self.start(self.network)
        self.refused.emit(f"{refusal.message} The observations were taken back.")
