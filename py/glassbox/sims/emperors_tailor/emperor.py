"""The emperor in his suit, drawn from the errors.

The suit's slack is the training error. Its rips are the test points that fall outside it.
"""

import math
from typing import NamedTuple

import numpy as np

from glassbox import kit

from .loop import Fit
from .model import TEST_POINTS, TEXT, Fitting, rips

Point = tuple[float, float]
Bone = tuple[Point, Point]


class Pose(NamedTuple):
    centre: float
    arms: tuple[Bone, Bone]
    legs: tuple[Bone, Bone]


FITTING = Pose(
    centre=2,
    arms=(((-0.36, 2.78), (-0.9, 1.8)), ((0.36, 2.78), (0.9, 1.8))),
    legs=(((-0.21, 1.7), (-0.3, 0.3)), ((0.21, 1.7), (0.3, 0.3))),
)
PARADE = Pose(
    centre=6,
    arms=(((-0.36, 2.75), (-1.3, 2.25)), ((0.36, 2.75), (1.15, 3.55))),
    legs=(((-0.18, 1.7), (-0.8, 0.35)), ((0.18, 1.7), (0.85, 0.45))),
)
TORSO: Bone = ((0, 2.92), (0, 1.55))
LIMB, WAIST = 0.13, 0.4
"""Half the width of the body under the suit."""
FEATURES = kit.Shade("depth", 0)
"""Dark in both themes, as eyes and a mouth on a yellow face must be. Ink turns pale."""
RIP_PLACES = (
    *((0, 0.3), (2, 0.3), (3, 0.45), (4, 0.3), (1, 0.45), (0, 0.7), (4, 0.65), (2, 0.7)),
    *((3, 0.75), (1, 0.8), (0, 0.5), (3, 0.2), (4, 0.85), (2, 0.5), (1, 0.2), (0, 0.9)),
    *((3, 0.6), (4, 0.48), (0, 0.12), (3, 0.9)),
)
"""Which bone (the torso, the arms, the legs), and how far along it."""


def _frame_of(bone: Bone, centre: float) -> tuple[kit.Array, kit.Array, kit.Array]:
    """A bone's start, the way to its end, and a unit step across it."""
    first, last = np.array(bone) + np.array([centre, 0])
    along = last - first
    return first, along, np.array([-along[1], along[0]]) / np.hypot(*along)


def _cloth(bone: Bone, centre: float, top: float, bottom: float) -> kit.Area:
    first, along, across = _frame_of(bone, centre)
    last = first + along
    corners = [first - top * across, first + top * across]
    corners += [last + bottom * across, last - bottom * across]
    return kit.Area(*np.transpose(corners), color="purple", glide=True)


def _oval(x: float, y: float, width: float, height: float, color: kit.Color) -> kit.Area:
    turn = np.linspace(0, 2 * np.pi, 20, endpoint=False)
    return kit.Area(x + width * np.cos(turn), y + height * np.sin(turn), color=color)


@kit.cached
def _body(pose: Pose) -> kit.Layer:
    x = pose.centre
    crown_x = x + np.array([-0.31, -0.4, -0.17, 0, 0.17, 0.4, 0.31])
    crown_y = np.array([3.6, 4.02, 3.82, 4.1, 3.82, 4.02, 3.6])
    band_x, band_y = x + np.array([-0.32, -0.35, 0.35, 0.32]), np.array([3.51, 3.66, 3.66, 3.51])
    ends = [(first + 1.07 * along) for first, along, _ in (_frame_of(a, x) for a in pose.arms)]
    return (
        *(_oval(hand[0], hand[1], 0.15, 0.15, "gold") for hand in ends),
        *(_oval(x + 1.15 * foot[0], foot[1] - 0.08, 0.24, 0.11, "ink") for _, foot in pose.legs),
        _oval(x, 3.27, 0.39, 0.38, "gold"),
        *(_oval(x + side, 3.35, 0.05, 0.06, FEATURES) for side in (-0.14, 0.14)),
        kit.Area(crown_x, crown_y, color="gold"),
        kit.Area(band_x, band_y, color="purple"),
        *(_oval(crown_x[tip], crown_y[tip], 0.07, 0.07, "pink") for tip in (1, 3, 5)),
    )


@kit.cached
def _buttons(x: float) -> kit.Layer:
    return tuple(_oval(x, height, 0.055, 0.055, "gold") for height in (2.65, 2.35, 2.05))


@kit.cached
def _figure(pose: Pose, slack: float, mood: int) -> kit.Layer:
    """`slack` runs from 0 (skin-tight) to 1 (no better than a flat line); `mood` from −1 to 1."""
    x, smile = pose.centre, np.linspace(-1, 1, 7)
    mouth = x + 0.17 * smile, 3.12 + 0.09 * mood * (smile**2 - 0.5)
    return (
        _body(pose),
        *(_cloth(leg, x, LIMB + 0.05 + 0.1 * slack, LIMB + 0.35 * slack) for leg in pose.legs),
        *(_cloth(arm, x, LIMB + 0.08 * slack, LIMB - 0.03 + 0.4 * slack) for arm in pose.arms),
        _cloth(TORSO, x, WAIST + 0.04 + 0.1 * slack, WAIST - 0.03 + 0.55 * slack),
        _buttons(x),
        kit.Line(*mouth, color=FEATURES, width=1.5, glide=True),
    )


@kit.cached
def _rips(count: int) -> kit.Layer:
    bones = (TORSO, *PARADE.arms, *PARADE.legs)
    strokes = []
    for bone, share in RIP_PLACES[:count]:
        first, along, across = _frame_of(bones[bone], PARADE.centre)
        width = LIMB + 0.04 if bone else WAIST - 0.08
        teeth = 0.05 * along / np.hypot(*along)
        zigzag = [
            first + share * along + side * width * across + (-1) ** tooth * teeth
            for tooth, side in enumerate(np.linspace(-1, 1, 4 if bone else 7))
        ]
        strokes += list(np.hstack([zigzag[:-1], zigzag[1:]]))
    ends = np.reshape(strokes, (-1, 4)).T
    return kit.Segments(*ends, color="paper", width=4.5), kit.Segments(
        *ends, color=kit.TEST, width=2
    )


def suit_panel(state: Fitting, fit: Fit) -> kit.Panel:
    data = state.settings.data
    slack = round(min(float(np.sqrt(max(fit.train_mse, 0) / (data.y.var() or 1))), 1), 2)
    torn, tested = int(rips(fit, data).sum()), len(data.y_test)
    words = TEXT.given(slack=slack, torn=torn, tested=tested)
    moods = {"underfit": (-1, -1), "good_fit": (1, 1), "overfit": (1, -1)}.get(state.status, (0, 0))
    parade = words("suit.parade" if tested else "suit.no_parade")
    marks = (
        _figure(FITTING, slack, moods[0]),
        _figure(PARADE, slack, moods[1]),
        _rips(math.ceil(torn * TEST_POINTS / tested) if torn else 0),
        kit.Labels(FITTING.centre, -0.45, words("suit.fitting"), color=kit.TRAIN, dodge=False),
        kit.Labels(PARADE.centre, -0.45, parade, color=kit.TEST, dodge=False),
    )
    x, y = kit.Axis(0, 8, ticks="none"), kit.Axis(-1, 4.25, ticks="none")
    return words.panel("suit", x, y, marks, equal=True)
