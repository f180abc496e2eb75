def test_inspect(cli, write):
    path = write("1,5;u;2024-01-05\n?;v;2024-01-06\n2,5;u;2024-01-07\n3;u;2024-01-08\n")
    data = cli("inspect", path, "--json").data
    assert (data["rows"], data["has_header"]) == (4, False)
    assert data["columns"] == [
        {"name": "Column 1", "type": "number", "kind": "gaussian", "missing": 1},
        {"name": "Column 2", "type": "text", "kind": "bernoulli", "missing": 0},
        {"name": "Column 3", "type": "text", "kind": "ignore", "missing": 0},
    ]
    assert "semicolons, decimal commas, no header" in cli("inspect", path).out


def test_reading_flags(cli, write):
    path = write("x\tg\n1.500\tAa\n-\taa\n2\n2.250\tAA\n", encoding="utf-16")
    refused = cli("inspect", path)
    assert (refused.status, refused.out) == (2, "")
    assert "line 4" in refused.err
    assert "--skip-damaged" in refused.err
    flags = "--separator tab --decimal , --encoding utf-16 --header --missing - --keep-case"
    data = cli(
        "inspect", path, *flags.split(), "--skip-damaged", "--rename", "g", "gene", "--json"
    ).data
    assert [(each["name"], each["kind"], each["missing"]) for each in data["columns"]] == [
        ("x", "bernoulli", 1),
        ("gene", "categorical", 0),
    ]
