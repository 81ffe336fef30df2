"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from dataclasses import replace

import numpy as np

from glassbox.kit import Axis, Line, Named, Panel, Play, Reset, Run, Set, Table, charts

from .model import STARTS
from .plots import fit_panel, path_panel
from .sim import SIM
from .view import history

RATES: dict[float, Named] = {0.02: "purple", 0.1: "blue", 0.5: "green", 0.9: "gold", 1.05: "orange"}


def answers() -> dict[str, object]:
    # One run goes through the worksheet, as a student does.
    run = Run.of(SIM).steps(5)
    five, by_rate, by_start = run.state, {}, {}
    for rate in RATES:
        run = run.send(Set("learning_rate", rate), Reset(), Play())
        by_rate[rate] = run.state
    run = run.send(Set("learning_rate", 0.1), Reset())
    for start in STARTS:
        run = run.send(Set("start", start), Play())
        by_start[start] = run.state
    curves = [
        Line(
            np.arange(len(state.rows)),
            np.array([row.train_mse for row in state.rows]),
            color=RATES[rate],
            dash="dashed" if rate == 0.9 else "solid",
            name=f"η = {rate}",
        )
        for rate, state in by_rate.items()
    ]
    return {
        "opening": fit_panel(Run.of(SIM).state),
        "first": five.rows[0],
        "second": five.rows[1],
        "fifth": five.now,
        "trace": replace(history(five), highlight=None),
        "rates": Table(
            "Five learning rates",
            ("Learning rate", "Ending", "Iterations", "Final training MSE"),
            [
                (str(rate), s.status, s.now.iteration, s.now.train_mse)
                for rate, s in by_rate.items()
            ],
        ),
        "rate_curves": Panel(
            id="rates",
            title="Training MSE at five learning rates",
            description="0.5 drops at once, 0.1 and 0.9 coincide, 0.02 creeps and 1.05 climbs.",
            x=Axis(0, 40, "Iteration", ticks="whole"),
            y=charts.log_axis("Training MSE", five.problem.least_mse, 1000),
            marks=curves,
        ),
        "starts": Table(
            "Three starting lines",
            ("Start", "Iterations", "Final w", "Final b"),
            [
                (SIM.text(f"settings.start.options.{start}"), s.now.iteration, s.now.w, s.now.b)
                for start, s in by_start.items()
            ],
        ),
        "paths": [
            replace(path_panel(by_rate[rate]), title=f"The path at η = {rate}")
            for rate in (0.1, 0.9)
        ],
        "best": five.problem.best,
        "end": by_rate[0.1].now,
    }
