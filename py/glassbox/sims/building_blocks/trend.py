"""How the training loss is moving. It is judged by the stretch, so the status holds still."""

from itertools import pairwise
from typing import NamedTuple

SHORTEST, LONGEST = 12, 200
"""A stretch takes a fifth of the epochs judged so far, within these bounds."""


class Trend(NamedTuple):
    """Since the recipe was last changed, or a weight edited."""

    name: str = "falling"
    """Or "bouncing", or "level"."""
    judged: int = 0
    mean_before: float = float("inf")
    stretch: tuple[float, ...] = ()


def followed(trend: Trend, loss: float) -> Trend:
    """After one more epoch. It takes more to leave a trend than to stay in it."""
    stretch = (*trend.stretch, loss)
    if len(stretch) < min(max(SHORTEST, trend.judged // 5), LONGEST):
        return trend._replace(stretch=stretch)
    mean = sum(stretch) / len(stretch)
    jumps = sum(after > 1.05 * before + 0.003 for before, after in pairwise(stretch))
    if jumps >= len(stretch) * (0.05 if trend.name == "bouncing" else 0.25):
        name = "bouncing"
    elif mean > trend.mean_before * (0.92 if trend.name == "level" else 0.99):
        name = "level"
    else:
        name = "falling"
    return Trend(name, trend.judged + len(stretch), mean)
