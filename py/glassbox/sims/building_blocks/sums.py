"""The equations, with live numbers: one neuron's formula, or the stages of slow mode.

A formula is shown only while it gives the number that the code gives, which may have been edited.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from glassbox import kit
from glassbox.ml import minibatch
from glassbox.ml import neural_network as network

from . import loop, probes
from .architecture import ACTIVATIONS, LETTERS, Neuron
from .model import Training
from .probes import Walk
from .words import TEXT


def _samples(activation: str) -> list[list[float]]:
    z = np.linspace(-7, 7, 15)
    return [np.ravel(f(z, activation)).tolist() for f in (network.activate, network.slope)]


_AS_WRITTEN = {activation: _samples(activation) for activation in ACTIVATIONS}


@kit.cached
def _known_as(activation: str) -> str:
    """A function that the learner has changed no longer goes by its name."""
    return activation if _samples(activation) == _AS_WRITTEN[activation] else "edited"


def _short(value: float) -> str:
    """Three decimals are enough to check a sum by hand, unless they would all be zeros."""
    value = float(kit.denoised(value, 1))
    return kit.number(value, "" if 0 < abs(value) < 0.01 else "z.3f")


def _prediction(y_hat: float, classify: bool) -> str:
    """A probability is never shown as certain."""
    if classify and 0.999 < y_hat <= 1:
        return (">" if y_hat >= 0.999999 else "") + kit.number(min(y_hat, 0.999999), ".6f")
    return "<10⁻¹²" if classify and 0 <= y_hat <= 1e-12 else _short(y_hat)


def _sum(weights: Iterable[float], factors: Iterable[str]) -> str:
    """Such as "0.500·x₁ − 1.200·x₂". An empty factor leaves its weight standing alone."""
    terms = [
        f"{'−' if weight < 0 else '+'}\u00a0{_short(abs(weight))}{'·' if factor else ''}{factor}"
        for weight, factor in zip(weights, factors, strict=True)
    ]
    return " ".join(terms).removeprefix("+").replace("\u00a0", "", 1)


def _tinted(values: kit.Array, color: str) -> list[str]:
    return [kit.tint(color, f"({_short(v)})" if v < 0 else _short(v)) for v in values]


def _formula(state: Training, neuron: Neuron, a: list[kit.Array], factors: Iterable[str]) -> str:
    """Such as "tanh(0.500·x₁ + 0.100)", or nothing if the outputs `a` are not what it gives."""
    (column, row), design = neuron, state.net.design
    W, b = state.net.layers[column - 1]
    z, output = a[column - 1].dot(W[:, row]) + b[row], column > len(state.widths)
    bend = ("sigmoid" if design.classify else "") if output else design.activation
    if not kit.agree(a[column][..., row], network.activate(z, bend) if bend else z, 1):
        return ""
    function = TEXT(f"functions.{_known_as(bend)}") if bend else ""
    return f"{function}({_sum([*W[:, row].tolist(), b[row]], [*factors, ''])})"


@kit.cached
def _scalings(data: kit.Dataset) -> list[tuple[str, kit.Text]]:
    """For each feature: whether it is "scaled" or the code is "edited", and the facts."""
    scalings = []
    for k, (x, made) in enumerate(zip(data.X.T, loop.inputs_at(data.X, data.X).T, strict=False)):
        key = "scaled" if kit.agree(made, (x - x.mean()) / x.std(), 1) else "edited"
        words = TEXT.given(symbol=TEXT(f"inputs.x{k + 1}"), feature=data.features[k])
        scalings.append((key, words.given(mean=x.mean(), sd=x.std())))
    return scalings


def overview(state: Training) -> list[kit.Equation]:
    """The formula of the neuron under the pointer, or else of the one being edited."""
    wiring, net, data = state.wiring, state.net, state.settings.data
    crowd, index = state.hover or ("", 0)
    hovered = crowd == "neurons" and index in range(len(wiring.neurons))
    neuron = wiring.neurons[index] if hovered else wiring.ends[state.selected][1]
    words, task = TEXT.given(state.score, net=net, data=data), state.settings.word("task")

    def defined(shown: Neuron) -> str:
        formula = _formula(state, shown, probes.health(net).a, wiring.names[shown.column - 1])
        key = "maths.formula" if formula else "maths.formula_edited"
        return TEXT(key, name=wiring.name(shown), formula=formula)

    prediction, *others = map(defined, dict.fromkeys([wiring.neurons[-1], neuron]))
    title = "maths.inputs_edited" if "edited" in dict(_scalings(data)) else "maths.inputs_scaled"
    return [
        *(kit.Equation(TEXT("maths.hidden", name=wiring.name(neuron)), text) for text in others),
        kit.Equation(TEXT("maths.output"), f"{prediction}\n{words(f'maths.{task}')}"),
        words.equation(probes.loss_name(net.design.classify)),
        kit.Equation(
            TEXT(title), "\n".join(facts(f"maths.{key}") for key, facts in _scalings(data))
        ),
    ]


Line = tuple[str, kit.Text]
"""A name under [slow.<stage>], which is "edited" where the formula fails, and its facts."""


def stages_so_far(state: Training, walk: Walk) -> tuple[list[kit.Equation], str, str]:
    """Their equations, and the status and the hint of the last, from the facts of its last line."""
    net, stages, equations = state.net, state.stages, []
    y_hat = _prediction(walk.a[-1][0], net.design.classify)
    facts = TEXT.given(stages=len(stages), row=walk.row + 1, y=net.y[walk.row, 0], y_hat=y_hat)
    for index, (kind, column) in enumerate(stages[: state.stage + 1]):
        words = facts.given(stage=index + 1, letter=LETTERS[column - 1 : column])
        lines = list(_WORKINGS[kind](state, walk._replace(column=column), words))
        section, words = "forward" if kind == "output" else kind, lines[-1][1]
        text = "\n".join(given(f"slow.{section}.{name}") for name, given in lines)
        equations.append(kit.Equation(words(f"slow.{kind}.title"), text, index == state.stage))
    edited = "_edited" if "edited" in dict(lines) else ""
    if kind != "update":
        hint = "hint.edited_code" if edited else f"slow.{kind}.hint"
        return equations, words(f"slow.{kind}.status{edited}"), words(hint)
    old, new = _update_of(state)
    moment = "stays" if kit.agree(new, old, 1) else "would_move" if state.ending else "moves"
    told = words(f"slow.update.{moment}.{state.wiring.part(state.selected)}")
    status = told if moment == "would_move" else words(f"slow.update.status{edited}", told=told)
    return (
        equations,
        status,
        words("slow.update.hint_ended" if state.ending else "slow.update.hint"),
    )


def _row(state: Training, walk: Walk, words: kit.Text) -> Iterator[Line]:
    net, data = state.net, state.settings.data
    raw, target = data.X[walk.row], data.y[walk.row]
    inputs = loop.inputs_at(data.X, data.X)[walk.row]
    for k, (key, scaling) in enumerate(_scalings(data)):
        yield key, scaling.given(raw=raw[k], value=_short(inputs[k]))
    for index, name in zip(net.inputs, state.wiring.names[0], strict=True):
        if index >= len(raw):
            yield "made", words.given(symbol=name, value=_short(inputs[index]))
    label = data.classes[target] if data.classes else ""
    yield state.settings.word("task"), words.given(label=label, raw=target, net=net)


def _forward(state: Training, walk: Walk, words: kit.Text) -> Iterator[Line]:
    given, column = _tinted(walk.a[walk.column - 1], "green"), walk.column
    for row, name in enumerate(state.wiring.names[column]):
        formula = _formula(state, Neuron(column, row), walk.a, given)
        facts = words.given(name=name, formula=formula, value=_short(walk.a[column][row]))
        yield "line" if formula else "edited", facts


def _loss(state: Training, walk: Walk, words: kit.Text) -> Iterator[Line]:
    net, row, y_hat, delta = state.net, [walk.row], walk.a[-1][0], walk.deltas[-1][0]
    z = network.forward(net.layers, net.X[row], net.design.activation)[-1]
    classify, y = net.design.classify, net.y[walk.row, 0]
    loss = network.loss(z, net.y[row], classify)
    # σ(−z) is 1 − ŷ, but keeps its digits where ŷ rounds to 1.
    chance = network.predict(z if y else -z, classify).item()
    if classify:
        line, adds_up = f"class_{y:g}", chance > 1e-12 and kit.agree(loss, -np.log(chance), 1)
    else:
        line, adds_up = "regression", kit.agree(loss, (y_hat - y) ** 2 / 2, 1)
    words = words.given(loss=_short(loss), delta=_short(delta), given=_prediction(chance, classify))
    yield line if adds_up else "plain", words
    yield "delta" if kit.agree(delta, y_hat - y, 1) else "edited", words


def _backward(state: Training, walk: Walk, words: kit.Text) -> Iterator[Line]:
    column, activation = walk.column, state.net.design.activation
    W, blame, deltas = state.net.layers[column][0], walk.deltas[column + 1], walk.deltas[column]
    slopes, factors = network.slope(walk.a[column], activation), _tinted(blame, "purple")
    if adds_up := kit.agree(deltas, W.dot(blame) * slopes, 1):
        yield f"rule.{_known_as(activation)}_slope", words
    for row, name in enumerate(state.wiring.names[column]):
        facts = {"sum": _sum(W[row], factors), "slope": _short(slopes[row])}
        yield (
            "line" if adds_up else "edited",
            words.given(facts, name=name, delta=_short(deltas[row])),
        )


def _update_of(state: Training) -> tuple[float, float]:
    after = loop.train(state.net, state.recipe, one_batch=True)
    return state.net.theta[state.selected], after.theta[state.selected]


def _update(state: Training, walk: Walk, words: kit.Text) -> Iterator[Line]:
    net, index, recipe = state.net, state.selected, state.recipe
    (source, target), (old, new) = state.wiring.ends[index], _update_of(state)
    given = kit.denoised(walk.a[source.column][source.row], 1) if source else 1.0
    delta = kit.denoised(walk.deltas[target.column][target.row], 1)
    own = kit.denoised(walk.gradient[index], 1)
    words = words.given(state.wiring.ends_of(index), parameter=state.wiring.parameter_name(index))
    line = ("weight" if source else "bias") if kit.agree(own, given * delta, 1) else "edited"
    yield line, words.given(given=given, delta=delta, own=own)
    X, y = net.X[walk.batch], net.y[walk.batch]
    g = kit.denoised(network.gradient(net.design, net.theta, X, y)[index], 1)
    yield "batch", words.given(size=len(y), g=g)
    if source and recipe.regularization != "none":
        g += minibatch.penalty_slope(net.theta, recipe)[index]
        yield "penalty", words.given(g=g)
    own_rule = recipe.optimizer == "sgd" and not kit.agree(new, old - recipe.eta * g, 1)
    facts = words.given(rate=recipe.eta, g=g, old=old, new=new, change=kit.denoised(new - old, 1))
    yield "own_rule" if own_rule else recipe.optimizer, facts


_WORKINGS = {
    "row": _row,
    "forward": _forward,
    "output": _forward,
    "loss": _loss,
    "backward": _backward,
    "update": _update,
}
