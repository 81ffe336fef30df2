"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from dataclasses import replace

import numpy as np

from glassbox import kit
from glassbox.ml import logistic_regression as logistic

from .levels import OVERFITTING_SEED
from .model import Training
from .plots import chart
from .sim import SIM
from .sources import TEXT
from .stages import visit_facts

RATES = (0.01, 0.1, 0.5, 3.0)
AGES = (25, 45, 75)
GLUCOSE, BMI = 130, 25
CHECKPOINTS = (1, 5, 10, 30, 100)


def _traced(state: Training) -> list[float]:
    facts = visit_facts(state)
    numbers = [facts[name] for name in ("y", "z", "y_hat", "loss")]
    return [state.patient, *numbers, float(state.model.w[0]), state.model.b]


def answers() -> dict[str, object]:
    opening = kit.Run.of(SIM)
    trace = [_traced(opening.steps(5 * patients).state) for patients in (1, 2, 3)]
    runs = {rate: kit.Run.of(SIM, learning_rate=rate).send(kit.Play()) for rate in RATES}
    by_rate = {rate: run.state.history for rate, run in runs.items()}
    rates = [(kit.number(rate, "g"), h.records[2].cost, h.now.cost) for rate, h in by_rate.items()]
    trained = runs[0.1].send(kit.Enter("feature1", GLUCOSE), kit.Enter("feature2", BMI))
    by_age = {age: trained.send(kit.Enter("feature3", age)).state.answer for age in AGES}
    overfitted = kit.Run.of(SIM, seed=OVERFITTING_SEED).send(kit.Play()).state.history
    checkpoints = [
        (epoch, cost, kit.number(train, ".0%"), kit.number(test or 0, ".0%"))
        for epoch, (cost, train, test) in enumerate(overfitted.records)
        if epoch in CHECKPOINTS
    ]
    w, b, x = np.array([0.5, 0.2, -0.1]), 0.1, np.array([2.0, -1.0, 1.0])
    z = logistic.score(w, b, x)
    y_hat = float(logistic.sigmoid(z))
    new_w, new_b = logistic.update(w, b, x, 0, y_hat, 0.1)
    return {
        "start": opening.state.history.now,
        "trace": TEXT.table("trace", trace),
        "rates": TEXT.table("rates", rates),
        "loss_curves": [
            replace(chart("loss", by_rate[rate], 100), title=TEXT("plot.rate", rate=rate))
            for rate in (0.1, 3.0)
        ],
        "trained": trained.scene.main[0],
        "w": trained.state.model.w.tolist(),
        "glucose": GLUCOSE,
        "bmi": BMI,
        "ages": TEXT.table("ages", [(age, said.z, said.y_hat) for age, said in by_age.items()]),
        "seed": str(OVERFITTING_SEED),
        "checkpoints": TEXT.table("checkpoints", checkpoints),
        "overfitting": chart("accuracy", overfitted, 100),
        "asked": {"z": float(z), "y_hat": y_hat},
        "new_w": new_w.tolist(),
        "new_b": new_b,
    }
