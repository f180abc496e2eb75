from dataclasses import replace
from random import Random

import pytest

from nbcore import ReadOptions, Recipe, read_table
from nbcore.messages import Refusal
from nbcore.progress import unwatched
from nbcore.storage.project.folder import FolderWriter
from nbcore.tables.formula_guard import unguarded
from nbgui.report import repeat
from nbgui.session.analysis import Analysis
from nbgui.session.choices import Choices
from nbgui.session.draft import Draft
from nbgui.session.editing import draft_of, is_typed_in, open_draft, save_text, text_of
from nbgui.session.opening import open_table
from nbgui.session.project.file import (
    Project,
    keep_project,
    open_project,
    recover_project,
    save_project,
)
from nbgui.session.project.filed import Holding
from nbgui.session.session import Session
from nbgui.session.sheet import MOST_ROWS, Sheet
from tests.nbgui.report.shells import arguments_in
from tests.nbgui.session.support import differences, trained, trained_session
from tests.support import AWKWARD, FORMATS, sample, values

# Each is taken for something else than a cell of a row, in some place in some file.
TRAPS = [*AWKWARD, "Total", "Source: me", "(cm)", "# a", "a", "b", "1", "2,5", "", "", "d#x", "-"]
TRAPS += ['"', 'say "so"', "a,b", "a;b", "two\nlines", "ID", "@relation r", "continuous", "sep=;"]


def opened(origin, choices=None):
    loaded = open_table(origin, choices, None, unwatched)
    return Analysis(loaded.table, loaded.form)


def edited(now, change=lambda sheet: sheet):
    draft = draft_of(now.table.source)
    loaded = open_draft(draft.with_sheet(change(draft.sheet)), now, unwatched)
    return now.opened(loaded.table, loaded.form, loaded.is_edited)


def test_each_typed_row_is_a_row_in_the_window_and_in_its_file(tmp_path):
    random, path = Random(1), tmp_path / "typed.csv"
    fixed = [
        [["a", "b"], ["cm", "kg"], ["1", "2"], ["a", "b"], ["3", "4"], ["5", "6"], ["Total", "12"]],
        [["Title", ""], ["1", "2"], ["3", "4"], ["5", "6"]],
        [["1", "2"], ["1", "2"], ["3", "4"]],
        [["a", "b"], ["continuous", "discrete"], ["", "class"], ["1", "x"], ["2", "y"]],
    ]
    shapes = ((random.randint(2, 7), random.randint(1, 3)) for _ in range(30))
    drawn = ([random.choices(TRAPS, k=width) for _ in range(height)] for height, width in shapes)
    for rows in (*fixed, *drawn):
        draft = Draft(Sheet.of(rows))
        if not draft.sheet.row_count:
            continue
        columns = draft.sheet.filled_columns
        wanted = [[row[at] for at in columns] for row in rows[1:] if any(row)]
        table = open_draft(draft, None, unwatched).table
        save_text(text_of(draft), path, [])
        for each in (table, read_table(path, table.reading.options)):
            assert [list(map(unguarded, row)) for row in each.typed_rows()] == wanted
            assert each.names == table.names
        assert [list(row) for row in draft_of(table).sheet.rows[1:]] == wanted


def test_an_unchanged_copy_means_what_its_file_did(write):
    german = write("Titel\n\nx;n;y\n1.234,5;1.000;a\n2,5;2.000;A\n-;k.A.;b\n", "de.csv")
    options = ReadOptions(missing=("k.A.", "-"), keep_case=True, renames={"x": "size"})
    declared = "@relation r\n@attribute n {%s}\n@attribute y {a,b}\n@data\n"
    levels = [str(3 * at * at) for at in range(30)]
    rows = "".join(f"{level},{'ab'[at % 2]}\n" for at, level in enumerate(levels * 3))
    arff = write(declared % ",".join(levels) + rows, "r.arff")
    others = [sample("clinic"), sample("subscribers"), arff, *sorted(FORMATS.glob("*.xlsx"))[:1]]
    for before in (opened(german, Choices(options)), *map(opened, others)):
        after = edited(edited(before))
        assert values(after.table) == values(before.table) or before.table.name == arff.name
        kinds = [{name: x.form.kind(name) for name in x.table.names} for x in (before, after)]
        assert kinds[0] == kinds[1] and after.form.target == before.form.target


def test_choices_follow_their_columns_and_the_result_stays():
    recipe = Recipe("species", kinds={"island": "ignore", "sex": "ignore"}, smoothing=0.5)
    before = trained_session(sample("penguins"), Choices(recipe=recipe)).analysis

    def change(sheet):
        sheet = sheet.without_columns(range(6, 7)).with_block(0, 0, [["kind", "place"]])
        return sheet.with_columns(0, 2).with_block(0, 1, [["note"], ["x"]]).with_rows(5, 2)

    after = edited(before, change)
    assert (after.table.name, len(after.table)) == ("penguins (edited)", 344)
    assert after.table.names[:3] == ("note", "kind", "place")
    assert after.form.recipe() == Recipe("kind", kinds={"place": "ignore"}, smoothing=0.5)
    assert (after.result, after.runs) == (before.result, before.runs)
    assert after.staleness == "its table has been edited since it was trained"


def test_typing_is_saved_and_recovered(tmp_path):
    first = trained(edited(opened(sample("picnics"))))
    now = edited(first, lambda sheet: sheet.without_rows(range(1, 3)))
    draft = draft_of(now.table).with_name("R&D")
    session = Session(now, draft=draft.with_sheet(draft.sheet.with_block(70, 9, [["日本語"]])))
    assert Session(draft=session.draft).holds_own_work and not Session(draft=Draft()).holds_own_work
    save_project(Project(session), tmp_path / "p.nbgui")
    keep_project(Project(session), FolderWriter(tmp_path / "kept"), unwatched)
    for back in (open_project(tmp_path / "p.nbgui"), recover_project(tmp_path / "kept", unwatched)):
        assert not differences(session, back.session)
        assert is_typed_in(back.session.table) and Holding.of(Session(first)).is_in(back.session)
        assert opened(back.session.analysis.runs[0].origin).table.name == first.table.name
    another = edited(opened(sample("picnics")))
    assert not Holding.of(session).is_in(Session(another))


def test_the_command_and_the_code_repeat_a_saved_table(cli, tmp_path, monkeypatch):
    now = edited(opened(sample("iris")), lambda x: x.with_block(151, 0, [["Total", "é", *"12x"]]))
    result = trained(now).result
    monkeypatch.chdir(tmp_path)
    assert "# Save the typed table as iris (edited).csv first." in repeat.python(result)
    save_text(now.table.reading.pasted, tmp_path / "iris (edited).csv", [])
    scope = {}
    exec(repeat.python(result).replace("print(", "("), scope)
    assert (len(scope["table"]), scope["result"].log_loss) == (151, result.log_loss)
    printed = cli(*arguments_in(repeat.command(result)), "--json")
    assert printed.data["log_loss"] == result.log_loss


def test_the_original_is_never_written_over(write):
    path = write("x,y\n1,a\n2,b\n", "mine.csv")
    with pytest.raises(Refusal, match="is never written over"):
        save_text(edited(edited(opened(path))).table.reading.pasted, path, [])
    assert path.read_text() == "x,y\n1,a\n2,b\n"


def test_a_large_table_is_refused_with_the_limit():
    table = replace(opened("x,y\n1,a\n2,b\n").table, row_count=MOST_ROWS + 1)
    with pytest.raises(
        Refusal, match=r"has 2,001 rows and 2 columns\. The editor holds up to 2,000"
    ):
        draft_of(table)
