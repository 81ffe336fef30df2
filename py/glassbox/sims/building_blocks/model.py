"""The state of a network in training, and how it moves on."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from glassbox.kit import Array, Enter, Event, Hover, Pick, Press, Set, Settings, State, Step
from glassbox.ml import minibatch
from glassbox.ml import neural_network as network

from .architecture import (
    INPUTS,
    MOST_LAYERS,
    MOST_NEURONS,
    Wiring,
    chosen_inputs,
    hidden_widths,
    spell_layers,
    wiring_of,
)
from .problem import Problem, problem_of
from .trend import Trend, followed

TINY_LOSS, HOPELESS = 0.001, 1_000_000
MOST_KEPT = 256
"""The history holds at most this many epochs, evenly spaced."""
NEW_LAYER = 4
RECIPE = ("learning_rate", "batch_size", "optimizer", "regularization", "regularization_rate")


class Score(NamedTuple):
    """The fields are the readouts."""

    epoch: int
    train_loss: float
    test_loss: float | None
    train_accuracy: float | None
    test_accuracy: float | None


class Deed(NamedTuple):
    """What changed theta, for the notebook to repeat: "train", "rows" of an epoch, or "edit"."""

    kind: str
    what: tuple[object, ...]
    times: int = 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Training(State):
    problem: Problem
    design: network.Design
    wiring: Wiring
    is_weight: Array
    first_theta: Array
    theta: Array
    memory: minibatch.Memory
    score: Score
    history: tuple[Score, ...]
    trend: Trend
    deeds: tuple[Deed, ...] = ()
    ending: str = ""
    """Why training has stopped. It is the status too, except while slow mode looks inside."""
    counted_from: int = 0
    """The epoch from which the epoch limit counts."""
    rows_done: int = 0
    """Of the present epoch. Only slow mode stops part of the way through."""
    stage: int = 0
    """How far slow mode has followed its row. One past the last stage shows the update made."""
    replaced_edits: bool = False
    """This network was built in place of one that had been edited by hand."""
    selected: int = 0
    """An index into theta."""
    hover: tuple[str, int] | None = None
    pinned: tuple[str, int] | None = None
    """A picked neuron stays enlarged, since a finger cannot hover."""

    @property
    def layers(self) -> network.Layers:
        return network.layers_of(self.theta, self.design)

    @property
    def widths(self) -> tuple[int, ...]:
        return self.design.sizes[1:-1]

    @property
    def recipe(self) -> minibatch.Recipe:
        return minibatch.Recipe(*(self.settings.values[name] for name in RECIPE))

    @property
    def slow(self) -> bool:
        return self.settings.flag("slow") and self.status in ("idle", "running")

    @property
    def just_edited(self) -> bool:
        return bool(self.deeds) and self.deeds[-1].kind == "edit"

    @property
    def stages(self) -> list[tuple[str, int]]:
        """What slow mode shows in turn, each with the column of neurons that it is about."""
        last = len(self.design.sizes) - 1
        forward = [("forward", column) for column in range(1, last)]
        backward = [("backward", column) for column in range(last - 1, 0, -1)]
        return [("row", 0), *forward, ("output", last), ("loss", last), *backward, ("update", 0)]


def _measured(problem: Problem, design: network.Design, theta: Array, epoch: int) -> Score:
    z = network.forward(network.layers_of(theta, design), problem.X, design.activation)[-1]
    n, y, classify = problem.rows, problem.y, design.classify
    right, tests = (network.predict(z, classify) > 0.5) == y, len(y) - n
    return Score(
        epoch,
        network.loss(z[:n], y[:n], classify),
        network.loss(z[n:], y[n:], classify) if tests else None,
        int(np.count_nonzero(right[:n])) / n if classify else None,
        int(np.count_nonzero(right[n:])) / tests if classify and tests else None,
    )


def start(settings: Settings) -> Training:
    inputs, widths = chosen_inputs(settings), hidden_widths(settings)
    problem, wiring = problem_of(settings.data, inputs), wiring_of(inputs, widths)
    sizes = (len(inputs), *widths, 1)
    design = network.Design(sizes, settings.word("activation"), bool(settings.data.classes))
    # The last number keeps these draws apart from those of the rows and of the shuffles.
    theta = network.random_theta(design, np.random.default_rng([settings.integer("seed"), 0, 1]))
    if settings.word("start") == "equal":
        theta = np.full_like(theta, 0.5)
    score = _measured(problem, design, theta, 0)
    ending = "" if math.isfinite(score.train_loss) else "diverged"
    return Training(
        settings=settings,
        status=ending or "idle",
        ending=ending,
        problem=problem,
        design=design,
        wiring=wiring,
        is_weight=np.array([source is not None for source, _ in wiring.ends], dtype=float),
        first_theta=theta,
        theta=theta,
        memory=minibatch.Memory(),
        score=score,
        history=(score,),
        trend=Trend(),
    )


def rows_to_come(state: Training) -> Array:
    seed = state.settings.integer("seed")
    return minibatch.shuffled(state.problem.rows, seed, state.score.epoch + 1)[state.rows_done :]


def trained_on(state: Training, rows: Array) -> tuple[Array, minibatch.Memory]:
    """The bare training loop: theta and the optimizer's memory after these rows."""
    X, y = state.problem.X[rows], state.problem.y[rows]
    gradient = partial(network.gradient, state.design)
    return minibatch.train_epoch(
        state.theta, state.memory, X, y, gradient, state.is_weight, state.recipe
    )


def _trained(state: Training, most_rows: int | None = None) -> Training:
    """After the rest of the epoch, or after that many rows of it."""
    rows = rows_to_come(state)[:most_rows]
    theta, memory = trained_on(state, rows)
    rows_done = (state.rows_done + len(rows)) % state.problem.rows
    score = _measured(state.problem, state.design, theta, state.score.epoch + (not rows_done))
    if not (score.train_loss < HOPELESS and np.abs(theta).max() < HOPELESS):
        # The last network that can still be drawn stays on screen.
        return replace(state, status="diverged", ending="diverged", stage=0)
    deeds = _with_rows(state, len(rows))
    state = replace(
        state, theta=theta, memory=memory, score=score, deeds=deeds, rows_done=rows_done
    )
    if rows_done:
        return replace(state, stage=len(state.stages))
    ending = "converged" if score.train_loss < TINY_LOSS else _at_limit(state)
    return replace(
        state,
        status=ending or "running",
        ending=ending,
        history=_remembered(state.history, score),
        trend=followed(state.trend, score.train_loss),
        stage=0,
    )


def _stepped(state: Training) -> Training:
    stages_left = len(state.stages) - 1 - state.stage
    if state.slow and stages_left > 0:
        return replace(state, status="running", stage=state.stage + 1)
    if state.ending:
        return replace(state, status=state.ending, stage=0)
    return _trained(state, state.recipe.batch_size if state.slow and not stages_left else None)


def _at_limit(state: Training) -> str:
    trained = state.score.epoch - state.counted_from
    return "capped" if trained >= state.settings.integer("epochs") else ""


def _reconsidered(state: Training) -> Training:
    ending, begun = _at_limit(state), state.score.epoch or state.rows_done or state.stage
    return replace(state, status=ending or ("running" if begun else "idle"), ending=ending)


def _given_another_go(state: Training) -> Training:
    """After an edit or a new recipe, an ended run can go on. Only a level's limit is final."""
    if _at_limit(state) and not state.settings.in_level:
        state = replace(state, counted_from=state.score.epoch)
    return _reconsidered(replace(state, trend=Trend()))


def _remembered(history: tuple[Score, ...], score: Score) -> tuple[Score, ...]:
    if len(history) > 1 and score.epoch % history[1].epoch:
        return history
    return (*history, score)[:: 1 if len(history) < MOST_KEPT else 2]


def _with_rows(state: Training, count: int) -> tuple[Deed, ...]:
    deeds, recipe = state.deeds, state.recipe
    if count < state.problem.rows:
        return (*deeds, Deed("rows", (state.rows_done, state.rows_done + count, *recipe)))
    if deeds and deeds[-1].what == recipe:
        return (*deeds[:-1], Deed("train", recipe, deeds[-1].times + 1))
    return (*deeds, Deed("train", recipe))


def _edited(state: Training, value: float) -> Training:
    theta = state.theta.copy()
    theta[state.selected] = value
    score = _measured(state.problem, state.design, theta, state.score.epoch)
    deeds = (*state.deeds, Deed("edit", (state.selected, value)))
    return _given_another_go(replace(state, theta=theta, score=score, deeds=deeds))


def _rebuilt(state: Training, name: str, value: str) -> Training:
    """A new network in place of this one, if the level and the embed allow it."""
    if not value or not state.settings.is_offered(name) or value == state.settings.word(name):
        return state
    edited = any(deed.kind == "edit" for deed in state.deeds)
    return replace(start(state.settings.changed(**{name: value})), replaced_edits=edited)


def _toggled(state: Training, index: int) -> Training:
    chosen = sorted(set(state.problem.inputs) ^ {index})
    return _rebuilt(state, "inputs", ",".join(INPUTS[index] for index in chosen))


def _resized(state: Training, layer: int, change: int) -> Training:
    """A layer that loses its last neuron goes."""
    widths = list(state.widths)
    widths[layer] = min(widths[layer] + change, MOST_NEURONS)
    return _rebuilt(state, "layers", spell_layers(filter(None, widths)))


def _picked(state: Training, crowd: str, index: int) -> Training:
    wiring = state.wiring
    if crowd == "inputs" and index in range(len(INPUTS)):
        return _toggled(state, index)
    if crowd == "resize" and index in range(2 * len(state.widths)):
        return _resized(state, index // 2, -1 if index % 2 else 1)
    parameters = {"neurons": wiring.biases, "edges": wiring.weights}.get(crowd, ())
    if index not in range(len(parameters)):
        return state
    hidden = crowd == "neurons" and index < sum(state.widths)
    return replace(state, selected=parameters[index], pinned=(crowd, index) if hidden else None)


def update(state: Training, event: Event) -> Training:
    match event:
        case Step():
            return _stepped(state)
        case Set("slow", on) if state.ending:
            return replace(state, status="running" if on else state.ending, stage=0)
        case Set("slow", _):
            return replace(state, stage=0)
        case Set("epochs", _):
            return _reconsidered(replace(state, counted_from=0))
        case Set(name, _) if name in RECIPE:
            return _given_another_go(state)
        case Hover(crowd, index):
            return replace(state, hover=None if index is None else (crowd, index))
        case Pick(crowd, index):
            return _picked(state, crowd, index)
        case Enter("parameter", value):
            return _edited(state, value)
        case Press("unpin"):
            return replace(state, pinned=None)
        case Press("add_layer") if len(state.widths) < MOST_LAYERS:
            return _rebuilt(state, "layers", spell_layers((*state.widths, NEW_LAYER)))
        case Press("remove_layer"):
            return _rebuilt(state, "layers", spell_layers(state.widths[:-1]))
        case Press(name) if name in INPUTS:
            return _toggled(state, INPUTS.index(name))
    return state
