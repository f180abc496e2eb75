ROWS = [
    ["size", "town", "kind"],
    ["1.5", "Köln", "a"],
    ["20.25", "Bern", "b"],
    ["-3", "Köln", "a"],
    ["4.5", "Bern", "b"],
    ["5", "Bern", "a"],
]

CLEAN = {
    "size": [1.5, 20.25, -3, 4.5, 5],
    "town": ["Köln", "Bern", "Köln", "Bern", "Bern"],
    "kind": ["a", "b", "a", "b", "a"],
}


def text(separator=",", end="\n", rows=ROWS, cell="{}"):
    return "".join(separator.join(map(cell.format, row)) + end for row in rows)
