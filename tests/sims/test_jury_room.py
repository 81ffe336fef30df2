import re
from itertools import combinations

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from glassbox.kit import TEST, Back, Dots, Labels, Pick, Play, Press, Reset, Run, Set, Step, number
from glassbox.ml import ensemble
from glassbox.sims.jury_room.answers import answers
from glassbox.sims.jury_room.sim import SIM
from glassbox.words.markup import plain, praises


@pytest.fixture(scope="module")
def forest():
    return Run.of(SIM).send(Play())


def dismissing(run, indices):
    return run.send(*(move for i in indices for move in (Pick("jurors", i), Press("seat"))))


def test_boosted_jurors_match_scikit_learn():
    state = Run.of(SIM, method="adaboost").send(Play()).state
    data = state.settings.data
    model = AdaBoostClassifier(n_estimators=25, random_state=0).fit(data.X, data.y)
    assert [m.juror.error for m in state.jury.members] == pytest.approx(model.estimator_errors_)
    assert state.score.accuracy == pytest.approx(model.score(data.X_test, data.y_test))


@pytest.mark.parametrize(
    ("method", "model"),
    [
        ("bagging", BaggingClassifier(DecisionTreeClassifier(max_depth=6), 50, random_state=0)),
        ("forest", RandomForestClassifier(50, max_depth=6, max_features=1, random_state=0)),
    ],
)
def test_fifty_jurors_score_about_what_scikit_learn_does(method, model):
    state = Run.of(SIM, method=method, seats=50).send(Play()).state
    data = state.settings.data
    expected = model.fit(data.X, data.y).score(data.X_test, data.y_test)
    assert state.score.jurors == 50
    assert state.score.accuracy == pytest.approx(expected, abs=0.025)


@pytest.mark.parametrize("vote", ["majority", "weighted", "unanimous"])
def test_clones_gain_nothing(vote):
    scores = Run.of(SIM, method="clones", vote=vote).send(Play()).state.jury.scores
    assert {score.accuracy for score in scores} == {scores[0].best_accuracy}


def test_the_default_jury_beats_its_best_member(forest):
    assert forest.state.score.accuracy > forest.state.score.best_accuracy + 0.01


def test_dismissing_and_seating_change_the_vote_and_nothing_else(forest):
    alone = dismissing(forest, range(1, 25))
    assert alone.state.score.accuracy == forest.state.jury.members[0].accuracy
    assert alone.state.jury.members == forest.state.jury.members
    assert dismissing(alone, [0]).state.score.jurors == 1
    assert alone.send(Back()).state.score.jurors == 2
    assert dismissing(forest, [4, 4]).scene.readouts == forest.scene.readouts


def test_fewer_seats_give_the_smaller_jury_and_never_an_empty_one(forest):
    assert forest.send(Set("seats", 7)).scene.readouts == Run.of(SIM).steps(4).scene.readouts
    assert dismissing(forest, [0]).send(Set("seats", 1)).state.score.jurors == 1
    assert forest.send(Set("seats", 26)).can_step


def test_the_ballot_counts_what_the_trees_say(forest):
    run = forest.send(Press("close_case"))
    point = run.settings.data.X_test[[run.state.case - 120]]
    orange = sum(member.juror.model(point)[0] for member in run.state.jury.members)
    assert orange in (12, 13)
    assert f"{25 - orange} for Blue, {orange} for Orange" in plain(run.scene.status)
    assert run.send(Press("close_case")).state.case != run.state.case
    assert "hung" in run.send(Set("vote", "unanimous"), Press("close_case")).scene.status


def test_boosting_draws_its_mistakes_larger():
    run = Run.of(SIM, method="adaboost")
    data = run.settings.data
    wrong = (run.state.jury.members[0].juror.model(data.X) != data.y)[data.y == 0]
    blue = next(m for m in run.scene.main[0].marks if isinstance(m, Dots) and m.name == "Blue")
    assert blue.size[wrong].min() > 1.5 * blue.size[~wrong].max()


def test_boosting_stops_at_a_perfect_juror():
    run = Run.of(SIM, method="adaboost", dataset="blobs", noise=0, max_depth=8)
    assert run.state.status == "finished"
    assert "every training row right" in run.scene.status


def test_a_say_that_is_no_number_ends_the_run(monkeypatch):
    monkeypatch.setattr(ensemble, "say", lambda error: np.inf)
    run = Run.of(SIM, method="adaboost")
    assert run.state.status == "diverged"
    assert "not a finite number" in run.scene.status


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_just_pressing_play_does_not_win(level):
    assert not Run.of_level(SIM, level).send(Play()).now.won


def test_stumps_need_boosting_and_stay_stumps():
    run = Run.of_level(SIM, 3).send(Set("method", "adaboost"), Set("method", "forest"), Play())
    assert run.settings.integer("max_depth") == 1
    assert run.state.score.accuracy < 0.8


def test_beyond_doubt_needs_neither_too_few_nor_too_many():
    run = Run.of_level(SIM, 4).send(Set("vote", "unanimous"), Play())
    winners = [seats for seats in range(1, 26) if run.send(Set("seats", seats)).now.won]
    assert winners == list(range(8, 13))


def test_the_three_best_jurors_are_not_the_best_jury():
    run = Run.of_level(SIM, 5)
    weakest = np.argsort([member.accuracy for member in run.state.jury.members])[:3].tolist()
    assert not dismissing(run, weakest).now.won
    assert 3 <= sum(dismissing(run, out).now.won for out in combinations(range(6), 3)) <= 10


def test_the_answer_key_bears_out_the_lesson(forest):
    key = answers()
    for method in "bagging", "forest":
        assert key["ends"][method].accuracy > key["ends"][method].mean_accuracy + 0.03
    first, second, third = key["rounds"].rows
    assert second[2] < first[2] < second[2] + third[2]
    assert second[3] == first[3]
    assert key["boosted"].accuracy > key["boosted"].best_accuracy + 0.05
    late = [score.accuracy for score in forest.state.jury.scores[14:]]
    assert max(late) - min(late) < 0.02
    unanimous = forest.send(Set("vote", "unanimous")).state.jury.scores
    few, some, many = unanimous[2], unanimous[9], unanimous[24]
    assert few.decided > some.decided > many.decided
    assert few.decided_accuracy < some.decided_accuracy < many.decided_accuracy


def test_a_weighted_verdict_is_explained_by_says_not_by_heads():
    run = Run.of(SIM, method="adaboost").steps(6).send(Press("close_case"))
    votes = np.array([member.votes[run.state.case] for member in run.state.jury.members])
    says = np.array([member.say for member in run.state.jury.members])
    shown = re.search(r"say of (.+) for Blue, (.+) for Orange", plain(run.scene.status))
    expected = [says[votes == label].sum() for label in (0, 1)]
    assert list(map(float, shown.groups())) == pytest.approx(expected, abs=0.001)


def test_the_formula_for_a_say_is_shown_only_where_it_holds():
    poor = Run.of(SIM, dataset="xor", max_depth=1).send(Pick("jurors", 1))
    perfect = Run.of(SIM, method="clones", dataset="blobs", noise=0)
    assert "would be negative" in poor.scene.tabs[0].blocks[-1].text
    assert "would be infinite" in perfect.scene.tabs[0].blocks[-1].text


def test_the_ending_says_what_the_vote_gained(forest):
    assert "A jury of one" in Run.of(SIM, seats=1).scene.status
    assert "little or no help" in Run.of_level(SIM, 3).send(Play()).scene.status
    behind = Run.of(SIM, **{**SIM.levels[1].settings, "method": "bagging"}).send(Play())
    assert "beats its average" in behind.scene.status
    assert "jury of 24" in dismissing(forest, [0]).send(Press("clear")).scene.status


def said(run, tab):
    blocks = next(each for each in run.scene.tabs if each.id == tab).shown
    return plain("\n".join(block.text for block in blocks))


def test_the_worksheet_done_in_order_gives_the_key():
    key, run = answers(), Run.of(SIM)

    def percents(*names):
        return tuple(number(run.scene.readouts[name], "%") for name in names)

    for method, row in zip(("clones", "bagging", "forest"), key["methods"].rows, strict=True):
        run = run.send(Set("method", method), Play())
        assert percents("mean_accuracy", "best_accuracy", "test_accuracy") == row[1:]
    run = run.send(Set("method", "adaboost"))
    for _, error, say, accuracy in key["rounds"].rows:
        assert f"= {error:.3f}" in said(run, "training")
        assert f"= {say:.3f}" in said(run, "training")
        assert percents("test_accuracy") == (accuracy,)
        run = run.send(Step())
    run = run.send(Play())
    assert run.state.score == key["boosted"]
    run = run.send(Set("method", "forest"), Set("vote", "unanimous"))
    for moves, row in zip(([], [Step()] * 7, [Play()]), key["doubt"].rows, strict=True):
        run = run.send(*moves)
        assert (run.state.score.jurors, *percents("decided", "decided_accuracy")) == row


def test_a_score_that_did_not_move_is_said_to_stay():
    runs = list(Run.of(SIM, seats=26).playing())[:-1]
    still = [run.state.before.accuracy == run.state.score.accuracy for run in runs]
    assert any(still)
    assert ["stays at" in run.scene.status for run in runs] == still


def test_seats_taken_away_come_back_with_their_dismissals(forest):
    chosen = dismissing(forest, [3, 20])
    again = chosen.send(Set("seats", 5), Pick("jurors", 0), Set("seats", 25))
    assert again.state.jury.dismissed == {3, 20}
    assert again.state.jury.scores == chosen.state.jury.scores


def test_a_dismissal_recounts_only_the_later_juries_on_the_test_rows(forest, monkeypatch):
    picked, real, counted = forest.send(Pick("jurors", 22)), ensemble.support, []
    monkeypatch.setattr(ensemble, "support", lambda v, s: counted.append(v.shape) or real(v, s))
    picked.send(Press("seat"))
    assert counted == [(23, 400), (24, 400)]


def test_a_juror_with_one_mistake_is_not_labelled_perfect():
    run = Run.of(SIM, dataset="blobs", noise=0).send(Play())
    labels = next(mark.text for mark in run.scene.main[1].marks if isinstance(mark, Labels))
    scores = [member.accuracy for member in run.state.jury.members]
    assert any(0.995 <= score < 1 for score in scores)
    assert [label.endswith(" 100%") for label in labels] == [score == 1 for score in scores]


def test_formulas_give_way_to_edited_code(monkeypatch):
    monkeypatch.setattr(ensemble, "say", lambda error: 1 - error)
    monkeypatch.setattr(ensemble, "reweight", lambda juror, X, y: juror.weights + y)
    monkeypatch.setattr(ensemble, "support", lambda votes, says: 0.1 + 0.7 * votes[0])
    run = Run.of(SIM, method="adaboost").steps(2).send(Press("close_case"))
    assert said(run, "training").count("Your code") == 2
    assert "Your code" in said(run, "ballot")


def test_formulas_are_shown_for_the_original_code():
    for run in Run.of(SIM, method="adaboost").send(Press("close_case")).playing():
        assert "Your code" not in said(run, "training") + said(run, "ballot")
        assert "hold 50% of the weight" in said(run, "training")


@pytest.mark.parametrize("level", [2, 3])
@pytest.mark.parametrize("method", ["bagging", "forest", "adaboost", "clones"])
def test_the_hinted_training_wins_and_any_other_loses_with_a_reason(level, method):
    run = Run.of_level(SIM, level).send(Set("method", method), Play())
    assert run.now.won == (method in {2: ("bagging", "forest"), 3: ("adaboost",)}[level])
    assert run.now.won or number(run.state.score.accuracy, "%") in run.loss
    assert not praises(run.scene.status)


@pytest.mark.parametrize("seats", [1, 5, 25])
def test_the_advice_of_beyond_doubt_leads_to_a_win(seats):
    run = Run.of_level(SIM, 4).send(Set("vote", "unanimous"), Set("seats", seats), Play())
    for _ in range(20):
        if not run.now.won:
            assert not run.loss
            seats += -1 if "Lower the Seats" in run.scene.hint else 1
            run = run.send(Set("seats", seats), Play())
    assert run.now.won


def test_beyond_doubt_is_not_won_with_empty_seats():
    run = Run.of_level(SIM, 4).send(Set("vote", "unanimous"), Play())
    run = dismissing(run, range(10, 25))
    assert not run.now.won
    assert "reseat" in run.scene.hint


def test_a_crowd_that_falls_short_is_told_how_to_win():
    run = Run.of_level(SIM, 1)
    for index in range(1, 25):
        run = dismissing(run.steps(index + 1 - len(run.state.jury.members)), [index])
    assert "Press Reset, then Play" in run.scene.hint
    assert "dismiss nobody" in run.loss
    assert run.send(Reset(), Play()).now.won


def test_beyond_doubt_shows_its_numbers_before_the_vote_is_unanimous():
    shown = Run.of_level(SIM, 4).scene.readouts
    assert (shown["decided"], shown["decided_accuracy"]) == (1, shown["test_accuracy"])


@pytest.mark.parametrize("method", ["bagging", "adaboost", "clones"])
def test_a_picked_juror_names_the_picture_that_has_its_border(method):
    scene = Run.of(SIM, method=method).send(Pick("jurors", 0)).scene
    assert f"The {scene.main[0].title} map shows its purple border" in plain(scene.status)
    assert "purple" in [getattr(mark, "color", None) for mark in scene.main[0].marks]


def test_a_ballot_does_not_rename_the_jury_box(forest):
    assert forest.send(Press("close_case")).scene.main[1].title == forest.scene.main[1].title


def test_jurors_are_numbered_in_the_caption_or_else_on_the_tile(forest):
    def captions(run):
        return next(mark.text for mark in run.scene.main[1].marks if isinstance(mark, Labels))

    assert [text.partition(":")[0] for text in captions(forest)] == [str(n + 1) for n in range(25)]
    assert (forest.state.jury.members[1].accuracy, captions(forest)[1]) == (0.825, "2: 83%")
    large = forest.send(Set("seats", 40), Play()).scene.main[1]
    accuracies, numbers = (mark.text for mark in large.marks if isinstance(mark, Labels))
    assert ":" not in "".join(accuracies)
    assert list(numbers) == [str(n + 1) for n in range(40)]


@pytest.mark.parametrize("holdout", [0, 0.25])
def test_only_a_score_on_test_rows_has_their_colour(holdout):
    scene = Run.of(SIM, dataset="penguins", holdout=holdout).scene
    assert (TEST in scene.status) == (TEST in [m.color for m in scene.chart.marks]) == (holdout > 0)


def test_a_unanimous_jury_says_that_its_accuracy_counts_hung_cases_as_wrong(forest):
    scene = forest.send(Set("vote", "unanimous")).scene
    right = scene.readouts["decided"] * scene.readouts["decided_accuracy"]
    assert scene.readouts["test_accuracy"] == pytest.approx(right)
    assert "hung, which accuracy counts as wrong" in plain(scene.status)
