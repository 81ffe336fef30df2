"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from dataclasses import replace

from glassbox.kit import Panel, Play, Reset, Run, Set, Table

from .model import TEXT, Ride, flat_spots
from .plots import map_panel
from .sim import SIM
from .view import standings

COLUMNS = ("Result", "Steps", "Final loss")


def _result(ride: Ride) -> tuple[str, int, float]:
    return TEXT(f"endings.{ride.ending}"), ride.step, ride.ball.loss


def _picture(ride: Ride, title: str) -> Panel:
    return replace(map_panel(ride), title=title)


def answers() -> dict[str, object]:
    run = Run.of(SIM)

    def ridden(**changes: float | str) -> Ride:
        """One run goes through the whole worksheet, in its order."""
        nonlocal run
        run = run.send(*(Set(*change) for change in changes.items()), Reset(), Play())
        return run.state

    by_start = {
        f"({x}, {y})".replace("-", "−"): ridden(start_x=x, start_y=y)
        for x, y in ((2.5, 3), (3, -3), (-3, 3))
    }
    by_rate = {r: ridden(landscape="ravine", learning_rate=r) for r in (0.01, 0.05, 0.1, 0.12)}
    run = run.send(
        Set("landscape", "hills"), Set("learning_rate", 0.1), Set("optimizer", "momentum")
    )
    by_mu = {mu: ridden(momentum=mu) for mu in (0.3, 0.6, 0.8, 0.95)}
    by_hand = Run.of(
        SIM, landscape="bowl", optimizer="momentum", momentum=0.5, start_x=3, start_y=0
    )
    opening = map_panel(Run.of(SIM).state)
    return {
        "ground": replace(opening, marks=opening.marks[:2]),
        "lowest": flat_spots("hills")[0],
        "starts": Table(
            "Three starts", ("Start", *COLUMNS), [(s, *_result(r)) for s, r in by_start.items()]
        ),
        "rates": Table(
            "Four rates in the ravine",
            ("Learning rate", *COLUMNS),
            [(str(rate), *_result(ride)) for rate, ride in by_rate.items()],
        ),
        "momenta": Table(
            "Four amounts of momentum",
            ("Momentum", *COLUMNS),
            [(str(mu), *_result(ride)) for mu, ride in by_mu.items()],
        ),
        "ravines": [_picture(by_rate[rate], f"η = {rate}") for rate in (0.05, 0.1)],
        "escapes": [_picture(by_mu[mu], f"μ = {mu}") for mu in (0.3, 0.8)],
        "race": standings(ridden(momentum=0.8, race=True)),
        "one": by_hand.steps(1).state.ball.x,
        "two": by_hand.steps(2).state.ball.x,
    }
