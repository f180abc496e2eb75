"""All the work in one window. Its parts are imported late, since they need numpy and pandas."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nbgui.session.analysis import Analysis
    from nbgui.session.network_file import NetworkFile
    from nbgui.session.problem import Problem


@dataclass(frozen=True, eq=False)
class Session:
    """A part is None until a table is opened, or its tab is first seen."""

    analysis: "Analysis | None" = None
    problem: "Problem | None" = None
    network: "NetworkFile | None" = None
