"""The lesson file. Every version that was ever released must go on opening."""

from collections.abc import Collection, Iterator
from pathlib import Path

from nbcore.lessons.answers import pose
from nbcore.lessons.document import LONGEST_LINE, Fields, located, read_document, unknown
from nbcore.lessons.lesson import NO_EXAMPLE, Example, Lesson, Question, Step
from nbcore.lessons.markup import term_keys, value_names
from nbcore.lessons.panel import Panel, Samples
from nbcore.lessons.panels import PANELS
from nbcore.lessons.parts import Input
from nbcore.lessons.values import covers
from nbcore.messages import Refusal, quoted
from nbcore.progress import Progress, unwatched

FORMAT = "nbgui lesson"
VERSION = 1
MOST_STEPS = 40
MOST_EXAMPLES = 20
_MOST_LISTED = 8
_MOST_ACROSS = 3
_MOST_ITEMS = 100
_LONGEST_TITLE = 80


def load_lesson(
    path: Path, samples: Samples, terms: Collection[str], progress: Progress = unwatched
) -> Lesson:
    """Read a lesson and work every example, so that no step can fail once it is open."""
    lesson, panels = read_lesson(path), {"": Panel(NO_EXAMPLE.inputs, samples)}
    for at, (name, example) in enumerate(lesson.examples.items()):
        progress(at / len(lesson.examples))
        with located(f"{quoted(path.name)}, example {quoted(name)}"):
            panels[name] = example.panel(example.inputs, samples)
    for number, step in enumerate(lesson.steps, 1):
        _check_step(step, panels[step.example], terms, f"{quoted(path.name)}, step {number}")
    return lesson


def read_lesson(path: Path) -> Lesson:
    """Check only the outline, which is quick: for the bundled lessons, whose tests do the rest."""
    top = read_document(path, FORMAT, VERSION)
    top.allow("format", "version", "title", "summary", "example", "step")
    named = top.within("example", top.given.get("example", {}), "examples").given
    if len(named) > MOST_EXAMPLES or "" in named:
        top.refuse("example", f"can hold up to {MOST_EXAMPLES}, each with a name. Remove the rest.")
    examples = {
        name: _example(top.within(name, given, f"example {quoted(name)}"))
        for name, given in named.items()
    }
    steps = tuple(
        _step(top.within("step", given, f"step {number}"), examples)
        for number, given in enumerate(top.items("step", MOST_STEPS), 1)
    )
    if not steps:
        top.refuse("step", "is missing. Add at least one [[step]].")
    for number, step in enumerate(steps, 1):
        if step.title in (each.title for each in steps[: number - 1]):
            top.refuse(step.title, f"is the title of step {number} and an earlier one. Change one.")
    summary = top.text("summary", LONGEST_LINE, needed=False)
    return Lesson(top.text("title", _LONGEST_TITLE), summary, examples, steps)


def _example(fields: Fields) -> Example:
    name = fields.text("panel")
    if name not in PANELS:
        with located(fields.place):
            raise unknown("panel", name, PANELS)
    panel = PANELS[name]
    fields.allow("panel", *panel.defaults)
    inputs = {
        key: _input(fields, key, given, panel.defaults[key])
        for key, given in fields.given.items()
        if key != "panel"
    }
    return Example(panel, inputs)


def _input(fields: Fields, key: str, given: object, default: Input) -> Input:
    """An input must be nested as deeply as its default is."""
    if isinstance(default, str):
        return fields.as_text(key, given)
    inner = default[0] if default else ""
    if not isinstance(given, list) or len(given) > _MOST_ITEMS:
        shape = "texts" if isinstance(inner, str) else "lists"
        fields.refuse(key, f"needs a list of up to {_MOST_ITEMS} {shape} there, in [brackets].")
    return tuple(_input(fields, key, each, inner) for each in given)


def _step(fields: Fields, examples: Collection[str]) -> Step:
    fields.allow("title", "text", "formulas", "example", "show", "question")
    example = fields.text("example", needed=False)
    if example and example not in examples:
        with located(fields.place):
            raise unknown("example", example, examples)
    rows = [row if isinstance(row, list) else [row] for row in fields.items("show", _MOST_LISTED)]
    if not all(1 <= len(row) <= _MOST_ACROSS for row in rows):
        fields.refuse("show", f"puts from 1 to {_MOST_ACROSS} parts side by side. Mend that row.")
    asked = fields.given.get("question")
    return Step(
        fields.text("title", _LONGEST_TITLE),
        fields.text("text"),
        fields.texts("formulas", _MOST_LISTED),
        example,
        tuple(tuple(fields.as_text("show", name) for name in row) for row in rows),
        None if asked is None else _question(fields.within("question", asked, "question")),
    )


def _question(fields: Fields) -> Question:
    fields.allow("ask", "answer", "hint", "solution", "working", "choices", "slips", "hide")
    slips = fields.within("slips", fields.given.get("slips", {}), "slips")
    if len(slips.given) > _MOST_LISTED:
        fields.refuse("slips", f"has more than {_MOST_LISTED} items. Remove some.")
    return Question(
        fields.text("ask"),
        fields.text("answer", LONGEST_LINE),
        fields.text("hint"),
        fields.text("solution"),
        fields.texts("working", _MOST_LISTED),
        fields.texts("choices", _MOST_LISTED),
        {slips.as_text(wrong, wrong): slips.text(wrong) for wrong in slips.given},
        fields.texts("hide", _MOST_LISTED),
    )


def _check_step(step: Step, panel: Panel, terms: Collection[str], place: str) -> None:
    values, parts = panel.values.by_name, panel.makers()
    for key, source in _sources(step):
        with located(f"{place}, {quoted(key)}"):
            _check_known("value", value_names(source), values, has_example=bool(step.example))
            _check_known("glossary term", term_keys(source), terms)
    with located(f"{place}, “show”"):
        shown = [name for row in step.show for name in row]
        _check_known("part", shown, parts, has_example=bool(step.example))
        panel.rows_of_parts(step.show)
    if step.question:
        with located(f"{place}, question"):
            hide = step.question.hide
            whole = [each for each in hide if not any(covers(each, name) for name in values)]
            _check_known("value or part to hide called", whole, [*parts, *values])
            pose(step.question, panel.values).check_sound()


def _check_known(
    what: str, names: Collection[str], known: Collection[str], *, has_example: bool = True
) -> None:
    for name in names:
        if not has_example:
            raise Refusal(f'{quoted(name)} needs an example. Add example = "…" to the step.')
        if name not in known:
            raise unknown(what, name, known)


def _sources(step: Step) -> Iterator[tuple[str, str]]:
    """Each text in the lesson's notation, with the key that it came from."""
    yield "text", step.text
    yield from (("formulas", each) for each in step.formulas)
    if asked := step.question:
        yield from (("ask", asked.ask), ("answer", asked.answer))
        yield from (("hint", asked.hint), ("solution", asked.solution))
        yield from (("working", each) for each in asked.working)
        yield from (("choices", each) for each in asked.choices)
        yield from (("slips", each) for pair in asked.slips.items() for each in pair)
