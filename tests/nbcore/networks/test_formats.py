import gzip
import random
import re
import warnings
from dataclasses import replace

import numpy as np
import pytest

from nbcore.messages import Refusal
from nbcore.networks import limits
from nbcore.networks.exact import infer
from nbcore.networks.formats.files import read_network, save_network
from nbcore.networks.formats.labels import identified
from nbcore.networks.network import Network
from tests.nbcore.networks.support import assert_same, node, random_network
from tests.support import AWKWARD, FORMATS

ENDINGS = [".bif", "-tables.bif", ".xmlbif", ".net", ".xdsl"]

LAWN = [[[0.91, 0.09], [0.42, 0.58]], [[0.73, 0.27], [0.14, 0.86]], [[0.95, 0.05], [0.66, 0.34]]]

GARDEN = Network(
    (
        node("season", [], [0.2, 0.3, 0.5], ["spring", "summer", "autumn"]),
        node("hose", ["season"], [[0.25, 0.75], [0.6, 0.4], [0.1, 0.9]], ["on", "off"]),
        node("lawn", ["season", "hose"], LAWN, ["wet", "dry"]),
    )
)


def garden(ending):
    return FORMATS / f"network-garden{ending}"


def read_by_ids(path):
    network, notices = read_network(path)
    return identified(network)[0], notices


@pytest.fixture
def altered(write):
    """Reads a garden file with some of its text replaced."""

    def read(ending, *pairs, encoding="utf-8"):
        text = garden(ending).read_text()
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return read_by_ids(write(text, f"garden{ending}", encoding))

    return read


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_format_has_its_own_order_of_values(ending):
    network, notices = read_by_ids(garden(ending))
    assert_same(network, GARDEN)
    assert network["season"].position == (None if ending == ".bif" else (200, 10))
    assert not notices


def read_by_pgmpy(path):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        readers = pytest.importorskip("pgmpy.readwrite", reason="needs the benchmark extra")
        name = {".bif": "BIF", ".xmlbif": "XMLBIF", ".net": "NET", ".xdsl": "XDSL"}[path.suffix]
        tables = getattr(readers, f"{name}Reader")(str(path)).get_model().get_cpds()
    return Network(
        tuple(
            node(
                t.variable, t.variables[1:], np.moveaxis(t.values, 0, -1), t.state_names[t.variable]
            )
            for t in tables
        )
    )


@pytest.fixture
def pyagrum():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return pytest.importorskip("pyagrum", reason="needs the benchmark extra")


@pytest.mark.parametrize("ending", ENDINGS)
def test_pgmpy_reads_each_file_the_same(ending):
    assert_same(read_by_pgmpy(garden(ending)), read_by_ids(garden(ending))[0])


@pytest.mark.parametrize("ending", [".bif", ".xmlbif"])
def test_pgmpy_reads_what_is_saved(ending, tmp_path):
    network = random_network(7, 8, fewest_states=2)
    save_network(network, tmp_path / f"saved{ending}")
    assert_same(read_by_pgmpy(tmp_path / f"saved{ending}"), network)


@pytest.mark.parametrize("saved", [".bif", ".bifxml"])
@pytest.mark.parametrize("ending", [".bif", ".bifxml", ".net", ".xdsl"])
def test_a_round_trip_through_pyagrum(saved, ending, pyagrum, tmp_path):
    save_network(GARDEN, tmp_path / f"ours{saved}")
    pyagrum.saveBN(pyagrum.loadBN(str(tmp_path / f"ours{saved}")), str(tmp_path / f"back{ending}"))
    assert_same(read_network(tmp_path / f"back{ending}")[0], GARDEN, 1e-6)


def test_an_xdsl_from_pyagrum_has_its_parents_the_other_way_round(altered):
    network, (notice,) = altered(".xdsl", "season hose", "hose season", '"GeNIe"', '"aGrUM 3.3.1"')
    assert_same(network, GARDEN)
    assert "pyAgrum" in notice.message


@pytest.mark.parametrize("ending", [".bifxml", ".net", ".xdsl"])
def test_asia_is_the_same_in_every_format(ending, shared):
    folder = shared / "networks"
    assert_same(read_network(folder / f"asia{ending}")[0], read_network(folder / "asia.bif")[0])


@pytest.mark.parametrize("ending", [".bif", ".xmlbif"])
def test_saving_then_loading_changes_nothing(ending, tmp_path):
    path = tmp_path / f"saved{ending}"
    for seed in range(25):
        network = random_network(seed, zeros=0.2)
        save_network(network, path)
        loaded, _ = read_network(path)
        assert_same(loaded, network)
        assert (loaded.names, loaded.arrows) == (network.names, network.arrows)
        if ending == ".xmlbif":
            assert [each.position for each in loaded] == [each.position for each in network]


@pytest.mark.parametrize("ending", [".bif", ".xmlbif"])
def test_any_name_survives_saving(ending, tmp_path):
    texts = [*AWKWARD, "a  b", 'say "x"', "c:\\", "//", "/*", "(a, b]", ";", "|", "table", "&amp;"]
    even = np.full((len(texts), len(texts)), 1 / len(texts))
    children = (node(text, texts[:1], even, texts) for text in texts[1:])
    network = Network((node(texts[0], [], even[0], texts), *children), "<my> net")
    notices = save_network(network, tmp_path / f"odd{ending}")
    assert_same(read_network(tmp_path / f"odd{ending}")[0], network)
    assert bool(notices) == (ending == ".bif")


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "kept.bif"
    save_network(GARDEN, path)

    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(Refusal, match="No space left"):
        save_network(replace(GARDEN, nodes=GARDEN.nodes[:1]), path)
    assert_same(read_network(path)[0], GARDEN)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("ending", "pairs"),
    [
        (".bif", ("\n", "\r\n")),
        (".bif", ("\n", "\r")),
        (".bif", ("(autumn, off)", "default")),
        (".bif", ("0.75;", "/* the\nrest */ 7.5E-1; // of it")),
        (".bif", ("garden {", "my garden { property author (me), you;")),
        (".net", ("node hose", "% a comment\ndiscrete node hose", "(season |)", "( season )")),
        (".xmlbif", ("VARIABLE", "variable", "0.42", "<!-- off --> 0.42")),
    ],
)
def test_other_spellings_of_the_same_network(ending, pairs, altered):
    assert_same(altered(ending, *pairs)[0], GARDEN)


@pytest.mark.parametrize(
    ("ending", "encoding"),
    [(".bif", "utf-16"), (".bif", "utf-8-sig"), (".net", "cp1252"), (".xdsl", "latin-1")],
)
def test_encodings(ending, encoding, altered):
    assert altered(ending, "summer", "été", encoding=encoding)[0]["season"].states[1] == "été"


@pytest.mark.parametrize(
    ("declared", "encoding", "state"),
    [
        ("windows-1250", "cp1250", "chuť"),
        ("ISO-8859-2", "iso8859-2", "łąka"),
        ("KOI8-R", "koi8-r", "лето"),
        ("Shift_JIS", "shift_jis", "夏"),
        ("GB2312", "gb2312", "夏天"),
        ("UTF-16", "utf-16", "été"),
        ("UTF-16", "utf-16-be", "été"),
        ("UTF-8", "utf-16", "été"),
        ("ISO-8859-1", "utf-8-sig", "été"),
    ],
)
def test_xml_obeys_its_declaration_or_its_byte_order_mark(declared, encoding, state, altered):
    network, notices = altered(".xmlbif", "UTF-8", declared, "summer", state, encoding=encoding)
    assert (network["season"].states[1], notices) == (state, [])


def test_xml_that_is_not_in_its_declared_encoding_is_refused(altered):
    with pytest.raises(Refusal, match=r"Line \d+: the text is not valid UTF-8"):
        altered(".xmlbif", "summer", "été", encoding="cp1252")


def test_the_shared_file_in_a_code_page(shared):
    assert read_network(shared / "formats" / "xml-cp1250.xmlbif")[0].names == ("chuť",)


INTERVALS = ["(0_40]", "[0_40)", "(0,40]", "[0, 40)", "(0, 40)", "]0;40]", "[0;40[", "'(-inf-5.5]'"]


@pytest.mark.parametrize("gap", [", ", ",", " "])
@pytest.mark.parametrize("state", INTERVALS)
def test_lists_of_intervals(state, gap, altered, tmp_path):
    other = state.replace("0", "1")
    network, _ = altered(
        ".bif",
        *("spring, summer, autumn", gap.join(["spring", "summer", "autumn"])),
        *("(summer, off)", f"( summer{gap}off )", "summer", state, "off", other),
    )
    assert (network["season"].states[1], network["hose"].states[1]) == (state, other)
    assert network["lawn"].table.tolist() == LAWN
    save_network(network, tmp_path / "saved.bif")
    assert_same(read_network(tmp_path / "saved.bif")[0], network)


@pytest.mark.parametrize(
    "state", ["<5", ">=7.5", "12+", "Asy/Patch", "high summer", "a)", "hot (dry)", "x[1]"]
)
def test_states_that_are_no_identifiers(state, altered):
    network, _ = altered(".bif", "summer", state)
    assert network["season"].states[1] == state
    assert network["lawn"].table.tolist() == LAWN


def test_the_content_tells_the_format(write):
    assert_same(read_network(write(garden(".xmlbif").read_bytes(), "weka.bif"))[0], GARDEN)


@pytest.mark.parametrize("ending", [".net", ".xmlbif"])
def test_a_gzipped_file(ending, write):
    packed = write(gzip.compress(garden(ending).read_bytes()), f"garden{ending}.gz")
    assert_same(read_by_ids(packed)[0], GARDEN)


def test_a_web_address_in_a_property_hides_no_row(altered):
    noted = "default 0.5, 0.5; property from = http://example.org;\n(summer) 0.6, 0.4;"
    assert_same(altered(".bif", "(summer) 0.6, 0.4;", noted)[0], GARDEN)


def test_a_deterministic_node(altered):
    hose = re.search(r'<cpt id="hose">.*?</cpt>', garden(".xdsl").read_text(), re.DOTALL)[0]
    certain = re.sub("<prob.*ties>", "<resultingstates>off on off</resultingstates>", hose)
    network, _ = altered(".xdsl", hose, certain.replace("cpt", "deterministic"))
    assert network["hose"].table.tolist() == [[0, 1], [1, 0], [0, 1]]


def test_a_rounded_row_is_scaled_with_a_notice(altered):
    network, (notice,) = altered(".bif", "0.2, 0.3, 0.5", "0.33, 0.33, 0.33")
    np.testing.assert_allclose(network["season"].table, [1 / 3] * 3)
    assert "“season”" in notice.message


LOOP = ("( season ) {\n  table 0.2, 0.3, 0.5;", "( season | lawn ) {\n  default 0.2, 0.3, 0.5;")

ENTITY = '<!ENTITY more "spring">'


@pytest.mark.parametrize(
    ("ending", "pairs", "line", "words"),
    [
        (".bif", LOOP, 21, "lawn → season.* form a cycle"),
        (
            ".bif",
            ("0.14, 0.86", "0.14, 0.8"),
            26,
            "“lawn” given season = summer, hose = off.* 0.94",
        ),
        (".bif", ("0.6, 0.4", "0, 0"), 18, "“hose” given season = summer add up to 0"),
        (".bif", ("0.6, 0.4", "0.6, 0.3, 0.1"), 18, "“hose” has 3 numbers. Give it 2"),
        (".bif", ("0.6, 0.4", "1.6, -0.6"), 18, "“hose” holds “1.6”"),
        (".bif", ("0.6, 0.4", "nan, 0.4"), 18, "“hose” holds “nan”"),
        (".bif", ("0.6, 0.4", "0,6, 0,4"), 18, "“hose” holds “6”"),
        (".bif", ("hose | season", "hose | month"), 16, "“hose” has the unknown parent “month”"),
        (".bif", ("lawn | season, hose", "lawn, season | hose"), 21, "found “[|]”"),
        (".bif", ("(summer) 0.6, 0.4;", ""), 16, "no row for “hose” given season = summer"),
        (".bif", ("(summer) ", "(spring) "), 18, "“hose” was already given on line 17"),
        (".bif", ("(summer) ", "(winter) "), 18, "“winter”, which is no state of “season”"),
        (".bif", ("(summer) ", "(summer "), 18, "found “;” where “[)]” belongs"),
        (".bif", ("0.6, 0.4;", "0.6, 0.4"), 19, "found “[(]” where “;” belongs"),
        (".bif", ("[ 3 ]", "[ 4 ]"), 5, "“season” declares 4 states but lists 3"),
        (".bif", ("discrete [ 3 ]", "continuous"), 5, "“season” is of the type “continuous”"),
        (".bif", ("variable lawn", "variable hose"), 10, "“hose” was already given on line 7"),
        (".bif", ("0.34;\n}\n", "0.3"), 27, "ends in the middle"),
        (".bif", ("wet, dry", '"wet, dry'), 11, "never closed"),
        ("-tables.bif", (" 0.4 0.9", ""), 17, "“hose” has 4 numbers. Give it 6"),
        (".net", ("(0.14 0.86)", "(0.14 0.68)"), 23, "“lawn” given season = summer, hose = off"),
        (".net", ("node hose", "decision hose"), 9, "“hose” is of the type “decision”"),
        (".net", ("node hose", "continuous node hose"), 9, "“hose” is of the type “continuous”"),
        (".net", ("data = (0.2 0.3 0.5)", "model_data = (Binomial(2, 0.5))"), 15, "expression"),
        (".net", ("(0.2 0.3 0.5)", "(" * 50 + "1" + ")" * 50), 16, "nested over 40"),
        (".xmlbif", ("0.14 0.86", "0.14 0.68"), 21, "“lawn” given season = summer, hose = off"),
        (".xmlbif", ("0.66 0.34", ""), 20, "“lawn” has 10 numbers. Give it 12"),
        (".xmlbif", ("<GIVEN>hose", "<GIVEN>pipe"), 17, "“lawn” has the unknown parent “pipe”"),
        (".xmlbif", ('nature"><NAME>lawn', 'utility"><NAME>lawn'), 14, "“lawn” is of the type"),
        (
            ".xmlbif",
            ("<!ELEMENT BIF (NETWORK)*>", ENTITY, ">spring<", ">&more;<"),
            3,
            "never expanded",
        ),
        (".xmlbif", ("<NAME>garden</NAME>", "<a>" * 50), 7, "nested 40 deep"),
        (".xmlbif", ("</NETWORK>", ""), 26, "XML is damaged"),
        (".xmlbif", ("UTF-8", "no-such"), 1, "encoding"),
        (".xdsl", ("cpt", "noisymax"), 4, "“season” is of the type “noisymax”"),
        (".xdsl", (">season hose<", ">season lawn<"), 15, "lawn → lawn form a cycle"),
    ],
)
def test_a_fault_is_refused_by_name_and_line(ending, pairs, line, words, altered):
    with pytest.raises(Refusal, match=f"was not opened. Line {line}: .*{words}"):
        altered(ending, *pairs)


def test_an_external_entity_is_not_fetched(altered, write):
    outside = write("spring", "outside.txt")
    entity = f'<!ENTITY more SYSTEM "{outside.as_uri()}">'
    with pytest.raises(Refusal, match="never expanded"):
        altered(".xmlbif", "<!ELEMENT BIF (NETWORK)*>", entity, ">spring<", ">&more;<")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "no nodes"),
        (b"<html/>", "not as a network"),
        (bytes(range(256)) * 9, "not text"),
        (b"a,b\n1,2\n", "Line 1: found “a”"),
    ],
    ids=["empty", "page", "binary", "table"],
)
def test_a_file_that_is_no_network(content, words, write):
    with pytest.raises(Refusal, match=words):
        read_network(write(content, "other.bif"))


def test_a_file_that_is_absent_or_too_long(tmp_path):
    path = tmp_path / "long.bif"
    with pytest.raises(Refusal, match="Could not read"):
        read_network(path)
    with path.open("wb") as stream:
        stream.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(Refusal, match="limit of 32 MB"):
        read_network(path)


def test_a_file_of_too_many_words(write):
    with pytest.raises(Refusal, match="at most 4,000,000 words"):
        read_network(write(";" * (limits.FILE_WORDS + 1), "wordy.bif"))


def test_a_short_file_cannot_ask_for_a_vast_table(write):
    names = [f"v{n}" for n in range(21)]
    text = "".join(f"variable {name} {{ type discrete [3] {{a, b, c}}; }}\n" for name in names)
    text += f"probability (v0 | {', '.join(names[1:])}) {{ default 1, 0, 0; }}"
    with pytest.raises(Refusal, match=r"Line 22: .* at most 1,000,000 probabilities"):
        read_network(write(text, "vast.bif"))


def mutated(data, chance):
    pieces = re.findall(rb"[\w.]+|\W", data)
    intruders = [*b'( ) { } ; " < > & % /* -1 1e999 0 \xff \x00 = |'.split(), b""]
    for _ in range(chance.choice([1, 1, 2, 5])):
        start = chance.randrange(len(pieces))
        moved = pieces[chance.randrange(len(pieces)) :][: chance.choice([1, 8, 30])]
        new = chance.choice([[], moved, [chance.choice(intruders)]])
        pieces[start : start + chance.choice([0, 1, 1, 10])] = new
    return b"".join(pieces)


@pytest.mark.parametrize("ending", ENDINGS)
def test_damaged_files_give_a_sound_network_or_a_refusal(ending, write):
    chance, data, opened = random.Random(0), garden(ending).read_bytes(), 0
    for _ in range(250):
        try:
            network, _ = read_network(write(mutated(data, chance), f"fuzz{ending}"))
        except Refusal:
            continue
        opened += 1
        assert all(np.allclose(each.rows.sum(axis=1), 1) for each in network)
        assert all(np.isclose(each.sum(), 1) for each in infer(network, {}).marginals.values())
    assert 0 < opened < 250
