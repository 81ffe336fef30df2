"""The Data and Save views: bringing a table, and leaving with a file, a picture or a link."""

import io
import re
from pathlib import Path

import pytest
from e2e.driver import PHONE, SimPage, resize
from exports import assert_same_readouts, code_of_notebook, execute
from own_tables import HOSTILE, needs_of, spreadsheet
from PIL import Image
from playwright.sync_api import expect

ANIMATOR = "training-process-animator"
HOUSES = "id\tarea\trooms\tprice\n" + "".join(
    f"{n}\t{50 + 7 * n}\t{1 + n % 4}\t{120 + 20 * n + n % 3},500\n" for n in range(1, 13)
)
TRANSFER = """([kind, text]) => {
    const data = new DataTransfer();
    if (kind === "drop") data.items.add(new File([text], "dropped.csv"));
    else data.setData("text/plain", text);
    const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
    const Event = kind === "drop" ? DragEvent : ClipboardEvent;
    document.querySelector("canvas").dispatchEvent(new Event(kind, options));
}"""


def read(page):
    """The Data view, once it has dealt with what it was given."""
    page.frame.wait_for_selector("[data-view=data] .own-work:not([data-reading])")
    return page.settle().tool("data")


def pick(page, content, name="mine.csv"):
    with page.page.expect_file_chooser() as chooser:
        page.tool("data").get_by_role("button", name="Choose a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})
    return read(page)


def download(page, button):
    with page.page.expect_download() as started:
        page.tool("save").get_by_role("button", name=button).click()
    return Path(started.value.path()).read_bytes()


def step(page, times=3):
    page.close_tool()
    return page.press(*["Step"] * times) if page.sim.units else page


@pytest.mark.sampled
def test_the_export_reproduces_the_readouts_and_the_picture_is_saved(live):
    step(live)
    names = execute(code_of_notebook(download(live, "Notebook").decode()))
    assert_same_readouts(names["readouts"], live.readouts, rel=1e-6)
    picture = Image.open(io.BytesIO(download(live, "Save as PNG")))
    assert picture.format == "PNG"
    assert len(picture.crop((20, 100, 620, 550)).getcolors(1 << 24)) > 100


def test_a_semicolon_file_trains_the_sim_and_is_exported(live):
    if live.sim.rows is None:
        expect(live.frame.locator("[data-tool=data]")).to_have_count(0)
        return
    built_in = live.readouts
    view = pick(live, spreadsheet(needs_of(live.sim), scale=1000))
    expect(view.get_by_role("status")).to_contain_text("Your own data, from “mine.csv”")
    expect(view.get_by_label("Feature: Größe")).to_be_checked()
    opening = live.readouts
    assert step(live).readouts != (opening if live.sim.units else built_in)
    names = execute([download(live, "Script").decode()])
    assert names["feature_names"][0] == "Größe"
    if needs_of(live.sim).text:
        assert "schön!" in " ".join(names["text_train"])
    else:
        assert 500 < names["X_train"].min() < names["X_train"].max() < 1500
    assert_same_readouts(names["readouts"], live.readouts, rel=1e-6)
    expect(live.tool("save")).to_contain_text("Your table is left out")
    expect(live.frame.locator("[name=link]")).to_have_value(re.compile(r"main.html(\?[^#]*)?$"))


@pytest.fixture
def animator(new_page, site):
    return SimPage(new_page(permissions=["clipboard-read", "clipboard-write"]), ANIMATOR).open(site)


@pytest.mark.full
def test_paste_choose_refuse_and_drop(animator):
    animator.tool("data").get_by_role("textbox").wait_for()
    built_in = animator.readouts
    animator.frame.evaluate(TRANSFER, ["paste", HOUSES])
    view = read(animator)
    expect(view.get_by_role("alert")).to_contain_text("Row 2, column “price”: “141,500” is ambig")
    assert animator.readouts == built_in

    view.get_by_label("decimal mark").select_option(".")
    expect(read(animator).get_by_role("status")).to_contain_text("pasted cells")
    expect(view.get_by_label("Feature: area")).to_be_checked()
    by_area = animator.readouts
    assert by_area["train_mse"] > 1e10

    view.get_by_label("Feature: rooms").check()
    read(animator)
    by_rooms = step(animator).readouts
    assert by_rooms["w"] != by_area["w"]

    for content, cause in [
        (b"PK\x03\x04", "is damaged, or is not"),
        (b"1" * (10 * 1024**2 + 1), "10 MB"),
        (b"x,y\n1,2\n1,3\n1,4\n1,5\n1,7\n", "is constant"),
    ]:
        expect(pick(animator, content).get_by_role("alert")).to_contain_text(cause)
        assert animator.readouts == by_rooms

    animator.close_tool()
    hostile = spreadsheet(needs_of(animator.sim), names=HOSTILE).decode("cp1252")
    animator.frame.evaluate(TRANSFER, ["drop", hostile])
    expect(view.get_by_role("status")).to_contain_text("dropped.csv")
    expect(view.get_by_role("rowheader").first).to_contain_text(HOSTILE[0])
    assert animator.root.locator("img").count() == 0

    resize(animator.page, PHONE)
    assert view.evaluate("view => view.scrollWidth <= view.clientWidth")


@pytest.mark.full
def test_the_copied_link_holds_the_settings(animator):
    animator.set("learning_rate", 0.5)
    animator.tool("save").get_by_role("button", name="Copy link").click()
    expect(animator.button("Copied")).to_be_visible()
    link = animator.page.evaluate("navigator.clipboard.readText()")
    assert link.partition("#run=")[0].endswith("/main.html?learning_rate=0.5")


@pytest.mark.full
def test_a_host_that_denies_downloads_and_the_clipboard_leaves_the_text(new_page, site, host_site):
    page = new_page()
    address = f"{site}sims/{ANIMATOR}/main.html"
    sandbox = "allow-scripts allow-same-origin"
    page.goto(host_site(f'<iframe src="{address}" sandbox="{sandbox}" width=900 height=640>'))
    sim = SimPage(page, ANIMATOR, page.frames[1])
    sim.tool("save").get_by_role("button", name="Copy link").click()
    expect(sim.frame.locator("#dialog textarea")).to_have_value(address)
    page.keyboard.press("Escape")
    sim.press("Script (.py)", "Show its text")
    script = sim.frame.locator("#dialog textarea").input_value()
    assert_same_readouts(execute([script])["readouts"], sim.readouts)


@pytest.mark.full
def test_lines_inserted_at_once_leave_the_rest_of_a_long_file_alone(new_page, site):
    sim = SimPage(new_page(viewport=PHONE), ANIMATOR).open(site)
    editor = sim.tool("code").locator(".cm-content")
    for text in ("\n# One of many lines.\n" * 80, "\nfirst = 1\nsecond = 2\n"):
        editor.press("ControlOrMeta+End")
        sim.page.keyboard.insert_text(text)
    sim.press("Run")
    expect(sim.frame.locator(".badge.running")).to_be_visible()
    script = "\n".join(map(str.strip, download(sim, "Script").decode().splitlines()))
    assert "# One of many lines.\n\n" * 80 + "first = 1\nsecond = 2" in script


@pytest.mark.full
def test_the_table_outlives_an_endless_loop_and_edits_are_exported(animator):
    pick(animator, spreadsheet(needs_of(animator.sim)))
    before = step(animator).readouts
    editor = animator.tool("code").locator(".cm-content")
    editor.press("ControlOrMeta+End")
    animator.page.keyboard.insert_text("\nwhile True: pass")
    animator.button("Run").click()
    animator.button("Stop").click()
    assert animator.ready().readouts == before

    editor.press("ControlOrMeta+End")
    editor.press("Shift+Home")
    animator.page.keyboard.insert_text("def update(w, b, *_): return w + 1, b")
    animator.button("Run").click()
    expect(animator.frame.locator(".badge.running")).to_be_visible()
    assert step(animator).readouts["w"] == 3
    names = execute([download(animator, "Script").decode()])
    assert names["feature_names"] == ["Größe"]
    assert_same_readouts(names["readouts"], animator.readouts)
    expect(animator.tool("save")).to_contain_text("Your edited code is left out")
