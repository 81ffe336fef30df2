"""The one screen of a phone, upright and on its side."""

import pytest
from e2e.axe import violations
from e2e.driver import DESKTOP, EMBED, PHONE, PHONE_ON_ITS_SIDE, TWO_FRAMES, only, resize
from e2e.hands import Finger, Keyboard
from playwright.sync_api import expect

from glassbox.engine.outline import outline_of
from glassbox.kit import Play, Run, Step

BOTH_WAYS = pytest.mark.parametrize(
    "size",
    [PHONE, pytest.param(PHONE_ON_ITS_SIDE, marks=pytest.mark.full)],
    ids=["upright", "side"],
)
STEADY = "[data-part], .transport > *, .top > button, .switch, .main-plots .surface, .dock"


def enter(live, size, level):
    resize(live.page, size)
    live.command("level", level=level).settle().frame.evaluate(TWO_FRAMES)


def part(live, name):
    return live.frame.locator(f"[data-part={name}]")


def assert_in_full_view(elements, count=1):
    seen = elements.evaluate_all(
        """all => all.map(element => {
            const {x, y, width, height} = element.getBoundingClientRect();
            const box = element.closest("#tab-body, main").getBoundingClientRect();
            const beyond = [box.x - x, box.y - y, x + width - box.right, y + height - box.bottom];
            const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
            return (Math.max(...beyond) < 1 && element.contains(onTop)) || element.outerHTML;
        })"""
    )
    assert seen == [True] * count


def assert_parts_in_view(live, level):
    assert_in_full_view(live.frame.locator("[data-part]"), 4 if level else 3)
    assert_in_full_view(live.frame.locator(".transport"))


def places(live):
    return live.frame.locator(f":is({STEADY}):visible").evaluate_all(
        """all => all.map(element => {
            const {x, y, width, height} = element.getBoundingClientRect();
            return [x, y, width, height];
        })"""
    )


@BOTH_WAYS
def test_all_that_matters_is_in_view_in_free_play_and_every_level(live, size):
    for number, level in enumerate([None, *outline_of(live.sim)["levels"]]):
        enter(live, size, number)
        assert live.root.evaluate("main => main.scrollHeight - main.clientHeight") == 0
        assert_parts_in_view(live, level)
        assert part(live, "picture").bounding_box()["height"] >= 0.4 * size["height"]
        expect(part(live, "picture").locator(".plot:not([data-pinned]):visible")).to_have_count(1)
        for name in level["judged"] if level else []:
            judged = part(live, "goal").locator(f"[data-judged={name}]")
            assert_in_full_view(judged)
            readout = live.frame.locator(f"[data-readout={name}]")
            assert [judged.text_content()] == (readout.all_text_contents() or ["—"])


def test_the_parts_are_marked_on_wide_screens_too(live):
    for size, level in ((DESKTOP, 0), (EMBED, 4)):
        enter(live, size, level)
        assert_parts_in_view(live, level)


@pytest.mark.sampled
def test_a_sheet_leaves_the_picture_and_the_transport_in_view(live):
    enter(live, PHONE, 0)
    keys = live.frame.locator(".transport").bounding_box()

    def check():
        assert_in_full_view(part(live, "picture"))
        assert part(live, "picture").bounding_box()["height"] >= 0.4 * PHONE["height"]
        assert_in_full_view(live.frame.locator(".transport"))
        assert live.frame.locator(".transport").bounding_box() == keys

    for _ in live.each_view():
        check()
    live.tool("guide")
    check()


@pytest.mark.parametrize(
    "number", [2, *(pytest.param(n, marks=pytest.mark.full) for n in (1, 3, 4, 5))]
)
def test_nothing_moves_on_the_way_to_a_win(live, number):
    enter(live, PHONE, number)
    finger, before = Finger(live, Run.of_level(live.sim, number)), places(live)
    for command in live.sim.levels[number - 1].solution:
        finger.do(command)
        live.close_sheet()
        assert places(live) == before, command
    assert_in_full_view(live.frame.locator("[data-won]"))


@BOTH_WAYS
@only("logistic-regression-steps")
def test_a_loss_is_in_view_and_moves_nothing(live, size):
    enter(live, size, 2)
    finger, before = Finger(live, Run.of_level(live.sim, 2)), places(live)
    for command in (Step(), Play()):
        finger.do(command)
        assert places(live) == before
    assert_in_full_view(live.frame.locator("[data-lost]"))
    assert violations(live.page) == []
    assert live.press("Try again").status == "idle"
    assert places(live) == before


@BOTH_WAYS
@only("logistic-regression-steps")
def test_step_is_seen_with_the_equation_that_it_fills_in(live, size):
    enter(live, size, 1)
    live.open_sheet("more")
    live.frame.get_by_role("tab", name="Stages").tap()
    for stage in range(1, 6):
        assert_in_full_view(live.button("Step"))
        active = live.press("Step").frame.locator(".equation[aria-current]")
        expect(active).to_contain_text(f"{stage} ·")
        live.frame.evaluate(TWO_FRAMES)
        assert_in_full_view(active)
    assert_in_full_view(live.frame.locator("[data-won]"))


@only("logistic-regression-steps")
def test_keys_open_and_close_a_sheet_and_a_level_closes_it(live):
    enter(live, PHONE, 0)
    keyboard = Keyboard(live, Run.of(live.sim))
    keyboard.activate(live.button("More"))
    expect(live.frame.get_by_role("tab", selected=True)).to_be_focused()
    keyboard.keys("Escape")
    expect(live.button("More")).to_be_focused()
    keyboard.activate(keyboard.find('[data-level="1"]'))
    expect(live.button("Level 1")).to_be_focused()
    expect(live.frame.locator(".sheet:visible")).to_have_count(0)


@only("twenty-questions")
def test_a_level_opens_on_the_panel_and_marks_the_control_that_it_names(live):
    enter(live, PHONE, 5)
    expect(live.frame.locator("[data-panel=tree]")).to_be_visible()
    expect(part(live, "setting").locator("[data-button=prune]")).to_be_visible()
    enter(live, PHONE, 4)
    expect(live.frame.locator("[data-panel=map]")).to_be_visible()
    expect(part(live, "setting").locator("[name=max_depth]")).to_be_visible()
