"""Does the main job from the command line of an installed or built nbgui, in the current folder.

python3 .ci/check_commands.py PROGRAM
"""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

RESOURCES = Path(__file__).resolve().parents[1] / "resources" / "nbresources"
TABLE = "Anderson's íris.csv"


def check_predictions(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    predicted = next(name for name in rows[0] if name.lower().startswith("predicted"))
    # As many as scikit-learn's GaussianNB gets right.
    assert (len(rows), sum(row["species"] == row[predicted] for row in rows)) == (150, 144)


def check_report(path):
    text = subprocess.check_output(["pdftotext", path, "-"], text=True).lower()
    assert all(words in text for words in ("species", "logistic regression", "random forest")), text


def check_commands(program, folder, environment=None):
    def run(*words):
        command = [program, *words, "--json"]
        return json.loads(subprocess.check_output(command, cwd=folder, env=environment))

    shutil.copy(RESOURCES / "samples" / "iris.csv", folder / TABLE)
    table = TABLE, "--target", "species"
    result = run("evaluate", *table, "--rivals", "--report", "a.pdf", "--save-project", "a.nbgui")
    assert [rival["accuracy"] > 0.85 for rival in result["rivals"]] == [True] * 3
    assert run("run", "a.nbgui")["accuracy"] == result["accuracy"] > 0.85
    check_report(folder / "a.pdf")
    run("train", *table, "--output", "model.json")
    # By way of a workbook, to try its writer and its reader.
    run("predict", "model.json", TABLE, "--keep", "species", "--output", "a.xlsx")
    assert "species" in json.dumps(run("inspect", "a.xlsx"))
    run("predict", "model.json", TABLE, "--output", "a.csv")
    check_predictions(folder / "a.csv")
    # These load a parser's grammar, the models that tell encodings, and the networks.
    assert run("evaluate", *table, "--where", "row() > 50", "--folds", "2")["rows_tested"] == 100
    (folder / "old.csv").write_bytes("météo,décision\nbeau,sortir\ngelé,rester\n".encode("cp1252"))
    assert "météo" in json.dumps(run("inspect", "old.csv"), ensure_ascii=False)
    assert "Burglary" in json.dumps(run("network", RESOURCES / "networks" / "burglary.xmlbif"))
    print("The command line trained, tested the rivals, predicted and made a PDF.")


if __name__ == "__main__":
    check_commands(Path(sys.argv[1]).absolute(), Path.cwd())
