"""Fit the line ŷ = w·z + b by gradient descent.

z (the input), y (the truth) and y_hat (the prediction) each hold one number for every row.
"""

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.float64]


def standardize(x: Column, x_train: Column) -> Column:
    """Rescale x so that the training rows have mean 0 and standard deviation 1."""
    return (x - x_train.mean()) / x_train.std()


def predict(w: float, b: float, z: Column) -> Column:
    """Stage 1: the height of the line at every row."""
    return w * z + b


def mse(y_hat: Column, y: Column) -> float:
    """Stage 2: the error J, which is the mean of the squared residuals."""
    return float(np.mean((y_hat - y) ** 2))


def gradients(y_hat: Column, y: Column, z: Column) -> tuple[float, float]:
    """Stage 3: (∂J/∂w, ∂J/∂b), which say how fast J grows as w or b grows."""
    n = len(y)
    grad_w = 2 / n * np.sum((y_hat - y) * z)
    grad_b = 2 / n * np.sum(y_hat - y)
    return float(grad_w), float(grad_b)


def update(w: float, b: float, grad_w: float, grad_b: float, eta: float) -> tuple[float, float]:
    """Stage 4: step against the gradient, which is downhill. eta is the learning rate, η."""
    return w - eta * grad_w, b - eta * grad_b


def least_squares(z: Column, y: Column) -> tuple[float, float]:
    """The best possible (w, b), by algebra. Gradient descent should end up here."""
    w = np.sum((z - z.mean()) * (y - y.mean())) / np.sum((z - z.mean()) ** 2)
    return float(w), float(y.mean() - w * z.mean())
