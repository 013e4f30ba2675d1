"""The exact search for a tree, as plain loops that numba compiles. Get this module from `loader.tree_search`.

Each feature is sorted once. The rows of a node lie side by side in each feature's order, from `start` to `end`,
so trying every threshold is one pass over them. A split is named by its place: the last point below it.

Everything is in one file because numba renews its cache only when the file of the calling function changes.
"""

from collections.abc import Callable
from contextlib import suppress
from math import frexp, hypot, inf, ldexp, sqrt
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import types

from adaviz.core.arrays import LARGEST, Array, Bools, Floats, Indices, midpoint

ERROR, GINI, SQUARED = range(3)
SCALE = 2.0**500  # weights are multiplied by this, so that the product of any two is still a float
_LEAST_WEIGHT = 1e-300 * SCALE  # a lighter point counts as having none: its digits are about to underflow
_FEW = 64  # rows, which are quicker to sort by comparing each with all
_SPARSE = 8  # a node with more than one row in this many is quicker to pick out of the whole order
_BATCH = 128  # points that go down a tree together, so that the processor need not wait for any one
_COLUMN = 4096  # the same, split by split: as many as stay in cache
_SMALL_TREE = 127  # nodes, up to which going split by split is quicker
_SUMS = 4  # partial sums of each leaf's weight
_WINDOWS = 512  # points whose windows are moved together, so that they stay in cache

_Function = TypeVar("_Function", bound=Callable[..., object])


def compiled(function: _Function) -> _Function:
    """Kept on disk once compiled. It runs without Python's lock, so the window stays alive meanwhile."""
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # neither the install nor the user's cache folder can be written to
        dispatcher.enable_caching()
    return cast("_Function", dispatcher)


_midpoint = compiled(midpoint)


@compiled
def _finite(value: float) -> float:
    """`arrays.finite`, for one number."""
    return min(max(value, -LARGEST), LARGEST)


# The score of a split at each place; higher is better. w has the weights in order, and y the classes or numbers.
# Each side is added up on its own, since the total minus the other side would lose a light side to rounding.


@compiled
def _squared_error_scores(w: Floats, y: Floats, scores: Floats) -> None:
    """(Σ wy)²/Σ w, over both sides: the fall in Σ wy²."""
    weight = moment = 0.0
    for i in range(len(w) - 1, 0, -1):
        weight += w[i]
        moment += w[i] * y[i]
        scores[i - 1] = moment / weight * moment
    weight = moment = 0.0
    for i in range(len(w) - 1):
        weight += w[i]
        moment += w[i] * y[i]
        scores[i] += moment / weight * moment


@compiled
def _gini_scores(w: Floats, y: Floats, scores: Floats, W: Floats) -> None:
    """Σₖ Wₖ²/Σ w, over both sides: the weight less the Gini impurity.

    The sides grow from the two ends in one loop, so that the processor works on one while it waits for the other.
    """
    W[:] = 0.0
    scores[:] = 0.0
    W_below, W_above = W[0], W[1]
    weight_below = weight_above = squares_below = squares_above = 0.0
    for i in range(len(scores)):
        weight_below += w[i]
        squares_below += _growth_of_squares(W_below, np.uint32(y[i]), w[i])
        scores[i] += squares_below / weight_below
        j = np.uint32(len(scores) - i)
        weight_above += w[j]
        squares_above += _growth_of_squares(W_above, np.uint32(y[j]), w[j])
        scores[np.uint32(j - 1)] += squares_above / weight_above


@compiled
def _growth_of_squares(W: Floats, k: np.uint32, w: float) -> float:
    """Of Σₖ Wₖ², as class k gains w. No other class's term changes."""
    growth: float = w * (2 * W[k] + w)
    W[k] += w
    return growth


@compiled
def _error_scores(w: Floats, y: Floats, scores: Floats, W: Floats, leaders: Floats) -> None:
    """The weight that is right when the two sides name different classes.

    Each side names its heaviest class. If that is the same on both, one of them makes do with its second.
    """
    W[:] = 0.0
    top = (np.uint32(0), 0.0, 0.0)
    for i in range(len(w) - 1, 0, -1):
        top = _top_two(top, np.uint32(y[i]), w[i], W)
        leaders[i - 1, 0], leaders[i - 1, 1], leaders[i - 1, 2] = top
    W[:] = 0.0
    top = (np.uint32(0), 0.0, 0.0)
    for i in range(len(w) - 1):
        top = _top_two(top, np.uint32(y[i]), w[i], W)
        heaviest, first, second = top
        if heaviest == leaders[i, 0]:
            scores[i] = max(first + leaders[i, 2], second + leaders[i, 1])
        else:
            scores[i] = first + leaders[i, 1]


@compiled
def _top_two(
    top: tuple[np.uint32, float, float], k: np.uint32, w: float, W: Floats
) -> tuple[np.uint32, float, float]:
    """The heaviest class, its weight and the next weight, once class k has gained w."""
    heaviest, first, second = top
    W[k] += w
    if k == heaviest:
        return k, W[k], second
    if W[k] > first:
        return k, W[k], first
    return heaviest, first, max(second, W[k])


@compiled
def split_scores(
    criterion: int, rows: Array, weights: Floats, targets: Floats, W: Floats, room: Floats
) -> Floats:
    """Of rows that are in one feature's order.

    W has a line for each side and a place for each class. `room` has three places a row, or six for ERROR.
    """
    n = len(rows)
    w, y, scores = room[:n], room[n : 2 * n], room[2 * n : 3 * n - 1]
    for i in range(n):
        w[i], y[i] = weights[rows[i]], targets[rows[i]]
    if criterion == SQUARED:
        _squared_error_scores(w, y, scores)
    elif criterion == GINI:
        _gini_scores(w, y, scores, W)
    else:
        _error_scores(w, y, scores, W[0], room[3 * n : 6 * n].reshape(n, 3))
    return scores


# The best split of one node.


@compiled
def best_split(
    criterion: int,
    values: Floats,
    rows: Array,
    start: int,
    end: int,
    features: Indices,
    weights: Floats,
    targets: Floats,
    slack: float,
    W: Floats,
    room: Floats,
) -> tuple[int, int, float]:
    """Its feature, its place and the best score. The feature is −1 where none of `features` has two values.

    Scores within `slack` of the best are tied, and the lowest feature and threshold among them is taken.
    """
    bests, places = np.full(len(features), -inf), np.full(len(features), -1)
    best = -inf
    for index, feature in enumerate(features):
        x, line = values[feature], rows[feature, start:end]
        if x[line[0]] < x[line[-1]]:
            scores = split_scores(criterion, line, weights, targets, W, room)
            bests[index] = _highest(scores, x, line)
            if bests[index] > best + slack:
                places[index] = _first_reaching(bests[index] - slack, scores, x, line)
            best = max(best, bests[index])
    if best == -inf:
        return -1, -1, best
    index = 0
    while bests[index] < best - slack:
        index += 1
    feature, place = features[index], places[index]
    if place < 0 or bests[index] < best:  # a near tie with a later feature has raised the bar
        x, line = values[feature], rows[feature, start:end]
        place = _first_reaching(
            best - slack, split_scores(criterion, line, weights, targets, W, room), x, line
        )
    return feature, start + place, best


@compiled
def _highest(scores: Floats, x: Floats, rows: Array) -> float:
    """No threshold lies between equal values, so those places do not count."""
    highest = -inf
    for i in range(len(scores)):
        if scores[i] > highest and x[rows[i]] < x[rows[i + 1]]:
            highest = scores[i]
    return highest


@compiled
def _first_reaching(needed: float, scores: Floats, x: Floats, rows: Array) -> int:
    for i in range(len(scores)):
        if scores[i] >= needed and x[rows[i]] < x[rows[i + 1]]:
            return i
    return -1


# What a node would say as a leaf, its score as it is, the slack of its ties, and whether it is mixed.


@compiled
def _node_of_classes(
    criterion: int, members: Array, weights: Floats, targets: Floats, tolerance: float, W: Floats
) -> tuple[float, float, float, bool]:
    W[:] = 0.0
    for row in members:
        W[np.uint32(targets[row])] += weights[row]
    weight = heaviest = squares = 0.0
    for W_k in W:
        weight += W_k
        squares += W_k * W_k
        heaviest = max(heaviest, W_k)
    slack = tolerance * weight
    answer = 0
    while W[answer] < heaviest - slack:
        answer += 1
    unsplit = squares / weight if criterion == GINI else heaviest
    return float(answer), unsplit, slack, weight - heaviest > slack


@compiled
def _node_of_numbers(
    members: Array, weights: Floats, targets: Floats, parents_mean: float, noise: float
) -> tuple[float, float, float, bool]:
    """The targets become distances from this node's mean, which keeps the digits that tell its splits apart."""
    weight = moment = squares = 0.0
    for row in members:
        weight += weights[row]
        moment += weights[row] * targets[row]
    shift = moment / weight
    for row in members:
        targets[row] -= shift
        squares += weights[row] * targets[row] * targets[row]
    slack = noise * sqrt(weight) * sqrt(squares)
    return parents_mean + shift, 0.0, slack, squares > slack


# The tree.


@compiled
def grow_tree(
    criterion: int,
    classes: int,
    depth: int,
    until_pure: bool,
    values: Floats,
    order: Array,
    ranks: Array,
    weights: Floats,
    targets: Floats,
    tolerance: float,
    per_split: int,
    random: np.random.Generator | None,
) -> tuple[Array, Floats, Array, Floats, Floats, float]:
    """Greedily, level by level. A mixed node is split even for no gain: the next level may repay it, as in XOR.

    `values`, `order` and `ranks` have a line for each feature. With `random`, each split draws `per_split` of
    them. The weights add up to SCALE. Returns the arrays of a `Tree`, and how close two outputs must be
    to count as the same.
    """
    count, N = order.shape
    # Each node's rows lie side by side in `members`, and at the same places in each feature's line.
    members = np.arange(N, dtype=np.uint32)
    size = _with_weight(members, weights, members)
    if random is not None:
        lines = np.empty_like(order)  # each node sorts the few features that it draws
    elif depth == 1 and size == N:
        lines = order  # which a stump leaves as it is
    else:
        lines = _lines_with_weight(order, weights)

    most = 2 * min(size, 2 ** min(depth, 40)) - 1  # nodes, each of which begins as a leaf
    features, below = np.zeros(most, np.uint32), np.arange(most, dtype=np.uint32)
    thresholds, gains, outputs = np.full(most, inf), np.zeros(most), np.zeros(most)
    W, room = np.empty((2, classes)), np.empty((6 if criterion == ERROR else 3) * N)
    is_above, spare = np.empty(N, np.bool_), np.empty(N, np.uint32)
    tried, unit, noise = np.arange(count), 1.0, tolerance
    if criterion == SQUARED:
        targets, unit, outputs[0], spread = centred(weights, targets)
        noise = tolerance * spread

    nodes, level, waiting = 1, 0, [(0, 0, size)]
    while waiting:
        current, waiting = waiting, waiting[:0]
        for node, start, end in current:
            # What does the node say as a leaf, and is that enough?
            own = members[start:end]
            if criterion == SQUARED:
                as_leaf = _node_of_numbers(own, weights, targets, outputs[node], noise)
            else:
                as_leaf = _node_of_classes(criterion, own, weights, targets, tolerance, W[0])
            outputs[node], unsplit, slack, mixed = as_leaf
            if level == depth or not mixed:
                continue

            # Which split is best?
            if random is not None:
                tried = _drawn_features(random, count, per_split)
                for drawn in tried:
                    _sort(own, ranks[drawn], order[drawn], lines[drawn, start:end], spare)
            feature, place, score = best_split(
                criterion, values, lines, start, end, tried, weights, targets, slack, W, room
            )
            if feature < 0:
                if random is not None and (not until_pure or _differ(values, own)):
                    waiting.append((node, start, end))  # the next level draws other features
                continue
            x, line = values[feature], lines[feature]
            features[node], thresholds[node] = feature, _midpoint(x[line[place]], x[line[place + 1]])
            if score > unsplit + slack:
                gains[node] = (score - unsplit) / SCALE

            # Its rows go to two new nodes, which wait for the next level.
            for i in range(start, end):
                is_above[line[i]] = i > place
            _partition(own, is_above, spare)
            if random is None and level + 1 < depth:
                for other in range(count):
                    if other != feature:
                        _partition(lines[other, start:end], is_above, spare)
            low, high = nodes, nodes + 1
            below[node] = low
            outputs[low] = outputs[high] = outputs[node]  # the mean that their targets are measured from
            waiting.append((low, start, place + 1))
            waiting.append((high, place + 1, end))
            nodes += 2
        level += 1

    if criterion == SQUARED:
        _restore_unit(outputs[:nodes], unit, noise)
    return (
        features[:nodes].copy(),
        thresholds[:nodes].copy(),
        below[:nodes].copy(),
        gains[:nodes].copy(),
        outputs[:nodes].copy(),
        noise * unit,
    )


@compiled
def _restore_unit(means: Floats, unit: float, noise: float) -> None:
    for node in range(len(means)):
        if abs(means[node]) <= noise:
            means[node] = 0.0  # or rounding would give 0 a sign
        means[node] = _finite(means[node] * unit)


@compiled
def centred(weights: Floats, targets: Floats) -> tuple[Floats, float, float, float]:
    """Distances from the mean, in a unit that makes squaring safe; that unit, the mean and the largest distance."""
    low = high = targets[0]
    for target in targets:
        low, high = min(low, target), max(high, target)
    unit = ldexp(0.5, frexp(max(-low, high))[1])
    distances, mean = targets / unit, 0.0
    for row in range(len(targets)):
        mean += weights[row] * distances[row]
    mean /= SCALE
    for row in range(len(targets)):
        distances[row] -= mean
    return distances, unit, mean, max(high / unit - mean, mean - low / unit)


@compiled
def prune(thresholds: Floats, below: Array, gains: Floats, outputs: Floats, resolution: float) -> None:
    """From the leaves up, drops each split whose two leaves say the same. `outputs` has a line for each node."""
    for node in range(len(below) - 1, -1, -1):
        low, high = below[node], below[node] + 1
        if low == node or below[low] != low or below[high] != high:
            continue
        distance = 0.0
        for k in range(outputs.shape[1]):
            distance = hypot(distance, outputs[low, k] - outputs[high, k])
        if distance <= resolution:
            thresholds[node], below[node], gains[node] = inf, node, 0.0
            for k in range(outputs.shape[1]):
                outputs[node, k] = outputs[low, k]


@compiled
def leaf_numbers(points: Floats, features: Array, thresholds: Floats, below: Array) -> Array:
    """The node at which each point ends. The first way needs each feature's values side by side in memory."""
    if features.max() >= points.shape[1]:  # compiled code does not check an index itself
        raise IndexError("The points have fewer features than the tree splits on.")
    nodes = np.zeros(len(points), np.uint32)
    descend_by_split = len(below) <= _SMALL_TREE and points.strides[0] == points.itemsize
    size = _COLUMN if descend_by_split else _BATCH
    for first in range(0, len(points), size):
        batch, reached = points[first : first + size], nodes[first : first + size]
        if descend_by_split:
            _descend_by_split(batch, reached, features, thresholds, below)
        else:
            _descend_by_level(batch, reached, features, thresholds, below)
    return nodes


@compiled
def _descend_by_split(
    points: Floats, nodes: Array, features: Array, thresholds: Floats, below: Array
) -> None:
    """Each split looks at every point and moves its own: more work, but of a kind done many points at a time."""
    for node in range(len(below)):
        low, threshold = below[node], thresholds[node]
        if low != node:
            x = np.ascontiguousarray(points[:, features[node]])
            for i in range(len(nodes)):
                child = np.uint32(low + np.uint32(x[i] > threshold))
                nodes[i] = child if nodes[i] == np.uint32(node) else nodes[i]


@compiled
def _descend_by_level(
    points: Floats, nodes: Array, features: Array, thresholds: Floats, below: Array
) -> None:
    """Each point takes a step in turn. A leaf leads to itself, since no value is above its threshold."""
    moving = True
    while moving:
        moving = False
        for i in range(len(nodes)):
            node = nodes[i]
            node = below[node] + np.uint32(points[i, features[node]] > thresholds[node])
            nodes[i] = node
            moving |= below[node] != node


# Crediting a tree's vote to the columns that it splits; see `core/tree_paths.py`. `means` has a line for each node.


@compiled
def node_means(below: Array, leaves: Array, shares: Floats, means: Floats) -> tuple[Array, Floats]:
    """From the leaves' votes, fills in the mean vote of each node above them.

    Returns each node's parent, and the change from the parent's mean.
    """
    W = _leaf_weights(len(below), leaves, shares)
    parents, changes = np.zeros(len(below), np.uint32), np.zeros(means.shape)
    for node in range(len(below) - 1, -1, -1):
        low, high = below[node], below[node] + 1
        if low != node:
            parents[low], parents[high], W[node] = node, node, W[low] + W[high]
            p = W[high] / W[node] if W[node] else 0.5
            for k in range(means.shape[1]):
                means[node, k] = (1 - p) * means[low, k] + p * means[high, k]
                for child in range(low, high + 1):
                    changes[child, k] = _finite(means[child, k] - means[node, k])
    return parents, changes


@compiled
def _leaf_weights(nodes: int, leaves: Array, shares: Floats) -> Floats:
    """Rows take turns among several sums a leaf, so that an addition need not wait for the one before."""
    sums, W = np.zeros((nodes, _SUMS)), np.zeros(nodes)
    for i in range(len(leaves)):
        sums[leaves[i], np.uint64(i % _SUMS)] += shares[i]
    for node in range(nodes):
        for turn in range(_SUMS):
            W[node] += sums[node, turn]
    return W


@compiled
def add_paths(
    parts: Floats, first: int, leaves: Array, parents: Array, columns: Indices, changes: Floats, k: int
) -> None:
    """From each leaf up to the root, adds each node's change to parts[its column, row]. Rows count from `first`.

    Where a change is one number, it goes to class k.
    """
    classes = changes.shape[1]
    for i in range(len(leaves)):
        node, row = leaves[i], np.uint64(first + i)
        while node:
            j = np.uint64(columns[node])
            if classes == 1:
                parts[j, row, np.uint64(k)] += changes[node, 0]
            else:
                for each in range(classes):
                    parts[j, row, each] += changes[node, each]
            node = parents[node]


# Keeping each node's rows together and in order.


@compiled
def _with_weight(rows: Array, weights: Floats, kept: Array) -> int:
    """Copies those rows to the start of `kept`, and counts them."""
    count = np.uint64(0)
    for row in rows:
        kept[count] = row
        count += np.uint64(weights[row] >= _LEAST_WEIGHT)
    return np.int64(count)  # type: ignore[return-value]


@compiled
def _lines_with_weight(order: Array, weights: Floats) -> Array:
    lines = np.empty_like(order)
    for feature in range(len(order)):
        _with_weight(order[feature], weights, lines[feature])
    return lines


@compiled
def _partition(rows: Array, is_above: Bools, spare: Array) -> None:
    """Those below first, each side in the order it had. Counting in place of `if` spares the processor a guess."""
    low = high = np.uint64(0)
    for row in rows:
        above = is_above[row]
        rows[low] = spare[high] = row
        low += np.uint64(not above)
        high += np.uint64(above)
    for i in range(high):
        rows[low + np.uint64(i)] = spare[i]


@compiled
def _sort(members: Array, ranks: Array, order: Array, line: Array, spare: Array) -> None:
    """Fills `line` with the members in one feature's order. A forest tries too few features to keep all in order."""
    n = len(members)
    if n > _FEW and n * _SPARSE > len(order):
        is_member = np.zeros(len(order), np.bool_)
        for row in members:
            is_member[row] = True
        found = np.uint64(0)
        for row in order:
            spare[found] = row
            found += np.uint64(is_member[row])
        for i in range(n):
            line[i] = spare[i]
        return
    for i in range(n):
        line[i] = ranks[members[i]]
    if n <= _FEW:
        for i in range(n):  # a rank's place is the number of lower ones
            lower = 0
            for j in range(n):
                lower += line[j] < line[i]
            spare[lower] = line[i]
        for i in range(n):
            line[i] = order[spare[i]]
        return
    starts, shift = np.empty(257, np.uint32), 0
    while len(order) >> shift:  # a radix sort, by one byte of the ranks at a time
        starts[:] = 0
        for i in range(n):
            spare[i] = line[i]
            starts[(line[i] >> shift & 255) + 1] += 1
        for digit in range(256):
            starts[digit + 1] += starts[digit]
        for i in range(n):
            digit = spare[i] >> shift & 255
            line[starts[digit]] = spare[i]
            starts[digit] += 1
        shift += 8
    for i in range(n):
        line[i] = order[line[i]]


@compiled
def _drawn_features(random: np.random.Generator, count: int, wanted: int) -> Indices:
    """Each feature draws a number, and the ranks of the first few numbers are the features. Lowest first."""
    draws = np.empty(count)
    for feature in range(count):
        draws[feature] = random.random()
    drawn = np.zeros(count, np.bool_)
    for first in range(wanted):
        rank, own = 0, draws[first]
        for feature in range(count):
            rank += draws[feature] < own
        drawn[rank] = True
    return np.flatnonzero(drawn)


@compiled
def _differ(values: Floats, members: Array) -> bool:
    """Whether any feature could tell two of them apart."""
    for x in values:
        for row in members:
            if x[row] != x[members[0]]:
                return True
    return False


# AdaBoost.R2's median of the trees. See `RunningMedian`, whose arrays have a line for each place in the window.


@compiled
def insert_outputs(
    outputs: Floats, votes: Floats, places: Indices, held: int, answers: Floats, alpha: float, half: float
) -> None:
    """Puts each point's answer among the `held` outputs in its window, and finds the place of the median.

    The innermost loops go along the points, which the processor then takes several at a time.
    """
    width = len(outputs) - 1
    for first in range(0, len(answers), _WINDOWS):
        part = slice(first, first + _WINDOWS)
        new, middle = answers[part], places[part]
        outputs[held, part] = inf
        for place in range(held, 0, -1):  # higher outputs move up, and the votes up to them grow by α
            output, vote = outputs[place][part], votes[place][part]
            lower_output, lower_vote = outputs[place - 1][part], votes[place - 1][part]
            for i in range(len(new)):
                kept, raised = vote[i], lower_vote[i] + alpha
                vote[i] = raised if output[i] > new[i] else kept
                output[i] = min(output[i], max(lower_output[i], new[i]))
        rises = np.empty(len(new), np.bool_)
        for i in range(len(new)):
            point = first + i
            lowest = new[i] < outputs[0, point]
            if lowest:
                outputs[0, point], votes[0, point] = new[i], alpha
            # In a full window one end must go. An output beyond it has no known rank, so then it is that one.
            rises[i] = lowest | ((new[i] < outputs[held, point]) & (middle[i] > width // 2))
        if held == width:
            _drop_lowest(outputs, part, rises)
            _drop_lowest(votes, part, rises)
        middle[:] = 0
        for place in range(min(held + 1, width)):
            vote = votes[place][part]
            for i in range(len(new)):
                middle[i] += vote[i] < half


@compiled
def _drop_lowest(window: Floats, part: slice, where: Bools) -> None:
    for place in range(len(window) - 1):
        line, higher_line = window[place][part], window[place + 1][part]
        for i in range(len(where)):
            kept, higher = line[i], higher_line[i]
            line[i] = higher if where[i] else kept


# What Python calls is compiled here and now, for these types only, so that no later call can start compiling.

_INT, _FLOAT, _RANDOM = types.int64, types.float64, types.Optional(numba.typeof(np.random.default_rng(0)))
_FLOATS, _ROWS, _INDICES = _FLOAT[::1], types.uint32[::1], _INT[::1]
_FLOAT_LINES, _ROW_LINES = _FLOAT[:, ::1], types.uint32[:, ::1]
_SIGNATURES: dict[Any, tuple[Any, ...]] = {
    split_scores: (_INT, _ROWS, _FLOATS, _FLOATS, _FLOAT_LINES, _FLOATS),
    best_split: (
        *(_INT, _FLOAT_LINES, _ROW_LINES, _INT, _INT, _INDICES),
        *(_FLOATS, _FLOATS, _FLOAT, _FLOAT_LINES, _FLOATS),
    ),
    centred: (_FLOATS, _FLOATS),
    grow_tree: (
        *(_INT, _INT, _INT, types.boolean, _FLOAT_LINES, _ROW_LINES, _ROW_LINES),
        *(_FLOATS, _FLOATS, _FLOAT, _INT, _RANDOM),
    ),
    insert_outputs: (_FLOAT_LINES, _FLOAT_LINES, _INDICES, _INT, _FLOATS, _FLOAT, _FLOAT),
    node_means: (_ROWS.copy(readonly=True), _ROWS, _FLOATS, _FLOAT_LINES),
    add_paths: (_FLOAT[:, :, ::1], _INT, _ROWS, _ROWS, _INDICES, _FLOAT_LINES, _INT),
    prune: (_FLOATS, _ROWS, _FLOATS, _FLOAT_LINES, _FLOAT),
    leaf_numbers: tuple(each.copy(readonly=True) for each in (_FLOAT[:, :], _ROWS, _FLOATS, _ROWS)),
}
for _function, _signature in _SIGNATURES.items():
    _function.compile(_signature)
    _function.disable_compile()
