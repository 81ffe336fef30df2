import re
from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest

from glassbox.kit import (
    Back,
    Enter,
    Heat,
    Hover,
    Pick,
    Plane,
    Play,
    Press,
    Reset,
    Run,
    Set,
    Step,
    charts,
)
from glassbox.kit.specs import SettingError
from glassbox.ml import neural_network as network
from glassbox.sims.building_blocks import answers, probes
from glassbox.sims.building_blocks.diagnosis import moment_of
from glassbox.sims.building_blocks.loop import inputs_at
from glassbox.sims.building_blocks.settings import RATES
from glassbox.sims.building_blocks.sim import SIM
from glassbox.words.markup import plain


def test_the_default_is_a_4_2_tanh_network_that_learns_250_circle_rows():
    state = Run.of(SIM).steps(150).state
    assert state.net.design == ((2, 4, 2, 1), "tanh", True)
    assert (state.net.rows, state.recipe.batch_size, state.score.epoch) == (250, 10, 150)
    assert state.score.test_accuracy > 0.97


@pytest.mark.parametrize(
    ("settings", "most"),
    [
        ({"dataset": "plane"}, 0.02),
        ({"dataset": "bumps", "layers": "8,8", "optimizer": "adam"}, 0.05),
        ({"dataset": "penguins"}, 0.35),
        ({"dataset": "penguins", "task": "regression"}, 0.2),
    ],
)
def test_other_data_is_learned(settings, most):
    assert answers.ending(**settings).score.test_loss < most


def test_test_rows_never_move_the_weights():
    settings = Run.of(SIM).settings
    data = settings.data
    other = settings.with_data(replace(data, X_test=data.X_test + 5, y_test=1 - data.y_test))
    assert (
        Run.open(SIM, other).steps(3).state.net.theta == Run.of(SIM).steps(3).state.net.theta
    ).all()


@pytest.mark.parametrize(
    ("typed", "tidy"), [("4 2", "4,2"), (" 8-8-1 ", "8,8,1"), ("", "none"), ("3;3,", "3,3")]
)
def test_layers_can_be_typed_loosely(typed, tidy):
    assert Run.of(SIM, layers=typed).settings.word("layers") == tidy


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *(("layers", typed) for typed in ("9", "4,0", "-4", "2.5", "1,1,1,1,1,1,1", "four")),
        ("inputs", ""),
        ("inputs", "x1,x3"),
    ],
)
def test_a_network_that_cannot_be_built_is_refused(name, typed):
    with pytest.raises(SettingError, match=name):
        Run.of(SIM, **{name: typed})


def test_blocks_and_buttons_rebuild_the_network_and_its_link():
    run = Run.of(SIM).steps(2).send(Pick("resize", 0), Press("add_layer"), Pick("inputs", 4))
    assert run.settings.query == {"layers": "5,2,4", "inputs": "x1,x2,x1x2"}
    assert (run.state.net.design.sizes, run.state.score.epoch) == ((3, 5, 2, 4, 1), 0)
    assert run.send(Pick("resize", 3), Pick("resize", 3)).state.widths == (5, 4)
    grown = run.send(*[Pick("resize", 0), Press("add_layer")] * 9)
    assert grown.state.widths == (8, 2, 4, 4, 4, 4)
    assert run.send(Press("x1"), Press("x2"), Press("x1x2")).settings.word("inputs") == "x1x2"


def test_a_level_keeps_its_network():
    run = Run.of_level(SIM, 3)
    assert run.send(Pick("resize", 0), Press("remove_layer"), Pick("inputs", 2)).state is run.state


def test_an_edit_changes_the_picked_number_and_reset_restores_it():
    opening = Run.of(SIM)
    run = opening.send(Pick("edges", 11), Enter("parameter", 3))
    assert run.scene.actions[-1].label == "Weight A2 → B2"
    run = run.send(Pick("neurons", 6), Enter("parameter", -2))
    assert (run.state.net.layers[1][0][1, 1], run.state.net.layers[2][1][0]) == (3, -2)
    assert np.count_nonzero(run.state.net.theta != opening.state.net.theta) == 2
    assert run.state.score.train_loss != opening.state.score.train_loss
    assert (run.steps(2).send(Reset()).state.net.theta == opening.state.net.theta).all()


def test_the_map_shows_the_hovered_neuron_as_it_really_is():
    run = Run.of(SIM).steps(20).send(Hover("neurons", 5))
    panel, state = run.scene.main[1], run.state
    heat = next(mark for mark in panel.marks if isinstance(mark, Heat))
    X = inputs_at(charts.grid(heat.extent, Plane.size), run.settings.data.X)[:, :2]
    b2 = network.forward(state.net.layers, X, "tanh")[2][:, 1]
    assert panel.title == "Neuron B2"
    assert heat.shade.levels.ravel() / 255 == pytest.approx((b2 + 1) / 2, abs=0.01)
    assert run.send(Hover("neurons", None)).scene.main[1].title == "Output"


def test_a_tapped_neuron_stays_enlarged_until_the_output_is_asked_for():
    run = Run.of(SIM).send(Pick("neurons", 1), Step())
    assert run.scene.main[1].title == "Neuron A2"
    assert run.send(Press("unpin")).scene.main[1].title == "Output"


def test_slow_mode_trains_exactly_as_full_speed_does():
    slow = Run.of(SIM, slow=True, optimizer="adam")
    stages = len(slow.state.stages)
    assert slow.steps(stages - 1).state.score.epoch == 0
    fast = Run.of(SIM, optimizer="adam").steps(2)
    assert (slow.steps(2 * (stages + 1)).state.net.theta == fast.state.net.theta).all()


def test_every_sum_in_slow_mode_can_be_checked_by_hand():
    names = {"tanh": np.tanh, "σ": lambda z: 1 / (1 + np.exp(-z)), "ln": np.log}
    run, checked = Run.of(SIM, learning_rate=1).steps(1).send(Set("slow", True)), 0
    for _ in run.state.stages:
        for line in plain(run.scene.tabs[0].blocks[-1].text).splitlines():
            line = re.sub("×10(⁻.)", lambda m: f"e-{'⁰¹²³⁴⁵⁶⁷⁸⁹'.index(m[1][1])}", line)
            *sums, result = line.translate(str.maketrans("−×·\u00a0", "-** ")).split(" = ")
            if len(sums) > 1 and "slope" not in line:
                assert eval(sums[-1], names) == pytest.approx(float(result), abs=0.005), line
                checked += 1
        run = run.send(Step())
    assert checked == 2 + 7 + 2 + 6 + 2


@pytest.mark.parametrize(
    ("moment", "settings"),
    [
        ("fitted", {"learning_rate": 0.1}),
        ("straight", {"activation": "linear"}),
        ("stuck", {"layers": "1", "learning_rate": 0.1}),
        ("bouncing", {"learning_rate": 10}),
        ("twins", {"start": "equal"}),
        ("penalized", {"regularization": "l2", "regularization_rate": 1}),
        ("dead", {"activation": "relu", "layers": "8,8", "learning_rate": 1, "dataset": "spiral"}),
    ],
)
def test_the_status_names_the_cause(moment, settings):
    assert moment_of(answers.ending(**settings)) == moment


def test_a_penalty_that_works_is_not_called_a_fault():
    won = Run.of_level(SIM, 4).send(*SIM.levels[3].solution)
    assert moment_of(won.state) == "restrained"


@pytest.mark.parametrize("settings", [{}, {"dataset": "penguins", "task": "regression"}])
def test_the_status_does_not_flicker(settings):
    moments = [moment_of(run.state) for run in Run.of(SIM, epochs=200, **settings).playing()]
    assert len(list(groupby(moments))) <= 3


@pytest.mark.parametrize("epochs", [2, 40])
def test_a_network_with_no_hidden_layer_is_not_told_of_one(epochs):
    scene = Run.of(SIM, dataset="blobs", layers="none").steps(epochs).scene
    assert not re.search("layer|neuron", scene.status + scene.hint)


def test_a_diverged_run_keeps_its_last_network_and_goes_on_at_a_lower_rate():
    run = Run.of(SIM, activation="linear", learning_rate=10).send(Play())
    assert run.state.status == "diverged"
    assert (run.state.net.theta == run.send(Back()).state.net.theta).all()
    assert run.send(Set("learning_rate", 0.01), Step()).state.status == "running"


def test_history_stays_bounded_and_a_higher_limit_lets_a_run_go_on():
    run = Run.of(SIM, batch_size=100, layers="1").send(Play())
    epochs = [score.epoch for score in run.state.history.records]
    assert (run.state.status, epochs) == ("capped", list(range(0, 1001, 4)))
    assert run.send(Set("epochs", 3000), Step()).state.score.epoch == 1001


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_just_pressing_play_does_not_win(level):
    assert not Run.of_level(SIM, level).send(Play()).now.won


@pytest.mark.parametrize(
    ("level", "attempt", "wins"),
    [
        (1, [Set("layers", "2")], False),
        (1, [Set("layers", "4")], False),
        (2, [Set("inputs", "x1sq")], False),
        (3, [Set("activation", "linear")], False),
        (3, [Set("activation", "relu")], True),
        (3, [Set("learning_rate", 1)], False),
        (4, [Set("regularization", "l2"), Set("regularization_rate", RATES[1])], False),
        (4, [Set("regularization", "l2"), Set("regularization_rate", 1)], False),
        (4, [Set("regularization", "l1"), Set("regularization_rate", 0.03)], True),
        (5, [Set("layers", "8,8,8")], False),
        (5, [Set("optimizer", "adam"), Set("learning_rate", 0.01)], False),
    ],
)
def test_levels_teach_their_points(level, attempt, wins):
    assert Run.of_level(SIM, level).send(*attempt, Play()).now.won == wins


@pytest.mark.parametrize("nudge", [1e-15, 1e-9, 1e-6, 1e-3])
def test_the_spiral_is_won_with_room_to_spare_whatever_the_last_digits(nudge):
    run = Run.of_level(SIM, 5).send(*SIM.levels[4].solution[:-1])
    run = run.send(Enter("parameter", run.state.net.theta[0] + nudge), Play())
    assert run.now.won
    assert run.state.score.epoch < 250


def test_lesson_three_lines_enclose_the_disc():
    one, two, three = (answers.ending(layers=n, learning_rate=0.1).score for n in "123")
    linear = answers.ending(layers="8", learning_rate=0.1, activation="linear").score
    assert linear.test_accuracy < 0.7
    assert one.test_accuracy < two.test_accuracy < 0.9 < 0.97 < three.test_accuracy


def test_lesson_faults_and_their_cures():
    deep, steep, linear = answers.FAULTS.values()
    faults = [moment_of(answers.ending(**settings)) for settings in (deep, steep, linear)]
    assert faults == ["vanishing", "dead_layer", "diverged"]
    assert answers.ending(**deep | {"activation": "tanh"}).score.test_accuracy > 0.9
    assert answers.ending(**steep | {"learning_rate": 0.03}).score.test_accuracy > 0.9
    assert answers.ending(**linear | {"learning_rate": 0.03}).status == "capped"


def test_lesson_a_middling_penalty_tests_best():
    ends = [answers.penalized(rate) for rate in answers.PENALTIES]
    assert np.argmin([end.score.train_loss for end in ends]) == 0
    assert np.argmin([end.score.test_loss for end in ends]) == 2
    assert moment_of(ends[0]) == "overfitting"
    assert np.ptp(probes.neuron_maps(Plane.of(ends[-1].settings.data), ends[-1].net)[-1]) < 0.01
