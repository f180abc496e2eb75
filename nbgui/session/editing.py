"""From an open table to a draft of it, and from a draft to a table or a file."""

import csv
import io
from dataclasses import replace
from pathlib import Path

from nbcore.files import atomic_writer
from nbcore.messages import Refusal, counted, quoted
from nbcore.progress import Progress
from nbcore.storage.export import inert, spreadsheet_text, write_header
from nbcore.tables.declared import Declared
from nbcore.tables.formula_guard import unguarded
from nbcore.tables.options import ReadOptions
from nbcore.tables.table import Table, unique_names
from nbcore.tables.typed_text import TypedText, plate_of
from nbgui.session.analysis import Analysis
from nbgui.session.choices import Choices
from nbgui.session.draft import USUAL_NAME, Draft, new_plate
from nbgui.session.opening import Loaded, open_table
from nbgui.session.sheet import LIMIT, MOST_COLUMNS, MOST_ROWS, Sheet


def is_typed_in(table: Table) -> bool:
    return plate_of(table.reading.pasted) is not None


def why_not_editable(table: Table) -> str:
    """Empty, if it has few enough rows and columns."""
    if len(table) <= MOST_ROWS and len(table.columns) <= MOST_COLUMNS:
        return ""
    size = f"{counted(len(table), 'row')} and {counted(len(table.columns), 'column')}"
    return f"{quoted(table.name)} has {size}. {LIMIT} Edit this one in a spreadsheet."


def draft_of(table: Table) -> Draft:
    """`table` is as it was read. Its cells keep their spelling, and its columns their new names."""
    if obstacle := why_not_editable(table):
        raise Refusal(obstacle)
    rows = ([unguarded(cell.strip()) for cell in row] for row in table.typed_rows())
    sheet, path = Sheet.of((table.names, *rows), table.names), table.reading.path
    if plate := plate_of(table.reading.pasted):
        return Draft(sheet, plate, _options_for(table), is_edit=True)
    stem = Path(path.name.removesuffix(".gz")).stem if path else table.name
    plate = new_plate(f"{stem} (edited)", path.name if path else "")
    return Draft(sheet, plate, _options_for(table), is_edit=True)


def text_of(draft: Draft) -> TypedText:
    """Without its blank rows and columns."""
    sheet, columns = draft.sheet, draft.sheet.filled_columns
    if not sheet.row_count:
        raise Refusal("The table has no rows yet. Type at least one under the headings.")
    text, separator = io.StringIO(newline=""), draft.options.separator or ","
    write_header(text, _headings(sheet), separator)
    rows = ([inert(row[at]) for at in columns] for row in sheet.rows[1:] if any(row))
    csv.writer(text, delimiter=separator).writerows(rows)
    plate = replace(draft.plate, name=draft.plate.name.strip() or USUAL_NAME)
    return TypedText(text.getvalue(), plate)


def open_draft(draft: Draft, now: Analysis | None, progress: Progress) -> Loaded:
    edited = now if draft.is_edit else None
    choices = _carried_over(edited, draft) if edited else Choices(draft.options)
    return replace(open_table(text_of(draft), choices, None, progress), is_edited=bool(edited))


def save_text(text: TypedText, path: Path, inputs: list[Path | None]) -> None:
    """Neither the file that the table was copied from nor any of the `inputs` is written over."""
    original = path if path.name == text.plate.copied_from else None
    with (
        atomic_writer(path, [original, *inputs]) as stream,
        spreadsheet_text(stream, is_ascii=text.isascii()) as file,
    ):
        file.write(text)


def _options_for(table: Table) -> ReadOptions:
    """Those under which its cells, written as CSV, mean what they do now."""
    reading = table.reading
    numbers = (each.numbers() for each in table.columns if each.type == "number")
    marks = {each.decimal for each in numbers} - {None}
    # A typed table's mark was never fixed, and one cell that is mended may have been the proof.
    is_settled = len(marks) == 1 and not is_typed_in(table)
    decimal = reading.options.decimal or (reading.decimal if is_settled else None)
    is_comma_free = reading.separator == ";" or (decimal == "," and not is_typed_in(table))
    return ReadOptions(
        separator=";" if is_comma_free else ",",
        decimal=decimal,
        missing=reading.missing,
        keep_case=reading.keep_case,
        plain=True,
    )


def _headings(sheet: Sheet) -> list[str]:
    """A blank one is named as the reader would name it, lest the whole line be blank."""
    typed = [sheet.headings[at] for at in sheet.filled_columns]
    return [own or name for own, name in zip(typed, unique_names(typed)[0], strict=True)]


def _carried_over(now: Analysis, draft: Draft) -> Choices:
    form, sheet = now.form, draft.sheet
    choices = form.carried_over(draft.options)
    # CSV cannot say what an ARFF or Orange file declared, so that becomes a choice.
    declared = [each.name for each in now.table.source.columns if each.declared != Declared()]
    # Nor that a column had no name, by which an identifier was known.
    unnamed = (each.name for each in now.table.source.columns if not each.is_named)
    declared += [name for name in unnamed if form.suggestions[name].names_rows]
    if (recipe := choices.recipe) and declared:
        known = (name for name in declared if name in form.suggestions)
        kinds = {name: form.kind(name) for name in known if name not in form.roles}
        weights = form.weights_column or recipe.weights
        recipe = replace(recipe, kinds={**kinds, **recipe.kinds}, weights=weights)
        choices = replace(choices, recipe=recipe)
    old_names = (sheet.old_names[at] for at in sheet.filled_columns)
    pairs = zip(old_names, unique_names(_headings(sheet))[0], strict=True)
    return choices.renamed({old: new for old, new in pairs if old and old != new})
