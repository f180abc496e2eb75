"""A result in plain sentences, and its figures as text."""

import math

from nbcore.evaluation.result import Evaluation
from nbcore.formatting import UNDEFINED, amount, count_text, figure, fine_percent, loss, percent
from nbcore.likelihoods.families import FAMILIES
from nbcore.messages import counted, listed, quoted, shortened
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.recipe import IGNORE
from nbcore.wording.preparing import step_choices
from nbcore.wording.words import word_choices

TERMS = {
    "Accuracy": "The share of test rows whose class was predicted rightly.",
    "Baseline": "The accuracy of ignoring every column and always answering the commonest class.",
    "Balanced accuracy": "The mean of the classes' recalls, so a rare class counts as much as a "
    "common one.",
    "AUC": "How often a row of a class is ranked above a row of another. 0.5 is a random order, "
    "and 1 is perfect.",
    "Log-loss": "How surprised the model was by the true classes. 0 is perfect, and being sure "
    "but wrong costs most.",
    "Test rows": "How many test rows truly are of this class.",
    "Precision": "Of the rows predicted to be of this class, the share that really are.",
    "Recall": "Of the rows that really are of this class, the share that were found.",
    "F1": "Precision and recall in one figure (their harmonic mean): high only if both are.",
}
MODES = {False: "Textbook", True: "Tuned"}
STAND_IN = (
    "This test holds out one row at a time, so these figures are from larger folds, repeated."
)
NEEDS_BOTH = "That needs test rows of it, and of another class."
OVERALL_HEADINGS = ("Accuracy", "Baseline", "Balanced accuracy", "AUC", "Log-loss")
CLASS_HEADINGS = ("Test rows", "Precision", "Recall", "F1")


def entry_noun(result: Evaluation) -> str:
    """A row that was tested twice is not two rows."""
    return "test prediction" if result.held_out.has_repeats else "test row"


def headline(result: Evaluation) -> str:
    tested = counted(result.rows_tested, entry_noun(result))
    return f"Right on {count_text(result.matrix.right)} of {tested}: {percent(result.accuracy)}."


def spread(result: Evaluation) -> str:
    if result.spread is None:
        return ""
    each = result.spread.accuracies
    noun = result.scheme.split_noun
    return (
        f"The {len(each):,} {noun} ranged from {percent(min(each))} to {percent(max(each))} "
        f"(standard deviation {100 * result.spread.deviation:.1f} points)."
    )


def overall_figures(result: Evaluation) -> dict[str, str]:
    """A mean of recalls that leaves a class out would mislead, so it is not shown."""
    balanced = result.balanced_accuracy if result.matrix.support.all() else math.nan
    shares = map(percent, (result.accuracy, result.baseline, balanced))
    figures = (*shares, area(result.mean_auc), loss(result.log_loss))
    return dict(zip(OVERALL_HEADINGS, figures, strict=True))


def area(auc: float) -> str:
    return UNDEFINED if math.isnan(auc) else f"{auc:.3f}"


def ranking_verdict(name: str, auc: float | None) -> tuple[str, str]:
    """What the AUC of the class `name` means."""
    wanted = quoted(name, 24)
    if auc is None:
        return f"The ranking of {wanted} cannot be judged.", NEEDS_BOTH
    return (
        f"Given a {wanted} row and another, it picks the {wanted} {percent(auc)} of the time.",
        f"That is the AUC, {area(auc)}: how well it ranks the test rows. A coin would get 0.5.",
    )


def setting(result: Evaluation) -> str:
    """What was predicted, and how that was tested."""
    model = result.model
    columns = counted(len(model.columns), "column")
    rule = "" if model.decision.is_plain else f" It predicts {decision(model)}."
    choices = _model_choices(model)
    using = f", with {listed(choices)}" if choices else ""
    return (
        f"{quoted(model.recipe.target)} from {columns}{using}; {result.scheme.describe()}.{rule} "
        f"{spread(result)}"
    ).strip()


def recipe(model: NaiveBayes) -> str:
    return listed(recipe_parts(model), 12)


def recipe_parts(model: NaiveBayes) -> list[str]:
    """The number of columns, and every choice that is not the default."""
    chosen = model.recipe
    return [
        counted(len(model.columns), "column"),
        *_model_choices(model),
        *_rule_choices(model),
        *step_choices(chosen.steps),
        *(
            f"{name} left out" if kind == IGNORE else f"{name} as {FAMILIES[kind].title}"
            for name, kind in chosen.kinds.items()
        ),
        *(f"0 as missing in {name}" for name in chosen.zeros_missing),
        *(f"no wild cells in {name}" for name in chosen.wild_missing),
        *(f"{name} as it is" for name in chosen.as_is),
    ]


def _rule_choices(model: NaiveBayes) -> list[str]:
    rule, top, wanted = model.decision, model.recipe.top, quoted(model.recipe.positive or "")
    parts = ["a table of costs"] if rule.table else []
    if stakes := rule.stakes:
        parts.append(f"costs of {amount(stakes.miss)} to {amount(stakes.false_alarm)} for {wanted}")
    elif rule.threshold is not None:
        parts.append(f"a threshold of {fine_percent(rule.threshold)} for {wanted}")
    return parts + ([f"the top {top:,} for {wanted}"] if top else [])


def _model_choices(model: NaiveBayes) -> list[str]:
    """Those that are not the default."""
    chosen = model.recipe
    parts = ["Tuned mode"] if chosen.tuned else []
    parts += ["a search for the best columns"] if chosen.best_columns else []
    if chosen.priors == "equal":
        parts.append("equal priors")
    elif not isinstance(chosen.priors, str):
        typed = (f"P({shortened(name, 30)}) = {figure(p)}" for name, p in chosen.priors.items())
        parts.append(f"typed priors ({listed(typed, 4)})")
    if chosen.smoothing != 1 and not chosen.tuned:
        parts.append(f"smoothing {figure(chosen.smoothing)}")
    parts += word_choices(chosen.words)
    parts += ["each row counted once"] if chosen.weights is False else []
    parts += ["rows split one by one"] if chosen.groups is False else []
    jobs = {"weights": chosen.weights, "groups": chosen.groups}
    return parts + [f"{job} from {quoted(name)}" for job, name in jobs.items() if name]


def class_figures(result: Evaluation) -> list[list[str]]:
    """A row for each class, under `CLASS_HEADINGS`."""
    measures = zip(result.matrix.support, result.precision, result.recall, result.f1, strict=True)
    return [[count_text(rows), *map(percent, shares)] for rows, *shares in measures]


def decision(model: NaiveBayes) -> str:
    """What it predicts."""
    rule = model.decision
    if rule.threshold is None:
        return "the class with the least expected cost" if rule.table else "the most probable class"
    wanted, least = quoted(model.classes[rule.positive]), fine_percent(rule.threshold)
    why = ""
    if stakes := rule.stakes:
        why = f", since a miss costs {amount(stakes.miss)} and a false alarm "
        why += amount(stakes.false_alarm)
    return f"{wanted} once its probability reaches {least}{why}"


def overruling(model: NaiveBayes, letters: int = 60) -> str:
    """Why another class than the most probable one is predicted."""
    rule = model.decision
    if rule.threshold is None:
        return "this answer has the least expected cost"
    wanted = quoted(model.classes[rule.positive], letters)
    return f"the threshold for {wanted} is {fine_percent(rule.threshold)}"
