"""The benchmark's code for the worker runs on what a browser has. No time is judged here."""

import pytest

from glassbox.dev.bench.visitor import Visitor


@pytest.mark.full
@pytest.mark.parametrize("slug", ["building-blocks"], scope="session")
def test_its_measures_run_in_the_worker(live):
    assert min(Visitor.in_worker(live, "seconds_for_rows('building-blocks', 200)")) > 0
    assert Visitor.in_worker(live, "bare_epochs_per_second(0.01)") > 0
