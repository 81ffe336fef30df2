from dataclasses import dataclass, replace

import numpy as np

from glassbox import kit

from . import algorithm

TEXT = kit.Text(__file__)


@dataclass(frozen=True, kw_only=True, eq=False)
class Guess(kit.State):
    values: kit.Array
    guess: float = 1.0


def start(settings: kit.Settings) -> Guess:
    values = np.random.default_rng(settings.integer("seed")).uniform(4, 9, 12)
    return Guess(settings=settings, values=values)


def update(state: Guess, event: kit.Event) -> Guess:
    if isinstance(event, kit.Drag):
        return replace(state, guess=event.x, status="idle")
    if isinstance(event, kit.Step):
        guess = algorithm.improve(state.guess, state.values, state.settings.number("pull"))
        going = "running" if abs(guess) < 1000 else "diverged"
        done = abs(guess - state.guess) < 0.001
        return replace(state, guess=guess, status="converged" if done else going)
    return state


def view(state: Guess) -> kit.Scene:
    guess, values, rows = state.guess, state.values, np.arange(1, 13)
    error = algorithm.error(guess, values)
    status = TEXT(f"status.{state.status}", guess=guess, error=error)
    x, y = kit.Axis(0, 10, TEXT("plot.x")), kit.Axis(-1, 13, ticks="none")
    misses, dots = kit.Segments(guess, rows, values, rows), kit.Dots(values, rows)
    marks = (misses, kit.Line(guess, [-1, 13], color="orange"), dots)
    knob = kit.Crowd("guess", TEXT("readouts.guess"), guess, 0, drag="x", grip="orange")
    title = TEXT("plot.title")
    plot = kit.Panel(id="p", title=title, description=status, x=x, y=y, marks=marks, crowds=[knob])
    readouts = {"guess": guess, "error": error}
    hint = TEXT("plot.hint")
    return kit.Scene(main=[plot], readouts=readouts, status=status, hint=hint, function="improve")


PULL = kit.Number("pull", low=0.1, high=1.9, step=0.1, default=0.2, effect="live", place="front")
SETTLE = kit.Level[Guess]("settle", won=lambda s: s.status == "converged", solution=[kit.Play()])
SIM = kit.Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(PULL, kit.seed()),
    readouts=(kit.Readout("guess", color="orange"), kit.Readout("error")),
    units=("step",),
    levels=(SETTLE,),
    algorithms=(algorithm,),
)
