from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.stats import mannwhitneyu
from sklearn import metrics

from glassbox.checks.truth import require_true_sums
from glassbox.data.table import Column, Table
from glassbox.kit import Drag, Pick, Press, Reset, Run, Set, number
from glassbox.ml import confusion_matrix as matrix
from glassbox.sims.sorting_machine.answers import answers
from glassbox.sims.sorting_machine.cases import dealt
from glassbox.sims.sorting_machine.layout import CARD_MATRIX, CASE_MATRIX
from glassbox.sims.sorting_machine.loop import BINS
from glassbox.sims.sorting_machine.sim import SIM
from glassbox.words.markup import plain

RANDOM = np.random.default_rng(0)
ACTUAL = RANDOM.random(60) < 0.4
SCORES = RANDOM.normal(size=60) + 1.5 * ACTUAL


def on_table(scores, labels=("no", "yes"), **settings):
    label = Column.of_text("label", [labels[int(actual)] for actual in ACTUAL])
    table = Table("mine", (Column.of_numbers("risk", scores), label))
    form = replace(SIM.form, rows=SIM.rows.with_own(table))
    return Run.open(SIM, form.read({"dataset": "own", **settings}))


def sorted_with(run, misses):
    """Every card ends in its bin, but the first few go to a wrong one first."""
    for card, home in enumerate(run.state.now.homes):
        run = run.send(*[Press(BINS[home ^ 1])] * (card < misses), Press(BINS[home]))
    return run


def test_every_deal_holds_all_four_outcomes_and_a_score_on_the_threshold():
    for count, noise, cut, seed in product((4, 6, 16), (0.08, 0.6), (0.1, 0.6, 0.9), range(5)):
        cards = dealt(count, noise, cut, [seed])
        assert len(cards) == count
        assert len({(card.actual, card.score >= cut) for card in cards}) == 4
        assert cut in [card.score for card in cards]


def test_a_position_says_nothing_about_the_bin():
    deals = [dealt(4, 0.15, 0.5, [11, deal]) for deal in range(200)]
    homes = np.array([[2 * card.actual + (card.score >= 0.5) for card in cards] for cards in deals])
    assert max(np.bincount(position).max() for position in homes.T) < 0.35 * len(deals)


def test_levels_grow_and_their_models_get_worse():
    runs = [Run.of_level(SIM, number) for number in range(1, 6)]
    assert [len(run.state.cards) for run in runs] == [4, 8, 12, 16, 16]
    assert (np.diff([run.settings.number("noise") for run in runs]) > 0).all()
    # Four cards with all four outcomes are always half right.
    assert (np.diff([run.scene.readouts["accuracy"] for run in runs[1:]]) < 0).all()


@pytest.mark.parametrize(("level", "allowed"), [(1, 1), (2, 2), (3, 2), (4, 1), (5, 0)])
def test_first_attempts_decide_a_level(level, allowed):
    entry = Run.of_level(SIM, level)
    assert sorted_with(entry, allowed).now.won
    failed = sorted_with(entry, allowed + 1)
    assert failed.state.status == "finished"
    assert not failed.now.won
    assert not sorted_with(entry, allowed).loss
    assert f"only {number(failed.state.now.sorting_accuracy, '%')}" in failed.loss
    assert "green" not in failed.scene.status
    assert failed.scene.chart.marks[1].color != "green"
    assert "well sorted" not in failed.scene.status + failed.scene.chart.description


def test_the_last_level_hides_the_prediction_and_punishes_a_threshold_of_one_half():
    run = Run.of_level(SIM, 5)
    assert "Predicted" not in str(run.scene.main[0].crowds[0].names)
    assert any(0.5 <= card.score < 0.6 for card in run.state.cards)


def test_reset_keeps_the_cards_and_new_deal_changes_them():
    for opening in Run.of(SIM), Run.of_level(SIM, 3):
        failed = sorted_with(opening, misses=8)
        assert failed.send(Reset()).state.cards == opening.state.cards
        other = failed.send(Press("deal"))
        assert other.state.cards != opening.state.cards
        assert sorted_with(other, misses=1).send(Reset()).state.cards == other.state.cards


def test_a_wrong_drop_is_explained_and_counts_once():
    run = Run.of(SIM)
    home = run.state.now.homes[0]
    wrong = run.send(Pick("bins", home ^ 2))
    assert plain(wrong.scene.status).startswith("Not that bin")
    assert "the right column" in wrong.scene.hint
    assert "what the model predicted" in run.send(Pick("bins", home ^ 1)).scene.hint
    later = wrong.send(
        Pick("bins", home ^ 1), Pick("bins", home), Pick("bins", run.state.now.homes[1])
    )
    readouts = later.scene.readouts
    assert (readouts["placed"], readouts["correct"], readouts["sorting_accuracy"]) == (2, 1, 0.5)
    assert readouts["accuracy"] == run.scene.readouts["accuracy"]


def test_only_letting_go_over_a_bin_is_an_attempt():
    run = Run.of(SIM)
    x, y = (float(centres[run.state.now.homes[1]]) for centres in CARD_MATRIX.centres)
    carried = run.send(Drag("cards", 1, x, y, done=False))
    assert carried.scene.readouts["sorting_accuracy"] is None
    put_back = carried.send(Drag("cards", 1, 50, 90))
    assert (put_back.state.held, put_back.scene.readouts["sorting_accuracy"]) == (None, None)
    assert carried.send(Drag("cards", 1, x, y)).state.now.placed == (1,)


@pytest.mark.parametrize(
    ("misses", "words", "color"),
    [
        (2, "well sorted", "green"),
        (3, "getting", "gold"),
        (5, "getting", "gold"),
        (6, "keep", "orange"),
    ],
)
def test_sorting_accuracy_changes_words_and_colour_at_80_and_50(misses, words, color):
    chart = sorted_with(Run.of(SIM, cards=10), misses).scene.chart
    assert words in chart.description
    assert chart.marks[1].color == color


@pytest.mark.parametrize("threshold", [0, 0.37, 0.5, 1])
def test_cards_lie_in_the_bins_that_scikit_learn_counts(threshold):
    run = Run.of(SIM, view="threshold").send(Drag("threshold", 0, threshold + 0.001, 0))
    data, cards = run.settings.data, run.scene.main[1].marks[-1]
    expected = metrics.confusion_matrix(data.y, data.X[:, 0] >= threshold).ravel().tolist()
    assert run.settings.number("threshold") == threshold
    assert [run.scene.readouts[name] for name in BINS] == expected
    drawn_in = list(map(CASE_MATRIX.bin_at, cards.x0, cards.y0))
    assert np.bincount(drawn_in, minlength=4).tolist() == expected
    assert len(set(zip(cards.x0, cards.y0, strict=True))) == len(data.y)


@pytest.mark.parametrize(
    ("times", "plus"), [(0.0001, 0.001), (0.1, 0.4), (1, 0), (90, 600), (5e5, -1e7)]
)
def test_a_table_opens_in_the_threshold_view_on_its_own_scale(times, plus):
    scores, cut = SCORES * times + plus, 0.9 * times + plus
    assert 10 < sum(on_table(scores).scene.readouts[name] for name in ("tp", "fp")) < 50
    run = on_table(scores, threshold=cut)
    assert run.scene.readouts["f1"] == pytest.approx(metrics.f1_score(ACTUAL, scores >= cut))
    top = run.send(Drag("threshold", 0, run.scene.main[0].x.high, 0))
    assert top.scene.readouts["precision"] is None
    assert "precision is undefined" in plain(top.scene.status)


def test_which_class_is_positive():
    assert on_table(SCORES, ("legit", "fraud")).state.cases.positive == "fraud"
    assert on_table(SCORES, ("ham", "spam")).state.cases.positive == "spam"
    backwards = on_table(-SCORES)
    assert backwards.state.cases.positive == "yes"
    assert "Worse than guessing" in plain(backwards.scene.status)
    swapped = backwards.send(Set("swap", True)).state.cases
    assert swapped.auc == pytest.approx(metrics.roc_auc_score(ACTUAL, SCORES))
    assert Run.of(SIM, dataset="penguins").state.cases.positive == "Chinstrap"


def test_class_names_too_long_for_a_heading_give_way():
    marks = on_table(SCORES, ("paid back in full", "defaulted")).scene.main[1].marks
    assert ["Predicted: negative", "Predicted: positive"] in [getattr(m, "text", 0) for m in marks]


def test_rare_positives_make_accuracy_mislead():
    run = Run.of(SIM, view="threshold", balance=0.05)
    assert "always saying “safe” would score 95%" in plain(run.scene.status)
    found = answers()
    idle, working = found["idle"], found["working"]
    assert idle["accuracy"] > working["accuracy"]
    assert idle["recall"] == 0 < 0.5 < working["recall"]
    assert working["fp"] > working["tp"] + working["fn"]


def test_a_higher_threshold_trades_recall_for_precision():
    runs = [Run.of(SIM, view="threshold", threshold=cut) for cut in (0.3, 0.5, 0.7)]
    for name, way in {"tn": 1, "fn": 1, "precision": 1, "recall": -1}.items():
        assert (way * np.diff([run.scene.readouts[name] for run in runs]) > 0).all()


def test_the_assessment_by_hand():
    marks = matrix.measures(tn=200 - 20 - 30, fp=30, fn=20 - 15, tp=15)
    assert (marks["accuracy"], marks["precision"], marks["recall"]) == (165 / 200, 15 / 45, 15 / 20)


def test_a_level_is_lost_as_soon_as_its_goal_is_out_of_reach():
    entry = Run.of_level(SIM, 5)
    lost = entry.send(Press(BINS[entry.state.now.homes[0] ^ 1]))
    assert lost.loss.startswith("One card was misplaced")
    assert "from the score alone" in lost.scene.hint
    assert not lost.send(Reset()).loss


@pytest.mark.parametrize("tables", [30, pytest.param(400, marks=pytest.mark.full)])
@pytest.mark.parametrize("shift", [0, 0.7, -0.7])
def test_a_pattern_is_denied_or_called_backwards_as_scipy_would(tables, shift):
    for seed in range(tables):
        scores = np.random.default_rng(seed).normal(size=60) + shift * ACTUAL
        status = plain(on_table(scores).scene.status)
        test = mannwhitneyu(scores[ACTUAL], scores[~ACTUAL], use_continuity=False)
        if abs(test.pvalue - 0.01) > 0.0005:
            backwards = test.pvalue < 0.01 and metrics.roc_auc_score(ACTUAL, scores) < 0.5
            assert status.startswith("No clear pattern") == (test.pvalue > 0.01)
            assert status.startswith("Worse than guessing") == backwards


def test_one_pair_out_of_order_is_not_shown_as_a_perfect_curve():
    scores = np.arange(60.0) + 100 * ACTUAL
    scores[np.flatnonzero(~ACTUAL)[0]] = scores[ACTUAL].min() + 0.5
    assert on_table(scores).scene.chart.title == "AUC 0.999"


def test_the_formulas_follow_edited_code(monkeypatch):
    run = Run.of(SIM, view="threshold", threshold=1)
    assert not any("edited" in block.text for block in run.scene.tabs[0].blocks)
    monkeypatch.setattr(matrix, "share", lambda part, whole: part / (whole + 10))
    require_true_sums(Run.of(SIM, view="threshold"))


def test_a_refusal_names_the_half_of_the_bin_that_does_not_fit():
    run = Run.of(SIM, deal=2, cards=4, seed=2)
    assert run.state.now.homes[0] == 1  # A false positive.
    for into, fault in ((0, "neither word"), (2, "“negative” does not"), (3, "“true” does not")):
        assert fault in plain(run.send(Pick("bins", into)).scene.status)


def test_sorting_is_graded_only_once_the_deal_is_done():
    run = Run.of(SIM)
    home = run.state.now.homes[0]
    begun = run.send(Press(BINS[home ^ 1]), Press(BINS[home]))
    assert begun.scene.chart.description.startswith("Your sorting: 0%.")
    assert "keep practising" in sorted_with(run, 8).scene.chart.description
