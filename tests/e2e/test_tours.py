"""Every tour, taken through the real controls; and how a tour is reached, left and remembered."""

import json
from dataclasses import dataclass

import pytest
from e2e.axe import violations
from e2e.driver import DESKTOP, PHONE, SimPage, resize
from e2e.hands import Finger, Keyboard, Mouse
from playwright.sync_api import expect

from glassbox import kit
from glassbox.engine.discovery import find_sims
from glassbox.engine.tour_frame import tour_frame
from glassbox.engine.touring import MARKER, Move, Touring
from glassbox.words.markup import plain

SLUG = "training-process-animator"
HANDS = (Finger, Keyboard, Mouse)
FITS = """() => [...document.querySelectorAll("main, .sentence, .choices button, .ways button")]
    .filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
    .map(e => e.textContent)"""


@dataclass
class InTour:
    """The tour in CPython, as a hand expects a run to be."""

    touring: Touring

    def __getattr__(self, name):
        return getattr(self.touring.run, name)

    @property
    def scene(self):
        return tour_frame(self.touring, self.settings).scene

    def send(self, *commands):
        return InTour(self.touring.send(*commands))


def card(live):
    return live.frame.locator(".sentence p")


def stored(page, name):
    return page.evaluate(
        "name => Object.entries(localStorage).find(([key]) => key.endsWith(` ${name}`))?.[1]", name
    )


def do_the_task(hand):
    live = hand.live
    for command in hand.run.touring.beat.solution:
        if isinstance(command, kit.Play):
            hand.activate(live.button("Play"))
            live.settle()
            hand.run = hand.run.send(command)
        else:
            hand.do(command)


def guess_right(hand):
    live, solved = hand.live, hand.run.touring.send(Move("show"), Move("finish"))
    if isinstance(solved.beat.guess, kit.Place):
        hand.do(kit.Drag(MARKER, 0, *solved.answer))
        hand.activate(live.frame.locator("[data-move=on]"))
    else:
        hand.activate(live.frame.locator(f'[data-choice="{solved.answer}"]'))
    live.settle()
    expect(live.frame.locator("[data-guessed=right]")).to_be_visible(timeout=2000)
    hand.run = InTour(solved)


@pytest.mark.parametrize("turn", [0, *(pytest.param(n, marks=pytest.mark.full) for n in (1, 2))])
@pytest.mark.sampled
def test_a_tour_is_taken(live, turn):
    """Without --full, the hands take turns from sim to sim."""
    hand_kind = HANDS[(list(find_sims()).index(live.sim.slug) + turn) % len(HANDS)]
    resize(live.page, PHONE if hand_kind is Finger else DESKTOP)
    hand = hand_kind(live, InTour(Touring.open(live.sim)))
    hand.activate(hand.find('[data-level="tour"]'))
    for number, beat in enumerate(live.sim.tour.beats, start=1):
        expect(live.root).to_have_attribute("data-tour", str(number))
        live.settle()
        places = [live.frame.locator(s).bounding_box() for s in (".picture", "[data-move=on]")]
        assert places[0]["height"] >= 0.4 * live.page.viewport_size["height"]
        assert not live.frame.evaluate(FITS)
        if beat.guess:
            guess_right(hand)
        elif beat.controls:
            do_the_task(hand)
        assert live.frame.locator(".beat").get_attribute("data-stage") == "done", beat.name
        assert not live.frame.evaluate(FITS)
        assert places == [
            live.frame.locator(s).bounding_box() for s in (".picture", "[data-move=on]")
        ]
        hand.activate(live.frame.locator("[data-move=on]"))
        hand.run = hand.run.send(Move("next"))
    expect(live.frame.locator("[data-part=goal]")).to_contain_text(
        plain(live.sim.text(f"levels.{live.sim.levels[0].name}.title"))
    )
    assert live.root.get_attribute("data-tour") is None
    assert stored(live.page, f"{live.sim.slug}.tour:") == "finished"
    assert not live.notices


@pytest.mark.full
@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_clicker_goes_through_a_tour_in_which_axe_finds_nothing(live, size):
    live.frame.locator('[data-level="tour"]').click()
    resize(live.page, size)
    beats, stage = len(live.sim.tour.beats), live.frame.locator(".beat")
    for number in range(1, beats + 1):
        expect(live.root).to_have_attribute("data-tour", str(number))
        assert not violations(live.page)
        while stage.get_attribute("data-stage") != "done":
            live.page.keyboard.press("PageDown")
            live.settle()
        assert not violations(live.page)
        live.page.keyboard.press("PageDown" if number < beats else "PageUp")
    expect(live.root).to_have_attribute("data-tour", str(beats - 1))


def test_a_clicker_steps_forward_and_back(live):
    if live.sim.slug == "sorting-machine":
        sorted_one = live.press("TN").readouts
        live.page.keyboard.press("PageDown")
        assert live.settle().readouts == sorted_one, "Another deal would lose the sorted cards"
        live.set("view", "threshold")
    # Reset keeps what an earlier test left in a text box, such as a row of its own table.
    for name, text in live.sim.form.texts.items():
        box = live.frame.locator(f"[data-box={name}]:visible")
        if box.count() and box.input_value() != text:
            box.fill(text)
            live.settle().press("Reset")
    before = live.readouts
    live.page.keyboard.press("PageDown")
    assert live.settle().readouts != before
    live.page.keyboard.press("PageUp")
    assert live.settle().readouts == before


@pytest.mark.sampled
def test_the_first_beats_need_no_python(site, new_page, slug):
    page = new_page()
    page.context.route("**/runtime/**", lambda _: None)
    live = SimPage(page, slug).open(site, "?tour=1", ready=False)
    for number in (1, 2):
        expect(live.root).to_have_attribute("data-tour", str(number))
        if live.frame.locator(".beat").get_attribute("data-stage") != "done":
            live.frame.locator("[data-choice], [data-move=on]").first.click()
        expect(live.frame.locator(".beat")).to_have_attribute("data-stage", "done")
        live.frame.locator("[data-move=on]").click()
    expect(live.root).to_have_attribute("data-tour", "3")
    assert live.root.get_attribute("data-state") == "loading"


def test_a_tour_s_first_picture_is_in_the_page(site, new_page):
    page = new_page()
    page.context.route(lambda url: "main.html" not in url, lambda _: None)
    live = SimPage(page, SLUG).open(site, "?tour=1", ready=False)
    expect(card(live)).to_contain_text("penguin")
    expect(live.frame.locator("canvas")).to_be_visible()


def test_a_lesson_opens_on_the_tour_until_it_is_skipped_and_keeps_first_guesses(site, new_page):
    page, held = new_page(), []
    page.context.route("**/runtime/**", lambda route: held.append(route))

    def lesson():
        page.goto(f"{site}sims/{SLUG}/")
        frame = page.wait_for_selector("#sim").content_frame()
        frame.wait_for_selector("canvas")
        return SimPage(page, SLUG, frame)

    live = lesson()
    live.frame.locator("[data-choice=light]").click()
    reply = card(live.settle()).text_content()
    assert card(live.press("Next", "Previous")).text_content() == reply

    live = lesson()
    live.frame.locator("[data-choice=middle]").click()
    live.press("Next", "Step")
    first = json.loads(stored(page, f"{SLUG}.tour:penguins"))
    assert (first["guess"], first["right"], first["said"]) == ("light", False, "3.5 kg")
    assert first["answer"].endswith(" kg") and first["answer"] != first["said"]
    assert first["asked"].endswith("whose flipper is 220 mm long?")
    said = card(live).text_content()
    page.context.unroute("**/runtime/**")  # Python takes over where the recording has got to.
    live.ready()
    assert (live.root.get_attribute("data-tour"), card(live).text_content()) == ("2", said)
    live.press("Step")
    assert card(live).text_content() != said

    live.press("Skip tour")
    assert live.readouts["iteration"] == 0
    assert lesson().root.get_attribute("data-tour") is None


@pytest.mark.full
def test_the_address_opens_hides_and_keeps_the_tour(site, new_page):
    live = SimPage(new_page(), SLUG).open(site, "?tour=1&learning_rate=0.5")
    assert live.root.get_attribute("data-tour") == "1"
    assert not live.notices
    live.press("Skip tour", "Step")
    assert live.status == "converged"
    live.page.wait_for_url(lambda url: url.endswith("main.html?learning_rate=0.5"))

    live.open(site, "?tour=1&hide=tour")
    assert live.root.get_attribute("data-tour") is None
    assert not live.frame.locator('[data-level="tour"]').count()
    assert not live.notices
