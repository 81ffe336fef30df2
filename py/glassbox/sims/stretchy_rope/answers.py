"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from dataclasses import replace

from glassbox.kit import Dots, Labels, Panel, Play, RestoreData, Run, Set, Table, Tap

from .model import Tug
from .plots import rope_panel
from .sim import SIM

OUTLIERS = ((22, 10), (32, 10), (12, 140))


def _line(run: Run[Tug]) -> tuple[float | None, ...]:
    return tuple(run.scene.readouts[name] for name in ("slope", "intercept", "sse", "r2"))


def _picture(run: Run[Tug], title: str) -> Panel:
    panel = rope_panel(run.state)
    return replace(panel, title=title, marks=[m for m in panel.marks if not isinstance(m, Labels)])


def answers() -> dict[str, object]:
    # One run goes through the worksheet, as a student does.
    opening = Run.of(SIM)
    run = best = opening.send(Play())
    outliers, freezer = {}, {}
    for place in OUTLIERS:
        run = outliers[place] = run.send(RestoreData(), Tap("rope", *place), Play())
    run = run.send(Set("dataset", "freezer"))
    for error in ("squared", "absolute"):
        run = freezer[error] = run.send(Set("error", error), Play())
    curve = run.send(Set("error", "squared"), Set("dataset", "heatwave"), Play())
    columns = ("Slope", "Intercept", "Squared error", "R²")
    rope, points = best.state.rope, opening.state.points
    return {
        "days": replace(
            rope_panel(opening.state), title="Ten days", crowds=(), marks=[Dots(points.x, points.y)]
        ),
        "flat": opening.scene.readouts,
        "best": best.scene.readouts,
        "at_25": rope.height + rope.slope * (25 - rope.centre),
        "mean_x": points.centre,
        "squares": [
            _picture(run.send(Set("squares", True), Set("arrows", False)), title)
            for run, title in ((opening, "A flat line"), (best, "Least squares"))
        ],
        "outliers": Table(
            "One extra point",
            ("Extra point", *columns),
            [
                ("no extra point", *_line(best)),
                *((f"{x} °C, {y} sold", *_line(run)) for (x, y), run in outliers.items()),
            ],
        ),
        "levers": [_picture(outliers[x, y], f"An outlier at {x} °C") for x, y in OUTLIERS[:2]],
        "errors": Table(
            "Two kinds of error",
            ("Error", *columns),
            [(error.capitalize(), *_line(run)) for error, run in freezer.items()],
        ),
        "freezers": [_picture(run, f"Least {error} error") for error, run in freezer.items()],
        "curve": curve.scene.readouts,
        "curve_picture": _picture(curve, "The best line through a curve"),
    }
