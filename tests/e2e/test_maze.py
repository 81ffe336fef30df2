"""Painting a maze and leading its robot, by finger on a phone and by keyboard."""

import pytest
from e2e.driver import DESKTOP, PHONE, only, readouts_of, resize
from e2e.hands import Finger, Keyboard

from glassbox.kit import Press, Run, Set, Stroke


@only("maze-runner")
@pytest.mark.parametrize(("hand_kind", "size"), [(Finger, PHONE), (Keyboard, DESKTOP)])
def test_a_maze_is_painted_and_walked(live, hand_kind, size):
    resize(live.page, size)
    hand = hand_kind(live, Run.of(live.sim))
    hand.do(Set("tool", "erase"), Stroke("maze", (3, 5), (1, 1)))
    hand.do(Set("tool", "gem"), Stroke("maze", (6,), (2,)))
    hand.do(Set("tool", "walk"), Press("right"), Stroke("maze", (2, 6, 6), (1, 1, 2)))
    assert hand.run.state.robot.scores == (15,)
    assert live.readouts == readouts_of(hand.run)
