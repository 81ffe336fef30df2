"""Strokes, typed text, tokens, bars and readouts of words, without a browser."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glassbox import headless, kit
from glassbox.checks.contract import CHECKS
from glassbox.checks.inspection import inspected
from glassbox.checks.monkey import wander
from glassbox.checks.requiring import ContractError, NotApplicableError, require_showable
from glassbox.engine.host import Host
from glassbox.engine.wire import Packet, encoded
from glassbox.kit import Back, Drawing, Pick, Reset, Run, Set, Step, Stroke, Type
from glassbox.kit.specs import SettingError
from glassbox.kit.typed import common_ends
from glassbox.publish.figures import panel_svg

UNIT = (0, 1, 0, 1)


def growing(x, y):
    return [Stroke("pad", x[:n], y[:n], done=False) for n in range(1, len(x) + 1)]


def ask(host, **request):
    return host.handle(json.dumps(request))


def opened(sim):
    host = Host(sim, strict=True)
    ask(host, do="open", query={})
    return host


def send(host, *commands):
    return ask(host, do="send", commands=Packet().whole(commands))


def resumed(host):
    new = opened(host.sim)
    ask(new, do="resume", journal=Packet().whole(host._shown.journal))
    return new


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_the_sampler_keeps_the_contract(sampler, check):
    try:
        check(inspected(sampler))
    except NotApplicableError as reason:
        pytest.skip(f"Does not apply: {reason}")


def test_random_input_draws_types_and_picks_tokens(sampler):
    commands = [command for command, _ in wander(Run.of(sampler), seed=0, count=150)]
    assert {Stroke, Type} <= set(map(type, commands))
    assert any(isinstance(command, Pick) and command.crowd == "words" for command in commands)


def test_a_stroke_is_answered_as_it_grows_and_is_one_entry_and_one_back(sampler):
    x, y = [0.5, 1.5, 2.5], [0.5, 0.5, 0.5]
    run = opening = Run.of(sampler)
    for count, piece in enumerate(growing(x, y), start=1):
        run = run.send(piece)
        assert (run.scene.readouts["strokes"], run.scene.readouts["cells"]) == (1, count)
    run = run.send(Stroke("pad", x, y))
    assert run.now.log == ((Stroke("pad", x, y), 1),)
    assert run.send(Back()).state is opening.state


def test_a_new_stroke_never_replaces_one_that_was_left_unfinished(sampler):
    run = Run.of(sampler).send(*growing([1, 2], [1, 1]), *growing([5, 6, 7], [5, 5, 5]))
    assert [stroke.x for stroke in run.state.drawing.strokes] == [(1, 2), (5, 6, 7)]


def test_typed_text_outlasts_reset_restarts_and_back_and_is_in_no_link(sampler):
    run = Run.of(sampler).send(Type("book", "a b"), Step(), Step(), Type("message", "mine"))
    for command in (
        Back(),
        Reset(),
        Step(),
        Set("seed", 5),
        Type("message", "mine!"),
        *[Back()] * 4,
    ):
        run = run.send(command)
        assert run.settings.text("book") == "a b"
        assert run.settings.text("message").startswith("mine")
        assert run.settings.query.keys() <= {"seed"}
    assert run.settings.text("message") == "mine!"


def test_back_undoes_what_the_sim_wrote_in_a_box(sampler):
    run = Run.of(sampler).send(Type("message", "see"), Pick("book", 0))
    assert run.settings.text("message") == "see the"
    assert run.send(Back()).settings.text("message") == "see"


def test_a_level_has_its_own_text_and_a_new_worker_keeps_both(sampler):
    host = opened(sampler)
    send(host, Type("message", "free"))
    ask(host, do="level", level=1)
    assert host.run.settings.text("message") == "not yet"
    send(host, Type("message", "level"), Reset())
    new = resumed(host)
    assert new.run.settings.text("message") == "level"
    ask(new, do="level", level=0)
    assert new.run.settings.text("message") == "free"


def test_typing_that_ends_where_it_began_is_replayed_too(sampler):
    host = opened(sampler)
    send(
        host, Type("message", "a b"), Pick("words", 1), Type("message", "a"), Type("message", "a b")
    )
    assert encoded(resumed(host).run.scene) == encoded(host.run.scene)


@pytest.mark.parametrize("effect", ["live", "restart"])
def test_a_megabyte_is_neither_sent_back_nor_logged_again(sampler, effect):
    message, book = sampler.boxes
    host = opened(replace(sampler, boxes=(message, replace(book, effect=effect))))
    text = "😀 word " * 140_000
    send(host, Type("book", text))
    for place in (0, 500_000, len(text)):
        text = f"{text[:place]}é{text[place:]}"
        assert len(send(host, Step())) < 3000
        assert len(send(host, Type("book", text))) < 3000
    assert len(encoded(host.run.now.log[1:])) < 1000
    assert resumed(host).run.settings.text("book") == text


def test_text_over_the_limit_is_refused_and_markup_is_disarmed(sampler):
    run = Run.of(sampler)
    with pytest.raises(SettingError, match="201 characters, and the most is 200"):
        run.send(Type("message", "x" * 201))
    typed = run.send(Type("message", kit.tint("b", "\ud83d"))).settings.text("message")
    assert typed == "\ufffdb\ufffd\ufffd\ufffd"


@given(st.text("ab😀"), st.text("ab😀"))
def test_common_ends_are_the_longest_that_do_not_overlap(old, new):
    def shared(a, b):
        return next(
            (i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
        )

    head = shared(old, new)
    tail = shared(old[head:][::-1], new[head:][::-1])
    assert common_ends(old, new) == (head, tail)


@pytest.mark.parametrize("seed", range(5))
def test_cells_and_pixels_agree_with_a_finely_sampled_line(seed):
    x, y = np.random.default_rng(seed).random((2, 4))
    drawing, along = Drawing([Stroke("p", x, y)]), np.linspace(0, 3, 60_000)
    fine_x, fine_y = (np.interp(along, range(4), values) for values in (x, y))
    counts, *_ = np.histogram2d(fine_y, fine_x, bins=(4, 12), range=[(0, 1), (0, 1)])
    assert np.array_equal(drawing.cells(UNIT, 4, 12), counts > 0)
    centres = (np.arange(7) + 0.5) / 7
    gaps = [[7 * np.hypot(fine_x - a, fine_y - b).min() for a in centres] for b in centres]
    expected = np.clip(1.5 - np.array(gaps), 0, 1)
    assert drawing.pixels(UNIT, 7, width=2) == pytest.approx(expected, abs=1e-3)


def test_a_drawing_is_centred_and_scaled_wherever_it_was_drawn():
    x, y = np.array([0.1, 0.3, 0.2]), np.array([0.4, 0.4, 0.1])
    small, large = Drawing([Stroke("p", x, y)]), Drawing([Stroke("p", 2 * x + 5, 2 * y - 1)])
    assert small.pixels(small.square(0.2), 14) == pytest.approx(large.pixels(large.square(0.2), 14))


def test_points_are_evenly_spaced_and_never_between_strokes():
    drawing = Drawing([Stroke("p", [0, 0.1, 3], [0, 0, 0]), Stroke("p", [9, 9], [0, 1])])
    assert drawing.points(4) == pytest.approx(np.array([[0.5, 0], [1.5, 0], [2.5, 0], [9, 0.5]]))


def test_a_blank_drawing_and_a_tap_in_the_corner_are_safe():
    blank, tap = Drawing(), Drawing([Stroke("p", [1], [1])])
    assert not blank.cells(UNIT, 2, 2).any()
    assert not blank.pixels(blank.square(), 4).any()
    assert blank.points(3).shape == (0, 2)
    assert tap.cells(UNIT, 2, 2).tolist() == [[False, False], [False, True]]
    assert tap.pixels(tap.square(), 3)[1, 1] == 1
    assert tap.points(2).tolist() == [[1, 1], [1, 1]]


def test_words_and_counts_on_the_command_line(sampler):
    run = Run.of(sampler).send(Pick("words", 1), Stroke("pad", [0.5, 2.5], [0.5, 0.5]))
    assert json.loads(json.dumps(headless.report(run)))["readouts"]["word"] == "quick"
    assert headless.table_line(run).split() == ["0", "1", "2", "3", "0", '"quick"']


def test_the_contract_refuses_words_as_a_number(sampler):
    plain = replace(sampler, readouts=(*sampler.readouts[:-1], kit.Readout("word")))
    with pytest.raises(ContractError, match='style="words"'):
        require_showable(Run.of(plain).send(Pick("words", 0)), "a pick")


def written_on(panel):
    svg = ElementTree.fromstring(panel_svg(panel, 500, 320, "light"))
    found = svg.iter("{http://www.w3.org/2000/svg}text")
    return {text.text: (float(text.get("x", 0)), float(text.get("y", 0))) for text in found}


def test_figures_keep_tokens_as_text_in_their_reading_order(sampler):
    def passage(text):
        return written_on(
            Run.of(sampler).send(Type("message", text), Pick("words", 0)).scene.main[1]
        )

    english, arabic = passage("<b>$x$ 你好 \x01"), passage("مرحبا بالعالم")
    assert english["<b>$x$"][0] < english["你好"][0]
    assert arabic["مرحبا"][0] > arabic["بالعالم"][0]


@pytest.mark.parametrize("horizontal", [False, True])
def test_figures_name_bars_in_reading_order_with_their_values(sampler, horizontal):
    bars = kit.Bars(["one", "two"], [0.255, -0.125], horizontal=horizontal, style="%")
    words = written_on(sampler.text.panel("columns", *bars.axes(), bars.marks()))
    assert words["one"][horizontal] < words["two"][horizontal]
    assert words["25.5%"][horizontal] == pytest.approx(words["one"][horizontal], abs=1)
    assert words["−12.5%"][horizontal] == pytest.approx(words["two"][horizontal], abs=1)
