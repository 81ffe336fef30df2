from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import linregress

from glassbox.checks.requiring import require_showable
from glassbox.checks.truth import require_true_sums
from glassbox.data.table import Column, Table
from glassbox.kit import Back, Boxes, Drag, Pick, Play, Press, Remove, Reset, Run, Set, Step, Tap
from glassbox.kit.cache import forget_all
from glassbox.ml import elastic_line as line
from glassbox.sims.stretchy_rope.answers import answers
from glassbox.sims.stretchy_rope.plots import bowl_panel, end_pulls
from glassbox.sims.stretchy_rope.sim import SIM, pull
from glassbox.words.markup import plain


def on_table(x, y, **settings):
    table = Table("mine", (Column.of_numbers("a", x), Column.of_numbers("b", y)))
    form = replace(SIM.form, rows=SIM.rows.with_own(table))
    chosen = {"dataset": "own", "features": "a", "target": "b", **settings}
    return Run.open(SIM, form.read(chosen))


def on_points(x, y):
    settings = Run.of(SIM).settings
    rows = np.reshape(x, (-1, 1)).astype(float), np.array(y, dtype=float)
    return Run.open(SIM, settings.with_data(settings.data.with_rows(*rows)))


def assert_least_squares(run):
    data, readouts = run.settings.data, run.scene.readouts
    fit = linregress(data.X[:, 0], data.y)
    assert run.state.status == "converged"
    assert readouts["slope"] == pytest.approx(fit.slope, rel=1e-5, abs=0)
    assert readouts["intercept"] == pytest.approx(fit.intercept, rel=1e-4, abs=0)
    assert readouts["r2"] == pytest.approx(fit.rvalue**2)


@pytest.mark.parametrize("dataset", ["stall", "freezer", "heatwave", "penguins"])
def test_the_rope_settles_on_least_squares(dataset):
    assert_least_squares(Run.of(SIM, dataset=dataset).send(Play()))


@pytest.mark.parametrize(
    ("rows", "x_start", "x_unit", "y_start", "y_unit"),
    [
        (2, 0, 1, 0, 1),
        (30, 2000, 5, 0, 0.001),
        (2000, 0, 1e-4, 500_000, 90_000),
        (50, 1.7e9, 3600, 1e6, 0.01),
    ],
)
def test_any_units_give_least_squares(rows, x_start, x_unit, y_start, y_unit):
    random = np.random.default_rng(rows)
    x = random.lognormal(size=rows)
    y = 2 * x + 5 + random.normal(size=rows)
    assert_least_squares(on_table(x_start + x_unit * x, y_start + y_unit * y).send(Play()))


@pytest.mark.parametrize("error", ["squared", "absolute"])
def test_points_on_a_line_are_fitted_exactly(error):
    run = on_table([1, 2, 3, 7], [3, 5, 7, 15], error=error).send(Play())
    assert run.state.status == "converged"
    assert run.scene.readouts["slope"] == pytest.approx(2, abs=1e-4)


def test_every_start_and_every_edit_ends_at_least_squares():
    run = Run.of(SIM)
    edits = Drag("points", 0, 30, 20), Tap("rope", 12, 140), Remove("points", 3), Press("outlier")
    for change in (*pull(150, 0), *edits):
        run = run.send(Step(), change, Play())
        assert_least_squares(run)
    assert len(run.send(Reset()).settings.data.y) == 11


def test_dragging_one_end_leaves_the_other_and_keeps_the_record():
    good = Run.of(SIM).send(*pull(40, 120))
    worse = good.send(Drag("rope", 1, 0, 60))
    assert worse.state.ends == pytest.approx([40, 60])
    assert worse.state.record == good.state.error < worse.state.error
    assert plain(worse.scene.status).startswith("More stretch")
    assert "right end, upward" in worse.scene.hint


def test_the_arrows_are_the_gradient_for_each_end():
    def error(left, right):
        return Run.of(SIM).send(*pull(left, right)).state.error

    slopes = [error(60.5, 70) - error(59.5, 70), error(60, 70.5) - error(60, 69.5)]
    assert -2 * end_pulls(Run.of(SIM).send(*pull(60, 70)).state) == pytest.approx(slopes)


@pytest.mark.parametrize(
    ("x", "y", "status", "words"),
    [
        ([], [], "no_points", "No points"),
        ([20], [50], "one_point", "Only one point"),
        ([20.1] * 3, [30, 50, 90], "same_x", "All points have the same x"),
        ([15, 20, 30], [40.1] * 3, "converged", "Settled flat"),
    ],
)
@pytest.mark.parametrize("error", ["squared", "absolute"])
def test_awkward_points_are_named_and_can_be_mended(x, y, status, words, error):
    run = on_points(x, y).send(Set("error", error), Set("best_lines", True), Play())
    assert run.state.status == status
    assert plain(run.scene.status).startswith(words)
    assert (run.scene.readouts["r2"] is None) == (len(set(y)) < 2)
    require_showable(run.send(*pull(10, 90), Pick("points", 0)), words)
    assert run.send(Press("add"), Press("add"), Play()).state.status == "converged"


@pytest.mark.parametrize(
    "force", [lambda pulls, x, pivot: (-pulls.sum(), 9), lambda *_: (np.nan, 0)]
)
def test_edited_forces_can_snap_the_rope(monkeypatch, force):
    monkeypatch.setattr(line, "forces", force)
    run = Run.of(SIM).send(*pull(10, 20), Play())
    assert run.state.status == "diverged"
    require_showable(run, "snapping")


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_just_pressing_play_does_not_win(level):
    assert not Run.of_level(SIM, level).send(Play()).now.won


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
@pytest.mark.parametrize(("dx", "dy"), [(0.3, 2), (0.3, -2), (-0.3, 2), (-0.3, -2)])
def test_solutions_survive_a_shaky_hand(level, dx, dy):
    moves = [
        replace(move, x=move.x + dx, y=move.y + dy) if isinstance(move, Drag) else move
        for move in SIM.levels[level - 1].solution
    ]
    assert Run.of_level(SIM, level).send(*moves).now.won


def test_the_lever_and_the_pivot_need_opposite_places():
    lever, pivot = (SIM.levels[n].solution for n in (2, 3))
    assert not Run.of_level(SIM, 3).send(*pivot).now.won
    assert not Run.of_level(SIM, 4).send(*lever).now.won


def test_least_squares_cannot_win_the_last_level():
    ends = Run.of(SIM, dataset="freezer").send(Play()).state.ends
    assert not Run.of_level(SIM, 5).send(*pull(*ends)).now.won


def test_levels_keep_their_points():
    for level in (2, 3):
        run = Run.of_level(SIM, level)
        assert run.send(Tap("rope", 20, 20), Remove("points", 0), Press("add")) is run


def test_the_lesson_is_right():
    key = answers()
    clean, middle, *edges = (row[1:] for row in key["outliers"].rows)
    assert middle[0] == pytest.approx(clean[0], abs=0.01)
    assert middle[1] < clean[1] - 5
    assert all(edge[0] < clean[0] / 2 for edge in edges)
    squared, absolute = (row[1:] for row in key["errors"].rows)
    assert abs(absolute[0] - clean[0]) < abs(squared[0] - clean[0]) / 3
    assert absolute[2] > squared[2]
    r = Run.of(SIM, dataset="freezer").send(Play()).state.residuals
    assert np.sum(r[6:8] ** 2) > np.sum(r**2) / 2
    assert key["curve"]["r2"] < 0.1
    r = Run.of(SIM, dataset="heatwave").send(Play()).state.residuals
    assert max(r[0], r[-1]) < 0 < r[3:7].min()


def test_absolute_error_ignores_distance_but_not_leverage():
    def slope(run):
        return run.send(Play()).state.rope.slope

    run = Run.of(SIM, dataset="freezer", error="absolute")
    assert slope(run.send(Drag("points", 6, 25.2, 0))) == pytest.approx(slope(run), abs=0.02)
    assert slope(on_table([1, 2, 3, 4, 50], [1, 2, 3, 4, -50], error="absolute")) < 0


@pytest.mark.parametrize("error", ["squared", "absolute"])
def test_points_on_one_line_have_a_least_error_of_zero(error):
    run = Run.of(SIM, error=error).send(*[Remove("points", 0)] * 8)
    assert "Least possible: 0." in run.scene.chart.description
    assert "through every point" in plain(run.send(Play()).scene.status)


def test_the_outliers_level_needs_a_steeper_rope_than_least_squares():
    level = Run.of_level(SIM, 5)
    x, y = level.state.points[:2]
    posts, slope = level.state.stage.posts, linregress(x, y).slope
    assert not level.send(*pull(*(np.median(y - slope * x) + slope * posts))).now.won
    normal_days = np.polyfit(x[y > 20], y[y > 20], 1)
    assert level.send(*pull(*np.polyval(normal_days, posts))).now.won


@pytest.mark.parametrize(
    ("level", "words", "moves"),
    [
        (1, "left end to the very top", pull(150, 0)),
        (3, "bottom right", [Drag("points", 0, 33, 5)]),
        (3, "top left", [Drag("points", 0, 11, 145)]),
        (4, "very top", [Drag("points", 0, 22, 150)]),
        (4, "bottom", [Drag("points", 0, 22, 0)]),
    ],
)
def test_every_reading_of_a_hint_wins_even_after_a_false_start(level, words, moves):
    run = Run.of_level(SIM, level).send(Play())
    assert "Drag" in run.loss
    assert words in run.scene.hint
    ready = run.send(*moves)
    assert not ready.loss
    assert "Press Play" in ready.scene.hint
    assert ready.send(Play()).now.won


def test_following_the_arrows_until_they_vanish_wins():
    run = Run.of_level(SIM, 2)
    for _ in range(300):
        arrows = next(mark for mark in run.scene.main[0].marks if getattr(mark, "arrow", False))
        if not arrows.opacity.any():
            break
        run = run.send(
            *pull(*(run.state.ends + arrows.opacity * np.sign(end_pulls(run.state)) / 2))
        )
    assert run.now.won


@pytest.mark.parametrize("level", [2, 5])
def test_letting_go_loses_a_level_for_hands(level):
    run = Run.of_level(SIM, level).send(Step(), *SIM.levels[level - 1].solution)
    assert "You let go" in run.loss
    assert "!" not in run.scene.status


def test_tiny_moves_and_exact_fits_read_truly():
    run = Run.of(SIM).send(*pull(20, 30))
    assert "No change" in run.send(Drag("rope", 1, 0, 30)).scene.status
    require_true_sums(run.send(Drag("rope", 1, 0, 30.0001)))
    for y in ([3, 5, 7, 15], [1, 2, 3, 7]):
        require_true_sums(on_table([1, 2, 3, 7], y).send(Play(), Pick("points", 0)))


def test_back_brings_added_points_back_after_other_data():
    added = Run.of(SIM).send(Press("outlier"))
    for change in (Set("dataset", "freezer"), Set("seed", 1)):
        assert added.send(change, Back()).settings.data is added.settings.data
    assert added.send(Set("loose", "one")).settings.data is added.settings.data


def test_the_bowl_and_the_words_follow_an_edited_error(monkeypatch):
    monkeypatch.setattr(line, "squared_error", line.absolute_error)
    run = Run.of(SIM, dataset="freezer")
    bowl, (x, y) = bowl_panel(run.state).marks[0], run.state.points[:2]
    misses = y - y.mean() - bowl.x[:, None] * (x - x.mean())
    assert bowl.y == pytest.approx(np.abs(misses).sum(axis=1))
    assert "changed which line is best" in run.send(*pull(41, 117)).scene.status


def test_the_last_question_says_how_to_get_its_number():
    lesson = (SIM.text.folder / "lesson.md").read_text("utf-8")
    assert "Set Error back to Squared" in lesson
    fresh = Run.of(SIM, dataset="heatwave").send(Play())
    assert answers()["curve"] == pytest.approx(fresh.scene.readouts)


def given_way(run):
    return [n for n, block in enumerate(run.scene.tabs[0].blocks) if "Your code" in block.text]


@pytest.mark.parametrize(
    ("function", "edited", "error", "formulas"),
    [
        ("predict", lambda rope, x: rope.height + 0 * x, "squared", [0]),
        ("squared_error", line.absolute_error, "squared", [1, 4]),
        ("absolute_error", lambda r: float(np.abs(r).mean()), "absolute", [1]),
        ("forces", lambda pulls, x, pivot: (np.nan, 0), "absolute", [2]),
        ("r_squared", lambda r, y: 0.5, "squared", [3]),
    ],
)
def test_only_the_formulas_that_edited_code_departs_from_give_way(
    monkeypatch, function, edited, error, formulas
):
    monkeypatch.setattr(line, function, edited)
    forget_all()
    run = Run.of(SIM, dataset="penguins", holdout=0.2, error=error)
    assert given_way(run.send(Drag("rope", 0, 0, 3))) == formulas
    forget_all()


@pytest.mark.parametrize("error", ["squared", "absolute"])
@pytest.mark.parametrize(("start", "unit"), [(0, 1e-6), (1e9, 1), (0, 1e9)])
def test_no_formula_gives_way_to_the_original_code(error, start, unit):
    x = np.arange(20.0)
    for y in (x, np.sin(x)):
        opening = on_table(start + x, start + unit * y, error=error, holdout=0.2)
        assert not any(map(given_way, [opening, *opening.playing()][::9]))


@pytest.mark.parametrize("level", [3, 4])
def test_a_level_about_the_loose_point_does_not_open_looking_won(level):
    readouts, facts = Run.of_level(SIM, level).scene.readouts, SIM.levels[level - 1].facts
    assert readouts["slope"] > facts.get("slope", 0)
    assert readouts["sse"] < facts.get("sse", np.inf)


def test_the_bars_stay_in_proportion_when_the_rope_is_far_off():
    run = Run.of(SIM).send(Drag("rope", 0, 0, 150), Drag("rope", 1, 0, 0))
    bars = [mark for mark in run.scene.chart.marks if isinstance(mark, Boxes)][1::2]
    _, now, record, least = (float(np.ravel(bar.x1)[0]) for bar in bars)
    assert now == 1
    assert record == pytest.approx(run.state.record / run.state.error)
    assert least == pytest.approx(run.state.least / run.state.error)


@pytest.mark.parametrize("error", ["squared", "absolute"])
def test_the_arch_is_pointed_out_once_the_rope_has_settled_on_it(error):
    assert "arch" in Run.of(SIM, dataset="heatwave", error=error).send(Play()).scene.hint
    assert "arch" not in Run.of(SIM, error=error).send(Play()).scene.hint


def test_a_rope_that_rests_just_above_the_least_absolute_error_does_not_claim_it():
    run = Run.of(SIM, error="absolute").send(Play())
    assert run.state.error > run.state.least
    assert "about the least" in run.scene.status
