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
    """Makes the model one that can be shown as a network, if any of its columns allows that."""
    unfit = [name for name, each in model.likelihoods.items() if not isinstance(each, Categorical)]
    steps = ["use Textbook"] * model.recipe.tuned
    steps += [f"leave {'it' if len(unfit) == 1 else 'them'} out"] * bool(unfit)
    if not steps or len(unfit) == len(model.likelihoods):
        return None

    def mend() -> None:
        panel.mode.choose(tuned=False)
        panel.columns.model.set_used(unfit, False)

    text = f"{', '.join(steps)} and train"
    return text[0].upper() + text[1:], partial(_mend_and_train, mend, train)


def _mend_and_train(mend: Action, train: Action) -> None:
    with suppress(Refusal):  # Training says again whatever is still wrong.
        mend()
    train()
