"""A line through the origin, fitted by gradient descent."""

import numpy as np


def mse(slope, x, y):
    """The mean squared gap between the line and the points."""
    return np.mean((slope * x - y) ** 2)


def improve(slope, x, y, rate):
    """One step downhill, scaled so that the same rate suits any units."""
    return slope - rate * np.mean((slope * x - y) * x) / np.mean(x**2)
