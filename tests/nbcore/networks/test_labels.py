import warnings

import pytest

from nbcore import read_table
from nbcore.networks import editing
from nbcore.networks.formats.files import read_network, save_network
from nbcore.networks.learning import learn_tables
from tests.nbcore.networks.support import assert_same
from tests.support import AWKWARD

NET = """net { }
node C1 { label = "Has a pet"; states = ("yes" "no"); }
node C2 { label = "Rooms"; states = ("" ""); subtype = interval; state_values = (1 3 infinity); }
potential (C1) { data = (0.4 0.6); }
potential (C2 | C1) { data = ((0.2 0.8) (0.7 0.3)); }
"""

XDSL = """<smile id="N"><nodes>
<cpt id="Node1"><state id="State0" label="dry"/><state id="State1" label="wet"/>
<probabilities>0.4 0.6</probabilities></cpt></nodes>
<extensions><genie name="Farm"><submodel><node id="Node1"><name>Soil</name></node></submodel>
</genie></extensions></smile>
"""


@pytest.fixture
def read(write):
    def network(text, old="", new=""):
        assert old in text
        return read_network(write(text.replace(old, new), "network.txt"))

    return network


def states(network):
    return {node.name: node.states for node in network}


def ids(network):
    return [(node.id, node.state_ids) for node in network]


def test_hugin_s_labels(read):
    network, notices = read(NET)
    assert states(network) == {"Has a pet": ("yes", "no"), "Rooms": ("1 - 3", "3 - inf")}
    assert (network.arrows, notices) == ((("Has a pet", "Rooms"),), [])


@pytest.mark.parametrize(
    ("kind", "shown"),
    [
        ("interval; state_values = (-infinity 0.50 0.5)", ("-inf - 0.5", "0.5")),
        ("number; state_values = (1 2.5)", ("1", "2.5")),
        ("boolean", ("false", "true")),
        ("interval; state_values = (1 2)", ("state 1", "state 2")),
        ("number; state_values = (1 x)", ("state 1", "state 2")),
        ("label", ("state 1", "state 2")),
    ],
)
def test_hugin_s_unnamed_states(read, kind, shown):
    network, _ = read(NET, "interval; state_values = (1 3 infinity)", kind)
    assert network["Rooms"].states == shown


def test_a_named_interval_keeps_its_name(read):
    assert read(NET, '("" "")', '("few" "")')[0]["Rooms"].states == ("few", "3 - inf")


def test_genie_s_labels(read):
    network, _ = read(XDSL)
    assert (network.name, states(network)) == ("Farm", {"Soil": ("dry", "wet")})


@pytest.mark.parametrize(
    ("listed", "shown"),
    [
        ("<state/><state/><intervals>0 5 inf</intervals>", ("0 - 5", "5 - inf")),
        ('<state id="State0"/><state id="high"/><pointvalues>1 2</pointvalues>', ("1", "high")),
    ],
)
def test_genie_s_numeric_states(read, listed, shown):
    old = XDSL[XDSL.index("<state") : XDSL.index("<prob")]
    assert read(XDSL, old, listed)[0]["Soil"].states == shown


@pytest.mark.parametrize(
    ("label", "names", "is_told"),
    [
        ("", ("C1", "Rooms"), False),
        ("c1", ("c1", "Rooms"), False),
        ("Has a\\npet", ("Has a pet", "Rooms"), False),
        ("Rooms", ("C1", "C2"), True),
        ("c2", ("C1", "Rooms"), True),
        ("x" * 201, ("C1", "Rooms"), True),
    ],
)
def test_a_label_that_cannot_serve_gives_way_to_the_id(read, label, names, is_told):
    network, notices = read(NET, "Has a pet", label)
    assert (network.names, bool(notices)) == (names, is_told)


@pytest.mark.parametrize(
    ("node", "state"), [("Soil", "wet"), ("Node1", "State1"), ("node1", "STATE1")]
)
def test_labels_and_ids_both_find_their_own(read, node, state):
    assert read(XDSL)[0].node_called(node).state_called(state) == "wet"


@pytest.mark.parametrize("ending", [".bif", ".xmlbif"])
@pytest.mark.parametrize("label", ["Has a pet", *AWKWARD, r"\"a\" = {b}; /* c:\\ // d"])
def test_saving_keeps_labels_and_ids(read, tmp_path, ending, label):
    network, _ = read(NET, "Has a pet", label)
    save_network(network, tmp_path / f"saved{ending}")
    loaded, notices = read_network(tmp_path / f"saved{ending}")
    assert_same(loaded, network)
    assert (ids(loaded), loaded.ids[network.names[0]], notices) == (ids(network), "C1", [])


@pytest.mark.parametrize("ending", [".bif", ".xmlbif"])
@pytest.mark.parametrize("name", ["C2", "rooms", "Other"])
def test_saving_keeps_the_names_that_edits_gave(read, tmp_path, ending, name):
    network = editing.rename_node(read(NET)[0], "Has a pet", name)
    network = editing.set_states(network, "Rooms", ["3 - inf", "state 2", "state 1"])
    save_network(network, tmp_path / f"saved{ending}")
    assert_same(read_network(tmp_path / f"saved{ending}")[0], network)


def test_a_new_name_ends_the_id(read):
    network = editing.rename_state(read(XDSL)[0], "Soil", "dry", "arid")
    assert ids(editing.rename_node(network, "Soil", "Earth")) == [(None, {"wet": "State1"})]


@pytest.mark.parametrize("ending", [".bif", ".xmlbif"])
def test_other_programs_read_a_saved_file_by_its_ids(read, tmp_path, ending):
    path = tmp_path / f"saved{ending}"
    assert not save_network(read(XDSL, "Soil", "Soil = {wet}; /* or")[0], path)
    with warnings.catch_warnings(action="ignore"):
        readers = pytest.importorskip("pgmpy.readwrite", reason="needs the benchmark extra")
        pyagrum = pytest.importorskip("pyagrum", reason="needs the benchmark extra")
        reader = readers.BIFReader if ending == ".bif" else readers.XMLBIFReader
        assert reader(str(path)).get_model().states == {"Node1": ["State0", "State1"]}
    path = path.rename(path.with_suffix(ending.replace("xmlbif", "bifxml")))
    assert pyagrum.loadBN(str(path)).names() == {"Node1"}


def test_data_may_go_by_ids(read, write):
    table = read_table(write("Node1,x\nState0,1\nState1,2\nwet,3\nState1,4\n"))
    network, notices = learn_tables(read(XDSL)[0], table, 0)
    assert (network["Soil"].table.tolist(), notices) == ([0.25, 0.75], [])


def test_the_shared_files(shared):
    hugin, _ = read_network(shared / "formats" / "net-labels.net")
    assert states(hugin) == {"Smoker": ("yes", "no"), "Age": ("0 - 18", "18 - 65", "65 - inf")}
    genie, _ = read_network(shared / "formats" / "xdsl-labels.xdsl")
    assert states(genie) == {"Rainfall": ("low", "high"), "Drought": ("State0", "State1")}
    assert genie["Drought"].table.tolist() == [[0, 1], [1, 0]]
