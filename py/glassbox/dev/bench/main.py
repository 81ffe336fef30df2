"""Measures every sim against the baselines, in interleaved runs over one throttled link."""

import math
import os
import platform
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from glassbox.dev.bench.baselines import write_baselines
from glassbox.dev.bench.drags import measure_drags
from glassbox.dev.bench.goals import GOALS
from glassbox.dev.bench.report import Samples, report
from glassbox.dev.bench.resident import memory_cap, renderer_bytes, six_embeds
from glassbox.dev.bench.returning import measure_return_visits
from glassbox.dev.bench.visitor import DESKTOP, Visitor
from glassbox.dev.browser import find_chromium
from glassbox.dev.pages import Link, serve_as_pages
from glassbox.engine.discovery import find_sims, load_sim
from glassbox.kit.run import Run
from glassbox.kit.sim import Sim
from glassbox.publish.project import no_such_sim
from glassbox.publish.site import build_site
from glassbox.publish.toolchain import ToolError, say

BITS_PER_SECOND, ROUND_TRIP = 25e6, 0.030
SECONDS = 0.8
"""How long each run plays, and drags."""
APART = ("recording_bytes", "data_bytes")
"""They have columns of their own."""
NETWORK = "building-blocks"
DIGITS = "digit-reader"
ENDLESS_TRAINING = "?epochs=20000&noise=0.2"


def bench(only: Sequence[str] | None, runs: int) -> str:
    for slug in set(only or ()) - set(find_sims()):
        raise ToolError(no_such_sim(slug))
    sims = [load_sim(slug) for slug in only or find_sims()]
    samples = {sim.slug: Samples() for sim in sims}
    shared: defaultdict[str, Samples] = defaultdict(Samples)
    link = Link(BITS_PER_SECOND, ROUND_TRIP)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        build_site(folder, list(samples))
        write_baselines(folder)
        browser = playwright.chromium.launch(executable_path=find_chromium())
        with serve_as_pages(folder, link) as site:

            def visit(measure: Callable[..., None], *args: object) -> None:
                with closing(Visitor(browser.new_context(viewport=DESKTOP), site, link)) as visitor:
                    measure(visitor, *args)

            # Not counted: it warms up the browser, and the server's store of gzipped files.
            for name in ("p5", "stock"):
                visit(_baseline, name, Samples())
            say("Embeds and the memory cap…")
            shared["embeds"].add(**six_embeds(browser, site, link, folder, list(samples)))
            shared["cap"].add(**memory_cap(browser, site, folder, sims[0].slug))
            for run in range(1, runs + 1):
                say(f"Run {run} of {runs}…")
                visit(_empty_loop, shared["empty"])
                visit(_baseline, "stock", shared["stock"])
                for sim in sims:
                    visit(_baseline, "p5", shared["p5"])
                    visit(_first_visit, sim, samples[sim.slug])
                    if sim.slug in GOALS:
                        visit(_whole_run, sim, samples[sim.slug])
                    if sim.slug == DIGITS:
                        visit(_beside_convnetjs, shared["digits"])
            say("Second sims, memory and larger tables…")
            visit(_later_visits, sims, samples, runs)
            say("Return visits…")
            profile = playwright.chromium.launch_persistent_context(
                folder / "profile", executable_path=find_chromium(), viewport=DESKTOP
            )
            measure_return_visits(profile, site, link, samples, shared["return"], runs)
        machine = (
            f"Chromium {browser.version}, {platform.system()} {platform.machine()}, "
            f"{os.cpu_count()} cores, medians of {runs}. ✗ marks a missed target."
        )
    return report(samples, shared, machine)


def _baseline(visitor: Visitor, name: str, samples: Samples) -> None:
    samples.add(**visitor.load(f"baselines/{name}.html"))


def _empty_loop(visitor: Visitor, samples: Samples) -> None:
    visitor.page.goto(f"{visitor.site}baselines/empty.html")
    samples.add(rate=visitor.probe("animate", SECONDS))


def _first_visit(visitor: Visitor, sim: Sim[Any], samples: Samples) -> None:
    samples.add(**visitor.load_sim(sim.slug))
    visitor.wait_until_kept()
    if sim.units:
        samples.add(play_rate=visitor.probe("play", SECONDS))
        samples.values["step_delay"] += visitor.probe("steps", 10)
    measure_drags(visitor, sim, samples, SECONDS)


def _whole_run(visitor: Visitor, sim: Sim[Any], samples: Samples) -> None:
    visitor.load_sim(sim.slug)
    visitor.wait_until_kept()
    run = visitor.probe("wholeRun")
    peak = renderer_bytes(visitor.browser, "VmHWM")
    samples.add(run_seconds=run["seconds"], run_rate=run["rate"], peak=peak)
    numbers = (readout.name for readout in sim.readouts if readout.style != "words")
    samples.ends.append({n: float(run["readouts"][n]) for n in numbers if run["readouts"].get(n)})


def _beside_convnetjs(visitor: Visitor, samples: Samples) -> None:
    """Each loop is measured after the compiler has seen it."""
    visitor.load_sim(DIGITS)
    visitor.wait_until_kept()
    ours = [visitor.in_worker(f"digit_steps_per_second({s})") for s in (1, 2)][-1]
    visitor.page.goto(f"{visitor.site}baselines/convnet.html")
    measure = "async seconds => (await rival).stepsPerSecond(seconds)"
    theirs = [visitor.page.evaluate(measure, s) for s in (1, 2)][-1]
    samples.add(ours=ours, theirs=theirs, ratio=ours / theirs)


def _later_visits(
    visitor: Visitor, sims: list[Sim[Any]], samples: dict[str, Samples], runs: int
) -> None:
    """One visitor goes from sim to sim. The last comes first too, so that each follows another."""
    visitor.load_sim(sims[-1].slug)
    visitor.wait_until_kept()
    first_bytes = _own_bytes(visitor.link, sims[-1].slug)
    for sim in sims:
        second = visitor.load_sim(sim.slug)
        later_bytes = (second["bytes"] or 0) - sum(second[part] or 0 for part in APART)
        samples[sim.slug].add(second_bytes=first_bytes if sim is sims[-1] else later_bytes)
        visitor.wait_until_kept()
        samples[sim.slug].add(memory=_memory_growth(visitor, sim))
        if sim.rows:
            _scaling(visitor, sim, samples[sim.slug], runs)
        if sim.slug == NETWORK:
            _top_speed(visitor, samples[sim.slug], runs)


def _own_bytes(link: Link, slug: str) -> int:
    return link.bytes_sent(f"{slug}/main.html") + link.bytes_sent(f"sim-{slug}")


def _memory_growth(visitor: Visitor, sim: Sim[Any]) -> float:
    """After 10,000 steps and at least 200 resets, over the memory after the first 1,000 steps."""
    steps = len(list(islice(Run.of(sim).playing(), 50)))
    rounds = math.ceil(1000 / steps) if steps else 20
    visitor.probe("rounds", rounds, steps)
    early = visitor.memory()
    visitor.probe("rounds", 9 * rounds, steps)
    return visitor.memory() / early


def _scaling(visitor: Visitor, sim: Sim[Any], samples: Samples, runs: int) -> None:
    def seconds(rows: int) -> list[float]:
        return list(visitor.in_worker(f"seconds_for_rows({sim.slug!r}, {rows})"))

    seconds(200)  # Loads the reader.
    pairs = [(seconds(200), seconds(2000)) for _ in range(runs)]
    reading, stepping = (median(many[i] / few[i] for few, many in pairs) for i in (0, 1))
    samples.add(reading=reading, stepping=stepping)


def _top_speed(visitor: Visitor, samples: Samples, runs: int) -> None:
    visitor.load_sim(NETWORK, ENDLESS_TRAINING)
    visitor.probe("epochsPerSecond", 1)  # Both loops are measured after the compiler has seen them.
    for _ in range(runs):
        bare = visitor.in_worker("bare_epochs_per_second(1)")
        samples.add(top_speed=visitor.probe("epochsPerSecond", 1.5) / bare)
