"""What Ask the Neighbours claims, and the contract cannot see."""

import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from touring import solved_beats

from glassbox.checks.truth import noise_table
from glassbox.kit import Drag, Labels, Needs, Pick, Play, Press, Run, Set, Step
from glassbox.sims.ask_the_neighbours import plots
from glassbox.sims.ask_the_neighbours.answers import GOOD_RULE
from glassbox.sims.ask_the_neighbours.sim import SIM
from glassbox.words.markup import plain, praises

CHECK = Press("check")
SEEDS = [0, 1, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(2, 20))]


def reference(data, k, scale):
    model = make_pipeline(StandardScaler() if scale else None, KNeighborsClassifier(k))
    return model.fit(data.X, data.y)


def on_noise(rows=120, **settings):
    table = noise_table(Needs("classes", (2, 2), (3, 3)), rows, 0.6, seed=0)
    form = replace(SIM.form, rows=SIM.rows.with_own(table))
    return Run.open(SIM, form.read({"dataset": "own", **settings}))


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("seed", SEEDS)
def test_only_a_tie_for_the_last_place_can_part_it_from_scikit_learn(seed, scale):
    run = Run.of(SIM, seed=seed, scale=scale)
    data = run.settings.data
    for k in (1, 2, 5, 15, 50):
        model = reference(data, k, scale)
        far, _ = model[-1].kneighbors(
            model[0].transform(data.X_all) if scale else data.X_all, k + 1
        )
        clear = far[:, k] - far[:, k - 1] > 1e-8
        same = np.concatenate(run.send(Set("k", k)).state.answers) == model.predict(data.X_all)
        assert clear.mean() > 0.7 and same[clear].all()


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("k", [1, 4, 9])
def test_the_opening_readouts_are_those_of_scikit_learn(k, scale):
    run = on_noise(k=k, scale=scale)
    data, shown = run.settings.data, run.scene.readouts
    model = reference(data, k, scale)
    assert shown["train_accuracy"] == model.score(data.X, data.y)
    assert shown["test_accuracy"] == model.score(data.X_test, data.y_test)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_unit_matters_only_without_the_fair_scale(seed):
    fair = Run.of(SIM, seed=seed).state
    grams = fair.but(unit="grams")
    assert np.array_equal(
        fair.voters.ranked(fair.data.X_all), grams.voters.ranked(grams.data.X_all)
    )
    assert grams.poll.ring == pytest.approx(fair.poll.ring * [1, 1000])
    assert set(fair.but(scale=False).poll.rows) != set(grams.but(scale=False).poll.rows)
    assert grams.but(scale=False).accuracies[1] < fair.accuracies[1]


@pytest.mark.parametrize("unit", ["grams", "kilograms"])
@pytest.mark.parametrize("scale", [True, False])
def test_the_ring_is_as_far_off_as_the_last_neighbour(scale, unit):
    state = Run.of(SIM, scale=scale, unit=unit, k=9).state
    poll, X = state.poll, state.data.X
    spread = X.std(axis=0) if scale else 1
    reach = np.sort(np.linalg.norm((X - poll.spot) / spread, axis=1))[8]
    assert np.linalg.norm((poll.ring - poll.spot) / spread, axis=1) == pytest.approx(reach)


def test_play_counts_up_to_the_test_accuracy():
    opening = Run.of(SIM)
    wrong = [run for run in opening.playing() if "Wrong" in run.scene.status]
    end = opening.send(Play())
    assert 1 - len(wrong) / end.state.tested == pytest.approx(end.scene.readouts["test_accuracy"])
    assert praises(end.scene.status)
    assert not praises(on_noise().send(Play()).scene.status)
    assert "nothing to test" in on_noise(holdout=0).send(Step()).scene.status


def test_wrong_labels_spoil_only_that_share_of_the_training_rows():
    true, muddled = (Run.of(SIM, wrong_labels=share).state.data for share in (0, 0.25))
    assert np.mean(true.y != muddled.y) == 0.25
    assert np.array_equal(true.y_test, muddled.y_test)


@pytest.mark.parametrize("level", range(1, 6))
def test_a_level_is_lost_by_checking_too_soon_and_can_still_be_mended(level):
    lost = Run.of_level(SIM, level).send(CHECK)
    assert lost.loss
    assert lost.send(*SIM.levels[level - 1].solution).now.won


@pytest.mark.parametrize("level", [1, 3, 4])
def test_the_test_score_is_kept_back_until_the_test_is_run(level):
    run = Run.of_level(SIM, level).send(*SIM.levels[level - 1].solution[:-1])
    assert run.scene.readouts["test_accuracy"] is None
    marks = [mark for panel in run.scene.panels for mark in panel.marks]
    assert not [mark for mark in marks if mark.part == "test_curve"]


def test_level_3_swaps_only_the_example_of_the_species_picked():
    run = Run.of_level(SIM, 3)
    before, after = run.state.chosen, run.send(Pick("examples", 144)).state.chosen
    assert after == (before[0], 144, before[2])


def test_a_dragged_ring_lands_on_the_nearest_of_its_own_species():
    run = Run.of_level(SIM, 3)
    data, before = run.state.data, run.state.chosen
    assert run.send(Drag("rings", 1, *data.X[144])).state.chosen == (before[0], 144, before[2])
    assert list(data.y[list(run.send(Drag("rings", 2, 35, 3)).state.chosen)]) == [0, 1, 2]


@pytest.mark.parametrize("start", [(38, 5.7), (55, 3.3), (35, 3.3), (55, 5.7), (44, 5.2)])
def test_level_1_is_won_by_moving_the_lines_as_it_says(start):
    moves = {"left.": (-1, 0), "right.": (1, 0), "down.": (0, -0.1), "up.": (0, 0.1)}
    run, lines = Run.of_level(SIM, 1), np.array(start)
    for _ in range(40):
        run = run.send(Drag("across", 0, *lines), Drag("up", 0, *lines), CHECK)
        if run.now.won:
            break
        lines = lines + moves[run.loss.split()[-1]]
    assert run.now.won


def test_level_2_gives_every_species_votes():
    run = Run.of_level(SIM, 2).send(*SIM.levels[1].solution)
    assert [int(n) for n in re.findall(r"\d+", plain(run.scene.status))] == [*run.state.poll.votes]


def test_level_4_ends_by_showing_the_test_curve_and_the_wrong_labels():
    entry = Run.of_level(SIM, 4)
    lost, won = entry.send(CHECK), entry.send(*SIM.levels[3].solution)
    assert len(won.scene.chart.marks) > len(lost.scene.chart.marks)
    assert "the 10 wrong labels" in won.scene.status


def test_level_5_shows_both_names():
    scene = Run.of_level(SIM, 5).send(*SIM.levels[4].solution).scene
    written = {mark.text for mark in scene.main[0].marks if isinstance(mark, Labels)}
    assert written == {"Grams say Gentoo", "Kilograms say Adélie"}
    assert "grams say Gentoo, and kilograms say Adélie" in plain(scene.status)


def test_five_neighbours_beat_one_and_match_the_good_rule_as_the_tour_and_the_key_say():
    five = Run.of(SIM)
    rule = five.send(Set("method", "rule"), *GOOD_RULE)
    assert five.state.but(k=1).accuracies[1] < five.state.accuracies[1] == rule.state.accuracies[1]


def test_level_4_advises_the_right_way_for_every_number():
    entry = Run.of_level(SIM, 4)
    runs = {k: entry.send(Set("k", k), CHECK) for k in range(1, 51)}
    good = [k for k, run in runs.items() if run.now.won]
    assert good == list(range(good[0], good[-1] + 1)) and len(good) >= 10
    for k in runs.keys() - good:
        assert runs[k].loss.endswith("Ask more." if k < good[0] else "Ask fewer.")
    train, test = plots.accuracy_by_k(entry.state.voters)
    assert train.argmax() == 0 and test[0] < 0.8


def test_level_5_names_the_measurement_to_mend():
    entry = Run.of_level(SIM, 5)
    assert "bill decides" in entry.send(Drag("star", 0, 50, 5500), CHECK).loss
    assert "mass decides" in entry.send(Drag("star", 0, 36, 3500), CHECK).loss


def test_the_answers_are_those_that_the_tour_explains():
    solved = solved_beats(SIM)
    answers = [touring.answer for touring in solved.values() if touring.beat.guess]
    assert answers == ["gentoo", "middle", "all", "most", "others"]


def test_no_sentence_has_a_formula():
    for sentence in SIM.text.sentences():
        assert not re.search("[=×÷√²Σ≤≥₁₂]", plain(sentence)), sentence


def test_wrong_labels_are_named_after_the_test_and_more_neighbours_outvote_them():
    one, many = (Run.of(SIM, wrong_labels=0.4, k=k).send(Play()).scene for k in (1, 15))
    assert "wrong labels" in one.hint
    assert many.readouts["test_accuracy"] > one.readouts["test_accuracy"] + 0.1
    assert "wrong labels" not in Run.of(SIM).send(Play()).scene.hint
