"""The panels by the names that lesson files use. A new one is a new file, and a line here."""

from nbcore.lessons.panel import Panel
from nbcore.lessons.panels.classifier import ClassifierPanel
from nbcore.lessons.panels.copies import CopiesPanel
from nbcore.lessons.panels.diagnosis import DiagnosisPanel
from nbcore.lessons.panels.evidence import EvidencePanel
from nbcore.lessons.panels.forward import ForwardPanel
from nbcore.lessons.panels.joint import JointPanel
from nbcore.lessons.panels.line import LinePanel
from nbcore.lessons.panels.logs import LogsPanel
from nbcore.lessons.panels.network import NetworkPanel
from nbcore.lessons.panels.parameters import ParametersPanel
from nbcore.lessons.panels.sampler import SamplerPanel
from nbcore.lessons.panels.smoothing import SmoothingPanel
from nbcore.lessons.panels.splits import SplitsPanel
from nbcore.lessons.panels.versions import VersionsPanel
from nbcore.lessons.panels.vote import VotePanel

PANELS: dict[str, type[Panel]] = {
    "classifier": ClassifierPanel,
    "copies": CopiesPanel,
    "evidence": EvidencePanel,
    "forward": ForwardPanel,
    "joint": JointPanel,
    "line": LinePanel,
    "logs": LogsPanel,
    "network": NetworkPanel,
    "parameters": ParametersPanel,
    "sampler": SamplerPanel,
    "smoothing": SmoothingPanel,
    "splits": SplitsPanel,
    "test": DiagnosisPanel,
    "versions": VersionsPanel,
    "vote": VotePanel,
}
