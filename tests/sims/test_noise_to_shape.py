"""Noise to Shape's scores, drawings, verdicts, levels and tour."""

from functools import cache

import numpy as np
import pytest
from touring import solved_beats

from glassbox.engine.discovery import load_sim
from glassbox.engine.host import Host
from glassbox.kit import Back, Drag, Play, Press, Reset, Run, Set, Step, Stroke, Tap
from glassbox.kit.cache import forget_all
from glassbox.kit.specs import SettingError
from glassbox.ml import diffusion
from glassbox.openbox import editing
from glassbox.openbox.editing.swap import install
from glassbox.openbox.exercise import original_source
from glassbox.sims.noise_to_shape import levels, shapes, sky
from glassbox.sims.noise_to_shape.model import DOTS, TOP, knob_at
from glassbox.sims.noise_to_shape.view import scatter_scores
from glassbox.words.markup import plain, praises

SIM = load_sim("noise-to-shape")
UNTUNED = [10, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(11, 30))]
AGAIN = (Press("fresh"), Play())


def stroke(*points):
    return Stroke("sky", *zip(*points, strict=True))


def arc(height):
    return stroke(*((x, height * (1 - x * x)) for x in np.linspace(-1, 1, 30)))


SCRIBBLE = stroke(*np.random.default_rng(0).uniform(-1.1, 1.1, (25, 2)))
SHADING = stroke(*((0.3 * (-1) ** i, -0.3 + 0.02 * i) for i in range(30)))


@cache
def played(**settings):
    return Run.of(SIM, **settings).send(Play())


@cache
def level(number, *commands):
    return Run.of_level(SIM, number).send(*commands, Play())


def drawn(*strokes):
    return Run.of(SIM).send(Press("draw"), *strokes)


def scores(run):
    return run.scene.readouts["on_shape"], run.scene.readouts["coverage"]


def said(run):
    return plain(run.scene.status)


@pytest.mark.parametrize("seed", UNTUNED)
def test_the_default_run_makes_the_heart(seed):
    run = played(seed=seed)
    assert run.state.status == "finished"
    assert min(scores(run)) >= 0.9
    assert praises(run.scene.status)


@pytest.mark.full
@pytest.mark.parametrize("name", ["star", "spiral", "face"])
def test_the_other_shapes_are_learned(name):
    assert min(scores(played(shape=name, seed=10))) >= 0.8


def test_play_shows_every_level_of_three_flows_in_under_eight_seconds():
    pace = SIM.paces[SIM.default_pace]
    frames = [run.state for run in Run.of(SIM).playing(pace.unit)]
    flowing = [state.level for state in frames if state.stage in ("flowing", "landed")]
    assert flowing == [*range(TOP, -1, -1)] * 3
    assert len(frames) / pace.per_second < 8


def test_steps_and_frames_of_play_train_the_same_network():
    by_frames = Run.of(SIM).send(*[Step("frame")] * 55)
    assert by_frames.scene.readouts == Run.of(SIM).steps(51 + 12).scene.readouts


@pytest.mark.parametrize("name", ["heart", "star", "spiral", "face"])
def test_noise_an_untrained_network_and_blobs_score_low(name):
    untrained = Run.of(SIM, shape=name).send(Press("fresh"))
    fresh, outline = untrained.send(Drag("knob", 0, knob_at(TOP), 0)), untrained.state.wanted
    assert "Untrained" in said(untrained)
    random = np.random.default_rng(5)
    blobs = (random.normal(outline.mean(axis=0), width, (DOTS, 2)) for width in (0.1, 0.3, 0.6, 1))
    poor = [scores(fresh), scores(untrained), scatter_scores(outline)]
    for on_shape, coverage in (*poor, *(diffusion.scores(blob, outline) for blob in blobs)):
        assert on_shape < 0.3
        assert coverage < 0.45


def test_dots_on_one_spot_of_the_shape_cover_little():
    outline = Run.of(SIM).state.wanted
    on_shape, coverage = diffusion.scores(outline[[50] * DOTS], outline)
    assert (on_shape, coverage < 0.02) == (1, True)


@pytest.mark.parametrize(
    "strokes",
    [
        [stroke((1.4, 1.1))],
        [stroke((-1.5, -1), (1.5, 1))],
        [stroke((-1, -0.8), (-1, 0.8)), stroke((0.2, 0.5), (1.2, -0.5))],
        [arc(-0.8), stroke((-0.4, 0.6)), stroke((0.4, 0.6))],
    ],
    ids=["a dot", "a line", "two strokes", "a smile and two taps"],
)
def test_a_simple_drawing_is_learned(strokes):
    run = drawn(*strokes).send(Play())
    assert min(scores(run)) >= 0.85
    for each in strokes:
        assert diffusion.scores(run.state.flow.paths[0], np.array([[each.x[0], each.y[0]]]))[1] == 1


@pytest.mark.parametrize(("ink", "words"), [(SCRIBBLE, "random scatter"), (SHADING, "easy to hit")])
def test_a_scribble_trains_but_is_not_praised(ink, words):
    run = drawn(ink).send(Play())
    assert scores(run)[0] > scatter_scores(run.state.wanted).on_shape
    assert words in said(run)
    assert not praises(run.scene.status)


def test_a_blank_sky_cannot_be_played():
    run = drawn()
    assert not run.can_step
    assert run.send(Press("fresh")) is run
    assert run.send(arc(1)).can_step


def test_a_drawing_outlasts_reset_other_settings_and_a_link():
    run = drawn(arc(1), stroke((0, 0)))
    later = run.steps(2).send(Reset(), Set("seed", 4), Set("shape", "star"), Press("draw"))
    linked = Run.of(SIM, **run.settings.query)
    for other in (later, linked, run.send(Press("clear"), Back())):
        assert np.array_equal(other.state.shape.outline, run.state.shape.outline)


def test_a_stray_touch_does_not_throw_the_training_away():
    run = drawn(arc(1)).steps(2)
    touched = run.send(stroke((0, 0)))
    assert (touched.state.step, touched.settings.values) == (2, run.settings.values)
    assert "Press Reset" in said(touched)
    assert said(touched.steps(1)) == said(run.steps(1))
    assert len(touched.send(Reset(), stroke((0, 0))).state.shape.strokes) == 2


def test_a_pen_that_leaves_the_sky_draws_nothing_along_its_edge():
    run = drawn(stroke((0, 1), (sky.X.high, 1), (sky.X.high, 0), (sky.X.high, -1), (0, -1)))
    assert [np.ptp(piece[:, 1]) for piece in run.state.shape.strokes] == [0, 0]


def test_new_noise_sets_play_going_only_once_there_is_no_training_left():
    for run in (Run.of(SIM), Run.of(SIM).steps(3)):
        tried = run.send(Press("fresh"))
        assert not run.scene.actions[0].plays
        assert (tried.state.step, tried.state.level, tried.can_step) == (run.state.step, 0, True)
    assert played().scene.actions[0].plays


@pytest.mark.parametrize("noise", [1, 5, 20, TOP])
def test_arrows_that_are_spoken_of_can_be_seen(noise):
    run = played().send(Drag("knob", 0, knob_at(noise), 0))
    (arrows,) = (mark for mark in run.scene.main[0].marks if mark.part == "arrows")
    long = np.hypot(arrows.x1 - arrows.x0, arrows.y1 - arrows.y0) > 0.08
    assert "Arrows" in said(run)
    assert np.sum(long & (arrows.opacity > 0.4)) > 30


def test_the_sum_for_a_finished_dot_shows_it_move():
    hop = next(tab for tab in played().scene.tabs if tab.id == "maths").shown[2]
    numbers = plain(hop.text).splitlines()[1].split()
    assert numbers[0] != numbers[-1]


def test_the_pen_on_the_track_moves_the_knob_and_leaves_no_ink():
    run = drawn(arc(1))
    moved = run.send(stroke((-0.5, -1.45), (0, -1)))
    assert (moved.state.level, moved.settings.values) == (TOP // 2, run.settings.values)


def test_the_ink_runs_out():
    run = drawn(*[SCRIBBLE] * 20)
    assert "out of ink" in said(run)
    assert len(run.state.shape.outline) < 1.1 * shapes.MOST_IN_AN_OUTLINE


@pytest.mark.parametrize("code", ["xyz", "808", "-8080", "8080-", "8080--8080", "8080" * 500])
def test_a_damaged_drawing_is_refused(code):
    with pytest.raises(SettingError):
        Run.of(SIM, shape="own", drawing=code)


def test_the_knob_rewinds_and_play_flows_on_without_training():
    end = played()
    rewound = end.send(Drag("knob", 0, knob_at(30), 0))
    assert (rewound.state.level, scores(rewound)[0] < 0.2) == (30, True)
    assert end.send(Tap("sky", knob_at(30), -1.45)).scene.readouts == rewound.scene.readouts
    assert rewound.send(Play()).scene.readouts == end.scene.readouts


def test_new_noise_gives_other_dots_and_the_gold_dot_lands_on_the_heart():
    end = played()
    again = end.send(*AGAIN)
    assert not np.allclose(again.state.flow.paths[0], end.state.flow.paths[0])
    assert min(scores(again)) >= 0.9
    path = sky.gold_path(end.state.flow, end.state.gold)
    assert tuple(path[TOP]) == end.state.gold
    assert diffusion.scores(path[:1], end.state.wanted)[0] == 1


def test_few_examples_are_memorized_and_the_advice_works():
    run = level(2, Set("examples", 8))
    assert "Memorized" in said(run)
    assert diffusion.scores(run.state.flow.paths[0], run.state.shape.examples)[0] > 0.9
    assert min(scores(played(examples=150))) > 0.9


@pytest.mark.parametrize("prompt", shapes.PROMPTS)
def test_guidance_trades_variety_for_obedience(prompt):
    run = played(shape="pair").send(Set("prompt", prompt))
    none, plainly, more, most = (run.send(Set("guidance", g)).scene.readouts for g in (0, 1, 3, 8))
    assert none["obeyed"] == pytest.approx(0.5, abs=0.1)
    assert none["obeyed"] < plainly["obeyed"] < more["obeyed"] < most["obeyed"]
    assert most["coverage"] < plainly["coverage"] - 0.3


@pytest.mark.parametrize(
    ("number", "commands", "reason"),
    [
        (1, (), "Raise Hops"),
        (2, (), "too many examples"),
        (3, (arc(1),), "add ink on that side"),
        (3, (stroke((-1, 0), (-0.5, 0)),), "add ink on the right"),
        (4, (), "Raise the guidance"),
        (5, (stroke((0, 0)),), "too small"),
        (5, (arc(1),), "short of 70%"),
    ],
)
def test_a_level_is_lost_with_its_reason(number, commands, reason):
    assert reason in plain(level(number, *commands).loss)


@pytest.mark.parametrize(
    ("number", "setting", "best", "beyond", "reason"),
    [(1, "hops", 3, 4, "fewer hops"), (4, "guidance", 3, 6, "Lower the guidance")],
)
def test_a_live_setting_wins_only_when_put_to_the_test(number, setting, best, beyond, reason):
    passing = level(number).send(Set(setting, best))
    assert not passing.now.won
    assert not passing.loss
    assert "New noise" in said(passing)
    assert reason in plain(passing.send(Set(setting, beyond), *AGAIN).loss)
    for _ in range(3):
        passing = passing.send(Press("fresh")).steps(TOP)
        assert passing.level.won(passing.state)


def test_three_hops_are_the_fewest_by_a_margin():
    two, three = (scores(level(1).send(Set("hops", hops)))[0] for hops in (2, 3))
    assert two + 0.1 < levels.ROUGHLY < three - 0.1


def test_a_line_drawn_by_a_shaky_hand_wins_the_last_level():
    x = np.linspace(-0.9, 0.9, 30)
    run = level(5, stroke(*zip(x, 0.4 * x + 0.025 * np.sin(5 * x), strict=True)))
    assert scores(run)[0] > levels.IN_TWO_HOPS + 0.1


def test_a_line_halfway_up_the_sky_wins_the_last_level_and_is_not_belittled():
    run = level(5, stroke((0, 0), (0, (sky.CEILING - sky.FLOOR) / 2 - 0.05)))
    assert run.now.won
    assert "scatter" not in said(run)


@pytest.fixture
def edited():
    def run_with(old, new):
        source, host = original_source(diffusion), Host(SIM)
        assert old in source
        host.run = Run.of(SIM)
        editing.run(host, {diffusion.__name__: source.replace(old, new)})
        return host.run

    yield run_with
    install([])
    forget_all()


def test_an_edited_network_still_trains(edited):
    run = edited('np.maximum(hidden @ w["w2"] + w["b2"], 0)', 'np.tanh(hidden @ w["w2"] + w["b2"])')
    end = run.send(Play())
    assert min(scores(end)) > 0.85
    install([])
    assert end.scene.readouts["loss"] != played().scene.readouts["loss"]


def test_an_exploding_edit_ends_as_diverged(edited):
    run = edited("ETA * (1 - step / STEPS)", "1e20").send(Play())
    assert (run.state.status, said(run)[:8]) == ("diverged", "Diverged")


def test_what_the_tour_says_is_so():
    beats = {name: touring.run.state for name, touring in solved_beats(SIM).items()}
    outline = beats["flow"].wanted

    def aim(state, level, targets):
        """The mean cosine between the arrows near the heart and the ways to their targets."""
        nodes = sky.NODES[np.hypot(*sky.NODES.T) < 1.4]
        arrows, ways = -state.guess.noise_in(nodes, level), targets(nodes) - nodes
        return np.mean((arrows * ways).sum(axis=1) / np.hypot(*arrows.T) / np.hypot(*ways.T))

    def moved_back(state):
        dots = next(m for m in SIM.tour.view(state).main[0].marks if m.part == "practice")
        return diffusion.scores(np.column_stack([dots.x, dots.y]), outline)[0]

    def middle(_):
        return outline.mean(axis=0)

    def nearest(nodes):
        return outline[np.linalg.norm(nodes[:, None] - outline, axis=2).argmin(axis=1)]

    assert aim(Run.of(SIM).state, sky.TRAINING_LEVEL, nearest) < 0.2
    assert aim(beats["arrows"], sky.TRAINING_LEVEL, nearest) > 0.4
    assert moved_back(beats["arrows"]) < 0.5 < 0.8 < moved_back(beats["practise"])
    assert aim(beats["knob"], TOP, middle) > 0.9
    assert aim(beats["knob"], 16, nearest) > 0.7
    assert aim(beats["knob"], 16, middle) < 0.5
    assert sky.gold_path(beats["one_dot"].flow, beats["one_dot"].gold)[0, 0] > 0.4
    assert min(beats["flow"].scores[:2]) > 0.9
    assert np.median(np.hypot(*(beats["one_hop"].flow.paths[0] - middle(0)).T)) < 0.4


def test_a_lost_level_gives_its_target():
    assert "short of 40%" in level(1).loss


def test_the_film_tells_a_hop_in_flight_from_one_that_has_landed(monkeypatch):
    def captions(hops):
        return Run.of(SIM, hops=hops).send(Press("fresh")).scene.tabs[0].blocks[1].marks[1].text

    assert list(captions(1)) == ["noise 40", "mid-hop", "mid-hop", "noise 0"]
    assert list(captions(TOP)) == ["noise 40", "noise 22", "noise 12", "noise 0"]

    def with_a_stop_at_12(guess, dots, hops):
        return np.array([dots - guess(dots, TOP) - guess(dots, 12)] * (TOP + 1))

    monkeypatch.setattr(diffusion, "sample", with_a_stop_at_12)
    assert list(captions(1)) == ["noise 40", "mid-hop", "noise 12", "noise 0"]
