"""A site that a test may deploy anew, or cut off."""

import shutil
from contextlib import contextmanager

from e2e.driver import PATIENCE_MS, SimPage

from glassbox.dev.pages import Link, serve_as_pages
from glassbox.publish.pages.offline import publish_contents

SLUG = "training-process-animator"


class Deploy:
    """A copy of the site on a server of its own, with one visitor."""

    def __init__(self, folder, url, link, page):
        self.folder, self.url, self.link, self.page = folder, url, link, page
        self.sim = SimPage(page, SLUG)

    def kept(self):
        return self.page.evaluate(
            """async () => {
                const names = await caches.keys();
                const all = await Promise.all(names.map((name) => caches.open(name)));
                const requests = await Promise.all(all.map((cache) => cache.keys()));
                return requests.flat().map((request) => request.url);
            }"""
        )

    def wait_until(self, holds):
        for _ in range(PATIENCE_MS // 50):
            if holds():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"The service worker keeps only {self.kept()}")

    def wait_until_kept(self, path):
        self.wait_until(lambda: self.url + path in self.kept())

    def wait_until_unpacked(self):
        count = """async () => {
            const files = await (await caches.open((await caches.keys())[0])).matchAll();
            return files.filter((file) => file.headers.has("Glassbox-Unpacked")).length;
        }"""
        wanted = len(list(self.folder.glob("runtime/*-start-*")))
        self.wait_until(lambda: self.page.evaluate(count) == wanted)

    def forget_http_cache(self):
        self.page.context.new_cdp_session(self.page).send("Network.clearBrowserCache")

    def publish_anew(self):
        """As a build does when the kit changes: its pack gets a new name, and the old one goes."""
        old = next(self.folder.glob("runtime/kit-*"))
        new = old.rename(old.with_name("kit-start-0123456789.zst"))
        for page in self.folder.glob("sims/*/main.html"):
            html = page.read_text(encoding="utf-8").replace(old.name, new.name)
            page.write_text(html.replace("<title>", "<title>New "), encoding="utf-8")
        publish_contents(self.folder)
        return f"runtime/{old.name}", f"runtime/{new.name}"

    def go_offline(self):
        self.forget_http_cache()
        self.link.down = True

    def fetched(self):
        return {path for path, _ in self.link.sent}


@contextmanager
def deployed(dist, folder, page):
    """Of one sim, so that its whole course is soon downloaded."""
    others = {path.name for path in dist.glob("sims/*")} - {SLUG}
    shutil.copytree(dist, folder, ignore=lambda _, names: others.intersection(names))
    publish_contents(folder)
    with serve_as_pages(folder, link := Link()) as url:
        yield Deploy(folder, url, link, page)
