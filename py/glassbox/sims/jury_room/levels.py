"""The five levels, and the advice on the way."""

from glassbox import kit

from .model import TEXT, Room, boosting

LEAD_POINTS, CLONES_BEATEN, STUMPS, DECIDED, TRUSTED, CHOSEN = 5, 0.9, 0.9, 0.5, 0.925, 0.95
DISMISS = kit.Press("seat")


def beyond_doubt(state: Room) -> bool:
    score = state.score
    trusted = (score.decided_accuracy or 0) >= TRUSTED
    return score.jurors == state.jury.seats and score.decided >= DECIDED and trusted


def crowd_advice(state: Room) -> str:
    return TEXT("levels.crowd.again") if state.status == "finished" else ""


def clones_lost(state: Room) -> str:
    """A dismissed juror can be reseated, so only the whole jury's score is final."""
    if state.status != "finished" or state.dismissed:
        return ""
    return TEXT.given(state.score, goal=CLONES_BEATEN)("levels.clones.lost")


def clones_advice(state: Room) -> str:
    if state.dismissed:
        return TEXT("levels.reseat")
    return TEXT("levels.play") if state.jury.method in ("bagging", "forest") else ""


def stumps_lost(state: Room) -> str:
    if state.status != "finished" or boosting(state.settings.values):
        return ""
    return TEXT.given(state.score, goal=STUMPS)("levels.stumps.lost")


def stumps_advice(state: Room) -> str:
    if not boosting(state.settings.values):
        return ""
    if state.jury.vote != "weighted":
        return TEXT("levels.stumps.weigh")
    return TEXT("levels.reseat" if state.dismissed else "levels.play")


def doubt_advice(state: Room) -> str:
    if state.jury.vote != "unanimous":
        return ""
    if state.dismissed:
        return TEXT("levels.reseat")
    if state.status != "finished":
        return TEXT("levels.play")
    return TEXT("levels.doubt.fewer" if state.score.decided < DECIDED else "levels.doubt.more")


LEVELS: tuple[kit.Level[Room], ...] = (
    kit.Level(
        "crowd",
        judged=("test_accuracy", "best_accuracy"),
        settings={"dataset": "spiral", "seed": 1, "method": "bagging"},
        won=lambda state: 100 * (state.score.accuracy - state.score.best_accuracy) >= LEAD_POINTS,
        advice=crowd_advice,
        facts={"points": LEAD_POINTS},
        solution=(kit.Step(), kit.Play()),
    ),
    kit.Level(
        "clones",
        judged=("test_accuracy", "jurors"),
        settings={
            "dataset": "xor",
            "seed": 19,
            "noise": 0.15,
            "method": "clones",
            "max_depth": 5,
            "seats": 12,
        },
        open=("method",),
        won=lambda state: state.score.jurors == 12 and state.score.accuracy >= CLONES_BEATEN,
        goes_on=True,
        lost=clones_lost,
        advice=clones_advice,
        facts={"accuracy": CLONES_BEATEN},
        solution=(kit.Set("method", "bagging"), kit.Play()),
    ),
    kit.Level(
        "stumps",
        judged=("test_accuracy",),
        settings={"dataset": "circles", "seed": 2, "method": "bagging", "max_depth": 1},
        open=("method", "vote"),
        won=lambda state: state.score.accuracy >= STUMPS,
        goes_on=True,
        lost=stumps_lost,
        advice=stumps_advice,
        facts={"accuracy": STUMPS},
        solution=(kit.Set("method", "adaboost"), kit.Play()),
    ),
    kit.Level(
        "doubt",
        judged=("decided", "decided_accuracy"),
        settings={"seed": 1, "noise": 0.3},
        open=("vote", "seats"),
        won=beyond_doubt,
        goes_on=True,
        advice=doubt_advice,
        facts={"decided": DECIDED, "accuracy": TRUSTED},
        solution=(kit.Set("vote", "unanimous"), kit.Set("seats", 10), kit.Play()),
    ),
    kit.Level(
        "selection",
        judged=("test_accuracy", "jurors"),
        controls=("seat",),
        panel="box",
        settings={"dataset": "circles", "seed": 12, "noise": 0.1, "max_depth": 3, "seats": 6},
        prepare=[kit.Step()] * 3,
        won=lambda state: state.score.jurors == 3 and state.score.accuracy >= CHOSEN,
        facts={"jurors": 3, "accuracy": CHOSEN},
        solution=[move for juror in (2, 3, 4) for move in (kit.Pick("jurors", juror), DISMISS)],
    ),
)
