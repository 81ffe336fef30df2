"""The shell's own behaviour, seen on the Training Process Animator."""

import csv
import io

import pytest
from e2e.axe import violations
from e2e.driver import Gate, SimPage, readouts_of
from playwright.sync_api import expect

from glassbox.kit import Play, Run, Set

SLUG = "training-process-animator"
only_animator = pytest.mark.parametrize(
    "slug", [pytest.param(SLUG, marks=pytest.mark.xdist_group(SLUG))], scope="session"
)


def test_the_opening_plays_before_python_and_python_takes_over_without_a_jump(new_page, site):
    page = new_page(service_workers="block")
    gate = Gate(page)
    live = SimPage(page, SLUG).open(site, ready=False)
    expect(live.root).to_have_attribute("data-state", "loading")
    expect(page.get_by_role("progressbar")).to_be_visible()
    run = Run.of(live.sim)
    assert live.readouts == readouts_of(run)
    assert live.press("Play").status == "converged"
    assert live.readouts == readouts_of(run.send(Play()))
    live.press("Reset", "Step", "Step", "Step", "Back")
    assert live.readouts == readouts_of(run.steps(2))

    page.locator("[name=learning_rate]").fill("0.3")
    live.button("Step").click()
    expect(page.locator(".status")).to_contain_text("as soon as Python is ready")
    expect(page.locator("[name=learning_rate]")).to_have_value("0.3")
    gate.open()
    assert live.ready().readouts == readouts_of(
        run.steps(2).send(Set("learning_rate", 0.3)).steps(1)
    )
    assert live.press("Back", "Back").readouts == readouts_of(run.steps(1))
    expect(page).to_have_url(f"{site}sims/{SLUG}/main.html?learning_rate=0.3")


def test_a_link_with_bad_settings_never_shows_the_default_run_and_is_mended(new_page, site):
    page = new_page(service_workers="block")
    gate = Gate(page)
    query = (
        "?dataset=penguins&learning_rate=NaN&seed=-1&colour=red&start=<img src=x>&hide=seed,code"
    )
    live = SimPage(page, SLUG).open(site, query, ready=False)
    expect(live.root).to_have_attribute("data-state", "loading")
    assert set(live.readouts.values()) == {None}
    gate.open()
    live.ready()
    for words in ("learning_rate", "seed", "colour", "<img src=x>"):
        assert words in live.notices
    assert not page.locator("main img, [name=seed], [data-tool=code]").count()
    assert violations(page) == []
    assert live.press("Play").readouts == readouts_of(
        Run.of(live.sim, dataset="penguins", seed=0).send(Play())
    )


@only_animator
def test_the_table_is_saved_with_every_digit(live):
    live.press("Step", "Step")
    live.frame.get_by_role("tab", name="Table").click()
    with live.page.expect_download() as download:
        live.press("Save CSV")
    _, *rows = csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert len(rows) == 3
    columns = ("iteration", "w", "b", "grad_w", "grad_b", "train_mse", "validation_mse")
    readouts = live.readouts
    assert [float(cell) for cell in rows[-1]] == [readouts[name] for name in columns]


@only_animator
def test_a_term_opens_its_definition_by_keyboard(live):
    live.frame.locator(".status").get_by_role("button", name="iteration").press("Enter")
    expect(live.frame.locator("#tip")).to_contain_text("One round of training")
    live.page.keyboard.press("Escape")
    expect(live.frame.locator("#tip")).to_be_hidden()
    for shown in (True, False):
        live.frame.locator(".status").get_by_role("button", name="iteration").click()
        assert live.frame.locator("#tip").is_visible() == shown


@only_animator
def test_a_screen_reader_hears_the_ending_but_not_every_frame(live):
    live.page.wait_for_timeout(400)
    live.page.evaluate(
        """() => { window.heard = []; const region = document.getElementById("announcer");
        const observer = new MutationObserver(() => heard.push(region.textContent));
        observer.observe(region, {childList: true}); }"""
    )
    live.frame.locator("[name=speed]").fill("3")
    live.press("Play")
    expect(live.frame.locator("#announcer")).to_contain_text("Converged")
    assert len(live.page.evaluate("heard")) == 1


def test_progress_unlocks_levels_is_shared_by_tabs_and_survives_damage(new_page, site):
    first = new_page()
    first.goto(site)
    damage = f"localStorage['glassbox.progress.1.{SLUG}.break'] = '{{\"oops'"
    first.evaluate(damage)
    live = SimPage(first, SLUG).open(site, ready=False)
    other = SimPage(first.context.new_page(), SLUG).open(site, "?level=4&learning_rate=0.2")
    assert other.frame.locator("[name=learning_rate]").input_value() == "0.9"
    other.frame.locator("[name=speed]").fill("4")
    other.set("learning_rate", 1.1).press("Play")

    first.bring_to_front()
    first.locator("[data-level='2']").click()
    expect(first.locator("#tip")).to_contain_text("Win level 1")
    first.locator("[data-level='1']").click()
    live.ready().press("Play")
    for page in (first, other.page):
        expect(page.locator("nav .won")).to_have_text(["1", "4"])
        expect(page.locator("nav .locked")).to_have_text(["3"])
    live.tool("guide").get_by_role("button", name="Clear my progress").click()
    with first.expect_event("load"):
        live.button("Clear it").click()
    live.ready()
    expect(other.page.locator("nav .won")).to_have_count(0)


def test_stored_formats_of_version_1_still_open(new_page, site):
    page = new_page()
    page.goto(site)
    page.evaluate(
        "entries => Object.assign(localStorage, entries)",
        {
            f"glassbox.progress.1.{SLUG}.downhill": "won",
            f"glassbox.code.1.{SLUG}.glassbox.ml.linear_regression": "while True: pass  # Mine.",
        },
    )
    live = SimPage(page, SLUG).open(site)
    expect(page.locator("nav .won")).to_have_text(["1"])
    assert live.press("Step").readouts["iteration"] == 1
    live.press("Saved edits")
    expect(page.locator(".cm-content")).to_have_text("while True: pass  # Mine.")


def test_an_endless_loop_and_runaway_memory_lose_nothing(new_page, site):
    page = new_page()
    live = SimPage(page, SLUG).open(site, "?dataset=penguins#code")
    before = live.press("Step", "Step").readouts
    editor, said = page.locator(".cm-content"), page.locator(".output")
    expect(page.locator(".cm-stage").first).to_contain_text("def update(")

    def run_with(line):
        editor.click()
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.press("Shift+Home")
        page.keyboard.insert_text(line)
        live.button("Run").click()

    run_with("import matplotlib")
    expect(said).to_contain_text("available in the notebook")
    expect(page.locator(".cm-fault")).to_have_text("import matplotlib")
    run_with("import fractions, numpy.fft; print(fractions.Fraction(2, 4)); [0] * 10**9")
    expect(said).to_contain_text("more memory")
    expect(said.locator("pre")).to_have_text("1/2")

    run_with("while True: pass")
    live.button("Stop").click()
    expect(said).to_contain_text("Stopped")
    assert live.ready().readouts == before
    live.button("Run").click()
    expect(said).to_contain_text("10 seconds")
    assert live.ready().readouts == before
    assert live.press("Back").readouts["iteration"] == 1

    live.press("Restore original")
    expect(editor).not_to_contain_text("while True")
    live.press("Undo restore")
    saved = page.evaluate(
        f"localStorage['glassbox.code.2./some/course/ {SLUG}.glassbox.ml.linear_regression']"
    )
    assert saved.endswith("while True: pass")


LISTENER = """<script>
  window.heard = [];
  addEventListener("message", ({data}) => {
    heard.push(data);
    if (data.type === "microsim-resize") document.querySelector("iframe").height = data.height;
  });
</script>"""


def embed(page, host_site, site, attributes, script=LISTENER, query=""):
    source = f"{site}sims/{SLUG}/main.html{query}"
    page.goto(host_site(f'{script}<iframe src="{source}" style="border:0" {attributes}></iframe>'))
    return SimPage(page, SLUG, page.frames[1])


def heard(page, event):
    page.wait_for_function("event => heard.some(m => m.event === event)", arg=event)
    return [message for message in page.evaluate("heard") if message.get("event") == event]


def test_a_host_drives_it_and_hears_from_it(new_page, site, host_site):
    page = new_page(color_scheme="dark")
    live = embed(page, host_site, site, 'width="360" height="400" scrolling="no"')
    live.frame.wait_for_selector("main[data-frame]")
    live.command("set", settings={"learning_rate": 0.5, "dataset": "penguins"}).command("step")
    assert heard(page, "ready")[0]["levels"] == [level.name for level in live.sim.levels]
    ending = {"glassbox": 1, "sim": SLUG, "event": "run-finished", "status": "converged"}
    assert heard(page, "run-finished") == [ending]
    assert live.readouts["iteration"] == 1
    assert live.frame.locator("html").get_attribute("data-theme") == "light"

    live.command("level", level=1).command("step", count=15)
    assert [(m["level"], m["name"]) for m in heard(page, "level-completed")] == [(1, "downhill")]

    live.command("level", level=0).settle()
    refused = [
        ("set", {"settings": {"learning_rate": 99}}),
        ("set", {"settings": {"code": "print(1)"}}),
        ("set", {"settings": {"seed": {}}}),
        ("step", {"count": 1e9}),
        ("level", {"level": 6}),
        ("ask", {"service": "editing"}),
    ]
    for command, details in refused:
        live.command(command, **details).settle()
    page.wait_for_function(f"heard.filter(m => m.event === 'error').length === {len(refused)}")
    live.frame.evaluate("postMessage({glassbox: 1, command: 'step'}, '*')")
    assert live.command("pause").settle().readouts["iteration"] == 0

    messages = page.evaluate("heard")
    heights = [m["height"] for m in messages if m.get("type") == "microsim-resize"]
    assert heights == [m["height"] for m in messages if m.get("subject") == "lti.frameResize"]
    assert heights == [m["scrollHeight"] for m in messages if m.get("context") == "h5p"]
    assert heights == [640]
    assert live.root.evaluate("main => main.scrollHeight - main.clientHeight") == 0


@pytest.mark.parametrize("width", [360, 800])
def test_a_frame_that_was_made_taller_stays_so(new_page, site, host_site, width):
    page = new_page(service_workers="block")
    Gate(page)
    live = embed(page, host_site, site, f'width="{width}" height="900"')
    page.wait_for_function("heard.length >= 3")
    assert {m.get("height") or m["scrollHeight"] for m in page.evaluate("heard")} == {900}
    assert live.frame.locator(".app").bounding_box()["height"] == 900


def test_a_very_short_frame_shows_the_picture_and_a_link(new_page, site, host_site):
    page = new_page()
    live = embed(page, host_site, site, 'width="360" height="216"', "", "?seed=7&theme=dark")
    link = live.frame.get_by_role("link", name="Open in new tab")
    expect(live.frame.locator("canvas")).to_be_visible()
    expect(link).to_have_attribute("href", f"{site}sims/{SLUG}/main.html?theme=dark")
    assert live.root.get_attribute("data-state") == "preview"


@pytest.mark.full
def test_a_sim_that_is_paused_or_off_screen_does_no_work(new_page, site, host_site):
    page = new_page(reduced_motion="reduce")
    live = embed(page, host_site, site, 'width="700" height="640"', "", "?learning_rate=1").ready()
    live.frame.evaluate(
        """() => { window.asked = 0; const real = requestAnimationFrame;
        window.requestAnimationFrame = work => (asked++, real(work)); }"""
    )

    def work():
        return live.frame.evaluate("[asked, document.querySelector('main').dataset.frame]")

    def rests():
        page.wait_for_timeout(500)
        before = work()
        page.wait_for_timeout(500)
        return work() == before

    assert rests()
    live.button("Play").click()
    assert not rests()
    page.evaluate("document.body.style.paddingTop = '3000px'")
    assert rests()
