"""The gallery, the lessons, the handouts and the credits."""

import re
from html.parser import HTMLParser
from itertools import combinations
from urllib.parse import urlsplit

import pytest
from e2e.axe import violations
from e2e.driver import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, SimPage, resize
from PIL import Image
from playwright.sync_api import expect

from glassbox.engine.discovery import load_sim

ANIMATOR = "training-process-animator"
NARROWEST = {"width": 320, "height": 640}


@pytest.fixture
def reader(new_page, site):
    """A page that is denied Python, which no prose needs. It must stay within the site."""
    page, faults = new_page(), []
    page.route("**/runtime/**", lambda route: route.abort())
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda r: r.url.startswith(("blob:", "data:", site)) or faults.append(r))
    page.on("response", lambda response: response.ok or faults.append(response))
    yield page
    assert not faults


def assert_accessible(page, looks=(("light", DESKTOP), ("dark", NARROWEST))):
    page.evaluate("for (const key of document.querySelectorAll('.prose details')) key.open = true")
    for theme, viewport in looks:
        page.emulate_media(color_scheme=theme)
        resize(page, viewport)
        assert violations(page) == [], (page.url, theme)
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], page.url


def win(page, slug, count):
    keys = [f"glassbox.progress.1.{slug}.{level.name}" for level in load_sim(slug).levels[:count]]
    page.evaluate("keys => keys.forEach(key => localStorage.setItem(key, 'won'))", keys)


class Links(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links = set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.ids.add(attributes.get("id"))
        self.links += [
            (tag, attributes[key]) for key in ("href", "src", "srcset") if key in attributes
        ]


def test_every_link_leads_somewhere_and_nothing_loads_from_elsewhere(dist):
    pages = {path: Links(path) for path in dist.rglob("*.html") if path.name != "main.html"}
    assert {p.stem for p in pages} == {"index", "credits", "worksheet", "answers", "class"}
    for path, page in pages.items():
        for tag, link in page.links:
            url = urlsplit(link)
            if url.scheme == "data" or (tag == "a" and url.scheme in ("http", "https")):
                continue
            assert not url.scheme and not link.startswith("/"), (path, link)
            target = (path.parent / url.path).resolve() if url.path else path
            assert target.is_file(), (path, link)
            if url.fragment and target in pages:
                assert url.fragment in pages[target].ids, (path, link)


@pytest.mark.sampled
def test_a_lesson_is_whole(reader, site, dist, slug):
    reader.goto(f"{site}sims/{slug}/")
    expect(reader.get_by_role("button", name="Copy code")).to_be_visible()
    headings = set(reader.locator("h2").all_text_contents())
    assert {"What it shows", "How to use it", "Lesson plan", "Activities", "Assessment"} < headings
    expect(reader.locator(".prose p").first).to_contain_text(re.compile(r"[Mm]achine[-\s]learning"))
    key = reader.locator(".prose details")
    expect(key.locator("figure").first).to_be_hidden()
    assert key.locator("figure").count()
    assert not re.search(
        r"[$\\\ue000-\ue010]|\{\{|\bnan\b", reader.locator(".prose").text_content()
    )
    assert Image.open(dist / f"sims/{slug}/{slug}.png").size == (1200, 750)


@pytest.mark.parametrize(
    "path",
    [
        "index.html",
        "credits.html",
        "class.html",
        f"sims/{ANIMATOR}/index.html",
        f"sims/{ANIMATOR}/worksheet.html",
        f"sims/{ANIMATOR}/answers.html",
    ],
)
def test_each_kind_of_page_is_accessible(reader, site, path):
    reader.goto(site + path)
    win(reader, ANIMATOR, 5)
    reader.reload()
    assert_accessible(
        reader, [(t, size) for t in ("light", "dark") for size in (DESKTOP, NARROWEST)]
    )


@pytest.mark.full
def test_every_lesson_and_handout_is_accessible(reader, site, slug):
    for name in ("index", "worksheet", "answers"):
        reader.goto(f"{site}sims/{slug}/{name}.html")
        assert_accessible(reader)


@pytest.mark.parametrize("width", [360, 780, 1280])
def test_the_map_shows_every_lesson_clear_of_the_others(reader, site, width):
    reader.set_viewport_size({"width": width, "height": 640})
    reader.goto(f"{site}index.html")
    if not reader.locator(".map").count():
        pytest.skip("A site of one sim has no map.")
    stops = [stop.bounding_box() for stop in reader.locator(".stop a:visible").all()]
    assert len(stops) == reader.locator("#lessons .card").count()
    for a, b in combinations(stops, 2):
        ways = (("x", "width"), ("y", "height"))
        assert any(a[p] + a[size] <= b[p] + 1 or b[p] + b[size] <= a[p] + 1 for p, size in ways)


def test_the_gallery_shows_progress_from_other_tabs_and_clears_it(reader, site):
    reader.goto(site)
    card = reader.locator(f".card[data-sim={ANIMATOR}]")
    clear = reader.get_by_role("button", name="Clear for the next student")
    expect(clear).to_be_hidden()
    other_tab = reader.context.new_page()
    other_tab.goto(site + "credits.html")
    win(other_tab, ANIMATOR, 2)
    expect(card).to_contain_text("2 of 5 levels won")
    expect(reader.get_by_role("link", name="Continue with")).to_be_visible()

    clear.click()
    assert_accessible(reader)
    reader.keyboard.press("Escape")
    expect(card).to_contain_text("2 of 5 levels won")
    clear.click()
    reader.get_by_role("button", name="Clear it").click()
    expect(card).not_to_contain_text("won")
    other_tab.goto(site)
    expect(other_tab.locator(f".card[data-sim={ANIMATOR}]")).not_to_contain_text("won")


@pytest.fixture
def gallery(reader, site, request):
    if request.config.getoption("--sim"):
        pytest.skip("Routes need the whole course.")
    reader.goto(site)
    return reader


def titles(page):
    return page.locator("#lessons h3:visible").all_text_contents()


def test_a_route_is_kept_leads_from_lesson_to_lesson_and_has_a_link(gallery, site):
    everything = titles(gallery)
    gallery.get_by_role("button", name="One hour").click()
    hour = ["Ask the Neighbours", "Stretchy Rope", "The Emperor's Tailor"]
    assert titles(gallery) == hour
    assert gallery.url == f"{site}?route=one-hour"
    assert_accessible(gallery)
    gallery.get_by_role("link", name=f"Start with {hour[0]}").click()
    for name in (f"Next: {hour[1]}", f"Next: {hour[2]}", "Back to the map"):
        expect(gallery.locator("a[data-route=one-hour]:visible")).to_have_text(name)
        gallery.get_by_role("link", name=name, exact=True).click()
    expect(gallery.get_by_role("button", pressed=True)).to_have_text("One hour")

    gallery.goto(f"{site}sims/jury-room/")
    expect(gallery.get_by_role("link", name="Next:")).to_have_text("Next: Magnetic Clusters")
    gallery.goto(f"{site}?route=to-a-transformer")
    assert titles(gallery)[-1] == "Tiny Transformer"
    gallery.goto(f"{site}?route=nowhere")
    gallery.get_by_role("button", name="Whole course").click()
    gallery.reload()
    assert titles(gallery) == everything


def test_the_gallery_carries_on_where_the_student_left_off(gallery, site):
    invitation = gallery.locator("[data-continue]")
    gallery.locator(".stop[data-sim=twenty-questions] a").click()
    gallery.wait_for_url("**/twenty-questions/index.html")
    gallery.go_back()
    expect(invitation).to_have_text("Continue with 20 Questions")
    win(gallery, "twenty-questions", 5)
    gallery.reload()
    expect(invitation).to_have_text("Continue with Jury Room")
    gallery.get_by_role("button", name="One week").click()
    expect(invitation).to_have_text("Continue with Magnetic Clusters")

    gallery.get_by_role("button", name="Clear for the next student").click()
    gallery.get_by_role("button", name="Clear it").click()
    expect(invitation).to_have_text("Start with Ask the Neighbours")
    expect(gallery.get_by_role("button", pressed=True)).to_have_text("Whole course")


def test_the_map_points_out_what_a_lesson_builds_on(gallery):
    gallery.locator(".stop[data-sim=tiny-transformer] a").focus()
    expect(gallery.locator(".needed b")).to_have_text(["Building Blocks", "Next Word"])


@pytest.mark.parametrize(
    ("system", "query", "theme"),
    [("dark", "", "dark"), ("dark", "?theme=light", "light"), ("light", "?theme=dark", "dark")],
)
def test_the_theme_reaches_the_lesson_its_figures_and_its_sim(reader, site, system, query, theme):
    reader.emulate_media(color_scheme=system)
    reader.goto(site + query)
    reader.locator(f".card[data-sim={ANIMATOR}] h3 a").click()
    expect(reader.locator("figure img:visible").first).to_have_attribute("src", re.compile(theme))
    expect(reader.locator("html")).to_have_css("color-scheme", theme)
    expect(reader.frame_locator("#sim").locator("html")).to_have_css("color-scheme", theme)


@pytest.mark.parametrize("handout", ["worksheet", "answers"])
@pytest.mark.sampled
def test_a_handout_starts_on_its_first_page(reader, site, slug, handout):
    reader.goto(f"{site}sims/{slug}/{handout}.html")
    # A PDF of one page lists only the links on it, so one marks where the first task begins.
    reader.locator(".sheet :is(h3, li)").first.evaluate(
        "task => task.insertAdjacentHTML('afterbegin', '<a href=first-task>.</a>')"
    )
    for paper in ("Letter", "A4"):
        assert b"first-task" in reader.pdf(format=paper, page_ranges="1"), paper
    assert b"first-task" not in reader.pdf(format="Letter", page_ranges="2")


def test_the_worksheet_prints_the_tasks_without_their_answers(reader, site):
    reader.goto(f"{site}sims/{ANIMATOR}/worksheet.html?theme=dark")
    reader.emulate_media(media="print")
    expect(reader.locator("html")).to_have_css("color-scheme", "light")
    expect(reader.get_by_role("link")).to_have_text([f"{site}sims/{ANIMATOR}/main.html"])
    assert reader.locator("figure img:visible").evaluate("image => image.naturalWidth")
    assert set(reader.locator("td").all_text_contents()) == {""}
    assert len(re.findall(rb"/Type /Page\b", reader.pdf(format="A4"))) <= 3
    reader.goto(f"{site}sims/{ANIMATOR}/answers.html")
    expect(reader.get_by_role("cell", name="diverged")).to_be_visible()


@pytest.mark.full
def test_the_sim_runs_in_its_lesson_and_a_win_shows_there(new_page, site):
    page = new_page()
    page.goto(f"{site}sims/{ANIMATOR}/")
    frame = page.locator("#sim")
    sim = SimPage(page, ANIMATOR, frame.element_handle().content_frame()).ready()
    assert frame.bounding_box()["height"] == 640
    sim.command("level", level=1).command("step", count=40)
    expect(page.locator(".levels .won a")).to_have_text(["Downhill"])

    for size in (PHONE_ON_ITS_SIDE, {"width": 390, "height": 760}, PHONE):
        resize(page, size)
        sim.frame.wait_for_function(f"innerHeight === {size['height']}")
        assert sim.on_phone
        assert sim.root.evaluate("main => main.scrollHeight - main.clientHeight") == 0

    page.get_by_role("link", name="Open fullscreen").click()
    expect(page).to_have_url(f"{site}sims/{ANIMATOR}/main.html?level=1")
