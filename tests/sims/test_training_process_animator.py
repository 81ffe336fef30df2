from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler
from touring import at, solved

from glassbox.checks.truth import require_true_sums
from glassbox.data.table import Column, Table
from glassbox.engine.tour_frame import tour_frame
from glassbox.kit import Contours, Play, Run, Set, Step, charts
from glassbox.ml import linear_regression as linear
from glassbox.sims.training_process_animator.plots import path_panel
from glassbox.sims.training_process_animator.sim import SIM
from glassbox.words.markup import plain


def ending(**settings):
    return Run.of(SIM, **settings).send(Play()).state


@pytest.mark.parametrize("dataset", ["students", "penguins"])
def test_learning_rates_end_as_the_lesson_says(dataset):
    ends = {r: ending(learning_rate=r, dataset=dataset) for r in (0.02, 0.1, 0.5, 0.9, 1.0, 1.05)}
    assert [end.status for end in ends.values()] == [*["converged"] * 4, "bouncing", "diverged"]
    assert ends[0.5].history.now.iteration == 1
    assert ends[0.1].history.now.iteration == ends[0.9].history.now.iteration
    slower = 4 if dataset == "students" else 3  # On a table, 0.02 uses up all its iterations.
    assert ends[0.02].history.now.iteration > slower * ends[0.1].history.now.iteration
    assert ends[1.0].history.now.iteration == 200
    errors = [[row.train_mse for row in ends[rate].history.records] for rate in (0.1, 0.9)]
    assert errors[0] == pytest.approx(errors[1])


@pytest.mark.parametrize("start", ["zero", "steep", "falling"])
def test_every_start_ends_at_the_least_squares_line(start):
    end = ending(start=start)
    data = end.settings.data
    model = LinearRegression().fit(StandardScaler().fit_transform(data.X), data.y)
    assert (end.history.now.w, end.history.now.b) == pytest.approx(
        (model.coef_[0], model.intercept_), abs=0.01
    )


def test_students_are_as_described():
    data = Run.of(SIM).settings.data
    assert (len(data.y), len(data.y_test)) == (30, 10)
    assert 1 <= data.X.min() < data.X.max() <= 9
    assert np.std(data.y - (2 + 0.75 * data.X[:, 0])) == pytest.approx(0.8, abs=0.25)


def test_validation_rows_never_move_the_line():
    settings = Run.of(SIM).settings
    other = settings.with_data(replace(settings.data, y_test=settings.data.y_test + 50))
    assert (
        Run.open(SIM, other).steps(5).state.history.now[:6]
        == Run.of(SIM).steps(5).state.history.now[:6]
    )


@pytest.mark.parametrize(
    ("rate", "steps", "words"),
    [
        (0.1, 1, "A big step"),
        (0.1, 10, "Closer"),
        (0.02, 1, "A small step"),
        (0.1, 20, "Fine-tuning"),
        (0.9, 1, "Jumped past"),
        (1.0, 3, "No progress"),
        (1.05, 1, "Overshoot"),
        (0.5, 1, "Converged"),
    ],
)
def test_status_tells_steps_apart(rate, steps, words):
    assert plain(Run.of(SIM, learning_rate=rate).steps(steps).scene.status).startswith(words)


@pytest.mark.parametrize("start", ["zero", "falling"])
@pytest.mark.parametrize("rate", [0.02, 0.1, 1.0, 1.05])
def test_units_of_the_target_never_decide_the_ending(rate, start):
    data, endings = Run.of(SIM).settings.data, set()
    for scale in (0.001, 1, 500_000):
        columns = Column.of_numbers("x", data.X[:, 0]), Column.of_numbers("y", data.y * scale)
        form = replace(SIM.form, rows=SIM.rows.with_own(Table("mine", columns)))
        settings = form.read({"dataset": "own", "learning_rate": rate, "start": start})
        end = Run.open(SIM, settings).send(Play()).state
        endings.add((end.status, end.history.now.iteration))
    assert len(endings) == 1


def test_contours_are_the_true_error_and_are_circles():
    state = Run.of(SIM).state
    contours = next(mark for mark in path_panel(state).marks if isinstance(mark, Contours))
    points = charts.grid(contours.extent, len(contours.values))
    rows, best = state.training.now.rows, state.best
    errors = ((points[:, :1] * rows.z + points[:, 1:] - rows.y) ** 2).mean(axis=1)
    assert contours.values.ravel() == pytest.approx(errors)
    assert errors == pytest.approx(best.train_mse + ((points - (best.w, best.b)) ** 2).sum(axis=1))


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_just_pressing_play_does_not_win(level):
    assert not Run.of_level(SIM, level).send(Play()).now.won


def test_a_broken_limit_forfeits_the_run():
    run = Run.of_level(SIM, 3).send(Step(), Set("learning_rate", 0.7), Play())
    assert run.state.status == "converged"
    assert run.now.forfeited
    assert not run.now.won


def test_hints_ask_only_for_what_can_be_done():
    assert "fewest" not in Run.of(SIM, learning_rate=0.5).send(Play()).scene.hint
    assert "rate" not in Run.of_level(SIM, 1).send(Play(), Play()).scene.hint
    unvalidated = Run.of(SIM, dataset="penguins", holdout=0)
    assert not any("validation" in run.scene.hint for run in unvalidated.playing())


def test_a_line_out_of_the_picture_is_pointed_to():
    lost = Run.of_level(SIM, 5)
    runs = Run.of(SIM), lost, lost.steps(3)
    assert [run.scene.main[0].marks[-1].text[:1] for run in runs] == ["", "↓", "↑"]


@pytest.mark.parametrize("dataset", ["students", "penguins"])
@pytest.mark.parametrize(
    ("rate", "status", "words", "advised"),
    [
        (0.01, "capped", "Too slow", 0.1),
        (0.99, "bouncing", "Still bouncing", 0.9),
        (1.0, "bouncing", "Bouncing for ever", 0.9),
        (1.01, "diverged", "exploding", 0.9),
    ],
)
def test_slow_bouncing_and_exploding_runs_end_differently(dataset, rate, status, words, advised):
    run = Run.of(SIM, dataset=dataset, learning_rate=rate).send(Play())
    assert run.state.status == status
    assert words in plain(run.scene.status)
    assert ending(dataset=dataset, learning_rate=advised).status == "converged"


@pytest.mark.parametrize("dataset", ["students", "penguins"])
@pytest.mark.parametrize("rate", [0.02, 0.5, 0.98])
def test_no_step_shows_a_change_of_nothing_or_a_rounding_error(dataset, rate):
    for run in Run.of(SIM, dataset=dataset, learning_rate=rate).playing():
        require_true_sums(run)


@pytest.mark.parametrize("seed", range(8))
def test_a_table_gets_its_line_in_its_own_units(seed):
    random = np.random.default_rng(seed)
    years = np.arange(1960.0, 2020, 5)
    level = 10 + 0.2 * (years - 1960) + random.normal(0, 0.5, len(years))
    table = Table("mine", (Column.of_numbers("year", years), Column.of_numbers("level", level)))
    form = replace(SIM.form, rows=SIM.rows.with_own(table))
    settings = form.read({"dataset": "own", "features": "year", "target": "level", "holdout": 0})
    scene = Run.open(SIM, settings).send(Play()).scene
    line = np.polyfit(years, level, 1)
    assert [scene.readouts["slope"], scene.readouts["intercept"]] == pytest.approx(line, rel=2e-6)
    assert f"{line[0]:.4f}·x" in plain(scene.status)


def test_the_bowl_and_the_update_follow_edited_code(monkeypatch):
    monkeypatch.setattr(linear, "mse", lambda y_hat, y: float(np.abs(y_hat - y).mean()))
    monkeypatch.setattr(linear, "update", lambda w, b, *_: (w + 1, b))
    run = Run.of(SIM).steps(1)
    contours = next(mark for mark in path_panel(run.state).marks if isinstance(mark, Contours))
    w, b = charts.grid(contours.extent, len(contours.values)).T[:, :, None]
    misses = w * run.state.training.now.rows.z + b - run.settings.data.y
    assert contours.values.ravel() == pytest.approx(np.abs(misses).mean(axis=1))
    assert "your code" in run.scene.tabs[0].blocks[-1].title


@pytest.mark.parametrize(
    ("level", "rates"), [(2, (0.4, 0.55, 0.7)), (3, (0.51, 0.8)), (4, (1.01, 1.1)), (5, (0.5,))]
)
def test_every_reading_of_a_hint_wins(level, rates):
    for rate in rates:
        assert Run.of_level(SIM, level).send(Set("learning_rate", rate), Play()).now.won


@pytest.mark.parametrize(
    ("level", "rate", "words"),
    [
        (2, 0.05, "had not converged"),
        (3, 0.5, "Iteration 1 did not jump"),
        (3, 0.95, "still jumping"),
        (4, 1.0, "without diverging"),
        (5, 0.1, "3 more iterations"),
    ],
)
def test_a_lost_level_says_why(level, rate, words):
    assert words in Run.of_level(SIM, level).send(Set("learning_rate", rate), Play()).loss


@pytest.mark.parametrize(
    ("function", "edited", "stage"),
    [
        ("standardize", lambda x, x_train: x - x_train.mean(), 0),
        ("predict", lambda w, b, z: w * z - b, 0),
        ("mse", lambda y_hat, y: float(np.abs(y_hat - y).mean()), 1),
        ("gradients", lambda y_hat, y, z: (np.mean((y_hat - y) * z), np.mean(y_hat - y)), 2),
        ("update", lambda w, b, *_: (w + 1, b), 3),
    ],
)
def test_only_the_formula_that_edited_code_departs_from_gives_way(
    monkeypatch, function, edited, stage
):
    monkeypatch.setattr(linear, function, edited)
    stages = Run.of(SIM).steps(2).scene.tabs[0].blocks
    assert [n for n, block in enumerate(stages) if "your code" in block.title] == [stage]


@pytest.mark.parametrize("rate", [0.5, 1.0, 1.1])
@pytest.mark.parametrize(("start", "unit"), [(0, 1e-6), (1e9, 1), (0, 1e9)])
def test_no_formula_gives_way_to_the_original_code(rate, start, unit):
    x = np.arange(20.0)
    columns = Column.of_numbers("x", start + x), Column.of_numbers("y", start + unit * x)
    form = replace(SIM.form, rows=SIM.rows.with_own(Table("mine", columns)))
    settings = form.read({"dataset": "own", "features": "x", "target": "y", "learning_rate": rate})
    for run in islice(Run.open(SIM, settings).playing(), 0, None, 13):
        assert not any("your code" in block.title for block in run.scene.tabs[0].blocks)


@pytest.mark.parametrize("dataset", ["students", "penguins"])
@pytest.mark.parametrize("rate", [0.05, 0.1, 0.3])
def test_a_step_that_is_called_big_can_be_seen(dataset, rate):
    run, shares = Run.of(SIM, dataset=dataset, learning_rate=rate), []
    for _ in range(20):
        run = run.send(Step())
        if plain(run.scene.status).startswith("A big step"):
            history, y = run.state.history, run.scene.main[0].y
            shares.append(abs(history.now.b - history.before.b) / (y.high - y.low))
    assert all(share > 0.04 for share in shares)
    assert shares or rate < 0.1


def test_the_best_line_is_drawn_where_the_words_speak_of_it():
    def drawn(run):
        return [mark for mark in run.scene.main[0].marks if mark.name == "best line"]

    assert not drawn(Run.of(SIM).steps(1))
    for run in (Run.of_level(SIM, 3), Run.of(SIM, learning_rate=0.9).steps(1)):
        (line,), data = drawn(run), run.settings.data
        assert line.y == pytest.approx(np.polyval(np.polyfit(data.X[:, 0], data.y, 1), line.x))


def test_the_tour_shows_the_gap_above_zero_and_the_leaping_line():
    floor, reckless = (solved(at(SIM, name)) for name in ("floor", "reckless"))
    errors = tour_frame(floor, floor.run.settings).scene.main[1]
    assert floor.run.state.history.now.train_mse > 0.1 * errors.y.high
    fit = tour_frame(reckless, reckless.run.settings).scene.main[0]
    line = next(mark for mark in fit.marks if mark.part == "line")
    assert fit.y.low < min(line.y) < max(line.y) < fit.y.high
