import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

import nbcore
from nbcore.insight.explanation import explain_prediction
from nbcore.insight.importance import bar_lengths, importances
from nbcore.model.trained import train_untested
from nbcore.progress import unwatched
from nbcore.reading.reader import as_table
from nbcore.wording import columns
from tests.support import sample

# Days with and without tennis at each value, as in Quinlan's table.
TENNIS = {
    "Outlook": {"sunny": (2, 3), "overcast": (4, 0), "rain": (3, 2)},
    "Humidity": {"high": (3, 4), "normal": (6, 1)},
    "Wind": {"weak": (6, 2), "strong": (3, 3)},
}


def trained(data, target="y", **choices):
    return train_untested(as_table(data), nbcore.Recipe(target, **choices), unwatched)


def test_the_gain_is_the_textbooks():
    frame = pd.DataFrame({"y": ["yes"] * 9 + ["no"] * 5})
    for name, values in TENNIS.items():
        frame[name] = [
            x for side in (0, 1) for x, days in values.items() for _ in range(days[side])
        ]
    result = trained(frame)
    ranked = importances(result)
    for name in TENNIS:
        assert ranked[name].gain.bits == pytest.approx(
            mutual_info_score(frame[name], frame.y) / np.log(2)
        )
    told = {row[0]: row[3] for row in columns.ranking(result.model, ranked)}
    assert told == {"Outlook": "26%", "Humidity": "16%", "Wind": "5%"}
    note = columns.importance_note(result.model, "Humidity", ranked["Humidity"])
    assert "0.152 of 0.940 bits" in note and "luck" in note

    assert "“Outlook” tells most" in columns.leader_note(ranked)

    counts = frame.value_counts().reset_index(name="n")
    assert importances(trained(counts, weights="n"))["Wind"].gain.bits == pytest.approx(
        ranked["Wind"].gain.bits
    )
    half_known = pd.concat([frame, frame.assign(Wind=None)])
    gain = importances(trained(half_known, as_is=["Wind"]))["Wind"].gain
    assert gain.bits == pytest.approx(ranked["Wind"].gain.bits / 2)


@pytest.mark.parametrize("tuned", [False, True])
def test_a_move_is_the_mean_length_of_the_columns_bar_in_the_waterfalls(tuned):
    frame = pd.read_csv(sample("penguins")).iloc[::4]
    result = trained(frame, "species", tuned=tuned)
    predictions = nbcore.predict(result.model, frame)
    lengths = dict.fromkeys(result.model.by_name, 0)
    for row in range(len(frame)):
        why = explain_prediction(predictions, row)
        for each in why.evidence:
            lengths[each.term.name] += min(abs(why.shift(each)), np.log(1000)) / len(frame)
    assert {name: x.move for name, x in importances(result).items()} == pytest.approx(lengths)


def test_noise_and_many_levels_do_not_look_important():
    random = np.random.default_rng(0)
    y = random.integers(2, size=2000)
    frame = pd.DataFrame(
        {
            "y": y,
            "weak": random.normal(0.3 * y),
            "noise": random.normal(size=2000),
            "many": [f"v{code}" for code in random.integers(400, size=2000)],
            "words": [" ".join(map("w{}".format, x)) for x in random.integers(900, size=(2000, 5))],
            "real": [f"v{code}" for code in random.integers(100, size=2000) + 70 * y],
        }
    )
    result = trained(frame, kinds={"many": "categorical", "real": "categorical", "words": "text"})
    ranked = importances(result)
    assert list(ranked)[:2] == ["real", "weak"]
    assert ranked["real"].sound_move == ranked["real"].move
    assert all(ranked[name].gain.share < 0.02 for name in ("noise", "many", "words"))
    shares = [each.influence for each in ranked.values()]
    assert shares == sorted(shares, reverse=True) and sum(shares) == pytest.approx(1)
    assert bar_lengths(ranked) == pytest.approx(np.divide(shares, shares[0]))
    # They do move the odds, which is told, and put down to luck.
    for name in ("many", "words"):
        assert ranked[name].move > ranked["weak"].move
        assert "mostly luck" in columns.importance_note(result.model, name, ranked[name])


def test_tuned_ranks_low_a_column_that_only_repeats_another():
    random = np.random.default_rng(0)
    y = random.integers(2, size=1000)
    source = random.normal(2 * y)
    frame = pd.DataFrame({"y": y, "source": source, "echo": random.normal(source, 0.6)})
    ranked = importances(trained(frame.assign(other=random.normal(0.7 * y)), tuned=True))
    assert list(ranked) == ["source", "other", "echo"]
    assert ranked["echo"].gain.share > 2 * ranked["other"].gain.share


def test_a_figure_that_the_cap_shortens_says_so():
    ranked = importances(trained(sample("iris"), "species"))
    factors = {name[:11]: columns.typical_move(each) for name, each in ranked.items()}
    assert "or more" in factors["petal width"] and "or more" not in factors["sepal width"]


def test_a_perfect_column_is_no_luck_on_few_rows_or_for_a_rare_class():
    random = np.random.default_rng(0)
    for y in (np.repeat(np.arange(12), 3), np.arange(5000) < 10):
        frame = pd.DataFrame({"y": y.astype(str), "x": random.normal(20 * y).round(2)})
        found = importances(trained(frame))["x"]
        assert found.gain.share > 0.95 and found.sound_move > 0.95 * found.move


def test_noise_is_seldom_said_to_matter_most():
    def leader(seed, lean):
        random = np.random.default_rng(seed)
        y = random.integers(2, size=60)
        cells = {f"x{at}": random.choice([*"ab"], 60) for at in range(3)}
        frame = pd.DataFrame(cells).assign(size=random.normal(lean * y).round(2), y=y)
        return columns.leader_note(importances(trained(frame)))

    assert sum("matters most" in leader(seed, 0) for seed in range(20)) <= 2
    assert leader(0, 3) == "“size” matters most."
