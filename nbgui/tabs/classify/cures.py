"""The buttons for cures that lie in the settings."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from nbcore.likelihoods.families import CATEGORICAL, GAUSSIAN
from nbcore.messages import Cure, Notice, Refusal
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.networks.star import unfit_columns
from nbgui.session.form import Form
from nbgui.store import Store
from nbgui.widgets.banner import Offer

BANDS = "Make bands…"
CURED_BY_BANDS = (Cure.MAKE_BANDS, Cure.BANDS_OR_CLASSES)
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
# These are for the columns that a notice names.
_FOR_COLUMNS: dict[Cure | None, tuple[str, Callable[[Form, Sequence[str]], Form]]] = {
    Cure.IGNORE_COLUMN: ("Leave it out", lambda form, names: form.with_used(names, False)),
    Cure.ZEROS_MISSING: ("Treat as missing", lambda form, n: form.with_marks("zeros_missing", n)),
    Cure.WILD_MISSING: ("Leave such cells out", lambda form, n: form.with_marks("wild_missing", n)),
    Cure.AS_IS: ("Take as they are", lambda form, names: form.with_marks("as_is", names)),
    Cure.LIMITS_MISSING: ("Treat as missing", lambda form, names: form.with_marks("as_is", names)),
    Cure.AS_LABELS: ("They are labels", lambda form, n: form.with_kind(n, CATEGORICAL.kind)),
    Cure.AS_MEASUREMENT: ("They are amounts", lambda form, n: form.with_kind(n, GAUSSIAN.kind)),
}


def settings_offer(
    store: Store, cure: Cure | None, columns: Sequence[str], train: Action
) -> Offer | None:
    if cure in _BEFORE_TRAINING:
        text, mend = _BEFORE_TRAINING[cure]
        return text, partial(_mend_and_train, store, mend, train)
    if cure is Cure.NO_WEIGHTS:
        return "Count each row once", lambda: store.fill_in(store.form.with_weights(None))
    if cure is Cure.NO_GROUPS:
        return "Split rows one by one", lambda: store.fill_in(groups=False)
    if cure in _FOR_COLUMNS and columns:
        text, change = _FOR_COLUMNS[cure]
        return text, lambda: store.fill_in(change(store.form, columns))
    return None


def is_cured(form: Form, notice: Notice) -> bool:
    """Whether the set-up already has the cure of a notice on an earlier result."""
    if notice.cure is Cure.NO_WEIGHTS:
        return form.weights_column is None
    if notice.cure is Cure.NO_GROUPS:
        return form.groups is False
    if notice.cure in _FOR_COLUMNS and notice.columns:
        if not set(notice.columns) <= set(form.suggestions):
            return False
        return _FOR_COLUMNS[notice.cure][1](form, notice.columns) == form
    return False


def network_offer(store: Store, model: NaiveBayes, train: Action) -> Offer | None:
    """Makes the model one that can be shown as a network, if any of its columns allows that."""
    unfit, steps = unfit_columns(model), ["use Textbook"] if model.recipe.tuned else []
    if unfit:
        steps.append(f"leave {'it' if len(unfit) == 1 else 'them'} out")
    if not steps or len(unfit) == len(model.columns):
        return None

    def mend(form: Form) -> Form:
        return replace(form.with_used(unfit, False), tuned=False)

    text = f"{', '.join(steps)} and train"
    return text[0].upper() + text[1:], partial(_mend_and_train, store, mend, train)


def _mend_and_train(store: Store, mend: _Mend, train: Action) -> None:
    with suppress(Refusal):  # Training says again whatever is still wrong.
        store.fill_in(mend(store.form))
    train()
