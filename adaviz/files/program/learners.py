"""Stumps and trees as Python functions."""

from collections.abc import Callable, Iterator, Sequence

from adaviz.core.learners.base import Learner, Output
from adaviz.core.learners.full_tree import FullTree
from adaviz.core.learners.per_class import TreePerClass
from adaviz.core.learners.stump import Stump
from adaviz.core.learners.tree import Branch, Tree
from adaviz.files.program.syntax import INDENT, literal

Node = Branch | int


def answer_count(learner: Learner) -> int:
    """How many classes or numbers its leaves hold."""
    if isinstance(learner, TreePerClass):
        return sum(map(answer_count, learner.trees))
    assert isinstance(learner, Stump | Tree)
    if isinstance(learner, FullTree):  # by its nodes, since building its branches is slow
        return (len(learner.outputs) + 1) // 2
    return (len(_branches(_root(learner))) + 1) * int(learner.outputs[0].size)


def learner_functions(
    name: str, learner: Learner, features: Sequence[str], answer: Callable[[Output], str]
) -> Iterator[str]:
    """`features` holds the source that reads each feature, and `answer` gives that of a leaf's output."""
    if isinstance(learner, TreePerClass):
        names = [f"{name}_{k}" for k in range(1, len(learner.trees) + 1)]
        yield f"def {name}(x):\n{INDENT}return [{', '.join(f'{each}(x)' for each in names)}]"
        for each, tree in zip(names, learner.trees, strict=True):
            yield from learner_functions(each, tree, features, answer)
        return
    assert isinstance(learner, Stump | Tree)
    answers = [*map(answer, learner.outputs.tolist())]
    yield "\n".join([f"def {name}(x):", *_statements(_root(learner), features, answers)])


def _statements(root: Node, features: Sequence[str], answers: list[str]) -> Iterator[str]:
    """Only the smaller side of a split is indented: Python allows 100 levels, and a tree may have more."""
    sizes: dict[int, int] = {}
    for branch in reversed(_branches(root)):
        sizes[id(branch)] = sizes.get(id(branch.below), 1) + sizes.get(id(branch.above), 1)
    waiting = [(root, INDENT)]
    while waiting:
        node, margin = waiting.pop()
        if isinstance(node, int):
            yield f"{margin}return {answers[node]}"
            continue
        value, threshold, below, above = features[node.feature], literal(node.threshold), *node[2:4]
        if isinstance(below, int) and isinstance(above, int):
            other = f" if {value} <= {threshold} else {answers[above]}"
            yield f"{margin}return {answers[below]}{other if answers[below] != answers[above] else ''}"
        elif sizes.get(id(below), 1) <= sizes.get(id(above), 1):
            yield f"{margin}if {value} <= {threshold}:"
            waiting += (above, margin), (below, margin + INDENT)
        else:
            yield f"{margin}if {value} > {threshold}:"
            waiting += (below, margin), (above, margin + INDENT)


def _root(learner: Stump | Tree) -> Node:
    if isinstance(learner, Tree):
        return learner.root
    if learner.feature is None or learner.threshold is None:
        return 0
    return Branch(learner.feature, learner.threshold, 0, 1, 0.0)


def _branches(root: Node) -> list[Branch]:
    """Parents first."""
    branches = [root] if isinstance(root, Branch) else []
    for branch in branches:
        branches += [side for side in (branch.below, branch.above) if isinstance(side, Branch)]
    return branches
