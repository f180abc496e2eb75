from nblearn.loader import read_lesson
from nblearn.markup import term_keys
from nbresources.lessons import lesson_paths
from tests.nblearn.support import TERMS


def test_each_term_leads_to_a_step_and_links_to_terms():
    lessons = {path.stem: read_lesson(path) for path in lesson_paths()}
    for term in TERMS.values():
        assert term.step in ("", *(step.title for step in lessons[term.lesson].steps))
        assert set(term_keys(term.meaning)) <= set(TERMS)
