"""The memory that a learner's code has taken is given back, by replacing the worker."""

import pytest
from e2e.code_page import CodePage, expect_workers
from playwright.sync_api import expect

from glassbox.ml import linear_regression as linear
from glassbox.openbox.exercise import original_source

pytestmark = pytest.mark.full

ANIMATOR = "training-process-animator"
SOURCE = original_source(linear)
ORIGINAL = "Running: the original code"
UPDATE = "    return w - eta * grad_w"
# So that crumbs fill the rest well within the 10 s that a call may take.
BULK = "hoard = [np.empty(2**20, np.uint8) for _ in range(400)]\n"
HOARD = "while True: hoard.append(bytearray(2**24))"
CRUMBS = "while True: hoard.append(str(len(hoard)) * 30)"


def in_update(line):
    return f"{SOURCE}{BULK}".replace(UPDATE, f"    {line}\n{UPDATE}")


def megabytes(sim):
    expect_workers(sim.ready().page, 1)
    return sim.page.workers[0].evaluate("pyodide._module.HEAPU8.length") / 2**20


def assert_recovered(sim, line):
    expect(sim.said).to_contain_text("more memory")
    expect(sim.frame.locator(".cm-fault")).to_have_text(line)
    assert megabytes(sim) < 100
    sim.expect_running(ORIGINAL)


@pytest.fixture
def sim(new_page, site):
    return CodePage(new_page(), ANIMATOR).open(site, "?learning_rate=0.01")


@pytest.mark.parametrize("line", [HOARD, CRUMBS])
def test_after_run_and_check_the_run_is_whole(sim, line):
    before = sim.command("step", count=40).settle().readouts
    assert_recovered(sim.submit(f"{SOURCE}{BULK}{line}"), line)
    sim.press("Write it yourself")
    assert_recovered(sim.submit(f"{SOURCE}{BULK}{line}", "Check"), line)
    assert sim.readouts == before
    assert sim.press(*["Back"] * 25).readouts["iteration"] == 15


@pytest.mark.parametrize("line", [HOARD, CRUMBS])
def test_after_a_later_step_the_run_goes_on_with_the_original(sim, line):
    line = line.replace("True", "globals().get('armed')")
    before = sim.submit(in_update(line)).press("Step", "Step").readouts
    sim.page.workers[0].evaluate(
        "pyodide.runPython(`from glassbox.ml.linear_regression import predict\n"
        "predict.__globals__['armed'] = 1`)"
    )
    assert_recovered(sim.press("Step"), line)
    expect(sim.said).to_contain_text("back on the original code")
    assert sim.readouts == before
    assert sim.press("Step").readouts["iteration"] == 3


def test_code_that_catches_the_error_runs_until_it_is_replaced_or_restored(sim):
    greedy = f"{SOURCE}hoard = []\ntry:\n    {HOARD}\nexcept MemoryError:\n    del hoard"
    assert megabytes(sim.submit(greedy)) > 400
    sim.press("Step").expect_running("Running: your linear_regression.py")
    assert megabytes(sim.submit(f"{SOURCE}# Modest.")) < 100
    sim.expect_running("Running: your linear_regression.py")
    assert megabytes(sim.submit(f"{SOURCE}kept = bytearray(200 * 2**20)")) > 200
    assert megabytes(sim.press("Restore original").done()) < 100
