"""Learners can read and edit this file in the Code view."""

import numpy as np


def start(X: np.ndarray, classes: int) -> np.ndarray:
    """One centre for each class, spaced evenly from one corner of the rows to the other."""
    return np.linspace(X.max(axis=0), X.min(axis=0), classes)


def step(centres: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Move each centre a quarter of the way to the mean of its class."""
    means = np.array([X[y == label].mean(axis=0) for label in range(len(centres))])
    return centres + (means - centres) / 4


def predict(centres: np.ndarray, X: np.ndarray, points: np.ndarray) -> np.ndarray:
    """The class of each point's nearest centre, with every feature measured by its spread in X."""
    gaps = [(points - centre) / X.std(axis=0) for centre in centres]
    return np.argmin([np.sum(gap**2, axis=1) for gap in gaps], axis=0)
