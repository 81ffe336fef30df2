"""The state of a training run, and how it moves on by a stage, a patient or an epoch."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from glassbox import kit

from . import loop, newcomer
from .newcomer import Answer

STAGES = ("select", "score", "sigmoid", "loss", "update")
BY_STAGE, BY_ROW = 3, 20
"""A guided run goes by stages until that many rows are done, then by rows, then by epochs."""
HOPELESS_WEIGHT = 1e100
"""Only edited code gets there: a true update is never larger than α times a scaled feature."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Training(kit.State):
    training: kit.Loop[loop.Model]
    history: kit.History[loop.Scores]
    """By whole epochs."""
    stage: int = 0
    """From 1 to 5, or 0 before the first step. The update is made on entering stage 5."""
    traced: bool = False
    """Some row has been taken through all five stages, one at a time."""
    newcomer: kit.Array
    """The features of the learner's own case, in their original units."""
    asked: bool = False
    """The last thing that the learner did was to change the newcomer."""

    @property
    def model(self) -> loop.Model:
        return self.training.now

    @property
    def epoch(self) -> int:
        return self.history.step

    @property
    def at_end_of_epoch(self) -> bool:
        return self.stage == len(STAGES) and self.model.updates % len(self.model.y) == 0

    @cached_property
    def visit(self) -> loop.Visit | None:
        """The row that the stages are about."""
        model, rate = self.model, self.settings.number("learning_rate")
        if self.stage in (0, len(STAGES)):
            return model.last
        return loop.Visit(int(loop.rows_to_come(model)[0]), model.w, model.b, rate)

    @property
    def patient(self) -> int:
        return self.visit.row + 1 if self.visit else 0

    @cached_property
    def answer(self) -> Answer:
        return newcomer.answer(self.model, self.settings.data, self.newcomer)


def start(settings: kit.Settings) -> Training:
    data, shuffle, seed = settings.data, settings.flag("shuffle"), settings.integer("seed")
    rows = data.X, data.y, data.X_test, data.y_test
    training = kit.Loop.of(loop.start, *rows, shuffle=shuffle, seed=seed)
    history, case = kit.History.of(loop.measure(training.now)), newcomer.first(data)
    return Training(settings=settings, training=training, history=history, newcomer=case)


def guided_unit(state: Training) -> str:
    """The stride of Play at its default speed, which lengthens as the run goes on."""
    if state.model.updates < BY_STAGE:
        return "stage"
    return "patient" if state.model.updates < BY_ROW and not state.epoch else "epoch"


def update(state: Training, event: kit.Event) -> Training:
    model, case = state.model, state.newcomer.copy()
    match event:
        case kit.Step("guided"):
            return update(state, kit.Step(guided_unit(state)))
        case kit.Step("stage") if state.stage != len(STAGES) - 1:
            # Stages 1 to 4 only show the working: they change no parameter.
            stage = state.stage % len(STAGES) + 1
            return replace(state, stage=stage, status="running", asked=False)
        case kit.Step("epoch"):
            return _learned(state, len(model.y) - model.updates % len(model.y))
        case kit.Step():
            return _learned(
                replace(state, traced=state.traced or state.stage == len(STAGES) - 1), 1
            )
        case kit.Set("epochs") if state.status in ("running", "finished"):
            return _reconsidered(state)
        case kit.Drag("newcomer", _, x, y):
            case[:2] = newcomer.tidied(np.array([x, y]), state.settings.data)
            return replace(state, newcomer=case, asked=True)
        case kit.Enter(field, value) if field in newcomer.FIELDS[: len(case)]:
            case[newcomer.FIELDS.index(field)] = value
            return replace(state, newcomer=case, asked=True)
    return state


def _learned(state: Training, rows: int) -> Training:
    alpha, history = state.settings.number("learning_rate"), state.history
    training = state.training.then(loop.learn, alpha=alpha, rows=rows)
    model = training.now
    if not np.abs(np.append(model.w, model.b)).max() < HOPELESS_WEIGHT:
        return replace(state, status="diverged", asked=False)
    if model.updates % len(model.y) == 0:
        history = history.then(loop.measure(model))
    return _reconsidered(replace(state, training=training, history=history, stage=len(STAGES)))


def _reconsidered(state: Training) -> Training:
    done = state.at_end_of_epoch and state.epoch >= state.settings.integer("epochs")
    return replace(state, status="finished" if done else "running", asked=False)
