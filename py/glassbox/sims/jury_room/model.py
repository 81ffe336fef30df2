"""A jury of trees: who is seated, and how well they do together."""

import math
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from glassbox.kit import (
    Array,
    Dataset,
    Event,
    Hover,
    Pick,
    Press,
    Set,
    Settings,
    State,
    Step,
    Text,
    Values,
    cached,
    charts,
)
from glassbox.ml import decision_tree as trees
from glassbox.ml import ensemble

TEXT = Text(__file__)
GRID = 63
"""Cells along each side of the map. Every third one makes a juror's small map."""
OPENING_JURORS = 3


@dataclass(frozen=True, eq=False)
class Member:
    juror: ensemble.Juror
    votes: Array
    """On the training rows, then the test rows."""
    map: Array
    accuracy: float
    say: float
    next_weights: Array | None
    """What AdaBoost hands to the juror after this one."""


class Score(NamedTuple):
    """Measured on the `judged` rows."""

    jurors: int
    accuracy: float
    best_accuracy: float
    mean_accuracy: float
    decided: float
    decided_accuracy: float | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Jury(State):
    members: tuple[Member, ...] = ()
    dismissed: frozenset[int] = frozenset()
    waiting: tuple[tuple[Member, bool], ...] = ()
    """Jurors whose seats were taken away, and whether each was dismissed. They can come back."""
    scores: tuple[Score, ...] = ()
    """Of the first seated juror alone, of the first two, and so on."""
    selected: int | None = None
    hovered: int | None = None
    case: int | None = None
    """The row whose ballot is shown, counted through the training rows and then the test rows."""
    last: str = "opened"
    """What just happened, as the name of its sentence."""
    before: Score | None = None

    @property
    def seated(self) -> tuple[Member, ...]:
        return tuple(m for index, m in enumerate(self.members) if index not in self.dismissed)

    @property
    def score(self) -> Score:
        return self.scores[-1]


def boosting(values: Values) -> bool:
    return bool(values["method"] == "adaboost")


def judged(data: Dataset) -> slice:
    """The test rows or, where there are none, the training rows."""
    return slice(len(data.y) if len(data.y_test) else 0, None)


@cached
def _points(data: Dataset) -> Array:
    area = charts.extent(*charts.feature_axes(data))
    return np.vstack([data.X_all, charts.grid(area, GRID)])


def says_of(seated: tuple[Member, ...], rule: str) -> Array:
    return np.array([member.say if rule == "weighted" else 1.0 for member in seated])


def verdicts(votes: Array, says: Array, rule: str) -> Array:
    if rule == "unanimous":
        return ensemble.unanimous_verdict(votes)
    return ensemble.verdict(votes, says)


@cached
def verdicts_on(seated: tuple[Member, ...], rule: str, start: int, stop: int | None) -> Array:
    """For a stretch of the training rows and then the test rows."""
    votes = np.array([member.votes[start:stop] for member in seated])
    return verdicts(votes, says_of(seated, rule), rule)


def train_accuracy(state: Jury) -> float:
    y = state.settings.data.y
    return float(np.mean(verdicts_on(state.seated, state.settings.word("vote"), 0, len(y)) == y))


def _new_member(settings: Settings, earlier: tuple[Member, ...]) -> Member:
    data, method = settings.data, settings.word("method")
    random = np.random.default_rng([settings.integer("seed"), len(earlier) + 1])

    def train(X: Array, y: Array, weights: Array) -> ensemble.Model:
        tally = np.eye(2)[y] * weights[:, None]
        lots = random if method == "forest" else None
        tree = trees.grow(X, tally, settings.integer("max_depth"), trees.gini, lots)
        return partial(trees.predict, tree)

    next_weights = None
    if method == "adaboost":
        handed = earlier[-1].next_weights if earlier else None
        weights = np.ones(len(data.y)) if handed is None else handed
        juror = ensemble.boost(train, data.X, data.y, weights)
        next_weights = ensemble.reweight(juror, data.X, data.y)
    elif method == "clones":
        juror = ensemble.clone(train, data.X, data.y)
    else:
        juror = ensemble.bag(train, data.X, data.y, random)
    y = data.y_all
    labels = juror.model(_points(data)).astype(np.uint8)
    votes = labels[: len(y)]
    accuracy = float(np.mean((votes == y)[judged(data)]))
    return Member(juror, votes, labels[len(y) :], accuracy, ensemble.say(juror.error), next_weights)


def _score(seated: tuple[Member, ...], settings: Settings) -> Score:
    rows = judged(settings.data)
    verdict = verdicts_on(seated, settings.word("vote"), rows.start, None)
    decided = float(np.mean(verdict != ensemble.HUNG))
    accuracy = float(np.mean(verdict == settings.data.y_all[rows]))
    alone = [member.accuracy for member in seated]
    return Score(
        len(seated),
        accuracy,
        max(alone),
        sum(alone) / len(alone),
        decided,
        accuracy / decided if decided else None,
    )


def ending(state: Jury) -> str:
    """Why no juror can be added, as the name of its sentence; empty if one can."""
    newest = state.members[-1]
    weights = newest.next_weights
    if not math.isfinite(newest.say) or (weights is not None and not np.isfinite(weights).all()):
        return "diverged"
    if weights is not None and newest.juror.error == 0:
        return "perfect"
    if weights is not None and newest.juror.error > 0.5 - 1e-9:
        return "stuck"
    return "full" if len(state.members) >= state.settings.integer("seats") else ""


def _settled(state: Jury) -> Jury:
    going = "idle" if state.last == "opened" else "running"
    status = {"": going, "diverged": "diverged"}.get(ending(state), "finished")
    return replace(state, status=status)


def _recounted(state: Jury, last: str, unchanged: int = 0) -> Jury:
    """The scores of the first `unchanged` seated jurors still hold."""
    seated = state.seated
    fresh = (_score(seated[: size + 1], state.settings) for size in range(unchanged, len(seated)))
    scores = (*state.scores[:unchanged], *fresh)
    return _settled(replace(state, scores=scores, before=state.score, last=last))


def _reseated(state: Jury, changed: Jury, last: str) -> Jury:
    pairs = zip(state.seated, changed.seated, strict=False)
    return _recounted(changed, last, sum(1 for _ in takewhile(lambda p: p[0] is p[1], pairs)))


def _with_one_more(state: Jury, last: str) -> Jury:
    members = (*state.members, _new_member(state.settings, state.members))
    state = replace(state, members=members, last=last, selected=None)
    before = state.score if state.scores else None
    scores = (*state.scores, _score(state.seated, state.settings))
    return _settled(replace(state, scores=scores, before=before))


def start(settings: Settings) -> Jury:
    state = _with_one_more(Jury(settings=settings), "opened")
    # AdaBoost opens with its first juror alone, whose mistakes explain the second.
    count = 1 if settings.word("method") == "adaboost" else OPENING_JURORS
    while len(state.members) < count and state.status == "idle":
        state = _with_one_more(state, "opened")
    return state


def _with_seats(state: Jury) -> Jury:
    seats = state.settings.integer("seats")
    called = [(member, index in state.dismissed) for index, member in enumerate(state.members)]
    called += state.waiting
    members = tuple(member for member, _ in called[:seats])
    if len(members) == len(state.members):
        return _settled(replace(state, last="opened" if state.last == "opened" else "resized"))
    dismissed = frozenset(index for index, (_, gone) in enumerate(called[:seats]) if gone)
    changed = replace(
        state,
        members=members,
        dismissed=dismissed - {0} if len(dismissed) == len(members) else dismissed,
        waiting=tuple(called[seats:]),
        selected=None,
        hovered=None,
    )
    return _reseated(state, changed, "resized")


def can_change_seat(state: Jury) -> bool:
    """The last juror has to stay."""
    index = state.selected
    return index is not None and (index in state.dismissed or state.score.jurors > 1)


def _next_close_case(state: Jury) -> int:
    """Go through the judged rows, from the most evenly split ballot to the least."""
    rows, seated = judged(state.settings.data), state.seated
    votes = np.array([member.votes[rows] for member in seated])
    share = ensemble.support(votes, says_of(seated, state.settings.word("vote")))
    order: list[int] = (np.abs(share - 0.5).round(9).argsort(kind="stable") + rows.start).tolist()
    going_on = state.last == "close_case" and state.case in order
    return order[(order.index(state.case or 0) + 1) % len(order) if going_on else 0]


def update(state: Jury, event: Event) -> Jury:
    jurors = range(len(state.members))
    match event:
        case Step() if not ending(state):
            return _with_one_more(state, "joined")
        case Set("vote", _):
            return _recounted(state, "recounted")
        case Set("seats", _):
            return _with_seats(state)
        case Pick("jurors", index) if index in jurors:
            return replace(state, selected=index, case=None, last="juror")
        case Hover("jurors", index):
            return replace(state, hovered=index if index in jurors else None)
        case Press("seat") if state.selected is not None and can_change_seat(state):
            last = "reseated" if state.selected in state.dismissed else "dismissed"
            return _reseated(
                state, replace(state, dismissed=state.dismissed ^ {state.selected}), last
            )
        case Pick("cases", row) if 0 <= row < len(state.members[0].votes):
            return replace(state, case=row, selected=None, last="case")
        case Press("close_case"):
            return replace(state, case=_next_close_case(state), selected=None, last="close_case")
        case Press("clear"):
            return replace(state, case=None, selected=None, last="cleared")
    return state
