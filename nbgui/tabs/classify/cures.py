"""The buttons for cures that lie in the settings."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from nbcore.messages import Cure, Refusal
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.networks.star import unfit_columns
from nbgui.session.form import Form
from nbgui.store import Store
from nbgui.widgets.banner import Offer

Action = Callable[[], object]
_Mend = Callable[[Form], Form]
# These answer a refusal to train, so training follows.
_BEFORE_TRAINING: dict[Cure | None, tuple[str, _Mend]] = {
    Cure.RESCALE_PRIORS: ("Rescale them", Form.with_rescaled_priors),
    Cure.TARGET_AS_CLASSES: ("Use anyway", lambda form: form.with_target(form.target, True)),
    Cure.MATCH_LABELS: (
        "Match them up",
        lambda form: replace(form, testing=form.testing.with_options(match_labels=True)),
    ),
}


def settings_offer(
    store: Store, cure: Cure | None, column: str | None, train: Action
) -> Offer | None:
    if cure in _BEFORE_TRAINING:
        text, mend = _BEFORE_TRAINING[cure]
        return text, partial(_mend_and_train, store, mend, train)
    if cure is Cure.IGNORE_COLUMN and column:
        return "Leave it out", lambda: store.fill_in(store.form.with_used([column], False))
    if cure is Cure.ZEROS_MISSING and column:
        return "Treat as missing", lambda: store.fill_in(zeros=store.form.zeros | {column})
    return None


def network_offer(store: Store, model: NaiveBayes, train: Action) -> Offer | None:
    """Makes the model one that can be shown as a network, if any of its columns allows that."""
    unfit, steps = unfit_columns(model), ["use Textbook"] if model.recipe.tuned else []
    if unfit:
        steps.append(f"leave {'it' if len(unfit) == 1 else 'them'} out")
    if not steps or len(unfit) == len(model.terms):
        return None

    def mend(form: Form) -> Form:
        return replace(form.with_used(unfit, False), tuned=False)

    text = f"{', '.join(steps)} and train"
    return text[0].upper() + text[1:], partial(_mend_and_train, store, mend, train)


def _mend_and_train(store: Store, mend: _Mend, train: Action) -> None:
    with suppress(Refusal):  # Training says again whatever is still wrong.
        store.fill_in(mend(store.form))
    train()
