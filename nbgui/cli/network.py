"""`nbgui network`: question, sample or convert a Bayesian network."""

import argparse
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from nbcore.messages import Notice, Refusal, counted, quoted
from nbcore.networks import notation
from nbcore.networks.estimates import TITLES, estimate
from nbcore.networks.exact import Beliefs, TooLarge, infer
from nbcore.networks.formats.files import can_save_as, is_saved_network, read_network, save_network
from nbcore.networks.independence import independence
from nbcore.networks.network import Evidence, Network
from nbcore.networks.sampling import sample_rows
from nbgui.cli.output import Output, aligned
from nbgui.cli.replacing import add_overwrite, check_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: nbgui network alarm.bif --evidence BP=LOW --method weighting"
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a BIF, XMLBIF, Hugin NET or GeNIe XDSL file")
    add("--evidence", action="append", metavar="NODE=STATE", help="once for each observed node")
    add("--method", choices=["exact", *TITLES], default="exact", help="how to infer (exact)")
    add("--samples", type=int, default=10_000, metavar="N", help="how many to draw (10000)")
    add("--seed", type=int, default=0, metavar="N", help="the same seed draws the same (0)")
    add("--independent", nargs=2, metavar=("X", "Y"), help="ask if the graph separates two nodes")
    add(
        "--given",
        action="extend",
        nargs="*",
        metavar="NODE",
        help="what --independent takes as known, beside the observed nodes",
    )
    add(
        "--output",
        type=Path,
        metavar="FILE",
        help="save sampled rows (.csv), or the network as XMLBIF (.xmlbif) or BIF (.bif)",
    )
    add_overwrite(parser)


def run(arguments: argparse.Namespace) -> Output:
    _check(arguments)
    network, notices = read_network(arguments.file)
    evidence = _evidence(network, arguments.evidence or [])
    if arguments.output:
        _check_output(network, arguments)
    parts = [Output(f"{network.name}: {notation.size_of(network)}.", _structure(network), notices)]
    if arguments.independent:
        parts.append(_independence(network, evidence, arguments))
    try:
        parts.append(_inference(network, evidence, arguments))
    except TooLarge as refusal:
        message = f"{refusal.message} --method weighting does that."
        if not (arguments.independent or arguments.output):
            raise Refusal(message) from None
        parts.append(Output("", {}, [Notice(message)]))
    if arguments.output:
        parts.append(_saved(network, evidence, arguments))
    return Output(
        "\n\n".join(part.text for part in parts if part.text),
        {key: value for part in parts for key, value in part.data.items()},
        [notice for part in parts for notice in part.notices],
    )


def _check(arguments: argparse.Namespace) -> None:
    if arguments.given and not arguments.independent:
        raise Refusal("--given belongs to --independent X Y. To observe a node, use --evidence.")
    output = arguments.output
    if output and not (can_save_as(output) or output.suffix.lower() == ".csv"):
        raise Refusal(
            f"--output cannot tell what to write to {quoted(output.name)}. End the name in .csv "
            "for sampled rows, or in .xmlbif or .bif for the network."
        )


def _check_output(network: Network, arguments: argparse.Namespace) -> None:
    path, inputs = arguments.output, [arguments.file]
    if can_save_as(path):
        check_output(path, "a network that nbgui saved", is_saved_network, arguments, inputs)
        return
    from nbcore.storage.export import has_header  # It needs pandas, which is slow to import.

    is_sample = partial(has_header, header=network.names)
    check_output(path, "a table of this network's rows", is_sample, arguments, inputs)


def _evidence(network: Network, typed: Sequence[str]) -> dict[str, str]:
    evidence: dict[str, str] = {}
    known = {*network.names, *network.ids.values()}
    for text in typed:
        # Either name may hold an = of its own, as in CO2Report=>=7.5.
        splits = [(text[:at], text[at + 1 :]) for at, sign in enumerate(text) if sign == "="]
        if not splits:
            raise Refusal(f"The evidence {quoted(text)} names no state. Write it as NODE=STATE.")
        exact = (split for split in reversed(splits) if split[0] in known)
        name, state = next(exact, splits[0])
        node = network.node_called(name)
        state = node.state_called(state)
        if evidence.setdefault(node.name, state) != state:
            raise Refusal(
                f"{quoted(node.name)} cannot be both {quoted(evidence[node.name])} and "
                f"{quoted(state)}. Give it one state."
            )
    return evidence


def _structure(network: Network) -> dict[str, object]:
    ids = {
        node.name: {
            "id": node.id or node.name,
            "states": {state: node.state_ids.get(state, state) for state in node.states},
        }
        for node in network
        if node.id or node.state_ids
    }
    return {"order": network.order, "parameters": network.parameter_count, "ids": ids}


def _independence(network: Network, evidence: Evidence, arguments: argparse.Namespace) -> Output:
    x, y = (network.node_called(name).name for name in arguments.independent)
    given = [network.node_called(name).name for name in arguments.given or []]
    answer = independence(network, x, y, [*given, *(n for n in evidence if n not in (x, y))])
    lines = [answer.verdict, answer.reason]
    for path in answer.paths:
        lines += [f"  {path.status}: {path.text}", f"    {path.reason}"]
    paths = [{"nodes": p.nodes, "open": p.is_open, "reason": p.reason} for p in answer.paths]
    data = {"independent": answer.independent, "given": answer.given, "paths": paths}
    return Output("\n".join(lines), dict(data))


def _inference(network: Network, evidence: Evidence, arguments: argparse.Namespace) -> Output:
    if arguments.method == "exact":
        beliefs = infer(network, evidence)
        shown = "" if arguments.independent else _as_text(network, evidence, beliefs)
        return Output(shown, _as_data(network, beliefs) | {"method": "exact"})
    # No number of samples could tell impossible evidence from rare evidence.
    with suppress(TooLarge):
        infer(network, evidence)
    found = estimate(network, evidence, arguments.method, arguments.samples, arguments.seed)
    size = "accepted" if found.method == "rejection" else "effective_sample_size"
    useful = round(found.useful) if found.method == "rejection" else found.useful
    return Output(
        f"{_as_text(network, evidence, found.beliefs)}\n\n{TITLES[found.method]}: {found.summary}",
        _as_data(network, found.beliefs)
        | {"method": found.method, "samples": arguments.samples, size: useful},
        found.notices,
    )


def _as_text(network: Network, evidence: Evidence, beliefs: Beliefs) -> str:
    rows = [("node", "state", "probability", "")]
    for node in network:
        for place, state in enumerate(node.states):
            chance = f"{beliefs.marginals[node.name][place]:.6g}"
            mark = "observed" if evidence.get(node.name) == state else ""
            rows.append(("" if place else node.name, state, chance, mark))
    chance = notation.chance_of_evidence(beliefs.log_evidence, beliefs.is_exact)
    return aligned(rows, left=4) + (f"\n\n{chance}" if evidence else "")


def _as_data(network: Network, beliefs: Beliefs) -> dict[str, object]:
    return {
        "marginals": {
            node.name: dict(zip(node.states, beliefs.marginals[node.name].tolist(), strict=True))
            for node in network
        },
        "probability_of_evidence": beliefs.probability_of_evidence,
        "log_probability_of_evidence": beliefs.log_evidence,
    }


def _saved(network: Network, evidence: Evidence, arguments: argparse.Namespace) -> Output:
    path: Path = arguments.output
    if can_save_as(path):
        notices = save_network(network, path, [arguments.file])
        return Output(f"Saved the network to {path}.", {}, notices)
    # Only this needs pandas, which takes half a second to import.
    from nbcore.networks.sampled import SampledRows

    rows = SampledRows(network, sample_rows(network, arguments.samples, arguments.seed))
    rows.save(path, [arguments.file])
    unused = Notice("The saved rows are forward samples, which take no account of the evidence.")
    return Output(
        f"Saved {counted(len(rows), 'sampled row')} to {path}.",
        {"rows_saved": len(rows)},
        [unused] if evidence else [],
    )
