"""Python is ended for a sim that is out of sight, and comes back with nothing lost."""

import re
import time
from itertools import pairwise

import pytest
from e2e.code_page import expect_workers
from e2e.driver import readouts_of
from e2e.embed import IS_ON_SCREEN, OTHERS_ARE_LOOKED_AT, Embed
from playwright.sync_api import expect
from run_links import shared_of, token_of

from glassbox.dev.pages import Link, serve_as_pages
from glassbox.engine.discovery import load_sim
from glassbox.kit import Run
from glassbox.ml import linear_regression as linear
from glassbox.openbox.exercise import original_source

ANIMATOR = "training-process-animator"
LISTENER = "<script>heard = []; onmessage = ({data}) => heard.push(data.event)</script>"
PLANTS = "water,height\n" + "".join(f"{n},{3 * n + n % 2}\n" for n in range(1, 13))
GAP = '<p style="height: 1500px"></p>'
SHOWN = """() => [
    document.querySelector("main").innerText,
    ...[...document.querySelectorAll("canvas")].map(canvas => canvas.toDataURL()),
    location.href,
]"""


@pytest.fixture
def chapter(new_page, host_site, site):
    """Gives the sims of a long page on another site."""

    def publish(ending="", slug=ANIMATOR, count=1, site=site):
        frame = f'<iframe src="{site}sims/{slug}/main.html{ending}" width=1200 height=680></iframe>'
        page = new_page(reduced_motion="reduce")
        page.goto(host_site(LISTENER + (frame + GAP) * count))
        return [Embed(page, slug, f.content_frame()) for f in page.query_selector_all("iframe")]

    return publish


def test_a_sim_sleeps_out_of_sight_and_answers_its_host(chapter):
    (sim,) = chapter("?learning_rate=0.01")
    before = sim.ready().command("step", count=60).settle().readouts
    sim.sleep()
    assert sim.root.get_attribute("data-state") == "ready"
    assert sim.frame.evaluate("glassbox.snapshot().then(({run, picture}) => run && picture.size)")
    assert (sim.page.workers, sim.readouts) == ([], before)

    sim.command("step", count=2)
    expect(sim.frame.locator("[data-readout=iteration]")).to_have_attribute("data-value", "62")
    assert sim.page.evaluate("heard").count("ready") == 1
    sim.look().button("Back").evaluate("back => { for (let n = 0; n < 62; n++) back.click(); }")
    assert sim.settle().readouts == readouts_of(Run.of(sim.sim, learning_rate=0.01))


@pytest.mark.full
def test_every_sim_wakes_as_it_was_in_free_play_a_level_and_the_tour(chapter, slug):
    (sim,) = chapter(slug=slug)
    sim.ready()

    def step():
        if sim.sim.units:
            sim.command("step", count=3).settle()

    def enter_level():
        sim.command("level", level=1).settle()
        step()

    def take_tour():
        sim.frame.locator("[data-level=tour]").click()
        for _ in range(3):
            sim.frame.locator("[data-move=on]").click()
            sim.settle()
        sim.page.mouse.move(1270, 710)

    for use in (step, enter_level, take_tour):
        use()
        before = sim.sleep().frame.evaluate(SHOWN)
        assert sim.wake().frame.evaluate(SHOWN) == before
    assert len(sim.page.workers) == 1


@pytest.mark.full
def test_six_embeds_keep_one_python_and_a_fast_scroll_starts_none(chapter):
    sims = chapter(count=6)
    page = sims[0].ready().page
    page.clock.pause_at(time.time() + 60)  # So that no sim lingers, however slow the machine is.
    for last, sim in pairwise(sims):
        sim.look().frame.evaluate(IS_ON_SCREEN, True)
        last.frame.evaluate(IS_ON_SCREEN, False)
    page.clock.resume()
    sims[5].ready()
    assert [sim.root.get_attribute("data-state") for sim in sims[1:5]] == ["preview"] * 4
    for number, sim in enumerate(sims):
        sim.look().ready().press(*["Step"] * number)
    expect_workers(page, 1)
    for number, sim in enumerate(sims):
        assert sim.look().press("Step").readouts["iteration"] == number + 1


@pytest.mark.full
def test_a_sim_stays_for_a_reader_who_comes_back_and_for_edited_code(chapter):
    (sim,) = chapter()
    (worker,) = sim.ready().page.workers
    for _ in range(3):
        sim.page.evaluate("scrollTo(0, 1e6)")
        sim.page.evaluate("new Promise(requestAnimationFrame)")
        sim.look().press("Step")
    sim.submit(f"{original_source(linear)}np.mean = lambda v: 7.0")
    worker.evaluate(
        """new Promise(done => {
            const host = pyodide.runPython("__import__('glassbox.browser').browser._host");
            const frozen = host._frozen.copy();
            globalThis.asked = new Promise(heard => (host._frozen = () => (heard(), frozen())));
            done();
        })"""
    )
    sim.leave()
    worker.evaluate("asked")
    assert sim.look().press("Step").readouts["train_mse"] == 7
    assert sim.page.workers == [worker]


@pytest.mark.full
def test_a_table_a_link_and_unsaved_code_outlast_sleep(chapter):
    (sim,) = chapter()
    sim.ready().command("table", content=PLANTS, name="plants.csv", target="height")
    sim.page.wait_for_function("heard.includes('table-loaded')")
    free = sim.press("Step", "Step").readouts
    sim.tool("code").locator(".cm-content").click()
    sim.page.keyboard.insert_text("# Not run yet.")
    sim.sleep().wake()
    expect(sim.frame.locator(".cm-content")).to_contain_text("# Not run yet.")
    expect(sim.tool("data").locator(".good")).to_contain_text("plants.csv")
    assert sim.readouts == free
    sim.close_tool()
    sim.command("level", level=1).command("step", count=2).settle()
    field = sim.tool("save").locator("[name=link]")
    expect(field).to_have_value(re.compile("#run="))
    link = field.input_value()
    sim.sleep().wake().command("level", level=0).settle()
    expect(sim.tool("data").locator(".good")).to_contain_text("plants.csv")
    assert sim.press("Step", "Step").readouts == free

    (guest,) = chapter(link.partition("main.html")[2])
    before = guest.ready().sleep().frame.evaluate(SHOWN)
    assert "#run=" in before[-1]
    assert guest.wake().frame.evaluate(SHOWN) == before


@pytest.mark.full
def test_play_and_a_win_carry_on_and_input_is_answered_while_python_comes_back(chapter):
    (sim,) = chapter("?learning_rate=0.01")
    sim.ready().button("Play").click()
    left = sim.sleep().readouts["iteration"]
    sim.look()
    sim.frame.wait_for_function(
        "left => document.querySelector('[data-readout=iteration]').dataset.value > left", arg=left
    )
    paused = sim.press("Pause").readouts["iteration"]
    sim.sleep().look()
    assert sim.press("Step", "Step", "Back").readouts["iteration"] == paused + 1

    sim.command("level", level=1).command("step", count=200).settle().sleep().wake()
    expect(sim.frame.locator(".goal.won")).to_be_visible()
    assert sim.page.evaluate("heard").count("level-completed") == 1


@pytest.mark.full
def test_a_sim_that_is_left_as_it_starts_greets_its_host_and_wakes_offline(chapter, dist):
    with serve_as_pages(dist, Link(bits_per_second=25e6)) as site:
        (sim,) = chapter("?learning_rate=0.01", site=site)
        sim.frame.wait_for_selector("main:is([data-state=loading], [data-state=ready])")
        sim.leave()
        sim.page.wait_for_function("heard.includes('ready')")
        expect_workers(sim.page, 0)
        sim.page.context.set_offline(True)
    assert sim.wake().press("Step").readouts["iteration"] == 1


@pytest.mark.full
def test_a_run_that_is_being_watched_goes_on_after_sleep(chapter):
    run = Run.of(load_sim(ANIMATOR), learning_rate=0.01).steps(3)
    (sim,) = chapter(f"#run={token_of(shared_of(run))}")
    clock = sim.ready().page.clock
    clock.pause_at(
        time.time() + 60
    )  # Python goes and comes back in the pause before the first move.
    sim.button("Watch it").evaluate("button => button.click()")
    expect(sim.frame.locator("[data-readout=iteration]")).to_have_attribute("data-value", "0")
    sim.page.evaluate("scrollTo(0, 1e6)")
    sim.frame.evaluate(IS_ON_SCREEN, False)
    sim.frame.evaluate(OTHERS_ARE_LOOKED_AT)
    clock.run_for(550)
    expect_workers(sim.page, 0)
    with sim.page.expect_worker():
        sim.look().frame.evaluate(IS_ON_SCREEN, True)
        clock.run_for(300)
    expect(sim.root).to_have_attribute("data-state", "ready")
    clock.resume()
    expect(sim.button("Watch it")).to_be_visible()
    assert sim.readouts == readouts_of(run)
