import math
import re
from itertools import islice

import numpy as np
import pytest
from scipy.optimize import minimize

from glassbox.checks.requiring import require_showable
from glassbox.checks.truth import require_true_sums
from glassbox.kit import Back, Contours, Drag, Play, Reset, Run, Set, Step, Tap, charts
from glassbox.ml import gradient_descent, landscapes
from glassbox.sims.roller_coaster.answers import answers
from glassbox.sims.roller_coaster.model import GLIMPSE, OPTIMIZERS
from glassbox.sims.roller_coaster.parks import PARKS, flat_spots, rates
from glassbox.sims.roller_coaster.sim import SIM
from glassbox.words.markup import plain


def ridden(**settings):
    return Run.of(SIM, **settings).send(Play())


def test_hills_have_one_global_and_two_local_minima():
    lowest, *others = (s for s in flat_spots("hills") if s.kind in ("global", "local"))
    assert lowest == pytest.approx((-0.8195, 0.1973, 0.94437, "global"), abs=5e-5)
    assert [spot.kind for spot in others] == ["local", "local"]
    assert [*others[0][:2], *others[1][:2]] == pytest.approx(
        [2.176, -0.277, 0.902, 0.913], abs=5e-4
    )


@pytest.mark.parametrize("name", PARKS)
def test_scipy_finds_the_same_minima(name):
    landscape = getattr(landscapes, name)
    minima = [spot[:2] for spot in flat_spots(name) if spot.kind in ("global", "local")]
    nearest = set()
    for guess in charts.grid(PARKS[name].area, 8):
        end = minimize(lambda p: landscape(*p)[0], guess, jac=lambda p: landscape(*p)[1:]).x
        distances = [math.dist(end, minimum) for minimum in minima]
        assert min(distances) < 1e-3
        nearest.add(np.argmin(distances))
    assert len(nearest) == len(minima)


@pytest.mark.parametrize(
    ("settings", "status", "words"),
    [
        ({}, "converged", "Trapped in a local minimum"),
        ({"optimizer": "momentum"}, "converged", "Settled in the global minimum"),
        ({"landscape": "saddle"}, "converged", "Stopped on a saddle point"),
        ({"landscape": "saddle", "start_y": 0.1}, "converged", "Settled in the global minimum"),
        ({"landscape": "rosenbrock", "optimizer": "adam"}, "converged", "Settled in the global"),
        ({"landscape": "rosenbrock"}, "capped", "Out of steps"),
        ({"start_x": -3, "learning_rate": 0.8}, "capped", "Still oscillating"),
        ({"learning_rate": 0.005}, "capped", "Out of steps"),
        ({"landscape": "ravine", "learning_rate": 0.8}, "diverged", "Flown off"),
        ({"race": True}, "finished", "Momentum won"),
        ({"race": True, "landscape": "saddle"}, "finished", "No winner"),
    ],
)
def test_endings_are_told_apart(settings, status, words):
    run = ridden(**settings)
    assert run.state.status == status
    assert plain(run.scene.status).startswith(words)
    require_showable(run, settings)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_highest_rate_never_leaves_the_hills(optimizer):
    for x, y in charts.grid(PARKS["hills"].area, 3).tolist():
        ride = Run.of(SIM, optimizer=optimizer, learning_rate=0.8, start_x=x, start_y=y).state
        assert ride.track.ending != "flown"


def test_a_change_mid_ride_keeps_the_past_and_applies_to_the_next_step():
    before = Run.of(SIM, landscape="bowl", start_x=3).steps(2)
    after = before.send(Set("learning_rate", 0.25), Step())
    assert after.state.track.x[:4] == pytest.approx([3, 2.4, 1.92, 0.96])
    assert after.send(Back()).scene.readouts == before.scene.readouts


def test_the_dotted_line_is_the_ride_that_follows():
    entry = Run.of(SIM, race=True).steps(3).send(Set("learning_rate", 0.2))
    for run in entry.playing():
        foreseen = [track.at(run.state.step) for track in entry.state.tracks]
        assert [*run.state.riding.now.balls.values()] == foreseen


def test_racers_ride_as_they_would_alone():
    for track in ridden(race=True).state.tracks:
        assert track.balls == ridden(optimizer=track.optimizer).state.track.balls


def test_the_start_moves_in_free_play_only():
    for event in (Drag("start", 0, -1.234, 2.0), Tap("map", -1.234, 2.0)):
        readouts = Run.of(SIM).steps(3).send(event, Step(), Reset()).scene.readouts
        assert (readouts["step"], readouts["x"], readouts["y"]) == (0, -1.23, 2.0)
        assert Run.of_level(SIM, 2).send(event).scene.readouts["x"] == -0.9


def test_contours_are_the_true_loss():
    contours = next(m for m in Run.of(SIM).scene.main[0].marks if isinstance(m, Contours))
    points = charts.grid(contours.extent, len(contours.values))
    assert contours.values.ravel() == pytest.approx([landscapes.hills(*p)[0] for p in points])


@pytest.mark.parametrize("thrown", [math.nan, math.inf, 1e200])
def test_edited_code_that_throws_the_ball_away_diverges(monkeypatch, thrown):
    monkeypatch.setattr(gradient_descent, "momentum_step", lambda *_: (thrown, thrown))
    run = ridden()
    assert run.state.status == "diverged"
    require_showable(run, thrown)


@pytest.mark.parametrize(
    ("level", "changes", "ending"),
    [
        (2, {}, "local"),
        (2, {"learning_rate": 0.5}, "oscillating"),
        (3, {}, "local"),
        (3, {"learning_rate": 0.005}, "creeping"),
        (3, {"learning_rate": 0.07}, "global"),
        (4, {}, "local"),
        (4, {"optimizer": "momentum"}, "local"),
        (5, {}, "local"),
        (5, {"optimizer": "momentum"}, "global"),
    ],
)
def test_near_misses_do_not_win(level, changes, ending):
    run = Run.of_level(SIM, level).send(*(Set(*change) for change in changes.items()), Play())
    assert run.state.ending == ending
    assert not run.now.won
    assert run.loss not in ("", SIM.text("lost.ended"), SIM.text("lost.limit"))


def test_level_1_has_no_momentum_and_ends_in_a_dip():
    state = Run.of_level(SIM, 1).send(Play()).state
    assert (state.track.optimizer, state.ending) == ("plain", "local")


def test_the_lesson_is_right():
    key = answers()
    assert [row[1] for row in key["starts"].rows] == [*["local minimum"] * 2, "global minimum"]
    assert [row[1] for row in key["rates"].rows] == [
        "out of steps",
        *["global minimum"] * 2,
        "flew off",
    ]
    _, results, steps, _ = zip(*key["momenta"].rows, strict=True)
    assert results == ("local minimum", *["global minimum"] * 3)
    assert steps[1] < steps[2] < steps[3]
    assert (*key["one"][:2], *key["two"][:2]) == pytest.approx((2.4, -0.6, 1.62, -0.78))
    assert plain(ridden(race=True, landscape="bowl").scene.status).startswith("Plain won")


@pytest.mark.parametrize(("rate", "flown"), [(0.05, False), (0.11, False), (0.115, True)])
def test_the_ravine_has_the_speed_limit_of_its_walls(rate, flown):
    track = Run.of(SIM, landscape="ravine", learning_rate=rate).state.track
    assert track.y[1] / track.y[0] == pytest.approx(1 - 18 * rate)
    assert track.x[1] / track.x[0] == pytest.approx(1 - 0.5 * rate)
    assert (track.ending == "flown") == flown


@pytest.mark.parametrize("race", [False, True])
def test_a_held_start_looks_a_bounded_way_ahead(race):
    opening = Run.of(SIM, landscape="rosenbrock", race=race)
    held = opening.send(Drag("start", 0, -1.0, 2.5, done=False))
    assert sum(track.last for track in held.state.tracks) <= GLIMPSE
    require_showable(held, "a held start")
    whole = opening.send(Drag("start", 0, -1.0, 2.5)).state.track
    assert whole.last > GLIMPSE
    assert whole.balls[:50] == held.state.track.balls[:50]
    for go_on in (Drag("start", 0, -1.0, 2.5), Step()):
        assert held.send(go_on).state.track.balls == whole.balls


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_hints_leave_a_locked_rate_alone(optimizer):
    entry = Run.of_level(SIM, 4).send(Set("optimizer", optimizer))
    for run in (*entry.playing(), *Run.of_level(SIM, 1).playing()):
        assert "rate" not in plain(run.scene.hint).split()
        assert "learning rate" not in plain(run.scene.hint)


def test_flat_ground_is_not_said_to_point_uphill():
    assert "zero" in plain(Run.of(SIM, landscape="bowl", start_x=0, start_y=0).scene.status)


@pytest.mark.parametrize(("optimizer", "name"), [("adam", "Adam"), ("rmsprop", "RMSprop")])
def test_arriving_by_another_optimizer_loses_the_escape_and_says_why(optimizer, name):
    end = Run.of_level(SIM, 4).send(Set("optimizer", optimizer), Play())
    assert end.loss == f"{name} got there, but this level asks for the Momentum optimizer."


@pytest.mark.parametrize(
    ("level", "name", "step"), [(2, "learning_rate", 0.005), (4, "momentum", 0.01)]
)
def test_raising_a_slider_until_the_dotted_line_ends_at_the_star_wins(level, name, step):
    run = Run.of_level(SIM, level)
    run = run.send(Set("optimizer", "momentum")) if level == 4 else run
    while (
        math.dist((run.state.track.x[-1], run.state.track.y[-1]), flat_spots("hills")[0][:2]) > 0.1
    ):
        run = run.send(Set(name, round(run.settings.number(name) + step, 3)))
    assert run.send(Play()).now.won


def test_the_express_names_its_optimizer_and_its_hint_wins():
    entry = Run.of_level(SIM, 5).send(Set("optimizer", "momentum"))
    assert "Momentum optimizer" in SIM.text.find("levels.express.goal")
    for momentum in (0.45, 0.5, 0.55):
        for rate in np.arange(200, 401, 5) / 1000:
            assert entry.send(Set("momentum", momentum), Set("learning_rate", rate), Play()).now.won


@pytest.mark.parametrize("landscape", PARKS)
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_advice_after_a_failed_ride_brings_the_ball_to_rest(landscape, optimizer):
    opening = Run.of(SIM, landscape=landscape, optimizer=optimizer)
    for rate in rates(opening.settings.values):
        end = opening.send(Set("learning_rate", rate), Play())
        if end.state.status == "converged":
            continue
        hint = plain(end.scene.hint)
        if other := re.search(r"Choose (\w+)", hint):
            end = end.send(Set("optimizer", other[1].lower()))
        advised = float(re.search(r"rate of (0\.\d+)", hint)[1])
        assert end.send(Reset(), Set("learning_rate", advised), Play()).state.status == "converged"


@pytest.mark.parametrize("landscape", ["ravine", "saddle"])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_working_adds_up_and_is_never_called_edited(landscape, optimizer):
    for rate in (0.05, 0.5):
        opening = Run.of(SIM, landscape=landscape, optimizer=optimizer, learning_rate=rate)
        for run in (opening, *islice(opening.playing(), 40)):
            require_true_sums(run)
            working = plain(" ".join(block.text for block in run.scene.tabs[0].blocks))
            assert "edited" not in working
            assert "/ √0 " not in working


def test_the_working_follows_an_edited_rule(monkeypatch):
    monkeypatch.setattr(gradient_descent, "momentum_step", lambda p, v, g, *_: (p - g / 7, g / 3))
    run = Run.of(SIM).steps(1)
    require_true_sums(run)
    assert all("edited" in block.text for block in run.scene.tabs[0].blocks[1:3])


def test_a_race_with_no_single_winner_is_a_dead_heat():
    assert "dead heat" in ridden(race=True, landscape="bowl", start_x=0, start_y=0).scene.status


@pytest.mark.parametrize("rate", [0.0001, 0.001, 0.005])
def test_the_advice_for_a_plain_ball_on_rosenbrock_works(rate):
    run = ridden(landscape="rosenbrock", learning_rate=rate)
    assert "Choose Adam, with a learning rate of 0.1." in plain(run.scene.hint)
    followed = run.send(Set("optimizer", "adam"), Set("learning_rate", 0.1), Play())
    assert followed.state.ending == "global"


def test_a_race_says_whose_the_readouts_are():
    scene = ridden(race=True, learning_rate=0.2).scene
    assert "Momentum won" in scene.status
    assert scene.labels["readouts.loss"] == "Plain’s loss"
    assert not ridden().scene.labels


def test_a_wild_ride_leaves_the_map_and_the_loss_readable():
    run = ridden(optimizer="momentum", learning_rate=0.8, momentum=0.95)
    trail = next(mark for mark in run.scene.main[0].marks if mark.part == "trail")
    assert trail.width == 1
    assert run.scene.chart.y.high < 2 * run.state.track.loss.max()
