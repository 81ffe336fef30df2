"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from dataclasses import replace

from glassbox import kit

from .model import Tug
from .plots import rope_panel
from .points import TEXT
from .sim import SIM

OUTLIERS = ((22, 10), (32, 10), (12, 140))


def _line(run: kit.Run[Tug]) -> tuple[float | None, ...]:
    return tuple(run.scene.readouts[name] for name in ("slope", "intercept", "sse", "r2"))


def _picture(run: kit.Run[Tug], title: str, **facts: object) -> kit.Panel:
    panel = rope_panel(run.state)
    marks = [mark for mark in panel.marks if not isinstance(mark, kit.Labels)]
    return replace(panel, title=TEXT(f"answers.{title}", **facts), marks=marks)


def answers() -> dict[str, object]:
    # One run goes through the worksheet, as a student does.
    opening = kit.Run.of(SIM)
    run = best = opening.send(kit.Play())
    outliers, freezer = {}, {}
    for place in OUTLIERS:
        run = outliers[place] = run.send(kit.RestoreData(), kit.Tap("rope", *place), kit.Play())
    run = run.send(kit.Set("dataset", "freezer"))
    for error in ("squared", "absolute"):
        run = freezer[error] = run.send(kit.Set("error", error), kit.Play())
    curve = run.send(kit.Set("error", "squared"), kit.Set("dataset", "heatwave"), kit.Play())
    rope, data = best.state.rope, opening.settings.data
    days = kit.Dots(data.X[:, 0], data.y, color=kit.TRAIN)
    squares = kit.Set("squares", True), kit.Set("arrows", False)
    extra = [(TEXT("answers.point", x=x, y=y), *_line(run)) for (x, y), run in outliers.items()]
    errors = [
        (TEXT(f"settings.error.options.{name}"), *_line(run)) for name, run in freezer.items()
    ]
    return {
        "days": replace(_picture(opening, "days"), crowds=(), marks=[days]),
        "flat": opening.scene.readouts,
        "best": best.scene.readouts,
        "at_25": rope.height + rope.slope * (25 - rope.centre),
        "mean_x": rope.centre,
        "squares": [
            _picture(opening.send(*squares), "flat"),
            _picture(best.send(*squares), "best"),
        ],
        "outliers": TEXT.table("outliers", [(TEXT("answers.no_point"), *_line(best)), *extra]),
        "levers": [_picture(outliers[x, y], "lever", x=x) for x, y in OUTLIERS[:2]],
        "errors": TEXT.table("errors", errors),
        "freezers": [_picture(run, error) for error, run in freezer.items()],
        "curve": curve.scene.readouts,
        "curve_picture": _picture(curve, "curve"),
    }
