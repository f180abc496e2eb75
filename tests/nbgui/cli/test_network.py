import subprocess
import sys

import pytest

from nbcore.networks.formats.files import read_network, save_network
from nbcore.networks.network import Network
from nbresources.networks import BURGLARY, SPRINKLER
from tests.nbcore.networks.support import assert_same, married, node
from tests.support import FORMATS

BOTH_CALL = ("--evidence", "JohnCalls=yes", "--evidence", "MaryCalls=yes")


def test_exact_marginals(cli):
    data = cli("network", BURGLARY.path, *BOTH_CALL, "--json").data
    assert data["marginals"]["Burglary"]["yes"] == pytest.approx(0.284172, abs=5e-7)
    assert data["marginals"]["JohnCalls"] == {"yes": 1, "no": 0}
    assert data["probability_of_evidence"] == pytest.approx(0.002084100239)
    out = cli("network", BURGLARY.path, *BOTH_CALL).out
    assert "Burglary    yes    0.284172" in out
    assert "P(evidence) = 0.0020841" in out


@pytest.mark.parametrize("method", ["rejection", "weighting", "gibbs"])
def test_sampling_is_seeded(cli, method):
    command = ("network", SPRINKLER.path, "--evidence", "wetgrass=YES", "--method", method)
    data = cli(*command, "--seed", 3, "--json").data
    assert data["marginals"]["Rain"]["yes"] == pytest.approx(509 / 719, abs=0.03)
    assert data["probability_of_evidence"] == pytest.approx(0.6471, abs=0.02)
    assert data["accepted" if method == "rejection" else "effective_sample_size"] > 500
    assert any("trap" in notice["message"] for notice in data["notices"]) == (method == "gibbs")
    assert cli(*command, "--seed", 3, "--json").data == data


@pytest.mark.parametrize(
    ("more", "independent"),
    [((), True), (("--given", "Alarm", "JohnCalls"), False), (BOTH_CALL, False)],
)
def test_independence(cli, more, independent):
    command = ("network", BURGLARY.path, "--independent", "Burglary", "Earthquake", *more)
    assert cli(*command, "--json").data["independent"] is independent
    assert "Burglary → Alarm ← Earthquake" in cli(*command).out


def test_names_may_hold_an_equals_sign(cli, tmp_path):
    save_network(Network((node("a=b", [], [0.2, 0.8], [">=7", "<7"]),)), tmp_path / "n.bif")
    data = cli("network", tmp_path / "n.bif", "--evidence", "a=b=>=7", "--json").data
    assert data["probability_of_evidence"] == pytest.approx(0.2)


def test_output_converts_or_samples(cli, tmp_path):
    assert cli("network", SPRINKLER.path, "--output", tmp_path / "n.bif").status == 0
    assert_same(read_network(tmp_path / "n.bif")[0], read_network(SPRINKLER.path)[0])
    cli("network", SPRINKLER.path, "--samples", 7, "--output", tmp_path / "rows.csv")
    header, *rows = (tmp_path / "rows.csv").read_text().splitlines()
    assert (header, len(rows)) == ("Cloudy,Sprinkler,Rain,WetGrass", 7)
    assert (
        "never written over"
        in cli("network", tmp_path / "n.bif", "--output", tmp_path / "n.bif").err
    )


def test_too_large_a_network_is_offered_sampling(cli, tmp_path):
    save_network(married(), tmp_path / "large.bif")
    refused = cli("network", tmp_path / "large.bif")
    assert refused.status == 2
    assert "--method weighting" in refused.err
    data = cli(
        "network", tmp_path / "large.bif", "--method", "weighting", "--samples", 500, "--json"
    ).data
    assert data["marginals"]["f0"]["yes"] == pytest.approx(0.5, abs=0.1)


DRY_YET_WET = ("--evidence", "Rain=no", "--evidence", "Sprinkler=no", "--evidence", "WetGrass=yes")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (DRY_YET_WET, "is impossible"),
        ((*DRY_YET_WET, "--method", "gibbs"), "is impossible"),
        (("--evidence", "Snow=yes"), "no node “Snow”"),
        (("--evidence", "Rain=maybe"), "It has “yes” and “no”"),
        (("--evidence", "Rain"), "NODE=STATE"),
        (("--evidence", "Rain=yes", "--evidence", "Rain=no"), "cannot be both"),
        (("--given", "Rain"), "--independent"),
        (("--independent", "Rain", "Rain"), "two different nodes"),
        (("--independent", "Rain", "Cloudy", "--given", "Rain"), "both asked about and given"),
        (("--method", "gibbs", "--samples", "0"), "from 1 to"),
        (("--output", "net.xdsl"), ".xmlbif or .bif"),
    ],
)
def test_refusals(cli, arguments, words):
    outcome = cli("network", SPRINKLER.path, *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert words in outcome.err


def test_it_needs_neither_qt_nor_pandas():
    code = (
        "import sys; from nbgui.cli.main import main; main(['network', sys.argv[1]]); "
        "sys.exit(bool({'PySide6', 'pandas', 'matplotlib'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code, BURGLARY.path], check=False).returncode == 0


@pytest.mark.parametrize("name", ["Time of year", "season"])
def test_a_node_is_shown_by_its_label_and_found_by_its_id_too(cli, write, name):
    text = (FORMATS / "network-garden.xdsl").read_text().replace("Season", "Time of year")
    data = cli("network", write(text, "g.xdsl"), "--evidence", f"{name}=summer", "--json").data
    assert data["marginals"]["Time of year"]["summer"] == 1
    assert list(data["ids"]) == ["Time of year"]
    assert data["ids"]["Time of year"]["id"] == "season"


def test_no_sampled_file_starts_as_a_sylk_file_does(cli, tmp_path):
    save_network(Network((node("ID", [], [0.5, 0.5]),)), tmp_path / "n.bif")
    cli("network", tmp_path / "n.bif", "--output", tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_text().startswith('"ID"')
