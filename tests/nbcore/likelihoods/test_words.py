from fractions import Fraction

import pandas as pd
import pytest
from sklearn import naive_bayes
from sklearn.feature_extraction.text import CountVectorizer

from nbcore.likelihoods.domains.tokens import NEWEST, SPLITTINGS
from tests.nbcore.model.support import close, posteriors
from tests.support import sample

words = SPLITTINGS[NEWEST].words


def check_against_multinomial(texts, truth):
    counts = CountVectorizer(analyzer=words).fit_transform(texts)
    expected = naive_bayes.MultinomialNB().fit(counts, truth).predict_proba(counts)
    close(posteriors(pd.DataFrame({"text": texts, "y": truth})), expected)


def test_words():
    frame = pd.read_csv(sample("messages"))
    check_against_multinomial(frame.message, frame.label)


def test_words_of_real_messages(shared):
    lines = (shared / "real" / "SMSSpamCollection").read_text("utf-8").rstrip("\n").split("\n")
    truth, texts = zip(*(line.split("\t") for line in lines), strict=True)
    check_against_multinomial(texts, truth)


def test_chinese_beijing():
    texts = [
        "Chinese Beijing Chinese",
        "Chinese Chinese Shanghai",
        "Chinese Macao",
        "Tokyo Japan Chinese",
    ]
    frame = pd.DataFrame({"t": texts, "y": ["China"] * 3 + ["other"]})
    new = {
        "t": [
            "Chinese Chinese Chinese Tokyo Japan",
            "japan, chinese TOKYO chinese zebra chinese",
            "zebra",
        ]
    }
    exact = float(Fraction(4782969, 6934265))
    close(posteriors(frame, new, kinds={"t": "text"})[:, 0], [exact, exact, 0.75])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ЖАРА, Kälte & E\u0301TÉ", ["жара", "kälte", "été"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("日本語 ok", ["日本語", "ok"]),
        ("今天天气很好", list("今天天气很好")),
        ("I'm 'sure' the dogs' rock'n'roll", ["i'm", "sure", "the", "dogs", "rock'n'roll"]),
        ("I\u2019m I\u2018m I\u02bcm I&#39;m I&rsquo;m I&#x2019;m", ["i'm"] * 6),
        ("&lt;#&gt; a&amp;b &amp;gt; &GT; x&NBSP;y caf&eacute;", ["a", "b", "x", "y", "café"]),
        ("R&D; ?a=1&copy=2 &nosuch; gt &#0;", ["r", "d", "a", "1", "copy", "2", "nosuch", "gt"]),
    ],
)
def test_words_in_any_script(text, expected):
    assert words(text) == expected
    spans = SPLITTINGS[NEWEST].spans(text)
    assert [word for *_, word in spans] == expected
    assert [words(text[start:end]) for start, end, _ in spans] == [[each] for each in expected]
