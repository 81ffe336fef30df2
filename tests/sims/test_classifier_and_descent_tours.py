"""What the tours' sentences claim, where the contract cannot see it."""

import numpy as np
import pytest
from touring import at, solved

from glassbox.engine.tour_frame import tour_frame
from glassbox.engine.touring import MARKER, Move
from glassbox.kit import Drag, Pick, Set, Step
from glassbox.ml import landscapes
from glassbox.sims.logistic_regression_steps import loop
from glassbox.sims.logistic_regression_steps.sim import SIM as LOGISTIC
from glassbox.sims.roller_coaster.parks import flat_spots
from glassbox.sims.roller_coaster.sim import SIM as COASTER
from glassbox.sims.roller_coaster.tour import WAYS
from glassbox.sims.sorting_machine.sim import SIM as SORTER
from glassbox.words.markup import plain


def said(touring):
    return plain(tour_frame(touring, touring.run.settings).scene.status)


def test_the_three_ways_lead_along_down_and_up():
    entry = at(COASTER, "fog")
    ball = entry.run.state.ball
    rise = {way: np.dot(WAYS[way], (ball.grad_x, ball.grad_y)) / ball.steepness for way in WAYS}
    assert rise == pytest.approx({"along": 0, "down": -1, "up": 1}, abs=0.1)
    assert solved(entry).answer == "down"


def test_the_ball_is_trapped_in_the_labelled_dip_until_it_keeps_its_speed():
    dip = flat_spots("hills")[2]
    assert dip.kind == "local"
    assert solved(at(COASTER, "trap")).answer == pytest.approx(dip[:2], abs=0.02)
    rolled = solved(at(COASTER, "speed"))
    track = rolled.run.state.track
    assert rolled.answer == "global"
    path = np.linspace((track.x[3], track.y[3]), (track.x[4], track.y[4]))
    assert np.hypot(*(path - dip[:2]).T).min() < 0.2
    assert np.diff([landscapes.hills(*point)[0] for point in path]).max() > 0


def test_whatever_momentum_ends_the_beat_leaves_the_ball_in_the_same_dip():
    entry, dip = at(COASTER, "momentum"), flat_spots("hills")[2]
    tried = [entry.send(Set("momentum", share / 100)) for share in range(10, 96)]
    ends = [touring.run.state.track.balls[-1] for touring in tried if touring.is_done]
    assert len(ends) > 40
    assert all((ball.x.p, ball.y.p) == pytest.approx(dip[:2], abs=0.02) for ball in ends)


def test_the_penguin_that_is_got_wrong_teaches_far_more():
    entry = at(LOGISTIC, "mistakes")
    model = entry.run.state.model
    assert ((loop.chances(model, model.X[2:4]) >= 0.5) == model.y[2:4]).tolist() == [True, False]
    first = loop.learn(model, 1, 1)
    second = loop.learn(first, 1, 1)
    assert np.hypot(*(second.w - first.w)) > 4 * np.hypot(*(first.w - model.w))
    assert solved(entry).answer == "second"


def test_each_stage_has_its_sentence():
    entry = at(LOGISTIC, "stages")
    for steps in range(5):
        assert f"{steps + 1} · " in said(entry.send(*[Step()] * steps))


def test_the_border_is_not_shown_before_the_guess_and_has_chinstraps_on_its_right():
    entry = at(LOGISTIC, "border")
    assert not entry.run.state.model.w.any()
    done = solved(entry)
    bill, flipper = done.answer
    asked = [done.run.send(Drag("newcomer", 0, bill + more, flipper)) for more in (-2, 0, 2)]
    left, on, right = (run.state.answer.y_hat for run in asked)
    assert left < 0.4 < 0.6 < right
    assert on == pytest.approx(0.5, abs=0.01)


def test_the_mystery_penguin_is_a_held_out_chinstrap_and_the_model_says_so():
    assert solved(at(LOGISTIC, "mystery")).answer == "chinstrap"
    assert solved(at(LOGISTIC, "ask")).run.state.answer.y_hat > 0.5


def test_no_threshold_avoids_both_mistakes():
    assert solved(at(SORTER, "filter")).answer == "both"
    strict = solved(at(SORTER, "stricter"))
    assert (strict.answer, strict.run.state.now.counts["fn"]) == ("more", 0)
    entry = at(SORTER, "offer")
    tried = [entry.send(Drag("threshold", 0, cut / 100, 0)) for cut in range(101)]
    assert min(touring.run.state.now.counts["fn"] for touring in tried if touring.is_done) > 1


def test_the_lazy_filter_catches_nothing_and_is_more_accurate():
    entry = at(SORTER, "lazy")
    usual, lazy = entry.run.state.now, solved(entry).run.state.now
    assert lazy.counts == {"tn": 95, "fp": 0, "fn": 5, "tp": 0}
    assert usual.measures["accuracy"] < lazy.measures["accuracy"]


def test_the_first_card_is_a_false_positive_and_a_wrong_bin_is_explained():
    assert solved(at(SORTER, "names")).answer == "fp"
    entry = at(SORTER, "sort")
    assert tour_frame(entry, entry.run.settings).tour.spot is None
    assert said(entry.send(Pick("bins", 0))).startswith("Not that bin: the filter predicted “spam”")


def written(touring):
    marks = tour_frame(touring, touring.run.settings).scene.main[-1].marks
    return " ".join(str(getattr(mark, "text", "")) for mark in marks)


def test_the_tour_claims_no_first_tries_for_the_learner():
    picture = written(solved(at(SORTER, "sort").send(Pick("bins", 0))))
    assert "All 4 sorted" in picture
    assert not any(claim in picture for claim in ("first try", "✓", "↻"))


def test_our_filter_is_judged_at_the_line_that_its_bar_names():
    entry = at(SORTER, "lazy")
    accuracy = entry.run.send(Set("threshold", 0.5)).state.now.measures["accuracy"]
    assert f"back at 0.5: {accuracy:.0%}" in written(entry)


def test_the_loss_of_the_ringed_penguin_is_drawn_at_its_stage():
    before = at(LOGISTIC, "stages").send(Step(), Step())
    model = before.run.state.model
    row = before.run.state.visit.row
    assert model.y[row] == 1
    assert "loss" not in written(before)
    assert f"loss {-np.log(loop.chances(model, model.X[row])):.2f}" in written(before.send(Step()))


def test_midway_between_the_two_kinds_is_a_right_guess_at_the_border():
    placed = at(LOGISTIC, "border").send(Drag(MARKER, 0, 44.9, 195), Move("guess"), Move("finish"))
    assert said(placed).endswith("the surer it is.")


def test_the_score_is_a_sum_that_adds_up_and_the_update_shrinks_the_loss():
    entry = at(LOGISTIC, "stages")
    assert "bill 2.5 + flipper 0.0 − a fixed 0.5 = 2.0." in said(entry.send(Step()))
    done = solved(entry)
    model = done.run.state.model
    loss = -np.log(loop.chances(model, model.X[model.last.row]))
    assert loss < 0.12
    assert f"loss 0.13 → {loss:.2f}" in written(done)


def test_the_stricter_line_stops_at_the_lowest_spam():
    state = solved(at(SORTER, "stricter")).run.state
    assert state.threshold == state.scores[state.now.actual == 1].min()
