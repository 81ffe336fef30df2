import pytest

from glassbox.checks.contract import CHECKS
from glassbox.checks.requiring import NotApplicableError
from glassbox.engine.wire import encoded
from glassbox.kit import Run, Step


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_contract(sim, check):
    try:
        check(sim)
    except NotApplicableError as reason:
        pytest.skip(f"Does not apply: {reason}")


def test_built_in_sims_have_the_whole_treatment(sim):
    assert len(sim.levels) == 5
    assert sim.tour
    assert sim.algorithms
    assert sim.export
    assert len(sim.exercise.mistakes) >= 2
    assert sim.exercise.random_case
    assert sim.text("exercise.task")
    for name in ("lesson.md", "notebook.md", "answers.py"):
        assert (sim.text.folder / name).is_file()


def test_play_opens_at_a_pace_that_the_recording_can_serve(sim):
    unit = sim.paces[sim.default_pace].unit
    assert unit not in sim.units[1:]
    # A stride for Play alone is served by recorded Steps, so it must begin as they do.
    if unit:
        opening = Run.of(sim)
        assert encoded(opening.send(*[Step(unit)] * 10).scene) == encoded(opening.steps(10).scene)
