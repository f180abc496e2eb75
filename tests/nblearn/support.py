from fractions import Fraction as F
from random import Random

from nbcore.messages import Refusal
from nblearn.glossary import read_glossary
from nblearn.loader import load_lesson
from nblearn.network_part import NetworkPart
from nblearn.parts import Chart, Entry, Grid, Options
from nblearn.values import probability
from nbresources import SAMPLES
from nbresources.lessons import glossary_paths

PATHS = {sample.file_name: sample.path for sample in SAMPLES}

TERMS = read_glossary(glossary_paths())

TWELFTH = probability(F(1, 12))


_TYPED = ("0", "1", "1000")
_MOST_SINGLES, _WALKS, _STRIDES = 40, 5, 5
_found = {}


def load(path):
    return load_lesson(path, PATHS, TERMS)


def extremes(lesson, step):
    """The step's panel as it starts, and with the learner's controls at their ends.

    Steps that share an example share its changes, so the controls of all of them count. Each is
    moved alone, and then in seeded runs. What the panel refuses is left out.
    """
    example = lesson.example_of(step)
    sharing = (each for each in lesson.steps if each.example == step.example)
    names = tuple(dict.fromkeys(name for each in sharing for row in each.show for name in row))
    key = (example.panel, repr(example.inputs), names)
    if key not in _found:
        panels = _explored(example.panel(example.inputs, PATHS), names)
        _found[key] = list({repr(each.inputs): each for each in panels}.values())
    return _found[key]


def _explored(first, names):
    random, (ends, others) = Random(0), _moves(first, names)
    # Training again is slow, so a panel that does it gets fewer of its cells tried.
    most = _MOST_SINGLES // (4 if first.slow_inputs else 1)
    yield first
    for move in [*ends, *random.sample(others, min(len(others), most))]:
        yield _moved(first, move)
    # A sampler at its largest takes a good part of a second.
    walks = 1 if "samples" in names else _WALKS
    for walk in range(walks if ends or others else 0):
        panel = first
        for _ in range(_STRIDES):
            ends, others = _moves(panel, names)
            moves = (ends if walk % 2 == 0 else ends + others) or others
            yield (panel := _moved(panel, random.choice(moves)) if moves else panel)
    for at in range(len(_moves(first, names)[0])):
        yield _pressed(first, names, at)


def _pressed(panel, names, at):
    """After one button has been pressed until it does no more, such as Add or Undo."""
    start = _moves(panel, names)[0]
    for _ in range(12):
        ends = _moves(panel, names)[0]
        if len(ends) != len(start) or not ends[at]:
            break
        if (inputs := _inputs(panel, ends[at])) == panel.inputs:
            break
        panel = _worked(panel, inputs)
    return panel


def _moves(panel, names):
    """Those of sliders and buttons; and those of fields, cells, handles and nodes."""
    ends, others, makers = [], [], panel.makers()
    for part in (part for name in names if name in makers for part in panel.parts(name)):
        if isinstance(part, Entry) and part.stops:
            ends += [{part.place: part.stops[at]} for at in (0, -1)]
        elif isinstance(part, Entry):
            others += [{part.place: text} for text in _TYPED]
        elif isinstance(part, Options):
            ends += [option.changes for option in part.options]
        elif isinstance(part, Grid):
            for cell in (cell for row in part.rows for cell in row):
                others += [{cell.place: text} for text in _TYPED if cell.place]
                others += filter(None, (cell.on_click, cell.on_visit))
        elif isinstance(part, Chart):
            corners = [(x, y) for x in (part.x.low, part.x.high) for y in (part.y.low, part.y.high)]
            others += [handle.moved(*corner) for handle in part.handles for corner in corners]
        elif isinstance(part, NetworkPart):
            others.append(part.observing({}))
            for node in part.network:
                others += [part.observing({**part.evidence, node.name: s}) for s in node.states]
    return ends, others


def _moved(panel, changes):
    return _worked(panel, _inputs(panel, changes))


def _inputs(panel, changes):
    try:
        return panel.changed(changes)
    except Refusal:
        return panel.inputs


def _worked(panel, inputs):
    try:
        return panel if inputs == panel.inputs else type(panel)(inputs, PATHS)
    except Refusal:
        return panel
