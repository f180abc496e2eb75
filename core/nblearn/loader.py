"""The lesson file. Every version that was ever released must go on opening."""

import difflib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from nbcore.messages import Refusal, located, quoted
from nbcore.progress import Progress, unwatched, watched
from nbcore.schema import Checked, validated
from nblearn.answers import pose
from nblearn.branches import conditions_in, wordings
from nblearn.conditions import check_condition
from nblearn.document import Line, closed, read_document, unknown
from nblearn.lesson import NO_EXAMPLE, Example, Lesson, Question, Step, Title
from nblearn.markup import broken_links, term_keys, value_names
from nblearn.panel import Panel, Samples
from nblearn.panels import PANELS
from nblearn.parts import Input
from nblearn.values import Values, covers

FORMAT = "nbgui lesson"
VERSION = 2
MOST_STEPS = 40
MOST_EXAMPLES = 20
_MOST_ITEMS = 100
_MOST_ANSWERS = 32
_MOST_DOUBTS = 3
_Examples = dict[Annotated[str, Checked(min_length=1)], dict[str, Any]]


@dataclass(frozen=True)
class _LessonFile:
    title: Title
    step: Annotated[
        tuple[Annotated[Step, closed(Step)], ...], Checked(min_length=1, max_length=MOST_STEPS)
    ]
    summary: Line = ""
    example: Annotated[_Examples, Checked(max_length=MOST_EXAMPLES)] = field(default_factory=dict)


def load_lesson(
    path: Path, samples: Samples, terms: Collection[str], progress: Progress = unwatched
) -> Lesson:
    """Read a lesson and work every example, so that no step can fail once it is open."""
    lesson, panels = read_lesson(path), {"": Panel(NO_EXAMPLE.inputs, samples)}
    for name, example in watched(lesson.examples.items(), progress):
        with located(f"{quoted(path.name)}, example {quoted(name)}"):
            panels[name] = example.panel(example.inputs, samples)
    doubts: list[str] = []
    for number, step in enumerate(lesson.steps, 1):
        place = f"{quoted(path.name)}, step {number}"
        _check_texts(step, panels[step.example].values, terms, lesson.version, place)
        _check_step(step, panels[step.example], place)
        doubts += islice(_link_faults(step, terms, place), _MOST_DOUBTS - len(doubts))
        if doubts and lesson.version > 1:  # Version 1 shows such a link as it was typed.
            raise Refusal(doubts[0])
    return replace(lesson, doubts=tuple(doubts))


def read_lesson(path: Path) -> Lesson:
    """Check only the outline, which is quick: for the bundled lessons, whose tests do the rest."""
    (file, version), examples = read_document(path, FORMAT, VERSION, _LessonFile), {}
    for name, given in file.example.items():
        with located(f"{quoted(path.name)}, example {quoted(name)}"):
            examples[name] = _example(dict(given))
    for number, step in enumerate(file.step, 1):
        with located(f"{quoted(path.name)}, step {number}"):
            if step.example and step.example not in examples:
                raise unknown("example", step.example, examples)
            if step.title in (each.title for each in file.step[: number - 1]):
                raise Refusal(f"{quoted(step.title)} is also an earlier step's title. Change one.")
            if step.optional and version == 1:
                raise Refusal("“optional” came with version 2 of the format. Write version = 2.")
            if step.optional and (number == 1 or not all(x.optional for x in file.step[number:])):
                raise Refusal("An optional step must follow all that are not. Move it to the end.")
    return Lesson(file.title, file.summary, examples, file.step, version)


def _example(given: dict[str, Any]) -> Example:
    if (name := str(given.pop("panel", ""))) not in PANELS:
        raise unknown("panel", name, PANELS)
    panel = PANELS[name]
    for key, value in given.items():
        if key not in panel.defaults:
            raise unknown("key", key, ["panel", *panel.defaults])
        with located(quoted(key)):
            given[key] = validated(_type_of(panel.defaults[key]), value)
    return Example(panel, given)


@cache
def _type_of(default: Input) -> Any:
    """An input must be nested as deeply as its default is."""
    if isinstance(default, str):
        return Line
    inner = _type_of(default[0] if default else "")
    return Annotated[tuple[inner, ...], Checked(max_length=_MOST_ITEMS)]  # type: ignore[valid-type]


def _check_texts(
    step: Step, values: Values, terms: Collection[str], version: int, place: str
) -> None:
    for key, source in sources(step):
        with located(f"{place}, {quoted(key)}"):
            if version == 1 and conditions_in(source):
                raise Refusal("{if …} came with version 2 of the format. Write version = 2.")
            names = value_names(source)
            _check_known("value", names, values.by_name, has_example=bool(step.example))
            _check_known("glossary term", term_keys(source), terms)
            for condition in conditions_in(source):
                with located(quoted(f"{{if {condition}}}", 60)):
                    check_condition(condition, values)


def _link_faults(step: Step, terms: Collection[str], place: str) -> Iterator[str]:
    for key, source in sources(step):
        for link, meant in broken_links(source):
            if key in ("formulas", "working") and not link.endswith("]]"):
                continue  # A stacked fraction inside brackets.
            near = difflib.get_close_matches(meant[:80], terms, 1)
            cure = (
                f"Write [[{near[0]}]], or [[{near[0]}|plain words]]."
                if near
                else "Name a term by its key, as in [[prior]], or remove the brackets."
            )
            yield f"{place}, {quoted(key)}: {quoted(link)} links to no glossary term. {cure}"


def _check_step(step: Step, panel: Panel, place: str) -> None:
    values, parts = panel.values.by_name, panel.makers()
    with located(f"{place}, “show”"):
        shown = [name for row in step.show for name in row]
        _check_known("part", shown, parts, has_example=bool(step.example))
        panel.rows_of_parts(step.show)
    if step.question:
        with located(f"{place}, question"):
            hide = step.question.hide
            whole = [each for each in hide if not any(covers(each, name) for name in values)]
            _check_known("value or part to hide called", whole, [*parts, *values])
            _check_answers(step.question, panel.values)


def _check_answers(question: Question, values: Values) -> None:
    """Each answer that a condition could pick, and not only the one that it picks now."""
    pose(question, values).check_sound()
    if not conditions_in(question.answer):
        return
    answers = list(islice(wordings(question.answer), _MOST_ANSWERS + 1))
    if len(answers) > _MOST_ANSWERS:
        raise Refusal(f"The answer has more than {_MOST_ANSWERS} wordings. Give it fewer.")
    choices = (text for each in question.choices for text in islice(wordings(each), _MOST_ANSWERS))
    every = replace(question, choices=tuple(choices), slips={})
    for answer in answers:
        pose(replace(every, answer=answer), values).check_sound()


def _check_known(
    what: str, names: Collection[str], known: Collection[str], *, has_example: bool = True
) -> None:
    for name in names:
        if not has_example:
            raise Refusal(f'{quoted(name)} needs an example. Add example = "…" to the step.')
        if name not in known:
            raise unknown(what, name, known)


def sources(step: Step) -> Iterator[tuple[str, str]]:
    """Each text in the lesson's notation, with the key that it came from."""
    yield "text", step.text
    yield from (("formulas", each) for each in step.formulas)
    if asked := step.question:
        yield from (("ask", asked.ask), ("answer", asked.answer))
        yield from (("hint", asked.hint), ("solution", asked.solution))
        yield from (("working", each) for each in asked.working)
        yield from (("choices", each) for each in asked.choices)
        yield from (("slips", each) for pair in asked.slips.items() for each in pair)
