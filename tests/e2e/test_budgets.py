"""The byte budgets of docs/performance.md, which unlike the timings are exact."""

import re

import pytest
from e2e.driver import SimPage

from glassbox.dev.pages import Link, serve_as_pages, size_on_the_wire

FIRST_PICTURE = 80_000
UNTIL_READY = 5_400_000
SECOND_SIM = 100_000
RECORDING = 150_000
ON_DEMAND = ("runtime/library-", "runtime/openbox-", "runtime/file-", "runtime/workbooks-")


class Weights:
    """Of the files that a sim's page names."""

    def __init__(self, dist, slug):
        folder = dist / "sims" / slug
        html = (folder / "main.html").read_text(encoding="utf-8")
        named = set(re.findall(r"\.\./\.\./(runtime/[\w.-]+)", html))
        sizes = {name: size_on_the_wire(dist / name) for name in named}

        def total(start):
            return sum(size for name, size in sizes.items() if name.startswith(start))

        page = size_on_the_wire(folder / "main.html")
        self.recording = sum(map(size_on_the_wire, folder.glob("recording-*")))
        self.first_picture = page
        self.until_ready = self.first_picture + self.recording + total("runtime/")
        self.until_ready -= total(ON_DEMAND)
        self.own = page + total("runtime/sim-")


def data_fetched(dist, link):
    """One copy of each data file that has been asked for, as a sim's opening may."""
    files = (path for path in dist.glob("runtime/file-*") if link.bytes_sent(path.name))
    return sum(map(size_on_the_wire, files))


def test_each_sim_keeps_to_the_budgets(dist, slug):
    assert_within_budgets(Weights(dist, slug))


@pytest.mark.full
def test_each_sim_keeps_to_them_in_spanish(spanish_dist, slug):
    assert_within_budgets(Weights(spanish_dist, slug))


def assert_within_budgets(weights):
    assert weights.first_picture <= FIRST_PICTURE
    assert weights.until_ready <= UNTIL_READY
    assert weights.own <= SECOND_SIM
    assert weights.recording <= RECORDING


def test_a_browser_downloads_just_those_bytes_and_each_only_once(dist, new_page):
    slugs = sorted(path.parent.name for path in dist.glob("sims/*/main.html"))
    link, page = Link(), new_page()
    with serve_as_pages(dist, link) as site:
        SimPage(page, slugs[0]).open(site)
        page.wait_for_function("navigator.serviceWorker.controller")
        first = link.bytes_sent() - link.bytes_sent("sw.js")
        assert first == Weights(dist, slugs[0]).until_ready

        for slug in slugs[1:2]:
            SimPage(page, slug).open(site)
            weights = Weights(dist, slug)
            second = link.bytes_sent() - link.bytes_sent("sw.js") - first
            assert second == weights.own + weights.recording + data_fetched(dist, link)
