"""Large and low windows: what a class sees on a projector, and in a frame of 800 × 600."""

import io

import pytest
from e2e.driver import only, resize
from e2e.hands import Mouse, position
from PIL import Image
from playwright.sync_api import expect

from glassbox import kit

ANIMATOR = "training-process-animator"
PROJECTOR = {"width": 1920, "height": 1080}
FRAME = {"width": 800, "height": 600}

SMALLEST_TEXT = """() => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const sizes = [];
    while (walker.nextNode()) {
        const { data, parentElement: holder } = walker.currentNode;
        if (data.trim() && holder.checkVisibility())
            sizes.push(parseFloat(getComputedStyle(holder).fontSize));
    }
    return Math.min(...sizes);
}"""

# Keeps the words and the discs of each canvas's last painting, in the page's pixels.
WATCH_CANVASES = """() => {
    const pen = CanvasRenderingContext2D.prototype;
    const before = (name, note) => {
        const real = pen[name];
        pen[name] = function (...given) {
            const { a, b } = this.getTransform();
            const zoom = Math.hypot(a, b) / devicePixelRatio;
            note(this.canvas.painted ??= { words: [], discs: [] }, this, zoom, ...given);
            return real.apply(this, given);
        };
    };
    if (pen.watched) return;
    pen.watched = true;
    before("scale", (painted) => Object.assign(painted, { words: [], discs: [] }));
    before("arc", ({ discs }, _, zoom, x, y) => discs.push([zoom * x, zoom * y]));
    before("fillText", ({ words }, own, zoom, text, x, y) => {
        const size = zoom * parseFloat(own.font.match(/[\\d.]+px/));
        const width = zoom * own.measureText(text).width;
        words.push({ text, x: zoom * x, y: zoom * y, size, width });
    });
}"""


def painted_at(live, size):
    live.page.evaluate(WATCH_CANVASES)
    resize(live.page, size)
    return live.frame.locator("canvas:visible").evaluate_all("all => all.map(c => c.painted)")


def test_the_sim_fills_a_projector_with_text_of_22_px(live):
    canvases = painted_at(live, PROJECTOR)
    assert min(word["size"] for canvas in canvases for word in canvas["words"]) >= 22
    assert live.page.evaluate(SMALLEST_TEXT) >= 22
    assert live.frame.locator(".app").bounding_box() == {"x": 0, "y": 0, **PROJECTOR}


@only(ANIMATOR)
def test_the_views_and_the_saved_picture_grow_too(live):
    def saved_width():
        with live.page.expect_download() as saved:
            live.tool("save").get_by_role("button", name="Save as PNG").click()
        return Image.open(io.BytesIO(saved.value.path().read_bytes())).width

    usual = saved_width()
    resize(live.page, PROJECTOR)
    assert saved_width() >= usual * 22 / 12
    for view, part in {"guide": ".guide", "data": "textarea", "code": ".cm-line"}.items():
        live.tool(view).locator(part).first.wait_for(state="attached")
        assert live.page.evaluate(SMALLEST_TEXT) >= 22, view


@only(ANIMATOR)
@pytest.mark.parametrize("size", [(1280, 720), (1900, 640), (1000, 1400)], ids=str)
def test_it_grows_only_where_there_is_room_both_ways(live, size):
    resize(live.page, dict(zip(("width", "height"), size, strict=True)))
    assert live.page.evaluate(SMALLEST_TEXT) == 12


@only("stretchy-rope")
def test_a_knob_is_hit_and_ringed_where_a_projector_shows_it(live):
    resize(live.page, PROJECTOR)
    mouse = Mouse(live, kit.Run.of(live.sim))
    panel = mouse.run.scene.main[0]
    knobs = next(crowd for crowd in panel.crowds if crowd.grip)
    x, y = position(knobs, 0)
    left, top = mouse.pixel(panel, x, y)
    ring = live.frame.locator(f'[data-crowd="{knobs.id}"]').bounding_box()
    assert ring["width"] >= 44 * 22 / 12
    centre = ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2
    assert centre == pytest.approx((left, top), abs=1)

    # This is further from the knob than a finger reaches in a small window.
    mouse.carry((left - 32, top), (left - 32, mouse.pixel(panel, x, y - 30)[1]))
    dragged = mouse.run.send(kit.Drag(knobs.id, 0, x, y - 30)).scene.readouts["slope"]
    assert live.settle().readouts["slope"] == pytest.approx(dragged, abs=0.05)


@only(ANIMATOR)
@pytest.mark.parametrize("size", [FRAME, PROJECTOR], ids=["frame", "projector"])
def test_a_low_window_shows_every_stage_with_the_chart_and_the_settings(live, size):
    resize(live.page, size)
    live.press("Step")
    expect(live.frame.locator(".equation").last).to_contain_text("Update")
    for part in live.frame.locator(".equation, .chart, .front .setting").all():
        expect(part).to_be_in_viewport(ratio=0.99)


@only("dress-rehearsal")
def test_a_chart_with_more_weight_is_taller(live):
    resize(live.page, {"width": 1280, "height": 720})
    chart = live.frame.locator(".chart")
    tall = chart.bounding_box()["height"]
    chart.evaluate("card => card.style.setProperty('--weight', 1)")
    assert tall == pytest.approx(1.4 * chart.bounding_box()["height"], abs=2)


@pytest.mark.sampled
def test_the_guide_leaves_the_main_settings_in_reach(live):
    guide = live.tool("guide")
    for size in ({"width": 640, "height": 640}, FRAME, PROJECTOR):
        resize(live.page, size)
        assert guide.bounding_box()["height"] > 200
        controls = live.frame.locator(".front [name]").all()
        assert controls
        for control in controls:
            expect(control).to_be_in_viewport(ratio=0.99)
            control.hover(trial=True)


@only(ANIMATOR)
def test_the_view_and_the_menu_of_data_have_different_names(live):
    expect(live.frame.locator("[data-tool=data]")).to_have_text("Data")
    expect(live.frame.locator("[name=dataset]")).to_have_accessible_name("Data set")


@only(ANIMATOR)
def test_a_label_steps_aside_for_the_dots(live):
    live.command("step", count=14).settle()
    for size in (FRAME, PROJECTOR):
        main = painted_at(live, size)[0]
        label = next(word for word in main["words"] if word["text"] == "model")
        assert len(main["discs"]) >= 30
        assert not [
            (x, y)
            for x, y in main["discs"]
            if abs(x - label["x"]) < label["width"] / 2
            and abs(y - label["y"]) < 0.7 * label["size"]
        ]


@only("jury-room")
@pytest.mark.parametrize("seats", [25, 50])
def test_every_juror_shows_its_number(live, seats):
    live.set("seats", seats).command("step", count=seats).settle()
    box = painted_at(live, PROJECTOR)[1]
    numbers = {word["text"].partition(":")[0] for word in box["words"]}
    assert numbers >= {str(juror + 1) for juror in range(seats)}
