"""A fitted tree's depth and splits, read from its branches."""

from math import inf

from adaviz.core.learners.tree import Branch


def depth_of(tree):
    depths = [0] * len(tree.below)
    for node, below in enumerate(tree.below.tolist()):
        if below != node:
            depths[below] = depths[below + 1] = depths[node] + 1
    return max(depths)


def splits_of(tree):
    """The box that each split divides, its feature and its threshold; parents come first."""

    def descend(node, box):
        if isinstance(node, Branch):
            yield tuple((feature, *sides) for feature, sides in box.items()), node.feature, node.threshold
            low, high = box.get(node.feature, (-inf, inf))
            yield from descend(node.below, box | {node.feature: (low, node.threshold)})
            yield from descend(node.above, box | {node.feature: (node.threshold, high)})

    return list(descend(tree.root, {}))
