import re

from nbgui.report.pdf import as_pdf


def test_a_pdf_starts_a_page_only_where_a_section_needs_or_asks_for_one(qapp):
    def pages(html):
        return len(re.findall(rb"/Type /Page\b", as_pdf(html)))

    section = "<h2>Title</h2>" + "<p>line</p>" * 24
    assert pages("<h1>One</h1><h2>Two</h2>") == 1
    assert pages('<h1>One</h1><h2 style="page-break-before: always">Two</h2>') == 2
    assert pages(section) == 1
    assert pages(section * 6) == 6
