from fractions import Fraction

import pytest

from nbcore.messages import Refusal
from nblearn.glossary import read_glossary
from nblearn.loader import load_lesson
from nblearn.panels.forward import ForwardPanel
from nblearn.panels.network import NetworkPanel
from nbresources.lessons import glossary_paths, lesson_paths


@pytest.mark.parametrize(
    ("lesson", "example", "value", "truth"),
    [
        ("13", "night", "story", 0.999 * 0.998 * 0.001 * 0.9 * 0.7),
        ("13", "alarm", "parameters", 10),
        ("13", "calls", "joint", 0.00059224259),
        ("13", "calls", "belief.1", 592242590 / 2084100239),
        ("13", "star", "belief.1", 0.126 / (0.126 + 0.048)),
        ("14", "lawn", "belief.3", 509 / 719),
        ("14", "cause", "independent", "no"),
        ("14", "below", "independent", "no"),
        ("14", "calls", "independent", "yes"),
        ("15", "reject", "kept", 300),
        ("15", "weigh", "weight", 0.099),
        ("15", "weigh", "exact", 33 / 103),
    ],
)
def test_the_lessons_numbers(lesson, example, value, truth):
    path = next(path for path in lesson_paths() if path.name.startswith(lesson))
    chosen = load_lesson(path, {}, read_glossary(glossary_paths())).examples[example]
    found = chosen.panel(chosen.inputs, {}).values.by_name[value]
    assert (found if isinstance(found, str) else float(found.number)) == pytest.approx(truth)


def test_a_click_becomes_an_input_and_the_calculators_table():
    panel = NetworkPanel({"ask": "Rain"}, {})
    changes = panel.picture().observing({"Sprinkler": "yes", "WetGrass": "yes"})
    assert NetworkPanel(panel.changed(changes), {}).table.posteriors[0] == Fraction(33, 103)


def test_the_bars_do_not_give_an_open_question_away():
    panel = NetworkPanel({}, {})
    assert list(panel.picture().beliefs.marginals) == ["Cloudy", "Sprinkler", "Rain", "WetGrass"]
    assert set(panel.hiding(["belief.1"]).picture().beliefs.marginals) == {
        "Sprinkler",
        "Rain",
        "WetGrass",
    }


@pytest.mark.parametrize(
    ("drawn", "hidden", "bars"),
    [
        ("0", [], {"Cloudy": 0.5}),
        ("1", [], {"Cloudy": 0.5, "Sprinkler": 0.1, "Rain": 0.8}),
        ("1", ["yes.3.1"], {"Cloudy": 0.5, "Sprinkler": 0.1}),
    ],
)
def test_a_walks_bars_are_the_chances_that_its_nodes_are_drawn_with(drawn, hidden, bars):
    # With this seed, Cloudy comes out yes.
    picture, _ = ForwardPanel({"drawn": drawn, "seed": "2"}, {}).hiding(hidden).parts("walk")
    assert {name: row[0] for name, row in picture.beliefs.marginals.items()} == bars


def test_drawing_goes_on_where_it_left_off():
    one_row, more = (ForwardPanel({"drawn": drawn}, {}) for drawn in ("4", "9"))
    assert more.say("rows") == "2"
    assert one_row.parts("rows")[0].rows[0] == more.parts("rows")[0].rows[0]
    assert [bool(cell.text) for cell in more.parts("rows")[0].rows[2]] == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"nodes": (("a", "b"), ("b", "a"))}, "cycle"),
        ({"nodes": (("a",), ("b", "c"))}, "no node “c”"),
        ({"nodes": (("a",), ())}, "a name"),
        ({"nodes": (("a",), ("b", "a")), "chances": (("0.5",), ("0.5",))}, "Give it 2"),
        ({"seen": ("Rain",)}, "no state"),
        ({"seen": ("Rain = no", "Sprinkler = no", "WetGrass = yes")}, "impossible"),
    ],
)
def test_faulty_inputs(inputs, words):
    with pytest.raises(Refusal, match=words):
        NetworkPanel(inputs, {})
