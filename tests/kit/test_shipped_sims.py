"""Every sim on the Python that the browser runs, with only the modules that it starts with."""

import json
import re
from pathlib import Path

import pytest
from kit import in_pyodide
from kit.tapes import command_of, packets_of, patched
from packets import unpacked

from glassbox.checks import code
from glassbox.checks.contract import CHECKS
from glassbox.publish.pages.opening import as_json
from glassbox.publish.runtime.shipped import ShippedPython

ALWAYS = {
    "random_input_is_safe",
    "extreme_settings_are_safe",
    "awkward_points_are_named_states",
    "levels_are_won_by_their_solutions",
}
THE_REST = {check.__name__ for check in CHECKS if check not in code.CHECKS} - ALWAYS


@pytest.fixture(scope="session")
def pruned():
    with ShippedPython(pruned=True, modules=[Path(in_pyodide.__file__)]) as python:
        yield python


@pytest.mark.parametrize(
    "names", [ALWAYS, pytest.param(THE_REST, marks=pytest.mark.full)], ids=["paths", "the rest"]
)
def test_the_contract_holds_with_no_pruned_module(pruned, sim, names):
    entries = sim.text.entries
    words = {"terms": entries.get("terms", {})} if names is ALWAYS else entries
    assert pruned.call("in_pyodide:run_checks", sim.slug, names, words) == "emscripten"


def defined(readouts):
    return {name: value for name, value in readouts.items() if value is not None}


def test_cpython_and_pyodide_agree_on_a_short_run(pruned, slug):
    commands = in_pyodide.script(slug)
    theirs = pruned.call("in_pyodide:scripted_readouts", slug, commands)
    ours = in_pyodide.scripted_readouts(slug, commands)
    for there, here in zip(theirs, ours, strict=True):
        assert defined(there) == {
            name: value if isinstance(value, str) else pytest.approx(value, rel=1e-6, abs=1e-9)
            for name, value in defined(here).items()
        }


@pytest.mark.parametrize("every_way", [False, pytest.param(True, marks=pytest.mark.full)])
def test_recorded_and_live_scenes_are_equal(pruned, dist, slug, every_way):
    (file,) = (dist / "sims" / slug).glob("recording-*")
    head, *packets = map(unpacked, packets_of(file))
    ways = [[(command_of(name), to) for name, to in leads.items()] for leads in head["ways"]]
    opening, _ = pruned.call("in_pyodide:replies", slug, [], {}, False)
    frames = [unpacked(opening)["patch"]]
    for packet in packets:
        frames.append(patched(frames[packet["parent"]], packet["patch"]))
    assert len(frames) > 1

    # A long run of steps would be replayed from its start for every one of them.
    short = (i for i, frame in enumerate(frames) if sum(n for _, n in frame["journal"]["log"]) < 4)
    journals = {index: frames[index]["journal"] for index in short if every_way}
    _, replies = pruned.call("in_pyodide:replies", slug, ways, journals, every_way)
    assert {0, *(target for _, target, _ in replies)} == set(range(len(frames)))
    for start, target, reply in replies:
        live, recorded = patched(frames[start], unpacked(reply)["patch"]), frames[target]
        log = live["journal"]["log"]
        if log and log[-1][0]["kind"] == "Set" and log[:-1] == recorded["journal"]["log"]:
            assert live["inputs"] == recorded["inputs"]  # A slide that ended where it began.
        else:
            assert live == recorded, (start, target)

    html = (dist / "sims" / slug / "main.html").read_text("utf-8")
    page = json.loads(re.search(r'<script id="page".*?>(.*?)</script>', html)[1])
    assert page["opening"] == as_json(opening, arrays := [])
    assert page["arrays"][: len(arrays)] == arrays
