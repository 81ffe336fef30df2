"""The tour: a ball in fog looks for the lowest point, and is trapped on the way."""

from dataclasses import replace
from functools import partial

import numpy as np

from glassbox import kit

from .model import Ride, sliders
from .parks import TEXT, flat_spots
from .plots import map_panel

SIGHT, STEPS, KEPT = 0.95, 4, 0.8
WAYS = {"along": (0.8, -0.6), "down": (-0.6, -0.8), "up": (0.6, 0.8)}
ROLLING: dict[str, str | float] = {"optimizer": "momentum", "momentum": KEPT}


def _place(state: Ride) -> tuple[float, float]:
    return state.ball.x.p, state.ball.y.p


def _hollows() -> list[kit.Mark]:
    """Ringed, because the dips are too shallow to show as a darker colour."""
    deepest, _, dip = minima = flat_spots("hills")[:3]
    x, y = [spot.x for spot in minima], [spot.y for spot in minima]
    label = partial(kit.Labels, bold=True, dodge=False)
    return [
        kit.Dots(x, y, color="sky", hollow=True, size=13),
        label(deepest.x, deepest.y, TEXT("plot.global"), side="left", gap=20, part="deepest"),
        label(dip.x, dip.y, TEXT("plot.local"), side="right", gap=16, part="dip"),
    ]


def _view(state: Ride) -> kit.Scene:
    """The map without its numbers, and a close-up under fog that has a hole around the ball."""
    panel, (x, y), turn = map_panel(state), _place(state), np.linspace(0, 2 * np.pi, 41)
    hole_x, hole_y = x + SIGHT * np.cos(turn), y + SIGHT * np.sin(turn)
    fog = kit.Area(np.append(hole_x, [5, 5, -5, -5, 5, 5]), np.append(hole_y, [y, -5, -5, 5, 5, y]))
    word = kit.Labels(3.2, 0.6, TEXT("plot.fog"), size=18)
    near, far = kit.Axis(0, 4, ticks="none"), kit.Axis(-4, 4, ticks="none")
    ground, rest = panel.marks[:2], panel.marks[2:]
    main = (
        replace(panel, id="fog", x=near, y=near, marks=[*ground, fog, word, *rest]),
        replace(panel, x=far, y=far, marks=[*ground, *_hollows(), *rest]),
    )
    return kit.Scene(main=main, readouts={"loss": state.ball.loss}, status="", hint="")


def _ways(state: Ride) -> dict[str, kit.Layer]:
    x, y, (east, north) = state.track.x[0], state.track.y[0], np.array([*WAYS.values()]).T
    arrows = kit.Segments(x, y, x + 0.7 * east, y + 0.7 * north, color="ink", width=2, arrow=True)
    letters = [TEXT(f"plot.ways.{way}") for way in WAYS]
    labels = kit.Labels(x + 0.85 * east, y + 0.85 * north, letters, size=16, bold=True)
    return {"fog": [arrows, labels]}


def _dials(state: Ride) -> dict[str, kit.Layer]:
    x, y = _place(state)
    guides = kit.Segments(x, y, [x, -4], [-4, y], color="ink", dash="dashed", width=1.5)
    names = [TEXT("plot.dial", number=n, value=value) for n, value in ((1, x), (2, y))]
    return {"map": [guides, kit.Labels([x, -3], [-4, y], names, side="above", bold=True)]}


def _way_taken(_: Ride, now: Ride) -> str:
    return max(WAYS, key=lambda way: np.dot(WAYS[way], (now.ball.x.v, now.ball.y.v)))


def _ending(_: Ride, now: Ride) -> str:
    return now.ending if now.status == "converged" else "never"


def _facts(_: Ride, now: Ride) -> dict[str, object]:
    return {"step": now.step, "steps": STEPS, "kept": KEPT}


TOUR: kit.Tour[Ride] = kit.Tour(
    (
        kit.Beat("fog", guess=kit.Choose(_way_taken), solution=(kit.Step(),), marks=_ways),
        kit.Beat(
            "step",
            controls=("step",),
            done=lambda before, now: now.step >= before.step + STEPS,
            solution=[kit.Step()] * STEPS,
        ),
        kit.Beat(
            "trap",
            settings={},
            prepare=[kit.Step()] * (1 + STEPS),
            brings=("panel:map",),
            drops=("panel:fog",),
            guess=kit.Place(
                "map", start=lambda _: (-2, -2.5), answer=lambda _, now: _place(now), within=0.6
            ),
            solution=(kit.Play(),),
            per_second=8,
            reveals=("mark:deepest", "mark:star"),  # A ring on the star would cover a guess there.
        ),
        kit.Beat(
            "start",
            settings={},
            brings=("mark:ahead", "mark:start", "mark:dip"),
            controls=("crowd:start",),
            done=lambda _, now: now.track.ending == "global",
            solution=(kit.Drag("start", 0, -3, 3),),
        ),
        kit.Beat(
            "speed",
            settings=ROLLING,
            drops=("mark:ahead", "mark:start"),
            guess=kit.Choose(_ending),
            solution=(kit.Play(),),
            per_second=10,
        ),
        kit.Beat(
            "momentum",
            settings=ROLLING,
            brings=("mark:ahead",),
            controls=("setting:momentum",),
            done=lambda _, now: now.track.ending == "local" and sliders(now.settings)[1] < KEPT,
            solution=(kit.Set("momentum", 0.4),),
        ),
        kit.Beat(
            "dials",
            settings=ROLLING,
            brings=("readout:loss",),
            drops=("mark:ahead",),
            controls=("step",),
            done=lambda _, now: now.step >= STEPS,
            solution=[kit.Step()] * STEPS,
            marks=_dials,
        ),
        kit.Beat("life", settings=ROLLING, prepare=(kit.Play(),), marks=_dials),
    ),
    shows=("panel:fog", "mark:trail"),
    facts=_facts,
    view=_view,
)
