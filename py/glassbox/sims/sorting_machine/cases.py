"""Where the cases come from: a simulated model, or a table with a score and a label."""

import math
from typing import NamedTuple

import numpy as np

from glassbox import kit
from glassbox.data.table import NEGATIVE, POSITIVE, fold
from glassbox.ml import confusion_matrix as matrix

TEXT = kit.Text(__file__)
STORIES = ("spam", "smoke", "screening", "treasure")
CASES = 100
SCORES = np.arange(1, 100) / 100
"""Every score that the simulated model can give. Two decimals, so that a card shows all of it."""


def in_story(values: kit.Values) -> bool:
    return values["dataset"] in STORIES


def _chances(noise: float) -> kit.Array:
    """For a negative and for a positive case, the chance of each score: a bell, cut to fit."""
    bells = np.exp(-0.5 * ((SCORES - np.array([[0.33], [0.67]])) / noise) ** 2)
    return np.asarray(bells / bells.sum(axis=1, keepdims=True))


def simulated(values: kit.Values) -> kit.Dataset:
    """Each case keeps its luck when the noise or the balance changes, so the picture morphs."""
    luck = np.random.default_rng(values["seed"]).random(CASES)
    y = (np.arange(CASES) < round(values["balance"] * CASES)).astype(np.int64)
    below = _chances(values["noise"]).cumsum(axis=1)[y, :-1]
    X = SCORES[np.sum(below < luck[:, None], axis=1), None]
    story = TEXT.find(f"stories.{values['dataset']}")
    classes, about = (story["negative"], story["positive"]), TEXT("data.about", cases=CASES)
    return kit.Dataset(X, y, X[:0], y[:0], (story["score"],), TEXT("data.target"), classes, about)


class Card(NamedTuple):
    actual: bool
    score: float
    subject: int
    """Which of the story's examples it shows."""


def dealt(count: int, noise: float, threshold: float, seed: list[int]) -> tuple[Card, ...]:
    """Shuffled cards with all four outcomes, and as many mistakes as the model usually makes."""
    random, flagged = np.random.default_rng(seed), threshold <= SCORES
    by_bin = np.array([row * side for row in _chances(noise) for side in (~flagged, flagged)])
    tn, fp, fn, tp = by_bin.sum(axis=1) / 2
    wrong = min(max(round(count * (fp + fn)), 2), count - 2)
    fps = 1 + int(random.binomial(wrong - 2, fp / (fp + fn)))
    tps = 1 + int(random.binomial(count - wrong - 2, tp / (tp + tn)))
    bins = random.permutation(np.repeat(range(4), [count - wrong - tps, fps, wrong - fps, tps]))
    scores = [float(random.choice(SCORES, p=by_bin[b] / by_bin[b].sum())) for b in bins]
    # The two cards that are easiest to get wrong: one on the threshold, and one just under it.
    under, on = (int(random.choice(np.flatnonzero(bins % 2 == side))) for side in (0, 1))
    scores[on] = float(SCORES[flagged][0])
    scores[under] = float(SCORES[~flagged][-1 - random.integers(4)])
    first = int(random.integers(100))
    subjects = first + np.where(bins >= 2, np.cumsum(bins >= 2), np.cumsum(bins < 2))
    return tuple(map(Card, (bins >= 2).tolist(), scores, subjects.tolist()))


class Scale(NamedTuple):
    """The range of the threshold, in the score's own units."""

    low: float
    high: float
    step: float
    opening: float


@kit.cached
def scale_of(data: kit.Dataset) -> Scale:
    scores = np.sort(data.X[:, 0])
    low, high = float(scores[0]), float(scores[-1])
    if low >= 0 and high <= 1 and high - low > 0.25:
        return Scale(0.0, 1.0, 0.01, 0.5)
    power = math.floor(math.log10((high - low) / 2))
    first, last = (math.floor(score / 10.0**power) for score in (low, high))
    # Round ends, with room above the top score so that every case can be predicted negative.
    low, high = min(low, float(f"{first}e{power}")), float(f"{last + 1}e{power}")
    # The opening threshold predicts as many positives as there really are.
    negatives = int(np.sum(data.y == _first_is_positive(data)))
    return Scale(low, high, float(f"1e{power - 1}"), float(scores[negatives]))


class Cases(NamedTuple):
    """The rows as the threshold view needs them."""

    data: kit.Dataset
    scores: kit.Array
    actual: kit.Array
    negative: str
    positive: str
    roc: tuple[kit.Array, kit.Array]
    auc: float


def _first_is_positive(data: kit.Dataset) -> bool:
    """Labels such as no and yes say which is positive. Otherwise it is the one that scores high."""
    if fold(data.classes[0]) in NEGATIVE or fold(data.classes[1]) in POSITIVE:
        return False
    return bool(data.X[data.y == 0].mean() > data.X[data.y == 1].mean())


@kit.cached
def cases_of(data: kit.Dataset, story: bool, swap: bool) -> Cases:
    positive = int(story or _first_is_positive(data) == swap)
    scores, actual = data.X[:, 0], data.y == positive
    roc = matrix.roc_curve(actual, scores)
    names = data.classes[1 - positive], data.classes[positive]
    return Cases(data, scores, actual, *names, roc, matrix.area_under(*roc))
