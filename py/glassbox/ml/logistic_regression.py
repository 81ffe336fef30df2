"""Logistic regression, trained one row at a time by stochastic gradient descent (SGD).

x holds the scaled features of one row, and X has such a row for everyone: (rows, features).
w has one weight for each feature, and b is the bias. y is the true class, 0 or 1.
score, sigmoid and log_loss work on one row, or on all the rows at once.
"""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]


def standardize(X: Numbers, X_train: Numbers) -> Numbers:
    """Stage 1: rescale each feature so that the training rows have mean 0 and spread 1."""
    return (X - X_train.mean(axis=0)) / X_train.std(axis=0)


def score(w: Numbers, b: float, x: Numbers) -> Numbers:
    """Stage 2: z = w₁x₁ + w₂x₂ + w₃x₃ + b. The @ sign multiplies pairs and adds them up."""
    return x @ w + b


def sigmoid(z: Numbers) -> Numbers:
    """Stage 3: ŷ = σ(z) = 1 / (1 + e⁻ᶻ), the probability of class 1."""
    # Past about e⁷⁰⁰ a computer's numbers overflow. By then ŷ is as good as 0 anyway.
    return 1 / (1 + np.exp(np.minimum(-z, 700)))


def log_loss(z: Numbers, y: Numbers) -> Numbers:
    """Stage 4: −ln ŷ if y is 1, and −ln(1 − ŷ) if y is 0.

    Far from z = 0, ŷ is rounded to exactly 1, and ln(1 − 1) does not exist. So we start from z:
    −ln ŷ equals ln(1 + e⁻ᶻ), and −ln(1 − ŷ) equals ln(1 + eᶻ).
    """
    # logaddexp(0, a) is ln(e⁰ + eᵃ), worked out in a way that cannot overflow.
    return y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)


def update(
    w: Numbers, b: float, x: Numbers, y: float, y_hat: float, alpha: float
) -> tuple[Numbers, float]:
    """Stage 5: the new (w, b) after learning from one row. alpha is the learning rate, α."""
    error = y_hat - y
    new_w = w - alpha * error * x
    new_b = b - alpha * error
    return new_w, new_b


def accuracy(y_hat: Numbers, y: Numbers) -> float:
    """The share of rows labelled correctly, where 50% or more counts as class 1."""
    return float(np.mean((y_hat >= 0.5) == y))


def visiting_order(rows: int, shuffle: bool, seed: int, epoch: int) -> NDArray[np.int_]:
    """An epoch visits every row once: from first to last, or in a new random order each time."""
    if shuffle:
        return np.random.default_rng([seed, epoch, 1]).permutation(rows)
    return np.arange(rows)
