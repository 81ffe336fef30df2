"""Every level of every sim, won through the real controls."""

import pytest
from e2e.driver import DESKTOP, PHONE, only, resize
from e2e.hands import Finger, Keyboard, Mouse
from playwright.sync_api import expect

from glassbox.kit import Press, Run, Set

# Without --full, a level has one input method.
USUAL_HAND = {1: Keyboard, 2: Finger, 3: Mouse, 4: Mouse, 5: Mouse}
MATRIX = [
    pytest.param(hand, number, marks=() if hand is usual else pytest.mark.full)
    for hand in (Mouse, Keyboard, Finger)
    for number, usual in USUAL_HAND.items()
]


@pytest.mark.parametrize(("hand_kind", "number"), MATRIX)
@pytest.mark.sampled
def test_a_level_is_won(live, hand_kind, number):
    resize(live.page, PHONE if hand_kind is Finger else DESKTOP)
    live.command("unlock", completed=[level.name for level in live.sim.levels[: number - 1]])
    hand = hand_kind(live, Run.of_level(live.sim, number))
    hand.activate(hand.find(f'[data-level="{number}"]'))
    live.settle()
    won = live.frame.locator(f'[data-won="{number}"]')
    assert not won.count()
    hand.do(*live.sim.levels[number - 1].solution)
    expect(won, live.frame.locator(".status").text_content()).to_be_in_viewport(timeout=2000)
    assert not live.notices


@only("ask-the-neighbours")
def test_a_failure_after_a_win_is_not_called_complete_and_keeps_the_win(live):
    live.command("unlock", completed=[level.name for level in live.sim.levels[:3]])
    hand = Mouse(live, Run.of_level(live.sim, 4))
    hand.activate(hand.find('[data-level="4"]'))
    live.settle()
    goal, solution = live.frame.locator('[data-part="goal"]'), live.sim.levels[3].solution
    hand.do(*solution, Set("k", 1))
    expect(goal).to_contain_text("Won earlier.")
    hand.do(Press("check"))
    expect(goal).to_contain_text("Not this time. Only")
    expect(goal.get_by_role("button", name="Next level")).to_be_visible()
    expect(live.frame.locator('[data-level="4"]')).to_have_class("won")
    hand.do(*solution)
    expect(goal).to_contain_text("Level complete!")
