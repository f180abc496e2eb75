from dataclasses import replace
from pathlib import Path

from nbcore.networks.editing import add_node, rename_node
from nbgui.session.network_file import NetworkFile
from tests.nbcore.networks.support import SPRINKLER

OPENED = NetworkFile(SPRINKLER, SPRINKLER)


def added(file, name):
    return file.edited(add_node(file.network, name, None))


def test_evidence_follows_a_renamed_node():
    node = SPRINKLER.nodes[0]
    observed = replace(OPENED, evidence={node.name: node.states[0]})
    assert observed.edited(rename_node(SPRINKLER, node.name, "X")).evidence == {"X": node.states[0]}


def test_a_save_that_ends_late_marks_only_what_it_wrote():
    first, path = added(OPENED, "A"), Path("a.bif")
    later = added(first, "B").saved_as(first, path, None)
    assert (later.path, later.is_unsaved) == (path, True)
    assert not first.saved_as(first, path, None).is_unsaved
    assert NetworkFile(SPRINKLER, SPRINKLER).saved_as(first, path, None).path is None
