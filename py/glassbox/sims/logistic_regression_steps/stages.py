"""The arithmetic in words: the five stages for the current row, and the newcomer's prediction."""

import math

import numpy as np

from glassbox.kit import (
    Array,
    Block,
    Controls,
    Dataset,
    Equation,
    Field,
    Note,
    Table,
    cached,
    denoised,
    number,
    tint,
)
from glassbox.ml import logistic_regression as logistic

from .model import (
    NEWCOMER_FIELDS,
    STAGES,
    Training,
    Visit,
    newcomer_working,
    tidied,
    tidy_steps,
    working,
)
from .sources import HUMAN_RANGE, TEXT, vocabulary

SUBSCRIPTS = "₁₂₃"
ROOM = 10
"""How many times their own range a new case may lie beyond the rows."""


def uncertain(chance: float) -> float:
    """For showing as a percentage: only rounding makes a sigmoid reach 0 or 1."""
    return min(max(chance, 1e-9), 1 - 1e-9) if 0 <= chance <= 1 else chance


def decimal(chance: float) -> str:
    if 0.999 < chance <= 1:
        return number(chance, ".4f") if chance < 0.9999 else ">0.9999"
    return "<10⁻¹²" if 0 <= chance < 1e-12 else number(chance)


def chances(y_hat: float) -> dict[str, object]:
    return {"y_hat": y_hat, "decimal": decimal(y_hat), "share": uncertain(y_hat)}


def _products(w: Array, b: float, x: Array) -> str:
    pairs = [[number(denoised(v, 1), "()") for v in pair] for pair in zip(w, x, strict=True)]
    return f"{' + '.join(map(' × '.join, pairs))} {number(denoised(b, 1), '+')}"


def _verdict(state: Training, label: int) -> str:
    words = vocabulary(state.settings)
    return tint("orange", words["positive"]) if label else tint("blue", words["negative"])


def visit_facts(state: Training, visit: Visit) -> dict[str, object]:
    """Every number of the current row's five stages."""
    problem = state.problem
    x, z, y_hat = working(visit.w, visit.b, problem.X[visit.row])
    y, score = problem.data.y[visit.row], logistic.score(visit.w, visit.b, x)
    # σ(−z) is 1 − ŷ, but keeps its digits where ŷ rounds to 1.
    chance = y_hat if y else float(logistic.sigmoid(-score))
    error = denoised(y_hat - y, 1)
    return {
        "number": visit.row + 1,
        "actual": _verdict(state, y),
        "y": y,
        "products": _products(visit.w, visit.b, x),
        "z": denoised(z, 1),
        "minus_z": denoised(-z, 1),
        **chances(y_hat),
        "chance": decimal(chance),
        "chance_share": uncertain(chance),
        "loss": denoised(float(logistic.log_loss(score, y)), 1),
        "error": error,
        "rate": visit.rate,
        "push": denoised(visit.rate * error, 1),
    }


def departures(state: Training) -> set[str]:
    """The stages at which edited code does not give what the formula would."""
    if (visit := state.visit) is None:
        return set()
    x, z, y_hat = working(visit.w, visit.b, state.problem.X[visit.row])
    y = state.problem.data.y[visit.row]
    pairs: dict[str, tuple[Array | float, Array | float]] = {
        "score": (z, x @ visit.w + visit.b),
        "sigmoid": (y_hat, 1 / (1 + np.exp(-z))),
        "loss": (logistic.log_loss(np.array(z), y), np.logaddexp(0, -z if y else z)),
    }
    departed = {name for name, pair in pairs.items() if not np.isclose(*pair)}
    if "sigmoid" in departed:
        departed.add("loss")
    moved = np.append(visit.w - state.w, visit.b - state.b)
    if not np.allclose(moved, visit.rate * (y_hat - y) * np.append(x, 1)):
        departed.add("update")
    return departed


def _feature_table(state: Training, raw: Array, x: Array, w: Array) -> Table:
    columns = [TEXT(f"tables.{name}") for name in ("feature", "raw", "scaled", "weight")]
    # Raw values are written as they were given: 117, not 117.0.
    values = [number(value, ",.8g") for value in raw]
    rows = zip(state.problem.data.features, values, x.tolist(), w.tolist(), strict=True)
    return Table("", columns, list(rows))


def _update_table(state: Training, visit: Visit) -> Table:
    names = [*(f"w{index}" for index in SUBSCRIPTS[: len(visit.w)]), "b"]
    old, new = [*visit.w.tolist(), visit.b], [*state.w.tolist(), state.b]
    rows = [(name, a, b - a, b) for name, a, b in zip(names, old, new, strict=True)]
    return Table("", [TEXT(f"tables.{c}") for c in ("parameter", "old", "change", "new")], rows)


def stage_blocks(state: Training, facts: dict[str, object]) -> list[Block]:
    """Stages that have been reached show their numbers; the others only their formula."""
    problem, visit = state.problem, state.visit
    blocks: list[Block] = []
    departed = departures(state)
    for stage, name in enumerate(STAGES, start=1):
        form = "formula" if stage > state.stage else "filled"
        if name in departed and form == "filled":
            form = "edited"
        elif name == "loss" and form == "filled":
            form = f"filled_{facts['y']}"
        title, text = (TEXT(f"stages.{name}.{part}", **facts) for part in ("title", form))
        blocks.append(Equation(title, text, active=stage == state.stage))
        if visit and stage == 1:
            row = visit.row
            blocks.append(_feature_table(state, problem.data.X[row], problem.X[row], visit.w))
    if visit and state.stage == len(STAGES):
        blocks.append(_update_table(state, visit))
    return blocks


def newcomer_facts(state: Training) -> dict[str, object]:
    x, z, y_hat = newcomer_working(state)
    return {
        "products": _products(state.w, state.b, x),
        "z": denoised(z, 1),
        **chances(y_hat),
        "predicted": _verdict(state, y_hat >= 0.5),
    }


@cached
def _fields(data: Dataset, newcomer: Array, human: bool) -> list[Field]:
    """Each reaches well beyond the training rows, but not below 0 for what is never negative."""
    every = data.X_all
    least, most = every.min(axis=0), every.max(axis=0)
    room = ROOM * (most - least)
    low = tidied(np.where(least >= 0, np.maximum(least - room, 0), least - room), data)
    ends = HUMAN_RANGE if human else (low, tidied(most + room, data))
    columns = data.features, newcomer, *ends, tidy_steps(data)
    return [
        Field(name, label, *map(float, numbers))
        for name, label, *numbers in zip(NEWCOMER_FIELDS, *columns, strict=False)
    ]


def newcomer_blocks(state: Training) -> list[Block]:
    words = vocabulary(state.settings)
    x, z, _ = newcomer_working(state)
    summed = math.isclose(z, x @ state.w + state.b, abs_tol=1e-9)
    worked = TEXT("predict.text" if summed else "predict.edited", **words, **newcomer_facts(state))
    human = state.settings.word("dataset") == "patients"
    return [
        Controls(_fields(state.problem.data, state.newcomer, human)),
        Equation(TEXT("predict.title", **words), worked),
        _feature_table(state, state.newcomer, x, state.w),
        Note(TEXT("predict.slice" if len(state.w) == 3 else "predict.flat", **words)),
    ]
