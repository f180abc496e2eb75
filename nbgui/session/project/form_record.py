"""The settings as they stood on screen, sound or not; and the choices that a run was made by."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self

from nbcore import limits
from nbcore.evaluation.schemes import MOST_SEED, Holdout
from nbcore.likelihoods.domains.word_options import WordOptions
from nbcore.messages import Refusal
from nbcore.model.overview import Overview
from nbcore.model.recipe import COLUMN_LISTS, Recipe
from nbcore.model.rule import Rule
from nbcore.schema import Checked, Items, Keyed
from nbcore.storage.project.packing import Packer, Unpacker
from nbcore.tables.table import Table
from nbgui.session.choices import Choices
from nbgui.session.form import Form
from nbgui.session.scheme_form import SchemeForm, ways

_Times = Annotated[int, Checked(ge=1, le=max(limits.FOLDS, limits.REPEATS))]


@dataclass(frozen=True)
class _TestingRecord:
    """The options of all the ways to test, and which is chosen."""

    method: str
    is_repeated: bool
    share: Annotated[float, Checked(gt=0, lt=1)]
    repeats: _Times
    folds: Annotated[int, Checked(ge=1)]
    seed: Annotated[int, Checked(ge=0, le=MOST_SEED)]
    stratified: bool
    column: str | None
    data: str | None
    match_labels: bool

    @classmethod
    def of(cls, testing: SchemeForm, packer: Packer) -> Self:
        options = {**testing.options, "data": packer.place(testing.file)}
        return cls(testing.way.scheme.method, testing.way.is_repeated, **options)

    def restore(self, table: Table, unpacker: Unpacker) -> SchemeForm:
        options = vars(self) | {"data": unpacker.path(self.data)}
        options["column"] = self.column if self.column in table.names else None
        wanted = options.pop("method"), options.pop("is_repeated")
        for way in ways():
            if (way.scheme.method, way.is_repeated) == wanted:
                return SchemeForm(way, options)
        raise Refusal("it has no known way to test.")


@dataclass(frozen=True)
class FormRecord:
    target: str | None
    forced: bool
    kinds: Keyed[str]
    resting: Keyed[str]
    marks: Keyed[Items[str]]
    weights: str | Literal[False] | None
    groups: str | Literal[False] | None
    tuned: bool
    priors: Literal["counted", "equal", "typed"]
    typed_priors: Keyed[str]
    smoothing: str
    rule: Rule | None
    testing: _TestingRecord
    words: WordOptions
    best_columns: bool

    def __post_init__(self) -> None:
        for kinds in (self.kinds, self.resting):
            Recipe("", kinds=kinds)  # It refuses an unknown kind.

    @classmethod
    def of(cls, form: Form, packer: Packer) -> Self:
        own = {name: getattr(form, name) for name in cls.__annotations__}
        own |= {name: dict(own[name]) for name in ("kinds", "resting", "typed_priors")}
        own["marks"] = {option: sorted(names) for option, names in form.marks.items()}
        own["testing"] = _TestingRecord.of(form.testing, packer)
        return cls(**own)

    def restore(self, table: Table, unpacker: Unpacker) -> Form:
        """Less what it says of columns that the table does not have."""
        names, own = set(table.names), dict(vars(self))
        for key in ("target", "weights", "groups"):
            own[key] = own[key] if own[key] in names or own[key] is False else None
        for key in ("kinds", "resting"):
            own[key] = {name: kind for name, kind in own[key].items() if name in names}
        own["marks"] = {key: frozenset(self.marks.get(key, ())) & names for key in COLUMN_LISTS}
        own["testing"] = self.testing.restore(table, unpacker)
        return replace(Form.of(Overview.of(table), None, Holdout()), **own)


def choices_record(choices: Choices, packer: Packer) -> dict[str, Any]:
    stored = choices.to_json()
    if file := choices.scheme.file:
        stored["testing"]["path"] = packer.place(file)
    return stored


def choices_from(stored: object, unpacker: Unpacker) -> Choices:
    choices = Choices.checked(stored)
    if choices.recipe is None:
        raise Refusal("a run has no recipe.")
    if choices.scheme.file is None:
        return choices
    assert isinstance(stored, dict)
    file = unpacker.places.path_at(stored["testing"]["path"])
    return replace(choices, scheme=choices.scheme.on(file))
