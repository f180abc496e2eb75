"""A model as readable, versioned JSON. The manual's page on file formats describes it."""

import json
import os
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from nbcore import limits
from nbcore.arrays import as_counts
from nbcore.evaluation.keeping import with_scorecard
from nbcore.evaluation.result import Evaluation
from nbcore.files import atomic_writer
from nbcore.likelihoods.domains.word_options import WordOptions
from nbcore.likelihoods.records import Count
from nbcore.likelihoods.term import Term
from nbcore.messages import Refusal, damaged, located, quoted
from nbcore.model.decision import Decision, settled
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.priors import fixed_priors, priors_for
from nbcore.model.recipe import Recipe, word_keys
from nbcore.model.scorecard import Scorecard
from nbcore.model.target import type_of_labels
from nbcore.model.training_schema import TrainingSchema
from nbcore.options import changed
from nbcore.preparing.steps import Correct, Derive, roots_of
from nbcore.schema import Checked, Items, validated
from nbcore.storage.json_file import FORMAT, as_json, read_json
from nbcore.storage.terms import TermHead, column_term, joint_term, stored_term

VERSION = 2


@dataclass(frozen=True)
class _ModelRecord:
    recipe: Recipe
    trained_on: TrainingSchema
    classes: Annotated[Items[str], Checked(min_length=2, max_length=limits.CLASSES)]
    class_counts: Items[Count]
    columns: Annotated[Items[dict[str, Any]], Checked(min_length=1)]
    together: Items[dict[str, Any]] = field(default_factory=list)
    test_result: Scorecard | None = None

    def __post_init__(self) -> None:
        recipe, classes, columns = self.recipe, self.classes, self.trained_on.columns
        if len(set(classes)) < len(classes) or not all(map(str.strip, classes)):
            raise Refusal("“classes” must list different names.")
        if len(self.class_counts) != len(classes) or not any(self.class_counts):
            raise Refusal("“class_counts” must count the rows of each class.")
        if self.together and not recipe.tuned:
            raise Refusal("only a tuned model has terms of several columns.")
        self._check_rule()
        if self.trained_on.decimal not in (None, ".", ",") or len(set(columns)) < len(columns):
            raise Refusal("“trained_on” is unsound.")
        schema = self.trained_on
        roots, inputs = roots_of(recipe.steps, set(columns)), {x.name for x in schema.inputs}
        if not {root for each in roots.values() for root in each} <= inputs <= set(columns):
            raise Refusal("“inputs” must list the columns that the formulas read.")
        if not {name for each in schema.meanings for name in each.sources} <= {*columns, *roots}:
            raise Refusal("“meanings” names a column that was not in the training table.")
        if any(low > high for low, high in schema.ranges.values()):
            raise Refusal("“ranges” must each run from low to high.")
        found = type_of_labels(classes)
        if schema.class_type not in ("str", found, "float" if found == "int" else found):
            raise Refusal("“class_type” does not fit the classes.")

    def _check_rule(self) -> None:
        recipe, classes = self.recipe, self.classes
        if len(classes) == 2 and recipe.positive not in classes:
            raise Refusal("its positive class is not one of its classes.")
        if settled(recipe, classes, np.array(self.class_counts)) != recipe:
            raise Refusal("its rule of decision does not fit its classes.")
        if card := self.test_result:
            has_costs, has_top = Decision.of(recipe, classes).has_costs, recipe.top is not None
            if (card.cost is not None, card.top is not None) != (has_costs, has_top):
                raise Refusal("its test result is not that of its rule of decision.")


def save_model(model: NaiveBayes | Evaluation, path: str | os.PathLike[str]) -> None:
    """Writes `model` to `path` as JSON. A failure leaves any earlier file of that name whole.

    Given an `Evaluation`, it writes that one's model, with the test result.

    >>> import nbcore
    >>> save_model(nbcore.train("penguins.csv", "species"), "model.json")
    """
    if isinstance(model, Evaluation):
        model = with_scorecard(model.model, model)
    # A correction quotes a row, and is of no use to another table.
    steps = [each for each in model.recipe.steps if not isinstance(each, Correct)]
    document = model_document(replace(model, recipe=replace(model.recipe, steps=steps)))
    data = as_json(document, "The model")
    with atomic_writer(Path(path), [model.trained_on.path]) as stream:
        stream.write(data)


def is_model_file(path: Path) -> bool:
    document = read_json(path)
    return isinstance(document, dict) and document.get("format") == FORMAT


def model_document(model: NaiveBayes) -> dict[str, Any]:
    schema = model.trained_on
    stored = {key: each for key, each in vars(schema).items() if key not in ("path", "separator")}
    meanings = [{"rule": each.rule} | asdict(each) for each in schema.meanings]
    inputs = list(map(changed, schema.inputs))
    parts = {"reading": changed(schema.reading), "meanings": meanings, "inputs": inputs}
    together = [stored_term(term) for term in model.terms if not term.is_naive]
    return {
        "format": FORMAT,
        "version": VERSION,
        "recipe": asdict(model.recipe),
        "test_result": asdict(model.test_result) if model.test_result else None,
        "trained_on": stored | parts,
        "classes": model.classes,
        "class_counts": model.class_counts.tolist(),
        "columns": list(map(stored_term, model.columns.values())),
    } | ({"together": together} if together else {})


def load_model(path: str | os.PathLike[str]) -> NaiveBayes:
    """The model that `save_model` wrote to `path`, in this release or an earlier one.

    Raises `Refusal` for a file that is damaged, newer or no model. Nothing in it is executed.

    >>> import nbcore
    >>> save_model(nbcore.train("penguins.csv", "species"), "model.json")
    >>> load_model("model.json")
    NaiveBayes('species', 3 classes)
    """
    return model_from(read_json(Path(path)), quoted(Path(path).name))


def model_from(document: object, name: str) -> NaiveBayes:
    """`name` is what messages call the file."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(f"{name} is not an nbgui model. Choose a file that nbgui saved.")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise Refusal(
            f"{name} was saved by a newer nbgui: its format is version {version}, and this "
            f"program reads up to {VERSION}. Update nbgui."
        )
    try:
        return _model(_migrated(document))
    except Refusal as refusal:
        cure = "Use another copy, or train again."
        raise damaged(f"The model in {name}", refusal, cure) from None


def _migrated(document: dict[str, Any]) -> dict[str, Any]:
    """The document as the newest version would have it."""
    version, recipe, schema = map(document.get, ("version", "recipe", "trained_on"))
    if type(version) is not int or version < 1 or not isinstance(recipe, dict):
        raise Refusal("it has no known version, or no recipe.")
    if version > 1 or not isinstance(schema, dict):
        return document
    # With no meanings, ranges or steps, and the first splitting, it takes cells as before.
    added: dict[str, Any] = {"meanings": [], "ranges": {}, "code_page": _code_page(document)}
    added["class_type"] = type_of_labels(validated(list[str], document.get("classes")))
    columns = validated(list[dict[str, Any]], document.get("columns"))
    options: dict[str, Any] = {"weights": None, "groups": None, "wild_missing": [], "as_is": []}
    options |= {"miss_costs": None, "false_alarm_costs": None, "mistake_costs": [], "top": None}
    return document | {
        "recipe": recipe
        | options
        | word_keys(WordOptions())
        | {"steps": [], "best_columns": False},
        "trained_on": schema | added | {"inputs": []},
        "columns": [entry | {"step": 0, "splitting": 1} for entry in columns],
    }


def _code_page(document: dict[str, Any]) -> str | None:
    """Version 1 took any file that was not Unicode for Windows-1252, and its labels may show it."""
    text = json.dumps(document, ensure_ascii=False)
    is_western = text.encode("cp1252", "ignore").decode("cp1252") == text
    return "cp1252" if is_western and not text.isascii() else None


def _model(document: dict[str, Any]) -> NaiveBayes:
    # A default must not stand in for a choice that was lost.
    if lost := [each.name for each in fields(Recipe) if each.name not in document["recipe"]]:
        raise Refusal(f"{quoted(lost[0])} is missing.")
    record = validated(_ModelRecord, document)
    classes, counts = tuple(record.classes), as_counts(np.array(record.class_counts))
    priors = priors_for(counts, fixed_priors(record.recipe.priors, classes))
    schema = replace(record.trained_on, path=None, separator=None)
    return NaiveBayes(
        classes, priors, _terms(record), counts, record.recipe, schema, (), record.test_result
    )


def _terms(record: _ModelRecord) -> tuple[Term, ...]:
    recipe, schema = record.recipe, record.trained_on
    made = (name for each in schema.meanings for name in each.products)
    derived = (each.name for each in recipe.steps if isinstance(each, Derive))
    known = {*schema.columns, *made, *derived}
    counts = dict(zip(record.classes, record.class_counts, strict=True))
    columns: dict[str, Term] = {}
    for entry in record.columns:
        head = validated(TermHead, entry)
        with located(f"in column {quoted(head.name)}"):
            if head.name in columns or head.name not in known:
                raise Refusal("it is repeated, or was not in the training table.")
            columns[head.name] = column_term(head, entry, recipe, schema, counts)
    terms = dict(columns)
    for entry in record.together:
        head = validated(TermHead, entry)
        with located(f"in the term {quoted(head.name)}"):
            if head.name in terms:
                raise Refusal("its name is that of another term.")
            terms[head.name] = joint_term(head, entry, columns, np.array(record.class_counts))
    return tuple(terms.values())
