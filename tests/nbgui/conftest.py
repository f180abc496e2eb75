import pytest

from tests.support import awkward_frame


@pytest.fixture
def awkward_file(write):
    return write(awkward_frame().to_csv(index=False, sep="\t"), "it's $HOME & more.tsv")
