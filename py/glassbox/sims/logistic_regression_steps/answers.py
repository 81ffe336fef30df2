"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from dataclasses import replace

import numpy as np

from glassbox.kit import Enter, Play, Run, Step, Table
from glassbox.ml import logistic_regression as logistic

from .levels import OVERFITTING_SEED
from .model import Training, newcomer_working, working
from .plots import accuracy_panel, loss_panel, map_panel
from .sim import SIM
from .stages import visit_facts

RATES = (0.01, 0.1, 0.5, 3.0)
AGES = (25, 45, 75)
GLUCOSE, BMI = 130, 25
CHECKPOINTS = (1, 5, 10, 30, 100)


def _traced(state: Training) -> list[float]:
    assert state.visit is not None
    facts = visit_facts(state, state.visit)
    numbers = np.array([facts[name] for name in ("z", "y_hat", "loss")]).tolist()
    row = state.visit.row
    return [row + 1, int(state.problem.data.y[row]), *numbers, float(state.w[0]), state.b]


def answers() -> dict[str, object]:
    opening = Run.of(SIM)
    first_three = [opening.send(*[Step("patient")] * count).state for count in (1, 2, 3)]
    by_rate = {rate: Run.of(SIM, learning_rate=rate).send(Play()) for rate in RATES}
    trained = by_rate[0.1].send(Enter("feature1", GLUCOSE), Enter("feature2", BMI))
    by_age = {age: newcomer_working(trained.send(Enter("feature3", age)).state) for age in AGES}
    overfitted = Run.of(SIM, seed=OVERFITTING_SEED).send(Play()).state
    w, b = np.array([0.5, 0.2, -0.1]), 0.1
    asked = working(w, b, np.array([2.0, -1.0, 1.0]))
    new_w, new_b = logistic.update(w, b, asked.x, 0, asked.y_hat, 0.1)
    return {
        "start": opening.state.scores,
        "trace": Table(
            "The first three patients",
            ("Patient", "y", "z", "ŷ", "Loss", "New w₁", "New b"),
            [_traced(state) for state in first_three],
        ),
        "rates": Table(
            "Mean log-loss at four learning rates",
            ("Learning rate", "After 2 epochs", "After 100 epochs"),
            [
                (f"{rate:g}", run.state.history[2].cost, run.state.scores.cost)
                for rate, run in by_rate.items()
            ],
        ),
        "loss_curves": [
            replace(loss_panel(by_rate[rate].state.history, 100), title=f"α = {rate:g}")
            for rate in (0.1, 3.0)
        ],
        "trained": map_panel(trained.state),
        "w": trained.state.w.tolist(),
        "glucose": GLUCOSE,
        "bmi": BMI,
        "ages": Table(
            "One spot on the map, three ages",
            ("Age", "z", "ŷ"),
            [(age, worked.z, worked.y_hat) for age, worked in by_age.items()],
        ),
        "seed": str(OVERFITTING_SEED),
        "checkpoints": Table(
            "Another 26 patients",
            ("Epoch", "Mean log-loss", "Train accuracy", "Test accuracy"),
            [
                (epoch, cost, f"{train:.0%}", f"{test:.0%}")
                for epoch in CHECKPOINTS
                for cost, train, test in [overfitted.history[epoch]]
            ],
        ),
        "overfitting": accuracy_panel(overfitted.history, 100),
        "asked": asked,
        "new_w": new_w.tolist(),
        "new_b": new_b,
    }
