import json
import math
import re
import unicodedata
from collections import Counter

import numpy as np
import pytest

from glassbox.cli import main
from glassbox.engine.touring import Move, Touring
from glassbox.kit import Back, Pick, Play, Press, Run, Set, Step, Type
from glassbox.sims.next_word import levels, texts
from glassbox.sims.next_word.sim import SIM
from glassbox.words.markup import plain

UNFIT = (
    r"nigg|negr|darky|coon|savage|cannibal|heathen|pagan|squaw|injun|indian|redskin|wigwam|jew|gyps"
    r"|chinam|orient|turk|slave|fag|queer|gay|dyke|cripple|idiot|retard|dumb|whore|slut|bitch|cunt"
    r"|fuck|shit|piss|damn|hell\b|ass\b|arse|cock|prick|sperm|ejacul|erect|sex|rape|ravish|suicid"
)
HINDI = "मैं घर जा रहा हूँ। मैं स्कूल जा रहा हूँ। मैं घर में हूँ।"
CHINESE = "我爱你。我爱猫。我爱你。猫爱鱼。"


def own(text, **settings):
    return Run.of(SIM, source="own", **{"holdout": 0, **settings}).send(Type("own", text))


def story(run):
    return run.state.quoted(*run.state.story)


def status(run):
    return plain(run.scene.status)


def test_the_default_text_is_fit_for_a_school():
    text = texts.text_of(Run.of(SIM).settings)
    assert len(text) > 60_000
    assert re.findall(rf"\b(?:{UNFIT})\w*|(?<!Moby-)\bdick", text, re.IGNORECASE) == []


@pytest.mark.parametrize(("context", "smoothing"), [(0, 0), (1, 0), (1, 1), (2, 0.5)])
def test_run_gives_the_loss_that_a_teacher_works_out(capsys, tmp_path, context, smoothing):
    text = "the café sat on the mat\nand the café sat"
    (file := tmp_path / "a.txt").write_bytes(
        unicodedata.normalize("NFD", text).replace("\n", "\r\n").encode("utf-16")
    )
    settings = ("holdout=0", f"context={context}", f"smoothing={smoothing}")
    arguments = [part for setting in settings for part in ("--set", setting)]
    assert main(["run", "next-word", "--data", str(file), *arguments, "--json"]) == 0
    readouts, words = json.loads(capsys.readouterr().out)["readouts"], text.split()
    grams = [tuple(words[end - context : end + 1]) for end in range(context, len(words))]
    counts, totals = Counter(grams), Counter(gram[:-1] for gram in grams)
    each = [(counts[g] + smoothing) / (totals[g[:-1]] + smoothing * 6) for g in grams]
    assert readouts["train_loss"] == pytest.approx(-np.mean(np.log(each)))
    assert (readouts["vocabulary"], readouts["test_loss"]) == (6, None)


@pytest.mark.parametrize(
    ("text", "beginning", "best", "chance"),
    [(HINDI, "मैं", "घर", 2 / 3), (CHINESE, "爱", "你", 1 / 2)],
)
def test_it_counts_and_writes_in_any_script(text, beginning, best, chance):
    run = own(text, smoothing=0, context=1).send(Type("beginning", beginning))
    assert run.state.forecast.chances.max() == chance
    assert run.send(Pick("next", 0)).state.quoted(run.state.forecast.favourites[0]) == best
    assert run.state.quoted(*run.state.corpus.train) == text


@pytest.mark.parametrize("tokens", ["letters", "pieces", "words"])
@pytest.mark.parametrize("text", ["", " \n", "a", "aaaa" * 99, "?!", CHINESE])
@pytest.mark.parametrize("smoothing", [0, 1])
def test_an_odd_text_comes_to_an_end(tokens, text, smoothing):
    end = own(text, tokens=tokens, smoothing=smoothing, holdout=0.5).send(Play())
    assert end.state.status in ("finished", "stuck")
    assert ("no text" in status(end)) == (not text.strip())


def test_a_megabyte_is_counted_in_full():
    run = own("one two three four five " * 43_690, tokens="pieces", smoothing=0)
    assert run.state.quoted(*run.state.corpus.train[-2:]) == "␣four␣five"
    assert run.scene.readouts["train_loss"] == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("seed", range(11, 15))
def test_a_longer_context_recites_and_fits_only_the_training_text(seed):
    ends = [Run.of(SIM, context=n, seed=seed, smoothing=0).steps(60) for n in (1, 2, 4)]
    short, middle, long = (end.scene.readouts for end in ends)
    assert short["copied"] < 0.25 < middle["copied"] < long["copied"] == 1
    assert short["train_loss"] > middle["train_loss"] > long["train_loss"]
    assert ends[2].scene.labels == {"undefined.test_loss": "infinite"}


def test_just_what_is_in_the_text_is_marked_as_copied():
    state = Run.of(SIM, tokens="letters", context=4, temperature=0.5).send(Play()).state
    written = "".join(state.names[token] for token in state.story)
    text = "".join(state.corpus.vocabulary[token] for token in state.corpus.train)
    starts = [at for at in range(len(written) - 19) if written[at : at + 20] in text]
    copied = {at + n for at in starts for n in range(20)} - set(range(len(written) - 300))
    assert set() < copied == state.copied


def test_back_takes_a_picked_word_away_and_others_gives_none_of_the_favourites():
    run = Run.of(SIM).send(Type("beginning", "IN THE"))
    assert story(run) == "in the"
    assert story(run.send(Pick("next", 0), Pick("next", 0), Back())) == "in the air"
    other = run.send(Pick("next", 5)).state.added[0]
    assert other.times and other.token not in run.state.forecast.favourites


def test_an_unseen_context_gets_equal_chances_and_advice_that_works():
    run = Run.of(SIM).send(Type("beginning", "pizza in"))
    assert run.state.forecast.probabilities == pytest.approx(1 / run.scene.readouts["vocabulary"])
    assert "lost" in status(run) and "context to 1" in run.scene.hint
    assert run.send(Set("context", 1)).state.forecast.total
    stuck = run.send(Set("smoothing", 0))
    assert not stuck.can_step and "stuck" in status(stuck)
    assert stuck.send(Set("context", 1)).can_step and stuck.send(Set("smoothing", 1)).can_step


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"context": 4}, "reciting"),
        ({"context": 1, "temperature": 0}, "circles"),
        ({"context": 0}, "nothing copied"),
        ({"smoothing": 1}, "wild guesses"),
        ({}, "stitched"),
    ],
)
def test_each_ending_is_named(settings, words):
    assert words in status(Run.of(SIM, **settings).send(Play()))


def test_the_merges_can_be_watched_and_then_it_writes():
    run = own("abc abc abc abd", tokens="pieces").send(Press("watch"))
    cut = []
    while run.state.watched is not None:
        cut.append("|".join(run.scene.main[0].tokens.text[:3]))
        run = run.send(Step())
    assert cut == ["a|b|c", "ab|c| ", "ab|c| ab", "abc| ab|c"][: len(cut)] and len(cut) >= 3
    assert len(run.send(Step()).state.added) == 1


def test_level_1_takes_any_text_with_the_right_odds_and_its_advice_leads_there():
    entry = Run.of_level(SIM, 1)
    for text, advice in (
        (f"{levels.LIKES} we like tea.", "Add “we like tea.”"),
        ("we like tea.", "something else"),
        ("", "three times"),
    ):
        run = entry.send(Type("short", text))
        assert not run.now.won and advice in run.scene.hint
    assert entry.send(Type("short", "we like tea. " * 6 + "we like cake. " * 4)).now.won


def test_level_1_ignores_capitals_and_shows_the_chance_of_tea():
    entry = Run.of_level(SIM, 1)
    assert entry.send(Type("short", f"{levels.LIKES}We like Tea. WE LIKE TEA.")).now.won
    cake = entry.send(Type("short", f"{levels.LIKES} We like cake. We like cake."))
    assert cake.scene.readouts["asked_chance"] == pytest.approx(0.2)


def test_a_new_beginning_leaves_back_no_press_that_does_nothing():
    run = Run.of(SIM).steps(2).send(Type("beginning", "in the"))
    assert (run.state.added, run.past) == ((), ())
    assert story(run.send(Step(), Back())) == "in the"


def test_a_beginning_takes_the_capitals_that_the_text_has():
    run = own("The dog saw the cat sit. A Cat ran.")
    for typed, meant in (("The cat", "the cat"), ("the dog", "The dog"), ("A Cat", "A Cat")):
        assert story(run.send(Type("beginning", typed))) == meant


def test_the_status_says_why_a_chance_is_not_the_share_of_the_counts():
    assert "temperature of 0, its chance becomes 100%" in status(Run.of(SIM, temperature=0))
    assert "Smoothing" in status(Run.of(SIM, smoothing=0.01))
    plain_scene = Run.of(SIM).send(Type("beginning", "halters round")).scene
    assert plain(plain_scene.main[1].description).endswith("“their” 100%.")
    assert "worse than guessing" in plain_scene.labels["readouts.test_loss"]


def test_level_2_cannot_be_won_while_the_shark_is_in_view():
    nearly = Run.of_level(SIM, 2).send(Pick("next", 1), Pick("next", 0), Pick("next", 0))
    assert [nearly.state.quoted(token) for token in nearly.state.forecast.favourites] == ["sea"]
    assert "still saw “shark”" in nearly.send(Pick("next", 0)).loss
    assert "not the sentence" in nearly.send(Set("context", 3), Pick("next", 0)).loss
    assert "not the sentence" in Run.of_level(SIM, 2).send(Pick("next", 0)).loss
    assert levels.FALSE not in texts.ANIMALS


@pytest.mark.parametrize("tenths", range(21))
def test_level_3_is_won_only_in_between(tenths):
    run = Run.of_level(SIM, 3).send(Set("temperature", tenths / 10), Play())
    assert run.now.won == (3 <= tenths <= 7)
    assert run.now.won or ("warmer" if tenths < 3 else "cooler") in run.loss
    assert not run.can_step and len(run.state.added) <= 40
    assert not any(each.repeats for each in run.state.added[:-1])


def test_level_3_is_not_won_by_cooling_down_at_the_end():
    assert "cooler" in Run.of_level(SIM, 3).steps(39).send(Set("temperature", 0.5), Play()).loss


@pytest.mark.parametrize("context", range(5))
def test_level_4_is_won_by_one_context(context):
    run = Run.of_level(SIM, 4).send(Set("context", context), Play())
    assert run.now.won == (context == 2)
    assert run.now.won or ("So short" if context < 2 else "So long") in run.loss


def test_level_5_needs_both_settings():
    entry, stops = Run.of_level(SIM, 5), SIM.form.specs["smoothing"].stops
    assert "infinite" in status(entry.send(Set("smoothing", 0)))
    wins = {
        (context, smoothing)
        for context in range(5)
        for smoothing in stops
        if entry.send(Set("smoothing", smoothing), Set("context", context)).now.won
    }
    assert wins == {(2, 0.01), (2, 0.1), (3, 0.01), (3, 0.1)}


def test_what_the_tour_says_is_so():
    touring, ends = Touring.open(SIM), {}
    for beat in SIM.tour.beats:
        touring = touring.send(Move("show"), Move("finish"))
        ends[beat.name], touring = touring, touring.send(Move("next"))
    assert [ends[name].answer for name in ("count", "shark", "recite")] == ["sea", "mammal", "copy"]
    for name in ("count", "shark"):
        assert sorted(ends[name].run.state.forecast.counts)[-3:] == [0, 1, 3]
    for context in (3, 4):
        assert ends["context"].send(Set("context", context)).run.state.forecast.chances.max() == 1
    train = ends["recite"].run.state.corpus.train.tolist()
    fours = Counter(zip(train, train[1:], train[2:], train[3:], strict=False))
    assert sum(count > 1 for count in fours.values()) / len(fours) < 0.02


def test_what_the_key_says_of_the_losses_is_so():
    words, letters = (Run.of(SIM, tokens=kind).state.corpus for kind in ("words", "letters"))
    train, test = texts.losses(words, SIM.form.read({}).number("smoothing"))
    assert train[4] < 0.05 and min(test) > math.log(len(words.vocabulary))
    assert np.argmin(texts.losses(letters, 0.1)[1]) == 3


def test_a_count_in_ones_own_text_says_that_the_end_is_held_out():
    run = own("we like tea. " * 10, holdout=0.1).send(Type("beginning", "we like"))
    assert "It counted “we like” 9 times" in status(run)
    assert "The last 10% of your text is not counted" in plain(run.scene.hint)


def test_right_to_left_words_keep_their_punctuation_at_their_own_end():
    run = own("أنا أحب الشاي. أنا أحب القهوة.").send(Type("beginning", "الشاي."))
    assert "“\u2068الشاي.\u2069”" in status(run)
