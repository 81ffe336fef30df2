"""A filter, a wrong type for scripts and file:// each get a message of their own."""

import pytest
from e2e.driver import SimPage
from e2e.obstacles import Obstacle, serve_behind
from hand_ins import hand_in, work
from playwright.sync_api import expect

SLUG = "training-process-animator"
FILTER = "ask your school to allow 127.0.0.1"
MISSING = "A file is missing from this site"
WRONG_TYPE = "send .js files as text/javascript"
ON_DISK = "This page was opened as a file"


def full(*values):
    return pytest.param(*values, marks=pytest.mark.full)


@pytest.fixture
def obstacle(host_site):
    return Obstacle(elsewhere=host_site("<h1>This site is blocked</h1>"))


@pytest.fixture
def behind(dist, obstacle):
    with serve_behind(obstacle, dist) as url:
        yield url


def failed_start(page, site):
    sim = SimPage(page, SLUG).open(site, ready=False)
    expect(sim.root).to_have_attribute("data-state", "error")
    return sim


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        (".zst", 200, FILTER),
        ("runtime/", 302, FILTER),
        (".js", None, WRONG_TYPE),
        full(".zst", 403, FILTER),
        full("pyscript-", 200, FILTER),
        full("interpreter-", 403, FILTER),
        full("interpreter-", None, WRONG_TYPE),
        full(".zst", 404, MISSING),
        full(".zst", 503, "did not finish downloading"),
    ],
)
def test_a_sim_says_why_python_does_not_start(new_page, behind, obstacle, path, status, message):
    obstacle.path, obstacle.status = path, status
    assert message in failed_start(new_page(), behind).notices


@pytest.mark.full
@pytest.mark.parametrize(("path", "status"), [("runtime/", 200), (".js", None)])
def test_retry_works_once_the_obstacle_is_gone(new_page, behind, obstacle, path, status):
    obstacle.path, obstacle.status, obstacle.is_cached = path, status, True
    sim = failed_start(new_page(), behind)
    obstacle.path = ""
    sim.button("Retry").click()
    sim.ready()


@pytest.mark.full
@pytest.mark.parametrize(
    ("tool", "path", "status", "message"),
    [
        ("code", "assets/", 200, FILTER),
        ("code", "library-", 302, FILTER),
        ("code", "assets/views-", None, WRONG_TYPE),
        ("data", "assets/", 403, FILTER),
    ],
)
def test_a_view_says_so_too_and_can_be_retried(
    new_page, behind, obstacle, tool, path, status, message
):
    sim = SimPage(new_page(), SLUG).open(behind)
    obstacle.path, obstacle.status = path, status
    view = sim.tool(tool)
    expect(view.get_by_role("alert")).to_contain_text(message)
    obstacle.path = ""
    view.get_by_role("button").click()
    expect(view.locator(".cm-editor, input[type=file]").first).to_be_attached()


def test_a_sim_on_disk_says_so(new_page, dist):
    sim = failed_start(new_page(), dist.as_uri() + "/")
    assert ON_DISK in sim.notices
    expect(sim.button("Retry")).to_have_count(0)
    expect(sim.tool("code")).to_contain_text(ON_DISK)


@pytest.mark.parametrize(
    ("path", "status"),
    [("offline.json", 302), full("offline.json", 200), full("sw.js", 403)],
)
def test_the_gallery_says_why_it_cannot_offer_the_course(new_page, behind, obstacle, path, status):
    obstacle.path, obstacle.status = path, status
    page = new_page()
    page.goto(behind)
    expect(page.locator("#offline")).to_contain_text(FILTER)


@pytest.mark.full
@pytest.mark.parametrize("status", [403, 302])
def test_the_download_of_the_course_says_what_it_waits_for(new_page, behind, obstacle, status):
    obstacle.path, obstacle.status = ".zst", status
    page = new_page()
    page.goto(behind)
    page.get_by_role("button", name="Keep the whole course").click()
    expect(page.locator("#offline[data-state=waiting]")).to_contain_text(FILTER)


@pytest.mark.parametrize(
    ("name", "path", "status", "message"),
    [
        ("class.html", ".js", None, WRONG_TYPE),
        ("index.html", ".js", 302, FILTER),
        full("class.html", "assets/class-", 200, FILTER),
        full(f"sims/{SLUG}/worksheet.html", "assets/", 403, FILTER),
        full("class.html", "assets/class-", 404, MISSING),
        full(f"sims/{SLUG}/worksheet.html", "assets/worksheet-", 404, "did not download"),
    ],
)
def test_a_page_says_why_its_scripts_do_not_run(
    new_page, behind, obstacle, name, path, status, message
):
    obstacle.path, obstacle.status = path, status
    page = new_page()
    page.goto(behind + name)
    expect(page.locator("#trouble")).to_contain_text(message)


def test_a_page_on_disk_says_so(new_page, dist):
    page = new_page()
    page.goto((dist / "class.html").as_uri())
    expect(page.locator("#trouble")).to_contain_text(ON_DISK)


@pytest.mark.full
def test_the_class_page_says_why_a_lesson_is_missing(new_page, behind, obstacle):
    obstacle.path, obstacle.status = "lesson.json", 403
    page = new_page()
    page.goto(f"{behind}class.html")
    file = {"name": "a.html", "mimeType": "", "buffer": hand_in("Student 1", {SLUG: work(["a"])})}
    page.locator("[name=files]").set_input_files([file])
    expect(page.locator("#trouble")).to_contain_text(FILTER)
