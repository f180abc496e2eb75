"""The working of one query by variable elimination, step by step and in exact fractions."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import product as combinations

import numpy as np

from nbcore.bayes.formula import subscripted
from nbcore.bayes.styles import Style, show
from nbcore.bayes.table import BayesTable
from nbcore.messages import Refusal, names, quoted
from nbcore.networks import limits
from nbcore.networks.elimination import plan_elimination
from nbcore.networks.exact import ImpossibleEvidence
from nbcore.networks.factors import Factor
from nbcore.networks.network import Evidence, Network, Node
from nbcore.networks.notation import assignments, factorisation, probability_of, product, term

_MOST_TERMS_SPELLED = 12


@dataclass(frozen=True)
class FactorTable:
    """A factor as text. The first `labels` columns name states."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    labels: int


@dataclass(frozen=True)
class DerivationStep:
    """`nodes` are the ones that the step is about, and `role` is what becomes of them."""

    title: str
    says: str
    formula: str
    tables: tuple[FactorTable, ...] = ()
    nodes: tuple[str, ...] = ()
    role: str = ""


@dataclass(frozen=True)
class Derivation:
    """The steps end at the joint. `table` goes on from there to the normalizer and posterior."""

    steps: tuple[DerivationStep, ...]
    table: BayesTable


@dataclass(frozen=True, eq=False)
class _Term:
    label: str
    factor: Factor


def derive(network: Network, query: str, evidence: Evidence) -> Derivation:
    if query in evidence:
        raise Refusal(
            f"{quoted(query)} is observed, so there is nothing to work out. Choose another node, "
            "or click its state again to take the observation back."
        )
    working = _Elimination(network, query, evidence)
    steps = tuple(working.steps())
    joints = working.joints()
    if not any(joints):
        raise ImpossibleEvidence(evidence)
    priors = _priors(network, query)
    # A state that cannot occur has no likelihood, and any value gives its joint of 0.
    likelihoods = [j / p if p else Fraction(0) for j, p in zip(joints, priors, strict=True)]
    observations = [(assignments(evidence), likelihoods)] if evidence else []
    hypotheses = [assignments({query: state}) for state in network[query].states]
    return Derivation(steps, BayesTable(hypotheses, priors, observations))


def _priors(network: Network, query: str) -> list[Fraction]:
    working = _Elimination(network, query, {})
    for name in working.hidden:
        working.sum_out(name)
    return working.joints()


class _Elimination:
    def __init__(self, network: Network, query: str, evidence: Evidence) -> None:
        self._network, self._query, self._evidence = network, query, evidence
        needed = network.with_ancestors([query, *evidence])
        self._nodes = [network[name] for name in network.order if name in needed]
        self._barren = [name for name in network.order if name not in needed]
        fixed = network.state_places(evidence)
        factors = [Factor(node.family, node.table).given(fixed) for node in self._nodes]
        self.hidden = self._order(factors)
        self._terms = [
            _Term(term(node, evidence), _exact_factor(node, fixed)) for node in self._nodes
        ]
        self._goal = probability_of(", ".join(filter(None, [query, assignments(evidence)])))

    def steps(self) -> Iterator[DerivationStep]:
        yield self._chain_rule()
        if self._barren:
            yield self._leave_out()
        yield self._fill_in()
        for name in list(self.hidden):
            yield self._summing_step(name)
        yield self._joint_step()

    def sum_out(self, name: str) -> tuple[list[_Term], Factor, _Term]:
        """The terms that held the variable, their product with it last, and the new term."""
        used = [each for each in self._terms if name in each.factor.scope]
        others = {other for each in used for other in each.factor.scope} - {name}
        scope = tuple(node.name for node in self._nodes if node.name in others)
        joined = _multiplied(used, (*scope, name))
        symbol = subscripted("f", self.hidden.index(name) + 1)
        label = f"{symbol}({', '.join(scope)})" if scope else symbol
        made = _Term(label, Factor(scope, np.asarray(joined.values.sum(axis=-1))))
        self._terms = [*(each for each in self._terms if each not in used), made]
        return used, joined, made

    def joints(self) -> list[Fraction]:
        return list(_multiplied(self._terms, (self._query,)).values)

    def _order(self, factors: Sequence[Factor]) -> list[str]:
        sizes = {node.name: len(node.states) for node in self._nodes}
        most = limits.EXPLAINED_CELLS
        plan = None
        if len(sizes) <= limits.EXPLAINED_NODES:
            scopes = [factor.scope for factor in factors]
            plan = plan_elimination(scopes, sizes, most * len(sizes), last=self._query)
        if not plan or any(math.prod(sizes[n] for n in each) > most for each in plan.cliques):
            raise Refusal(
                f"The working for {quoted(self._query)} is too long to show: the limits are "
                f"{limits.EXPLAINED_NODES} nodes that matter, and {most:,} numbers in one step. "
                "Ask about a node with fewer ancestors, or observe fewer nodes."
            )
        return [clique[0] for clique in plan.cliques[:-1]]

    def _chain_rule(self) -> DerivationStep:
        return DerivationStep(
            "The chain rule",
            "The probability of any complete combination of states is a product, with one entry "
            "from each node's table. Everything else is sums of these products. A table in such "
            "a product is called a factor.",
            factorisation(self._network, limits.EXPLAINED_NODES),
        )

    def _leave_out(self) -> DerivationStep:
        return DerivationStep(
            "Leave out what cannot matter",
            f"Nothing that is asked about or observed descends from {names(self._barren)}. "
            "Summed over its own states, such a node's table gives 1, so it drops out.",
            f"{probability_of(', '.join(node.name for node in self._nodes))} = "
            f"{product(map(term, self._nodes))}",
            nodes=tuple(self._barren),
            role="left out",
        )

    def _fill_in(self) -> DerivationStep:
        if self._evidence:
            title = "Put in the evidence"
            says = (
                f"Each table keeps only the entries that agree with {assignments(self._evidence)}."
            )
        else:
            title, says = "Take the tables", "Nothing is observed, so every table is used whole."
        if self.hidden:
            says += f" The unobserved {names(self.hidden)} must be summed out: Σ adds over states."
        tables = tuple(map(self._table, self._terms))
        return DerivationStep(
            title, says, self._remaining(self.hidden), tables, tuple(self._evidence), "fixed"
        )

    def _summing_step(self, name: str) -> DerivationStep:
        used, joined, made = self.sum_out(name)
        count = len(self._network[name].states)
        rows = []
        for places in np.ndindex(made.factor.values.shape):
            products = [
                product(_text(each.factor.given(at).values.item()) for each in used)
                for state in range(count)
                for at in [dict(zip(joined.scope, (*places, state), strict=True))]
            ]
            if count * len(used) > _MOST_TERMS_SPELLED:
                products = [*map(_text, joined.values[places][:_MOST_TERMS_SPELLED])]
                products += ["…"] if count > _MOST_TERMS_SPELLED else []
            labels = self._labels(made.factor.scope, places)
            rows.append(
                (*labels, _text(made.factor.values.item(places)), f"= {' + '.join(products)}")
            )
        headings = (*made.factor.scope, made.label, "multiplied, then added")
        return DerivationStep(
            f"Sum out {name}",
            f"Multiply the factors that mention {quoted(name)}, and add over its states. The "
            f"result is a new factor, {made.label}, which takes their place.",
            f"{made.label} = Σ[{name}] {product(each.label for each in used)}\n\n"
            f"{self._remaining(self.hidden[self.hidden.index(name) + 1 :])}",
            (FactorTable(headings, tuple(rows), len(made.factor.scope)),),
            (name,),
            "summed out",
        )

    def _joint_step(self) -> DerivationStep:
        rows = []
        states = self._network[self._query].states
        for place, (state, joint) in enumerate(zip(states, self.joints(), strict=True)):
            parts = (each.factor.given({self._query: place}).values.item() for each in self._terms)
            rows.append((state, _text(joint), f"= {product(map(_text, parts))}"))
        together = f" together with {assignments(self._evidence)}" if self._evidence else ""
        return DerivationStep(
            "Multiply what is left",
            f"Only {quoted(self._query)} is left. The product is the joint: the probability of "
            f"each of its states{together}.",
            self._remaining([]),
            (FactorTable((self._query, "joint", "multiplied"), tuple(rows), 1),),
        )

    def _remaining(self, hidden: Sequence[str]) -> str:
        sums = f"Σ[{', '.join(hidden)}] " if hidden else ""
        return f"{self._goal} = {sums}{product(each.label for each in self._terms)}"

    def _table(self, shown: _Term) -> FactorTable:
        scope, values = shown.factor
        labels = combinations(*(self._network[name].states for name in scope))
        rows = tuple((*row, _text(value)) for row, value in zip(labels, values.flat, strict=True))
        return FactorTable((*scope, shown.label), rows, len(scope))

    def _labels(self, scope: Sequence[str], places: Sequence[int]) -> list[str]:
        return [self._network[name].states[at] for name, at in zip(scope, places, strict=True)]


def _multiplied(terms: Sequence[_Term], scope: tuple[str, ...]) -> Factor:
    return Factor(scope, reduce(np.multiply, (each.factor.along(scope) for each in terms)))


def _exact_factor(node: Node, fixed: dict[str, int]) -> Factor:
    """The node's table under the evidence, in fractions whose rows add up to exactly 1."""
    parents_fixed = {name: place for name, place in fixed.items() if name != node.name}
    scope, floats = Factor(node.family, node.table).given(parents_fixed)
    values = np.array([_fraction(x) for x in floats.ravel().tolist()]).reshape(floats.shape)
    return Factor(scope, values / values.sum(axis=-1, keepdims=True)).given(fixed)


def _fraction(value: float) -> Fraction:
    """The fraction that was meant: 1/3 for 0.3333333333333333, and 1/10 for 0.1."""
    simple = Fraction(value).limit_denominator(1_000_000)
    return simple if math.isclose(simple, value, rel_tol=1e-15) else Fraction(repr(value))


def _text(value: Fraction) -> str:
    return show(value, Style.DECIMALS).text
