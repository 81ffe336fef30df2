import pytest

from glassbox.checks.contract import CHECKS
from glassbox.checks.requiring import NotApplicableError


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_contract(sim, check):
    try:
        check(sim)
    except NotApplicableError as reason:
        pytest.skip(f"Does not apply: {reason}")


def test_built_in_sims_have_the_whole_treatment(sim):
    assert len(sim.levels) == 5
    assert sim.algorithms
    assert sim.export
    assert len(sim.exercise.mistakes) >= 2
    assert sim.text("exercise.task")
    for name in ("lesson.md", "notebook.md", "answers.py"):
        assert (sim.text.folder / name).is_file()


def test_play_opens_at_a_pace_that_the_recording_can_serve(sim):
    assert not sim.units or sim.paces[sim.default_pace].unit in ("", sim.units[0])
