"""The scene: pictures, stages and sentences."""

from dataclasses import replace

from glassbox.kit import Block, Note, Scene, Tab, Table, baseline, cached
from glassbox.ml import logistic_regression as logistic

from . import plots, stages
from .model import (
    STAGES,
    Scores,
    Training,
    at_end_of_epoch,
    guided_unit,
    newcomer_working,
    overfitted_since,
    shading_at_newcomer,
)
from .sources import TEXT, vocabulary

FUNCTIONS = ("update", "standardize", "score", "sigmoid", "log_loss", "update")
"""By stage."""
SMALL_ERROR = 0.1
HIGH_RATE = 1.0


def view(state: Training) -> Scene:
    words, visit, epochs = vocabulary(state.settings), state.visit, state.settings.integer("epochs")
    readouts = {
        "epoch": state.epoch,
        "patient": visit.row + 1 if visit else 0,
        **{f"w{index}": weight for index, weight in enumerate(state.w.tolist(), start=1)},
        "b": state.b,
        **state.scores._asdict(),
    }
    facts = {**words, **readouts, **(stages.visit_facts(state, visit) if visit else {})}
    status, hint = _sentences(state, facts)
    chart, other = (
        panel(state.history, epochs) for panel in (plots.accuracy_panel, plots.loss_panel)
    )
    if state.settings.word("chart") == "loss":
        chart, other = other, chart
    return Scene(
        main=(plots.map_panel(state), plots.sigmoid_panel(state)),
        chart=replace(chart, controls=("chart",)),
        readouts=readouts,
        status=status,
        hint=hint,
        tabs=(
            Tab("stages", TEXT("tabs.stages"), stages.stage_blocks(state, facts)),
            Tab("predict", TEXT("tabs.predict"), stages.newcomer_blocks(state)),
            Tab("epochs", TEXT("tabs.epochs"), lambda: (other, *_epoch_blocks(state))),
        ),
        function=FUNCTIONS[state.stage],
        labels={
            "readouts.patient": words["One"],
            "units.patient.button": TEXT("units.patient.next", **words),
            "units.patient.plural": words["many"],
            "units.guided.plural": TEXT(f"units.guided.{guided_unit(state)}", **words),
        },
    )


def _sentences(state: Training, facts: dict[str, object]) -> tuple[str, str]:
    """The status and the hint."""
    facts = {**facts, "before": state.history[max(state.epoch - 1, 0)].cost}
    if state.asked:
        facts |= stages.newcomer_facts(state)
        status, hint = "newcomer", _newcomer_hint(state)
    elif state.status in ("idle", "diverged"):
        facts |= stages.newcomer_facts(state)
        status = hint = state.status
    elif at_end_of_epoch(state):
        facts["peak"] = overfitted_since(state)
        status, hint = _epoch_moment(state), _epoch_hint(state)
    else:
        status = hint = STAGES[state.stage - 1]
        error = facts["error"]
        if status in stages.departures(state):
            status, hint = f"{status}_edited", "edited"
        elif status == "update" and isinstance(error, float):
            status = "update_up" if error < 0 else "update_down" if error else "update_none"
            hint = "update_small" if abs(error) < SMALL_ERROR else "update"
        elif status == "score" and not state.updates:
            status = "score_zero"
    return TEXT(f"status.{status}", **facts), TEXT(f"hint.{hint}", **facts)


def _newcomer_hint(state: Training) -> str:
    if not state.updates:
        return "newcomer_untrained"
    X = state.problem.data.X_all
    if ((state.newcomer < X.min(axis=0)) | (state.newcomer > X.max(axis=0))).any():
        return "newcomer_beyond"
    if len(state.w) < 3:
        return "newcomer_flat"
    agrees = (newcomer_working(state).y_hat >= 0.5) == (shading_at_newcomer(state) >= 0.5)
    return "newcomer" if agrees else "newcomer_off_slice"


def _standing(state: Training) -> baseline.Standing:
    y_hat = logistic.sigmoid(logistic.score(state.w, state.b, state.problem.X_test))
    return baseline.against_guessing(state.problem.data, 1 * (y_hat >= 0.5))


def _epoch_moment(state: Training) -> str:
    before, now = state.history[-2:]
    if state.status == "finished":
        return "finished_untested" if now.test_accuracy is None else f"finished_{_standing(state)}"
    if abs(now.cost - before.cost) < 5e-4:
        return "epoch_level"
    return "epoch_better" if now.cost < before.cost else "epoch_worse"


def _epoch_hint(state: Training) -> str:
    settings, (before, now), over = state.settings, state.history[-2:], state.status == "finished"
    if settings.number("learning_rate") > HIGH_RATE and now.cost > 0.99 * before.cost:
        return "high_rate_finished" if over else "high_rate"
    if overfitted_since(state) is not None:
        return "overfitting"
    if over:
        return "finished"
    return "epoch" if len(state.w) < 3 or state.epoch % 40 < 20 else "slice"


@cached
def history_table(history: tuple[Scores, ...]) -> Table:
    columns = [TEXT(f"readouts.{name}") for name in ("epoch", *Scores._fields)]
    rows = [(epoch, *scores) for epoch, scores in enumerate(history)]
    return Table(TEXT("tables.epochs"), columns, rows, save_as="epochs.csv")


def _epoch_blocks(state: Training) -> list[Block]:
    tested, words = len(state.problem.X_test), vocabulary(state.settings)
    note = (
        TEXT("epochs.jumps", count=tested, jump=1 / tested, **words)
        if tested
        else TEXT("epochs.untested", **words)
    )
    return [Note(note), history_table(state.history)]
