"""A sim's page, as the tests see it."""

import pytest
from playwright.sync_api import expect

from glassbox.engine.discovery import load_sim
from glassbox.words.markup import plain

PATIENCE_MS = 90_000
DESKTOP = {"width": 1280, "height": 720}
EMBED = {"width": 640, "height": 640}
PHONE = {"width": 360, "height": 740}
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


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
            self.button(name).click()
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

    def reveal(self, selector, activate=lambda tab: tab.click()):
        """The element, after opening the tab that it is in."""
        element = self.frame.locator(selector).first
        for tab in self.frame.get_by_role("tab").all()[::-1]:
            if element.is_visible():
                break
            activate(tab)
        expect(element).to_be_visible(timeout=2000)
        return element

    def tool(self, name):
        """Opens the guide, code, data or save view, and gives its element."""
        view = self.frame.locator(f"[data-view={name}]")
        if not view.is_visible():
            self.frame.locator(f"[data-tool={name}]").click()
        expect(view).to_be_visible()
        return view

    def close_tool(self):
        if self.frame.locator("#drawer").is_visible():
            self.frame.locator("#drawer > header button").click()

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
        self.page.set_viewport_size(DESKTOP)
        self.page.keyboard.press("Escape")
        self.close_tool()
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
        kinds = {r.name: str if r.style == "words" else float for r in self.sim.readouts}
        return {name: kinds[name](value) if value else None for name, value in pairs}

    @property
    def status(self):
        return self.root.get_attribute("data-status")

    @property
    def notices(self):
        return self.frame.locator(".notices").text_content()
