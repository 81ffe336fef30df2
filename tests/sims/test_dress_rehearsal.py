from dataclasses import replace

import numpy as np
import pytest
from exports import assert_same_readouts, execute
from sklearn.dummy import DummyRegressor
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from glassbox.checks.requiring import require_showable
from glassbox.checks.truth import require_true_sums
from glassbox.data.table import Column, Table
from glassbox.engine.host import Host
from glassbox.engine.wire import encoded
from glassbox.kit import Back, Dots, Drag, Pick, Play, Press, Reset, Run, Set, Step
from glassbox.openbox import export
from glassbox.sims.dress_rehearsal.answers import answers
from glassbox.sims.dress_rehearsal.model import stops
from glassbox.sims.dress_rehearsal.sim import SIM
from glassbox.sims.dress_rehearsal.tour import SOCKS
from glassbox.words.markup import plain, praises

OPEN = Press("open")


def played(**settings):
    return Run.of(SIM, **settings).send(Play())


def on_table(X, y, **settings):
    columns = [Column.of_numbers(f"c{index}", x) for index, x in enumerate(X.T)]
    table = Table("mine", (*columns, Column.of_numbers("y", y)))
    form = replace(SIM.form, rows=SIM.rows.with_own(table))
    return Run.open(SIM, form.read({"dataset": "own", **settings}))


def cross_validated(model, X, y, folds):
    return -cross_val_score(model, X, y, cv=KFold(folds), scoring="neg_mean_squared_error").mean()


def reference(penalty, strength):
    model = Lasso(strength, tol=1e-12, max_iter=10**5) if penalty == "lasso" else Ridge(strength)
    return model if strength else LinearRegression()


@pytest.mark.parametrize("dataset", ["diary", "forecasts", "dice", "penguins"])
@pytest.mark.parametrize(
    ("penalty", "strength", "folds"),
    [("lasso", 0, 5), ("lasso", 0.137, 7), ("lasso", 2, 10), ("ridge", 4.5, 2), ("ridge", 100, 4)],
)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(1, 10))]
)
def test_the_readouts_are_scikit_learns(dataset, penalty, strength, folds, seed):
    run = played(dataset=dataset, penalty=penalty, strength=strength, folds=folds, seed=seed)
    data, model = run.settings.data, reference(penalty, strength)
    picker = SelectKBest(f_regression, k=8 if dataset == "dice" else "all")
    pipeline = make_pipeline(picker, StandardScaler(), model).fit(data.X, data.y)
    expected = {
        "rehearsals": folds,
        "kept": np.count_nonzero(model.coef_),
        "train_mse": np.mean((pipeline.predict(data.X) - data.y) ** 2),
        "cv_mse": cross_validated(pipeline, data.X, data.y, folds),
        "guess_mse": cross_validated(DummyRegressor(), data.X, data.y, folds),
        "test_mse": np.mean((pipeline.predict(data.X_test) - data.y_test) ** 2),
    }
    assert run.send(OPEN).scene.readouts == pytest.approx(expected, rel=1e-7)


def test_the_leak_is_picking_before_cross_validating():
    run = played(dataset="dice", pick="before", strength=0)
    data = run.settings.data
    X = SelectKBest(f_regression, k=8).fit_transform(data.X, data.y)
    expected = cross_validated(LinearRegression(), X, data.y, 5)
    assert run.scene.readouts["cv_mse"] == pytest.approx(expected)


@pytest.mark.parametrize("count", [30, pytest.param(300, marks=pytest.mark.full)])
def test_noise_scores_well_only_with_the_leak_and_is_never_praised(count):
    shares = []
    for seed in range(count):
        leaky, honest = (played(dataset="dice", pick=p, seed=seed) for p in ("before", "inside"))
        for run in (leaky, honest, leaky.send(OPEN), honest.send(OPEN)):
            assert not praises(run.scene.status)
        assert leaky.state.test_mse == honest.state.test_mse
        assert leaky.state.cv_mse < 0.85 * honest.state.cv_mse
        shares.append([run.state.cv_mse / run.state.guess_mse for run in (leaky, honest)])
    with_leak, without = np.transpose(shares)
    assert with_leak.max() < 1
    assert np.median(with_leak) < 0.7 < 1.2 < np.median(without)
    assert np.mean(without > 0.9) > 0.9


def test_a_leak_is_not_praised_even_where_there_is_a_pattern():
    run = played(strength=2, pick="before").send(OPEN)
    assert "leak" in plain(run.scene.status)
    assert not praises(run.scene.status)
    assert praises(run.send(Set("pick", "inside")).scene.status)


def test_nothing_on_screen_depends_on_the_test_rows_until_they_are_opened():
    settings = SIM.form.read({"strength": 2})
    data = settings.data
    other = settings.with_data(replace(data, X_test=3 * data.X_test, y_test=-data.y_test))
    one, two = (Run.open(SIM, each).send(Play()) for each in (settings, other))
    assert one.scene.readouts["test_mse"] is None
    assert encoded(one.scene) == encoded(two.scene)
    assert one.send(OPEN).scene.readouts != two.send(OPEN).scene.readouts


@pytest.mark.parametrize(
    "tuning",
    [
        Set("strength", 3),
        Set("penalty", "ridge"),
        Set("pick", "inside"),
        Press("weaker"),
        Drag("strength", 0, 1.2, 0),
    ],
)
def test_tuning_after_opening_is_told_that_the_test_is_spent(tuning):
    opened = played(strength=2).send(OPEN)
    assert praises(opened.scene.status)
    status = plain(opened.send(tuning, Set("folds", 3)).scene.status)
    assert status.startswith("The test is spent.")
    assert f"saw it score {opened.scene.readouts['test_mse']:.2f}," in status
    assert opened.send(Back()).scene.readouts["test_mse"] is None


def test_other_folds_start_the_rehearsals_again_and_another_strength_does_not():
    run = Run.of(SIM).steps(3)
    assert run.scene.readouts["cv_mse"] is None
    assert run.send(Set("folds", 4)).scene.readouts["rehearsals"] == 0
    retuned = run.send(Set("strength", 1.5), Set("penalty", "ridge"), Play())
    assert retuned.scene.readouts == played(strength=1.5, penalty="ridge").scene.readouts


@pytest.mark.parametrize("penalty", ["lasso", "ridge"])
@pytest.mark.parametrize("seed", range(5))
def test_following_the_hints_leads_to_the_lowest_error(penalty, seed):
    for strength in (0, 1000):
        run = played(penalty=penalty, seed=seed, strength=strength)
        for _ in range(len(run.state.recipe.strengths)):
            hint = plain(run.scene.hint)
            if "Where is" in hint:
                run = run.send(Press("stronger" if "Stronger" in hint else "weaker"))
        assert run.state.cv_mse <= 1.1 * run.state.curve.min()


def test_what_the_lesson_says_of_the_penalties_holds_on_most_seeds():
    def lowest(dataset, penalty):
        runs = (played(dataset=dataset, penalty=penalty, seed=seed) for seed in range(20))
        return np.array([run.state.curve.min() for run in runs])

    assert np.mean(lowest("diary", "lasso") < lowest("diary", "ridge")) >= 0.8
    assert np.mean(lowest("forecasts", "ridge") < lowest("forecasts", "lasso")) >= 0.8
    assert played(penalty="ridge", strength=1000).scene.readouts["kept"] == 12


@pytest.mark.parametrize("scale", [1e-6, 1, 1e12])
def test_the_menu_of_strengths_follows_the_targets_units(scale):
    random = np.random.default_rng(0)
    X = random.normal(size=(80, 40))
    run = on_table(X, scale * (X[:, 30] + random.normal(size=80))).send(Play())
    menu = stops(run.settings.data, "lasso")
    assert run.send(Set("strength", menu[1])).state.kept > 25
    assert run.send(Set("strength", menu[-1])).state.kept == 0
    assert menu[1] < run.state.best < menu[-1]
    assert "c30" in run.scene.main[1].y.categories


@pytest.mark.parametrize("penalty", ["lasso", "ridge"])
@pytest.mark.parametrize("holdout", [0, 0.25])
@pytest.mark.parametrize("kind", ["exact", "wide", "twins", "one_odd_row", "one_odd_target"])
def test_awkward_tables(kind, holdout, penalty):
    random = np.random.default_rng(1)
    X, y = random.normal(size=(14, 60 if kind == "wide" else 3)), random.normal(size=14)
    if kind == "exact":
        y = 2 * X[:, 0] + 1
    elif kind == "twins":
        X[:, 1] = X[:, 0]
    elif kind == "one_odd_row":
        X = np.eye(14)[:, [5]]
    elif kind == "one_odd_target":
        y = np.eye(14)[5]
    run = on_table(X, y, holdout=holdout, penalty=penalty, folds=10)
    for command in (Step(), Play(), Press("stronger"), Set("strength", 0), OPEN):
        run = run.send(command)
        require_showable(run, command)
        require_true_sums(run)
    assert run.state.status == "finished"
    assert (run.scene.readouts["test_mse"] is None) == (not holdout)
    if kind == "exact":
        assert (run.scene.readouts["cv_mse"], run.scene.readouts["kept"]) == (0, 1)


def test_a_picked_bar_is_plotted_against_the_target():
    run = Run.of(SIM, dataset="dice").send(Pick("weights", 2))
    assert run.scene.panels[-1].x.label == run.scene.main[1].y.categories[::-1][2]


@pytest.mark.parametrize(
    ("level", "commands", "reason"),
    [
        (1, [Play()], "only 15 rows, not 25"),
        (1, [Set("folds", 5), Play()], "only 24 rows"),
        (1, [Set("folds", 7), Play()], "fewer folds"),
        (2, [OPEN], "after 1 of 5"),
        (2, [Play(), OPEN], "stronger"),
        (2, [Play(), Set("strength", 3), OPEN], "weaker"),
        (3, [Set("strength", 1000), OPEN], "Ridge kept 12 weights, not 3"),
        (3, [Set("penalty", "lasso"), Set("strength", 2), OPEN], "kept 4"),
        (3, [Set("penalty", "lasso"), Set("strength", 10), OPEN], "not under 150"),
        (4, [Set("strength", 3), OPEN], "other kind"),
        (4, [Set("penalty", "ridge"), Set("strength", 10), OPEN], "stronger"),
        (5, [OPEN], "leak"),
        (5, [Set("pick", "inside"), OPEN], "You fixed the leak"),
    ],
)
def test_a_lost_level_says_why(level, commands, reason):
    run = Run.of_level(SIM, level).send(*commands)
    assert reason in plain(run.loss)
    if level > 1:
        assert not run.send(*SIM.levels[level - 1].solution).now.won


@pytest.mark.parametrize(
    ("level", "choice", "strength"),
    [
        (4, Set("penalty", "ridge"), 20),
        (4, Set("penalty", "ridge"), 50),
        (5, Set("pick", "inside"), 10),
    ],
)
def test_a_strength_that_looks_as_good_as_the_best_wins(level, choice, strength):
    assert Run.of_level(SIM, level).send(choice, Set("strength", strength), OPEN).now.won


def test_the_light_model_keeps_the_real_features_and_has_the_best_opening_night():
    entry = Run.of_level(SIM, 3)
    won = entry.send(*SIM.levels[2].solution).state
    assert np.flatnonzero(won.models.weights[won.at]).tolist() == [0, 1, 2]
    assert won.test_mse == won.sealed.mse.min() < entry.state.sealed.mse.min()


def test_a_test_that_was_sealed_again_is_not_called_fair():
    spent = played().send(OPEN, Press("stronger"))
    assert "change the Seed" in spent.scene.hint
    assert not np.array_equal(
        spent.send(Set("seed", 2)).settings.data.X_test, spent.settings.data.X_test
    )
    assert spent.send(Reset(), Play(), OPEN).scene.hint.startswith("Only your first look")
    assert "Seed" not in played(dataset="penguins").send(OPEN, Press("stronger")).scene.hint


def test_opening_early_makes_up_no_rehearsals_and_is_not_praised():
    run = Run.of(SIM).send(Step(), OPEN)
    assert (run.scene.readouts["rehearsals"], run.scene.readouts["cv_mse"]) == (1, None)
    assert "1 of 5" in run.scene.status
    assert not praises(run.scene.status)
    assert run.send(Play()).scene.readouts == played().send(OPEN).scene.readouts


@pytest.mark.parametrize(("strength", "words"), [(1, "Worse than"), (20, "model is guessing")])
def test_a_poor_opening_night_is_called_what_it_is(strength, words):
    assert words in played(dataset="dice", seed=3, strength=strength).send(OPEN).scene.status


def test_a_flat_line_sends_nobody_hunting_for_its_dip():
    assert "hardly matters" in played(dataset="penguins").scene.hint


@pytest.mark.parametrize(
    "settings",
    [{"dataset": "dice", "seed": 3, "pick": "before"}, {"dataset": "forecasts", "folds": 2}],
)
def test_the_dots_stay_below_the_knob_on_an_axis_that_holds_still(settings):
    opened = played(**settings).send(OPEN)
    for strength in opened.state.recipe.strengths:
        chart = opened.send(Set("strength", strength)).scene.chart
        dots = [mark.y for mark in chart.marks if isinstance(mark, Dots)]
        assert len(dots) == 2
        assert max(dots) < 0.9 * chart.crowds[0].y
        assert chart.y == opened.scene.chart.y


@pytest.mark.parametrize(("pick", "different"), [("before", 1), ("inside", 5)])
def test_each_rehearsal_lists_its_picks(pick, different):
    notes = played(dataset="dice", pick=pick).scene.tabs[0].blocks[:5]
    assert len({note.text.split(" is given ")[1] for note in notes}) == different


@pytest.mark.parametrize("rows", [80, 3000])
def test_a_table_sorted_by_its_target_gives_sound_folds(rows):
    for seed in range(5):
        random = np.random.default_rng(seed)
        X = random.normal(size=(rows, 3))
        y = X[:, 0] + random.normal(size=rows)
        order = y.argsort()
        state = on_table(X[order], y[order], seed=seed).send(Play()).state
        y = state.settings.data.y
        # Folds cut in the file's order would have means more than a spread from the whole's.
        assert max(abs(y[fold].mean() - y.mean()) for fold in state.folds) < 0.8 * y.std()
        assert state.guess_mse < 1.15 * y.var()


def test_the_first_fold_of_level_two_votes_for_no_penalty():
    entry = Run.of_level(SIM, 2)
    assert entry.state.best == 0 < entry.send(Play()).state.best


def test_the_lesson_and_the_tour_tell_the_story_of_the_default_rows():
    found = answers()
    (_, leaky, guess, test), (_, honest, _, same) = found["leak"].rows
    assert leaky < guess < min(honest, test)
    assert test == same
    assert found["tuned"]["test_mse"] < found["free"]["test_mse"]
    assert str(int(found["tuned"]["strength"])) in [row[0] for row in found["tuning"].rows]
    tuned = played(strength=found["tuned"]["strength"]).state
    assert tuned.models.weights[tuned.at, SOCKS] == 0
    assert np.flatnonzero(played(strength=10).state.models.weights[-2]).tolist() == [0]


@pytest.mark.parametrize("settings", [{"strength": 1.5}, {"dataset": "dice", "pick": "before"}])
def test_the_notebook_repeats_an_opened_test(settings):
    host = Host(SIM)
    host.run = played(**settings).send(OPEN)
    names = execute([export.script(host)["text"]], sklearn=True)
    assert_same_readouts(names["readouts"], host.run.scene.readouts)
    honest = host.run.send(Set("pick", "inside")) if "pick" in settings else host.run
    assert -names["scores"].mean() == pytest.approx(honest.state.cv_mse)
