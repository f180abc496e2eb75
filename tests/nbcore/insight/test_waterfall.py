import math

import pandas as pd
import pytest
from scipy import special

import nbcore
from nbcore import Recipe
from nbcore.insight.waterfall import Waterfall
from nbcore.wording import waterfall as wording
from nbcore.wording.explanation import gist, headline
from tests.nbcore.insight.support import explained

# Of 4 “yes” and 4 “no”, sky = sun in 3 and 1, wind = calm in 1 and 2, ice = thick in 0 and 2.
DAYS = pd.DataFrame(
    {
        "sky": ["sun"] * 3 + ["rain"] + ["sun"] + ["rain"] * 3,
        "wind": ["calm"] + ["gusty"] * 3 + ["calm"] * 2 + ["gusty"] * 2,
        "ice": ["thin"] * 6 + ["thick"] * 2,
        "go": ["yes"] * 4 + ["no"] * 4,
    }
)


def waterfall_of(most=7, threshold=0.5, **case):
    model = nbcore.train(DAYS, Recipe("go", smoothing=0, positive="yes", threshold=threshold))
    return Waterfall(explained(model, **case), most)


def shown(waterfall):
    return [(it.name, it.value, it.factor, it.so_far) for it in wording.lines(waterfall)]


def test_the_lines_agree_with_counting():
    assert shown(waterfall_of(sky="sun", wind="calm")) == [
        ("Prior", "before any evidence", "", "50.0%"),
        ("sky", "sun", "× 3", "75.0%"),
        ("wind", "calm", "÷ 2", "60.0%"),
        ("ice", "unknown", "", "60.0%"),
        ("Posterior", "after all of it", "", "60.0%"),
    ]
    lumped = waterfall_of(2, sky="sun", wind="calm")
    assert shown(lumped)[2] == ("2 other columns", "combined", "÷ 2", "60.0%")


def test_what_rules_a_class_out_comes_last_and_runs_to_the_edge():
    waterfall = waterfall_of(sky="sun", ice="thick")
    assert shown(waterfall)[1] == ("sky", "sun", "÷ 3", "25.0%")
    assert shown(waterfall)[-2] == ("ice", "thick", "rules out “yes”", "100%")
    assert [*map(wording.tick, next(waterfall.tick_sets()))][-2:] == ["60%", "100%"]
    assert headline(waterfall.explanation, "It") == "It is predicted “no” at 100%."
    assert waterfall.place(waterfall.prior) < waterfall.place(waterfall.posterior) == 1


def test_a_threshold_moves_the_boundary_and_is_told():
    waterfall = waterfall_of(threshold=0.2, sky="rain")
    assert waterfall.boundary == pytest.approx(special.logit(0.2))
    assert "“yes” needs 20.0%" in wording.footnote(waterfall)
    assert headline(waterfall.explanation, "It") == "It is predicted “yes” at 25.0%."
    assert "“no” is likelier, but the threshold for “yes” is 20.0%" in gist(waterfall.explanation)


@pytest.mark.parametrize("x", ["5.5", "5.6", "7", "40", "1e6", "1e150"])
def test_any_odds_get_an_axis_with_true_labels(x):
    frame = pd.DataFrame({"x": [0.1, 1.2, 2.3, 8.7, 9.8, 10.9], "y": list("aaabbb")})
    waterfall = Waterfall(explained(nbcore.train(frame, "y"), x=x), 7)
    sets = list(waterfall.tick_sets())
    assert sets[-1] == [0]
    for ticks in sets:
        assert len(set(map(wording.tick, ticks))) == len(ticks) <= 17
        for value, label in zip(ticks, map(wording.tick, ticks), strict=True):
            if label.endswith("%"):
                assert special.logit(float(label[:-1]) / 100) == pytest.approx(value, abs=0.02)
    assert wording.tick(-12 * math.log(10)) == "1 to 10¹²"
    assert "100%" not in headline(waterfall.explanation, "It")
    assert "nan" not in str(wording.lines(waterfall))
