"""The headers that Qualtrics and SurveyMonkey spread over two or three rows."""

import re
from collections.abc import Sequence
from itertools import pairwise

from nbcore.reading.header import AS_DATA, AS_HEADING, verdict
from nbcore.reading.heading import Heading, Lines
from nbcore.tables.labels import name_key, name_words

_IMPORT_ID = re.compile(r"""\{\s*["']*ImportId["']*\s*:""")
# Qualtrics' own columns. The second row spells these out, whatever the questions are.
_QUALTRICS_FIELDS = frozenset(
    {"startdate", "enddate", "recordeddate", "responseid", "responseset", "ipaddress"}
    | {"duration(inseconds)", "distributionchannel", "userlanguage"}
)
_LEGACY_FIELD = re.compile(r"V\d+")
_QUESTION_ID = re.compile(r"Q(?:ID)?\d[\w.#]*")
_LEAST_SHARE_OF_QUESTIONS = 0.5

# What SurveyMonkey writes under a question that has one column.
_CHOICE, _OPEN_ENDED = "Response", "Open-Ended Response"
_MARKERS = (_CHOICE, _OPEN_ENDED)
_RESPONDENT = "respondentid"


def qualtrics_heading(lines: Lines) -> Heading | None:
    """Names, then the questions, then import IDs. Workbooks and legacy files lack the last."""
    names, second, third = map(lines.cells, range(3))
    if not names or not second or sum(map(bool, names)) < sum(map(bool, second)):
        return None
    if _are_import_ids(third):
        rows, rest = 3, "the questions and import IDs"
    elif _are_import_ids(second):
        rows, rest = 2, "the import IDs"
    elif _spells_out_fields(names, second) or _asks_questions(names, second, lines):
        rows, rest = 2, "the questions"
    else:
        return None
    meaning = f"a Qualtrics header: the first names the columns, and {rest} were set aside"
    return Heading(lines.records[:rows], lines.records[0].cells, meaning)


def surveymonkey_heading(lines: Lines) -> Heading | None:
    """A question stands over its first column alone, and each column's option stands below."""
    top, bottom = lines.cells(0), lines.cells(1)
    if not top or not bottom or not top[0] or top == bottom:
        return None
    # Where a sheet's merged cells were filled, a heading repeats to its right or below itself.
    questions = ["" if cell == before else cell for before, cell in pairwise(["", *top])]
    options = ["" if cell == above else cell for above, cell in zip(top, bottom, strict=True)]
    if not _are_options(questions, options, lines):
        return None
    asked = list(questions)
    for at in range(1, len(asked)):
        asked[at] = asked[at] or asked[at - 1]
    names = [
        own if option in ("", *_MARKERS) else f"{question} - {option}"
        for own, question, option in zip(top, asked, options, strict=True)
    ]
    meaning = "a SurveyMonkey header: each column is named by its question, and its option if any"
    return Heading(lines.records[:2], names, meaning)


def _are_import_ids(cells: Sequence[str]) -> bool:
    """Columns that were added to the export later have none."""
    filled = [cell for cell in cells if cell]
    return 2 * sum(bool(_IMPORT_ID.match(cell)) for cell in filled) > len(filled)


def _spells_out_fields(names: Sequence[str], labels: Sequence[str]) -> bool:
    """As in `Start Date` under `StartDate`, or `ResponseID` under `V1`."""
    spelled_out = [
        name
        for name, label in zip(names, labels, strict=True)
        if name_key(label) in _QUALTRICS_FIELDS
        and (name_key(name) == name_key(label) or _LEGACY_FIELD.fullmatch(name))
    ]
    # R's columns are V1, V2, … too, and the true names may stand below those.
    is_from_r = all(_LEGACY_FIELD.fullmatch(name) for name in names if name)
    return bool(spelled_out) and names != labels and not is_from_r


def _asks_questions(names: Sequence[str], labels: Sequence[str], lines: Lines) -> bool:
    """An export without Qualtrics' own columns has questions under Q1, Q2, …, and no row has."""
    places = [at for at, name in enumerate(names) if _QUESTION_ID.fullmatch(name)]
    asking = [at for at in places if "?" in labels[at] and " " in labels[at]]
    if len(asking) < max(_LEAST_SHARE_OF_QUESTIONS * len(places), 1):
        return False
    columns = lines.columns(2)
    return (
        all(label for name, label in zip(names, labels, strict=True) if name)
        and not any("?" in value for at in asking for value in columns[at])
        and not any(verdict(*pair) in AS_DATA for pair in zip(labels, columns, strict=True))
    )


def _are_options(questions: Sequence[str], options: Sequence[str], lines: Lines) -> bool:
    spread = _spread_places(questions, options)
    markers = [cell for above, cell in zip(questions, options, strict=True) if above]
    markers = [cell for cell in markers if cell in _MARKERS]
    lacks_id = not options[0] and name_words(questions[0])[-1:] == ["id"]
    if not (markers or lacks_id):
        return False
    if any(options[at] and not (questions[at] or options[at - 1]) for at in range(1, len(options))):
        return False  # These options have no question: the line above is a title.
    columns = lines.columns(2)
    if any(marker in values for values in columns for marker in set(markers)):
        return False  # As in a trial, whose outcomes are Response and No response.
    others = [at for at, cell in enumerate(options) if cell and cell not in _MARKERS]
    alone = [at for at in others if at not in spread and set(columns[at]) != {options[at]}]
    if any(verdict(options[at], columns[at]) in AS_DATA for at in alone):
        return False
    if markers:
        return _OPEN_ENDED in markers or not options[0] or (len(markers) > 1 and not alone)
    verdicts = [verdict(options[at], columns[at]) for at in others if at in spread]
    if name_key(questions[0]) == _RESPONDENT and len(spread) > 1 and not alone:
        return "data" not in verdicts
    return any(each in AS_HEADING for each in verdicts) and not (alone or "data" in verdicts)


def _spread_places(questions: Sequence[str], options: Sequence[str]) -> set[int]:
    """The columns of the questions that have several, each of which has an option."""
    later = [at for at in range(1, len(options)) if not questions[at] and options[at]]
    return {place for at in later if options[at - 1] for place in (at - 1, at)}
