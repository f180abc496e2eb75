"""A problem on a network of three nodes: from an effect back to a cause, past a hidden node."""

from nblearn.lesson import Example
from nblearn.panel import Inputs
from nblearn.panels.bayes import posterior
from nblearn.panels.network import NetworkPanel
from nblearn.parts import Changes
from nblearn.practice.drafts import Dice, Draft, bayes_question, for_both
from nblearn.values import Value, probability

_CHAINS = (("Frost", "Ice", "Delay"), ("Storm", "Outage", "Reboot"), ("Leak", "Damp", "Mould"))
_FORKS = (("Flu", "Allergy", "Sneeze"), ("Cat", "Wind", "Noise"), ("Sale", "Holiday", "Queue"))


class _FixedEvidence(NetworkPanel):
    """With the Bayes table of the first node. The story states the evidence, so that stays."""

    def work(self) -> dict[str, Value]:
        values, table = super().work(), self.table
        assert table
        values["normalizer"] = probability(table.normalizer)
        for row, name in enumerate((self.asked, f"no {self.asked}")):
            values |= {
                f"name.{row + 1}": name,
                f"prior.{row + 1}": probability(table.priors[row]),
                f"likelihood.{row + 1}": probability(table.likelihoods[row]),
                f"joint.{row + 1}": probability(table.joints[row]),
            }
        return values | {"posterior.1": posterior(table, 0)}

    def changed(self, changes: Changes) -> Inputs:
        return self.inputs


def three_nodes(dice: Dice) -> Draft:
    return dice.pick((_chain, _common_effect))(dice)


def _chain(dice: Dice) -> Draft:
    cause, link, effect = dice.pick(_CHAINS)
    story = (
        f"In a network, {cause} → {link} → {effect}, and each is yes or no. "
        f"P({cause}) = {{yes.1.1}}. P({link}) is {{yes.2.1}} with {cause}, and {{yes.2.2}} "
        f"without. P({effect}) is {{yes.3.1}} with {link}, and {{yes.3.2}} without."
    )
    lines = for_both(
        f"P(no {link} | {{name.#}}) = 1 − {{yes.2.#}} = {{no.2.#}}",
        "P(E | {name.#}) = {yes.2.#} × {yes.3.1} + {no.2.#} × {yes.3.2} = {likelihood.#}",
    )
    chances = [[(1, 4)], [(6, 9), (1, 3)], [(6, 9), (1, 3)]]
    return _draft(dice, story, ((cause,), (link, cause), (effect, link)), chances, lines)


def _common_effect(dice: Dice) -> Draft:
    cause, rival, effect = dice.pick(_FORKS)
    story = (
        f"In a network, {cause} → {effect} ← {rival}, and each is yes or no. "
        f"P({cause}) = {{yes.1.1}} and P({rival}) = {{yes.2.1}}. P({effect}) is {{yes.3.1}} with "
        f"both causes, {{yes.3.2}} with {cause} alone, {{yes.3.3}} with {rival} alone, and "
        "{yes.3.4} with neither."
    )
    lines = (
        f"P(no {rival}) = 1 − {{yes.2.1}} = {{no.2.1}}",
        "P(E | {name.1}) = {yes.2.1} × {yes.3.1} + {no.2.1} × {yes.3.2} = {likelihood.1}",
        "P(E | {name.2}) = {yes.2.1} × {yes.3.3} + {no.2.1} × {yes.3.4} = {likelihood.2}",
    )
    chances = [[(1, 4)], [(1, 4)], [(9, 9), (6, 8), (4, 7), (1, 2)]]
    return _draft(dice, story, ((cause,), (rival,), (effect, cause, rival)), chances, lines)


def _draft(
    dice: Dice,
    story: str,
    nodes: tuple[tuple[str, ...], ...],
    tenths: list[list[tuple[int, int]]],
    lines: tuple[str, ...],
) -> Draft:
    """`tenths` has the least and the most for each chance of each node."""
    cause, hidden, effect = (name for name, *_ in nodes)
    chances = tuple(tuple(f"0.{dice.whole(*span)}" for span in row) for row in tenths)
    question = bayes_question(
        f"You see that {effect} is yes. What is the probability that {cause} is yes?",
        f"{hidden} is not seen, so {effect} can come about with it or without it. Add both ways "
        f"to get each [[likelihood]], once with {cause} and once without.",
        f"P(no {cause}) = 1 − {{prior.1}} = {{prior.2}}",
        *lines,
        hide=("belief.1", "belief.2"),
    )
    inputs: Inputs = {"nodes": nodes, "chances": chances, "seen": (f"{effect} = yes",)}
    return Draft(story, question, Example(_FixedEvidence, inputs), ("network",))
