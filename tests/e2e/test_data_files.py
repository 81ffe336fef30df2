"""A sim's data files: fetched when first read, kept offline, and retried after a failure."""

import json
import subprocess
import sys

import numpy as np
import pytest
from e2e.driver import SimPage
from e2e.obstacles import Obstacle, serve_behind
from playwright.sync_api import expect

from glassbox.dev.pages import Link, serve_as_pages
from glassbox.publish.scaffold import write_new_sim

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("data files")]

SLUG = "stretchy-rope"  # The driver loads a sim by name, so this one takes a built-in's place.
READS = """
from pathlib import Path
import numpy as np

assert Path(__file__).with_name("small.txt").read_text() == "beside the source"
assert np.load(kit.data_file(__file__, "weights.npz"))["w"].sum() == 45
PETS = kit.Tabled(kit.csv_table(__file__, "pets.csv"), ("legs", "mass"), "kind")
PENGUINS ="""
FAILED = "A data file did not download"


def glassbox(course, *arguments):
    command = [
        sys.executable,
        "-c",
        "import sys, glassbox.cli as c; sys.exit(c.main(sys.argv[1:]))",
    ]
    done = subprocess.run([*command, *arguments], cwd=course, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    folder = write_new_sim(course, SLUG, "classifier")
    source = (folder / "sim.py").read_text("utf-8").replace("PENGUINS =", READS)
    (folder / "sim.py").write_text(source.replace("PENGUINS}", 'PENGUINS, "pets": PETS}'), "utf-8")
    with (folder / "text.toml").open("a") as words:
        words.write('\n[settings.dataset.options]\npets = "Simulated pets"\n')
    (folder / "small.txt").write_text("beside the source")
    (folder / "grades.xlsx").write_text("private")
    (folder / "on_demand").mkdir()
    np.savez_compressed(folder / "on_demand/weights.npz", w=np.arange(10))
    pets = (f"{2 + i % 2 * 2},{i % 7},{['hen', 'cat'][i % 5 % 2]}" for i in range(40))
    (folder / "on_demand/pets.csv").write_text("\n".join(["legs,mass,kind", *pets]))
    assert "grades.xlsx" in glassbox(course, "build", "--only", SLUG, "--language=en").stderr
    return course


def test_files_come_when_read_survive_a_failure_and_stay_offline(course, new_page):
    link, page = Link(cut_off="runtime/file-"), new_page()

    def fetched():
        return {path for path, _ in link.sent if path.startswith("runtime/file-")}

    with serve_as_pages(course / "dist", link) as site:
        sim = SimPage(page, SLUG).open(site, ready=False)
        expect(sim.root).to_have_attribute("data-state", "error")
        assert FAILED in sim.notices
        link.cut_off = ""
        sim.button("Retry").click()
        expect(sim.root).to_have_attribute("data-state", "ready")
        before = sim.press("Step").readouts
        assert len(fetched()) == 1

        link.cut_off = "runtime/file-"
        assert sim.set("dataset", "pets").readouts == before
        assert FAILED in sim.notices
        link.cut_off = ""
        pets = sim.press("Retry", "Step").readouts
        assert not sim.notices
        arguments = "run", SLUG, "--set", "dataset=pets", "--steps", "1", "--json"
        assert pets == json.loads(glassbox(course, *arguments).stdout)["readouts"] != before
        assert len(fetched()) == 2
        assert link.bytes_sent("runtime/library-") == 0

        for path in (*fetched(), f"sims/{SLUG}/main.html"):
            while not page.evaluate("async url => !!await caches.match(url)", site + path):
                assert page.evaluate("performance.now()") < 300_000
                page.wait_for_timeout(50)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        link.down = True
        assert sim.open(site, "?dataset=pets").press("Step").readouts == pets


def test_a_filter_that_blocks_a_file_is_named(course, new_page):
    obstacle = Obstacle(status=403)
    with serve_behind(obstacle, course / "dist") as site:
        sim = SimPage(new_page(), SLUG).open(site)
        obstacle.path = "runtime/file-"
        assert "a filter may be blocking" in sim.set("dataset", "pets").notices
        obstacle.path = ""
        assert not sim.press("Retry").notices
