"""A student who opens sim after sim, in a profile on disk: only there is compiled code kept."""

from contextlib import closing

from playwright.sync_api import BrowserContext

from glassbox.dev.bench.report import Samples
from glassbox.dev.bench.visitor import SETTLE_MS, Visitor
from glassbox.dev.pages import Link

STOCK = "baselines/stock.html"
LINGER_MS = 5000
"""A browser optimizes the interpreter while it runs, and stores the result some seconds later."""


def measure_return_visits(
    profile: BrowserContext,
    site: str,
    link: Link,
    sims: dict[str, Samples],
    shared: Samples,
    runs: int,
) -> None:
    """Stock PyScript gets the same two long visits first as our first sim."""
    visitor = Visitor(profile, site, link)

    def ready(path: str, linger_ms: int = 0) -> float | None:
        visitor.page.goto("about:blank")
        visitor.page.wait_for_timeout(SETTLE_MS)
        milliseconds = visitor.load(path)["ready"]
        if path != STOCK:
            visitor.wait_until_kept()
        visitor.page.wait_for_timeout(linger_ms)
        return milliseconds

    pages = [f"sims/{slug}/main.html" for slug in sims]
    with closing(visitor):
        for name, path in {"stock_second": STOCK, "second": pages[0]}.items():
            ready(path, LINGER_MS)
            shared.add(**{name: ready(path, LINGER_MS)})
        for path in pages[1:]:
            shared.add(next_sim=ready(path))
        for _ in range(runs):
            for number, (path, samples) in enumerate(zip(pages, sims.values(), strict=True)):
                if number % 8 == 0:
                    shared.add(stock=ready(STOCK))
                samples.add(again=ready(path))
