from pathlib import Path

from nbcore.networks.editing import add_node
from nbgui.session.network_file import NetworkFile
from tests.nbcore.networks.support import SPRINKLER

OPENED = NetworkFile(SPRINKLER, SPRINKLER)


def added(file, name, **how):
    return file.edited("add", add_node(file.network, name, None), **how)


def test_edits_are_undone_and_redone_in_turn():
    edited = added(added(OPENED, "A"), "B")
    assert (edited.is_unsaved, edited.undo().undo().is_unsaved) == (True, False)
    assert edited.undo().undo().redo().redo().network is edited.network
    assert added(edited.undo(), "C").undone == ()
    assert added(added(OPENED, "A"), "B", merge=True).undo().network is SPRINKLER


def test_a_save_that_ends_late_marks_only_what_it_wrote():
    first, path = added(OPENED, "A"), Path("a.bif")
    later = added(first, "B").saved_as(first.network, path)
    assert (later.path, later.is_unsaved, later.undo().is_unsaved) == (path, True, False)
    assert OPENED.saved_as(first.network, path).path is None
