import hashlib
import json
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

import nbcore
from nbcore import Recipe, Refusal
from nbcore.insight.explanation import explain_prediction, explain_tested
from nbcore.insight.rates import model_rates
from nbcore.insight.vocabulary import Standing, Vocabulary
from nbcore.insight.waterfall import Waterfall
from nbcore.likelihoods.domains.common_words import COMMON_WORDS
from nbcore.likelihoods.domains.tokens import NEWEST, SPLITTINGS
from nbcore.model.dataset import prepare
from nbcore.model.trained import train_untested
from nbcore.progress import unwatched
from nbcore.reading.reader import as_table
from nbcore.wording import vocabulary as vocabulary_wording
from nbcore.wording.explanation import formula, gist
from nbcore.wording.waterfall import lines
from nbcore.wording.words import repeated_words
from nbgui.cli.main import main
from nbgui.report.repeat import flags
from tests.nbcore.model.support import close
from tests.support import FORMATS

WORDS = ["the", "red", "I'm", "rose", "of", "blue", "sea", "not", *(f"w{n}" for n in range(25))]
PLAIN = Recipe("y", kinds={"t": "text"}, groups=False)
OPTIONS = {
    "pairs": {"word_pairs": True},
    "presence": {"word_presence": True},
    "least": {"least_word_count": 3},
    "ignored": {"ignore_common_words": True, "ignored_words": ["Rose"]},
}
OPTIONS["all"] = {key: value for each in OPTIONS.values() for key, value in each.items()}
OPTIONS["all"] |= {"least_word_count": 2, "ignored_words": ["rose", "red red"]}
ALL = replace(PLAIN, **OPTIONS["all"])


def texts(seed=0, rows=30):
    draw = random.Random(seed)
    odds = [[1 / (1 + abs(at - 3 * y)) for at in range(len(WORDS))] for y in range(3)]
    made = [" ".join(draw.choices(WORDS, odds[y % 3], k=draw.randint(1, 9))) for y in range(rows)]
    return pd.DataFrame({"t": made, "y": [f"c{y % 3}" for y in range(rows)]})


def vectorizer(recipe):
    ignored = [*recipe.ignored_words, *(COMMON_WORDS if recipe.ignore_common_words else ())]
    return CountVectorizer(
        token_pattern=r"[\w']+",
        ngram_range=(1, 1 + recipe.word_pairs),
        binary=recipe.word_presence,
        stop_words=[word for word in ignored if " " not in word],
    )


def peer(recipe, training, test, weights=None):
    """scikit-learn has no least count of occurrences, so the rare words' columns are cut here."""
    counter = vectorizer(recipe)
    counts = counter.fit_transform(training.t).toarray()
    kept = counts.sum(axis=0) >= recipe.least_word_count
    kept &= ~np.isin(counter.get_feature_names_out(), recipe.ignored_words)
    model = MultinomialNB().fit(counts[:, kept], training.y, weights)
    return model.predict_proba(counter.transform(test.t).toarray()[:, kept])


@pytest.mark.parametrize("options", OPTIONS)
def test_folds_and_a_saved_model_equal_scikit_learn(options, tmp_path):
    recipe, frame, new = replace(PLAIN, **OPTIONS[options]), texts(), texts(1)
    result = nbcore.evaluate(frame, recipe, nbcore.KFold(3))
    for fold in range(3):
        own = result.held_out.splits == fold
        test = frame.iloc[result.rows[own]]
        close(result.posteriors[own], peer(recipe, frame.drop(test.index), test))
    nbcore.save_model(result.model, tmp_path / "m.json")
    loaded = nbcore.load_model(tmp_path / "m.json")
    assert loaded.recipe == recipe
    close(nbcore.predict(loaded, new).posteriors, peer(recipe, frame, new))


def test_a_least_count_of_presence_is_min_df():
    frame = texts()
    counter = CountVectorizer(token_pattern=r"[\w']+", ngram_range=(1, 2), binary=True, min_df=3)
    counts = counter.fit_transform(frame.t)
    recipe = replace(PLAIN, word_pairs=True, word_presence=True, least_word_count=3)
    found = nbcore.predict(nbcore.train(frame, recipe), frame).posteriors
    close(found, MultinomialNB().fit(counts, frame.y).predict_proba(counts))


@pytest.mark.parametrize("rows", ["plain", "counts", "shares", "copies"])
@pytest.mark.parametrize("options", ["least", "all"])
def test_leaving_one_out_equals_fitting_again(options, rows):
    recipe, frame = replace(PLAIN, **OPTIONS[options]), texts(2, 12 if rows != "copies" else 24)
    turns = 1 + np.arange(len(frame)) % 4
    if rows == "copies":
        frame, recipe = frame.loc[frame.index.repeat(1 + (turns > 2))], replace(recipe, groups=None)
    elif rows != "plain":
        frame, recipe = (
            frame.assign(n=turns / (7 if rows == "shares" else 1)),
            replace(recipe, weights="n"),
        )
    frame = frame.reset_index(drop=True)
    result = nbcore.evaluate(frame, recipe, nbcore.LeaveOneOut())
    assert result.dataset.rows.are_copies == (rows == "copies")
    for entry, row in list(enumerate(result.rows))[::3]:
        others = frame[frame.t != frame.t[row]] if rows == "copies" else frame.drop(row)
        if rows == "counts":
            others = frame.loc[frame.index.repeat(frame.n - (frame.index == row))]
        expected = peer(recipe, others, frame.loc[[row]], others.n if rows == "shares" else None)
        close(result.posteriors[entry], expected[0])
        close(explain_tested(result, entry).table.posteriors, expected[0])


def test_a_tuned_model_does_without_what_is_left_out(tmp_path):
    frame, recipe = texts(3, 60), replace(ALL, tuned=True, least_word_count=5)
    model = nbcore.train(frame, recipe)
    nbcore.save_model(model, tmp_path / "m.json")
    (stored,) = json.loads((tmp_path / "m.json").read_text())["columns"]
    counts = sum(map(Counter, stored["counts"]), Counter())
    assert min(counts.values()) >= 5
    assert set() < set(stored["points"]) <= counts.keys() - COMMON_WORDS - {"rose"}
    found = nbcore.predict(nbcore.load_model(tmp_path / "m.json"), frame)
    close(found.posteriors, nbcore.predict(model, frame).posteriors, 0)
    bands = model_rates(
        train_untested(as_table(frame), replace(recipe, tuned=False), unwatched), "t"
    ).bands
    assert {band.name for band in bands if band.sort == "word"} == counts.keys()
    cell = explain_prediction(found, 1).evidence[0]
    close(sum(word.logs for word in cell.word_counts), cell.logs)


def test_the_options_leave_the_splits_alone():
    frame = texts(4, 40)
    frame = pd.concat([frame, frame[:12]], ignore_index=True)
    plain, other = (nbcore.evaluate(frame, replace(x, groups=None)) for x in (PLAIN, ALL))
    assert plain.dataset.rows.are_copies
    assert plain.rows.tolist() == other.rows.tolist()


def test_a_model_of_version_1_splits_as_it_did_even_when_saved_again(write, tmp_path):
    document = json.loads((FORMATS / "model-v1.json").read_text())
    document["columns"] = [document["columns"][-1] | {"counts": [{"m": 3, "gt": 1}, {"i": 1}]}]
    model = nbcore.load_model(write(json.dumps(document), "old.json"))
    nbcore.save_model(model, tmp_path / "new.json")
    joints = np.array([0.25 * 0.5 * 3.5 * 1.5 / 5.5**3, 0.75 * 1.5 * 0.5 * 0.5 / 2.5**3])
    for each in (model, nbcore.load_model(tmp_path / "new.json")):
        for text in ("I'm &gt;", "I\u2019m &gt;"):
            found = nbcore.predict(each, pd.DataFrame({"note": [text]}))
            close(found.posteriors[0], joints / joints.sum())
            words = explain_prediction(found, 0).evidence[0].word_counts
            assert [word.word for word in words] == ["i", "m", "gt"]


def test_the_common_words_are_part_of_the_model_format():
    digest = hashlib.sha256(" ".join(sorted(COMMON_WORDS)).encode()).hexdigest()
    assert digest[:8] == "721ddd28"


def test_what_is_explained_is_what_is_counted_and_can_be_ignored():
    draw, splitting = random.Random(0), SPLITTINGS[NEWEST]
    pieces = [
        *"aB'\u2019 -_&;#İß½ﷺ日\u0301",
        " the ",
        "&amp;",
        "&#39;",
        "&fjlig;",
        "&eacute;",
        "gt",
    ]
    for _ in range(500):
        text = "".join(draw.choices(pieces, k=12))
        words = splitting.words(text)
        options = replace(ALL.words, presence=draw.random() < 0.5).with_ignored(words[:1])
        counted = [x.word for x in options.tokens(text, splitting) if x.role == "counted"]
        assert counted == options.counted(words), text
        assert set(counted) <= set(options.with_ignored(counted).ignored), text


def explained(text, **options):
    frame = pd.DataFrame({"t": ["red red rose", "the red sea", "blue sea"], "y": list("aab")})
    model = nbcore.train(frame, replace(PLAIN, **options))
    found = explain_prediction(nbcore.predict(model, pd.DataFrame({"t": [text]})), 0)
    shown = [line.value for line in lines(Waterfall(found, 20))[1:-1]]
    return found, shown, formula(found.evidence[0])


def test_an_explanation_says_how_often_a_word_counted():
    text = "Sea, the RED red zebra red"
    found, shown, working = explained(text, ignored_words=["the"])
    assert shown == ["“red” 3 times", "“sea”"]
    assert "the word “red” 3 times" in gist(found)
    assert working.general == "P(text | class) = P(“red” | class)³ × P(“sea” | class)"
    assert working.worked[0].startswith("(0.444)³ × 0.222 = 0.0195")
    assert "ignores 1 word of this text. Training knew 4 of its 5 other words" in working.remark
    found, shown, working = explained(text, word_presence=True, word_pairs=True)
    assert {"“red” counts once", "“the red”"} <= set(shown)
    assert "“red” 3 times, but a word counts only once" in repeated_words(found.evidence[0])
    assert "and 2 of its 5 pairs" in working.remark
    assert "³" not in working.general
    close(sum(move.shift for move in found.moves), found.shift(found.evidence[0]))
    assert "all its words are ignored" in explained("the", ignore_common_words=True)[2].general
    assert "too seldom" in explained("rose", least_word_count=2)[2].general


def test_the_command_line_takes_the_options_and_lists_the_words(write, tmp_path, capsys):
    table, model = write(texts().to_csv(index=False)), str(tmp_path / "m.json")
    recipe = replace(ALL, word_presence=False)
    assert not main(["train", str(table), *flags(recipe), "--output", model])
    assert nbcore.load_model(model).recipe == recipe
    explaining = ["predict", model, str(write("t\nblue the blue\n", "new.csv")), "--explain", "1"]
    main(explaining)
    assert ["“blue”", "twice"] in [x.split()[:2] for x in capsys.readouterr().out.splitlines()]
    main([*explaining, "--json"])
    word = json.loads(capsys.readouterr().out)["explanation"]["terms"][0]["words"][0]
    assert (word["word"], word["times"]) == ("blue", 2)


def test_bad_and_idle_options():
    for bad in ({"least_word_count": 0}, {"least_word_count": 1.5}, {"ignored_words": ["a b c"]}):
        with pytest.raises(Refusal, match=r"least count|neither a word"):
            replace(PLAIN, **bad)
    idle = replace(PLAIN, ignored_words=["e-mail", "red rose"], least_word_count=999)
    said = " ".join(each.message for each in nbcore.train(texts(), idle).notices)
    for words in ("“e-mail” changes nothing", "pairs are not counted", "Lower the least count"):
        assert words in said
    numbers = nbcore.train(texts().assign(t=np.arange(30) % 7 / 2), replace(ALL, kinds={}))
    assert "were not used" in " ".join(each.message for each in numbers.notices)


def test_a_word_speaks_for_the_class_where_it_is_most_frequent():
    frame = pd.DataFrame(
        {"t": ["win a b c d", "win a b c d", "win a"], "y": ["ham", "ham", "spam"]}
    )
    dataset = prepare(as_table(frame), replace(PLAIN, groups=False))
    found = Vocabulary.of(dataset.columns["t"], dataset.rows, PLAIN.words, unwatched)
    assert [found.leaders[found.codes[word]] for word in ("win", "b")] == [1, 0]
    assert [found.leads[found.codes[word]] for word in ("win", "b")] == [(1 / 2) / (2 / 10), np.inf]


@pytest.mark.parametrize("options", OPTIONS)
def test_the_vocabulary_in_use_is_the_models(options):
    frame = texts(5).assign(n=1 + np.arange(30) % 3)
    recipe = replace(PLAIN, weights="n", **OPTIONS[options])
    dataset, words = prepare(as_table(frame), recipe), recipe.words
    found = Vocabulary.of(dataset.columns["t"], dataset.rows, words, unwatched)
    fit, used = dataset.learners["t"].fit(), found.found("", words, True)
    known = np.flatnonzero(fit.seen)
    counts = {found.words[code]: found.counts[code] for code in used}
    assert counts == {fit.vocabulary.texts[code]: fit.overall[code] for code in known}
    assert [found.words[code] for code in found.alphabetical_ranks().argsort()] == sorted(
        found.words
    )


def test_the_vocabulary_keeps_what_is_left_out_in_sight():
    frame = pd.DataFrame({"t": ["the red rose", "red redder sea", "I'm red"], "y": list("aab")})
    words = replace(ALL.words, ignored=("rose", "gone"))
    dataset = prepare(as_table(frame), PLAIN)
    found = Vocabulary.of(dataset.columns["t"], dataset.rows, words, unwatched)
    standings = dict(zip(found.words, found.standings(words), strict=True))
    assert [Standing(standings[x]).name for x in ("red", "sea", "the", "rose", "gone")] == [
        *("USED", "RARE", "COMMON", "PICKED", "PICKED")
    ]
    assert found.words[found.found(" REDDER", words)[0]] == "redder"
    assert [found.words[code] for code in found.found("i\u2019", words)] == ["i'm"]
    summary = vocabulary_wording.summary(found, words, found.standings(words))
    assert summary == "In use: 1 of 6 words and 0 of 2 pairs."
    more = words.with_ignored(["sea"])
    assert found.standings(more)[found.codes["redder sea"]] == Standing.PARTED
    assert not found.serves(more)
    assert found.serves(words.with_ignored(["redder sea"]))
