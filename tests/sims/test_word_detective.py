import json
import math

import numpy as np
import pytest
from exports import assert_same_readouts, code_of_notebook, execute
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from glassbox.checks.requiring import require_showable
from glassbox.checks.truth import require_true_sums
from glassbox.cli import main
from glassbox.engine.host import Host
from glassbox.headless import open_run
from glassbox.kit import Back, Boxes, Labels, Pick, Play, Press, Reset, Run, Set, Step, Type
from glassbox.ml import naive_bayes
from glassbox.openbox import export
from glassbox.openbox.reader.files import read_table
from glassbox.sims.word_detective import plots, sources, tour
from glassbox.sims.word_detective.model import MOST_CLUES, OPENING, TASKS, words_of
from glassbox.sims.word_detective.plots import SMOOTHINGS
from glassbox.sims.word_detective.sim import SIM
from glassbox.supplies.speeches import EACH
from glassbox.words.markup import plain

SEND = Press("send")
SEEDS = [11, 12, 13, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(14, 31))]


def typed(text, **settings):
    return Run.of(SIM, **settings).send(Type("message", text))


def status(run):
    return plain(run.scene.status)


def on_table(text, **settings):
    return open_run(SIM, settings, read_table(text.encode(), "mine.csv"))


@pytest.mark.parametrize("dataset", ["spam", "speeches"])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_readouts_are_those_of_scikit_learn(dataset, seed):
    run = typed("We must claim your free prize, I think, and see to it now", dataset=dataset)
    run = run.send(Set("seed", seed), Play())
    data, counter = run.settings.data, CountVectorizer(analyzer=words_of)
    X = counter.fit_transform(data.texts_of(data.X))
    X_test = counter.transform(data.texts_of(data.X_test))
    for smoothing in (0.01, 1, 30):
        model = MultinomialNB(alpha=smoothing).fit(X, data.y)
        expected = {
            "chance": model.predict_proba(counter.transform([run.state.message[0]]))[0, 1],
            "vocabulary": X.shape[1],
            "train_accuracy": model.score(X, data.y),
            "test_accuracy": model.score(X_test, data.y_test),
        }
        readouts = run.send(Set("smoothing", smoothing)).scene_with().readouts
        assert readouts == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("dataset", ["spam", "speeches"])
@pytest.mark.parametrize("seed", SEEDS)
def test_it_beats_guessing_but_errs_and_some_smoothing_does_best(dataset, seed):
    none, some, much = (
        Run.of(SIM, dataset=dataset, seed=seed, smoothing=smoothing).scene_with().readouts
        for smoothing in (0, 1, 100)
    )
    assert max(none["test_accuracy"], much["test_accuracy"], 0.7) < some["test_accuracy"] < 1
    assert none["train_accuracy"] > none["test_accuracy"]


def test_each_step_multiplies_the_odds_by_one_word():
    run = typed("free me zebra").send(Reset())
    assert math.exp(run.state.odds) == pytest.approx(80 / 120)
    totals = run.state.counted.counts.sum(axis=1) + len(run.state.counted.vocabulary)
    for clue in run.state.clues:
        before, run = run.state.odds, run.send(Step())
        genuine, spam = (np.array(clue.counts) + 1) / totals
        assert math.exp(run.state.odds - before) == pytest.approx(
            spam / genuine if clue.is_known else 1
        )
    assert not run.can_step
    assert "none of the training messages" in status(run.send(Pick("words", 2)))


def test_a_long_message_is_weighed_whole_in_few_blocks():
    run = typed("see you at the park " * 12 + "claim now")
    assert len(run.state.clues) == MOST_CLUES
    assert sorted(run.state.weighed_words) == sorted(run.state.words)
    assert "share one block" in status(run.send(Pick("words", MOST_CLUES - 1)))


@pytest.mark.parametrize(
    ("text", "smoothing", "chance", "said"),
    [
        (tour.VETOED, 0, 0, "“grandma” was never counted in spam"),
        ("claim", 0, 1, "“claim” was never counted in genuine"),
        ("claim Grandma", 0, None, "No verdict"),
        ("claim " * 12 + "Grandma", 0, None, "No verdict"),
        ("claim " * 80, 1, 1 - 1e-9, ">99.99%"),
        ("zebra 斑马", 0, 0.4, "knows none of these words"),
        ("?!", 1, 0.4, "no words to weigh"),
    ],
)
def test_vetoes_and_other_edges_are_told_truly(text, smoothing, chance, said):
    run = typed(text, smoothing=smoothing)
    require_showable(run, text)
    require_true_sums(run)
    assert run.scene.readouts["chance"] == pytest.approx(chance, abs=1e-12)
    assert said in status(run)


def test_a_message_with_no_verdict_counts_as_a_miss():
    run = Run.of(SIM).send(Set("smoothing", 0))
    verdicts = run.state.filter.test_verdicts
    jammed = int((verdicts == naive_bayes.NO_VERDICT).sum())
    assert 0 < jammed <= round(len(verdicts) * (1 - run.scene.readouts["test_accuracy"]))
    assert f"{jammed} test messages have a veto on both sides" in status(
        run.send(Set("smoothing", 1), Type("message", "free"), Set("smoothing", 0))
    )


def test_examples_are_judged_against_their_labels_and_back_restores_what_was_typed():
    run, said = typed("mine"), set()
    assert run.send(Press("example"), Back()).settings.text("message") == "mine"
    for row in range(1, 40):
        run = run.send(Press("example"), Play())
        is_right = run.state.filter.test_verdicts[row] == run.settings.data.y_test[row]
        assert ("A mistake" in status(run)) != is_right
        said.add(is_right)
    assert said == {True, False}
    assert run.send(Press("teach_0")) is run


def test_teaching_changes_the_counts_and_the_export_repeats_it():
    before = typed("crypto wallet bonus")
    host = Host(SIM)
    host.run = before.send(Press("teach_1"))
    assert (before.state.verdict, host.run.state.verdict) == (0, 1)
    assert host.run.send(Back()).scene.readouts == before.scene.readouts
    names = execute(code_of_notebook(export.notebook(host)["text"]), sklearn=True)
    assert_same_readouts(names["readouts"], host.run.scene.readouts)


@pytest.mark.parametrize(
    ("level", "commands", "reason"),
    [
        (1, [Pick("words", 5)], "Another word is more lopsided"),
        (1, [Pick("words", 4)], "a clue for the other side"),
        (1, [Pick("words", 2), Pick("words", 0)], "Another word is more lopsided"),
        (2, [SEND], "Spam still leads"),
        (2, [Type("message", "see you"), SEND], "must keep all the words"),
        (2, [Type("message", TASKS["sneak"] + " zebra"), SEND], "never seen"),
        (2, [Type("message", TASKS["sneak"] + " see" * 4), SEND], "more than 3"),
        (3, [Type("message", TASKS["echo"] + " free" * 3), SEND], "Genuine still leads"),
        (3, [Type("message", TASKS["echo"] + " free" * 5), SEND], "fewer will do"),
        (3, [Type("message", TASKS["echo"] + " claim"), SEND], "add nothing but"),
        (4, [Type("message", "Grandma a b"), SEND], "more than two"),
        (4, [SEND], "Only spam is ruled out"),
        (4, [Type("message", "Grandma zebra"), SEND], "Only spam is ruled out"),
        (4, [Type("message", "free zebra"), SEND], "Nothing is ruled out"),
        (5, [Set("smoothing", 0.3), SEND], "so little smoothing"),
        (5, [Set("smoothing", 1), SEND], "62.2% is just short of 65%"),
        (5, [Set("smoothing", 30), SEND], "So much smoothing"),
    ],
)
def test_a_lost_level_says_why(level, commands, reason):
    run = Run.of_level(SIM, level).send(*commands)
    assert reason in plain(run.loss)
    assert run.send(Reset(), *run.level.solution).now.won


def test_a_level_does_not_show_the_outcome_before_it_is_sent():
    for number in range(2, 6):
        entry = Run.of_level(SIM, number)
        ready = entry.send(*entry.level.solution[:-1])
        assert entry.state.weighed_words == entry.state.words
        assert ready.scene.readouts["chance"] != ready.send(SEND).scene.readouts["chance"]
        assert "so far" in ready.scene.labels["readouts.chance"]
    entry = Run.of_level(SIM, 5)
    assert [s for s in SMOOTHINGS if entry.send(Set("smoothing", s), SEND).now.won] == [3, 10]


def test_the_hint_of_the_last_level_picks_out_the_smoothings_that_win():
    for smoothing in SMOOTHINGS:
        run = Run.of_level(SIM, 5).send(Set("smoothing", smoothing))
        weights = {clue.name: math.exp(abs(clue.weight)) for clue in run.state.clues}
        fits = max(weights["mum"], weights["and"], weights["dad"]) < 2 < weights["win"]
        assert fits == run.send(SEND).now.won


def test_dividing_the_bars_gives_the_weights_and_wins_the_first_level():
    run = Run.of_level(SIM, 1)
    marks = run.scene.main[0].marks
    blue, orange = (
        abs(mark.x1 - mark.x0)
        for mark in marks
        if isinstance(mark, Boxes) and mark.color in plots.COLORS
    )
    ratios = orange / blue
    assert np.log(ratios) == pytest.approx([clue.weight for clue in run.state.clues])
    assert run.send(*(Pick("words", int(n)) for n in (ratios.argmax(), ratios.argmin()))).now.won
    assert "genuine bar" in status(run.send(Pick("words", 2), Pick("words", 0)))


def test_a_block_on_the_scales_explains_its_weight_with_the_smoothing():
    said = status(Run.of(SIM).send(Play(), Pick("blocks", 4)))
    assert "19 and 0. With +1 on all counts, it is 2.538 per 100" in said  # 20 / (594 + 194)
    assert "0.0853 in genuine: a weight of ×30" in said  # 1 / (979 + 194)


@pytest.mark.parametrize("smoothing", [0, 1, 100])
def test_every_block_is_named_where_a_phone_has_room(smoothing):
    marks = Run.of(SIM, smoothing=smoothing).send(Play()).scene.main[0].marks
    blocks = next(mark for mark in marks if isinstance(mark, Boxes))
    heights = blocks.y1 - blocks.y0
    names = [text for text, height in zip(blocks.text, heights, strict=True) if height > 0.07]
    names += [text for mark in marks if isinstance(mark, Labels) for text in mark.text]
    assert {"head", *words_of(OPENING)} <= {name.split()[0] for name in names if name}


def test_the_box_holds_what_is_on_the_scales():
    run = Run.of(SIM)
    assert run.settings.text("message") == run.state.message[0] == OPENING
    assert not run.send(Type("message", "")).state.words
    assert run.send(Type("message", ""), Reset()).settings.text("message") == OPENING
    speeches = run.send(Set("dataset", "speeches"))
    assert speeches.settings.text("message") == speeches.state.message[0] != OPENING
    assert len(speeches.state.words) <= MOST_CLUES
    assert typed("mine").send(Set("dataset", "speeches")).state.message == ("mine", None)
    assert not run.send(Press("example"), Press("example"), Reset()).state.can_teach


def test_an_example_that_is_too_long_for_the_box_is_weighed_whole():
    rows = "".join(f"{n} {'word ' * 200}end,{'ab'[n % 2]}\n" for n in range(12))
    run = on_table(f"text,label\n{rows}").send(Press("example"), Play())
    assert len(run.state.weighed_words) == 202
    assert "no test shows" in plain(run.scene.hint)


@pytest.mark.parametrize(
    ("text", "slip"), [("see you", "genuine"), ("bitcoin lottery", "new"), ("pizza", "light")]
)
def test_the_tour_says_why_a_message_is_not_spam(text, slip):
    assert tour.TOUR.beats[2].slip(typed(tour.FRIEND).state, typed(text).state) == slip


def test_the_speeches_are_two_even_classes_of_different_sentences():
    sentences, eras = sources.speeches().columns
    assert np.bincount(eras.values).tolist() == [EACH, EACH]
    assert len(sentences.classes) == 2 * EACH


def test_a_file_of_labels_and_messages_runs_from_the_command_line(tmp_path, capsys):
    rows = ['ham\t"Увидимся завтра, друг', "spam\t恭喜你中奖了，请点击链接"]
    (tmp_path / "sms").write_text("".join(f"{rows[n % 2]} {n}\n" for n in range(40)), "utf-8")
    main(["run", "word-detective", "--data", str(tmp_path / "sms"), "--json"])
    report = json.loads(capsys.readouterr().out)
    assert len(report["data"]["train"]["text"]) + len(report["data"]["test"]["text"]) == 40
    assert report["readouts"]["test_accuracy"] == 1


@pytest.mark.parametrize("smoothing", ["0", "1"])
@pytest.mark.parametrize("texts", [("!", "!!", "?!", "??"), ("!", "yes", "?!", "no")])
def test_tables_with_hardly_a_word(texts, smoothing):
    rows = "".join(f"{text},{'ab'[n % 2]}\n" for n, text in enumerate(texts))
    run = on_table(f"text,label\n{rows}", holdout="0", smoothing=smoothing)
    for each in (run, run.send(Type("message", "yes and no"))):
        require_showable(each, "a tiny table")
        require_true_sums(each)
    assert run.scene.readouts["test_accuracy"] is None
