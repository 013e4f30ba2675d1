"""Every algorithm has a card, pseudocode and a derivation of its own."""

import inspect
from importlib import import_module
from pkgutil import iter_modules
from types import SimpleNamespace

import pytest

from adaviz.core import algorithms
from adaviz.core.algorithms.algorithm import Algorithm
from adaviz.core.frame import phases_of
from adaviz.explain.algorithms.table import texts_of

MODULES = [import_module(f"{algorithms.__name__}.{each.name}") for each in iter_modules(algorithms.__path__)]
TRAINABLE = [
    each
    for module in MODULES
    for each in vars(module).values()
    if inspect.isclass(each) and each.__module__ == module.__name__
    if issubclass(each, Algorithm) and not inspect.isabstract(each)
]


def file_of(definition):
    return definition.__module__.rpartition(".")[2]


@pytest.mark.parametrize("algorithm", TRAINABLE)
def test_its_three_texts_are_written_in_its_own_module(algorithm):
    run = SimpleNamespace(algorithm=algorithm.__new__(algorithm))
    texts = texts_of(run)
    parts = texts.Card, texts.pseudocode, texts.derivation
    assert [file_of(part) for part in parts] == [file_of(algorithm)] * 3
    assert all(hasattr(texts.Card, phase.name.lower()) for phase in phases_of(run))
