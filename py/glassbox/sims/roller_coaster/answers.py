"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from glassbox import kit

from .model import Ride
from .parks import TEXT, flat_spots
from .plots import map_panel
from .sim import SIM
from .view import standings


def _table(name: str, rides: Mapping[Any, Ride]) -> kit.Table:
    rows = [
        (TEXT(f"tables.{name}.row", value=value), TEXT(f"endings.{r.ending}"), r.step, r.ball.loss)
        for value, r in rides.items()
    ]
    return TEXT.table(name, rows)


def _maps(name: str, rides: Mapping[float, Ride], *values: float) -> list[kit.Panel]:
    return [replace(map_panel(rides[v]), title=TEXT(f"answers.{name}", value=v)) for v in values]


def answers() -> dict[str, object]:
    run = kit.Run.of(SIM)

    def ridden(**changes: float | str) -> Ride:
        """One run goes through the whole worksheet, in its order."""
        nonlocal run
        run = run.send(*(kit.Set(*change) for change in changes.items()), kit.Reset(), kit.Play())
        return run.state

    by_start = {(x, y): ridden(start_x=x, start_y=y) for x, y in ((2.5, 3), (3, -3), (-3, 3))}
    by_rate = {r: ridden(landscape="ravine", learning_rate=r) for r in (0.01, 0.05, 0.1, 0.12)}
    ridden(landscape="hills", learning_rate=0.1, optimizer="momentum")
    by_mu = {mu: ridden(momentum=mu) for mu in (0.3, 0.6, 0.8, 0.95)}
    bowl = kit.Run.of(
        SIM, landscape="bowl", optimizer="momentum", momentum=0.5, start_x=3, start_y=0
    )
    opening = map_panel(kit.Run.of(SIM).state)
    return {
        "ground": replace(opening, marks=opening.marks[:2]),
        "lowest": flat_spots("hills")[0],
        "starts": _table("starts", by_start),
        "rates": _table("rates", by_rate),
        "momenta": _table("momenta", by_mu),
        "ravines": _maps("rate", by_rate, 0.05, 0.1),
        "escapes": _maps("momentum", by_mu, 0.3, 0.8),
        "race": standings(ridden(momentum=0.8, race=True)),
        "one": bowl.steps(1).state.ball.x,
        "two": bowl.steps(2).state.ball.x,
    }
