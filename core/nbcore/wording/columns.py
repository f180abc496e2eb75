"""The model's columns as they are shown beside a result."""

import math

import numpy as np

from nbcore.formatting import count_text, figure, percent
from nbcore.insight.importance import Gain, Importance, Importances
from nbcore.messages import counted, names, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.tables.times import TIME_UNITS
from nbcore.wording.explanation import WEIGHT_MEANING

INFLUENCE, TELLS, WEIGHT = "Influence", "Tells", "Weight"
INFLUENCE_MEANING = (
    "The column's share of all that moves the model's predictions, not counting luck. The "
    "columns' shares add up to 100%."
)
TELLS_MEANING = (
    "The share of the uncertainty about the class that goes when you know only this column: its "
    "information gain."
)
# A move of less is not seen in a waterfall.
_LEAST_MOVE = math.log(1.05)
# Luck is worth a word from this share of the uncertainty, and a gain from that.
_NOTABLE_LUCK, _NOTABLE_GAIN = 0.01, 0.03
_NO_WEIGHT = 0.02
# The best of so many columns of noise would do as well more often than this.
_BY_CHANCE = 0.05


def ranking_headings(model: NaiveBayes) -> dict[str, str]:
    """Each heading, and what it means."""
    headings = {
        "Column": "The one that the model leans on most comes first, not counting luck.",
        "Shape" if model.recipe.tuned else "Kind": "How its values are modelled in each class.",
        INFLUENCE: INFLUENCE_MEANING,
        TELLS: TELLS_MEANING,
    }
    weight = f"The power to which the column's likelihood is raised. {WEIGHT_MEANING}"
    return headings | {WEIGHT: weight} if model.recipe.tuned else headings


def ranking_key(model: NaiveBayes) -> str:
    """What the list's figures mean."""
    figures = list(ranking_headings(model).items())[2:]
    return "\n\n".join(f"{heading}: {meaning}" for heading, meaning in figures)


def ranking(model: NaiveBayes, importances: Importances) -> list[list[str]]:
    """A row for each column, under `ranking_headings`."""
    return [
        [
            name,
            model.by_name[name].family.title,
            influence(each),
            percent(each.gain.share, 0) if each.gain else "",
            *([f"{tuning.weight:.2f}"] if (tuning := model.by_name[name].adjustment) else []),
        ]
        for name, each in importances.items()
    ]


def influence(importance: Importance) -> str:
    return percent(importance.influence, 0) if importance.gain else "shared out"


def typical_move(importance: Importance) -> str:
    factor = math.exp(importance.move)
    digits = 2 if factor < 9.995 else 1 if factor < 99.95 else 0
    told = f"{factor:.{digits}f}{' or more' * importance.is_capped}"
    shared = "" if importance.gain else " That counts towards the influence of its columns."
    return f"On average, it multiplies or divides the odds by {told}.{shared}"


def weakness(importances: Importances) -> str:
    """Shares add up to 100% even where there is next to nothing to share."""
    is_weak = max(each.sound_move for each in importances.values()) < _LEAST_MOVE
    return "No column moves the odds much, except by luck." * is_weak


def leader_note(importances: Importances) -> str:
    """It follows a sentence on the first column."""
    name, first = next(iter(importances.items()))
    if (weak := weakness(importances)) or first.gain is None:
        return weak
    shares = {other: each.gain.share for other, each in importances.items() if each.gain}
    telling = max(shares, key=shares.__getitem__)
    is_lucky = first.gain.chance * len(importances) > _BY_CHANCE
    luck = "On these rows, that could be luck." if is_lucky else ""
    if shares[telling] > first.gain.share + _NOTABLE_GAIN:
        both = f"{quoted(name, 50)} moves the odds most; {quoted(telling, 50)} tells most."
        return f"{both} {luck}".strip()
    return luck or (f"{quoted(name, 50)} matters most." if len(importances) > 1 else "")


def together_note(model: NaiveBayes) -> str:
    joint = names((term.name for term in model.terms if not term.is_naive), 3)
    return joint and f"The model also reads several columns at once, in {joint}."


def importance_note(model: NaiveBayes, name: str, importance: Importance) -> str:
    """What one column's figures mean, and why they differ where they do."""
    term = model.by_name[name]
    gain, tuning = importance.gain, term.adjustment
    moves = typical_move(importance)
    if gain is None or not term.is_naive:
        return f"{term.family.purpose} {moves}"
    sentences = [moves, _told(gain)]
    if importance.move >= _LEAST_MOVE and importance.sound_move < importance.move / 2:
        sentences.append("So the way that it moves the odds is mostly luck, which is no influence.")
    elif tuning and tuning.weight < _NO_WEIGHT and importance.move >= _LEAST_MOVE:
        sentences.append("It has next to no weight: what moves the odds is its learned correction.")
    elif tuning and gain.share >= _NOTABLE_GAIN and tuning.weight < _greatest_weight(model) / 2:
        sentences.append("Tuned mode counts it for less, as it does when others say the same.")
    if shared := [x.name for x in model.terms if not x.is_naive and name in x.columns]:
        sentences.append(f"It also counts in {names(shared, 3)}.")
    return " ".join(sentences)


def _greatest_weight(model: NaiveBayes) -> float:
    return max(term.adjustment.weight for term in model.columns.values() if term.adjustment)


def _told(gain: Gain) -> str:
    told = f"By itself, it removes {percent(gain.share, 0)} of the uncertainty about the class"
    bits = f"{_bits(gain.bits)} of {_bits(gain.entropy)} bits"
    if gain.luck <= _NOTABLE_LUCK * gain.entropy and (
        gain.is_textbook or gain.luck < gain.bits / 2
    ):
        return f"{told}: an information gain of {bits}."
    if gain.is_textbook:
        return f"{told}: an information gain of {bits}. On so few rows, some of that may be luck."
    return f"{told}, beyond luck: it gains {bits}, but luck alone would gain {_bits(gain.luck)}."


def _bits(bits: float) -> str:
    return f"{bits:.3f}" if bits >= 0.01 else np.format_float_positional(bits, 2, False, False, "-")


def parameters_title(model: NaiveBayes, name: str) -> str:
    term, rows = model.by_name[name], counted(model.rows_trained, "row")
    if not term.is_naive:
        return term.likelihood.parameters_title
    return f"{term.family.title} likelihood, fitted on all {rows}"


def parameter_rows(model: NaiveBayes, name: str) -> list[list[str]]:
    """Each parameter's name, then its value for each class."""
    term, tuned = model.by_name[name], {}
    if term.adjustment and term.likelihood.smoothing is not None:
        tuned["smoothing α"] = np.full(len(model.classes), term.likelihood.smoothing)
    if term.adjustment and len(term.adjustment.points):
        tuned["least correction"] = np.exp(term.adjustment.corrections.min(axis=1))
        tuned["greatest correction"] = np.exp(term.adjustment.corrections.max(axis=1))
    own = [[label, *map(count_text, each)] for label, each in term.likelihood.tallies().items()]
    if term.domain.unit in TIME_UNITS and term.spreads:
        own.append(["mean time", *map(term.domain.spelled, term.spreads[0])])
    own += [[label, *map(figure, each)] for label, each in term.likelihood.parameters().items()]
    more = [[label, *map(figure, each)] for label, each in tuned.items()]
    # A long list of labels comes last, where it hides nothing.
    return more + own if term.domain.is_label else own + more
