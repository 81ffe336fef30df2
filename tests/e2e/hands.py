"""Three learners, who carry out a sim's events with only a mouse, a keyboard or a finger."""

import math

from playwright.sync_api import expect

from glassbox import kit
from glassbox.engine.frame import inputs_of
from glassbox.kit.marks import spread
from glassbox.kit.specs import written

THUMB = 16


def share(axis, value):
    straight = math.log10 if axis.log else float
    return (straight(value) - straight(axis.low)) / (straight(axis.high) - straight(axis.low))


def position(crowd, index):
    xs, ys = spread(crowd.x, crowd.y)
    return float(xs[index]), float(ys[index])


class Hand:
    """Follows the run in CPython, to know where things are on the page."""

    def __init__(self, page, run):
        self.live, self.run = page, run
        self.page, self.frame = page.page, page.frame

    def do(self, *commands):
        for command in commands:
            self.perform(command)
            self.live.settle()
            self.run = self.run.send(command)

    def perform(self, command):
        match command:
            case kit.Step(unit) if unit in self.run.sim.units[1:]:
                self.activate(self.find(f"[data-unit={unit}]"))
            case kit.Play():
                self.slide(self.find("[name=speed]"), len(self.run.sim.paces) - 1)
                self.activate(self.live.button("Play"))
            case kit.Step() | kit.Back() | kit.Reset():
                self.activate(self.live.button(type(command).__name__))
            case kit.RestoreData():
                self.activate(self.live.reveal_button("Restore data", self.activate))
            case kit.Press(button):
                self.activate(self.find(f'[data-button="{button}"]'))
            case kit.Enter(field, value):
                self.type(self.find(f'[data-field="{field}"]'), value)
            case kit.Set(name, value):
                self.set(name, value)
            case kit.Type(box, text):
                self.write(self.find(f'[data-box="{box}"]'), text)
            case kit.Stroke(panel, x, y):
                self.find(f'[data-panel="{panel}"] [data-pen]')
                self.draw(self.panel(panel), list(zip(x, y, strict=True)))
            case kit.Pick(panel, index) if self.panel(panel) and self.panel(panel).tokens:
                self.pick_token(self.find(f'[data-crowd="{panel}"]'), index)
            case kit.Pick(crowd, index):
                self.pick(*self.crowd(crowd), index)
            case kit.Drag(crowd, index, x, y):
                self.drag(*self.crowd(crowd), index, x, y)
            case kit.Remove(crowd, index):
                self.remove(*self.crowd(crowd), index)
            case _:
                raise AssertionError(f"A solution cannot use {command}: not every hand can do it")

    def find(self, selector):
        return self.live.reveal(selector, self.activate, self.open_tab)

    def open_tab(self, tab):
        self.activate(tab)

    def panel(self, name):
        return next((panel for panel in self.run.scene.panels if panel.id == name), None)

    def crowd(self, name):
        self.find(f'[data-crowd="{name}"]')
        return next((p, c) for p in self.run.scene.panels for c in p.crowds if c.id == name)

    def set(self, name, value):
        entry = next(i for i in inputs_of(self.run.settings, self.run.sim.text) if i.name == name)
        control = self.find(f"[name={name}]")
        if entry.widget == "range":
            self.slide(control, value)
        elif entry.widget == "select":
            self.choose(control, [key for key, _ in entry.options].index(written(value)))
        elif entry.widget != "checkbox":
            self.type(control, value)
        elif control.is_checked() != value:
            self.activate(control)

    def type(self, box, value):
        self.reach(box)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(written(value))
        self.page.keyboard.press("Enter")

    def write(self, box, text):
        self.reach(box)
        self.page.keyboard.press("ControlOrMeta+a")
        # Emptying the box first would be another edit, which a sim may hear.
        self.page.keyboard.insert_text(text) if text else self.page.keyboard.press("Delete")


class Mouse(Hand):
    def activate(self, element):
        element.click()

    def reach(self, box):
        self.activate(box)

    def choose(self, menu, index):
        # The open menu is the system's own widget, which no test can point at.
        menu.select_option(index=index)

    def touch(self, x, y):
        self.page.mouse.click(x, y)

    def carry(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(start[0] + 8, start[1] + 8)
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def trace(self, pixels):
        self.page.mouse.move(*pixels[0])
        self.page.mouse.down()
        for pixel in pixels[1:]:
            self.page.mouse.move(*pixel)
        self.page.mouse.up()

    def draw(self, panel, points):
        self.trace([self.pixel(panel, *point) for point in points])

    def pick_token(self, passage, index):
        self.activate(passage.locator(f'[data-token="{index}"]'))

    def slide(self, slider, value):
        slider.scroll_into_view_if_needed()
        box = slider.bounding_box()
        low, high = (float(slider.get_attribute(end)) for end in ("min", "max"))
        x = THUMB / 2 + (box["width"] - THUMB) * (value - low) / (high - low)
        self.touch(box["x"] + x, box["y"] + box["height"] / 2)

    def pixel(self, panel, x, y):
        surface = self.frame.locator(f'[data-panel="{panel.id}"] .surface')
        surface.evaluate("surface => surface.scrollIntoView({block: 'nearest'})")
        box = surface.bounding_box()
        left, right, bottom, top = map(float, surface.get_attribute("data-area").split())
        across, up = share(panel.x, x), share(panel.y, y)
        return box["x"] + left + across * (right - left), box["y"] + bottom + up * (top - bottom)

    def pick(self, panel, crowd, index):
        self.touch(*self.pixel(panel, *position(crowd, index)))

    def drag(self, panel, crowd, index, x, y):
        self.carry(self.pixel(panel, *position(crowd, index)), self.pixel(panel, x, y))

    def remove(self, panel, crowd, index):
        self.pick(panel, crowd, index)
        self.activate(self.frame.locator(".item-editor").get_by_role("button", name="Remove"))


class Finger(Mouse):
    def activate(self, element):
        element.tap()

    def touch(self, x, y):
        self.page.touchscreen.tap(x, y)

    def carry(self, start, end, finish="touchEnd"):
        # Browsers hold back the first few pixels of a touch, so a short drag goes the long way.
        detour = [(start[0] + 20, start[1] + 20)] if math.dist(start, end) < 30 else []
        way = [
            [a + part * (b - a) for a, b in zip(start, end, strict=True)]
            for part in (0.25, 0.5, 0.75, 1)
        ]
        self.trace([start, *detour, *way], finish)

    def trace(self, pixels, finish="touchEnd"):
        screen = self.page.context.new_cdp_session(self.page)

        def send(kind, *points):
            touches = [{"x": x, "y": y} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

        send("touchStart", pixels[0])
        for pixel in pixels[1:]:
            send("touchMove", pixel)
        send(finish)
        screen.detach()


class Keyboard(Hand):
    def keys(self, key, times=1):
        for _ in range(times):
            self.page.keyboard.press(key)

    def reach(self, element):
        """By Tab alone, so that an element that is out of the tab order fails."""
        handle = element.element_handle()
        for _ in range(150):
            way = handle.evaluate("e => document.activeElement.compareDocumentPosition(e)")
            if not way:
                return
            self.keys("Shift+Tab" if way & 2 else "Tab")
        raise AssertionError(f"Tab never reaches {element}")

    def activate(self, element):
        self.reach(element)
        self.keys("Space" if element.get_attribute("type") == "checkbox" else "Enter")

    def open_tab(self, tab):
        self.reach(self.frame.get_by_role("tab", selected=True))
        while tab.get_attribute("aria-selected") != "true":
            self.keys("ArrowLeft")

    def steps(self, count, more, less, prefix=""):
        self.keys(prefix + (more if count > 0 else less), abs(count))

    def slide(self, slider, value):
        self.reach(slider)
        step = float(slider.get_attribute("step") or 1)
        self.steps(round((value - float(slider.input_value())) / step), "ArrowRight", "ArrowLeft")

    def choose(self, menu, index):
        self.reach(menu)
        self.steps(index - menu.evaluate("menu => menu.selectedIndex"), "ArrowDown", "ArrowUp")

    def draw(self, panel, points):
        """To the nearest place that the arrows reach, along a staircase between the points."""
        pen = self.frame.locator(f'[data-panel="{panel.id}"] [data-pen]')
        self.reach(pen)
        steps = [panel.pen.step or (axis.high - axis.low) / 20 for axis in (panel.x, panel.y)]
        for index, point in enumerate(points):
            here = map(float, pen.get_attribute("data-pen").split())
            across, up = (round((b - a) / s) for a, b, s in zip(here, point, steps, strict=True))
            presses = [
                ((done + 0.5) / abs(count), more if count > 0 else less)
                for count, more, less in ((across, "Right", "Left"), (up, "Up", "Down"))
                for done in range(abs(count))
            ]
            for _, way in sorted(presses):
                self.keys(f"Arrow{way}")
            self.keys("Enter", index == 0)
        self.keys("Enter")

    def pick_token(self, passage, index):
        self.reach(passage)
        self.steps(index - int(passage.get_attribute("data-index")), "ArrowDown", "ArrowUp")
        self.keys("Enter")

    def go_to(self, crowd, index):
        cursor = self.frame.locator(f'[data-crowd="{crowd.id}"]')
        self.reach(cursor)
        self.steps(index - int(cursor.get_attribute("data-index")), "ArrowRight", "ArrowLeft")
        expect(cursor).to_have_attribute("data-index", str(index))

    def pick(self, panel, crowd, index):
        self.go_to(crowd, index)
        self.keys("Enter")
        self.keys("Escape")

    def remove(self, panel, crowd, index):
        self.go_to(crowd, index)
        self.keys("Delete")

    def drag(self, panel, crowd, index, x, y):
        if crowd.drag == "drop":
            self.pick(panel, crowd, index)
            self.live.settle()
            targets = [
                (math.dist((x, y), position(other, i)), other.id, i)
                for other in self.run.send(kit.Pick(crowd.id, index)).scene.main[0].crowds
                for i in range(len(spread(other.x, other.y)[0]))
                if other.drag == "no"
            ]
            _, name, target = min(targets)
            self.pick(*self.crowd(name), target)
            return
        self.go_to(crowd, index)
        among_many = len(spread(crowd.x, crowd.y)[0]) > 1
        self.keys("Enter", among_many)
        from_x, from_y = position(crowd, index)
        moves = {
            "x": (panel.x, from_x, x, "ArrowRight", "ArrowLeft"),
            "y": (panel.y, from_y, y, "ArrowUp", "ArrowDown"),
        }
        for way in crowd.drag:
            axis, start, end, *arrows = moves[way]
            presses = 50 * (share(axis, end) - share(axis, start))
            presses = (end - start) / crowd.step if crowd.step else presses
            self.steps(int(presses), *arrows)
            self.steps(round(10 * (presses - int(presses))), *arrows, prefix="Shift+")
        self.keys("Enter", among_many)
