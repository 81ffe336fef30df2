"""In a browser, no word is left in English and all fit: in Spanish, and when 40% longer."""

import json
from pathlib import Path

import left_behind
import pytest
from e2e.driver import DESKTOP, EMBED, PHONE, SimPage, resize
from playwright.sync_api import expect

from glassbox.publish.server import serve_folder
from glassbox.publish.toolchain import ROOT

pytestmark = pytest.mark.full
SIZES = [DESKTOP, EMBED, PHONE]
TABLE = "a,b,c,d\n" + "".join(
    f"{n},{n * n % 17},{n % 2},{'xy'[n % 2] * (n > 0)}\n" for n in range(40)
)


class Proofreader:
    def __init__(self, page, site, sim, code, folder):
        self.code, self.folder = code, folder
        self.runs = left_behind.shipped_runs(sim)
        self.page, self.site, self.words, self.misfits = page, site, [], {}
        page.add_init_script(path=Path(__file__).with_name("proofreader.js"))

    def read(self, state, frame=None):
        report = (frame or self.page).evaluate("proofread()")
        self.words += report["words"]
        for misfit in report["misfits"]:
            self.misfits.setdefault(misfit, f"{state}, {self.page.viewport_size['width']} px")

    def sizes(self):
        for size in SIZES:
            resize(self.page, size)
            yield size

    def read_at_each_size(self, state, frame=None):
        for _ in self.sizes():
            self.read(state, frame)

    def finish(self, *allowed):
        found = left_behind.report(
            left_behind.unquoted(self.words, *self.runs), ["Glassbox", *allowed], self.code
        )
        found += [f"{misfit}  ({state})" for misfit, state in self.misfits.items()]
        if found:
            pytest.fail("\n".join(["Left in English, or not fitting:", *found]), pytrace=False)


@pytest.fixture(params=["pseudo", "spanish"])
def reader(request, new_page, sim):
    folder = request.getfixturevalue(f"{request.param}_dist")
    code = {"pseudo": "en-XA", "spanish": "es"}[request.param]
    with serve_folder(folder) as site:
        yield Proofreader(new_page(), site, sim, code, folder)


def read_tabs(reader, live, state):
    for _ in reader.sizes():
        for _ in live.each_view():
            reader.read(state)


def read_overlays(reader, live):
    for _ in reader.sizes():
        for opener in ("figcaption button.icon", ".goal button", "nav a.locked", "button.about"):
            for button in live.frame.locator(f"{opener}:visible").all()[:1]:
                button.click()
                if opener.startswith("figcaption"):  # Its tables come on demand.
                    expect(live.frame.locator("dialog[open]")).to_be_visible()
                reader.read(opener)
                live.page.keyboard.press("Escape")
        for cursor in live.frame.locator(".main-plots .cursor:visible").all():
            cursor.press("Shift")
            reader.read("an item in focus")
            cursor.blur()


def read_code(reader, live):
    view = live.tool("code")
    expect(view.locator(".cm-content")).to_be_visible()
    view.locator(".cm-content").press_sequentially("\n")
    for file in (view.locator("[aria-pressed=true]"), view.locator("fieldset button").last):
        file.click()
        view.locator("button.primary").click()
        live.settle()
        reader.read_at_each_size("code")


def test_the_sim_is_translated_and_fits(reader, slug):
    live = SimPage(reader.page, slug).open(reader.site)
    read_tabs(reader, live, "opening")
    for level in (len(live.sim.levels), 1, 0):
        live.command("level", level=level).command("step", count=3).settle()
        reader.read_at_each_size(f"level {level}")
        if level == 1:
            read_overlays(reader, live)
    live.command("step", count=60).settle()
    read_tabs(reader, live, "later")

    live.tool("guide")
    reader.read_at_each_size("guide")
    view = live.tool("save")
    view.locator("> * > button").last.click()
    expect(view.locator("img")).to_be_visible()
    reader.read_at_each_size("save")
    if live.sim.rows:
        view = live.tool("data")
        reader.read_at_each_size("data")
        file = {"name": "a.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
        view.locator("[type=file]").set_input_files(file)
        expect(view.locator(".columns")).to_be_visible()
        expect(view.locator("[data-reading]")).to_have_count(0)
        reader.read_at_each_size("own data")
    read_code(reader, live)
    reader.finish()


def test_the_tour_is_translated_and_fits(reader, slug):
    live = SimPage(reader.page, slug).open(reader.site, "?tour=1")
    for number, beat in enumerate(live.sim.tour.beats, start=1):
        expect(live.root).to_have_attribute("data-tour", str(number))
        live.settle()
        reader.read_at_each_size(f"beat {beat.name}")
        while live.frame.locator(".beat").get_attribute("data-stage") != "done":
            live.page.keyboard.press("PageDown")
            live.settle()
        reader.read_at_each_size(f"beat {beat.name}, done")
        live.page.keyboard.press("PageDown")
    reader.finish()


def test_the_wait_for_python_and_its_failure_are_translated_and_fit(reader, slug):
    held = []
    reader.page.context.route("**/runtime/**", lambda route: held.append(route))
    live = SimPage(reader.page, slug).open(reader.site, "?level=1", ready=False)
    expect(live.frame.locator(".loading")).to_be_visible()
    reader.read_at_each_size("loading")
    for route in held:
        route.abort()
    reader.page.context.route("**/runtime/**", lambda route: route.abort())
    expect(live.root).to_have_attribute("data-state", "error")
    reader.read_at_each_size("failed")
    reader.finish()


def test_the_pages_are_translated_and_fit(reader, sim):
    page = reader.page
    page.context.route("**/main.html*", lambda route: route.abort())
    page.goto(f"{reader.site}sims/{sim.slug}/")
    with page.expect_download():
        page.locator(".scorm button").click()
    page.locator(".scorm summary").click()
    page.locator(".copyable button").first.click()
    page.locator(".builder [type=checkbox]").last.check()
    for box in page.locator(".builder [role=spinbutton]").all():
        box.fill("-99999")
    expect(page.locator(".builder iframe")).to_be_attached()
    page.locator("[aria-labelledby=references]").evaluate("titles => titles.remove()")
    reader.read_at_each_size("lesson")
    page.locator(".builder select").first.select_option(index=1)
    reader.read_at_each_size("builder")

    page.goto(reader.site)
    reader.read_at_each_size("gallery")
    record = f"glassbox.progress.1.{sim.slug}.{sim.levels[0].name}"
    page.evaluate("key => localStorage.setItem(key, 'won')", record)
    page.reload()
    page.locator("[data-clear]").click()
    expect(page.locator(".homework .primary")).to_be_enabled()
    reader.read_at_each_size("progress")
    page.locator(".homework .final").click()
    expect(page.locator("[data-clear]")).to_be_hidden()
    reader.read("cleared")
    reader.finish(
        "imsmanifest",
        "xml",
        "index",
        "html",
        "wrapper",
        "address",
        "js",
        "scorm",
        "zip",
        *sim.slug.split("-"),
    )


@pytest.mark.full
def test_the_worksheet_and_its_hand_in_are_translated_and_fit(reader, slug):
    page = reader.page
    page.context.route("**/main.html*", lambda route: route.abort())
    page.goto(f"{reader.site}sims/{slug}/worksheet.html")
    page.locator(".room textarea").first.fill("1")
    page.locator("[data-address]").evaluate("link => link.remove()")
    # The sheet passes under the bar on purpose.
    page.add_style_tag(content=".worksheet .bar { position: static !important }")
    reader.read_at_each_size("worksheet")
    page.locator("[data-hand-in]").click()
    page.locator(".homework .primary").click()
    reader.read_at_each_size("hand in")
    reader.finish()


def test_the_scorm_bar_is_translated_and_fits(reader, slug, host_site):
    files = json.loads((reader.folder / "sims" / slug / "scorm.json").read_bytes())
    address = json.dumps(f"{reader.site}sims/{slug}/main.html")
    scripts = f"<script>var simAddress = {address}</script><script>{files['wrapper.js']}</script>"
    wrapper = files["index.html"].split("<script")[0] + scripts
    moodle = (ROOT / "tests/e2e/moodle.js").read_text("utf-8")
    reader.page.goto(host_site(wrapper))
    reader.read_at_each_size("no course")
    reader.page.goto(
        host_site(f"<script>{moodle}; startMoodle({{}}, 'normal')</script>{wrapper}", "lms.html")
    )
    expect(reader.page.locator("header [role=status]")).to_contain_text("0")
    reader.read_at_each_size("in a course")
    reader.finish()
