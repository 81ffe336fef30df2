import json
from functools import cache

import numpy as np
import pytest
from packets import tell
from touring import at

from glassbox.cli import main
from glassbox.engine.host import Host
from glassbox.engine.touring import Move
from glassbox.kit import Labels, Pick, Play, Press, Run, Set, Step, Type
from glassbox.kit.cache import forget_all
from glassbox.ml import transformer
from glassbox.openbox.editing.swap import install
from glassbox.openbox.exercise import original_source
from glassbox.openbox.services import service
from glassbox.sims.tiny_transformer import corpus, levels, model
from glassbox.sims.tiny_transformer.model import invented, reading_of
from glassbox.sims.tiny_transformer.results import VOWELS, flattened
from glassbox.sims.tiny_transformer.sim import SIM
from glassbox.sims.tiny_transformer.view import facts_of
from glassbox.words.markup import plain, praises

full = pytest.mark.full
NEW_SEEDS = [11, *(pytest.param(seed, marks=full) for seed in range(12, 20))]


@cache
def ended(**settings):
    return Run.of(SIM, **settings).send(Play())


def on_words(text, **settings):
    return Run.of(SIM, task="own", **settings).send(Type("words", text))


@pytest.mark.parametrize("seed", NEW_SEEDS)
def test_by_default_it_beats_the_baseline_and_learns_to_reverse(seed):
    names = ended(seed=seed)
    assert names.scene.readouts["test_loss"] < names.scene.readouts["baseline_loss"] - 0.03
    assert praises(names.scene.status)
    assert ended(task="reverse", seed=seed).scene.readouts["test_accuracy"] >= 0.99


@full
@pytest.mark.parametrize("seed", [11, 12, 13])
def test_by_default_it_learns_to_sort(seed):
    assert praises(ended(task="sort", seed=seed).scene.status)


@pytest.mark.parametrize("task", ["names", "reverse", "own"])
def test_nothing_held_out_is_trained_on(task):
    words = Run.of(SIM, task=task).state.corpus
    assert words.held_out == round(len(words.words) * (0.05 if task == "names" else 0.1))
    assert words.studied.isdisjoint(words.words[: words.held_out])


def test_the_readouts_are_those_of_the_whole_test_and_of_answers_that_it_writes_itself():
    state = ended(task="sort", steps=100, positions=False).state
    w, (tokens, answers) = state.network.weights, state.corpus.test
    loss = transformer.loss(w, tokens, answers, state.design)
    assert state.check.test_loss == pytest.approx(loss, rel=1e-5)
    written = transformer.write(w, tokens[:, :7], state.design, 0, np.full((len(tokens), 5), 0.5))
    right = (written[:, 7:] == answers[:, 6:]).all(axis=1)
    assert state.check.test_accuracy == right.mean()
    # The lesson says that without positions, sorting goes wrong where a digit is repeated.
    repeats = np.array([len(set(row)) < 5 for row in tokens[:, 1:6].tolist()])
    assert right[~repeats].mean() > 0.85 > 0.4 > right[repeats].mean()


def test_with_one_layer_and_no_positions_every_order_gets_one_answer():
    run = ended(task="reverse", steps=100, positions=False)
    orders = ("27496", "69472", "46297")
    said = {
        run.send(Type("digits", d)).scene.main[0].description.split(".")[0][-5:] for d in orders
    }
    assert len(said) == 1
    assert run.state.check.test_accuracy < 0.03
    assert "not their order" in plain(run.scene.status)


@full
@pytest.mark.parametrize("task", ["reverse", "sort"])
def test_without_attention_no_size_of_model_solves_a_puzzle(task):
    run = ended(task=task, attention=False, layers=3, width=64, steps=1000)
    assert run.state.check.test_accuracy < 0.03


@full
def test_without_attention_it_does_not_beat_the_baseline_and_says_what_would():
    scene = ended(attention=False, seed=11).scene
    assert scene.readouts["test_loss"] > scene.readouts["baseline_loss"]
    assert "It is behind" in scene.status
    assert "Switch Attention on" in scene.hint


@full
def test_without_positions_two_layers_do_learn_to_reverse():
    run = ended(task="reverse", positions=False, layers=2, steps=1500, learning_rate=0.003, seed=5)
    assert run.state.check.test_accuracy > 0.95
    assert "worked out the order" in run.scene.hint


def test_the_map_is_the_first_two_principal_components_and_sets_the_vowels_apart():
    state = ended(seed=11).state
    rows = state.network.weights["letters"][1:].astype(float)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    u, sizes, _ = np.linalg.svd(rows - rows.mean(axis=0))
    assert abs(flattened(rows)) == pytest.approx(abs(u[:, :2] * sizes[:2]).T, abs=0.01)
    vowel = np.array([letter in VOWELS for letter in state.corpus.alphabet])
    alike = (rows @ rows.T - np.eye(26))[vowel]
    assert alike[:, vowel].mean() > 0.1 > 0 > alike[:, ~vowel].mean()


def test_rude_words_are_caught_inside_others_and_ordinary_names_are_not():
    assert all(map(corpus.looks_rude, ["crap", "marcrapia", "xqshit", "hell", "nazia"]))
    assert all(map(corpus.looks_rude, ["pollana", "marica", "pene"]))
    assert not any(map(corpus.looks_rude, ["polly", "maricarmen", "penelope"]))
    assert not any(map(corpus.looks_rude, ["michelle", "helen", "nadia", "marian", ""]))
    names = Run.of(SIM).state.corpus.words
    assert np.mean([*map(corpus.looks_rude, names)]) < 0.02


def test_a_rude_invention_is_nowhere_in_the_scene_and_its_card_says_why(monkeypatch):
    run = on_words("crapa crape crapi crapo crapu", holdout=0, steps=50).send(Play())
    assert invented(run.state).count(None) <= 2, "copies from the learner's list are shown"
    monkeypatch.setattr(corpus.Corpus, "spelled", lambda *_: "crapy")
    run = run.send(Press("again"))
    run = run.send(Pick("invented", invented(run.state).index(None)))
    assert "crap" not in repr(run.scene).lower()
    assert "(may be rude)" in run.scene.main[0].description
    assert "A filter hid that word" in run.scene.status


@pytest.mark.parametrize("text", ["", "a b a", "w" * 300])
def test_too_few_words_are_a_named_state(text):
    run = on_words(text)
    assert (run.state.status, run.can_step) == ("empty", False)
    assert run.send(Type("words", "один два три четыре пять")).steps(2).state.step == 2


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Hot  dog, pizza; mac and cheese,", ["hot dog", "mac and cheese", "pizza"]),
        ("São Paulo\r\nUlm\n", ["são paulo", "ulm"]),
        ("cat dog fish\n", ["cat", "dog", "fish"]),
        ("iron gold neon zinc\nhot dog", ["gold", "hot dog", "iron", "neon", "zinc"]),
    ],
)
def test_a_list_keeps_its_entries_whole(text, entries):
    assert sorted(on_words(text).state.corpus.words) == entries


def test_a_space_is_a_letter_that_can_be_seen_and_typed():
    run = on_words("hot dog, ice cream, pie, jam, bun").send(Type("beginning", "hot "))
    assert "▸hot␣" in run.scene.main[1].description


def test_what_is_left_out_of_a_list_is_named():
    status = on_words("a b c d e pachycephalosaurus " + "w" * 300).scene.status
    assert all(part in status for part in ("over 16 letters", "pachycephalosaurus", "w…"))
    assert len(plain(status)) < 160


def test_a_short_list_is_recited_and_each_piece_of_advice_cuts_the_copies():
    text = " ".join(sorted(Run.of_level(SIM, 4).state.corpus.words)[:30])
    wide, narrow, short = (
        on_words(text, **settings).send(Play())
        for settings in ({}, {"width": 8}, {"width": 8, "steps": 100})
    )
    assert "are copies" in wide.scene.status
    assert "lower the Width" in wide.scene.hint
    assert "lower the Steps" in narrow.scene.hint
    copies = [facts_of(run.state)["copies"] for run in (wide, narrow, short)]
    assert copies[0] > copies[1] >= copies[2] == 0


def test_the_bars_add_up_to_everything():
    marks = Run.of(SIM).steps(20).scene.main[1].marks
    [shares] = [mark.text for mark in marks if mark.part == "bars" and isinstance(mark, Labels)]
    assert sum(int(share[:-1]) for share in shares) == pytest.approx(100, abs=3)


def test_temperature_changed_mid_run_leaves_the_training_alone():
    run = Run.of(SIM).steps(5)
    for temperature in (0, 2):
        changed = run.send(Set("temperature", temperature)).steps(5).state
        assert changed.checks == run.steps(5).state.checks
        assert reading_of(changed).chances.sum() == pytest.approx(1)
        assert (len(set(invented(changed))) == 1) == (temperature == 0)


def test_random_spelling_gets_no_praise():
    random = np.random.default_rng(0)
    words = ("".join(random.choice([*"abcdefghij"], random.integers(4, 9))) for _ in range(1000))
    scene = on_words(" ".join(words), steps=100).send(Play()).scene
    assert "little pattern" in scene.status
    assert not praises(scene.status)


def test_what_it_cannot_read_is_left_out_and_it_says_so():
    run = Run.of(SIM).send(Type("beginning", "Zoë-Ann"))
    assert "▸zoeann" in run.scene.status
    assert "has 11 letters" in run.send(Type("beginning", "abcdefghijklmnop")).scene.status
    assert "31000" in Run.of(SIM, task="sort").send(Type("digits", "3x1")).scene.status


def test_an_accent_is_dropped_only_where_the_list_lacks_that_letter():
    assert Run.of_level(SIM, 1).send(Play(), Type("beginning", "María")).now.won
    run = on_words("año, niño, sol, mar, pan").send(Type("beginning", "ñá"))
    assert run.state.text == "ña"


def test_an_accent_pasted_as_a_character_of_its_own_joins_its_letter():
    run = on_words("an\u0303o, año, sol, mar, pan, luz").send(Type("beginning", "an\u0303"))
    assert sorted(run.state.corpus.words) == ["año", "luz", "mar", "pan", "sol"]
    assert run.state.text == "añ"


def test_a_puzzles_answer_is_marked_as_filled_in():
    def labels(task):
        marks = Run.of(SIM, task=task).scene.main[1].marks
        return [mark.text for mark in marks if isinstance(mark, Labels)]

    assert "answer filled in" in labels("reverse")
    assert "answer filled in" not in labels("names")


def test_run_learns_from_a_file(tmp_path, capsys):
    (file := tmp_path / "towns.txt").write_text("Köln\nBonn\nUlm\nKiel\nJena\nMainz", "utf-8")
    options = ["--set", "holdout=0", "--set", "steps=50", "--to-end", "--json"]
    assert main(["run", "tiny-transformer", "--data", str(file), *options]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["status"], report["settings"]["task"]) == ("finished", "own")
    assert report["readouts"]["train_loss"] < 0.5
    assert report["readouts"]["test_loss"] is None


@pytest.mark.parametrize(
    ("level", "commands", "reason"),
    [
        (3, [Step()], "Both were still on"),
        (3, [Set("attention", False), Play()], "cannot see the digits"),
        (4, [Play()], "its list by heart"),
        (4, [Set("width", 8), Set("learning_rate", 0.001), Play()], "too little"),
        (5, [levels.BURST] * 66, "One layer gives the same answer"),
    ],
)
def test_a_level_is_lost_for_a_true_reason(level, commands, reason):
    assert reason in Run.of_level(SIM, level).send(*commands).loss


@pytest.mark.parametrize(
    ("width", "rate"),
    [(8, 0.01), *(pytest.param(w, r, marks=full) for w in (8, 24, 64) for r in (0.001, 0.03, 1))],
)
def test_following_the_fourth_levels_reasons_wins_it_and_the_status_agrees(width, rate):
    for _ in range(6):
        entry = Run.of_level(SIM, 4).send(Set("width", width), Set("learning_rate", rate))
        run = entry.send(Play())
        if not run.loss:
            break
        if "Lower the Width" in run.loss:
            width = max(8, width // 8 * 4)
        elif "a Width of 8" in run.loss:
            width, rate = 8, 0.01
        else:
            rate = 0.003 if rate < 0.003 else 0.01
    assert run.now.won
    assert "never saw" in run.scene.status
    assert f"has {run.state.corpus.baseline:.2f}" in run.scene.status
    assert "List tab" not in entry.scene.status


def test_a_wide_gap_is_not_put_down_to_luck():
    run = Run.of_level(SIM, 4).send(Set("width", 8), Set("learning_rate", 0.001), Play())
    assert run.state.check.test_loss > run.state.corpus.baseline + 0.7
    assert "It is behind" in run.scene.status


def test_the_first_level_needs_training_and_a_short_name_and_its_advice_works():
    assert not Run.of_level(SIM, 1).send(Type("beginning", "linda")).now.won
    trained = Run.of_level(SIM, 1).send(Play())
    assert "Now type a beginning" in trained.scene.status
    long = trained.send(Type("beginning", "marianna"))
    assert not long.now.won
    assert "too long" in long.scene.status
    assert not trained.send(Type("beginning", "john")).now.won
    for name in ("linda", "maria", "julia", "laura", "diana"):
        assert reading_of(trained.state, name).chances[0] > levels.SURE + 0.05


def test_a_twin_has_the_same_last_letter_in_the_same_place():
    entry = Run.of_level(SIM, 2)
    tries = {text: entry.send(Type("beginning", text)) for text in ("zzr", "mat", "omar", "Mar")}
    assert [text for text, run in tries.items() if run.now.won] == ["zzr"]
    assert "place, which is now 4" in tries["omar"].scene.status
    assert "which is now “t”" in tries["mat"].scene.status
    assert "differ" not in tries["zzr"].scene.status


def test_what_the_tour_says_of_its_runs():
    def solved(beat):
        return at(SIM, beat).send(Move("show"), Move("finish"))

    studied, looked = solved("study"), solved("where")
    assert studied.answer == "new"
    assert sum(word in studied.run.state.corpus.studied for word in invented(studied.run.state)) < 4
    assert facts_of(looked.run.state)["key"] == "7"
    assert facts_of(looked.run.state)["share"] > 0.8
    assert solved("blind").answer == "none"
    assert at(SIM, "life").run.state.check.test_accuracy == 1


ANSWER = """scores = queries @ keys.swapaxes(-1, -2) / np.sqrt(D)
    e = np.exp(scores - scores.max(axis=-1, keepdims=True)) * np.tril(np.ones((T, T)))
    return scores, e / np.sum(e, axis=-1, keepdims=True)
    scores = queries @"""


@pytest.mark.parametrize(
    ("old", "new", "learns"),
    [
        ("np.maximum(x @ up, 0)", "np.tanh(x @ up)", True),
        ("scores = queries @", ANSWER, True),
        ("mixed = shares @ values", "mixed = values", False),
    ],
)
def test_edited_code_is_what_trains(old, new, learns):
    host, source = Host(SIM, service), original_source(transformer)
    tell(host, do="open", query={"task": "reverse", "steps": "100"})
    sources = {transformer.__name__: source.replace(old, new)}
    try:
        tell(host, do="ask", service="editing", name="run", args={"sources": sources})
        assert host.sources
        accuracy = host.run.send(Play()).state.check.test_accuracy
    finally:
        install([])
        forget_all()
    assert accuracy > 0.99 if learns else accuracy < 0.01


def test_more_names_and_another_temperature_change_no_weight():
    run = ended(seed=11)
    for event in (Press("again"), Set("temperature", 0)):
        after = run.send(event).state
        assert after.network is run.state.network
        assert invented(after) != invented(run.state)
    assert invented(after) == invented(after)[:1] * model.INVENTED
