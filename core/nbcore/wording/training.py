"""The page of training tables, in words."""

from nbcore.evaluation.result import Evaluation
from nbcore.formatting import count_text
from nbcore.insight.training_tables import HEAD, Spot, TrainingTables
from nbcore.likelihoods.tabulation import spelled
from nbcore.messages import counted, names, quoted, shortened
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.trained import Trained

INVITATION = "Click a number to light the rows behind it."
TUNED = (
    "A tuned model reshapes and weights its counts, so it cannot be worked by hand. A textbook "
    "one is nothing but counts and sums."
)
_TESTED_APART = (
    "Predict uses these numbers. The test learned from fewer rows, so the working in Rows differs. "
)
_NAME_LETTERS = 28


def headline(model: NaiveBayes) -> str:
    rows = counted(model.rows_trained, "row")
    return f"{'Tuned on' if model.recipe.tuned else 'What the model learned from'} all {rows}."


def context(trained: Trained) -> str:
    if trained.model.recipe.tuned:
        return "Likelihoods has each column's shape."
    is_apart = isinstance(trained, Evaluation) and trained.held_out.model_of is not None
    return _TESTED_APART * is_apart + _smoothing(trained.model)


def _smoothing(model: NaiveBayes) -> str:
    if all(term.likelihood.smoothing is None for term in model.terms):
        return INVITATION
    if model.recipe.smoothing:
        added = spelled(model.recipe.smoothing)[0]
        return f"Smoothing adds {added} to each count. {INVITATION}"
    return f"Smoothing is off. {INVITATION}"


def footnote(trained: Trained) -> str:
    """What did not go into the tables, or went in by weight."""
    model, dataset = trained.model, trained.dataset
    used = {model.recipe.target, model.recipe.weights, *model.inputs}.union(*model.sources.values())
    unused = names((name for name in dataset.table.names if name not in used), 3)
    skipped, weights = len(dataset.table) - len(dataset.rows), model.recipe.weights
    lacks = "no class or no weight" if weights else "no class"
    sentences = {
        f"Each row counts as often as {quoted(weights or '')} says.": weights,
        f"Left out: {counted(skipped, 'row')} with {lacks}.": skipped,
        f"Not used: {unused}.": unused,
    }
    return " ".join(sentence for sentence, holds in sentences.items() if holds)


def about_rows(trained: Trained) -> str:
    rows = trained.dataset.rows
    if rows.weights is None:
        return f"Every number in the tables comes from these {counted(len(rows), 'row')}."
    return f"These {len(rows):,} rows count as {count_text(trained.model.rows_trained)}."


def about(tables: TrainingTables, spot: Spot) -> tuple[str, str]:
    """A number's name, and how it was found."""
    table, owner = tables.tables[spot.table], tables.model.classes[spot.owner]
    line, borrows = table.line(spot.line), tables.borrows(spot)
    said = line.meaning(spot.owner, "row" if borrows else f"{quoted(owner, _NAME_LETTERS)} row")
    if borrows:
        said = f"This class has no value here, so all the classes stand in. {said}"
    name, title, owner = (shortened(x, _NAME_LETTERS) for x in (table.name, line.title, owner))
    if spot.line == HEAD:
        kind = f" Its kind is {table.term.family.title}." if table.term else ""
        return f"{name}, in {owner}", said + kind
    if table.term is None:
        return f"P({owner})", said
    return f"P({title} | {owner})" if line.is_share else f"{title}, in {owner}", said
