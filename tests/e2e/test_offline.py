"""Return visits: the service worker keeps what was visited, and never mixes two deploys."""

import pytest
from e2e.axe import violations
from e2e.deploys import SLUG, deployed
from e2e.driver import SimPage
from playwright.sync_api import expect


@pytest.fixture
def deploy(dist, tmp_path, new_page):
    with deployed(dist, tmp_path / "site", new_page()) as deploy:
        yield deploy


@pytest.fixture
def visited(deploy):
    deploy.sim.open(deploy.url)
    deploy.wait_until_kept(f"sims/{SLUG}/main.html")
    return deploy


@pytest.mark.full
def test_the_runtime_outlasts_the_browsers_own_cache(visited):
    visited.forget_http_cache()
    visited.link.sent.clear()
    visited.sim.open(visited.url)
    assert visited.link.bytes_sent("runtime/") + visited.link.bytes_sent("assets/") == 0


def test_a_visited_lesson_and_its_sim_work_offline_with_any_settings(deploy):
    page, lesson = deploy.page, f"{deploy.url}sims/{SLUG}/"

    def open_lesson():
        page.goto(lesson)
        frame = page.wait_for_selector("iframe")
        frame.scroll_into_view_if_needed()
        SimPage(page, SLUG, frame.content_frame()).ready()

    open_lesson()
    for name in ("index.html", "main.html"):
        deploy.wait_until_kept(f"sims/{SLUG}/{name}")
    deploy.go_offline()
    open_lesson()
    assert deploy.sim.open(deploy.url, "?learning_rate=0.5").press("Step").status == "converged"


def test_a_new_deploy_runs_on_the_next_load_and_the_old_one_is_dropped(visited):
    old, new = visited.publish_anew()
    visited.link.sent.clear()
    visited.page.goto("about:blank")
    visited.sim.open(visited.url)
    assert visited.page.title().startswith("New ")
    assert {path for path, _ in visited.link.sent if path.startswith("runtime/")} == {new}
    visited.wait_until_kept(new)
    visited.wait_until(lambda: visited.url + old not in visited.kept())


@pytest.mark.full
def test_a_new_deploy_that_did_not_arrive_whole_leaves_the_old_one_working(visited):
    _, visited.link.cut_off = visited.publish_anew()
    visited.sim.open(visited.url, ready=False)
    expect(visited.sim.root).to_have_attribute("data-state", "error")
    visited.go_offline()
    visited.sim.open(visited.url)
    assert not visited.page.title().startswith("New ")


def test_a_visited_page_and_the_gallery_work_offline_and_any_other_says_so(deploy):
    page = deploy.page
    page.goto(f"{deploy.url}credits.html")
    deploy.wait_until_kept("credits.html")
    deploy.wait_until_kept("index.html")
    assert deploy.link.bytes_sent() < 80_000
    deploy.go_offline()
    page.reload()
    expect(page.locator("h1")).to_contain_text("Credits")
    page.goto(f"{deploy.url}sims/{SLUG}/")
    expect(page.locator("h1")).to_have_text("This page is not on your device")
    assert not violations(page)
    page.get_by_role("link", name="All lessons").click()
    expect(page.locator("#offline")).to_contain_text("To keep the whole course, go online")


@pytest.mark.full
def test_a_visited_worksheet_has_its_figures_and_hands_in_offline(deploy):
    page = deploy.page
    page.emulate_media(color_scheme="dark")
    page.goto(f"{deploy.url}sims/{SLUG}/worksheet.html")
    shown = "[...document.querySelectorAll('figure img')].filter(image => image.offsetParent)"
    page.wait_for_function(f"{shown}.every(image => image.naturalWidth)")
    figures = page.evaluate(f"{shown}.map(image => image.currentSrc)")
    expect(page.get_by_label("Name", exact=True)).to_be_visible()
    deploy.wait_until(lambda: any("/dialogs-" in url for url in deploy.kept()))
    # They are kept in no fixed order, so one of them does not vouch for the rest.
    loaded = page.evaluate("performance.getEntriesByType('resource').map(file => file.name)")
    scripts = [url for url in loaded if "/assets/" in url]
    for url in (*figures, *scripts, page.url, f"sims/{SLUG}/lesson.json"):
        deploy.wait_until_kept(url.removeprefix(deploy.url))
    deploy.go_offline()
    page.reload()
    page.wait_for_function(f"{shown}.filter(image => image.naturalWidth).length == {len(figures)}")
    assert figures
    page.get_by_label("Name", exact=True).fill("Student 1")
    page.locator(".room textarea").first.fill("It overshoots.")
    page.locator("[data-hand-in]").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the file").click()
    assert "It overshoots." in download.value.path().read_text("utf-8")


NOTE_COMPILING = """{
    const { compileStreaming } = WebAssembly;
    WebAssembly.compileStreaming = (file) => compileStreaming((globalThis.compiledFrom = file));
}"""


def test_a_return_visit_starts_from_files_that_were_kept_unpacked(visited):
    visited.wait_until_unpacked()
    visited.page.add_init_script(NOTE_COMPILING)
    visited.go_offline()
    assert visited.sim.open(visited.url, "?learning_rate=0.5").press("Step").status == "converged"
    assert "/runtime/pyodide-wasm-start-" in visited.page.evaluate("compiledFrom.url")
