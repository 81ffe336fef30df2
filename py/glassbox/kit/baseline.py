"""Whether a model beats guessing. A status may praise it only then."""

import math
from typing import Literal, TypeAlias

import numpy as np

from glassbox.data.dataset import Array, Dataset

Standing: TypeAlias = Literal["better", "no_better", "only_guesses", "too_few"]
"""better: it makes clearly less error than guessing, by more than luck explains.
no_better: it does not. only_guesses: it gives every row the commonest class.
too_few: it may be better, but the held-out rows are too few to tell, or there are none.
"""

MARGIN = 0.1
"""The share of guessing's error that a model must get rid of."""
LUCK = 0.005
"""How often a model with nothing to learn may come out as better."""
FEWEST_ROWS = 5
"""With fewer held-out rows than this, nothing can be told."""


def guess(data: Dataset) -> float:
    """The best answer that needs no feature: the commonest class, or the mean."""
    return float(np.bincount(data.y).argmax() if data.classes else data.y.mean())


def guessing_error(data: Dataset) -> float | None:
    """Its share of mistakes, or its mean squared error, on the held-out rows."""
    return float(_errors(data, guess(data)).mean()) if len(data.y_test) else None


def against_guessing(data: Dataset, predicted: Array, tries: int = 1) -> Standing:
    """Judges the classes or numbers `predicted` for `data.X_test`.

    If the model is the best of several on those same rows, `tries` says of how many.
    """
    if len(data.y_test) < FEWEST_ROWS:
        return "too_few"
    if data.classes and (predicted == guess(data)).all():
        return "only_guesses"
    guessed, modelled = _errors(data, guess(data)), _errors(data, predicted)
    if not modelled.sum() < (1 - MARGIN) * guessed.sum():
        return "no_better"
    z = _sign_test(guessed - modelled) if data.classes else _correlation_test(data, predicted)
    return "better" if math.erfc(z / math.sqrt(2)) / 2 <= LUCK / tries else "too_few"


def _errors(data: Dataset, predicted: Array | float) -> Array:
    misses = predicted - data.y_test
    return np.asarray(misses != 0 if data.classes else misses**2, dtype=float)


def _sign_test(gains: Array) -> float:
    """McNemar's z: the model's lead on the rows that just one of the two gets right."""
    return float(gains.sum() / math.sqrt(np.count_nonzero(gains)))


def _correlation_test(data: Dataset, predicted: Array) -> float:
    """Fisher's z for the correlation between predictions and truth."""
    a, b = predicted - predicted.mean(), data.y_test - data.y_test.mean()
    r = float(a @ b) / (math.sqrt(a @ a) * math.sqrt(b @ b) or math.inf)
    return math.atanh(min(max(r, 0), 1 - 1e-12)) * math.sqrt(len(b) - 3)
