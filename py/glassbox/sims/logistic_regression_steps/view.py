"""The scene: pictures, stages and sentences."""

from dataclasses import replace
from typing import Any

from glassbox import kit

from . import loop, plots, stages
from .model import STAGES, Training, guided_unit
from .sources import TEXT, words_about

FUNCTIONS = ("update", "standardize", "score", "sigmoid", "log_loss", "update")
"""By stage."""
SMALL_ERROR = 0.1
HIGH_RATE = 1.0


def view(state: Training) -> kit.Scene:
    readouts = {**loop.readouts(state.model), "patient": state.patient}
    row, new = stages.visit_facts(state), stages.newcomer_facts(state)
    if state.epoch and not any(map(state.settings.is_open, ("learning_rate", "epochs"))):
        # Where a level has done the training, the new case is all that the learner can change.
        readouts["new_chance"] = new["y_hat"]
    words = words_about(state.settings).given(readouts, before=state.history.before.cost)
    of_row = words.given(row, actual=words(f"classes.{row.get('y', 0)}"))
    of_new = words.given(new, predicted=words(f"classes.{new['says']}"))
    current, facts = (of_new, new) if state.asked or not state.visit else (of_row, row)
    chart, epochs = state.settings.word("chart"), state.settings.integer("epochs")
    return kit.Scene(
        main=(
            plots.map_panel(state, of_new),
            plots.sigmoid_panel(state, current, facts["z"], facts["y_hat"]),
        ),
        chart=replace(plots.chart(chart, state.history, epochs), controls=("chart",)),
        readouts=readouts,
        **current.given(peak=_overfitted_since(state), epochs=epochs).moment(*_moment(state, row)),
        tabs=(
            TEXT.tab("stages", stages.stage_blocks(state, of_row, row)),
            TEXT.tab("predict", stages.newcomer_blocks(state, of_new)),
            TEXT.tab("epochs", lambda: _epoch_blocks(state, words)),
        ),
        function=FUNCTIONS[state.stage],
        labels={
            "readouts.patient": words("labels.readout"),
            "units.patient.button": words("labels.next"),
            "units.patient.plural": words("labels.patient"),
            "units.guided.plural": words(f"labels.{guided_unit(state)}"),
        },
    )


def _moment(state: Training, row: dict[str, Any]) -> tuple[str, str]:
    """The names of the status and the hint."""
    stage = STAGES[state.stage - 1]
    if state.asked:
        return "newcomer_tie" if state.answer.y_hat == 0.5 else "newcomer", _newcomer_hint(state)
    if state.status in ("idle", "diverged"):
        return state.status, state.status
    if state.at_end_of_epoch:
        return _epoch_status(state), _epoch_hint(state)
    if stage in row["edited"]:
        return f"{stage}_edited", "edited"
    if stage == "update":
        error = row["error"]
        status = "update_up" if error < 0 else "update_down" if error else "update_none"
        return status, "update_small" if abs(error) < SMALL_ERROR else "update"
    return "score_zero" if stage == "score" and not state.model.updates else stage, stage


def _newcomer_hint(state: Training) -> str:
    X, answer = state.settings.data.X_all, state.answer
    if not state.model.updates:
        return "newcomer_untrained"
    if ((state.newcomer < X.min(axis=0)) | (state.newcomer > X.max(axis=0))).any():
        return "newcomer_beyond"
    if len(state.newcomer) < 3:
        return "newcomer_flat"
    return "newcomer" if (answer.y_hat >= 0.5) == (answer.shading >= 0.5) else "newcomer_off_slice"


def _epoch_status(state: Training) -> str:
    model, change = state.model, state.history.now.cost - state.history.before.cost
    if state.status != "finished":
        return (
            "epoch_level" if abs(change) < 5e-4 else "epoch_better" if change < 0 else "epoch_worse"
        )
    if not len(model.y_test):
        return "finished_untested"
    predicted = 1 * (loop.chances(model, model.X_test) >= 0.5)
    return f"finished_{kit.baseline.against_guessing(state.settings.data, predicted)}"


def _epoch_hint(state: Training) -> str:
    history, over = state.history, state.status == "finished"
    if state.epoch > state.settings.integer("epochs"):
        return "past_the_end"
    stalled = history.now.cost > 0.99 * history.before.cost and history.now.train_accuracy < 1
    if stalled and state.settings.number("learning_rate") > HIGH_RATE:
        return "high_rate_finished" if over else "high_rate"
    if _overfitted_since(state):
        return "overfitting"
    if over:
        return "finished"
    return "epoch" if len(state.newcomer) < 3 or state.epoch % 40 < 20 else "slice"


def _overfitted_since(state: Training) -> int | None:
    """The epoch of the best test accuracy, if that has since fallen as training accuracy rose."""
    train, test = map(state.history.column, ("train_accuracy", "test_accuracy"))
    if len(test) < 3:
        return None
    peak = 1 + int(test[1:].argmax())
    return peak if test[-1] < test[peak] and train[-1] > train[peak] else None


def _epoch_blocks(state: Training, words: kit.Text) -> list[kit.Block]:
    settings, tested = state.settings, len(state.model.y_test)
    other = "loss" if settings.word("chart") == "accuracy" else "accuracy"
    note = (
        words("notes.jumps", count=tested, jump=1 / tested) if tested else words("notes.untested")
    )
    rows = [(epoch, *scores) for epoch, scores in enumerate(state.history.records)]
    table = TEXT.table("epochs", rows, save_as="epochs.csv")
    return [plots.chart(other, state.history, settings.integer("epochs")), kit.Note(note), table]
