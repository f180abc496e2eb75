"""Whether Naive Bayes is good enough: the standings, as a sentence and as a table."""

from nbcore.evaluation.rivals import TEXTBOOK, TUNED, Standing, Standings
from nbcore.evaluation.yardsticks.effort import seconds
from nbcore.evaluation.yardsticks.task import RIVALS, TREES
from nbcore.formatting import amount, count_text, loss, percent
from nbcore.messages import capitalized, counted, listed, quoted
from nbcore.wording.decisions import rows
from nbcore.wording.results import STAND_IN, TERMS, area

PURPOSE = "Is this model good enough? Three others can take the very same test."
GAP_MEANING = "Whether the gap to the model in use is more than the luck of these test rows."
RANGES = "Against guessing"
RANGES_MEANING = (
    "The dot is the accuracy, and its line the range to expect on new rows. The dashed line is "
    "what always answering the commonest class gets."
)
COSTS_MEANING = (
    "The dot is the cost of the mistakes: further right is cheaper. The dashed line is the cost "
    "of always giving the one cheapest answer."
)
PURPOSES = {
    TEXTBOOK: "Naive Bayes, where each column counts in full.",
    TUNED: "Naive Bayes with weighted columns, some perhaps read together.",
    RIVALS[0]: "A standard model that adds up a weight for each column. It is only a yardstick.",
    RIVALS[1]: f"{TREES} decision trees vote, so columns can act together. It is only a yardstick.",
}
_SAME_LOSS = 0.005
_FOUND = "Found at the top"
_GAPS = {1: "Really better", 0: "Could be luck", -1: "Really worse"}
_IN_PROSE = {TEXTBOOK: "Textbook", TUNED: "Tuned", RIVALS[1]: "the random forest"}


def title(name: str) -> str:
    return name.capitalize()


def heading(standings: Standings) -> str:
    result = standings.result
    is_several = result.assessment.tested.has_several_splits
    return f"On the same {result.scheme.split_noun if is_several else 'test rows'}"


def verdict(standings: Standings) -> str:
    """The rivals are held against the better mode, since that is the one to be had."""
    own, other = standings.own, standings.row(standings.other_name)
    best = other if other and other.lead > 0 else own
    return " ".join(filter(None, (modes(standings), _on_rivals(standings, best))))


def modes(standings: Standings) -> str:
    own, other = standings.own, standings.row(standings.other_name)
    if other is None:
        return ""
    if not other.lead:
        return "Neither Textbook nor Tuned is clearly better."
    better, worse = (other, own) if other.lead > 0 else (own, other)
    return f"{title(better.name)} really beats {title(worse.name)}: {_why(better, worse)}."


def _on_rivals(standings: Standings, best: Standing) -> str:
    found = [(row, row.lead_over(best)) for row in standings.rows if row.name in RIVALS]
    name = title(best.name)
    if not found:
        return ""
    if ahead := [row for row, lead in found if lead > 0]:
        first = ahead[-1] if ahead[-1].lead_over(ahead[0]) > 0 else ahead[0]
        text = f"{_prose(first)} really beats {name}: {_why(first, best)}."
        for row in (row for row, _ in found if row is not first):
            rest = f"So does {_prose(row)}." if row in ahead else f"{_prose(row)} does not."
            text += f" {capitalized(rest)}"
        return capitalized(text)
    everyone = listed(_prose(row) for row, _ in found)
    verb = f"{'do' if len(found) > 1 else 'does'} not"
    verb += " clearly" * any(lead == 0 for _, lead in found)
    return capitalized(f"{everyone} {verb} beat {name}.")


def _why(better: Standing, worse: Standing) -> str:
    """The figures of the measure that decides."""
    found = better.against(worse)
    if found.deciding is found.cost and better.cost is not None and worse.cost is not None:
        return f"its mistakes cost {amount(better.cost)} against {amount(worse.cost)}"
    if found.deciding is found.cost:
        return "its mistakes cost less at this threshold"
    if found.deciding is found.accuracy:
        return f"{percent(better.accuracy)} right against {percent(worse.accuracy)}"
    if found.deciding is found.ranking:
        return f"it ranks better (AUC {area(better.auc)} against {area(worse.auc)})"
    losses = f"log-loss {loss(better.log_loss)} against {loss(worse.log_loss)}"
    return f"its probabilities are better ({losses})"


def _prose(row: Standing) -> str:
    return _IN_PROSE.get(row.name, row.name)


def offer(standings: Standings) -> str:
    """For a button, if the other mode really does better."""
    other = standings.row(standings.other_name)
    if other is None or other.lead <= 0 or (found := other.comparison) is None:
        return ""
    merits = [
        (found.cost, "it costs less"),
        (found.accuracy, f"{percent(other.accuracy)} right"),
        (found.ranking, "it ranks better"),
    ]
    merit = next((text for each, text in merits if each is found.deciding), "better probabilities")
    return f"Use {title(other.name)}: {merit}"


def wait(standings: Standings) -> str:
    """A rough word on how long the others will take."""
    minutes = seconds(standings.result) / 60
    if minutes < 1:
        return "It should take under a minute."
    count, unit = (minutes, "minute") if minutes < 90 else (minutes / 60, "hour")
    return f"It may take about {counted(float(f'{count:.1g}'), unit)}."


def gap(row: Standing) -> str:
    if (found := row.comparison) is None:
        return "In use"
    if not row.lead and not found.accuracy.lead and abs(found.log_loss.lead) < _SAME_LOSS:
        return "Much the same"
    side, words = "better" if row.lead > 0 else "worse", _GAPS[row.lead]
    if row.lead and found.deciding is found.ranking:
        words = f"Ranks {side}"
    elif row.lead and found.deciding is found.log_loss:
        words = f"{side.capitalize()} probabilities"
    return words + ", in part" * found.is_mixed


def gap_in_full(row: Standing) -> str:
    if (found := row.comparison) is None:
        return ""
    gaps = {"Cost": found.cost, "Accuracy": found.accuracy, "Ranking": found.ranking}
    return "\n".join(
        f"{name}: {_GAPS[(1 if each.lead > 0 else -1) * each.is_real].lower()}."
        for name, each in (gaps | {"Probabilities": found.log_loss}).items()
        if each
    )


def ranges_meaning(standings: Standings) -> str:
    return COSTS_MEANING if standings.result.model.decision.has_costs else RANGES_MEANING


def interval(row: Standing, standings: Standings) -> str:
    if row.cost is not None:
        return f"It costs {amount(row.cost)}. Guessing costs {amount(standings.guessing_cost)}."
    low, high = map(percent, row.interval)
    return f"Expect {low} to {high}. Guessing gets {percent(standings.baseline)}."


def figure_headings(standings: Standings) -> dict[str, str]:
    """With what each means."""
    result, model = standings.result, standings.result.model
    shown = {"Accuracy": TERMS["Accuracy"], "Ranking (AUC)": TERMS["AUC"]}
    shown["Log-loss"] = TERMS["Log-loss"]
    if model.decision.has_costs:
        shown["Cost"] = "Of all the mistakes on the test rows."
    if model.recipe.top and not result.has_stand_in:
        positive = quoted(model.classes[model.decision.positive])
        shown[_FOUND] = f"The {positive} rows among the {model.recipe.top:,} that it puts first."
    return shown


def figures(row: Standing) -> dict[str, str]:
    """By their headings."""
    shown = {"Accuracy": percent(row.accuracy), "Ranking (AUC)": area(row.auc)}
    shown["Log-loss"] = loss(row.log_loss)
    if row.cost is not None:
        shown["Cost"] = amount(row.cost)
    if row.top:
        shown[_FOUND] = f"{rows(row.top.found)} of {count_text(row.top.rows)}"
    return shown


def gap_heading(standings: Standings) -> str:
    return f"Against {title(standings.own_name)}"


def table(standings: Standings) -> list[list[str]]:
    """The headings, and then a row for each model."""
    headings = ["Model", *figures(standings.own), gap_heading(standings)]
    return [headings, *([title(x.name), *figures(x).values(), gap(x)] for x in standings.rows)]


def notes(standings: Standings) -> list[str]:
    result = standings.result
    said = [f"{title(name)} was not tested. {why}" for name, why in standings.refusals.items()]
    if result.has_stand_in:
        said.append(STAND_IN)
    if result.model.recipe.best_columns:
        said.append("The two rivals get all the columns that the search chose among.")
    if not result.model.decision.is_plain:
        said.append("Each model's probabilities go through the same rule of decision.")
    return said
