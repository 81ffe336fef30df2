"""The resident memory of a page's process: with six embeds, and around the memory cap."""

import json
import re
import time
from collections.abc import Sequence
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser

from glassbox.dev.bench.baselines import HEAD
from glassbox.dev.pages import Link
from glassbox.publish.toolchain import ToolError

EMBEDS = 6
REST_SECONDS = 15
"""A sim stays for 10 s after it has left the screen, and an ended worker takes 2 s to go."""
SETTLED_SECONDS = 35
"""Chromium ends an idle service worker after 30 s, and with it the garbage of a first visit."""
SCREEN = {"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": False}
SCRIPT = Path(__file__).with_suffix(".js")


def renderer_bytes(browser: Browser, field: str) -> int | None:
    """VmRSS, or its peak VmHWM, of the largest page's process. Only Linux tells."""
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    files = (Path(f"/proc/{p['id']}/status") for p in processes if p["type"] == "renderer")
    text = "".join(file.read_text() for file in files if file.exists())
    return max((1024 * int(kb) for kb in re.findall(rf"{field}:\s*(\d+)", text)), default=None)


class UnwatchedPage:
    """A page of Playwright's keeps a copy of every download: 10 MB for each start of Python."""

    def __init__(self, browser: Browser, url: str) -> None:
        self._browser = browser.new_browser_cdp_session()
        self._context = self._browser.send("Target.createBrowserContext")
        target = self._browser.send("Target.createTarget", {"url": url, **self._context})
        self._session = self._browser.send("Target.attachToTarget", target)
        self._replies: list[dict[str, Any]] = []
        self._browser.on(
            "Target.receivedMessageFromTarget",
            lambda event: self._replies.append(json.loads(event["message"])),
        )
        self._send("Emulation.setDeviceMetricsOverride", **SCREEN)
        while not self._evaluate("!!document.querySelector('iframe')"):
            time.sleep(0.05)

    def close(self) -> None:
        self._browser.send("Target.disposeBrowserContext", self._context)
        self._browser.detach()

    def call(self, name: str, *args: object) -> Any:
        """A function of resident.js."""
        source = SCRIPT.read_text(encoding="utf-8")
        return self._evaluate(f"{source}\nresident.{name}(...{json.dumps(args)})")

    def _evaluate(self, source: str) -> Any:
        reply = self._send("Runtime.evaluate", expression=source, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise ToolError(reply["result"]["description"])
        return reply.get("result", {}).get("value")

    def _send(self, method: str, **params: object) -> dict[str, Any]:
        message = json.dumps({"id": 1, "method": method, "params": params})
        self._browser.send("Target.sendMessageToTarget", {"message": message, **self._session})
        while not self._replies:
            time.sleep(0.05)
            self._browser.send("Browser.getVersion")  # Events arrive only during a call.
        return dict(self._replies.pop().get("result", {}))


def _embedding(browser: Browser, site: str, folder: Path, slugs: Sequence[str]) -> UnwatchedPage:
    frames = "".join(
        f'<iframe src="sims/{slug}/main.html" width="1000" height="640" style="display: block">'
        "</iframe>"
        for slug in slugs
    )
    (folder / "embeds.html").write_text(HEAD + frames, encoding="utf-8")
    return UnwatchedPage(browser, f"{site}embeds.html")


def six_embeds(
    browser: Browser, site: str, link: Link, folder: Path, slugs: Sequence[str]
) -> dict[str, float | None]:
    link.sent.clear()
    with closing(_embedding(browser, site, folder, [*islice(cycle(slugs), EMBEDS)])) as page:
        started = page.call("started")
        left = [page.call("use", index) for index in range(EMBEDS)]
        shared = [path for path in folder.glob("runtime/*.zst") if link.bytes_sent(path.name)]
        sent = sum(link.bytes_sent(path.name) for path in shared)
        time.sleep(REST_SECONDS)
        soon = renderer_bytes(browser, "VmRSS")
        time.sleep(SETTLED_SECONDS - REST_SECONDS)
        resident, peak = (renderer_bytes(browser, field) for field in ("VmRSS", "VmHWM"))
        resumed = sum(page.call("returnTo", index) == was for index, was in enumerate(left))
    return {
        "started": started,
        "copies": sent / sum(path.stat().st_size for path in shared),
        "soon": soon,
        "resident": resident,
        "peak": peak,
        "resumed": resumed,
    }


def memory_cap(browser: Browser, site: str, folder: Path, slug: str) -> dict[str, float | None]:
    with closing(_embedding(browser, site, folder, [slug])) as page:
        page.call("openCode")
        time.sleep(SETTLED_SECONDS)
        before = renderer_bytes(browser, "VmRSS")
        page.call("runAway")
        time.sleep(REST_SECONDS)
        after, peak = (renderer_bytes(browser, field) for field in ("VmRSS", "VmHWM"))
    return {"before": before, "after": after, "peak": peak}
