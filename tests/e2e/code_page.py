"""A sim's page, with its Code view and the workers that run it."""

from e2e.driver import PATIENCE_MS, SimPage
from playwright.sync_api import expect


def expect_workers(page, count):
    for _ in range(PATIENCE_MS // 50):
        if len(page.workers) == count:
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"{len(page.workers)} workers live, and not {count}.")


class CodePage(SimPage):
    def submit(self, source, button="Run"):
        self.tool("code").locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)
        self.button(button).click()
        return self.done()

    def done(self):
        expect(self.said).not_to_have_text("Working…", timeout=90_000)
        return self.ready()

    @property
    def said(self):
        return self.frame.locator(".output [role=status]")

    def expect_running(self, words):
        expect(self.frame.locator(".whose")).to_have_text(words)
