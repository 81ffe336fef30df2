"""What Building Blocks says once a learner leaves the intended path."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np
import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath
from sklearn.metrics import balanced_accuracy_score, r2_score

from glassbox.checks.truth import noise_table, require_true_sums
from glassbox.kit import Back, Boxes, Enter, Needs, Pick, Play, Press, Reset, Run, Set, Step
from glassbox.kit.cache import forget_all
from glassbox.ml import minibatch
from glassbox.ml import neural_network as network
from glassbox.sims.building_blocks import answers, probes
from glassbox.sims.building_blocks.diagnosis import moment_of
from glassbox.sims.building_blocks.sim import SIM
from glassbox.words.markup import plain, praises

FORWARD, BACKWARD, GRADIENT = network.forward, network.backward, network.gradient
ENDINGS = {
    "capped": {"epochs": 5},
    "converged": {"dataset": "plane", "noise": 0, "layers": "none"},
    "diverged": {"activation": "linear", "learning_rate": 10},
}


def on_noise(rows, share, seed, task="classification", **settings):
    needs = Needs("classes" if task == "classification" else "number", features=(2, 2))
    form = replace(SIM.form, rows=SIM.rows.with_own(noise_table(needs, rows, share, seed)))
    return Run.open(SIM, form.read({"dataset": "own", "task": task, **settings}))


def test_a_rare_class_gives_only_the_base_rate():
    for run in on_noise(400, 0.02, 0, epochs=30).steps(5).playing():
        assert "Only the base rate" in run.scene.status


@pytest.mark.parametrize("task", ["classification", "regression"])
@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 100), marks=pytest.mark.full)])
def test_memorized_noise_is_not_praised(task, seeds):
    eager = {"layers": "8,8", "optimizer": "adam", "epochs": 80}
    for seed in seeds:
        for run in on_noise(12 + seed % 4 * 10, 0.5, seed, task, **eager).playing():
            assert moment_of(run.state) != "fitted"


def test_a_small_network_on_noise_finds_no_pattern():
    assert (
        moment_of(on_noise(300, 0.5, 0, "regression", epochs=60).send(Play()).state) == "no_pattern"
    )


@pytest.mark.parametrize("dataset", ["blobs", "plane"])
def test_praise_agrees_with_scikit_learn(dataset):
    praised = 0
    for seed in range(40, 52):
        run = Run.of(SIM, dataset=dataset, seed=seed, noise=seed % 4 * 0.1, epochs=15).send(Play())
        state, rows = run.state, run.state.net.rows
        z = network.forward(state.net.layers, state.net.X[rows:], "tanh")[-1]
        y = state.net.y[rows:]
        if praises(run.scene.status):
            praised += 1
            assert (
                balanced_accuracy_score(y, z > 0) if dataset == "blobs" else r2_score(y, z)
            ) > 0.75
    assert praised >= 3


@pytest.mark.parametrize(
    "settings", [{}, {"optimizer": "adam"}, {"batch_size": 100, "train_share": 0.1}]
)
def test_the_next_step_shows_the_weight_that_slow_mode_promised(settings):
    run = Run.of(SIM, **settings).steps(2).send(Set("slow", True), Pick("edges", 9))
    run = run.steps(len(run.state.stages) - 1)
    promised = re.search(r"to (\S+)\.$", plain(run.scene.status))[1].replace("−", "-")
    shown = run.steps(1).state.net.theta[run.state.selected]
    assert f"{shown:.{len(promised.partition('.')[2])}f}" == promised


@pytest.mark.parametrize("ending", ENDINGS)
def test_slow_mode_looks_inside_an_ended_run_and_leaves_it_alone(ending):
    ended = Run.of(SIM, **ENDINGS[ending]).send(Play())
    assert ended.state.status == ending
    looked = ended
    for _ in range(2):
        opened = looked.send(Set("slow", False), Set("slow", True))
        *walked, looked = [opened, *opened.playing()]
        assert [probes.walk_of(run.state)[:2] for run in walked] == ended.state.stages
        for run in walked:
            require_true_sums(run)
            assert "will go" not in run.scene.status
        assert (looked.state.status, looked.state.score) == (ending, ended.state.score)


@pytest.mark.parametrize("change", [Enter("parameter", 2), Set("learning_rate", 0.01)])
@pytest.mark.parametrize("ending", ENDINGS)
def test_training_goes_on_after_an_edit_or_a_new_rate(ending, change):
    run = Run.of(SIM, **ENDINGS[ending]).send(Play(), Set("learning_rate", 0.001), change)
    assert run.send(Step()).state.score.epoch == run.state.score.epoch + 1


def test_back_returns_to_a_network_edited_by_hand():
    edited = Run.of(SIM).send(Enter("parameter", 7))
    for click in (Press("add_layer"), Pick("resize", 1), Pick("inputs", 3)):
        assert "Back" in edited.send(click).scene.hint
        assert edited.send(click, Back()).state.net.theta[0] == 7


@pytest.mark.parametrize("dataset", ["moons", "circles"])
def test_the_status_holds_still_under_noisy_adam_and_the_cure_works(dataset):
    opening = Run.of(
        SIM, dataset=dataset, optimizer="adam", learning_rate=0.1, noise=0.2, epochs=300
    )
    runs = list(opening.playing())
    assert len(list(groupby(moment_of(run.state) for run in runs))) <= 6
    bouncing = next(run for run in runs if moment_of(run.state) == "bouncing")
    assert moment_of(bouncing.send(Set("learning_rate", 0.003)).steps(30).state) != "bouncing"


def test_a_lost_level_says_why_and_stays_lost():
    lost = Run.of_level(SIM, 2).send(Set("inputs", "x1,x1x2"), Play())
    assert "2 inputs" in lost.loss
    assert not praises(lost.scene.status)
    assert lost.send(Set("slow", True), Step()).loss == lost.loss
    edited = lost.send(Enter("parameter", 1))
    assert edited.loss
    assert not edited.can_step
    assert "go on" not in edited.scene.status


@pytest.mark.parametrize("kind", ["l1", "l2"])
@pytest.mark.parametrize("rate", [0.01, 0.03])
def test_each_hinted_penalty_wins(kind, rate):
    run = Run.of_level(SIM, 4).send(Set("regularization", kind), Set("regularization_rate", rate))
    assert run.send(Play()).now.won


@pytest.mark.parametrize(
    ("module", "name", "edited", "gone"),
    [
        (network, "activate", lambda z, _: np.sin(z) ** 2, "tanh("),
        (network, "slope", lambda a, _: a, "1 − a²"),
        (network, "loss", lambda z, y, _: float(np.abs(z - y).mean()), "−ln"),
        (minibatch, "update", lambda theta, g, memory, _: (theta - g, memory), "η·g"),
        (network, "loss", lambda z, y, _: float(np.abs(z - y).mean()), "cross-entropy"),
        (network, "standardize", lambda X, _: 2 * X, "x₁ = ("),
        (network, "forward", lambda *given: [a * a for a in FORWARD(*given)], "tanh("),
        (network, "predict", lambda z, _: np.exp(-z * z), "σ("),
        (network, "backward", lambda *given: [d**3 for d in BACKWARD(*given)], "Σ weight"),
        (network, "gradient", lambda *given: np.sign(GRADIENT(*given)), "ŷ − y"),
        (network, "gradient", lambda *given: GRADIENT(*given) ** 3, "input × δ"),
    ],
)
def test_a_formula_is_not_shown_beside_numbers_from_other_code(
    monkeypatch, module, name, edited, gone
):
    def maths():
        forget_all()
        runs = [Run.of(SIM, slow=True).steps(stage) for stage in range(8)]
        for run in runs:
            require_true_sums(run)
        blocks = [*runs[-1].scene.tabs[0].blocks, *Run.of(SIM).scene.tabs[0].blocks]
        return plain(" ".join([*(b.text for b in blocks), *(run.scene.status for run in runs)]))

    assert gone in maths()
    monkeypatch.setattr(module, name, edited)
    assert gone not in maths()
    forget_all()


@pytest.mark.parametrize("layers", ["4,2", "8,8,8,8", "8,8,8,8,8", "8,8,8,8,8,8"])
def test_slow_mode_has_room_for_its_numbers_on_a_phone(layers):
    run = Run.of(SIM, layers=layers, activation="linear", slow=True).send(Enter("parameter", -30))
    marks = run.steps(len(run.state.stages) - 1).scene.main[0].marks
    plates = [(a, b) for a, b in pairwise(marks) if isinstance(a, Boxes) and a.color == "paper"]
    assert len(plates) == len(run.state.net.design.sizes)
    assert all(left.x1[0] <= right.x0[0] for (left, _), (right, _) in pairwise(plates))
    font = FontProperties(family="DejaVu Sans", size=12)
    for plate, numbers in plates:
        widest = max(TextPath((0, 0), text, prop=font).get_extents().width for text in numbers.text)
        assert widest <= 326 * (plate.x1[0] - plate.x0[0])


def test_the_worksheet_in_one_sitting_gives_the_key():
    key = answers.answers()
    run = Run.of(SIM).send(Set("learning_rate", 0.1), Set("epochs", answers.EPOCHS))
    for width, test_loss, _ in key["widths"].rows:
        run = run.send(Set("layers", width), Play())
        assert run.state.score.test_loss == test_loss
    run = run.send(Set("activation", "linear"), Play())
    assert run.state.score.test_accuracy == key["linear"]
    run = run.send(Set("activation", "tanh"), Set("layers", "2"), Set("slow", True), Step())
    assert probes.walk_of(run.state).a[-1][0] == dict(key["walk"].rows)["ŷ"]
    run = run.send(Set("slow", False))
    for changes, (_, fault, _) in zip(answers.FAULTS.values(), key["faults"].rows, strict=True):
        settings = [("layers", "4,2"), ("learning_rate", 0.03), *changes.items()]
        run = run.send(*(Set(*setting) for setting in settings), Play())
        assert SIM.text(f"answers.faults.{moment_of(run.state)}") == fault
    run = Run.of_level(SIM, 4).send(Play(), Set("regularization", "l2"))
    for rate, _, test_loss in key["penalties"].rows[1:]:
        run = run.send(Set("regularization_rate", float(rate)), Reset(), Play())
        assert run.state.score.test_loss == test_loss


def test_level_1_says_which_button_to_press_until_it_is_won():
    run, more = Run.of_level(SIM, 1), Press("add_neuron")
    assert "+\u00a0Neuron" in plain(run.scene.status)
    for _ in range(2):
        run = run.send(Play())
        assert run.loss
        assert plain(run.scene.status).startswith("Too few neurons")
        run = run.send(more)
        assert not run.loss
    assert plain(run.send(more).scene.status).startswith("Too many neurons")
    won = run.send(more, Press("remove_neuron"), Play())
    assert won.now.won
    assert sum(getattr(mark, "color", "") == "purple" for mark in won.scene.main[1].marks) == 3


def test_a_vanishing_gradient_is_as_weak_as_it_is_said_to_be():
    run = Run.of_level(SIM, 3).send(Play())
    flow = probes.health(run.state.net).flow
    said = re.search(r"over (.+) times", plain(run.scene.status))[1]
    assert 1 < flow[-1] / flow[0] / int(re.sub(r"\D", "", said)) <= 10
