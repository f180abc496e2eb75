"""The buttons for cures that lie in the settings."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from nbcore.likelihoods.categorical import Categorical
from nbcore.messages import Cure, Refusal
from nbcore.model.naive_bayes import NaiveBayes
from nbgui.tabs.classify.settings.panel import SettingsPanel
from nbgui.widgets.banner import Offer

Action = Callable[[], object]


def settings_offer(
    panel: SettingsPanel, cure: Cure | None, column: str | None, train: Action
) -> Offer | None:
    before_training: dict[Cure | None, Offer] = {
        Cure.RESCALE_PRIORS: ("Rescale them", panel.priors.rescale),
        Cure.TARGET_AS_CLASSES: ("Use anyway", panel.target.force),
        Cure.MATCH_LABELS: ("Match them up", panel.testing.match_labels),
    }
    if cure in before_training:
        text, mend = before_training[cure]
        return text, partial(_mend_and_train, mend, train)
    if cure is Cure.IGNORE_COLUMN and column:
        return "Leave it out", partial(panel.columns.model.set_used, [column], False)
    if cure is Cure.ZEROS_MISSING and column:
        return "Treat as missing", partial(panel.columns.model.set_zeros_missing, column, True)
    return None


def network_offer(panel: SettingsPanel, model: NaiveBayes, train: Action) -> Offer | None:
    """For a model that is no network only because some of its columns have no list of states."""
    unfit = [name for name, each in model.likelihoods.items() if not isinstance(each, Categorical)]
    if model.recipe.tuned or len(unfit) in (0, len(model.likelihoods)):
        return None
    leave_out = partial(panel.columns.model.set_used, unfit, False)
    text = f"Leave {'it' if len(unfit) == 1 else 'them'} out and train"
    return text, partial(_mend_and_train, leave_out, train)


def _mend_and_train(mend: Action, train: Action) -> None:
    with suppress(Refusal):  # Training says again whatever is still wrong.
        mend()
    train()
