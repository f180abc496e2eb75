"""Saves and opens a project, in its file or in the folder that is kept for recovery."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from nbcore.messages import Refusal, counted, damaged, listed, names, quoted
from nbcore.progress import Progress, unwatched
from nbcore.reading.reader import copy_of
from nbcore.schema import Keyed, validated
from nbcore.storage.project import INDEX
from nbcore.storage.project.folder import FolderReader, FolderWriter
from nbcore.storage.project.packing import Packer, Unpacker
from nbcore.storage.project.parts import PartReader
from nbcore.storage.project.places import Places
from nbcore.storage.project.zipped import Unreadable, foreign, zip_reader, zip_writer
from nbgui.session.brief import Brief
from nbgui.session.choices import Choices
from nbgui.session.predicting import work_of
from nbgui.session.problem import Problem
from nbgui.session.project.analysis_record import AnalysisRecord
from nbgui.session.project.draft_record import DraftRecord
from nbgui.session.project.filed import Filed, check_ending
from nbgui.session.project.form_record import choices_from, choices_record
from nbgui.session.project.tab_records import NetworkRecord, PredictingRecord
from nbgui.session.session import Session
from nbresources import SAMPLES

FORMAT, VERSION = "nbgui project", 1
_ROOTS = {"samples": SAMPLES[0].path.parent}
_MISFIT = (
    "This nbgui understands the project's data in another way than the one that saved it. The "
    "choices, the model and the runs are all here. Train again to see a result."
)


@dataclass(frozen=True)
class Command:
    """What `nbgui evaluate` was asked, to the letter, which the window's form may put otherwise."""

    choices: Choices
    compares: bool
    has_rivals: bool = False


@dataclass(frozen=True, eq=False)
class Project:
    session: Session
    # What was on screen: the tab, and the page of each.
    view: Mapping[str, str] = field(default_factory=dict)
    command: Command | None = None
    # What there is to say on opening it.
    remark: str = ""
    # Only in work that is kept for recovery.
    filed: Filed | None = None


@dataclass(frozen=True)
class _CommandRecord:
    choices: dict[str, Any]
    compare: bool
    rivals: bool


@dataclass(frozen=True)
class _Index:
    view: Keyed[str]
    classify: AnalysisRecord | None
    predict: PredictingRecord | None
    calculator: Problem | None
    networks: NetworkRecord | None
    command: _CommandRecord | None
    editor: DraftRecord | None
    report: Brief | None


@dataclass(frozen=True)
class _Recovery:
    filed: Filed | None


class Saved(NamedTuple):
    # It says what data the file holds.
    message: str
    # Those that the project knows only by a tag. To find them again, `open_project` needs them.
    folders: list[Path]


def save_project(project: Project, path: Path, progress: Progress = unwatched) -> Saved:
    check_ending(path)
    session, places, remarks = _with_test_file(project.session), Places(path.parent, _ROOTS), []
    if (now := session.analysis) and now.is_of_earlier_rows:
        # Rows that the user took out of the file must not travel in the project.
        session = replace(session, analysis=now.without_result())
        remarks.append("The result from before Reload was left out.")
    if now and any(
        isinstance(x.origin, Path) and x.origin != now.table.reading.path for x in now.runs
    ):
        remarks.append("Runs on other files are there without their data.")
    with zip_writer(path, _inputs(session), progress) as parts:
        packer = Packer(parts, places)
        parts.finish(_index(replace(project, session=session), packer))
    if data := names(packer.data_names):
        remarks.insert(0, f"The data is inside: a whole copy of {data}.")
    return Saved(" ".join([f"Saved {quoted(path.name)}.", *remarks]), list(places.tagged.values()))


def open_project(
    path: Path, progress: Progress = unwatched, folders: Iterable[Path] = ()
) -> Project:
    with (
        _refusing(f"The project {quoted(path.name)}", "Use another copy."),
        zip_reader(path) as parts,
    ):
        return _project(parts, Places(path.parent, _ROOTS, folders), path, progress)


def is_from_a_command(path: Path) -> bool:
    """Not so for a project that has been saved in the window, which may hold more work."""
    with zip_reader(path) as parts:
        index = parts.json(INDEX)
    if not isinstance(index, dict) or not index.get("command"):
        return False
    return index.get("format") == FORMAT and index.get("version") in range(VERSION + 1)


def keep_project(project: Project, parts: FolderWriter, progress: Progress) -> None:
    parts.begin(progress)
    filed = project.filed and vars(project.filed) | {"path": str(project.filed.path)}
    index = _index(project, Packer(parts, Places(None, {})))
    parts.finish(index | {"filed": filed, "summary": _summary(project)})


def recover_project(folder: Path, progress: Progress) -> Project:
    with _refusing("The work that was kept", "Open the last project that you saved."):
        parts = FolderReader(folder)
        project = _project(parts, Places(None, {}), folder, progress)
        return replace(project, filed=validated(_Recovery, parts.json(INDEX)).filed)


@contextmanager
def _refusing(subject: str, cure: str) -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except Refusal as refusal:
        raise damaged(subject, refusal, cure) from None


def _summary(project: Project) -> str:
    """For the question whether to recover it."""
    session, now = project.session, project.session.analysis
    parts = [
        project.filed and f"the project {quoted(project.filed.path.name)}",
        now and f"the table {quoted(now.table.name)}",
        now and now.runs and counted(len(now.runs), "run"),
        session.draft and "a table that was being typed",
        session.brief and session.brief.is_typed and "the words for a report",
        session.predicting and "work in Predict",
        session.problem and "a problem in the calculator",
        session.network and "a network",
    ]
    return listed((str(each) for each in parts if each), len(parts))


def _with_test_file(session: Session) -> Session:
    """A test file that has been chosen, but not yet used, is copied now."""
    now = session.analysis
    if now and (file := now.form.testing.file_in_use) and file not in now.test_copies:
        with suppress(Refusal):  # Training will say that it is gone.
            return replace(session, analysis=now.with_test_copy(copy_of(file)))
    return session


def _inputs(session: Session) -> Sequence[Path | None]:
    now, batch = session.analysis, work_of(session).batch
    return [
        *([now.table.reading.path, now.form.testing.file, *now.test_copies] if now else []),
        *([batch.predictions.table.reading.path] if batch else []),
    ]


def _index(project: Project, packer: Packer) -> dict[str, Any]:
    session, command = project.session, project.command
    index = _Index(
        dict(project.view),
        AnalysisRecord.of(session.analysis, packer) if session.analysis else None,
        PredictingRecord.of(session.predicting, packer) if session.predicting else None,
        session.problem,
        NetworkRecord.of(session.network, packer) if session.network else None,
        _CommandRecord(
            choices_record(command.choices, packer), command.compares, command.has_rivals
        )
        if command
        else None,
        DraftRecord.of(session.draft, packer) if session.draft else None,
        session.brief,
    )
    return {"format": FORMAT, "version": VERSION, **packer.contents(), **asdict(index)}


def _project(parts: PartReader, places: Places, path: Path, progress: Progress) -> Project:
    document = parts.json(INDEX)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise foreign(path)
    if type(version := document.get("version")) is not int or version < 1:
        raise Refusal("it has no known version.")
    if version > VERSION:
        raise Unreadable(
            f"{quoted(path.name)} was saved by a newer nbgui: its format is version {version}, and "
            f"this program reads up to {VERSION}. Update nbgui."
        )
    parts.check_data(document)
    index, unpacker = validated(_Index, document), Unpacker(document, parts, places, progress)
    analysis = index.classify.restore(unpacker) if index.classify else None
    session = Session(
        analysis,
        index.predict.restore(unpacker) if index.predict else None,
        index.calculator,
        index.networks.restore(unpacker) if index.networks else None,
        index.editor.restore(unpacker) if index.editor else None,
        index.report,
    )
    command = None
    if asked := index.command:
        command = Command(choices_from(asked.choices, unpacker), asked.compare, asked.rivals)
    is_lost = index.classify and index.classify.trained and analysis and not analysis.made_from
    return Project(session, index.view, command, _MISFIT if is_lost else "")
