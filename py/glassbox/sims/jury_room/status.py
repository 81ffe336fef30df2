"""Which sentence fits the moment, and which hint."""

import math
from typing import TypeAlias

import numpy as np

from glassbox.kit import baseline, charts
from glassbox.ml import ensemble

from .model import TEXT, Jury, can_change_seat, ending, says_of, verdicts, verdicts_on

Sentence: TypeAlias = tuple[str, dict[str, object]]
"""Its name, and its facts."""

CLEAR_GAIN = 0.01


def status_and_hint(state: Jury) -> tuple[str, str]:
    if (
        state.last in ("case", "close_case")
        and state.case is not None
        and state.status != "diverged"
    ):
        outcome, facts = case(state, state.case)
        count = "says" if state.settings.word("vote") == "weighted" else "heads"
        tally = TEXT(f"tally.{count}.{facts['kind']}", **facts)
        return f"{tally} {TEXT(f'status.{outcome}', **facts)}", TEXT(f"hint.{outcome}")
    moment, score, data = _moment(state), state.score, state.settings.data
    was = (state.before or score).accuracy
    same = was == score.accuracy and TEXT.find(f"status.{moment}_same")
    status = TEXT(
        f"status.{moment}_same" if same else f"status.{moment}",
        **juror_facts(state),
        **score._asdict(),
        was=was,
        commonest=charts.class_name(data, int(baseline.guess(data))),
        guessing=1 - (baseline.guessing_error(data) or 0),
    )
    return status, TEXT(f"hint.{_hint(state, moment)}")


def in_focus(state: Jury) -> int:
    """The selected juror, or else the newest."""
    return len(state.members) - 1 if state.selected is None else state.selected


def juror_facts(state: Jury) -> dict[str, object]:
    member = state.members[in_focus(state)]
    weights = member.juror.weights
    rows, drawn = len(weights), int(np.count_nonzero(weights))
    return {
        "juror": in_focus(state) + 1,
        "alone": member.accuracy,
        "error": member.juror.error,
        "say": member.say,
        "rows": rows,
        "drawn": drawn,
        "left_out": rows - drawn,
    }


def _moment(state: Jury) -> str:
    method, last, score, end = state.settings.word("method"), state.last, state.score, ending(state)
    if end == "diverged":
        return end
    if last == "juror":
        return f"juror_{'bagging' if method == 'forest' else method}"
    if last in ("dismissed", "reseated"):
        return last
    if end in ("perfect", "stuck"):
        return end
    as_one = all(member.accuracy == score.accuracy for member in state.seated)
    if method == "clones" and score.jurors > 1 and as_one:
        return "clones"
    if score.jurors == 1 and (end or method != "adaboost"):
        return "alone"
    if state.settings.word("vote") == "unanimous":
        return {0.0: "always_hung", 1.0: "never_hung"}.get(score.decided, "unanimous")
    if last == "recounted":
        return state.settings.word("vote")
    if end:
        return _outcome(state)
    if method == "adaboost":
        return "boosted"
    return "joined" if last == "joined" else "sitting"


def _outcome(state: Jury) -> str:
    """Beating its own members means nothing unless the jury beats guessing too."""
    settings, data, score = state.settings, state.settings.data, state.score
    if not len(data.y_test):
        return "untested"
    verdict = verdicts_on(state.seated, settings.word("vote"), len(data.y), None)
    if (standing := baseline.against_guessing(data, verdict)) != "better":
        return standing
    ahead = score.accuracy > score.best_accuracy
    if not ahead and score.accuracy < score.mean_accuracy + CLEAR_GAIN:
        return "full_level"
    if settings.in_level:
        return "full"  # A level has a goal of its own, which a good jury can miss.
    return "full_ahead" if ahead else "full_behind"


def _hint(state: Jury, moment: str) -> str:
    if moment.startswith("juror_") and state.selected in state.dismissed:
        return "juror_dismissed"
    if moment == "alone" or (moment.startswith("juror_") and not can_change_seat(state)):
        if state.dismissed:
            return "alone_reseat"
        return {"": "alone_step", "full": "alone_seats"}.get(ending(state), "alone_ended")
    if moment == "perfect" and state.settings.integer("max_depth") == 1:
        return "perfect_stump"
    return moment


def case(state: Jury, row: int) -> Sentence:
    data, seated, rule = state.settings.data, state.seated, state.settings.word("vote")
    votes = np.array([member.votes[row : row + 1] for member in seated])
    says = says_of(seated, rule)
    verdict, truth = int(verdicts(votes, says, rule)[0]), int(data.y_all[row])
    for_second, held_out = int(votes.sum()), row >= len(data.y)
    outcome = "hung" if verdict == ensemble.HUNG else "right" if verdict == truth else "wrong"
    say_first, say_second = (says[votes[:, 0] == label].sum() for label in (0, 1))
    if verdict == votes[0, 0] and math.isclose(say_first, say_second, rel_tol=1e-12):
        outcome = "tied"
    share = ensemble.support(votes, says)[0]
    return f"case_{outcome}", {
        "kind": "test" if held_out else "train",
        "row": row + 1 - held_out * len(data.y),
        "first": charts.class_name(data, 0),
        "second": charts.class_name(data, 1),
        "for_first": len(seated) - for_second,
        "for_second": for_second,
        "say_first": say_first,
        "say_second": say_second,
        "share": share,
        "as_formula": math.isclose(share, say_second / says.sum(), abs_tol=1e-9),
        "verdict": charts.class_name(data, max(verdict, 0)),
        "truth": charts.class_name(data, truth),
    }
