"""AdaBoost as students write it, in each book's style and with one bug at a time. Nothing here uses adaviz."""

import math
from functools import partial

import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

FIVE = np.array([[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]]), np.array([1, 1, -1, -1, 1])
TEN = np.arange(10.0)[:, None], np.array([1, 1, 1, -1, -1, -1, 1, 1, 1, -1])
TOY = (
    np.array([[1.0, 5], [2, 2], [6, 8], [7, 9], [8, 7], [3, 1], [4, 6], [6, 5], [9, 8], [10, 2]]),
    np.array([1] * 5 + [-1] * 5),
)
BOOKS = {"five": FIVE, "ten": TEN, "toy": TOY}


def data(seed, rows=None, classes=2):
    """Rings, a slanted line or a wave, with noise. Every other set has repeated values."""
    random = np.random.default_rng(seed)
    rows = rows or int(random.choice([12, 20, 40, 100, 200]))
    X = random.normal(size=(rows, int(random.choice([2, 2, 3, 5]))))
    score = [np.hypot(X[:, 0], X[:, 1]), X[:, 0] - X[:, 1], X[:, 1] + np.sin(2 * X[:, 0])][seed % 3]
    ranks = (score + 0.4 * random.normal(size=rows)).argsort().argsort()
    y = np.minimum(ranks * classes // int(rows * random.choice([1, 1.3])), classes - 1)
    return X.round(1) if seed % 2 else X, 2 * y - 1 if classes == 2 else y


# Weak learners: each gives its predictions for the training rows.


def midpoints(x):
    values = np.unique(x)
    return (values[1:] + values[:-1]) / 2


def stump(X, y, w, thresholds=midpoints, below=np.less_equal, signs=(1, -1), choose=np.argmin, columns=None):
    candidates = np.concatenate(
        [
            np.where(below(x, thresholds(x)[:, None]), -sign, sign)
            for x in X.T[columns or slice(None)]
            for sign in signs
        ]
    )
    return candidates[choose((candidates != y) @ w)]


def polarity_stump(X, y, w):
    """p·x < p·t, so the point on the threshold goes to +1 in both directions."""
    candidates = np.array(
        [
            np.where(p * x < p * t, -1, 1)
            for x in X.T
            for t in np.linspace(x.min(), x.max(), 12)
            for p in (1, -1)
        ]
    )
    return candidates[((candidates != y) @ w).argmin()]


def grid(steps):
    return lambda x: x.min() + np.arange(-1, steps + 1) * ((x.max() - x.min()) / steps)


def fitted(model):
    return lambda X, y, w: model.fit(X, y, sample_weight=w * len(w)).predict(X)


def tree(depth, criterion="gini"):
    return fitted(DecisionTreeClassifier(max_depth=depth, criterion=criterion, random_state=0))


def resampling(seed, learner=None, by_weight=True):
    """Fits to rows drawn by weight, by counting how often each was drawn."""
    random, learner = np.random.default_rng(seed), learner or tree(1)

    def fit(X, y, w):
        counts = random.multinomial(len(y), w / w.sum() if by_weight else np.full(len(y), 1 / len(y)))
        return learner(X, y, counts / len(y))

    return fit


def deciles(x):
    return np.percentile(x, range(10, 100, 10))


# Those of the books and scikit-learn.
LEARNERS = {
    "midpoints": stump,
    "last of the tied": partial(
        stump, choose=lambda errors: np.flatnonzero(errors <= errors.min() + 1e-12)[-1]
    ),
    "values, <": partial(stump, thresholds=np.unique, below=np.less),
    "values, <=": partial(stump, thresholds=np.unique),
    "grid 10": partial(stump, thresholds=grid(10)),
    "one way, negative α": partial(stump, signs=(1,), choose=lambda errors: np.abs(errors - 0.5).argmax()),
    "gini": tree(1),
    "entropy": tree(1, "entropy"),
    "tree": tree(2),
}
# Each with the `grid=` that declares it, for the data.
GRIDS = {
    "grid 7, <": (partial(stump, thresholds=grid(7), below=np.less), lambda X: 7),
    "grid 37": (partial(stump, thresholds=grid(37)), lambda X: 37),
    "linspace, polarity": (polarity_stump, lambda X: 11),
    "steps of ½": (
        partial(stump, thresholds=lambda x: np.arange(-5, 11, 0.5)),
        lambda X: np.arange(-5, 11, 0.5),
    ),
    "deciles": (partial(stump, thresholds=deciles), lambda X: [deciles(x) for x in X.T]),
}
OTHER_LEARNERS = {
    "entropy tree": tree(3, "entropy"),
    "naive Bayes": fitted(GaussianNB()),
    "logistic": fitted(LogisticRegression()),
}


# Programs: each gives a list of rounds.


def textbook(X, y, T, learner=stump, bug=None, rate=1.0, guard=0.0, dtype=float):
    """Schapire and Freund, Li Hang, Zhou."""
    N = len(y)
    w, F, rounds = np.full(N, 1 / N, dtype), np.zeros(N), []
    for _ in range(T):
        match bug:
            case "ignores-weights":
                h = learner(X, y, np.full(N, 1 / N))
            case "worst-learner":
                h = stump(X, y, w, choose=np.argmax)
            case "one-direction":
                h = stump(X, y, w, signs=(1,))
            case "some-features":
                h = stump(X, y, w, columns=slice(1))
            case _:
                h = learner(X, y, w / w.sum())
        match bug:
            case "unweighted-error":
                error = np.mean(h != y)
            case "accuracy":
                error = w[h == y].sum()
            case "stale-error":
                error = (rounds[-2]["weights"] if len(rounds) > 1 else np.full(N, 1 / N))[h != y].sum()
            case "divided-by-n":
                error = np.mean(w * (h != y))
            case "zero-one, in ε":
                error = w[h != (y > 0)].sum()
            case _:
                error = w[h != y].sum()
        odds = (max(1 - error, 1e-16) + guard) / (max(error, 1e-16) + guard)
        match bug:
            case "log10":
                alpha = 0.5 * np.log10(odds)
            case "log2":
                alpha = 0.5 * np.log2(odds)
            case "inverted-ratio":
                alpha = 0.5 * np.log(1 / odds)
            case "no-logarithm":
                alpha = 0.5 * odds
            case "one-over-error":
                alpha = 0.5 * np.log(1 / error)
            case "zero-alpha":
                alpha = 1 // 2 * np.log(odds)
            case "double-step":
                alpha = np.log(odds)
            case _:
                alpha = dtype(rate * 0.5 * np.log(odds))
        F += alpha * h
        match bug:
            case "not-updated":
                pass
            case "flipped-exponent":
                w = w * np.exp(alpha * y * h)
            case "restarted":
                w = np.exp(-alpha * y * h) / N
            case "ensemble":
                w = w * np.exp(-alpha * y * np.sign(F))
            case "ensemble, by its score":
                w = w * np.exp(-y * F)
            case "zero-one":
                w = w * np.exp(-alpha * (y > 0) * (h > 0))
            case "zero-one, in y":
                w = w * np.exp(-alpha * (y > 0) * h)
            case "no-alpha":
                w = w * np.exp(-y * h)
            case "no-product":
                w = w * np.exp(-alpha * h)
            case "half-step":
                w = w * np.exp(alpha * (h != y))
            case _:
                w = w * np.exp(-alpha * y * h).astype(dtype)
        if bug == "divided-in-loop":
            for i in range(N):
                w[i] /= w.sum()
        elif bug != "not-normalised":
            w = w / w.sum()
        rounds.append({"predictions": h, "error": error, "alpha": alpha, "weights": w})
        if (h == y).all() or not np.isfinite(w).all():
            break
    return rounds


def esl(X, y, T, learner=stump, bug=None, rate=1.0, start=None):
    """Algorithm 10.1 of Hastie, Tibshirani and Friedman, and SAMME for more classes."""
    w, K, rounds = np.full(len(y), start or 1 / len(y)), len(set(y)), []
    for _ in range(T):
        h = learner(X, y, w / w.sum())
        miss = h != y
        err = (w * miss).sum() / (1 if bug in ("not-normalised", "counted") else w.sum())
        alpha = rate * (
            np.log((1 - err + 1e-10) / (err + 1e-10)) + (0 if bug == "no-class-term" else np.log(K - 1))
        )
        w = w * np.exp(alpha * (~miss if bug == "flipped-exponent" else miss))
        rounds.append({"predictions": h, "error": err, "alpha": alpha, "weights": w})
        if not miss.any() or not np.isfinite(w).all():
            break
    return rounds


def beta_form(X, y, T, learner=stump, balanced=False):
    """Freund and Schapire's paper; Viola and Jones start with balanced classes."""
    w = np.array([1 / (y == label).sum() / 2 if balanced else 1 / len(y) for label in y])
    rounds = []
    for _ in range(T):
        p = w / w.sum()
        h = learner(X, y, p)
        error = p @ (h != y)
        if error == 0 or error > 0.5:
            break
        beta = error / (1 - error)
        w = w * beta ** (h == y)
        rounds.append({"predictions": h, "error": error, "alpha": math.log(1 / beta), "weights": w})
    return rounds


def in_action(X, y, T, learner=LEARNERS["grid 10"]):
    """With matrices for everything, as in Harrington's book."""
    labels, D, rounds = (
        np.asarray([y]).view(np.matrix).T,
        np.full((len(y), 1), 1 / len(y)).view(np.matrix),
        [],
    )
    for _ in range(T):
        estimate = learner(X, y, D.A1).astype(float)[:, None]
        error = D.T @ (estimate != labels)
        alpha = 0.5 * math.log((1 - error.item()) / max(error.item(), 1e-16))
        D = np.multiply(D, np.exp(np.multiply(-alpha * labels, estimate)))
        D = D / D.sum()
        rounds.append({"predictions": estimate, "error": error, "alpha": alpha, "weights": D})
    return rounds


def by_hand(X, y, T, learner=stump, places=4):
    """Every result is rounded before it is used again."""
    cut = partial(round, ndigits=places)
    w, rounds = [cut(1 / len(y))] * len(y), []
    for _ in range(T):
        h = learner(X, y, np.array(w) / sum(w)).tolist()
        error = cut(sum(weight for weight, label, guess in zip(w, y, h, strict=True) if label != guess))
        if not 0 < error < 1:
            break
        alpha = cut(math.log((1 - error) / error) / 2)
        w = [cut(wi * cut(math.exp(-alpha * yi * hi))) for wi, yi, hi in zip(w, y, h, strict=True)]
        Z = cut(sum(w))
        w = [cut(weight / Z) for weight in w]
        rounds.append({"predictions": h, "error": error, "alpha": alpha, "weights": w})
    return rounds


def printed(X, y, T, learner=stump, form=".3f", bug=None):
    """Worked out in full, and copied from what it printed."""
    shorten = np.vectorize(lambda value: float(format(value, form)))
    return [
        {key: value if key == "predictions" else shorten(value) for key, value in entry.items()}
        for entry in textbook(X, y, T, learner, bug)
    ]


def scikit_learn(X, y, T, rate=1.0, depth=1):
    model = AdaBoostClassifier(
        DecisionTreeClassifier(max_depth=depth), n_estimators=T, learning_rate=rate, random_state=0
    )
    model.fit(X, y)
    parts = zip(model.estimators_, model.estimator_errors_, model.estimator_weights_, strict=False)
    return [{"predictions": each.predict(X), "error": error, "alpha": alpha} for each, error, alpha in parts]


PROGRAMS = {
    "textbook": textbook,
    "guard 1e-10": partial(textbook, guard=1e-10),
    "guard 1e-5": partial(textbook, guard=1e-5),
    "float32": partial(textbook, dtype=np.float32),
    "rate 0.1": partial(textbook, rate=0.1),
    "rate 0.5": partial(textbook, rate=0.5),
    "ESL": esl,
    "ESL from 1": partial(esl, start=1.0),
    "ESL, rate 0.5": partial(esl, rate=0.5),
    "β": beta_form,
    "β, balanced": partial(beta_form, balanced=True),
    "matrices": in_action,
    "by hand, 4 places": by_hand,
    "printed, 2 places": partial(printed, form=".2f"),
    "printed, 4 places": partial(printed, form=".4f"),
    "printed, 3 digits": partial(printed, form=".3g"),
}

# A bug's name starts with the cause that the report should give.
BUGS = (
    "ignores-weights",
    "worst-learner",
    "one-direction",
    "some-features",
    "not-normalised",
    "unweighted-error",
    "accuracy",
    "divided-by-n",
    "stale-error",
    "zero-one, in ε",
    "log10",
    "log2",
    "inverted-ratio",
    "no-logarithm",
    "one-over-error",
    "double-step",
    "not-updated",
    "flipped-exponent",
    "restarted",
    "ensemble",
    "ensemble, by its score",
    "zero-one",
    "zero-one, in y",
    "no-alpha",
    "no-product",
    "divided-in-loop",
    "zero-alpha",
    "half-step",
)
FIGURES = ("error", "alpha", "weights")
STEPS = {"predictions": "fit", "error": "measure", "alpha": "vote", "weights": "reweight"}


def only(rounds, keys):
    return [{key: entry[key] for key in ("predictions", *keys) if key in entry} for entry in rounds]


def first_difference(rounds, right):
    """The round and step at which a bug first changes what a program records."""
    for t, (entry, expected) in enumerate(zip(rounds, right, strict=False), 1):
        for key in entry:
            if not np.allclose(entry[key], expected[key], rtol=1e-7, atol=0):
                return t, STEPS[key]
    return None
