"""The Code view says whose code runs, and stops only a call that does not return."""

import pytest
from e2e.code_page import CodePage
from playwright.sync_api import expect

from glassbox.ml import k_means
from glassbox.ml import linear_regression as linear
from glassbox.openbox.exercise import original_source

pytestmark = pytest.mark.full

ANIMATOR = "training-process-animator"
SOURCE = original_source(linear)
ORIGINAL = "Running: the original code"
# No undoing of a module's names reaches inside a class, so only a new worker is rid of this.
DEEP_PATCH = """
from glassbox.kit.run import Run
Run.can_step = False
"""


def test_the_view_says_whose_code_runs(new_page, site):
    sim = CodePage(new_page(), ANIMATOR).open(site)
    opening = sim.readouts
    sim.submit(f"{SOURCE}np.mean = lambda v: 7.0")
    sim.expect_running("Running: your linear_regression.py")
    assert sim.readouts["train_mse"] == 7

    sim.submit(f"{SOURCE}1 / 0")
    expect(sim.said).to_contain_text("divides by zero")
    sim.expect_running("Running: your earlier linear_regression.py")
    assert sim.press("Step").readouts["train_mse"] == 7

    sim.press("Write it yourself").submit(SOURCE + "# Mine.", "Check")
    expect(sim.said).to_contain_text("in place of your edits to linear_regression.py")
    sim.expect_running("Running: your answer")
    assert sim.readouts == opening

    sim.press("linear_regression.py").submit(SOURCE + DEEP_PATCH)
    expect(sim.said).to_contain_text("in place of your answer")
    expect(sim.button("Step")).to_be_disabled()
    sim.press("Restore original").done().expect_running(ORIGINAL)
    assert sim.press("Step").readouts["iteration"] == 1


def test_a_level_is_won_on_a_new_worker_after_a_failed_check(new_page, site):
    sim = CodePage(new_page(), ANIMATOR).open(site, "?level=1")
    sim.tool("code")
    wrong = SOURCE.replace("grad_w = 2 / n", "grad_w = 1 / n")
    sim.press("Write it yourself").submit(f"{wrong}\nimport js\njs.mark = 1", "Check")
    expect(sim.said).to_contain_text("Not yet")
    sim.expect_running(ORIGINAL)
    sim.close_tool()
    sim.button("Play").click()
    expect(sim.frame.locator(".goal.won")).to_be_visible(timeout=90_000)
    assert sim.page.workers[-1].evaluate("globalThis.mark") is None


def test_slow_calls_go_on_and_an_endless_one_is_stopped(new_page, site):
    sim = CodePage(new_page(), "magnetic-clusters").open(site)
    source = original_source(k_means)
    start = "    d2 = squared_distances(X, magnets)\n"
    assert start in source
    # Check makes over 200 calls, so this one request takes more than 12 s.
    slow = "    import time\n    time.sleep(0.06 * (len(X) <= 16))\n"
    sim.tool("code")
    sim.press("Write it yourself").submit(source.replace(start, slow + start), "Check")
    expect(sim.said).to_contain_text("Every case passes")

    endless = "    while globals().get('armed'): pass\n"
    sim.press("k_means.py").submit(source.replace(start, endless + start) + "armed = 0")
    sim.expect_running("Running: your k_means.py")
    sim.page.workers[-1].evaluate(
        "pyodide.runPython(`from glassbox.ml.k_means import move; move.__globals__['armed'] = 1`)"
    )
    sim.button("Step").click()
    expect(sim.button("Stop")).to_be_visible()
    expect(sim.said).to_contain_text("10 seconds", timeout=20_000)
    sim.ready().press("Dismiss").expect_running(ORIGINAL)
    expect(sim.said).to_have_text("These edits are not running. Press Run.")
