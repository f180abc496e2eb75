import re

import pytest

from tests.support import sample


def test_a_pdf(cli, request, tmp_path):
    pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
    request.getfixturevalue("qapp")
    path = tmp_path / "report.pdf"
    assert cli("evaluate", sample("picnics"), "--target", "picnic", "--report", path).status == 0
    assert path.read_bytes().startswith(b"%PDF")
    assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) >= 2
