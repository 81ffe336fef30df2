from dataclasses import replace

import numpy as np
import pytest
from numpy.polynomial import Polynomial

from glassbox.checks.requiring import require_showable
from glassbox.checks.truth import require_true_sums
from glassbox.data.table import Column, Table
from glassbox.kit import Back, Drag, Line, Press, Remove, Reset, Run, Set
from glassbox.kit.cache import forget_all
from glassbox.ml import polynomial_regression as polynomial
from glassbox.sims.emperors_tailor.answers import answers
from glassbox.sims.emperors_tailor.loop import basis
from glassbox.sims.emperors_tailor.many import many_fits
from glassbox.sims.emperors_tailor.model import rips
from glassbox.sims.emperors_tailor.sim import SIM
from glassbox.words.markup import plain, praises

DEGREES = range(1, 15)


def on_points(x, y=None, **settings):
    settings = SIM.form.read(settings)
    x = np.array(x, dtype=float)
    y = np.cos(np.arange(len(x))) if y is None else y
    return Run.open(SIM, settings.with_data(settings.data.with_rows(x[:, None], y)))


def on_table(x, y, **settings):
    table = Table("mine", (Column.of_numbers("a", x), Column.of_numbers("b", y)))
    form = replace(SIM.form, rows=SIM.rows.with_own(table))
    return Run.open(SIM, form.read({"dataset": "own", "features": "a", "target": "b", **settings}))


def test_the_default_sample_is_as_described():
    data = Run.of(SIM).settings.data
    assert (len(data.y), len(data.y_test)) == (16, 20)
    for X, y in ((data.X, data.y), (data.X_test, data.y_test)):
        assert np.abs(X).max() <= 1
        assert 0.15 < np.abs(y - np.sin(np.pi * X[:, 0])).max() <= 0.2
    verdicts = {degree: Run.of(SIM, degree=degree).state.status for degree in DEGREES}
    assert verdicts[1] == "underfit"
    assert {verdicts[degree] for degree in (3, 4, 5)} == {"good_fit"}
    assert {verdicts[degree] for degree in range(10, 15)} == {"overfit"}


@pytest.mark.parametrize("dataset", ["sine", "penguins"])
@pytest.mark.parametrize("degree", [1, 4, 10, 14])
def test_readouts_and_curve_match_numpy_in_another_basis(dataset, degree):
    run = Run.of(SIM, dataset=dataset, degree=degree)
    data = run.settings.data
    reference = Polynomial.fit(data.X[:, 0], data.y, degree)
    expected = {
        "train_mse": np.mean((reference(data.X[:, 0]) - data.y) ** 2),
        "test_mse": np.mean((reference(data.X_test[:, 0]) - data.y_test) ** 2),
        "coefficients": degree + 1,
    }
    assert run.scene.readouts == pytest.approx(expected, rel=1e-5)
    panel = run.scene.main[0]
    curve = next(mark for mark in panel.marks if isinstance(mark, Line) and mark.name == "fit")
    seen = (panel.y.low < curve.y) & (curve.y < panel.y.high)
    assert curve.glide
    assert curve.y[seen] == pytest.approx(reference(curve.x[seen]), abs=1e-4)


def test_training_error_only_falls_and_the_suit_rips_when_it_is_tight():
    state = Run.of(SIM).state
    errors = [fit.train_mse for fit in state.fits.values()]
    assert errors == sorted(errors, reverse=True)
    torn = {degree: rips(fit, state.settings.data).sum() for degree, fit in state.fits.items()}
    assert torn[1] == 0
    assert 2 * torn[3] < torn[10] < torn[14]


@pytest.mark.parametrize(
    ("x", "degree", "words"),
    [
        ([-1, 0, 1] * 6, 14, "only 3 different x values"),
        ([-1, 0, 1] * 6, 3, "only 3 different x values"),
        ([*np.linspace(0, 1e-6, 15), 1], 14, "bunched"),
        ([0.5] * 5, 1, "only one x value"),
        ([], 1, "no training points"),
    ],
)
def test_too_few_x_values_is_a_named_state(x, degree, words):
    run = on_points(x, degree=degree, overlay=True)
    assert run.state.status == "no_unique_fit"
    assert words in plain(run.scene.status)
    assert run.scene.readouts == {"train_mse": None, "test_mse": None, "coefficients": degree + 1}
    require_showable(run, "too few x values")


def test_a_lower_degree_or_a_penalty_gives_a_fit_again():
    run = on_points([-1, 0, 1] * 6, degree=14)
    for cure in (Set("degree", 2), Set("ridge", 0.01)):
        assert run.send(cure).scene.readouts["test_mse"] > 0


def test_rounding_error_does_not_decide_the_verdict_on_an_exact_line():
    x = np.linspace(-1, 1, 100)
    run = on_table(x, 3 * x + 1)
    require_true_sums(run.send(Set("degree", 5), Set("overlay", True)))
    assert run.scene.readouts["test_mse"] == 0
    assert run.state.trial.best == 1
    assert {run.send(Set("degree", degree)).state.status for degree in DEGREES} == {"good_fit"}


def test_edits_outlast_the_degree_and_reset_and_can_be_undone():
    opening = Run.of(SIM, degree=5)
    run = opening.send(Drag("points", 2, 0.1, 1.5), Remove("points", 0), Set("degree", 3), Reset())
    assert (len(run.settings.data.y), run.settings.data.y[1]) == (15, 1.5)
    for edit in (Drag("points", 2, 0.1, 1.5), Press("resample")):
        assert opening.send(edit).scene.readouts != opening.scene.readouts
        assert opening.send(edit, Back()).scene.readouts == opening.scene.readouts


def test_a_larger_sample_keeps_the_points_that_were_there():
    small, large = (Run.of(SIM, sample_size=size).settings.data for size in (16, 40))
    assert large.y[:16].tolist() == small.y.tolist()
    assert large.y_test.tolist() == small.y_test.tolist()


def test_the_overlay_agrees_with_theory():
    """The average fit is the fit to the true curve, and the variance is σ² × leverage."""
    state = Run.of(SIM, degree=5, overlay=True).state
    data, many = state.settings.data, many_fits(state)
    x = data.X[:, 0]
    across = np.linspace(x.min(), x.max(), 200)
    gap = Polynomial.fit(x, np.sin(np.pi * x), 5)(across) - np.sin(np.pi * across)
    assert many.bias_squared == pytest.approx(np.mean(gap**2))
    influence = basis(across, data.X, 5) @ np.linalg.pinv(basis(x, data.X, 5))
    assert many.variance == pytest.approx(0.2**2 / 3 * (influence**2).sum(axis=1).mean(), rel=0.4)


def test_a_table_gets_a_variance_but_no_bias():
    low, high = (
        many_fits(Run.of(SIM, dataset="penguins", degree=d, overlay=True).state) for d in (1, 9)
    )
    assert low.bias_squared is None
    assert high.variance > low.variance > 0


@pytest.mark.parametrize(
    ("level", "winning"), [(1, range(3, 15)), (2, [1]), (3, range(10, 15)), (4, [5]), (5, [])]
)
def test_which_degrees_win_each_level(level, winning):
    run = Run.of_level(SIM, level)
    assert [degree for degree in DEGREES if run.send(Set("degree", degree)).now.won] == [*winning]


def test_points_are_fixed_in_a_level():
    run = Run.of_level(SIM, 5)
    assert run.send(Drag("points", 0, 0, 0), Remove("points", 0), Press("resample")) is run


def test_the_lesson_on_bias_variance_and_cures():
    key = answers()
    (_, stiff_bias, stiff), (_, bias, variance), (_, loose_bias, loose) = key["spread"].rows
    assert stiff_bias > 20 * stiff
    assert loose > 20 * loose_bias
    assert 10 * (bias + variance) < min(stiff_bias, loose)
    nothing, small, huge, more = (row[1:] for row in key["cures"].rows)
    assert nothing[0] < small[0] < huge[0]
    assert 100 * max(small[1], more[1]) < nothing[1]
    assert huge[1] > 5 * small[1]


@pytest.mark.parametrize(
    ("settings", "status", "words"),
    [
        ({"degree": 12, "ridge": 100}, "underfit", "With no penalty, degree 6 reaches 0.0181"),
        ({"degree": 1, "sample_size": 8}, "underfit", "too stiff"),
        ({"degree": 4, "ridge": 0.01}, "good_fit", "room to move"),
        ({"degree": 9, "noise": 0}, "good_fit", "hardly misses"),
        ({"degree": 14, "noise": 0}, "good_fit", "hardly misses"),
    ],
)
def test_verdicts_at_the_ends_of_the_sliders(settings, status, words):
    run = Run.of(SIM, **settings)
    assert run.state.status == status
    assert words in plain(run.scene.status)
    assert praises(run.scene.status) == (status == "good_fit")


SEEDS = [range(30), pytest.param(range(30, 400), marks=pytest.mark.full)]


@pytest.mark.parametrize("seeds", SEEDS)
def test_noise_is_not_praised_and_a_clear_pattern_is(seeds):
    """The judge allows luck one table in 200."""
    praised = 0
    for seed in seeds:
        random = np.random.default_rng(seed)
        x, noise = random.normal(size=(2, (12, 40, 200)[seed % 3]))
        statuses = {verdict.status for verdict in on_table(x, noise).state.trial.verdicts.values()}
        praised += not statuses <= {"no_pattern", "too_few_points"}
        if len(x) == 200:
            state = on_table(x, 2 * x**2 + noise / 2).state
            assert state.status == "underfit"
            assert state.trial.verdicts[state.trial.best].status == "good_fit"
    assert praised <= len(seeds) / 200


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize(("size", "noise"), [(8, 0.2), (16, 0), (16, 0.6), (60, 0.2)])
def test_verdicts_on_the_wave_agree_with_the_true_curve(seeds, size, noise):
    across, found = np.linspace(-1, 1, 1000), 0
    for seed in seeds:
        state = Run.of(SIM, seed=seed, sample_size=size, noise=noise).state
        data, verdicts = state.settings.data, state.trial.verdicts
        assert verdicts[1].status == verdicts[2].status == "underfit"
        assert all(v.status != "underfit" for degree, v in verdicts.items() if degree >= 5)
        good = [degree for degree, verdict in verdicts.items() if verdict.status == "good_fit"]
        found += bool(good)
        for degree in good:
            curve = Polynomial.fit(data.X[:, 0], data.y, degree)(across)
            assert np.mean((curve - np.sin(np.pi * across)) ** 2) < min(0.1, 0.002 + 1.2 * noise**2)
    assert size < 60 or found > 0.95 * len(seeds)


def test_every_verdict_has_its_words():
    runs = [Run.of(SIM, seed=seed, sample_size=n) for seed in range(12) for n in (3, 8)]
    for seed in range(40):
        x, noise = np.random.default_rng(seed).normal(size=(2, (8, 20, 30, 40)[seed % 4]))
        runs.append(on_table(x, noise / 2 + np.sin(seed % 3 * x)))
    examples = {
        verdict.reason: (run, degree)
        for run in runs
        for degree, verdict in run.state.trial.verdicts.items()
    }
    assert examples.keys() >= {"no_pattern", "luck", "few_tested", "strays", "overfit"}
    for reason, (run, degree) in examples.items():
        require_showable(run.send(Set("degree", degree)), reason)


@pytest.mark.parametrize(
    "change", [Set("noise", 0.5), Set("sample_size", 40), Set("sample_size", 3)]
)
def test_points_moved_by_hand_outlast_the_sliders(change):
    opening = Run.of(SIM)
    edited = opening.send(Drag("points", 9, 0.1, 1.5), Remove("points", 0), Reset())
    data = edited.send(change, Set("degree", 2)).settings.data
    assert (0.1, 1.5) in zip(data.X[:, 0], data.y, strict=True)
    assert not np.isin(opening.settings.data.X[[0, 9]], data.X).any()
    assert data.y_test.tolist() == opening.send(change).settings.data.y_test.tolist()


def test_the_last_hint_wins_at_every_size_that_it_names():
    for size in range(60, 101):
        run = Run.of_level(SIM, 5).send(Set("sample_size", size))
        assert run.send(Set("degree", run.state.trial.best)).now.won


def test_the_worksheet_in_order_gives_the_key():
    key, run = answers(), Run.of(SIM)
    for degree, *errors, _ in key["degrees"].rows:
        run = run.send(Set("degree", degree))
        assert [*run.state.fit[1:3]] == errors
    for degree, *spread in key["spread"].rows:
        run = run.send(Set("overlay", True), Set("degree", degree))
        assert [*many_fits(run.state)[1:3]] == spread
    cures = Set("degree", 12), Set("ridge", 0.1), Set("ridge", 100), Set("sample_size", 100)
    for cure, (_, *errors) in zip(cures, key["cures"].rows, strict=True):
        run = run.send(Set("overlay", False), Set("ridge", 0), cure)
        assert [*run.state.fit[1:3]] == errors


def given_way(run):
    return [n for n, block in enumerate(run.scene.tabs[1].blocks) if "Your code" in block.text]


@pytest.mark.parametrize(
    ("function", "edited", "formulas"),
    [
        ("variance", lambda curves: float(curves.std(axis=0).mean()), [0]),
        ("bias_squared", lambda curves, truth: float(np.abs(curves - truth).mean()), [0]),
        ("predict", lambda T, c: T[:, : len(c)] @ c + 1, [1]),
        ("chebyshev", lambda t, degree: np.vander(t, degree + 1, increasing=True), [1, 2]),
        ("fit", lambda T, y, ridge: np.linalg.lstsq(T, y)[0], [2]),
        ("mse", lambda y_hat, y: float(np.abs(y_hat - y).mean()), [0, 3, 4]),
    ],
)
def test_only_the_formulas_that_edited_code_departs_from_give_way(
    monkeypatch, function, edited, formulas
):
    monkeypatch.setattr(polynomial, function, edited)
    forget_all()
    run = Run.of(SIM, degree=4, ridge=0.1, overlay=True)
    assert given_way(run) == formulas
    require_showable(run, function)
    forget_all()


@pytest.mark.parametrize("ridge", [0, 0.0001, 100])
@pytest.mark.parametrize("degree", [1, 14])
def test_no_formula_gives_way_to_the_original_code(degree, ridge):
    x, settings = np.arange(60.0), {"degree": degree, "ridge": ridge, "overlay": True}
    runs = [Run.of(SIM, noise=noise, seed=seed, **settings) for seed, noise in enumerate((0, 0.6))]
    runs += [on_table(at + x, at + unit * x, **settings) for at, unit in ((0, 1e-6), (1e9, 1))]
    assert not any(map(given_way, runs))


def test_exact_points_are_not_called_noisy():
    assert "with no noise" in Run.of(SIM, noise=0).settings.data.about
    assert "with noise" in Run.of(SIM).settings.data.about


def test_a_test_error_under_the_training_error_is_not_set_against_it():
    run = Run.of(SIM, noise=0, degree=14, sample_size=SIM.form.specs["sample_size"].high)
    x = run.settings.data.X[:, 0]
    row = int(np.abs(x - 0.53).argmin())
    run = run.send(Drag("points", row, float(x[row]), 1.9))
    assert run.state.status == "overfit"
    assert run.scene.readouts["test_mse"] < run.scene.readouts["train_mse"]
    assert "more bends than it needs" in run.scene.status
    assert "too tight" in Run.of(SIM, degree=14).scene.status
