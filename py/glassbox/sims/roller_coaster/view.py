"""The scene: pictures, equations and sentences."""

import math

from glassbox import kit

from . import plots
from .loop import Ball
from .maths import equations, shown
from .model import STATUSES, Ride, Track, is_oscillating, laid
from .parks import PARKS, TEXT, least_loss, rates
from .plots import name_of

FUNCTIONS = {"rmsprop": "rmsprop_step", "adam": "adam_step"}


def view(state: Ride) -> kit.Scene:
    ball, loss = state.ball, kit.denoised(state.ball.loss, 1)
    status, hint = _race_words(state) if state.racing else _words(state)
    return kit.Scene(
        main=(plots.map_panel(state),),
        chart=plots.loss_panel(state),
        readouts={"step": state.step, **shown(x=ball.x.p), **shown(y=ball.y.p), "loss": loss},
        status=status,
        hint=hint,
        tabs=(
            TEXT.tab("maths", equations(state)),
            TEXT.tab("side", [plots.side_panel(state)]),
            TEXT.tab("table", [standings(state) if state.racing else _steps(state)]),
        ),
        function=FUNCTIONS.get(ball.optimizer, "momentum_step"),
        labels=_race_labels(ball) if state.racing else {},
    )


def _race_labels(ball: Ball) -> dict[str, str]:
    """The readouts follow the chosen optimizer, which need not be the winner."""
    words = TEXT.given(optimizer=name_of(ball.optimizer))
    return {f"readouts.{n}": words(f"race_readouts.{n}") for n in ("step", "x", "y", "loss")}


def _kind_of_step(track: Track, step: int) -> str:
    """What the last step did, as the name of its sentence."""
    before, ball = track.balls[step - 1 : step + 1]
    if step >= 6 and is_oscillating(track.balls[step - 6 : step + 1]):
        return "bouncing"
    if math.isclose(ball.loss, before.loss, abs_tol=1e-12):
        return "level"
    if ball.loss > before.loss:
        if ball.x.v * before.grad_x + ball.y.v * before.grad_y < 0:
            return "overshoot"
        return "coasting" if ball.optimizer in ("momentum", "adam") else "uphill"
    if ball.steepness < 0.3:
        return "gentle"
    return "slow" if ball.speed < 0.03 else "downhill"


def _words(state: Ride) -> tuple[str, str]:
    ball, track, step, name = state.ball, state.track, state.step, state.settings.word("landscape")
    sizes = {"loss": ball.loss, "steepness": ball.steepness, "speed": ball.speed}
    sizes["before"] = track.at(max(step - 1, 0)).loss
    facts = {key: kit.denoised(size, 1) for key, size in sizes.items()}
    words = TEXT.given(facts, step=step, least=least_loss(name), most=PARKS[name].most_steps)
    if not step:
        status = words("status.idle" if ball.steepness else "status.idle_flat")
        return status, words(f"hint.ahead.{track.ending}", step=track.last)
    moment = state.ending or _kind_of_step(track, step)
    if moment in STATUSES:
        hint = _remedy(name, track.balls[0], state.settings.number("momentum"))
    else:
        hint = TEXT.find(f"hint.{moment}_{ball.optimizer}") or words(f"hint.{moment}")
    return words(f"status.{moment}"), hint


@kit.cached
def _remedy(name: str, first: Ball, mu: float) -> str:
    """Advice for a ball that never came to rest. It is ridden first, so it is known to work."""
    for optimizer in dict.fromkeys((first.optimizer, "adam", "momentum")):
        _, _, usual = rates({"landscape": name, "optimizer": optimizer, "race": False})
        for rate in (usual, 2 * usual, usual / 2):
            if laid(name, [first._replace(optimizer=optimizer)], rate, mu).ending not in STATUSES:
                change = "rate" if optimizer == first.optimizer else "optimizer"
                return TEXT(f"hint.remedy.{change}", optimizer=name_of(optimizer), rate=rate)
    return TEXT("hint.remedy.none")


def _race_words(state: Ride) -> tuple[str, str]:
    step = state.step
    arrived = [t for t in state.tracks if t.ending == "global" and t.last <= step]
    leader = min(state.tracks, key=lambda track: track.at(step).loss)
    leader = min(arrived, key=lambda track: track.last, default=leader)
    if sum(track.last == leader.last for track in arrived) > 1:
        moment = "tied"
    elif state.status == "finished":
        moment = "won" if arrived else "lost"
    else:
        moment = "arrived" if arrived else state.status
    ball = leader.at(step)
    words = TEXT.given(ball, leader=name_of(ball.optimizer), loss=kit.denoised(ball.loss, 1))
    return words(f"race.{moment}.status"), words(f"race.{moment}.hint")


@kit.cached
def _rows(balls: list[Ball]) -> list[tuple[float, ...]]:
    return [(ball.step, ball.x.p, ball.y.p, ball.loss, ball.steepness) for ball in balls]


def _steps(state: Ride) -> kit.Table:
    rows = _rows(state.track.balls)[: state.step + 1]
    return TEXT.table("steps", rows, highlight=state.step, save_as="steps.csv")


def standings(state: Ride) -> kit.Table:
    rows = []
    for track in state.tracks:
        ball, ending = track.at(state.step), track.ending if state.step >= track.last else "rolling"
        rows.append((name_of(ball.optimizer), TEXT(f"endings.{ending}"), ball.step, ball.loss))
    return TEXT.table("race", rows, save_as="race.csv")
