"""What must hold on every sim's page. These share the sim's one running Python."""

import re

import pytest
from e2e.axe import violations
from e2e.driver import DESKTOP, EMBED, PHONE, readouts_of, resize
from e2e.hands import Finger, Keyboard, Mouse, position
from playwright.sync_api import expect

from glassbox.engine.frame import inputs_of
from glassbox.kit import Run, Step
from glassbox.kit.marks import spread
from glassbox.openbox import exercise as exercises

CONTROLS = "main :is(button:not(.cursor), input, select, a):visible"


def five_steps(live):
    return (live.command("step", count=5).settle() if live.sim.units else live).readouts


def go_mid_run(live):
    if live.sim.units:
        live.command("step", count=3).settle()


def draggable(run):
    crowds = [(panel, crowd) for panel in run.scene.main for crowd in panel.crowds]
    return [(p, c) for p, c in crowds if c.drag != "no" and len(spread(c.x, c.y)[0])]


def test_five_steps_give_the_real_numbers_before_and_after_reset(live):
    first = five_steps(live)
    assert first == readouts_of(Run.of(live.sim).steps(5))
    assert five_steps(live.press("Reset")) == first


@pytest.mark.sampled
def test_the_highest_learning_rate_ends_with_a_reason(live):
    run = Run.of(live.sim)
    for entry in inputs_of(run.settings, live.sim.text):
        if entry.name == "learning_rate":
            live.set("learning_rate", f"{entry.high:g}")
            live.frame.locator("[name=speed]").fill(str(len(live.sim.paces) - 1))
            assert live.press("Play").status not in ("idle", "running")
            live.frame.locator("[name=speed]").fill(str(live.sim.default_pace))
    assert not re.search(r"\b(NaN|nan|inf|Infinity|None|null)\b", live.root.inner_text())
    assert live.press("Reset").status == run.state.status
    assert not live.notices


def clipped_parts(live):
    return live.page.evaluate(
        """() => [...document.querySelectorAll(
            "main, .app, .stage, .side, .status, .picture, .transport, [role=tab], .readouts div")]
          .filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
          .map(e => `${e.className}: ${e.textContent.slice(0, 200)}`)"""
    )


@pytest.mark.parametrize("level", [0, 5])
def test_it_fits_its_declared_height(live, level):
    resize(live.page, EMBED)
    live.command("level", level=level).settle()
    assert clipped_parts(live) == []
    for _ in range(2):
        go_mid_run(live)
        assert clipped_parts(live) == []
    for plot in live.frame.locator(".main-plots .surface").all():
        assert plot.bounding_box()["height"] >= 120


@pytest.mark.parametrize(
    "size",
    [(360, 400), *(pytest.param(s, marks=pytest.mark.full) for s in ((320, 400), (640, 360)))],
    ids=str,
)
@pytest.mark.sampled
def test_every_control_can_be_reached_in_a_small_or_zoomed_frame(live, size):
    resize(live.page, {"width": size[0], "height": size[1]})
    go_mid_run(live)
    for _ in live.each_view():
        covered = live.frame.locator(CONTROLS).evaluate_all(
            """all => all.filter(control => {
                control.scrollIntoView({block: "center", inline: "center"});
                const {left, right, top, bottom} = control.getClientRects()[0];
                const found = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
                return right > innerWidth || !control.contains(found);
            }).map(control => control.outerHTML)"""
        )
        assert covered == []
    assert live.root.evaluate("main => main.scrollWidth - main.clientWidth") == 0


@pytest.mark.parametrize(
    ("theme", "size"),
    [
        pytest.param("light", DESKTOP, id="light"),
        pytest.param("dark", PHONE, id="dark-phone", marks=pytest.mark.full),
        pytest.param("dark", EMBED, id="dark-embed", marks=pytest.mark.full),
    ],
)
@pytest.mark.sampled
def test_axe_finds_nothing(live, theme, size):
    resize(live.page, size)
    if theme == "dark":
        live.press("Dark theme")
        live.command("level", level=2).settle()
    try:
        go_mid_run(live)
        found = []
        for _ in live.each_view():
            found += violations(live.page)
        for tool, shown in (("guide", "details"), ("code", ".cm-content")):
            expect(live.tool(tool).locator(shown).first).to_be_visible()
            found += violations(live.page)
        assert sorted(set(found)) == []
    finally:
        if theme == "dark":
            live.press("Dark theme")


def test_every_plot_has_a_description_and_a_table(live):
    go_mid_run(live)
    for plot in live.frame.locator(".main-plots .plot, .chart .plot").all():
        assert len(plot.get_by_role("img").get_attribute("aria-label")) > 20
        plot.get_by_role("button", name="Numbers behind").click()
        expect(live.frame.locator("dialog[open] tbody tr").first).to_be_visible()
        live.page.keyboard.press("Escape")


def test_touch_drags_a_handle_but_scrolls_elsewhere(live):
    resize(live.page, {"width": 360, "height": 400})
    run = Run.of(live.sim)
    finger = Finger(live, run)

    def scrolled():
        live.page.wait_for_timeout(150)
        return live.root.evaluate("main => main.scrollTop")

    for panel, crowd in draggable(run)[:1]:
        x, y = finger.pixel(panel, *position(crowd, 0))
        before, frame = scrolled(), live.root.get_attribute("data-frame")
        finger.carry((x, y), (x, y - 60))
        assert scrolled() == before
        assert live.settle().root.get_attribute("data-frame") != frame
    live.root.evaluate("main => main.scrollTo(0, 0)")
    box = live.frame.locator(".main-plots .surface").first.bounding_box()
    finger.carry((box["x"] + 1, box["y"] + 90), (box["x"] + 1, box["y"] + 10))
    assert scrolled() > 0


@pytest.mark.sampled
def test_interrupted_and_simultaneous_input_leaves_nothing_stuck(live):
    run = Run.of(live.sim)
    mouse = live.page.mouse
    for panel, crowd in draggable(run)[:1]:
        x, y = Mouse(live, run).pixel(panel, *position(crowd, 0))
        Finger(live, run).carry((x, y), (x + 25, y - 25), finish="touchCancel")
        live.command("reset").settle()
        x, y = Mouse(live, run).pixel(panel, *position(crowd, 0))
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + 20, y - 20)
        live.command("reset")
        live.page.touchscreen.tap(x, y)
        mouse.move(x + 30, y - 10)
        live.page.evaluate("dispatchEvent(new Event('blur'))")
        mouse.up()
    live.frame.locator(".transport button").evaluate_all(
        "keys => [...keys, ...keys, ...keys].forEach(key => key.click())"
    )
    live.press("Reset")
    if live.sim.units:
        frame = int(live.root.get_attribute("data-frame"))
        live.button("Play").click()
        live.page.wait_for_function(f"document.querySelector('main').dataset.frame > {frame + 1}")
        live.command("pause").settle()
    assert not live.notices


def test_keys_step_it(live):
    keyboard = Keyboard(live, Run.of(live.sim))
    keyboard.do(*[Step()] * bool(live.sim.units))
    assert live.readouts == readouts_of(keyboard.run)


def write(live, source):
    live.frame.locator(".cm-content").click()
    live.page.keyboard.press("ControlOrMeta+a")
    live.page.keyboard.insert_text(source)


@pytest.mark.sampled
def test_an_edit_changes_the_run_and_the_exercise_can_be_passed(live):
    exercise = live.sim.exercise
    module = exercises.exercise_module(live.sim, exercise)
    source = exercises.shown_source(live.sim, module)
    mistaken = exercises.mistaken(source, exercise, exercise.mistakes[0])
    original = five_steps(live)
    view = live.tool("code")
    said = view.locator(".output [role=status]")
    try:
        live.press(f"{module.__name__.rpartition('.')[2]}.py")
        write(live, mistaken)
        live.press("Run")
        expect(live.button("Your code")).to_be_visible()
        assert five_steps(live) != original

        live.press("Write it yourself")
        write(live, mistaken)
        live.press("Check")
        expect(said).to_contain_text("Not yet")
        write(live, f"{source}\n# Mine.\n")
        live.press("Check")
        expect(said).to_contain_text("Every case passes")
        expect(live.button("Your code")).to_be_visible()
        assert five_steps(live) == original
    finally:
        live.press(f"{module.__name__.rpartition('.')[2]}.py", "Restore original")
        expect(said).to_contain_text("original code")
