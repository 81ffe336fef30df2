"""The benchmark's code for the worker runs on what a browser has. No time is judged here."""

import pytest
from e2e.driver import SimPage

from glassbox.dev.bench.baselines import write_baselines
from glassbox.dev.bench.drags import load_table
from glassbox.dev.bench.in_worker import simulated_table
from glassbox.dev.bench.visitor import Visitor
from glassbox.ml import convolution
from glassbox.publish.server import serve_folder


@pytest.mark.full
def test_every_sim_with_rows_takes_the_simulated_table(live, slug):
    if not live.sim.rows:
        pytest.skip("It has no rows.")
    assert min(Visitor.in_worker(live, f"seconds_for_rows({slug!r}, 200)")) > 0


@pytest.mark.full
@pytest.mark.parametrize("slug", ["building-blocks"], scope="session")
def test_the_bare_loop_runs_in_the_worker(live):
    assert Visitor.in_worker(live, "bare_epochs_per_second(0.01)") > 0


@pytest.mark.full
@pytest.mark.parametrize("slug", ["digit-reader"], scope="session")
def test_both_digit_networks_train_and_are_of_one_size(live, new_page, tmp_path):
    assert Visitor.in_worker(live, "digit_steps_per_second(0.01)") > 0
    write_baselines(tmp_path)
    page = new_page()
    with serve_folder(tmp_path) as site:
        page.goto(f"{site}baselines/convnet.html")
        weights, losses = page.evaluate(
            "rival.then(({weights, step}) => [weights, Array.from({length: 250}, step)])"
        )
    ours = sum(w.size for w in convolution.random_weights("conv", 10, seed=0).values())
    assert weights == ours + 8 + 16  # Its filters have biases.
    assert sum(losses[-25:]) < sum(losses[:25]) / 2


@pytest.mark.full
def test_the_large_table_goes_in_by_the_data_view(site, new_page, sim):
    if not sim.rows:
        pytest.skip("It has no rows.")
    live = SimPage(new_page(), sim.slug).open(site)
    load_table(live.page, simulated_table(sim, 200))
    assert "rows.csv" in live.tool("data").locator(".outcome .good").text_content()
