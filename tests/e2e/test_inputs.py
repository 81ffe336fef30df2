"""Drawing, typing, tokens and bars in the browser, on the sampler."""

import io

import pytest
from e2e.axe import violations
from e2e.driver import DESKTOP, PATIENCE_MS, PHONE, SimPage, readouts_of, resize
from e2e.hands import Finger, Keyboard, Mouse
from PIL import Image
from playwright.sync_api import expect

from glassbox.kit import Back, Pick, Reset, Run, Stroke, Type
from glassbox.publish.server import serve_folder
from glassbox.publish.site import build_site

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("sampler")]


@pytest.fixture(scope="module")
def sampler_site(sampler, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sampler")
    build_site(folder, [sampler.slug])
    with serve_folder(folder) as url:
        yield url


@pytest.fixture(scope="module")
def running(browser, sampler_site):
    context = browser.new_context(viewport=DESKTOP, has_touch=True)
    context.set_default_timeout(PATIENCE_MS)
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield SimPage(page, "sampler").open(sampler_site)
    context.close()
    assert not errors


@pytest.fixture
def live(running, sampler):
    running.start_over()
    for name, text in sampler.form.texts.items():
        box(running, name).fill(text)
    return running.press("Reset")


def box(live, name="message"):
    return live.frame.locator(f"[data-box={name}]")


def table_of(live, panel):
    live.frame.locator(f"[data-panel={panel}]").get_by_role("button", name="Numbers behind").click()
    live.frame.locator("dialog[open]").wait_for()
    rows = live.frame.locator("dialog tbody tr").all_inner_texts()
    live.page.keyboard.press("Escape")
    return [row.split("\t") for row in rows]


@pytest.mark.parametrize("hand", [Mouse, Keyboard, Finger])
def test_each_hand_draws_types_and_picks(live, hand):
    if hand is Finger:
        resize(live.page, PHONE)
    learner = hand(live, Run.of(live.sim))
    corner = Stroke("pad", [1.5, 2.5, 3.5, 3.5, 3.5], [5.5, 5.5, 5.5, 4.5, 3.5])
    for command in (
        corner,
        Stroke("pad", [6.5], [0.5]),
        Back(),
        Type("message", "one two\nthree"),
        Pick("book", 1),
        Pick("words", 3),
    ):
        learner.do(command)
        assert live.readouts == readouts_of(learner.run)
    assert live.frame.locator("[data-readout=cells]").inner_text() == "5"
    assert live.frame.locator(".passage path").count() == 4
    learner.do(Reset())
    expect(box(live)).to_have_value("one two\nthree and")


def test_a_stroke_is_answered_under_the_finger_and_keeps_every_point(live):
    x, y = Mouse(live, None).pixel(Run.of(live.sim).scene.main[0], 1, 1)
    live.page.mouse.move(x, y)
    live.page.mouse.down()
    # All in one task, so that Python can have answered none of them.
    live.frame.locator("[data-panel=pad] .surface").evaluate(
        """(surface, [x, y]) => {
            const move = (n, more) => new PointerEvent(
                "pointermove", {pointerId: 1, clientX: x + n / 2, clientY: y - n % 7, ...more});
            for (let n = 3; n <= 300; n += 3)
                surface.dispatchEvent(move(n, {coalescedEvents: [2, 1, 0].map(i => move(n - i))}));
        }""",
        [x, y],
    )
    assert live.settle().readouts["points"] == 301
    live.page.mouse.up()
    assert (live.settle().readouts["strokes"], live.readouts["points"]) == (1, 301)
    assert live.press("Back").readouts["points"] == 0


def test_play_waits_for_the_pen_and_leaving_lifts_it(live):
    live.button("Play").click()
    live.frame.locator("[data-pen]").focus()
    for key in ("Enter", "ArrowLeft", "ArrowLeft"):
        live.page.keyboard.press(key, delay=250)
    steps = live.readouts["steps"]
    live.page.keyboard.press("Tab")
    expect(live.frame.locator("[data-readout=steps]")).not_to_have_text(f"{steps:.0f}")
    assert live.press("Pause").readouts["strokes"] == 1


def test_quick_typing_in_the_middle_is_never_overwritten(live):
    box(live).fill("start end")
    for _ in " end":
        live.page.keyboard.press("ArrowLeft")
    live.command("play")
    live.page.keyboard.type(" the quick brown fox")
    live.command("pause").settle()
    assert box(live).input_value() == "start the quick brown fox end"
    assert live.frame.locator(".token").count() == 6


def test_a_composition_is_answered_and_not_broken_off(live):
    box(live).fill("a ")
    keyboard = live.page.context.new_cdp_session(live.page)
    for text in ("n", "ni", "nih"):
        ends = {"selectionStart": len(text), "selectionEnd": len(text)}
        keyboard.send("Input.imeSetComposition", {"text": text, **ends})
        expect(live.frame.locator(".token > span").last).to_have_text(text)
    keyboard.send("Input.insertText", {"text": "你好"})
    expect(live.frame.locator(".token > span")).to_have_text(["a", "你好"])
    assert box(live).input_value() == "a 你好"


def test_too_long_a_text_is_kept_and_said_to_be(live):
    box(live).fill("😀" * 200)
    expect(live.frame.locator(".token > span")).to_have_text(["😀" * 200])
    box(live).fill("x" * 201)
    expect(live.frame.locator(".text-box [role=alert]")).to_contain_text("too long")
    expect(live.frame.locator(".text-box").first).to_contain_text("201 of 200 characters")
    assert box(live.press("Step", "Reset")).input_value() == "x" * 201


def test_a_file_fills_the_box_that_is_the_data_or_is_refused(live):
    def opened(content):
        file = {"name": "a.txt", "mimeType": "text/plain", "buffer": content}
        live.frame.locator(".text-box [type=file]").set_input_files(file)

    for number, encoding in enumerate(("utf-8-sig", "utf-16", "cp1252")):
        accent = "é" if encoding == "cp1252" else "e\u0301"
        opened(f"caf{accent}\r\n{number}".encode(encoding))
        expect(box(live, "book")).to_have_value(f"café\n{number}")
        assert live.settle().readouts["book"] == 6
    for content, reason in ((b"a" * (2**20 + 1), "1 MB"), (b"PK\x03\x04\x00", "No text")):
        opened(content)
        expect(live.frame.locator(".text-box [role=alert]")).to_contain_text(reason)
    opened(b"fine")
    expect(live.frame.locator(".text-box [role=alert]")).to_have_count(0)


def test_text_stays_text_and_has_its_table(live):
    box(live).fill("<img/src=x> \ue000b\ue001 مرحبا")
    live.frame.get_by_role("option").first.click()
    assert live.settle().readouts["word"] == "<img/src=x>"
    assert live.frame.locator(".app img").count() == 0
    rows = table_of(live, "words")
    assert rows[0] == ["1", "<img/src=x>", "11", "11"]
    assert rows[-1] == ["1", "<img/src=x>", "3", "مرحبا", "0.333"]
    assert table_of(live, "book")[0][1:] == ["3", "the"]
    assert table_of(live, "columns")[1][1:] == ["b", "−0.125"]


def test_the_saved_picture_has_the_tokens_and_their_arcs(live):
    live.frame.get_by_role("option").first.click()
    with live.page.expect_download() as download:
        live.settle().tool("save").get_by_role("button", name="Save as PNG").click()
    picture = Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGB")
    colors = {color: n for n, color in picture.crop((640, 96, 1240, 556)).getcolors(10**6)}
    purple, pale_gold = (0x7B, 0x3F, 0xBF), (244, 221, 163)
    assert colors[purple] > 100
    assert colors[pale_gold] > 500


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_axe_finds_nothing_in_either_theme(live, size):
    resize(live.page, size)
    live.reveal("[data-panel=words]").get_by_role("option").nth(6).click()
    box(live).fill("x" * 201)
    found = violations(live.settle().page)
    found += violations(live.press("Dark theme").set("flowing", True).page)
    live.press("Dark theme")
    assert found == []


def test_the_reason_for_a_loss_has_the_width_of_a_phone(live):
    resize(live.page, PHONE)
    live.command("level", level=1).settle().press("Step")
    assert live.frame.locator(".goal.lost p").bounding_box()["width"] > 300


def test_a_megabyte_and_a_drawing_outlast_the_worker_and_stay_private(new_page, sampler_site):
    page = new_page()
    live = SimPage(page, "sampler").open(sampler_site)
    book = ("secret 😀 " * 10 + "\n") * 10_000
    box(live, "book").evaluate(
        "(box, text) => { box.value = text; box.dispatchEvent(new Event('input')) }", book
    )
    live.settle()
    box(live, "book").press("ControlOrMeta+End")
    page.keyboard.type("end")
    Mouse(live, Run.of(live.sim)).do(Stroke("pad", [1, 5], [1, 5]), Type("message", "secret"))
    before = live.readouts
    assert before["book"] == len(book) + 3
    page.evaluate("glassboxShell['./engine'].engine.restart()")
    assert live.ready().readouts == before
    texts = page.evaluate("glassboxShell['./engine'].engine.frame.texts")
    assert texts == {"message": "secret", "book": f"{book}end"}
    assert "secret" not in page.url + page.evaluate("JSON.stringify({...localStorage})")
