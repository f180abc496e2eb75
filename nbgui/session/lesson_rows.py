"""A lesson's rows as a typed table, with the choices that train the lesson's model on it."""

from dataclasses import replace

from nbcore.messages import quoted
from nbcore.model.recipe import Recipe
from nbcore.reading.reader import read_table
from nbcore.tables.typed_text import TypedText
from nbgui.session.choices import Choices
from nbgui.session.draft import Draft, new_plate
from nbgui.session.editing import text_of
from nbgui.session.predicting import Predicting, work_of
from nbgui.session.scheme_form import NoTest
from nbgui.session.session import Session
from nbgui.session.sheet import Sheet
from nblearn.panel import RowsToSend
from nbresources import SAMPLES


def as_typed(sent: RowsToSend) -> tuple[TypedText, Choices]:
    sent = sent if sent.rows else _from_sample(sent)
    draft = Draft(Sheet.of((sent.heading, *sent.rows)), new_plate(sent.name))
    recipe = Recipe(sent.target, kinds=sent.kinds, smoothing=sent.smoothing, as_is=(*sent.kinds,))
    return text_of(draft), Choices(draft.options, recipe, NoTest())


def with_case(session: Session, sent: RowsToSend) -> Predicting:
    """Predict's work, with the lesson's case typed in, for the model that is trained next."""
    return replace(work_of(session), picked=None, case=dict(sent.case))


def welcome(sent: RowsToSend, replaced: str) -> str:
    """`replaced` names the table that was open before, if any."""
    case = " Open Predict for its answer to the lesson's case." * bool(sent.case)
    way_back = f" Undo twice to bring back {quoted(replaced)}." if replaced else ""
    return f"This is the lesson's model, trained on all its rows.{case}{way_back}"


def _from_sample(sent: RowsToSend) -> RowsToSend:
    """A copy of the columns in use, so that the user's own choices for the sample are kept."""
    path = next(each.path for each in SAMPLES if each.file_name == sent.name)
    table = read_table(path)
    kinds = {table.column(name).name: kind for name, kind in sent.kinds.items()}
    heading = (*kinds, table.column(sent.target).name)
    places = [table.names.index(name) for name in heading]
    rows = tuple(tuple(row[at] for at in places) for row in table.typed_rows())
    name = f"{path.stem} (from a lesson)"
    return replace(sent, name=name, heading=heading, rows=rows, target=heading[-1], kinds=kinds)
