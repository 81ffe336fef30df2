"""A run: the network trains in rounds, and after each round fresh noise flows through it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from glassbox import kit
from glassbox.ml import diffusion
from glassbox.ml.autodiff import Weights
from glassbox.ml.deep_learning import Network

from . import shapes

DOTS, QUIZ = 500, 256
ROUNDS = (10, 100, diffusion.STEPS)
STRIDES = (1, 3, 16)
"""The training steps in a frame of Play, for each round."""
TOP, OPENING_LEVEL = diffusion.LEVELS, 7
WALL, CEILING = 1.6, 1.3
TRACK, FLOOR = 0.9, -1.25
"""The knob runs from −TRACK to TRACK, below the sky's FLOOR."""


class Guesser(NamedTuple):
    weights: Weights
    prompt: int
    guidance: float

    def noise_in(self, dots: kit.Array, level: int) -> kit.Array:
        return np.asarray(diffusion.guided(*self, dots, level))


class Flow(NamedTuple):
    """Fresh noise, followed all the way down by the network as it was at `step`."""

    step: int
    number: int
    """Which noise."""
    guess: Guesser
    hops: int
    paths: kit.Array
    stops: frozenset[int]
    """The levels at which a hop begins or ends."""


class Loss(NamedTuple):
    step: int
    loss: float


class Scores(NamedTuple):
    on_shape: float
    coverage: float
    left: float


class Round(NamedTuple):
    step: int
    dots: kit.Array
    on_shape: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Studio(kit.State):
    shape: shapes.Shape
    network: Network
    losses: tuple[Loss, ...]
    level: int
    stage: str = "examples"
    """examples, training, flowing, landed (a flow has just ended), or held (a flow, by hand)."""
    flow: Flow | None = None
    rounds: tuple[Round, ...] = ()
    gold: tuple[float, float] = (1.38, -0.62)
    """Where the dot that is followed starts."""
    refused: bool = False
    """The last event was a stroke that came too late."""

    @property
    def step(self) -> int:
        return self.network.memory.t

    @property
    def is_trained(self) -> bool:
        return self.step == diffusion.STEPS

    @property
    def shown(self) -> Flow | None:
        """The flow in view. Without one, the examples are."""
        return None if self.stage == "examples" else self.flow

    @property
    def can_flow(self) -> bool:
        """Play takes a flow on from wherever the knob was left."""
        return self.stage in ("flowing", "held") and self.level > 0

    @property
    def prompt(self) -> int:
        asked = 1 + shapes.PROMPTS.index(self.settings.word("prompt"))
        return asked if self.settings.word("shape") == "pair" else 0

    @property
    def guess(self) -> Guesser:
        return Guesser(self.network.weights, self.prompt, self.settings.number("guidance"))

    @property
    def wanted(self) -> kit.Array:
        return _wanted(self.shape.outline, self.prompt)

    @property
    def scores(self) -> Scores | None:
        """Of the new dots in view."""
        return self.shown and _scores(self.shown.paths, self.level, self.wanted)


@kit.cached
def _wanted(outline: kit.Array, prompt: int) -> kit.Array:
    return outline[(outline[:, 0] > 0) == (prompt == 2)] if prompt else outline


@kit.cached
def _scores(paths: kit.Array, level: int, wanted: kit.Array) -> Scores:
    return Scores(*diffusion.scores(paths[level], wanted), float(np.mean(paths[level, :, 0] < 0)))


@kit.cached
def _quiz(examples: kit.Array, labels: kit.Array, seed: int) -> tuple[kit.Array, ...]:
    """Always the same puzzles, and never trained on, so that the curve is steady and fair."""
    return diffusion.make_batch(examples, labels, QUIZ, [seed, 2])


def _loss(network: Network, shape: shapes.Shape, seed: int) -> Loss:
    quiz = _quiz(shape.examples, shape.labels, seed)
    return Loss(network.memory.t, float(diffusion.loss(network.weights, *quiz)))


def start(settings: kit.Settings) -> Studio:
    name, seed = settings.word("shape"), settings.integer("seed")
    shape = shapes.shape_of(name, settings.word("drawing"), settings.integer("examples"))
    network = diffusion.new_network(seed)
    return Studio(
        settings=settings,
        status="idle" if shape.strokes else "blank",
        shape=shape,
        network=network,
        losses=(_loss(network, shape, seed),) if shape.strokes else (),
        level=0 if name == "own" else OPENING_LEVEL,
    )


def update(state: Studio, event: kit.Event) -> Studio:
    settings = state.settings
    if state.refused:
        state = replace(state, refused=False)
    match event:
        case kit.Stroke(_, xs, ys) if has_pen(state) and ys[0] >= FLOOR:
            if not can_draw(state):
                return replace(state, refused=True)
            drawing = reduce(shapes.with_stroke, _on_the_sky(xs, ys), settings.word("drawing"))
            return start(settings.changed(drawing=drawing))
        case kit.Press("draw") if settings.is_open("shape"):
            return start(settings.changed(shape="own"))
        case kit.Press("clear") if settings.is_open("drawing"):
            return start(settings.changed(drawing=""))
        case _ if state.status in ("blank", "diverged"):
            return state
        case kit.Step(unit):
            return _stepped(state, unit)
        case kit.Press("fresh"):
            # Play would run on into training, so an unfinished network's dots land at once.
            return _fresh(state, TOP if state.is_trained else 0)
        case kit.Press("examples") if state.flow:
            return _checked(replace(state, stage="examples" if state.shown else "held"))
        case kit.Set("hops" | "prompt" | "guidance") if state.flow:
            return _checked(_by_hand(_resampled(state, state.flow.number), state.level))
        case kit.Drag("knob", 0, x, _):
            return _by_hand(state, _level_at(x))
        case kit.Tap(_, x, y) | kit.Stroke(_, (*_, x), (y, *_)) if y < FLOOR:
            return _by_hand(state, _level_at(x))
        case kit.Drag("gold", 0, x, y):
            return replace(state, gold=(x, max(y, FLOOR + 0.1)))
        case kit.Press("noisier"):  # This and the next are the tour's.
            return _by_hand(state, min(TOP, state.level + 12))
        case kit.Press("train"):
            return _trained(state, min(diffusion.STEPS, state.step + ROUNDS[0]))
    return state


def has_pen(state: Studio) -> bool:
    return state.settings.word("shape") == "own" and state.settings.is_offered("drawing")


def can_draw(state: Studio) -> bool:
    """Only before training, so that a stray touch cannot throw a network away."""
    return has_pen(state) and not state.step


def _on_the_sky(xs: Sequence[float], ys: Sequence[float]) -> list[kit.Array]:
    """The pieces of a stroke. A pen that has left the sky is reported as running along its edge."""
    points = np.column_stack([xs, np.maximum(ys, FLOOR)])
    x, y = points.T
    inside = (abs(x) < WALL - 1e-6) & (y > FLOOR) & (y < CEILING - 1e-6)
    cuts = 1 + np.flatnonzero(~inside[:-1] & ~inside[1:])
    pieces = zip(np.split(points, cuts), np.split(inside, cuts), strict=True)
    return [piece for piece, seen in pieces if seen.any()]


def knob_at(level: int) -> float:
    return TRACK * (2 * level / TOP - 1)


def _level_at(x: float) -> int:
    return min(max(round(TOP * (x / TRACK + 1) / 2), 0), TOP)


def _by_hand(state: Studio, level: int) -> Studio:
    moved = replace(state, level=level, stage="held" if state.shown else "examples")
    return _checked(moved) if state.flow else moved


def _stepped(state: Studio, unit: str) -> Studio:
    if state.can_flow:
        stage = "flowing" if state.level > 1 else "landed"
        return _checked(replace(state, level=state.level - 1, stage=stage))
    if unit == "practice":  # Training alone, for the tour.
        trained = _trained(state, min(diffusion.STEPS, state.step + STRIDES[-1]))
        return replace(trained, status="finished") if trained.is_trained else trained
    if state.step in ROUNDS and not (state.flow and state.flow.step == state.step):
        return _fresh(state, TOP)
    end, stride = next(each for each in zip(ROUNDS, STRIDES, strict=True) if each[0] > state.step)
    return _trained(state, min(end, state.step + (stride if unit == "frame" else 1)))


def _trained(state: Studio, until: int) -> Studio:
    if until == state.step:
        return state
    network, shape, seed = state.network, state.shape, state.settings.integer("seed")
    for _ in range(until - state.step):
        network = diffusion.train(network, shape.examples, shape.labels, seed)
    losses = (*state.losses, _loss(network, shape, seed))
    return _checked(replace(state, network=network, losses=losses, stage="training"))


def _fresh(state: Studio, level: int) -> Studio:
    resampled = _resampled(state, state.flow.number + 1 if state.flow else 0)
    return _checked(replace(resampled, stage="flowing" if level else "landed", level=level))


def _resampled(state: Studio, number: int) -> Studio:
    settings, rounds, hops = state.settings, state.rounds, state.settings.integer("hops")
    dots = diffusion.fresh_noise(state.shape.examples, DOTS, [settings.integer("seed"), 3, number])
    stops = {0}

    def guess(noisy: kit.Array, level: int) -> kit.Array:
        stops.add(level)  # Noted and not worked out, since the learner may have moved them.
        return state.guess.noise_in(noisy, level)

    paths = diffusion.sample(guess, dots, hops)
    if state.step in ROUNDS:
        result = Round(state.step, paths[0].copy(), _scores(paths, 0, state.wanted).on_shape)
        rounds = (*(earlier for earlier in rounds if earlier.step < state.step), result)
    flow = Flow(state.step, number, state.guess, hops, paths, frozenset(stops))
    return replace(state, flow=flow, rounds=rounds)


def _checked(state: Studio) -> Studio:
    flow = state.flow
    if not kit.finite(state.losses[-1].loss, flow.paths[0] if flow else 0):
        return replace(state, status="diverged")
    over = flow and flow.step == diffusion.STEPS and not state.can_flow
    return replace(state, status="finished" if over else "running")
