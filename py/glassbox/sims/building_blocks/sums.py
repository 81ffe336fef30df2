"""The equations, with live numbers: one neuron's formula, or one stage of slow mode."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from glassbox.kit import Array, Dataset, Equation, cached, denoised, number, tint
from glassbox.ml import minibatch
from glassbox.ml import neural_network as network

from .architecture import LETTERS, Neuron
from .model import Training, trained_on
from .probes import Walk
from .words import TEXT

Facts = dict[str, Any]


def _samples(activation: str) -> list[list[float]]:
    z = np.linspace(-7, 7, 15)
    return [np.ravel(f(z, activation)).tolist() for f in (network.activate, network.slope)]


_AS_WRITTEN = {activation: _samples(activation) for activation in TEXT.find("slopes")}


@cached
def _known_as(activation: str) -> str:
    """A function that the learner has changed no longer goes by its name."""
    return activation if _samples(activation) == _AS_WRITTEN[activation] else "edited"


def _short(value: float) -> str:
    """Three decimals are enough to check a sum by hand, unless they would all be zeros."""
    value = denoised(value, 1)
    return number(float(value)) if 0 < abs(value) < 0.01 else number(float(value), "z.3f")


def _prediction(y_hat: float, classify: bool) -> str:
    """A probability is never shown as certain."""
    if classify and 0.999 < y_hat <= 1:
        return number(float(y_hat), ".6f") if y_hat < 0.999999 else ">0.999999"
    return "<10⁻¹²" if classify and 0 <= y_hat <= 1e-12 else _short(y_hat)


def _sum(weights: Iterable[float], factors: Iterable[str]) -> str:
    """Such as "0.500·x₁ − 1.200·x₂". An empty factor leaves its weight standing alone."""
    terms = [
        f"{'−' if weight < 0 else '+'}\u00a0{_short(abs(weight))}{'·' if factor else ''}{factor}"
        for weight, factor in zip(weights, factors, strict=True)
    ]
    return " ".join(terms).removeprefix("+").replace("\u00a0", "", 1)


def _tinted(values: Array, color: str) -> list[str]:
    return [tint(color, f"({_short(v)})" if v < 0 else _short(v)) for v in values]


def _formula(state: Training, neuron: Neuron, factors: Iterable[str]) -> Facts:
    W, b = state.layers[neuron.column - 1]
    activation = _known_as(state.design.activation)
    if neuron.column > len(state.widths):
        activation = _known_as("sigmoid") if state.design.classify else "linear"
    return {
        "name": state.wiring.name(neuron),
        "function": TEXT(f"functions.{activation}"),
        "sum": _sum([*W[:, neuron.row].tolist(), b[neuron.row]], [*factors, ""]),
    }


def _scalings(data: Dataset) -> list[Facts]:
    return [
        {"symbol": TEXT(f"inputs.x{i + 1}"), "feature": name, "mean": x.mean(), "sd": x.std()}
        for i, (name, x) in enumerate(zip(data.features, data.X.T, strict=True))
    ]


@cached
def _scaling(data: Dataset) -> Equation:
    lines = [TEXT("maths.scaled", **facts) for facts in _scalings(data)]
    return Equation(TEXT("maths.scaling"), "\n".join(lines))


def overview(state: Training) -> list[Equation]:
    """The formula of the neuron under the pointer, or else of the one being edited."""
    wiring, problem, data = state.wiring, state.problem, state.problem.data
    crowd, index = state.hover or ("", 0)
    hovered = crowd == "neurons" and index in range(len(wiring.neurons))
    neuron = wiring.neurons[index] if hovered else wiring.ends[state.selected][1]
    prediction, *others = (
        TEXT("maths.formula", **_formula(state, shown, wiring.names[shown.column - 1]))
        for shown in dict.fromkeys([wiring.neurons[-1], neuron])
    )
    if data.classes:
        meaning = TEXT("maths.probability", label=data.classes[1])
    else:
        meaning = TEXT("maths.units", target=data.target, mean=problem.y_mean, sd=problem.y_sd)
    loss = TEXT(f"maths.{state.settings.word('task')}", train_loss=state.score.train_loss)
    return [
        *(Equation(TEXT("maths.hidden", name=wiring.name(neuron)), text) for text in others),
        Equation(TEXT("maths.output"), f"{prediction}\n{meaning}"),
        Equation(TEXT("maths.loss"), loss),
        _scaling(data),
    ]


class Stage(NamedTuple):
    equation: Equation
    status: str
    hint: str


def stages_so_far(state: Training, walk: Walk) -> list[Stage]:
    return [
        _stage(state, walk._replace(kind=kind, column=column), index)
        for index, (kind, column) in enumerate(state.stages[: state.stage + 1])
    ]


def _stage(state: Training, walk: Walk, index: int) -> Stage:
    """A working may name another sentence to stand for the stage's "status" or "hint"."""
    facts: Facts = {
        "stage": index + 1,
        "stages": len(state.stages),
        "row": walk.row + 1,
        "letter": LETTERS[walk.column - 1 : walk.column],
        "y": state.problem.y[walk.row, 0],
        "y_hat": _prediction(walk.a[-1][0], state.design.classify),
    }
    lines, more = _WORKINGS[walk.kind](state, walk, facts)
    title, status, hint = (
        TEXT(f"slow.{walk.kind}.{more.get(part, part)}", **facts, **more)
        for part in ("title", "status", "hint")
    )
    return Stage(Equation(title, "\n".join(lines), active=index == state.stage), status, hint)


def _row(state: Training, walk: Walk, facts: Facts) -> tuple[list[str], Facts]:
    problem, data = state.problem, state.problem.data
    raw, target = data.X[walk.row], data.y[walk.row]
    lines = [
        TEXT("slow.row.scaled", raw=value, value=_short(scaled), **scaling)
        for value, scaled, scaling in zip(
            raw, network.standardize(raw, data.X), _scalings(data), strict=True
        )
    ]
    lines += [
        TEXT("slow.row.made", symbol=name, value=_short(value))
        for index, name, value in zip(problem.inputs, state.wiring.names[0], walk.a[0], strict=True)
        if index >= len(raw)
    ]
    if data.classes:
        truth = TEXT("slow.row.classification", label=data.classes[target], **facts)
    else:
        scaling = {"raw": target, "mean": problem.y_mean, "sd": problem.y_sd}
        truth = TEXT("slow.row.regression", **scaling, **facts)
    return [*lines, truth], {}


def _forward(state: Training, walk: Walk, facts: Facts) -> tuple[list[str], Facts]:
    given = _tinted(walk.a[walk.column - 1], "green")
    lines = [
        TEXT(
            "slow.forward.line", value=_short(a), **_formula(state, Neuron(walk.column, row), given)
        )
        for row, a in enumerate(walk.a[walk.column])
    ]
    return lines, {}


def _loss(state: Training, walk: Walk, facts: Facts) -> tuple[list[str], Facts]:
    X, y = state.problem.X[walk.batch[:1]], state.problem.y[walk.batch[:1]]
    z = network.forward(state.layers, X, state.design.activation)[-1]
    classify, y_hat = state.design.classify, float(walk.a[-1][0])
    loss = network.loss(z, y, classify)
    # σ(−z) is 1 − ŷ, but keeps its digits where ŷ rounds to 1.
    chance = network.predict(z if facts["y"] else -z, classify).item()
    if classify:
        line, adds_up = f"class_{facts['y']:g}", chance > 1e-12 and _agree(-math.log(chance), loss)
    else:
        line, adds_up = "regression", _agree((y_hat - facts["y"]) ** 2 / 2, loss)
    more = {"loss": _short(loss), "delta": _short(walk.deltas[-1][0])}
    lines = (line if adds_up else "plain", "delta")
    given = _prediction(chance, classify)
    return [TEXT(f"slow.loss.{line}", given=given, **facts, **more) for line in lines], more


def _agree(formula: float, code: float) -> bool:
    """Where the learner's code gives another number, the formula is left out."""
    return math.isclose(formula, code, rel_tol=1e-6, abs_tol=1e-9)


def _backward(state: Training, walk: Walk, facts: Facts) -> tuple[list[str], Facts]:
    column, activation = walk.column, state.design.activation
    blame = _tinted(walk.deltas[column + 1], "purple")
    slopes = network.slope(walk.a[column], activation)
    lines = [
        TEXT(
            "slow.backward.line",
            name=state.wiring.names[column][row],
            sum=_sum(weights, blame),
            slope=_short(slopes[row]),
            delta=_short(walk.deltas[column][row]),
        )
        for row, weights in enumerate(state.layers[column][0])
    ]
    return [TEXT("slow.backward.rule", slope=TEXT(f"slopes.{_known_as(activation)}")), *lines], {}


def _update(state: Training, walk: Walk, facts: Facts) -> tuple[list[str], Facts]:
    index, problem, recipe = state.selected, state.problem, state.recipe
    source, target = state.wiring.ends[index]
    given = denoised(walk.a[source.column][source.row], 1) if source else 1.0
    delta = denoised(walk.deltas[target.column][target.row], 1)
    old, new = state.theta[index], trained_on(state, walk.batch)[0][index]
    more = {"parameter": state.wiring.parameter_name(index), "old": old, "new": new}
    if state.ending:
        more["hint"] = "hint_ended"
    if _agree(old, new) or state.ending:
        more["status"] = "status_still" if _agree(old, new) else "status_ended"
    X, y = problem.X[walk.batch], problem.y[walk.batch]
    g = denoised(network.gradient(state.design, state.theta, X, y)[index], 1)
    lines = [
        TEXT(
            "slow.update.weight" if source else "slow.update.bias",
            given=given,
            delta=delta,
            own=denoised(given * delta, 1),
        ),
        TEXT("slow.update.batch", size=len(y), g=g),
    ]
    if source and recipe.regularization != "none":
        g += minibatch.penalty_slope(state.theta, recipe)[index]
        lines.append(TEXT("slow.update.penalty", g=g))
    edited = recipe.optimizer == "sgd" and not _agree(old - recipe.eta * g, new)
    rule, change = "edited" if edited else recipe.optimizer, denoised(new - old, 1)
    step = TEXT(f"slow.update.{rule}", rate=recipe.eta, g=g, change=change, **more)
    return [*lines, step], more


_WORKINGS = {
    "row": _row,
    "forward": _forward,
    "output": _forward,
    "loss": _loss,
    "backward": _backward,
    "update": _update,
}
