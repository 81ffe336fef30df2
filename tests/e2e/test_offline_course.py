"""The whole course, kept with one button, and updated only as a whole."""

import json
import shutil

import pytest
from e2e.axe import violations
from e2e.deploys import SLUG, Deploy, deployed
from e2e.driver import QUIET_FLAGS
from openpyxl import Workbook
from playwright.sync_api import expect
from teacher import glassbox

from glassbox.dev.browser import find_chromium
from glassbox.dev.pages import Link, serve_as_pages

LESSON = f"sims/{SLUG}/"


@pytest.fixture
def deploy(dist, tmp_path, new_page):
    with deployed(dist, tmp_path / "site", new_page()) as deploy:
        yield deploy


def press(deploy, name):
    deploy.page.locator("#offline").get_by_role("button", name=name).click()


def reach(deploy, state):
    panel = deploy.page.locator("#offline")
    expect(panel).to_have_attribute("data-state", state)
    return panel


def keep(deploy, folder=""):
    deploy.page.goto(deploy.url + folder)
    reach(deploy, "none").locator("[data-offline=keep]").click()
    reach(deploy, "kept")


def remove(deploy):
    deploy.page.locator("[data-offline=remove]").click()
    deploy.page.locator("#offline button[value=remove]").click()
    reach(deploy, "none")


def holds(deploy, part):
    return any(part in url for url in deploy.kept())


def title_offline(deploy):
    """Of the sim, once it has run and opened its code."""
    deploy.page.goto("about:blank")
    deploy.go_offline()
    deploy.sim.open(deploy.url, "#code")
    expect(deploy.page.locator(".cm-content")).to_contain_text("def ")
    deploy.link.down = False
    return deploy.page.title()


def test_after_one_button_everything_works_offline(deploy, tmp_path):
    page = deploy.page
    page.goto(deploy.url)
    size = reach(deploy, "none").get_by_role("button", name="Keep the whole").inner_text()
    before = deploy.link.bytes_sent()
    press(deploy, "Keep the whole course")
    expect(reach(deploy, "kept")).to_contain_text("The whole course is on this device")
    promised = float(size.partition("(")[2].split()[0])
    assert (deploy.link.bytes_sent() - before) / 1e6 == pytest.approx(promised, abs=0.3)
    assert not violations(page)

    deploy.go_offline()
    files = [path.relative_to(deploy.folder).as_posix() for path in deploy.folder.rglob("*.*")]
    missing = page.evaluate(
        """async files => (await Promise.all(files.map(
            file => fetch(file).then(() => [], () => [file])))).flat()""",
        [file for file in files if not file.startswith((".", "runtime/"))],
    )
    spare = {"sw.js", "offline.json", f"{LESSON}metadata.json", f"{LESSON}{SLUG}.png"}
    assert {file for file in missing if not file.endswith(".webp")} == spare

    page.goto(deploy.url + LESSON.rstrip("/"))
    expect(page.locator("h1")).to_have_text(deploy.sim.sim.text("about.title"))
    sim = deploy.sim.open(deploy.url, "#code")
    expect(page.locator(".cm-content")).to_contain_text("def ")
    book = Workbook()
    for row in (("area", "price"), *((n, 3 * n + n % 4) for n in range(10, 30))):
        book.active.append(row)
    book.save(tmp_path / "houses.xlsx")
    with page.expect_file_chooser() as chooser:
        sim.tool("data").get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(tmp_path / "houses.xlsx")
    expect(sim.tool("data")).to_contain_text("“price” is predicted from “area”")
    with page.expect_download() as download:
        sim.tool("save").get_by_role("button", name="Notebook").click()
    assert "price" in download.value.path().read_text("utf-8")


@pytest.mark.full
def test_a_student_hands_in_and_a_teacher_reads_it_offline(deploy):
    page = deploy.page
    keep(deploy)
    deploy.go_offline()
    page.goto(f"{deploy.url}{LESSON}worksheet.html")
    page.get_by_label("Name", exact=True).fill("Student 1")
    page.locator(".room textarea").first.fill("It overshoots.")
    page.locator("[data-hand-in]").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the file").click()
    handed_in = download.value.path().read_bytes()
    assert b"It overshoots." in handed_in
    page.goto(f"{deploy.url}class.html")
    file = {"name": "work.html", "mimeType": "", "buffer": handed_in}
    page.locator("[name=files]").set_input_files(file)
    expect(page.locator("#class")).to_contain_text("Student 1")


def test_it_can_be_stopped_outlasts_a_lost_connection_and_can_be_removed(deploy):
    deploy.link.stall = "runtime/workbooks"
    deploy.page.goto(deploy.url)
    press(deploy, "Keep the whole course")
    deploy.wait_until(lambda: holds(deploy, "runtime/pyodide-wasm"))
    assert 0 < deploy.page.locator("#offline progress").evaluate("bar => bar.value") < 1
    press(deploy, "Stop")
    reach(deploy, "stopped")
    deploy.page.reload()
    reach(deploy, "stopped")

    deploy.link.stall, deploy.link.cut_off = "", "runtime/workbooks"
    deploy.link.sent.clear()
    press(deploy, "Carry on")
    expect(reach(deploy, "waiting")).to_contain_text("The connection was lost")
    deploy.link.cut_off = ""
    reach(deploy, "kept")
    assert not deploy.link.bytes_sent("runtime/pyodide-wasm")
    remove(deploy)
    assert not holds(deploy, "runtime/")


def test_an_update_is_checked_takes_only_what_changed_and_replaces_the_course_whole(deploy):
    keep(deploy)
    old, new = deploy.publish_anew()
    pack = (deploy.folder / new).read_bytes()
    (deploy.folder / new).write_text("<h1>Sign in to use this wifi</h1>")
    deploy.link.sent.clear()
    deploy.page.reload()
    expect(reach(deploy, "waiting")).to_contain_text("If the wifi needs you to sign in")
    assert not title_offline(deploy).startswith("New ")

    (deploy.folder / new).write_bytes(pack)
    deploy.page.goto(f"{deploy.url}credits.html")  # Any page carries on.
    deploy.wait_until(lambda: not holds(deploy, old))
    assert {path for path in deploy.fetched() if path.startswith("runtime/")} == {new}
    assert deploy.link.bytes_sent(".svg") == 0
    deploy.go_offline()
    deploy.sim.open(deploy.url, ready=False)
    assert deploy.page.title().startswith("New ")


@pytest.mark.full
def test_a_newer_visit_does_not_put_half_a_sim_in_front_of_the_course(deploy):
    keep(deploy)
    _, new = deploy.publish_anew()
    deploy.sim.open(deploy.url)
    assert deploy.page.title().startswith("New ")
    deploy.wait_until_kept(new)
    assert not title_offline(deploy).startswith("New ")


@pytest.mark.full
def test_a_deploy_during_the_download_ends_in_the_new_course(deploy):
    deploy.page.goto(deploy.url)
    deploy.link.stall = "licences/"
    press(deploy, "Keep the whole course")
    deploy.wait_until(lambda: deploy.link.bytes_sent("licences/"))
    old, _ = deploy.publish_anew()
    deploy.link.stall = ""
    reach(deploy, "kept")
    assert not holds(deploy, old)
    assert title_offline(deploy).startswith("New ")


@pytest.mark.full
def test_a_bad_file_that_a_visit_left_is_replaced(deploy):
    library = f"runtime/{next(deploy.folder.glob('runtime/library-*')).name}"
    deploy.page.goto(deploy.url)
    deploy.page.evaluate(
        """async ([site, file]) => {
            const cache = await caches.open(`glassbox-1 ${site}`);
            await cache.put(`${site}old.html?files`, new Response(JSON.stringify([site + file])));
            await cache.put(site + file, new Response("Sign in"));
        }""",
        [deploy.url, library],
    )
    keep(deploy)
    assert title_offline(deploy)
    assert deploy.page.evaluate("caches.keys()") == [f"glassbox-1 {deploy.url}"]


@pytest.mark.full
def test_what_a_visit_kept_unpacked_is_not_fetched_again_and_counts_as_room(deploy):
    deploy.sim.open(deploy.url)
    deploy.wait_until_kept(f"{LESSON}main.html")
    deploy.wait_until_unpacked()
    deploy.link.sent.clear()
    deploy.page.goto(deploy.url)
    press(deploy, "Keep the whole course")
    reach(deploy, "kept")
    assert not deploy.link.bytes_sent("-start-")
    rows = json.loads((deploy.folder / "offline.json").read_bytes())["files"]
    size = "async url => (await (await caches.match(url, {ignoreVary: true})).blob()).size"
    for path, *_, room in (row for row in rows if row[0].startswith("runtime/")):
        assert deploy.page.evaluate(size, deploy.url + path) == room


def test_it_says_when_there_is_no_room_and_gives_back_what_it_took(deploy):
    origin = deploy.url.removesuffix("/glassbox/")
    session = deploy.page.context.new_cdp_session(deploy.page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 4_000_000})
    deploy.page.goto(deploy.url)
    press(deploy, "Keep the whole course")
    expect(deploy.page.locator("#offline")).to_contain_text("not enough room on this device")
    assert not holds(deploy, "runtime/")


def test_it_says_when_there_is_no_service_worker(new_page, site):
    page = new_page(service_workers="block")
    page.goto(site)
    expect(page.locator("#offline")).to_contain_text("This browser cannot keep the course")
    expect(page.locator("#offline").get_by_role("button")).to_have_count(0)


def test_chromium_would_install_it(playwright, site, tmp_path):
    with playwright.chromium.launch_persistent_context(
        tmp_path, executable_path=find_chromium(), args=QUIET_FLAGS
    ) as profile:
        page = profile.new_page()
        page.goto(site)
        session = profile.new_cdp_session(page)
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        report = session.send("Page.getAppManifest")
    assert not report["errors"]
    assert report["manifest"]["name"] == "Glassbox"
    assert report["manifest"]["scope"] == site


@pytest.mark.full
def test_two_languages_and_a_site_inside_another_are_each_kept_by_themselves(tmp_path, new_page):
    assert glassbox(tmp_path, "build", "--only", SLUG).returncode == 0
    folder = tmp_path / "dist"
    shutil.copytree(shutil.copytree(folder, tmp_path / "copy"), folder / "inner")
    spanish = {row[0] for row in json.loads((folder / "es/offline.json").read_bytes())["files"]}
    assert all(path.startswith(("es/", "runtime/")) for path in spanish)
    with serve_as_pages(folder, link := Link()) as url:
        deploy = Deploy(folder, url, link, page := new_page())
        keep(deploy)
        link.sent.clear()
        keep(deploy, "es/")
        assert not link.bytes_sent("runtime/numpy")
        keep(deploy, "inner/")
        page.goto(url)
        remove(deploy)
        deploy.go_offline()
        for kept in ("es/", "inner/"):
            deploy.sim.open(url + kept, "#code")
            expect(page.locator(".cm-content")).to_contain_text("def ")
        for other, words in (("", "not on your device"), ("inner/es/", "no está en tu disp")):
            page.goto(f"{url}{other}{LESSON}")
            expect(page.locator("h1")).to_contain_text(words)
