"""Each stated limit, and a way to ask for something of any size against it.

The sizes are the manual's, typed again here, so that a change on one side only is noticed.
"""

import gzip
import shutil
import zipfile
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import xlsxwriter

import nbcore
from nbcore import Holdout, KFold, Refusal
from nbcore.bayes.examples import WORDS
from nbcore.bayes.grid import Grid
from nbcore.bayes.observations import TypedObservation
from nbcore.bayes.unknown import Unknown
from nbcore.bayes.worksheet import Worksheet
from nbcore.networks.derivation import derive
from nbcore.networks.estimates import estimate
from nbcore.networks.exact import infer
from nbcore.networks.formats.files import read_network
from nbcore.networks.learning import learn_tables
from nbcore.networks.network import Network
from nbcore.networks.sampled import SampledRows
from nbcore.networks.sampling import sample_rows
from nbcore.reading.reader import load
from nbgui.session.project.file import open_project
from nbgui.session.sheet import Sheet
from nblearn.hypotheses.version_space import VersionSpace
from nblearn.loader import load_lesson
from tests.nbcore.networks.support import married, node
from tests.support import FORMATS


class Limit(NamedTuple):
    """`attempt` works in the current folder. It passes `within`, if given, and refuses `past`."""

    attempt: Callable[[int], object]
    within: int | None
    past: int


LIMITS = {}


def limit(name, within, past=None):
    def register(attempt):
        LIMITS[name] = Limit(attempt, within, past or within + 1)
        return attempt

    return register


def _file(name, text):
    path = Path(name)
    path.write_text(text, newline="")
    return path


def _blocks(size):
    """A table of exactly `size` bytes, the last few of them blank lines."""
    random = np.random.default_rng(0)
    block = pd.DataFrame(random.normal(size=(5000, 9)).round(6)).assign(y=["a", "b"] * 2500)
    header, rows = block.add_prefix("c").to_csv(index=False).encode().split(b"\n", 1)
    count, rest = divmod(size - len(header) - 1, len(rows))
    last = rows[: rows.rfind(b"\n", 0, rest) + 1]
    return [header + b"\n", *[rows] * count, last.ljust(rest, b"\n")]


def _frame(rows, classes=2):
    labels = np.array([f"c{at}" for at in range(classes)], object)
    x = np.random.default_rng(0).normal(size=rows)
    return pd.DataFrame({"x": x, "y": labels[np.arange(rows) % classes]})


@limit("table: bytes", 10**9)
def _table_bytes(size):
    with Path("t.csv").open("wb") as stream:
        stream.writelines(_blocks(size))
    nbcore.evaluate(nbcore.read_table("t.csv"), "cy")


@limit("table: unpacked bytes", 500 * 10**6)
def _unpacked_bytes(size):
    with gzip.open("t.csv.gz", "wb", compresslevel=0) as stream:
        stream.writelines(_blocks(size))
    nbcore.read_table("t.csv.gz")


@limit("table: pasted bytes", 500 * 10**6)
def _pasted_bytes(size):
    load(b"".join(_blocks(size)).decode(), nbcore.ReadOptions())


@limit("table: bytes in a row", 999_990, 1_000_010)
def _row_bytes(size):
    nbcore.read_table(_file("t.csv", "a,b\n" + "x,1\n" * 20 + f"{'x' * (size - 3)},1\nx,2\n"))


@limit("table: columns", 10_000)
def _columns(size):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(40, size - 1)).round(3))
    frame.add_prefix("c").join(_frame(40)["y"]).to_csv("t.csv", index=False)
    nbcore.evaluate(nbcore.read_table("t.csv"), "y")


@limit("table: cells of a sheet, mostly empty", 20_000_000, 20_000_020)
def _sheet_cells(size):
    with xlsxwriter.Workbook("t.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, [f"c{at}" for at in range(20)])
        for row in (1, 2, size // 20 - 1):
            sheet.write_row(row, 0, range(20))
    nbcore.read_table("t.xlsx")


def _typed(rows=1, columns=1, letters=1):
    Sheet.of([[""] * columns, *[["x" * letters] * columns] * rows])


limit("editor: rows", 2000)(lambda size: _typed(rows=size))
limit("editor: columns", 100)(lambda size: _typed(columns=size))
limit("editor: characters", 2_000_000)(lambda size: _typed(letters=size))


@limit("model: sum of the weights", 10**15, 10**15 + 100)
def _weights(size):
    nbcore.evaluate(_frame(100).assign(w=size // 100), nbcore.Recipe("y", weights="w"))


@limit("model: classes", 500)
def _classes(size):
    nbcore.evaluate(_frame(10 * size, size), "y")


@limit("model: labels × classes", 10_000_000, 10_000_500)
def _counts(size):
    frame = _frame(size // 250, 500)
    frame["x"] = [f"v{at // 2}" for at in range(len(frame))]
    nbcore.evaluate(frame, nbcore.Recipe("y", kinds={"x": "categorical"}))


@limit("model: size of a number, as a power of 10", 140)
def _magnitude(size):
    table = nbcore.read_table(_file("t.csv", f"x,y\n1e{size},a\n" + "1,a\n2,b\n3,a\n5,b\n" * 9))
    assert np.isfinite(nbcore.evaluate(table, "y").posteriors).all()
    if table.column("x").missing()[0]:
        raise Refusal("(It counts as missing.)")


@limit("model: bytes of its file", 200 * 10**6)
def _model_bytes(size):
    Path("m.json").write_bytes((FORMATS / "model-v1.json").read_bytes().ljust(size))
    nbcore.load_model("m.json")


def _derive(*formulas):
    frame = pd.DataFrame({"x": np.arange(100_000) % 7, "y": np.arange(100_000) % 2})
    steps = [nbcore.Derive(f"new {at}", each) for at, each in enumerate(formulas)]
    return nbcore.train(frame, nbcore.Recipe("y", steps=steps))


@limit("formula: characters", 50_000)
def _formula_letters(size):
    cuts = ", ".join(map(str, range(size // 7)))
    _derive(f"bands(x, {cuts})".ljust(size))


@limit("formula: operations", 500)
def _formula_operations(size):
    _derive("x" + " + x" * size)


@limit("formula: nesting", 40)
def _formula_nesting(size):
    _derive("abs(" * size + "x" + ")" * size)


@limit("steps: their number", 200)
def _step_count(size):
    _derive(*["x + 1"] * size)


@limit("steps: characters in all", 100_000, 100_004)
def _step_letters(size):
    _derive(*["x".ljust(size // 4)] * 4)


@limit("steps: operations in all", 2000, 2005)
def _step_operations(size):
    _derive(*["x" + " + x" * (size // 5)] * 5)


@limit("test: folds", 1000)
def _folds(size):
    nbcore.evaluate(_frame(3000), "y", KFold(size))


@limit("test: repeats", 1000)
def _repeats(size):
    nbcore.evaluate(_frame(300), "y", Holdout(repeats=size))


@limit("test: leave-one-out, Tuned", 1000)
def _tuned_one_out(size):
    nbcore.evaluate(_frame(size), nbcore.Recipe("y", tuned=True), nbcore.LeaveOneOut())


@limit("test: leave-one-out, groups", 1000)
def _groups_one_out(size):
    frame = _frame(3 * size).assign(g=np.arange(3 * size) // 3)
    nbcore.evaluate(frame, nbcore.Recipe("y", groups="g"), nbcore.LeaveOneOut())


@limit("test: rows × classes", 200_000_000, 200_000_500)
def _posteriors(size):
    assert nbcore.evaluate(_frame(size // 500, 500), "y", KFold(2)).accuracy < 1


@limit("export: rows of a workbook", 1_048_575)
def _workbook_rows(size):
    predictions = nbcore.predict(nbcore.train(_frame(50), "y"), _frame(size)[["x"]])
    nbcore.export(predictions, "p.xlsx")
    assert zipfile.is_zipfile("p.xlsx")


@limit("export: bytes of a sheet", 1_950_000_000, 2_050_000_000)
def _workbook_bytes(size):
    new = _frame(size // 30_200)[["x"]].assign(
        note=pd.Categorical(["n" * 30_000] * (size // 30_200))
    )
    nbcore.export(nbcore.predict(nbcore.train(_frame(50), "y"), new), "p.xlsx")
    assert zipfile.is_zipfile("p.xlsx")


@limit("export: reasons", 20)
def _reasons(size):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(10_000, 30))).add_prefix("c")
    predictions = nbcore.predict(nbcore.train(frame.join(_frame(10_000)), "y"), frame)
    nbcore.export(predictions, "p.csv", nbcore.ExportOptions(reasons=size))


def _bif(sizes, parents=()):
    """Nodes with so many states each, and even tables. The last has the `parents`."""
    lines = ["network n {}"]
    for name, size in sizes.items():
        states = ", ".join(f"s{at}" for at in range(size))
        lines.append(f"variable {name} {{ type discrete [ {size} ] {{ {states} }}; }}")
    for at, (name, size) in enumerate(sizes.items(), 1):
        has_parents = parents and at == len(sizes)
        head = f"| {', '.join(parents)} ) {{ default" if has_parents else ") { table"
        lines.append(f"probability ( {name} {head} {', '.join([repr(1 / size)] * size)}; }}")
    return "\n".join(lines)


def _opened(text, name="n.bif"):
    network = read_network(_file(name, text))[0]
    infer(network, {})
    return network


def _xml_with(extra):
    text = (FORMATS / "network-garden.xmlbif").read_text()
    return _opened(text.replace("</BIF>", f"{extra}</BIF>"), "n.xmlbif")


def _chain(size):
    rows = [[0.9, 0.1], [0.2, 0.8]]
    links = (node(f"n{at}", [f"n{at - 1}"], rows) for at in range(1, size))
    return Network((node("n0", [], rows[0]), *links))


@limit("network: bytes", 32 * 10**6)
def _network_bytes(size):
    _opened(_bif({"a": 2}).ljust(size, "\n"))


@limit("network: words", 3_999_900, 4_000_100)
def _network_words(size):
    text = (FORMATS / "network-garden.net").read_text()
    padding = f"net {{ HR_Notes = ({' 0' * (size - len(text.split()) - 90)}); "
    _opened(padding + text[text.index("{") + 1 :], "n.net")


@limit("network: XML elements", 499_900, 500_001)
def _elements(size):
    _xml_with("<X/>" * size)


@limit("network: nesting", 40)
def _nesting(size):
    _xml_with("<X>" * (size - 1) + "</X>" * (size - 1))


@limit("network: nodes", 2000)
def _nodes(size):
    _opened(_bif({f"n{at}": 2 for at in range(size)}))


@limit("network: probabilities", 1_000_000, 1_001_001)
def _probabilities(size):
    _opened(_bif({"a": 1000 if size > 10**6 else 999, "b": 1000}, ["a"]))


@limit("network: states", 1000)
def _states(size):
    _opened(_bif({"a": size}))


@limit("network: parents", 20)
def _parents(size):
    parents = {f"p{at}": 1 + at % 2 for at in range(size)}
    _opened(_bif({**parents, "child": 2}, list(parents)))


@limit("network: letters in a name", 200)
def _name(size):
    _opened(_bif({"n" * size: 2}))


@limit("exact inference: two-state nodes in one clique", 20, 26)
def _clique(size):
    infer(married(size), {})


@limit("exact inference: nodes in the parts' trees", 49_000, 51_000)
def _parts(size):
    """Too tangled for one tree. Each further child's tree has it and the 99 above it."""
    last = [node(f"last{at}", ["n98"], [[0.9, 0.1], [0.2, 0.8]]) for at in range(size // 100 - 11)]
    infer(Network((*married(chained=False), *_chain(99), *last)), {})


@limit("explain: nodes", 40)
def _explained_nodes(size):
    derive(_chain(size), f"n{size - 1}", {})


@limit("explain: numbers in a step", 2000, 2040)
def _explained_cells(size):
    derive(_opened(_bif({"a": 40, "b": size // 40}, ["a"])), "b", {})


@limit("sample: samples", 10**7)
def _samples(size):
    estimate(_chain(5), {"n4": "yes"}, "weighting", size, 0)


@limit("sample: rows × nodes", 500 * 10**6, 500 * 10**6 + 100)
def _sampled_cells(size):
    sample_rows(_chain(100), size // 100, 0)


@limit("sample: rows × nodes, to classify", 50 * 10**6, 50 * 10**6 + 100)
def _sent_cells(size):
    network = _chain(100)
    SampledRows(network, sample_rows(network, size // 100, 0)).as_table()


@limit("learn: new states", 50)
def _learned_states(size):
    rows = "".join(f"v{at % size},{at}\n" for at in range(500))
    learn_tables(_chain(1), nbcore.read_table(_file("t.csv", f"n0,x\n{rows}")), 1)


def _lesson(more="", title="T", text="t", size=0):
    start = f'format = "nbgui lesson"\nversion = 2\ntitle = "{title}"\n'
    source = f'{start}[[step]]\ntitle = "S"\ntext = "{text}"\n{more}\n'
    load_lesson(_file("l.toml", source.ljust(size, "\n")), {}, ())


def _example(prevalence, at=0):
    return f'[example.e{at}]\npanel = "test"\nprevalence = "{prevalence}"\n'


def _steps(size):
    return "".join(f'[[step]]\ntitle = "{at}"\ntext = "t"\n' for at in range(size))


limit("lesson: bytes", 200_000)(lambda size: _lesson(size=size))
limit("lesson: steps", 40)(lambda size: _lesson(_steps(size - 1)))
limit("lesson: examples", 20)(lambda size: _lesson("".join(_example(0.1, n) for n in range(size))))
limit("lesson: title", 80)(lambda size: _lesson(title="t" * size))
limit("lesson: text", 2000)(lambda size: _lesson(text="t" * size))
limit("lesson: formula", 600)(lambda size: _lesson(f"formulas = {['x' * size]}"))
limit("lesson: items in a list", 8)(lambda size: _lesson(f"formulas = {['x'] * size}"))
limit("lesson: decimals", 30)(lambda size: _lesson(_example(f"0.{'1' * size}")))
limit("lesson: nested conditions", 8)(lambda n: _lesson(text="{if 1 < 2}" * n + "t" + "{end}" * n))
limit("lesson: rules", 4901, 5041)(lambda n: VersionSpace.of([range(69), range((n - 1) // 70 - 1)]))
limit("lesson: depth of keys", None, 17)(lambda size: _lesson(f"{'.'.join('k' * size)} = 1"))


@limit("lesson: wordings of an answer", 32, 64)
def _wordings(size):
    answer = "0.5" + "{if 1 < 2}1{else}2{end}" * (size.bit_length() - 1)
    _lesson(f'[step.question]\nask = "a"\nanswer = "{answer}"\nhint = "h"\nsolution = "s"')


def _sheet(rows, columns, cell="0.123"):
    seen = tuple(TypedObservation.of(str(at), *[cell] * rows) for at in range(columns))
    return Worksheet(tuple(map(str, range(rows))), (f"1/{rows}",) * rows, seen).solve()


def _grid(points, terms=1):
    return Grid("p", Fraction(0), Fraction(1), points, "+".join("p" * (terms + 1))).solve()


limit("calculator: hypotheses", 100)(lambda size: _sheet(size, 1))
limit("calculator: observations", 1000)(lambda size: _sheet(2, size))
limit("calculator: likelihoods", 10_000, 10_100)(lambda n: _sheet(100, n // 100, "exp(-0.7^7)"))
limit("calculator: number", 100)(lambda size: _sheet(2, 1, "0.".ljust(size, "1")))
limit("calculator: formula", 300)(lambda size: _sheet(2, 1, "0.5^2".ljust(size)))
limit("calculator: outcomes seen", 1000)(lambda n: replace(WORDS, seen=f"love × {n}").solve())
limit("calculator: points in the window", 1001)(lambda n: Unknown(points=str(n)).solve())
limit("calculator: points of a grid", 100_001)(_grid)
limit("calculator: operations on a grid", 2_000_000, 2_100_000)(lambda n: _grid(10**5, n // 10**5))


@limit("project: bytes of a part in JSON", 200 * 10**6)
def _index_bytes(size):
    with (
        zipfile.ZipFile(FORMATS / "project-v1.nbgui") as old,
        zipfile.ZipFile("p.nbgui", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).ljust(size if name == "project.json" else 0))
    open_project(Path("p.nbgui"))


def _project(more_parts=0, size=0):
    """The sample project, with further parts that nothing names."""
    path = Path(shutil.copy(FORMATS / "project-v1.nbgui", "p.nbgui"))
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        left = size and size - sum(entry.file_size for entry in archive.infolist())
        for at in range(more_parts and more_parts - len(archive.infolist())):
            archive.writestr(f"more/{at}", "")
        for at, start in enumerate(range(0, left, 10**8)):
            archive.writestr(f"large/{at}", bytes(min(10**8, left - start)))
    open_project(path)


limit("project: parts", 10_000)(lambda size: _project(more_parts=size))
limit("project: unpacked bytes", 4 * 10**9)(lambda size: _project(size=size))
