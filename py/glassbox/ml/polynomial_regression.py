"""Fit a polynomial by least squares, and judge it on points that it has never seen.

The usual building blocks 1, x, x², … look so much alike at high degrees that rounding errors
swamp the answer. The Chebyshev polynomials T₀, T₁, T₂, … build exactly the same curves, and are
easy to tell apart. So the model is ŷ = c₀T₀ + c₁T₁ + … and its coefficients are c.

x, y and y_hat hold one number for each point. T is a table: (points, degree + 1).
"""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.floating]

GOOD_WITHIN = 1.5


def rescale(x: Numbers, x_train: Numbers) -> Numbers:
    """Shift and stretch x into t, so that the training points run from −1 to 1."""
    low, high = x_train.min(), x_train.max()
    return 2 * (x - low) / (high - low) - 1


def chebyshev(t: Numbers, degree: int) -> Numbers:
    """The table T, in which column k holds Tₖ(t). Each column is made from the two before it."""
    columns = [np.ones_like(t), t]
    for k in range(2, degree + 1):
        columns.append(2 * t * columns[k - 1] - columns[k - 2])
    return np.array(columns[: degree + 1]).T


def has_one_best_fit(T: Numbers) -> bool:
    """Whether the points pin down every coefficient. That takes a different x for each one."""
    return bool(np.linalg.matrix_rank(T) == T.shape[1])


def fit(T: Numbers, y: Numbers, ridge: float) -> Numbers:
    """The coefficients c that make Σ(ŷ − y)² + ridge · (c₁² + c₂² + …) as small as possible."""
    if ridge > 0:
        # The penalty acts like extra points, each of which asks for one coefficient to be 0.
        # c₀ only moves the curve up or down, so it is spared: [1:] leaves out its row.
        extra = np.sqrt(ridge) * np.eye(T.shape[1])[1:]
        T = np.vstack([T, extra])
        y = np.concatenate([y, np.zeros(len(extra))])
    return np.linalg.lstsq(T, y)[0]  # lstsq is short for least squares. Its first result is c.


def predict(T: Numbers, c: Numbers) -> Numbers:
    """ŷ = c₀T₀ + c₁T₁ + … at every point. Columns of T beyond the last coefficient are unused."""
    return T[:, : len(c)] @ c


def mse(y_hat: Numbers, y: Numbers) -> float:
    """The mean squared error: the same formula for training points and for test points."""
    misses = y_hat - y
    return float(np.mean(misses**2))


def judge(test_mse: dict[int, float], degree: int) -> tuple[str, int]:
    """How one degree ranks among the others, and the best degree, from the test MSE of each.

    Even the best may be poor, so the sim also compares it with guessing before it says "good".
    """
    best = min(test_mse)  # Start from the lowest degree.
    for each in test_mse:
        if test_mse[each] < test_mse[best]:
            best = each
    if test_mse[degree] <= GOOD_WITHIN * test_mse[best]:
        return "good_fit", best
    if degree < best:
        return "underfit", best
    return "overfit", best


def bias_squared(curves: Numbers, truth: Numbers) -> float:
    """How far the average of many fits, (fits, points), lies from the true curve."""
    return mse(curves.mean(axis=0), truth)


def variance(curves: Numbers) -> float:
    """How far many fits, (fits, points), lie from their own average."""
    average = curves.mean(axis=0)
    return float(np.mean([mse(curve, average) for curve in curves]))
