"""What is going on in a run, in words."""

from collections import Counter

import numpy as np

from glassbox.kit import baseline, denoised

from . import probes
from .architecture import LETTERS
from .guessing import compared, guessing_on
from .model import TINY_LOSS, Training
from .words import TEXT

CLOSE, CLOSE_ON_TEST, BARELY = 0.15, 0.5, 0.9
"""Shares of guessing's loss."""
VANISHED = 0.003
"""The share of the output's δ below which a first layer barely moves."""
LOPSIDED = 0.6
NO_BETTER = ("no_better", "only_guesses")


def words_for(state: Training) -> tuple[str, str]:
    """The status and the hint."""
    score, health, data = state.score, probes.health(state), state.problem.data
    moment = moment_of(state)
    facts = {
        **score._asdict(),
        "first": state.history[0].train_loss,
        "next": score.epoch + 1,
        "parameters": len(state.theta),
        "rate": state.recipe.eta,
        "penalty": state.recipe.lam,
        "tiny": TINY_LOSS,
        "best_test": _best_test_loss(state),
        "reach": denoised(_reach(state), 1),
        "guessing": guessing_on(state.problem).test_loss,
        "commonest": data.classes[int(baseline.guess(data))] if data.classes else "",
        "parameter": state.wiring.parameter_name(state.selected),
        "value": state.theta[state.selected],
        "dead": len(health.dead),
        "neurons": sum(state.widths),
        "letter": _dead_layer(state),
    }
    status = TEXT(f"status.{moment}", **facts)
    if state.status == "capped":
        status = TEXT("status.capped", moment=status)
    return status, _hint(state, moment)


def _hint(state: Training, moment: str) -> str:
    if state.replaced_edits and not state.deeds:
        return TEXT("hint.replaced_edits")
    if state.ending and state.settings.flag("slow") and moment != "diverged":
        return TEXT("hint.look_again")
    if state.ending == "capped" and moment in ("starting", "learning"):
        return TEXT("hint.capped")
    if moment == "idle" and not all(map(state.settings.is_offered, ("layers", "inputs"))):
        return TEXT("hint.idle_fixed")
    flat = not _bends(state) and TEXT.find(f"hint.without_bends.{moment}")
    return TEXT(f"hint.without_bends.{moment}" if flat else f"hint.{moment}")


def moment_of(state: Training) -> str:
    """The name of the sentence that fits best. Causes come before their symptoms."""
    if state.ending == "converged" and compared(state).standing in NO_BETTER:
        return "converged_by_heart"
    if state.ending in ("diverged", "converged"):
        return state.ending
    if state.rows_done and not state.just_edited:
        return "mid_epoch"
    if _dead_layer(state):
        return "dead_layer"
    if state.just_edited:
        return _edit_moment(state)
    if not state.score.epoch:
        return "idle"
    guessing, dead = guessing_on(state.problem).train_loss, probes.health(state).dead
    if state.trend.name == "bouncing":
        return "dead" if dead else "bouncing"
    if _overfits(state):
        return "overfitting"
    if state.score.train_loss < CLOSE * guessing:
        return _close_moment(state)
    if dead:
        return "dead"
    if _has_twins(state):
        return "twins"
    if state.score.train_loss > BARELY * guessing:
        if _penalty_wins(state):
            return "penalized"
        if _reach(state) < VANISHED and state.design.activation == "sigmoid":
            return "vanishing"
    return _progress_moment(state, guessing)


def _edit_moment(state: Training) -> str:
    if state.ending:
        return "edited_too_late"
    return "edited_at_limit" if 0 < state.counted_from == state.score.epoch else "edited"


def _close_moment(state: Training) -> str:
    """The training rows are fitted closely. Only the test rows can say what that is worth."""
    standing, test = compared(state).standing, state.score.test_loss
    if standing == "too_few" or test is None:
        return "too_few"
    if standing != "better" or test > CLOSE_ON_TEST * (guessing_on(state.problem).test_loss or 0):
        return "memorized"
    # In a level, only the goal says what is good.
    return "close" if state.settings.in_level else "fitted"


def _progress_moment(state: Training, guessing: float) -> str:
    loss, level = state.score.train_loss, state.trend.name == "level"
    if level and not _bends(state):
        return "straight"
    # Between classes of much the same size, one answer for all is just a passing phase.
    if compared(state).only_commonest and (state.score.train_accuracy or 0) > LOPSIDED:
        return "base_rate"
    if level and compared(state).standing in NO_BETTER:
        return "no_pattern"
    if level:
        penalized = state.recipe.regularization != "none" and state.recipe.lam
        return "restrained" if penalized and loss < BARELY * guessing else "stuck"
    lowest = min(loss, *(entry.train_loss for entry in state.history))
    under_way = lowest < BARELY * guessing and loss < state.history[0].train_loss
    return "learning" if under_way else "starting"


def _bends(state: Training) -> bool:
    return bool(state.widths) and state.design.activation != "linear"


def _dead_layer(state: Training) -> str:
    counts = Counter(neuron.column for neuron in probes.health(state).dead)
    return next((LETTERS[k] for k, width in enumerate(state.widths) if counts[k + 1] == width), "")


def _reach(state: Training) -> float:
    flow = probes.health(state).flow
    return float(flow[0] / flow[-1]) if flow[-1] else 1.0


def _best_test_loss(state: Training) -> float:
    return min(entry.test_loss or 0 for entry in state.history)


def _overfits(state: Training) -> bool:
    test, train = state.score.test_loss, state.score.train_loss
    if test is None or train >= state.history[0].train_loss:
        return False
    return test > 2 * train and test > 1.2 * _best_test_loss(state) + 0.03


def _has_twins(state: Training) -> bool:
    if state.settings.word("start") != "equal" or max(state.widths, default=1) == 1:
        return False
    return all(np.allclose(W, W[:, :1]) for W, _ in state.layers)


def _penalty_wins(state: Training) -> bool:
    if state.recipe.regularization == "none":
        return False
    now, first = (np.abs(theta).dot(state.is_weight) for theta in (state.theta, state.first_theta))
    return bool(now < 0.3 * first)
