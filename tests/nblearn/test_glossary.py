import re

import pytest

from nblearn.branches import stretches
from nblearn.loader import read_lesson, sources
from nblearn.markup import broken_links, term_keys
from nbresources.lessons import SHORT_PATH, lesson_paths
from tests.nblearn.support import TERMS

LESSONS = {path.stem: read_lesson(path) for path in lesson_paths()}
# A teacher's lesson of version 1 may link to any of these.
RELEASED = """
accuracy balanced-accuracy baseline bayes-rule bayesian-network bernoulli calibration
categorical chain-rule class common-effect conditional-table confusion-matrix cross-validation
d-separation decision-rule density effective-sample-size evidence explaining-away f1
forward-sampling gaussian gibbs-sampling holdout hypothesis independence interval joint kind
least-squares likelihood likelihood-weighting log-loss map marginalization ml naive-bayes
normalizer odds parent poisson posterior precision prevalence prior recall rejection-sampling
roc seed sensitivity smoothing specificity stratified target threshold topological-order
tuned-mode underflow variance version-space weight weighted-vote words
"""


def test_each_term_leads_to_a_step_and_links_to_terms():
    assert set(RELEASED.split()) <= set(TERMS)
    for term in TERMS.values():
        assert term.step in ("", *(step.title for step in LESSONS[term.lesson].steps))
        assert set(term_keys(term.meaning)) <= set(TERMS) and not broken_links(term.meaning)


def spelling(term):
    """Its name without any remark in brackets, in the singular or the plural."""
    name = re.escape(term.name.partition(" (")[0].replace("’", "'"))
    # “Means” is an everyday verb, and a small σ is no Σ.
    name = {"Mean": "(a|the|its|their) mean", "Σ": "(?-i:Σ)"}.get(name, name)
    return re.compile(rf"(?<![\w-]){name}(s|es)?(?![\w-])", re.IGNORECASE)


@pytest.mark.parametrize("way", [list(LESSONS), SHORT_PATH], ids=["course", "short path"])
def test_no_term_is_linked_or_used_before_it_is_taught(way):
    untaught, early = {key: spelling(term) for key, term in TERMS.items()}, []
    for name in way:
        for at, step in enumerate(LESSONS[name].steps):
            for key, term in TERMS.items():
                if term.lesson == name and term.step in ("", step.title):
                    untaught.pop(key, None)
            source = " ".join(text for _, each in sources(step) for text in stretches(each))
            words = re.sub(r"\{[^{}]*\}|\[\[[^|\]]*\|", " ", f"{step.title} {source}")
            words, linked = " ".join(words.replace("’", "'").split()), term_keys(source)
            words = words.replace(LESSONS[name].title, "")  # A lesson may say its own name.
            early += [
                (name, at + 1, key, found and words[max(found.start() - 30, 0) : found.end() + 20])
                for key, pattern in untaught.items()
                if (found := pattern.search(words)) or key in linked
            ]
    assert not early, "\n".join(map(str, early))
