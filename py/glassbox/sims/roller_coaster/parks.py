"""The landscapes: how each is shown and ridden, and where its ground is flat."""

import math
from typing import NamedTuple

from glassbox import kit
from glassbox.ml import landscapes

TEXT = kit.Text(__file__)
SAME_DEPTH = 0.01


class Park(NamedTuple):
    area: kit.Extent
    start: tuple[float, float]
    most_steps: int = 500
    root: float = 0.5
    """Colours and contours follow this power of the height, or walls would hide valley floors."""


PARKS = {
    "hills": Park((-4, 4, -4, 4), (2.5, 3.0), root=0.7),
    "bowl": Park((-4, 4, -4, 4), (-3.0, 2.5)),
    "ravine": Park((-4, 4, -4, 4), (-3.5, 2.0), root=0.4),
    "rosenbrock": Park((-2, 2, -1, 3), (-1.2, 2.0), most_steps=1500, root=0.25),
    "saddle": Park((-4, 4, -4, 4), (-3.0, 0.0)),
}


def rates(values: kit.Values) -> tuple[float, float, float]:
    """The lowest rate (and the slider's step), the highest, and the default."""
    if values["landscape"] != "rosenbrock":
        return 0.005, 0.8, 0.1
    # Its walls throw a ball off at rates that would barely move the two that rescale the gradient.
    rescaled = values["optimizer"] in ("rmsprop", "adam") and not values["race"]
    return (0.001, 0.2, 0.1) if rescaled else (0.0001, 0.005, 0.001)


class Spot(NamedTuple):
    x: float
    y: float
    loss: float
    kind: str = ""


def kind_of(name: str, x: float, y: float, loss: float, least: float) -> str:
    """Flat ground is "global", "local", "saddle" or "peak"."""
    kind = landscapes.kind_of_flat(getattr(landscapes, name), x, y)
    return kind if kind != "minimum" else "global" if loss < least + SAME_DEPTH else "local"


@kit.cached
def flat_spots(name: str) -> list[Spot]:
    """Every minimum, saddle and peak on the map, lowest first."""
    landscape, (left, right, bottom, top) = getattr(landscapes, name), PARKS[name].area
    found: list[Spot] = []
    for guess in kit.charts.grid(PARKS[name].area, 13).tolist():
        spot = landscapes.flat_spot_near(landscape, *guess)
        on_map = spot and left <= spot[0] <= right and bottom <= spot[1] <= top
        if spot and on_map and all(math.dist(spot, known[:2]) > 1e-3 for known in found):
            found.append(Spot(*spot, landscape(*spot)[0]))
    found = sorted((spot for spot in found if kit.finite(spot.loss)), key=lambda spot: spot.loss)
    return [Spot(x, y, loss, kind_of(name, x, y, loss, found[0].loss)) for x, y, loss, _ in found]


def least_loss(name: str) -> float:
    return kit.denoised(min((spot.loss for spot in flat_spots(name)), default=0.0), 1)
