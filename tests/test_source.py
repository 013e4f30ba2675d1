"""What keeps the source readable."""

import ast
from collections import Counter
from pathlib import Path

import adaviz
from adaviz.core.catalogue import ALGORITHMS

NODES = [
    node
    for path in Path(adaviz.__file__).parent.rglob("*.py")
    for node in ast.walk(ast.parse(path.read_bytes()))
]


def test_no_two_classes_share_a_name():
    names = Counter(node.name for node in NODES if isinstance(node, ast.ClassDef))
    del names["Card"]  # each algorithm's module of texts has one, by which name it is found
    assert [name for name, count in names.items() if count > 1] == []


def test_nothing_compares_an_algorithms_name():
    parts = (part for node in NODES if isinstance(node, ast.Compare) for part in ast.walk(node))
    assert [part.value for part in parts if isinstance(part, ast.Constant) and part.value in ALGORITHMS] == []
