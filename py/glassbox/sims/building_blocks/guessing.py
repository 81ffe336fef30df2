"""How the network compares with giving every row the same answer."""

from typing import NamedTuple

import numpy as np

from glassbox.kit import Array, baseline, cached
from glassbox.ml import neural_network as network

from .model import Training
from .problem import Problem


class Guessing(NamedTuple):
    """The losses of the training rows' base rate, or of their mean."""

    train_loss: float
    test_loss: float | None


@cached
def guessing_on(problem: Problem) -> Guessing:
    train, test = np.split(problem.y, [problem.rows])
    classify, z = bool(problem.data.classes), train.mean()
    if classify:
        share = np.clip(z, 1e-6, 1 - 1e-6)
        z = np.log(share / (1 - share))
    return Guessing(
        network.loss(np.full(train.shape, z), train, classify),
        network.loss(np.full(test.shape, z), test, classify) if len(test) else None,
    )


class Comparison(NamedTuple):
    standing: baseline.Standing
    """On the test rows."""
    only_commonest: bool
    """Every training row is given the commonest class."""


@cached
def _compared(problem: Problem, design: network.Design, theta: Array) -> Comparison:
    data = problem.data
    z = network.forward(network.layers_of(theta, design), problem.X, design.activation)[-1]
    y_hat = network.predict(z, design.classify)[:, 0]
    answers = 1 * (y_hat > 0.5) if design.classify else problem.y_mean + problem.y_sd * y_hat
    train, test = np.split(answers, [problem.rows])
    only_commonest = design.classify and bool((train == baseline.guess(data)).all())
    return Comparison(baseline.against_guessing(data, test), only_commonest)


def compared(state: Training) -> Comparison:
    return _compared(state.problem, state.design, state.theta)
