"""What just happened, and what to try."""

import numpy as np

from glassbox import kit

from . import portrait
from .model import Colony
from .voters import TEXT, UNITS

LOPSIDED = 3
"""A feature whose numbers spread this many times as widely as the other's drowns it out."""


def facts(state: Colony) -> kit.Text:
    data, (train, test) = state.data, state.accuracies
    commonest = kit.charts.class_name(data, int(kit.baseline.guess(data)))
    return TEXT.given(
        answer=kit.charts.class_name(data, state.answer),
        k=state.k,
        train=train,
        test=test,
        rows=len(data.y),
        tests=len(data.y_test),
        train_right=int(np.sum(state.answers[0] == data.y)),
        test_right=int(np.sum(state.answers[1] == data.y_test)),
        commonest=commonest,
        guessing=1 - (kit.baseline.guessing_error(data) or 0),
    )


def verdict(state: Colony) -> str:
    """One sentence on how the star got its name."""
    words = facts(state)
    if state.method == "rule":
        return words("verdict.rule")
    votes = state.poll.votes
    most, is_tied = int(votes[state.answer]), np.sum(votes == votes.max()) > 1
    key = {1: "one", 2: "both"}.get(most, "all") if most == state.k else "most"
    return words(f"verdict.{'tie' if is_tied else key}", most=most)


def _checked(state: Colony, words: kit.Text) -> str:
    """What a level's button has found."""
    names = [kit.charts.class_name(state.data, label) for label in range(len(state.data.classes))]
    if state.task == "units":
        return words("status.compared", **{u: names[state.but(unit=u).answer] for u in UNITS})
    if state.task == "vote":
        pairs = zip(names, state.poll.votes.tolist(), strict=True)
        votes = kit.listed(TEXT("plot.bar", name=name, value=count) for name, count in pairs)
        return words("status.counted", votes=votes)
    key = "muddled" if state.is_muddle else "marked"
    return words(f"status.{key}", wrong=len(state.wrongly_labelled))


def _where(state: Colony) -> str:
    if portrait.can_be_drawn(state):
        return portrait.measurements(state)("where.penguin")
    x, y = (state.star * state.units).tolist()
    return TEXT("where.row", x=x, y=y)


def _loudest(state: Colony) -> str:
    """The feature that all but decides who is near, if one does."""
    spreads = state.data.X.std(axis=0)
    lopsided = not state.settings.flag("scale") and spreads.max() > LOPSIDED * spreads.min()
    return state.data.features[spreads.argmax()] if lopsided else ""


def _remeasured(state: Colony, words: kit.Text) -> tuple[str, str]:
    fair, grams = state.settings.flag("scale"), state.settings.word("unit") == "grams"
    other_unit = "kilograms" if grams else "grams"
    before = state.but(unit=other_unit) if state.last == "unit" else state.but(scale=not fair)
    changed = len(set(state.poll.rows) - set(before.poll.rows))
    key = "fair" if fair else "lopsided" if _loudest(state) else "bare"
    key = "unmoved" if fair and state.last == "unit" and not changed else key
    hint = key if state.mass is not None else "compare"
    return words(f"status.{key}", changed=changed, loudest=_loudest(state)), words(f"hint.{hint}")


def _tested(state: Colony, words: kit.Text) -> tuple[str, str]:
    data, answers = state.data, state.answers[1]
    if state.status == "finished":
        key = kit.baseline.against_guessing(data, answers) if len(answers) else "untested"
        hint = f"better_{state.method}" if key == "better" else key
        misled = state.method == "neighbours" and len(state.wrongly_labelled)
        if misled and key in ("better", "no_better"):
            hint = "wrong_labels"
        return words(f"status.{key}"), words(f"hint.{hint}")
    truth = int(data.y_test[state.tested - 1])
    right = int(np.sum((answers == data.y_test)[: state.tested]))
    words = words.given(number=state.tested, right=right, truth=kit.charts.class_name(data, truth))
    return words(f"status.{'right' if truth == state.answer else 'wrong'}"), words("hint.testing")


def _key(state: Colony) -> str:
    if state.task == "test":
        return f"sealed_{state.method}"
    if not state.shows_answer:
        return "waiting"
    if state.last == "unit":
        return "rule_unit"
    if state.method != "neighbours":
        return f"star_{state.method}" if state.last == "star" else state.method
    if state.last == "k":
        memorised = state.k == 1 and state.accuracies[0] == 1
        return "memorised" if memorised else "k" if len(state.data.y_test) else "k_untested"
    return "star" if state.last == "star" else "opened"


def status_and_hint(state: Colony) -> tuple[str, str]:
    words = facts(state).given(verdict=verdict(state))
    if state.checked:
        return _checked(state, words), words("hint.opened")
    if state.last == "tested":
        return _tested(state, words)
    if state.last in ("unit", "scale") and state.method != "rule" and state.shows_answer:
        return _remeasured(state, words)
    key = _key(state)
    words = words.given(where=_where(state))
    return words(f"status.{key}"), words("hint.opened" if state.task else f"hint.{key}")
