from dataclasses import dataclass, replace

import numpy as np

from glassbox.kit import (
    Button,
    Crowd,
    Dataset,
    Dots,
    Drag,
    Equation,
    Exercise,
    Level,
    Line,
    Needs,
    Note,
    Number,
    Panel,
    Play,
    Press,
    Readout,
    Rows,
    Scene,
    Set,
    Sim,
    Simulated,
    State,
    Step,
    Tab,
    Table,
    Text,
    charts,
)

from . import algorithm

TEXT = Text(__file__)


def make(values):
    random = np.random.default_rng(values["seed"])
    x = random.uniform(0, 10, 20)
    no_X, no_y = np.empty((0, 1)), np.empty(0)
    y = 2 * x + random.normal(size=20)
    return Dataset(x[:, None], y, no_X, no_y, features=("Hours",), target="Score")


@dataclass(frozen=True, kw_only=True, eq=False)
class Fit(State):
    slope: float = 0.0
    rates: tuple = ()


def start(settings):
    return Fit(settings=settings)


def update(state, event):
    data = state.settings.data
    if isinstance(event, Drag) and event.index < len(data.y):
        return start(state.settings.with_data(data.moved(event.index, [event.x], event.y)))
    if event == Press("forget"):
        return start(state.settings)
    if isinstance(event, Step):
        rate = state.settings.number("learning_rate")
        slope = algorithm.improve(state.slope, data.X[:, 0], data.y, rate)
        if not np.isfinite(slope):
            return replace(state, status="diverged")
        status = "converged" if abs(slope - state.slope) <= 1e-3 * abs(slope) else "running"
        status = "capped" if len(state.rates) == 99 else status
        return replace(state, slope=slope, rates=(*state.rates, rate), status=status)
    return state


def view(state):
    data, slope = state.settings.data, state.slope
    x, y = data.X[:, 0], data.y
    error = algorithm.mse(slope, x, y)
    status = TEXT(f"status.{state.status}", slope=slope, error=error)
    across, up = charts.axis_around(data.features[0], x), charts.axis_around(data.target, y)
    ends = np.array([across.low, across.high])
    plot = Panel(
        id="fit",
        title=TEXT("plot.title"),
        description=status,
        x=across,
        y=up,
        marks=[Dots(x, y, name=TEXT("plot.points")), Line(ends, slope * ends, color="orange")],
        crowds=[Crowd("points", TEXT("plot.points"), x, y, drag="xy")],
    )
    first_rows = list(np.column_stack([x, y, slope * x])[:3])
    blocks = [
        Equation(TEXT("maths.title"), TEXT("maths.line", slope=slope)),
        Table(TEXT("maths.rows"), ("x", "y", "ŷ"), first_rows),
        Note(TEXT("maths.note")),
    ]
    return Scene(
        main=[plot],
        readouts={"steps": len(state.rates), "slope": slope, "mse": error},
        status=status,
        hint=TEXT("plot.hint"),
        actions=[Button("forget", TEXT("plot.forget"), enabled=len(state.rates))],
        tabs=[Tab("maths", TEXT("maths.title"), blocks)],
        function="improve",
    )


SIM = Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        Number(
            "learning_rate", low=0.1, high=1.9, step=0.1, default=0.2, effect="live", place="front"
        ),
    ),
    rows=Rows(Needs("number", features=(1, 1)), {"scores": Simulated(make)}),
    readouts=(Readout("steps", style="whole"), Readout("slope", color="orange"), Readout("mse")),
    units=("step",),
    levels=(
        Level(
            "quick",
            won=lambda state: state.status == "converged",
            limit=lambda state: len(state.rates) <= 5,
            open=("learning_rate",),
            solution=[Set("learning_rate", 1.0), Play()],
        ),
    ),
    algorithms=(algorithm,),
    exercise=Exercise(
        algorithm.mse,
        [(2.0, np.array([1.0, 2.0]), np.array([1.0, 7.0]))],
        [("** 2", ""), ("np.mean", "np.sum")],
    ),
    export=lambda state: {"rates": state.rates},
)
