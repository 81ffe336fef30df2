import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import SGDClassifier
from sklearn.preprocessing import StandardScaler

from glassbox.checks.requiring import require_showable
from glassbox.checks.truth import noise_table, require_true_sums
from glassbox.data.table import Column, Table
from glassbox.engine.wire import encoded
from glassbox.kit import Back, Contours, Drag, Enter, Equation, Needs, Play, Reset, Run, Set, Step
from glassbox.kit.cache import forget_all
from glassbox.ml import logistic_regression as logistic
from glassbox.sims.logistic_regression_steps.answers import answers
from glassbox.sims.logistic_regression_steps.levels import OVERFITTING_SEED
from glassbox.sims.logistic_regression_steps.plots import boundary
from glassbox.sims.logistic_regression_steps.sim import SIM
from glassbox.words.markup import plain, praises


def parameters(run):
    return [*run.state.model.w, run.state.model.b]


@pytest.fixture(scope="module")
def key():
    return answers()


@pytest.mark.parametrize("dataset", ["patients", "penguins"])
def test_training_matches_scikit_learn(dataset):
    run = Run.of(SIM, dataset=dataset, epochs=7).send(Play())
    data = run.settings.data
    scaler = StandardScaler().fit(data.X)
    model = SGDClassifier(
        "log_loss",
        penalty=None,
        learning_rate="constant",
        eta0=0.1,
        max_iter=7,
        tol=None,
        shuffle=False,
    ).fit(scaler.transform(data.X), data.y)
    assert run.state.status == "finished"
    assert parameters(run) == pytest.approx([*model.coef_[0], *model.intercept_])
    tested = model.score(scaler.transform(data.X_test), data.y_test)
    assert run.scene.readouts["test_accuracy"] == tested


def test_patients_are_plausible_and_overlap():
    end = Run.of(SIM).send(Play()).state
    data = end.settings.data
    assert (len(data.y), len(data.y_test), end.epoch) == (20, 6, 100)
    assert ((data.X >= (70, 18, 21)) & (data.X <= (200, 45, 80))).all()
    assert end.history.now.train_accuracy < 1
    assert (end.model.w > 0).all()


def test_zero_weights_give_everyone_a_half():
    run = Run.of(SIM).send(Enter("feature1", 190))
    assert run.scene.readouts["cost"] == pytest.approx(math.log(2))
    assert run.state.answer.y_hat == 0.5


def test_one_step_is_one_stage_and_only_the_fifth_learns():
    run = Run.of(SIM)
    for stage in range(5):
        assert parameters(run) == [0] * 4
        run = run.steps(1)
        equations = [b for b in run.scene.tabs[0].blocks if isinstance(b, Equation)]
        assert [each.active for each in equations] == [n == stage for n in range(5)]
    x, y = run.state.model.X[0], run.settings.data.y[0]
    assert parameters(run) == pytest.approx(-0.1 * (0.5 - y) * np.append(x, 1))
    assert parameters(run.send(Back())) == [0] * 4


@pytest.mark.parametrize("shuffle", [False, True])
def test_stages_patients_and_epochs_lead_to_the_same_scene(shuffle):
    run = Run.of(SIM, shuffle=shuffle)
    routes = (
        run.steps(200),
        run.steps(2).send(*[Step("patient")] * 40),
        run.steps(8).send(Step("epoch"), Step("epoch")),
    )
    assert len({encoded(route.scene) for route in routes}) == 1
    assert routes[0].scene.readouts["epoch"] == 2
    assert (parameters(routes[0]) != parameters(Run.of(SIM).steps(200))) == shuffle


def test_more_epochs_carry_on_a_finished_run_and_fewer_end_it():
    run = Run.of(SIM, epochs=2).send(Play(), Set("epochs", 5), Play())
    assert parameters(run) == parameters(Run.of(SIM, epochs=5).send(Play()))
    cut_short = Run.of(SIM).send(Step("epoch"), Step(), Set("epochs", 1), Play()).state
    assert (cut_short.status, cut_short.epoch) == ("finished", 2)


def test_test_patients_never_move_the_weights():
    settings = Run.of(SIM).settings
    other = settings.with_data(replace(settings.data, X_test=settings.data.X_test * 2))
    assert parameters(Run.open(SIM, other).steps(100)) == parameters(Run.of(SIM).steps(100))


def test_the_purple_line_is_at_half_for_the_mean_age():
    run = Run.of(SIM).send(Step("epoch"))
    data = run.settings.data
    ends = boundary(data, run.state.model.w, run.state.model.b)
    assert len(ends) == 2
    for end in ends:
        spot = zip(("feature1", "feature2", "feature3"), (*end, data.X[:, 2].mean()), strict=True)
        asked = run.send(*(Enter(*entry) for entry in spot))
        assert asked.state.answer.y_hat == pytest.approx(0.5)


def test_dragging_the_newcomer_keeps_the_age_and_the_model():
    run = Run.of(SIM).send(Step("epoch"), Enter("feature3", 61.5))
    moved = run.send(Drag("newcomer", 0, 150.2, 30.04))
    assert moved.state.newcomer.tolist() == [150, 30, 61.5]
    assert moved.scene.readouts == run.scene.readouts


@pytest.mark.parametrize("features", [2, 3])
@pytest.mark.parametrize(("dataset", "noun"), [("penguins", "penguin"), ("own", "row")])
def test_sentences_follow_the_data(dataset, noun, features):
    data = Run.of(SIM).settings.data
    names = ["bill_length_mm", "flipper_length_mm", "body_mass_kg"]
    columns = [Column.of_numbers(name, data.X[:, i]) for i, name in enumerate(names)]
    table = Table("mine", (*columns, Column.of_numbers("passed", data.y)))
    form = replace(SIM.form, rows=SIM.rows.with_own(table))
    run = Run.open(SIM, form.read({"dataset": dataset, "features": ",".join(names[:features])}))
    assert f"{noun}s" in run.scene.status
    assert ("Chinstrap" if dataset == "penguins" else "passed = 1") in run.scene.status
    assert run.scene.labels["units.patient.button"] == f"Next {noun}"
    assert ("w3" in run.scene.readouts) == (features == 3)
    for command in (*[Step()] * 5, Step("epoch"), Enter("feature1", 50), Play()):
        run = run.send(command)
        require_showable(run, command)
        words = encoded(replace(run.scene, readouts={})).lower()
        assert b"diabetes" not in words
        assert b" patient" not in words


def test_an_edit_that_overflows_ends_the_run(monkeypatch):
    monkeypatch.setattr(logistic, "update", lambda w, b, *_: (w * 1e80 + 1, b))
    run = Run.of(SIM).send(Play())
    assert run.state.status == "diverged"
    require_showable(run, "diverging")


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_just_pressing_play_does_not_win(level):
    assert not Run.of_level(SIM, level).send(Play()).now.won


@pytest.mark.parametrize(
    ("level", "name", "losing", "winning"),
    [
        (2, "learning_rate", (0.1, 0.3, 2, 3), (0.5, 1, 1.3)),
        (3, "learning_rate", (0.01, 1, 2), (0.15, 0.3, 0.6)),
        (5, "epochs", (1, 3, 8, 200), (4, 7)),
    ],
)
def test_levels_are_won_between_too_little_and_too_much(level, name, losing, winning):
    for value in (*losing, *winning):
        run = Run.of_level(SIM, level).send(Set(name, value), Play())
        assert run.now.won == (value in winning), value


def test_the_slice_level_takes_the_hidden_feature():
    run = Run.of_level(SIM, 4)
    for glucose in range(80, 190, 5):
        assert not run.send(Drag("newcomer", 0, glucose, 28)).now.won
    assert "orange side" in run.send(Drag("newcomer", 0, 180, 28)).scene.hint
    free = Run.of(SIM, **SIM.levels[3].settings).send(Play())
    assert (
        "shading disagrees"
        in free.send(Enter("feature3", free.settings.data.X[:, 2].max())).scene.hint
    )


def test_overfitting_is_pointed_out_where_it_happens():
    assert "overfitting" in plain(Run.of(SIM, seed=OVERFITTING_SEED).send(Play()).scene.hint)
    assert "overfitting" not in plain(Run.of(SIM).send(Play()).scene.hint)


def test_the_lesson_on_rates(key):
    (_, _, slow), (_, early, usual), (_, quick_early, quick), (_, _, wild) = key["rates"].rows
    assert wild > slow > usual + 0.05
    assert quick_early < early - 0.05
    assert usual < quick < usual + 0.01


def test_the_lesson_on_age_and_overfitting(key):
    young, middle, old = (y_hat for *_, y_hat in key["ages"].rows)
    assert young < middle < 0.5 < old
    _, costs, train, test = zip(*key["checkpoints"].rows, strict=True)
    assert list(costs) == sorted(costs, reverse=True)
    assert train[0] < train[1] < train[-1]
    assert test[1] == max(test) > test[-1]


def test_the_first_level_needs_all_five_stages():
    skipped = Run.of_level(SIM, 1).send(Step("patient"), Step("epoch"))
    assert not skipped.steps(4).now.won
    assert skipped.steps(5).now.won


@pytest.mark.parametrize("level", [2, 3])
def test_a_level_that_ran_out_of_epochs_points_to_reset(level):
    run = Run.of_level(SIM, level).send(Play())
    assert not run.now.won
    assert "Reset" in run.scene.hint
    assert f"is {run.state.history.now.cost:.3f}" in run.loss


def test_play_goes_by_stages_then_patients_then_epochs_to_the_same_model():
    opening = Run.of(SIM)
    played = list(opening.playing(SIM.paces[SIM.default_pace].unit))
    assert encoded(played[14].scene) == encoded(opening.steps(15).scene)
    assert [run.state.model.updates for run in (*played[14:17], *played[31:33])] == [
        3,
        4,
        5,
        20,
        40,
    ]
    assert parameters(played[-1]) == parameters(opening.send(Play()))


def test_a_glucose_of_400_is_taken_and_never_called_certain():
    run = Run.of(SIM).send(Play())
    field = run.scene.tabs[1].blocks[0].items[0]
    assert field.low < 40 < 400 < field.high
    for glucose in (400, field.high):
        scene = run.send(Enter("feature1", glucose)).scene
        assert ">99.99% chance" in plain(scene.status)
        assert "beyond" in scene.hint
        assert b"100%" not in encoded(scene.main)


def test_sure_rows_add_up():
    run = Run.of(SIM, dataset="penguins", learning_rate=3).send(*[Step("epoch")] * 20)
    for _ in range(150):
        run = run.steps(1)
        require_true_sums(run)
        assert "100%" not in run.scene.status


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 200), marks=pytest.mark.full)])
def test_noise_is_hardly_ever_praised_and_a_rare_class_is_named(seeds):
    def status(share, seed):
        table = noise_table(Needs("classes", features=(2, 3)), 200, share, seed)
        form = replace(SIM.form, rows=SIM.rows.with_own(table))
        return Run.open(SIM, form.read({"dataset": "own", "epochs": 5})).send(Play()).scene.status

    assert sum(praises(status(0.5, seed)) for seed in seeds) <= len(seeds) // 100
    assert "only what guessing gets" in status(0.04, seeds[0])


def test_penguins_are_praised_and_six_patients_are_too_few():
    assert praises(Run.of(SIM, dataset="penguins", epochs=5).send(Play()).scene.status)
    assert "too few" in Run.of(SIM).send(Play()).scene.status


@pytest.mark.parametrize(("level", "rates"), [(2, (0.5, 0.85, 1.2)), (3, (0.1, 0.35, 0.6))])
def test_the_hinted_rates_win_after_a_loss(level, rates):
    lost = Run.of_level(SIM, level).send(Play())
    assert f"from {rates[0]} to {rates[-1]}" in lost.scene.hint
    for rate in rates:
        assert lost.send(Reset(), Set("learning_rate", rate), Play()).now.won


def test_stopping_too_soon_is_no_loss_but_going_too_far_is():
    run = Run.of_level(SIM, 5).send(Set("epochs", 3), Play())
    assert not run.loss
    assert "Raise Epochs" in run.scene.hint
    assert run.send(Set("epochs", 4), Play()).now.won
    far = run.send(Set("epochs", 200), Play())
    assert "fallen" in far.loss
    assert max(scores.test_accuracy for scores in far.state.history.records[8:]) < 0.8


@pytest.mark.parametrize(
    ("name", "edited", "stage"),
    [
        ("standardize", lambda X, rows: (X / rows.max(axis=0)) ** 2, 1),
        ("score", lambda w, b, x: x**3 @ w + b, 2),
        ("sigmoid", lambda z: 1 / (1 + np.exp(1 - z)), 3),
        ("log_loss", lambda z, y: (z - y) ** 2, 4),
        ("update", lambda w, b, *_: (w + 1, b), 5),
    ],
)
def test_a_formula_is_not_shown_beside_numbers_from_other_code(monkeypatch, name, edited, stage):
    run = Run.of(SIM).send(Step("epoch"))
    assert "your code" not in run.steps(stage).scene.status.lower()
    monkeypatch.setattr(logistic, name, edited)
    forget_all()
    run = run.send(Step("patient")).steps(stage)
    assert "your code" in run.scene.status.lower()
    assert any(isinstance(mark, Contours) for mark in run.scene.main[0].marks) == (stage < 4)
    require_true_sums(run)
    forget_all()


def test_the_map_holds_age_at_its_mean_however_the_features_are_scaled(monkeypatch):
    monkeypatch.setattr(logistic, "standardize", lambda X, rows: X / rows.max(axis=0))
    run = Run.of(SIM).send(Step("epoch"))
    answer = run.send(Enter("feature3", run.settings.data.X[:, 2].mean())).state.answer
    assert answer.shading == pytest.approx(answer.y_hat)


def test_the_worksheet_in_one_sitting_gives_the_key(key):
    run = Run.of(SIM)
    for *_, w1, b in key["trace"].rows:
        run = run.steps(5)
        assert (run.state.model.w[0], run.state.model.b) == (w1, b)
    for rate, early, late in key["rates"].rows:
        run = run.send(Set("learning_rate", float(rate)), Reset(), Play())
        assert (run.state.history.records[2].cost, run.state.history.now.cost) == (early, late)
    run = run.send(Set("learning_rate", 0.1), Reset(), Play())
    run = run.send(Enter("feature1", key["glucose"]), Enter("feature2", key["bmi"]))
    for age, _, y_hat in key["ages"].rows:
        assert run.send(Enter("feature3", age)).state.answer.y_hat == y_hat
    history = run.send(Set("seed", OVERFITTING_SEED), Play()).state.history
    assert all(history.records[epoch].cost == cost for epoch, cost, *_ in key["checkpoints"].rows)


@pytest.mark.parametrize("bmi", [24, 30, 36])
def test_just_on_the_blue_side_a_high_age_wins(bmi):
    run = Run.of_level(SIM, 4)
    spots = (run.send(Drag("newcomer", 0, glucose, bmi)) for glucose in range(190, 60, -5))
    blue = next(spot for spot in spots if "orange side" not in spot.scene.hint)
    assert blue.send(Enter("feature3", 80)).now.won


def test_the_first_level_says_when_stages_were_skipped():
    entry = Run.of_level(SIM, 1)
    assert "skipped stages" in entry.send(Step("patient")).loss
    assert not any(entry.steps(count).loss for count in range(7))


def test_the_sides_of_a_pale_map_are_named_where_the_model_favours_them():
    def sides(run):
        return [mark for mark in run.scene.main[0].marks if getattr(mark, "part", "") == "sides"]

    run = Run.of(SIM).steps(5)
    assert [mark.text for mark in sides(run)] == ["guess: no diabetes", "guess: diabetes"]
    blue, orange = (run.send(Drag("newcomer", 0, m.x, m.y)).state.answer for m in sides(run))
    assert blue.shading < 0.5 < orange.shading
    assert not sides(Run.of(SIM))
    assert not sides(run.send(Step("epoch")))


def test_an_untrained_model_calls_its_answer_a_tie():
    run = Run.of(SIM).send(Enter("feature3", 60))
    assert "a tie counts as diabetes" in plain(run.scene.status)
    assert "a tie" in run.scene.tabs[1].blocks[1].text
    assert "tie " not in run.send(Step("epoch"), Enter("feature3", 61)).scene.status


def test_epochs_lowered_below_the_run_ask_for_a_reset():
    run = Run.of(SIM, epochs=3).send(Play())
    assert "Reset" not in run.scene.hint
    assert "already past epoch 1. Press Reset" in run.send(Set("epochs", 1)).scene.hint


def test_the_pictures_say_why_the_shading_and_the_chance_can_differ():
    def written(panel):
        return " ".join(getattr(mark, "text", "") or "" for mark in panel.marks)

    run = Run.of(SIM).send(*[Step()] * 4)
    assert "shading: at mean age" in written(run.scene.main[0])
    assert "ŷ = 0.5" in written(run.scene.main[1])
    assert "ŷ was 0.5" in written(run.send(Step()).scene.main[1])


def test_a_high_rate_is_blamed_for_a_loss_that_a_lower_one_beats():
    stalled = Run.of(SIM, learning_rate=2.91).send(Play())
    assert "the loss stalled" in stalled.scene.hint
    calmer = Run.of(SIM, learning_rate=0.1).send(Play())
    assert calmer.state.history.now.cost < stalled.state.history.now.cost


@pytest.mark.parametrize(("level", "target"), [(2, "under 0.35"), (3, "under 0.275"), (5, "80%")])
def test_a_lost_level_gives_its_target(level, target):
    assert target in Run.of_level(SIM, level).send(Play()).loss


def test_the_newcomers_chance_is_written_away_from_the_line():
    def side(run):
        return next(mark.side for mark in run.scene.main[0].marks if mark.part == "newcomer")

    run = Run.of(SIM).send(Step("epoch"))
    assert side(run.send(Drag("newcomer", 0, 88, 33))) == "below"
    assert side(run.send(Drag("newcomer", 0, 150, 33))) == "above"
