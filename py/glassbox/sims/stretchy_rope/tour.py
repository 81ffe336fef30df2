"""The tour: a rope learns how many ice creams a stall will sell tomorrow."""

import numpy as np

from glassbox import kit
from glassbox.ml import elastic_line as line

from .model import Tug
from .plots import corners
from .points import TEXT, best_line

TOMORROW = 28
SALES = {"few": 60, "some": 80, "many": 100}
BROKEN = (32, 10)
"""The temperature and the sales on the day that the freezer broke."""
SNUG, AWFUL, SETTLING = 1200, 2000, 50


def _forecast(rope: line.Rope) -> float:
    return float(line.predict(rope, np.array([TOMORROW]))[0])


def _typical(state: Tug) -> float:
    return _forecast(best_line(state.points, "squared").rope)


def _facts(before: Tug, now: Tug) -> dict[str, object]:
    sales = {"forecast": _forecast(now.rope), "typical": _typical(now), "sold": BROKEN[1], **SALES}
    return {**sales, "tomorrow": TOMORROW, "record": before.record, "end": before.ends[1]}


def _tomorrow(state: Tug) -> dict[str, kit.Layer]:
    guide = kit.Segments(TOMORROW, 0, TOMORROW, state.stage.y.high, dash="dashed", width=2)
    label = kit.Labels(TOMORROW, 20, TEXT("plot.tomorrow", x=TOMORROW), side="left", bold=True)
    star = kit.Dots(TOMORROW, _typical(state), color="ink", shape="star", size=10)
    return {"rope": [guide, label, kit.part("typical", star)]}


def _largest_square(state: Tug) -> dict[str, kit.Layer]:
    square = corners(state)[:, np.abs(state.residuals).argmax()]
    return {"rope": kit.Boxes(*square, color=None, outline="ink", width=3, square=True)}


def _longest_miss(_: Tug, now: Tug) -> dict[str, object]:
    miss = round(float(np.abs(now.residuals).max()))
    return {"miss": miss, "square": miss**2}


def _odd_day(state: Tug) -> dict[str, kit.Layer]:
    posts = state.stage.posts
    was = kit.Line(
        posts, line.predict(state.motion.now.released, posts), color="grey", dash="dashed"
    )
    label = kit.Labels(*BROKEN, TEXT("plot.broken"), side="left", gap=12, bold=True)
    return {"rope": [label, was if state.steps else None]}


def _right_end(state: Tug) -> tuple[float, float]:
    return float(state.stage.posts[1]), float(state.ends[1])


def _nearest_sales(_: Tug, now: Tug) -> str:
    return min(SALES, key=lambda name: abs(SALES[name] - _typical(now)))


def _against_the_hand(before: Tug, now: Tug) -> str:
    return "more" if now.error > (before.record or 0) else "less" if now.error else "zero"


def _has_settled(_: Tug, now: Tug) -> bool:
    """To the eye, and to the last digit shown."""
    return now.steps >= SETTLING


def pull(left: float, right: float) -> tuple[kit.Drag, kit.Drag]:
    return kit.Drag("rope", 0, 10.3, left), kit.Drag("rope", 1, 33.7, right)


TOUR: kit.Tour[Tug] = kit.Tour(
    (
        kit.Beat(
            "stall", guess=kit.Choose(_nearest_sales), reveals=("mark:typical",), marks=_tomorrow
        ),
        kit.Beat(
            "rope",
            brings=("mark:rope",),
            controls=("step",),
            done=lambda _, now: now.steps >= 2,
            solution=[kit.Step()] * 2,
        ),
        kit.Beat(
            "hand",
            settings={},
            brings=("mark:drag",),
            controls=("crowd:rope",),
            done=lambda _, now: now.error < SNUG,
            solution=pull(45, 115),
        ),
        kit.Beat(
            "squares",
            prepare=(kit.Set("squares", True),),
            brings=("readout:sse",),
            controls=("crowd:rope",),
            done=lambda _, now: now.error > AWFUL,
            solution=pull(110, 115)[:1],
            marks=_largest_square,
            facts=_longest_miss,
        ),
        kit.Beat(
            "release",
            guess=kit.Choose(_against_the_hand),
            done=_has_settled,
            solution=(kit.Play(),),
            per_second=10,
        ),
        kit.Beat(
            "freezer",
            settings={},
            prepare=(kit.Play(), kit.Tap("rope", *BROKEN)),
            marks=_odd_day,
            guess=kit.Place(
                "rope", start=_right_end, answer=lambda _, now: _right_end(now), within=12, drag="y"
            ),
            done=_has_settled,
            solution=(kit.Play(),),
            per_second=12,
        ),
        kit.Beat("life", settings={}, prepare=(kit.Play(),), marks=_tomorrow),
    ),
    shows=("panel:rope", "mark:rows"),
    facts=_facts,
)
