"""The scene: pictures, sentences and tabs."""

import math

import numpy as np

from glassbox import kit

from . import loop, plots
from .model import Street
from .sources import TEXT, original

POOR, GAP, LISTED, LOW_FINE = 0.85, 0.1, 100, 1


def view(state: Street) -> kit.Scene:
    data, model = state.settings.data, state.model
    words = TEXT.given(
        state.readouts,
        _picked_facts(state),
        x=data.features[0],
        y=data.features[1],
        rows=len(data.y),
        first=kit.charts.class_name(data, 0),
        second=kit.charts.class_name(data, 1),
        everyone=kit.charts.class_name(data, state.calls_all or 0),
        commonest=kit.charts.class_name(data, int(kit.baseline.guess(data))),
        c=model.c,
        gamma=state.settings.number("gamma"),
        before=loop.margin(state.earlier),
        wrong=int(np.sum(loop.by_hand(model, state.knobs)[2] <= loop.TOLERANCE)),
        marked=len(state.marked),
        pushing=len(state.support),
        found=len({*state.marked} & {*state.support}),
    )
    sentences = _sentences(state)
    return kit.Scene(
        main=(plots.map_panel(state, words),),
        chart=plots.width_chart(state, words),
        readouts=state.readouts,
        status=" ".join(words(f"status.{name}") for name in sentences),
        hint=words(f"hint.{_hint(state)}"),
        actions=() if state.settings.in_level else (_thin_button(state),),
        tabs=(
            TEXT.tab("maths", lambda: _maths(state, words)),
            TEXT.tab("pushes", lambda: _pushes(state, words)),
        ),
        function="choose_pair" if len(model.changed) <= 2 else "group_change",
        labels={"readouts.margin": TEXT("plot.bent_margin")} if state.bends else {},
    )


def _thin_button(state: Street) -> kit.Button:
    spare = state.status == "converged" and len(state.support) < len(state.model.y)
    return TEXT.button("thin", enabled=spare)


def _picked_facts(state: Street) -> dict[str, object]:
    if state.picked is None:
        return {}
    model, row = state.model, state.picked
    name = kit.charts.class_name(state.settings.data, state.settings.data.y[row])
    score = float(loop.leads(model)[row] * model.y[row]) + 0
    return {"name": name, "score": score, "push": float(model.push[row])}


def _sentences(state: Street) -> list[str]:
    """The names of the one or two sentences of the status."""
    if state.status in ("diverged", "missed"):
        return [state.status]
    if state.status == "idle":
        return _before_solving(state)
    if state.act == "pick":
        return [_place(state)]
    if state.status == "capped":
        return ["capped"]
    if state.status == "running":
        return _at_work(state) if state.act == "step" else ["behind"]
    if not state.readouts["margin"]:
        return ["flat"]
    if state.act == "move":
        return [_after_move(state)]
    if state.act == "thin":
        return ["thinned"]
    if state.act == "c" and _fine_is_idle(state):
        return ["c_same"]
    kind = "bent" if state.bends else "soft" if state.readouts["intruders"] else "clear"
    if state.calls_all is not None:
        return [kind, "one_kind"]
    if state.marked and state.act == "step":
        return [kind, "marks"]
    if kind == "clear" and state.act == "step" and state.laid and state.readouts.get("your_margin"):
        return [kind, "yours"]
    return [kind, _verdict(state)]


def _before_solving(state: Street) -> list[str]:
    if state.act == "mark":
        return ["marked"]
    news = {"pick": "picked_idle", "move": "moved_idle"}.get(state.act, state.act)
    if news not in ("", "lay"):
        return [news, "press_play"]
    if not state.settings.flag("by_hand"):
        return ["opening", "press_play"]
    hand = "hand_clear" if state.readouts["your_margin"] else "hand_wrong"
    if state.settings.word("points") == "mark" and not state.marked and hand == "hand_clear":
        return ["unmarked"]
    return [hand] if news else ["opening", hand]


def _at_work(state: Street) -> list[str]:
    before, now = loop.margin(state.earlier), state.readouts["margin"]
    if state.bends or not (before and now):
        change = "first" if state.model.steps == 1 else "working"
    else:
        change = "level" if math.isclose(before, now) else "wider" if now > before else "narrower"
    return [change, "intruding" if state.readouts["intruders"] else "unbalanced"]


def _is_same(state: Street) -> bool:
    """Whether the street lies where it did, as seen from the support vectors."""
    X = state.settings.data.X[[*state.support][:LISTED]]
    return bool(np.allclose(loop.scores(state.earlier, X), loop.scores(state.model, X), atol=1e-5))


def _fine_is_idle(state: Street) -> bool:
    return _is_same(state) and state.model.push.max() < min(state.model.c, state.earlier.c)


def _after_move(state: Street) -> str:
    was, now = (model.push[state.picked] > 0 for model in (state.earlier, state.model))
    if not (was or now):
        return "moved_aside" if _is_same(state) else "moved_solved"
    if (lead := loop.leads(state.model)[state.picked]) < 1:
        return "moved_wrong" if lead < 0 else "moved_intruder"
    return "moved_support" if was and now else "moved_in" if now else "moved_out"


def _place(state: Street) -> str:
    lead, push = loop.leads(state.model)[state.picked], state.model.push[state.picked]
    if lead > 1:
        return "picked_behind" if push else "picked_aside"
    return "picked_kerb" if lead == 1 else "picked_street" if lead > 0 else "picked_wrong"


def _verdict(state: Street) -> str:
    data = state.settings.data
    if not len(data.y_test):
        return "untested"
    if state.settings.in_level:
        return "tested"  # The level has its own idea of what is good.
    calls = 1 * (loop.scores(state.model, data.X_test) > 0)
    standing = kit.baseline.against_guessing(data, calls)
    return "barely" if standing == "better" and np.mean(calls == data.y_test) < POOR else standing


def _hint(state: Street) -> str:
    train, test = state.readouts["train_accuracy"] or 0, state.readouts["test_accuracy"]
    if state.status in ("idle", "missed"):
        if not state.settings.flag("by_hand"):
            return "idle"
        return "hand_clear" if state.readouts["your_margin"] else "hand_wrong"
    if state.status != "converged":
        return "pair" if state.pair else state.status
    if len(state.model.y) < len(original(state.settings).y):
        return "thinned"
    poor = train < POOR or state.calls_all is not None
    if poor and state.model.c < LOW_FINE:
        return "cheap" if state.bends else "cheap_straight"
    if state.bends:
        overfits = test is not None and train - test > GAP
        if (poor or overfits) and _verdict(state) in ("no_better", "only_guesses", "too_few"):
            return "patternless"
        return "memorized" if overfits else "stiff" if poor else "bent"
    if poor:
        return "bend"
    if state.act == "move" or state.settings.word("points") != "drag":
        return "soften"
    return "pushes" if state.act == "pick" else "drag"


def _maths(state: Street, words: kit.Text) -> list[kit.Block]:
    model, margin, kernel = state.model, state.readouts["margin"], state.settings.word("kernel")
    (mean1, mean2), (sd1, sd2) = (-model.scale[0]).tolist(), model.scale[1].tolist()
    scale = words.given(mean1=mean1, mean2=mean2, sd1=sd1, sd2=sd2).equation("scale")
    if not model.steps or state.status == "diverged":
        return [words.equation("plan"), scale]
    w_squared, cost = loop.w_squared(model) if margin else 0, loop.cost(model)
    intrusion = float(np.maximum(0, 1 - loop.leads(model)).sum())
    w1, w2 = plots.weights(model).round(loop.DIGITS + 2).tolist()
    words = words.given(
        w1=w1 + 0,
        w2=w2 + 0,
        b=round(model.b, loop.DIGITS) + 0,
        norm=math.sqrt(w_squared),
        w_squared=w_squared,
        intrusion=intrusion,
        floor=float(model.push.sum()) - w_squared / 2,
    )
    as_written = {
        "width": not margin or kit.agree(margin, 2 / math.sqrt(w_squared)),
        "cost": kit.agree(cost, w_squared / 2 + model.c * intrusion, 1e3),
    }
    names = [kernel, *(name if same else f"{name}_edited" for name, same in as_written.items())]
    equations = [words.equation(name) for name in names if margin or name != "width"]
    return [*equations, words.equation("floor"), scale]


def _pushes(state: Street, words: kit.Text) -> list[kit.Block]:
    model, data = state.model, state.settings.data
    scores = loop.leads(model) * model.y + 0
    rows = [
        (data.classes[data.y[row]], *data.X[row].tolist(), scores[row], model.push[row])
        for row in state.support
    ]
    table = words.table("support", rows, save_as="support-vectors.csv")
    return [plots.push_panel(state, words), kit.Note(words("notes.pushes")), table]
