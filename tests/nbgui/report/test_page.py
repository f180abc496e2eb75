from html.parser import HTMLParser

import nbcore
from nbcore import KFold
from nbgui.report import repeat
from nbgui.report.page import report_page
from tests.nbgui.report.support import TARGET
from tests.support import AWKWARD, sample


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.links = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def test_the_report_is_whole_and_self_contained():
    result = nbcore.evaluate(sample("penguins"), "species", KFold(5))
    page = Page(report_page(result))
    text = "\n".join(page.texts)
    assert f"Right on {result.matrix.right} of 344" in text
    for words in ("344 rows", "5 folds", "11 in “sex”", "mean μ", "38.79", repeat.command(result)):
        assert words in text
    assert len(page.links) == 2 + 7
    assert all(link.startswith("data:image/png") for link in page.links)


def test_names_stay_text_in_the_report(awkward_file):
    page = Page(report_page(nbcore.evaluate(awkward_file, TARGET)))
    assert not page.tags & {"b", "i"}
    assert {*AWKWARD, TARGET} <= set(page.texts)
