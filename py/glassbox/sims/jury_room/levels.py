"""The five levels, and the advice on the way."""

from glassbox.kit import Level, Pick, Play, Press, Set, Step

from .model import TEXT, Jury, boosting

LEAD_POINTS, CLONES_BEATEN, STUMPS, DECIDED, TRUSTED, CHOSEN = 5, 0.9, 0.9, 0.5, 0.925, 0.95
DISMISS = Press("seat")


def beyond_doubt(state: Jury) -> bool:
    score = state.score
    trusted = (score.decided_accuracy or 0) >= TRUSTED
    return score.jurors == state.settings.integer("seats") and score.decided >= DECIDED and trusted


def crowd_advice(state: Jury) -> str:
    return TEXT("levels.crowd.again") if state.status == "finished" else ""


def clones_lost(state: Jury) -> str:
    """A dismissed juror can be reseated, so only the whole jury's score is final."""
    if state.status != "finished" or state.dismissed:
        return ""
    return TEXT(
        "levels.clones.lost",
        count=state.score.jurors,
        got=state.score.accuracy,
        accuracy=CLONES_BEATEN,
    )


def clones_advice(state: Jury) -> str:
    if state.dismissed:
        return TEXT("levels.reseat")
    return TEXT("levels.play") if state.settings.word("method") in ("bagging", "forest") else ""


def stumps_lost(state: Jury) -> str:
    if state.status != "finished" or boosting(state.settings.values):
        return ""
    return TEXT("levels.stumps.lost", got=state.score.accuracy, accuracy=STUMPS)


def stumps_advice(state: Jury) -> str:
    if not boosting(state.settings.values):
        return ""
    if state.settings.word("vote") != "weighted":
        return TEXT("levels.stumps.weigh")
    return TEXT("levels.reseat" if state.dismissed else "levels.play")


def doubt_advice(state: Jury) -> str:
    if state.settings.word("vote") != "unanimous":
        return ""
    if state.dismissed:
        return TEXT("levels.reseat")
    if state.status != "finished":
        return TEXT("levels.play")
    return TEXT("levels.doubt.fewer" if state.score.decided < DECIDED else "levels.doubt.more")


LEVELS: tuple[Level[Jury], ...] = (
    Level(
        "crowd",
        settings={"dataset": "spiral", "seed": 1, "method": "bagging"},
        won=lambda state: 100 * (state.score.accuracy - state.score.best_accuracy) >= LEAD_POINTS,
        goes_on=True,
        advice=crowd_advice,
        facts={"points": LEAD_POINTS},
        solution=(Step(), Play()),
    ),
    Level(
        "clones",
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
        solution=(Set("method", "bagging"), Play()),
    ),
    Level(
        "stumps",
        settings={"dataset": "circles", "seed": 2, "method": "bagging", "max_depth": 1},
        open=("method", "vote"),
        won=lambda state: state.score.accuracy >= STUMPS,
        goes_on=True,
        lost=stumps_lost,
        advice=stumps_advice,
        facts={"accuracy": STUMPS},
        solution=(Set("method", "adaboost"), Play()),
    ),
    Level(
        "doubt",
        settings={"seed": 1, "noise": 0.3},
        open=("vote", "seats"),
        won=beyond_doubt,
        goes_on=True,
        advice=doubt_advice,
        facts={"decided": DECIDED, "accuracy": TRUSTED},
        solution=(Set("vote", "unanimous"), Set("seats", 10), Play()),
    ),
    Level(
        "selection",
        settings={"dataset": "circles", "seed": 12, "noise": 0.1, "max_depth": 3, "seats": 6},
        prepare=[Step()] * 3,
        won=lambda state: state.score.jurors == 3 and state.score.accuracy >= CHOSEN,
        facts={"jurors": 3, "accuracy": CHOSEN},
        solution=(
            Pick("jurors", 2),
            DISMISS,
            Pick("jurors", 3),
            DISMISS,
            Pick("jurors", 4),
            DISMISS,
        ),
    ),
)
