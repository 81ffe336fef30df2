"""A visitor, and what can be measured of the page that is open."""

import json
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, ViewportSize

from glassbox.dev.pages import Link

HERE = Path(__file__).parent
PATIENCE_MS = 120_000
SETTLE_MS = 600
DESKTOP: ViewportSize = {"width": 1280, "height": 720}


class Visitor:
    def __init__(self, context: BrowserContext, site: str, link: Link) -> None:
        assert context.browser
        self.context, self.browser, self.site, self.link = context, context.browser, site, link
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(path=HERE / "probe.js")
        self.page = self.context.new_page()
        # A new window keeps both cores busy for a moment, and that is no part of any page's load.
        self.page.wait_for_timeout(SETTLE_MS)

    def close(self) -> None:
        self.context.close()

    def load(self, path: str) -> dict[str, float | None]:
        """Milliseconds and bytes, from the start of the navigation."""
        self.link.sent.clear()
        self.page.goto(self.site + path, wait_until="commit")
        marks: dict[str, float | None] = self.page.evaluate("probe.started")
        parts = {"bytes": "", "recording_bytes": "/recording-", "data_bytes": "/file-"}
        return marks | {name: self.link.bytes_sent(part) for name, part in parts.items()}

    def load_sim(self, slug: str, query: str = "") -> dict[str, float | None]:
        return self.load(f"sims/{slug}/main.html{query}")

    def wait_until_kept(self) -> None:
        """The service worker's work belongs to the start, not to what is measured next."""
        kept = "caches.match(location.href.split('?')[0], {ignoreVary: true}).then(Boolean)"
        unlocked = "caches.keys().then(([name]) => navigator.locks.request(name, () => 0))"
        for _ in range(PATIENCE_MS // 50):
            if self.page.evaluate(kept):
                self.page.evaluate(unlocked)
                return
            self.page.wait_for_timeout(50)
        raise TimeoutError("The service worker did not keep the page.")

    def probe(self, name: str, *args: object) -> Any:
        return self.page.evaluate(f"args => probe.{name}(...args)", list(args))

    def in_worker(self, call: str) -> Any:
        """The value of a call to a function of in_worker.py."""
        source = f"{(HERE / 'in_worker.py').read_text(encoding='utf-8')}\njson.dumps({call})"
        return json.loads(self.page.workers[0].evaluate("code => pyodide.runPython(code)", source))

    def memory(self) -> int:
        """Bytes of Python's memory, the worker's JavaScript and the page's, garbage collected."""
        session = self.context.new_cdp_session(self.page)
        # Playwright has no session for a worker, so its messages go through the page's.
        workers: list[str] = []
        replies: list[dict[str, Any]] = []
        session.on(
            "Target.attachedToTarget",
            lambda event: (
                workers.append(event["sessionId"])
                if event["targetInfo"]["type"] == "worker"
                else None
            ),
        )
        session.on(
            "Target.receivedMessageFromTarget",
            lambda event: replies.append(json.loads(event["message"])),
        )
        session.send("Target.setAutoAttach", {"autoAttach": True, "waitForDebuggerOnStart": False})

        def ask_worker(method: str) -> Any:
            message = json.dumps({"id": 1, "method": method})
            replies.clear()
            session.send(
                "Target.sendMessageToTarget", {"sessionId": workers[0], "message": message}
            )
            while not any("id" in reply for reply in replies):
                self.page.wait_for_timeout(10)
            return next(reply["result"] for reply in replies if "id" in reply)

        total: int = self.page.workers[0].evaluate("pyodide._module.HEAPU8.length")
        for ask in (session.send, ask_worker):
            ask("HeapProfiler.collectGarbage")
            total += ask("Runtime.getHeapUsage")["usedSize"]
        session.detach()
        return total
