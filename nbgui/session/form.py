"""The choices for a table as they stand on screen, where they may be half typed or unsound."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, Self

from nbcore.bayes.probability import parse_probability
from nbcore.evaluation.scheme import Scheme
from nbcore.evaluation.schemes import Holdout
from nbcore.formatting import exact
from nbcore.likelihoods.domains.word_options import WordOptions
from nbcore.likelihoods.families import WORDS
from nbcore.messages import Refusal, quoted
from nbcore.model.kinds import Suggestion, in_force
from nbcore.model.overview import Overview
from nbcore.model.priors import as_typed
from nbcore.model.recipe import COLUMN_LISTS, IGNORE, Priors, Recipe, word_keys
from nbcore.model.rule import Rule
from nbcore.model.target import ClassCounts, is_forced
from nbcore.preparing.prepared import Marks, kin_of, roots_in, steps_of
from nbcore.preparing.steps import Roots, Step
from nbcore.tables.numbers import any_number
from nbcore.tables.options import ReadOptions
from nbcore.tables.table import Table
from nbgui.session.choices import Choices
from nbgui.session.scheme_form import SchemeForm

GIVES_AWAY = "tied to the target"


@dataclass(frozen=True)
class Form:
    suggestions: Mapping[str, Suggestion]
    testing: SchemeForm
    target: str | None
    # Whether the target's values are taken as classes, whatever they look like.
    forced: bool
    kinds: Mapping[str, str]
    # The columns of each of the recipe's `COLUMN_LISTS`.
    marks: Mapping[str, frozenset[str]]
    # As in the recipe; and the column that is taken for the weights if that says nothing.
    weights: str | Literal[False] | None
    usual_weights: str | None
    groups: str | Literal[False] | None
    tuned: bool
    best_columns: bool
    # "counted", "equal" or "typed"; and the text for each class.
    priors: str
    typed_priors: Mapping[str, str]
    smoothing: str
    # Once the user has set one.
    rule: Rule | None
    words: WordOptions
    # Those of the table, which changes with them; and what each column that they make rests on.
    steps: tuple[Step, ...]
    roots: Roots
    # The target's classes, once they have been counted.
    classes: ClassCounts | None = None
    # The kind that an unticked column had, for when it is ticked again.
    resting: Mapping[str, str] = field(default_factory=dict)
    # For a job such as the target: the column that had it until its step went, and its stand-in.
    waiting: Mapping[str, tuple[str | None, str | None]] = field(
        default_factory=dict, compare=False
    )
    # The columns that were unticked for their bands, and not by the user.
    banded: frozenset[str] = field(default=frozenset(), compare=False)

    @classmethod
    def of(cls, overview: Overview, recipe: Recipe | None, scheme: Scheme) -> Self:
        recipe = recipe or Recipe("")
        typed = {} if isinstance(recipe.priors, str) else recipe.priors
        return cls(
            overview.suggestions,
            SchemeForm.of(scheme),
            recipe.target or None,
            is_forced(recipe),
            {name: kind for name, kind in recipe.kinds.items() if name != recipe.target},
            {option: frozenset(getattr(recipe, option)) for option in COLUMN_LISTS},
            False
            if recipe.weights is None and overview.weights in recipe.kinds
            else recipe.weights,
            overview.weights,
            recipe.groups,
            recipe.tuned,
            recipe.best_columns,
            recipe.priors if isinstance(recipe.priors, str) else "typed",
            {name: exact(prior) for name, prior in typed.items()},
            exact(recipe.smoothing),
            Rule.of(recipe),
            recipe.words,
            steps_of(overview.table),
            roots_in(overview.table),
        )

    def choices(self, table: Table) -> Choices:
        return Choices(table.reading.options, self.recipe(), self.testing.scheme())

    def carried_over(self, options: ReadOptions) -> Choices:
        """For opening the table anew. Raises a Refusal for a field whose edit would be lost."""
        choices = Choices(options, self.recipe() if self.target else Recipe("", steps=self.steps))
        with suppress(Refusal):  # A way to test that is only half chosen.
            choices = replace(choices, scheme=self.testing.scheme())
        return choices

    def recipe(self) -> Recipe:
        """Raises a Refusal that names the first field that is unsound."""
        recipe = self.column_recipe()
        priors: Priors = "equal" if self.priors == "equal" else "counted"
        if self.priors == "typed":
            priors = {name: float(prior) for name, prior in self._parsed_priors().items()}
        smoothing = recipe.smoothing if self.tuned else self.alpha()
        recipe = replace(recipe, priors=priors, smoothing=smoothing, tuned=self.tuned)
        recipe = replace(recipe, best_columns=self.best_columns)
        words = word_keys(self.words) if self.word_columns else {}
        return replace(self.rule.into(recipe) if self.rule else recipe, **words)

    def column_recipe(self) -> Recipe:
        """The target, and what is chosen for the other columns. All else is the default."""
        if self.target is None:
            raise Refusal(
                "No target is chosen yet. Under “2 Target”, choose the column to predict."
            )
        kinds = {**self.chosen_kinds, **({self.target: "categorical"} if self.forced else {})}
        lists: dict[str, Any] = {
            option: tuple(name for name in self.suggestions if name in names)
            for option, names in self.marks.items()
        }
        lists |= {"steps": self.steps, "weights": self.weights, "groups": self.groups}
        return Recipe(self.target, kinds=kinds, **lists)

    def alpha(self) -> float:
        if (value := any_number(self.smoothing)) is None:
            raise Refusal(
                f"The smoothing, {quoted(self.smoothing)}, is not a number. "
                "The usual value is 1, and 0 turns it off."
            )
        return value

    @cached_property
    def roles(self) -> Mapping[str | None, str]:
        """The columns that are no evidence, and what each is instead."""
        jobs = dict.fromkeys(kin_of(self.roots, self.target), GIVES_AWAY)
        jobs |= {name: f"gives the {job}" for job, name in self.testing.reserved.items()}
        jobs |= {self.groups: "gives the groups"} if self.groups else {}
        jobs |= {self.weights_column: "counts the rows"} if self.weights_column else {}
        return {self.target: "the target"} | {n: job for n, job in jobs.items() if n != self.target}

    @property
    def weights_column(self) -> str | None:
        is_free = self.usual_weights not in (self.target, *self.testing.reserved.values())
        return self.usual_weights if self.weights is None and is_free else self.weights or None

    @cached_property
    def chosen_kinds(self) -> Mapping[str, str]:
        """Those that differ from what would be suggested if none were chosen."""
        usual = in_force(self.suggestions, {}, self.marks["as_is"], self.roles)
        own = ((name, self.kinds.get(name, each.kind), each.kind) for name, each in usual.items())
        return {name: kind for name, kind, usual in own if kind != usual and name not in self.roles}

    @cached_property
    def suggested(self) -> Mapping[str, Suggestion]:
        """The suggestions that hold beside the user's choices."""
        return in_force(self.suggestions, self.chosen_kinds, self.marks["as_is"], self.roles)

    @cached_property
    def word_columns(self) -> tuple[str, ...]:
        """Those that are modelled as words. With none, the options for words are not in force."""
        names = (name for name in self.suggestions if name not in self.roles)
        return tuple(name for name in names if self.kind(name) == WORDS.kind)

    @property
    def testing_doubt(self) -> str:
        """Why ten folds would serve better than the holdout that is chosen; or nothing."""
        try:
            return self.testing.scheme().doubt(self.classes) if self.classes else ""
        except Refusal:  # Its column or file is yet to be chosen.
            return ""

    @property
    def options_set(self) -> int:
        """How many of the seldom used choices are not as usual, and are in force."""
        testing, usual = self.testing, SchemeForm.of(Holdout()).options
        dealing = testing.way.options & {"seed", "stratified"}
        return sum(testing.options[option] != usual[option] for option in dealing) + sum(
            (
                self.priors != "counted",
                self.smoothing != "1" and not self.tuned,
                self.groups is not None,
            )
        )

    @property
    def obstacle(self) -> str:
        """What must be chosen before training can even be tried; or nothing."""
        if self.target is None:
            return "Choose the column to predict first, under “2 Target”."
        if all(name in self.roles or self.kind(name) == IGNORE for name in self.suggestions):
            return "Tick at least one column first, under “3 Columns”."
        return ""

    def kind(self, name: str) -> str:
        return self.chosen_kinds.get(name, self.suggested[name].kind)

    @property
    def cell_marks(self) -> Marks:
        return Marks(**self.marks)

    def with_marks(self, option: str, names: Iterable[str], is_on: bool = True) -> Self:
        """With these columns in one of the recipe's lists, or out of it."""
        own, names = self.marks[option], self.suggestions.keys() & set(names)
        marked = replace(self, marks={**self.marks, option: own | names if is_on else own - names})
        if option != "as_is":
            return marked
        # Their kinds were for cells with another meaning.
        kinds = {n: kind for n, kind in self.kinds.items() if n not in names or kind == IGNORE}
        return replace(marked, kinds=kinds)

    def with_kind(self, names: Iterable[str], kind: str) -> Self:
        chosen = dict.fromkeys(self.suggestions.keys() & set(names), kind)
        return replace(self, kinds={**self.kinds, **chosen})

    def with_weights(self, name: str | None) -> Self:
        """With no `name`, each row counts once."""
        return replace(self, weights=None if name == self.usual_weights else name or False)

    def with_target(self, target: str | None, forced: bool = False) -> Self:
        """What was typed or decided for the old classes goes with them."""
        if (target, forced) == (self.target, self.forced):
            return self
        weights, groups = (None if each == target else each for each in (self.weights, self.groups))
        form = replace(self, target=target, forced=forced, weights=weights, groups=groups)
        return replace(form, typed_priors={}).with_classes(None)

    def with_classes(self, classes: ClassCounts | None) -> Self:
        """A file that was read again may have other classes than the rule was made for."""
        names = classes.classes if classes else ()
        rule = self.rule if self.rule and self.rule.fits(names) else None
        return replace(self, classes=classes, rule=rule).with_priors(self.priors)

    def with_priors(self, way: str) -> Self:
        """Priors that are yet to be typed start as they are counted."""
        typed = self.typed_priors
        if way == "typed" and self.classes:
            counted = as_typed(list(map(Fraction, self.classes.shares)), 3)
            pairs = zip(self.classes.classes, counted, strict=True)
            typed = {name: typed.get(name, text) for name, text in pairs}
        return replace(self, priors=way, typed_priors=typed)

    def with_rescaled_priors(self) -> Self:
        parsed = self._parsed_priors()
        texts = as_typed(list(parsed.values()), 6)
        return replace(self, typed_priors=dict(zip(parsed, texts, strict=True)))

    def with_used(self, names: Iterable[str], used: bool) -> Self:
        kinds, resting = dict(self.kinds), dict(self.resting)
        # A notice on an older result may name a column that has been renamed since.
        for name in self.suggestions.keys() & set(names):
            kind, suggestion = self.kind(name), self.suggested[name]
            if not used and kind != IGNORE:
                kinds[name] = IGNORE
                resting.pop(name, None)
                resting |= {name: kind} if name in self.chosen_kinds else {}
            elif used and kind == IGNORE:
                kinds.pop(name, None)
                if name in resting or suggestion.kind == IGNORE:
                    kinds[name] = resting.get(name, suggestion.fallback)
        return replace(self, kinds=kinds, resting=resting)

    def with_suggested(self) -> Self:
        """Just those columns ticked that were suggested, each with the kind that it had."""
        wanted = {name for name, each in self.suggested.items() if each.kind != IGNORE}
        form = self.with_used(wanted, True).with_used(self.kinds.keys() - wanted, False)
        # Left to its suggestion, a column comes back when what made it a repeat is unticked.
        return replace(form, kinds={n: kind for n, kind in form.kinds.items() if n in wanted})

    def _parsed_priors(self) -> dict[str, Fraction]:
        typed = self.typed_priors.items()
        return {name: parse_probability(p, f"The prior of {quoted(name)}") for name, p in typed}
