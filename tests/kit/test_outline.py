"""What a phone keeps in view, for a sim that does not say."""

from dataclasses import replace

import pytest

from glassbox.checks.levels import what_a_phone_keeps_in_view_exists
from glassbox.engine.discovery import load_sim
from glassbox.engine.outline import outline_of

ANIMATOR = load_sim("training-process-animator")


def test_a_level_is_judged_by_the_readouts_that_its_goal_names():
    silent = tuple(replace(level, judged=()) for level in ANIMATOR.levels)
    downhill, hurry, _, diverge, _ = outline_of(replace(ANIMATOR, levels=silent))["levels"]
    assert (downhill["judged"], hurry["judged"]) == (["train_mse"], ["iteration"])
    assert diverge["judged"] == [readout.name for readout in ANIMATOR.readouts[:2]]


def test_the_controls_are_the_open_settings_or_the_first_in_front():
    outline = outline_of(ANIMATOR)
    assert outline["controls"] == ["learning_rate"]
    assert [level["controls"] for level in outline["levels"][:2]] == [[], ["learning_rate"]]


@pytest.mark.parametrize(
    "slip", [{"judged": ("oops",)}, {"controls": ("oops",)}, {"panel": "oops"}]
)
def test_a_name_that_stands_for_nothing_is_reported(slip):
    sim = replace(ANIMATOR, levels=(replace(ANIMATOR.levels[0], **slip),))
    with pytest.raises(AssertionError, match=r"Level downhill has no .* called oops"):
        what_a_phone_keeps_in_view_exists(sim)
