"""What the shell does about a double click, a lost level, a hidden setting and a costly tab."""

import time

import pytest
from e2e.driver import SimPage, only
from e2e.hands import Finger, Mouse, position
from playwright.sync_api import expect

from glassbox.kit import Press, Run
from glassbox.sims.sorting_machine.loop import BINS

BETWEEN_CARDS_MS = 700


sorting, clusters = only("sorting-machine"), only("magnetic-clusters")


def double_tap(page, x, y):
    """The touches carry their own times, so that a busy machine cannot pull them apart."""
    screen, now = page.context.new_cdp_session(page), time.time()
    for index, kind in enumerate(["touchStart", "touchEnd"] * 2):
        points = [{"x": x, "y": y}] if kind == "touchStart" else []
        touch = {"type": kind, "touchPoints": points, "timestamp": now + 0.06 * index}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.detach()


@sorting
@pytest.mark.parametrize("target", ["button", "bin"])
@pytest.mark.parametrize("hand_kind", [Mouse, Finger])
def test_a_double_click_sorts_one_card(live, hand_kind, target):
    hand = hand_kind(live, Run.of(live.sim))
    live.page.evaluate("window.clicks = 0; document.onclick = () => { window.clicks++ }; null")
    for sorted_so_far, home in enumerate(hand.run.state.now.homes[:3], start=1):
        if target == "bin":
            panel, bins = hand.crowd("bins")
            x, y = hand.pixel(panel, *position(bins, home))
        else:
            box = hand.find(f'[data-button="{BINS[home]}"]').bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if hand_kind is Mouse:
            live.page.mouse.dblclick(x, y)
        else:
            double_tap(live.page, x, y)
        live.page.wait_for_timeout(BETWEEN_CARDS_MS)
        assert live.page.evaluate("window.clicks") == 2 * sorted_so_far
        readouts = live.settle().readouts
        assert (readouts["placed"], readouts["sorting_accuracy"]) == (sorted_so_far, 1)


@sorting
def test_a_lost_level_says_so_and_can_be_tried_again(live):
    live.command("level", level=1).settle()
    hand, lost = Mouse(live, Run.of_level(live.sim, 1)), live.frame.locator('[data-lost="1"]')
    first, second = hand.run.state.now.homes[:2]
    hand.do(Press(BINS[first ^ 1]), Press(BINS[first]))
    assert not lost.count()
    hand.do(Press(BINS[second ^ 1]))
    expect(lost).to_contain_text("Level lost. 2 cards were misplaced")
    live.press("Try again")
    expect(lost).to_have_count(0)
    assert live.readouts["placed"] == 0
    Mouse(live, Run.of_level(live.sim, 1)).do(*live.sim.levels[0].solution)
    expect(live.frame.locator('[data-won="1"]')).to_be_visible()


@clusters
def test_the_elbow_tab_fills_whenever_it_is_opened(live):
    elbow = live.frame.locator('[data-panel="elbow"]')
    for _ in range(2):
        live.frame.get_by_role("tab", name="Elbow").click()
        expect(elbow).to_be_visible()
        live.press("Step", "Back", "New start")
        expect(elbow).to_be_visible()
        live.frame.get_by_role("tab", name="Stages").click()
        live.press("Step")
        expect(elbow).to_have_count(0)


@pytest.mark.full
@clusters
def test_hiding_k_takes_away_both_ways_to_add_a_magnet(new_page, site, slug):
    page = SimPage(new_page(), slug).open(site, "?hide=k")
    expect(page.button("New start")).to_be_visible()
    expect(page.button("Add magnet")).to_have_count(0)
    hand, before = Mouse(page, Run.of(page.sim)), page.readouts
    hand.touch(*hand.pixel(hand.run.scene.main[0], 0, 0))
    assert page.settle().readouts == before
