"""The scene: pictures, the ballot and a juror's training."""

import math

import numpy as np

from glassbox.kit import (
    Block,
    Button,
    Dataset,
    Equation,
    Note,
    Scene,
    Tab,
    Table,
    cached,
    number,
)

from . import plots, status
from .model import TEXT, Jury, Member, can_change_seat, train_accuracy


def view(state: Jury) -> Scene:
    settings, score = state.settings, state.score
    method = settings.word("method")
    sentence, hint = status.status_and_hint(state)
    readouts = {
        "jurors": score.jurors,
        "train_accuracy": train_accuracy(state),
        "test_accuracy": score.accuracy if len(settings.data.y_test) else None,
        "best_accuracy": score.best_accuracy,
        "mean_accuracy": score.mean_accuracy,
    }
    if settings.word("vote") == "unanimous":
        readouts |= {"decided": score.decided, "decided_accuracy": score.decided_accuracy}
    seat = "seat" if state.selected in state.dismissed else "dismiss"
    picked = state.case is not None or state.selected is not None
    return Scene(
        main=(plots.map_panel(state), plots.box_panel(state)),
        chart=plots.accuracy_panel(state.scores, settings.integer("seats"), settings.data),
        readouts=readouts,
        status=sentence,
        hint=hint,
        actions=(
            Button("seat", TEXT(f"buttons.{seat}"), enabled=can_change_seat(state), once=True),
            Button("close_case", TEXT("buttons.close_case")),
            Button("clear", TEXT("buttons.clear"), enabled=picked),
        ),
        tabs=(
            Tab("training", TEXT("tabs.training"), _training(state)),
            Tab("ballot", TEXT("tabs.ballot"), _ballot(state)),
            Tab("jurors", TEXT("tabs.jurors"), (_roll(state),)),
        ),
        function="verdict"
        if state.case is not None
        else {"adaboost": "boost", "clones": "clone"}.get(method, "bag"),
    )


def _ballot(state: Jury) -> list[Block]:
    if state.case is None:
        return [Note(TEXT("ballot.no_case"))]
    outcome, facts = status.case(state, state.case)
    rule = state.settings.word("vote")
    count = rule if facts["as_formula"] or rule == "unanimous" else "edited"
    return [
        Equation(TEXT(f"ballot.title.{facts['kind']}", **facts), TEXT(f"ballot.{count}", **facts)),
        Equation(TEXT("ballot.verdict"), TEXT(f"ballot.{outcome}", **facts), active=True),
    ]


def _say_stage(member: Member) -> str:
    """A formula is shown only while the code gives what it does."""
    error, say = member.juror.error, member.say
    if error == 0:
        return "say_capped"
    if error > 0.5 and 0 <= say < 1e-6:
        return "say_none"
    holds = 0 < error < 1 and math.isclose(say, math.log((1 - error) / error) / 2, abs_tol=1e-6)
    return "say" if holds else "say_edited"


def _training(state: Jury) -> list[Block]:
    method, facts = state.settings.word("method"), status.juror_facts(state)
    member, y = state.members[status.in_focus(state)], state.settings.data.y
    weights, handed, say = member.juror.weights, member.next_weights, _say_stage(member)
    if handed is not None:
        wrong, factor = member.votes[: len(y)] != y, np.exp(member.say)
        by_formula = weights * np.where(wrong, factor, 1 / factor)
        holds = np.allclose(handed / handed.sum(), by_formula / by_formula.sum())
        facts |= {"factor": factor, "share": handed[wrong].sum() / handed.sum()}
        stages = ["grow_weighted", say]
        if wrong.any():
            stages.append("reweight" if holds else "reweight_edited")
    elif method == "clones":
        stages = ["copy", say]
    else:
        grow = "grow_by_lot" if method == "forest" else "grow"
        facts["draws"] = round(float(weights.sum()))
        stages = ["draw", grow if facts["left_out"] else "grow_on_all", say]
    return [
        Equation(TEXT(f"stages.{stage}.title", **facts), TEXT(f"stages.{stage}.text", **facts))
        for stage in stages
    ]


def _roll(state: Jury) -> Table:
    return _roll_call(
        state.members, state.dismissed, state.selected, state.case, state.settings.data
    )


@cached
def _roll_call(
    members: tuple[Member, ...],
    dismissed: frozenset[int],
    selected: int | None,
    case: int | None,
    data: Dataset,
) -> Table:
    seated, gone = TEXT("roll.seated"), TEXT("roll.dismissed")

    def standing(index: int, member: Member) -> str:
        if index in dismissed:
            return gone
        return seated if case is None else data.classes[member.votes[case]]

    rows = [
        (index + 1, number(member.accuracy, "%"), member.say, standing(index, member))
        for index, member in enumerate(members)
    ]
    names = ("juror", "accuracy", "say", "seat" if case is None else "vote")
    columns = [TEXT(f"roll.{name}") for name in names]
    return Table(TEXT("roll.title"), columns, rows, highlight=selected, save_as="jurors.csv")
