import pytest

from nbcore.networks.formats.files import read_network


@pytest.fixture(scope="module")
def standard(shared):
    return {path.stem: read_network(path)[0] for path in (shared / "networks").glob("*.bif")}
