"""The arithmetic in words: the five stages for the current row, and the newcomer's prediction."""

from typing import Any

import numpy as np

from glassbox import kit
from glassbox.ml import logistic_regression as logistic

from . import newcomer
from .model import STAGES, Training

SUBSCRIPTS = "₁₂₃"


def _uncertain(chance: float) -> float:
    """For showing as a percentage: only rounding makes a sigmoid reach 0 or 1."""
    return min(max(chance, 1e-9), 1 - 1e-9) if 0 <= chance <= 1 else chance


def _decimal(chance: float) -> str:
    if 0.999 < chance <= 1:
        return (">" if chance >= 0.9999 else "") + kit.number(min(chance, 0.9999), ".4f")
    return "<10⁻¹²" if 0 <= chance < 1e-12 else kit.number(chance)


def _facts(w: kit.Array, b: float, x: kit.Array, z: float, y_hat: float) -> dict[str, Any]:
    terms = [
        " × ".join(kit.number(kit.denoised(factor, 1), "()") for factor in pair)
        for pair in zip(w.tolist(), x.tolist(), strict=True)
    ]
    products = f"{' + '.join(terms)} {kit.number(kit.denoised(b, 1), '+')}"
    chances = {"y_hat": y_hat, "decimal": _decimal(y_hat), "share": _uncertain(y_hat)}
    return {"products": products, "z": kit.denoised(z, 1), **chances}


def newcomer_facts(state: Training) -> dict[str, Any]:
    x, z, y_hat, *_ = state.answer
    return {**_facts(state.model.w, state.model.b, x, z, y_hat), "says": int(y_hat >= 0.5)}


def visit_facts(state: Training) -> dict[str, Any]:
    """Every number of the current row's five stages, and those whose code is `edited`."""
    if state.visit is None:
        return {"edited": set()}
    (row, w, b, alpha), model, data = state.visit, state.model, state.settings.data
    x, y = model.X[row], int(model.y[row])
    z = logistic.score(w, b, x)
    y_hat, loss = float(logistic.sigmoid(z)), float(logistic.log_loss(z, model.y[row]))
    # σ(−z) is 1 − ŷ, but keeps its digits where ŷ rounds to 1.
    chance, error = y_hat if y else float(logistic.sigmoid(-z)), kit.denoised(y_hat - y, 1)
    moved, squeezed = np.append(w - model.w, b - model.b), kit.agree(y_hat, 1 / (1 + np.exp(-z)), 1)
    as_written = {
        "select": scales_as_written(data),
        "score": kit.agree(z, x @ w + b, 1),
        "sigmoid": squeezed,
        "loss": squeezed and kit.agree(loss, np.logaddexp(0, -z if y else z), 1),
        "update": kit.agree(moved, alpha * (y_hat - y) * np.append(x, 1), 1),
    }
    return {
        **_facts(w, b, x, float(z), y_hat),
        "y": y,
        "minus_z": kit.denoised(-float(z), 1),
        "chance": _decimal(chance),
        "chance_share": _uncertain(chance),
        "loss": kit.denoised(loss, 1),
        "error": error,
        "rate": alpha,
        "push": kit.denoised(alpha * error, 1),
        "edited": {stage for stage in STAGES if not as_written[stage]},
    }


@kit.cached
def scales_as_written(data: kit.Dataset) -> bool:
    X = data.X
    return kit.agree(logistic.standardize(X, X), (X - X.mean(axis=0)) / X.std(axis=0), 1)


def _features(words: kit.Text, data: kit.Dataset, raw: kit.Array, *numbers: kit.Array) -> kit.Table:
    # Raw values are written as they were given: 117, not 117.0.
    columns = [kit.number(value, ",.8g") for value in raw], *(part.tolist() for part in numbers)
    return words.table("features", list(zip(data.features, *columns, strict=True)))


def stage_blocks(state: Training, words: kit.Text, facts: dict[str, Any]) -> list[kit.Block]:
    """Stages that have been reached show their numbers; the others only their formula."""
    model, visit, data = state.model, state.visit, state.settings.data
    blocks: list[kit.Block] = []
    for stage, name in enumerate(STAGES, start=1):
        if stage > state.stage:
            form = "formula"
        elif name in facts["edited"]:
            form = "edited"
        else:
            form = f"filled_{facts['y']}" if name == "loss" else "filled"
        title, text = (words(f"stages.{name}.{part}") for part in ("title", form))
        blocks.append(kit.Equation(title, text, active=stage == state.stage))
    if visit:
        blocks.insert(1, _features(words, data, data.X[visit.row], model.X[visit.row], visit.w))
    if visit and state.stage == len(STAGES):
        names = [*(f"w{index}" for index in SUBSCRIPTS[: len(visit.w)]), "b"]
        old, new = [*visit.w.tolist(), visit.b], [*model.w.tolist(), model.b]
        rows = [(name, a, b - a, b) for name, a, b in zip(names, old, new, strict=True)]
        blocks.append(words.table("update", rows))
    return blocks


def newcomer_blocks(state: Training, words: kit.Text) -> list[kit.Block]:
    (x, z, *_), (w, b, *_), data = state.answer, state.model, state.settings.data
    human = state.settings.word("dataset") == "patients"
    verdict = "predict_tie" if state.answer.y_hat == 0.5 else "predict"
    return [
        kit.Controls(newcomer.fields(data, state.newcomer, human)),
        words.equation(verdict if kit.agree(z, x @ w + b, 1) else "predict_edited"),
        _features(words, data, state.newcomer, x, w),
        kit.Note(words("notes.slice" if len(w) == 3 else "notes.flat")),
    ]
