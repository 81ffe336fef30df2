"""The scene: pictures, equations and sentences."""

from glassbox.kit import Scene, Tab, Table, cached, denoised
from glassbox.kit.settings import Form

from . import plots
from .maths import equations, shown
from .model import PARKS, STATUSES, TEXT, Ball, Ride, kind_of_step, least_loss, rates, start

READOUTS = ("step", "x", "y", "loss")
FUNCTIONS = {"rmsprop": "rmsprop_step", "adam": "adam_step"}


def view(state: Ride) -> Scene:
    ball, optimizer = state.ball, state.track.optimizer
    status, hint = _race_words(state) if len(state.tracks) > 1 else _words(state)
    table = standings(state) if len(state.tracks) > 1 else history(state)
    return Scene(
        main=(plots.map_panel(state),),
        chart=plots.loss_panel(state),
        readouts={
            "step": state.step,
            **shown(x=ball.x.p),
            **shown(y=ball.y.p),
            "loss": denoised(ball.loss, 1),
        },
        status=status,
        hint=hint,
        tabs=(
            Tab("maths", TEXT("tabs.maths"), equations(state)),
            Tab("side", TEXT("tabs.side"), (plots.side_panel(state),)),
            Tab("table", TEXT("tabs.table"), (table,)),
        ),
        function=FUNCTIONS.get(optimizer, "momentum_step"),
    )


def _words(state: Ride) -> tuple[str, str]:
    ball, track, name = state.ball, state.track, state.settings.word("landscape")
    moment = state.ending or (kind_of_step(track, state.step) if state.step else "idle")
    status = TEXT(
        f"status.{'idle_flat' if moment == 'idle' and not ball.steepness else moment}",
        step=state.step,
        loss=denoised(ball.loss, 1),
        before=denoised(track.at(max(state.step - 1, 0)).loss, 1),
        steepness=denoised(ball.steepness, 1),
        speed=denoised(ball.speed, 1),
        least=least_loss(name),
        most=PARKS[name].most_steps,
    )
    if moment == "idle":
        return status, TEXT(f"hint.ahead.{track.ending}", step=track.last)
    if moment in STATUSES and not state.settings.in_level:
        # The rate is left out, so that moving its slider sets off no new search.
        values = tuple(item for item in state.settings.values.items() if item[0] != "learning_rate")
        return status, _remedy(state.settings.form, values)
    particular = f"hint.{moment}_{track.optimizer}"
    return status, TEXT.find(particular) or TEXT.find(f"hint.{moment}", "")


@cached
def _remedy(form: Form, values: tuple[tuple[str, object], ...]) -> str:
    """Advice for a ball that never came to rest. It is ridden first, so it is known to work."""
    settings = form.read(dict(values))
    chosen = settings.word("optimizer")
    for optimizer in dict.fromkeys((chosen, "adam", "momentum")):
        other = settings.changed(optimizer=optimizer)
        usual = rates(other.values)[2]
        for rate in (usual, 2 * usual, usual / 2):
            if start(other.changed(learning_rate=rate)).track.ending not in STATUSES:
                change = "rate" if optimizer == chosen else "optimizer"
                return TEXT(f"hint.remedy.{change}", optimizer=name_of(optimizer), rate=rate)
    return TEXT("hint.remedy.none")


def name_of(optimizer: str) -> str:
    return TEXT(f"settings.optimizer.options.{optimizer}")


def _race_words(state: Ride) -> tuple[str, str]:
    step = state.step
    arrived = [t for t in state.tracks if t.ending == "global" and t.last <= step]
    moment = "running" if step else "idle"
    if state.status == "finished":
        moment = "won" if arrived else "lost"
    elif arrived:
        moment = "arrived"
    leader = min(state.tracks, key=lambda track: track.at(step).loss)
    leader = min(arrived, key=lambda track: track.last, default=leader)
    if sum(track.last == leader.last for track in arrived) > 1:
        moment = "tied"
    facts = {
        "leader": name_of(leader.optimizer),
        "loss": denoised(leader.at(step).loss, 1),
        "step": leader.at(step).step,
    }
    return TEXT(f"race.{moment}.status", **facts), TEXT(f"race.{moment}.hint")


@cached
def _rows(balls: tuple[Ball, ...]) -> list[tuple[float, ...]]:
    return [(ball.step, ball.x.p, ball.y.p, ball.loss, ball.steepness) for ball in balls]


def history(state: Ride) -> Table:
    columns = [*(TEXT(f"readouts.{name}") for name in READOUTS), TEXT("tabs.steepness")]
    rows = _rows(state.track.balls)[: state.step + 1]
    return Table(TEXT("tabs.steps"), columns, rows, highlight=state.step, save_as="steps.csv")


def standings(state: Ride) -> Table:
    rows = [
        (
            name_of(track.optimizer),
            TEXT(f"endings.{track.ending if state.step >= track.last else 'rolling'}"),
            track.at(state.step).step,
            track.at(state.step).loss,
        )
        for track in state.tracks
    ]
    columns = TEXT("settings.optimizer.label"), TEXT("tabs.ending"), TEXT("tabs.count")
    return Table(TEXT("tabs.race"), (*columns, TEXT("readouts.loss")), rows, save_as="race.csv")
