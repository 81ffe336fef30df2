"""A sim's page, as the tests see it."""

import pytest
from playwright.sync_api import expect

from glassbox.engine.discovery import load_sim
from glassbox.words.markup import plain

PATIENCE_MS = 90_000
DESKTOP = {"width": 1280, "height": 720}
EMBED = {"width": 640, "height": 640}
PHONE = {"width": 360, "height": 640}
PHONE_ON_ITS_SIDE = {"width": 640, "height": 360}
TWO_FRAMES = "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame); }"
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def click(element):
    element.click()


def resize(page, size):
    """A page takes a frame to hear of its size, one to measure its plots and one to paint them."""
    page.set_viewport_size(size)
    for _ in range(3):
        page.evaluate("new Promise(requestAnimationFrame)")


def only(slug):
    """Runs a test on this sim's page alone."""
    case = pytest.param(slug, marks=pytest.mark.xdist_group(slug))
    return pytest.mark.parametrize("slug", [case], scope="session")


def readouts_of(run):
    """What the page should show for a run on CPython."""
    readouts = run.scene.readouts.items()
    return {
        name: plain(v) or None
        if isinstance(v, str)
        else None
        if v is None
        else pytest.approx(v, rel=1e-6)
        for name, v in readouts
    }


class Gate:
    """Holds Python's download back until it is opened."""

    def __init__(self, page):
        self.held, self.page = [], page
        page.context.route("**/runtime/**", lambda route: self.held.append(route))

    def open(self):
        self.page.wait_for_timeout(100)
        for route in self.held:
            route.continue_()
        self.page.context.unroute("**/runtime/**")


class SimPage:
    def __init__(self, page, slug, frame=None):
        """`frame` is the sim's Frame, if it is embedded in `page`."""
        self.page, self.frame, self.sim = page, frame or page, load_sim(slug)
        self.root = self.frame.locator("main")

    def open(self, site, query="", ready=True):
        self.page.goto(f"{site}sims/{self.sim.slug}/main.html{query}")
        return self.ready() if ready else self

    def ready(self):
        self.frame.wait_for_selector("main:is([data-state=ready], [data-state=error])")
        assert self.root.get_attribute("data-state") == "ready", self.notices
        return self.settle()

    def settle(self):
        """Waits until all input is answered and Play has stopped."""
        self.frame.wait_for_function("!document.querySelector('main[data-busy]')", polling=15)
        return self

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.reveal_button(name).click()
        return self.settle()

    def set(self, name, value):
        control = self.reveal(f"[name={name}]")
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(str(value))
        elif isinstance(value, bool):
            control.set_checked(value)
        else:
            control.fill(str(value))
            control.blur()
        return self.settle()

    @property
    def on_phone(self):
        # The page hears of a new size only at its next frame.
        return self.frame.evaluate(
            """async () => {
                const small = matchMedia("(width < 640px) or (height < 480px)").matches;
                const stale = small === !document.querySelector("[aria-controls=more]");
                if (stale) for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
                return small;
            }"""
        )

    def open_sheet(self, name, activate=click):
        """The "more", "levels" or "menu" sheet. Only a phone has them."""
        if self.on_phone:
            opener = self.frame.locator(f"[aria-controls={name}]")
            if opener.get_attribute("aria-expanded") == "false":
                activate(opener)
            self.frame.locator(f"#{name}").evaluate(
                "sheet => Promise.all(sheet.getAnimations().map(rise => rise.finished))"
            )

    def close_sheet(self, activate=click):
        """Or the view of a tool."""
        if self.frame.locator("[aria-controls=more][aria-expanded=true]").count():
            activate(self.frame.locator("[aria-controls=more]"))
        elif self.frame.locator(".sheet > header:visible").count():
            activate(self.frame.locator(".sheet > header:visible > button").last)

    def tabs(self, activate=click):
        self.open_sheet("more", activate)
        return self.frame.get_by_role("tab").all()

    def pictures(self):
        """The buttons of a phone's switch."""
        return self.frame.locator(".switch button").all() if self.on_phone else []

    def each_view(self):
        """Turns to every picture, sheet and tab in turn, and ends on the first tab or picture."""
        if self.on_phone:
            self.close_sheet()
        for tab in self.tabs()[::-1]:
            tab.click()
            yield self.settle()
        if self.on_phone:
            for opener in self.frame.locator(".top [aria-controls]").all():
                yield self.open_sheet(opener.get_attribute("aria-controls"))
            self.close_sheet()
        for picture in self.pictures()[::-1]:
            yield picture.click()
        yield

    def reveal(self, selector, activate=click, open_tab=None):
        """The element, after turning to the picture, the sheet or the tab that it is in."""
        element = self.frame.locator(selector).first
        for _ in self._look_around(element, activate, open_tab or activate):
            if element.is_visible():
                break
        expect(element).to_be_visible(timeout=2000)
        return element

    def _look_around(self, element, activate, open_tab):
        phone = self.on_phone
        yield
        if phone:
            sheet = element.evaluate_all("([found]) => found?.closest('.sheet')?.id")
            if sheet:
                yield self.open_sheet(sheet, activate)
            else:
                yield self.close_sheet(activate)
                for picture in self.pictures()[::-1]:
                    yield activate(picture)
                    # A plot has its cursors once it knows its size.
                    yield self.frame.evaluate(TWO_FRAMES)
        for tab in self.tabs(activate)[::-1]:
            open_tab(tab)
            yield self.settle()

    def reveal_button(self, name, activate=click):
        """Those that a phone keeps in a sheet are found there."""
        folded = {"Dark theme": ".tools .icon", "Restore data": "#more .settings > button"}
        if name in folded and self.on_phone:
            self.reveal(folded[name], activate)
        return self.button(name)

    def tool(self, name):
        """Opens the guide, code, data or save view, and gives its element."""
        view = self.frame.locator(f"[data-view={name}]")
        if not view.is_visible():
            self.reveal(f"[data-tool={name}]").click()
        expect(view).to_be_visible()
        return view

    def close_tool(self):
        if self.frame.locator("#drawer").is_visible():
            self.close_sheet()

    def command(self, command, **details):
        """A host's message. A page that is not embedded is its own parent."""
        self.page.evaluate(
            """message => new Promise(done => {
                const frame = document.querySelector("iframe");
                (frame?.contentWindow ?? window).postMessage(message, "*");
                setTimeout(done, 30);
            })""",
            {"glassbox": 1, "command": command, **details},
        )
        return self

    def start_over(self):
        self.page.keyboard.press("Escape")
        self.close_sheet()
        resize(self.page, DESKTOP)
        self.command("level", level=0)
        self.command("set", settings=dict(self.sim.form.read({}).values)).command("reset").settle()
        leftovers = self.button("Restore data").or_(self.frame.locator(".notice button.icon"))
        while leftovers.count():
            leftovers.first.click()
            self.settle()
        for tab in self.frame.get_by_role("tab").all()[:1]:
            tab.click()
        return self.settle()

    @property
    def readouts(self):
        pairs = self.frame.locator("[data-readout]").evaluate_all(
            "all => all.map(({dataset}) => [dataset.readout, dataset.value])"
        )
        kinds = {r.name: str for r in self.sim.readouts if r.style == "words"}
        return {name: kinds.get(name, float)(value) if value else None for name, value in pairs}

    @property
    def status(self):
        return self.root.get_attribute("data-status")

    @property
    def notices(self):
        return self.frame.locator(".notices").text_content()
