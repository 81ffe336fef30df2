"""Learners can read and edit this file in the Code view."""

import numpy as np


def error(guess: float, values: np.ndarray) -> float:
    """The mean squared distance from the guess to the values."""
    return float(np.mean((values - guess) ** 2))


def improve(guess: float, values: np.ndarray, pull: float) -> float:
    """Move the guess by a share of its average miss."""
    return guess + pull * float(np.mean(values - guess))
