import re

import pytest

from nbcore.messages import Refusal
from nblearn.panels import PANELS
from tests.nblearn.support import PATHS, load
from tests.support import ROOT

FROZEN = ROOT / "tests" / "formats" / "lesson-v1.toml"


def test_the_frozen_lesson_and_the_manuals_example_open(write):
    assert [step.title for step in load(FROZEN).steps] == ["One <i>cookie</i>", "No panel"]
    example = re.search("```toml\n(.*?)```", (ROOT / "docs/lessons.md").read_text("utf-8"), re.S)[1]
    assert load(write(example.replace("\n", "\r\n"), "a.toml", "utf-8-sig")).title == "Two bowls"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 3", "later version"),
        ("version = 1", "", "gives no version"),
        ('"nbgui lesson"', '"other"', "not an nbgui lesson"),
        ("summary =", "summary", "not valid TOML.*line 5"),
        ("summary =", "sumary =", "Did you mean “summary”"),
        ('"evidence"', '"os.system"', "example “bowls”: There is no panel"),
        ('"3/4"', '"7"', "example “bowls”: The likelihood of “vanilla”"),
        ('"3/4"', '"1e-9999"', "too many decimals"),
        ('["vanilla"]', '"vanilla"', "“seen”: It must be a list"),
        ('["1/2", "1/2"]]', '["1/2"]]', "Row 2 of “likelihoods” has 1 item"),
        ("{prior.1:%}", "{prior.9}", "step 1, “text”: There is no value “prior.9”"),
        ("{prior.1:%}", "{x.__class__()}", "does not name a value"),
        ("[[prior|", "[[prio|", "no glossary term “prio”"),
        ('"table",', '"tabel",', "step 1, “show”.*Did you mean “table”"),
        ('answer = "a half"', 'answer = "half"', "step 2, question.*not a choice"),
        ('hint = "Think of a cake."', "", "step 2, question: “hint” is missing"),
        ("needs no example.", "{prior.1}", "needs an example"),
        ("No panel", "One <i>cookie</i>", "step 2: .*also an earlier step's title"),
        ('["vanilla"]', "[" * 5000 + "]" * 5000, "nested too deeply"),
        ("summary =", "a." * 50_000 + "a =", "nested too deeply"),
        ("Which bowl", "x" * 200_000, "larger than 200,000 bytes"),
    ],
    ids=lambda text: text[:12],
)
def test_a_faulty_lesson_is_refused_with_place_and_cause(write, old, new, message):
    with pytest.raises(Refusal, match=f"^“bad.toml”.*{message}"):
        load(write(FROZEN.read_text("utf-8").replace(old, new, 1), "bad.toml"))


def test_other_files_are_refused(write, tmp_path):
    for path, message in ((write(b"a\n\xff", "b.toml"), "Line 2"), (tmp_path, "no such file")):
        with pytest.raises(Refusal, match=message):
            load(path)
    with pytest.raises(Refusal, match="cannot be the sample"):
        PANELS["classifier"]({"sample": str(PATHS["iris.csv"])}, PATHS)


@pytest.mark.parametrize(
    ("link", "cure"),
    [
        ("[[Prior]]", "Write [[prior]]"),
        ("[[Bayes rule|it]]", "Write [[bayes-rule]]"),
        ("[[two words]]", "links to no glossary term"),
        ("[[prior|{name.1}]]", "[[prior|plain words]]"),
        ("[[ prior ]]", "Write [[prior]]"),
        ("[[prior]", "Write [[prior]]"),
        ("[[]]", "Name a term by its key"),
    ],
)
def test_a_broken_link_is_refused_or_in_version_1_reported(write, link, cure):
    source = FROZEN.read_text("utf-8").replace("[[prior|first belief]]", link)
    (doubt,) = load(write(source, "old.toml")).doubts
    assert doubt.startswith(f"“old.toml”, step 1, “text”: “{link}”") and cure in doubt
    with pytest.raises(Refusal, match=re.escape(cure)):
        load(write(source.replace("version = 1", "version = 2"), "new.toml"))
