"""The panels by the names that lesson files use. A new one is a new file, and a line here."""

from nblearn.panel import Panel
from nblearn.panels.bags import BagsPanel
from nblearn.panels.bell import BellPanel
from nblearn.panels.classifier import ClassifierPanel
from nblearn.panels.copies import CopiesPanel
from nblearn.panels.diagnosis import DiagnosisPanel
from nblearn.panels.evidence import EvidencePanel
from nblearn.panels.forward import ForwardPanel
from nblearn.panels.joint import JointPanel
from nblearn.panels.line import LinePanel
from nblearn.panels.logs import LogsPanel
from nblearn.panels.mean import MeanPanel
from nblearn.panels.network import NetworkPanel
from nblearn.panels.odds import OddsPanel
from nblearn.panels.pair import PairPanel
from nblearn.panels.parameters import ParametersPanel
from nblearn.panels.sampler import SamplerPanel
from nblearn.panels.smoothing import SmoothingPanel
from nblearn.panels.splits import SplitsPanel
from nblearn.panels.versions import VersionsPanel
from nblearn.panels.vote import VotePanel

PANELS: dict[str, type[Panel]] = {
    "bell": BellPanel,
    "bags": BagsPanel,
    "classifier": ClassifierPanel,
    "copies": CopiesPanel,
    "evidence": EvidencePanel,
    "forward": ForwardPanel,
    "joint": JointPanel,
    "line": LinePanel,
    "logs": LogsPanel,
    "mean": MeanPanel,
    "network": NetworkPanel,
    "odds": OddsPanel,
    "pair": PairPanel,
    "parameters": ParametersPanel,
    "sampler": SamplerPanel,
    "smoothing": SmoothingPanel,
    "splits": SplitsPanel,
    "test": DiagnosisPanel,
    "versions": VersionsPanel,
    "vote": VotePanel,
}
