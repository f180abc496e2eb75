"""Every example in a docstring runs, and each public name has one."""

import doctest
import shutil
from importlib import import_module

import pytest

import nbcore
from tests.support import ROOT, sample

MODULES = [
    ".".join(path.relative_to(ROOT / folder).with_suffix("").parts).removesuffix(".__init__")
    for folder, pattern in (("core", "**/*.py"), ("resources", "**/*.py"), ("", "nbgui/**/*.py"))
    for path in sorted((ROOT / folder).glob(pattern))
    if ">>>" in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_of_a_module(name, tmp_path, monkeypatch):
    shutil.copy(sample("penguins"), tmp_path)
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testmod(import_module(name))
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("name", nbcore.__all__)
def test_a_public_name_has_an_example(name):
    assert doctest.DocTestParser().get_examples(getattr(nbcore, name).__doc__)
