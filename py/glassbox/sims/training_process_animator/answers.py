"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from dataclasses import replace

from glassbox import kit

from .model import STARTS, TEXT
from .plots import fit_panel, path_panel
from .sim import SIM
from .view import iteration_table

RATES: dict[float, kit.Named] = {
    0.02: "purple",
    0.1: "blue",
    0.5: "green",
    0.9: "gold",
    1.05: "orange",
}


def answers() -> dict[str, object]:
    # One run goes through the worksheet, as a student does.
    run = kit.Run.of(SIM).steps(5)
    five, ends, rates, curves, starts = run.state, {}, [], [], []
    for rate, color in RATES.items():
        run = run.send(kit.Set("learning_rate", rate), kit.Reset(), kit.Play())
        ends[rate], history = run.state, run.state.history
        ending, name = TEXT(f"endings.{run.state.status}"), TEXT("plot.rate", rate=rate)
        rates.append((kit.number(rate, "g"), ending, history.step, history.now.train_mse))
        curve = kit.Line(history.steps, history.column("train_mse"), color=color, name=name)
        curves.append(replace(curve, dash="dashed") if rate == 0.9 else curve)
    run = run.send(kit.Set("learning_rate", 0.1), kit.Reset())
    for start in STARTS:
        run = run.send(kit.Set("start", start), kit.Play())
        end = run.state.history.now
        starts.append((TEXT(f"settings.start.options.{start}"), end.iteration, end.w, end.b))
    x = kit.Axis(0, 40, TEXT("readouts.iteration"), ticks="whole")
    y = kit.charts.log_axis(TEXT("readouts.train_mse"), five.best.train_mse, 1000)
    return {
        "opening": fit_panel(kit.Run.of(SIM).state),
        "fits": five.history.records,
        "trace": replace(iteration_table(five), highlight=None),
        "rates": TEXT.table("rates", rates),
        "rate_curves": TEXT.panel("rates", x, y, curves),
        "starts": TEXT.table("starts", starts),
        "paths": [
            replace(path_panel(ends[r]), title=TEXT("plot.path", rate=r)) for r in (0.1, 0.9)
        ],
        "best": five.best,
        "end": ends[0.1].history.now,
    }
