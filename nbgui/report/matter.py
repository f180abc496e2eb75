"""All that one report is made from."""

from collections.abc import Mapping
from dataclasses import dataclass

from nbcore.evaluation.payoff import Payoff
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.rivals import Standings
from nbcore.insight.highlights import Leader
from nbgui.session.brief import Brief


@dataclass(frozen=True, eq=False)
class Matter:
    brief: Brief
    payoff: Payoff
    # Whether the user set a rule of decision. If not, the payoff only names a class to follow.
    is_decided: bool
    leaders: list[Leader]
    standings: Standings | None
    for_pdf: bool
    # As it was typed in Predict. It may be empty.
    case: Mapping[str, str]

    @property
    def result(self) -> Evaluation:
        return self.payoff.result

    @property
    def followed(self) -> int:
        """The class whose gain, rates and curves are shown."""
        return self.payoff.gains.positive
