import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packets import tell
from run_links import opened, shared_of

from glassbox.checks.monkey import wander
from glassbox.engine.discovery import load_sim
from glassbox.engine.host import Host
from glassbox.engine.wire import Packet, encoded
from glassbox.kit import Back, Press, Reset, Run, Step, Type
from glassbox.openbox.services import service
from glassbox.words.markup import plain

ROPE = load_sim("stretchy-rope")
RELEASED = json.loads((Path(__file__).parents[1] / "released/links.json").read_text("utf-8"))


def following(sim, shared, table=b"", **options):
    host = Host(sim, service)
    tell(host, do="open", query={})
    if table:
        tell(host, table, do="ask", service="own_data", name="restore", args=shared["table"])
    return host, tell(host, do="link", run=shared, **options)


def test_a_link_gives_the_same_picture(sim):
    *_, (_, run) = wander(Run.of(sim), seed=16, count=12)
    run = run.send(replace(run.now.hover, index=None)) if run.now.hover else run
    host, reply = following(sim, shared_of(run))
    assert "patch" in reply
    assert encoded(host.run.scene) == encoded(run.scene)


@pytest.mark.full
def test_the_link_to_each_levels_solution_wins(sim):
    for number, level in enumerate(sim.levels, start=1):
        run = Run.of_level(sim, number).send(*level.solution)
        host, _ = following(sim, shared_of(run))
        assert host.run.now.won and host.shared, level.name


@pytest.mark.parametrize("case", RELEASED, ids=[case["sim"] for case in RELEASED])
def test_a_released_link_opens_as_it_did(case):
    host, _ = following(load_sim(case["sim"]), *opened(case["token"]))
    readouts = {
        k: plain(v) if isinstance(v, str) else v for k, v in host.run.scene.readouts.items()
    }
    assert {name: readouts[name] for name in case["readouts"]} == pytest.approx(
        case["readouts"], rel=1e-3, abs=1e-6
    )
    assert host.run.now.won == case["won"]


def test_a_shared_run_stays_so_until_its_level_is_entered_afresh():
    host, _ = following(ROPE, shared_of(Run.of_level(ROPE, 1).steps(2)))
    for command in (Step(), Reset(), Back()):
        tell(host, do="send", commands=[Packet().whole(command)])
        assert host._shown.journal.shared
    tell(host, do="level", level=1)
    assert not host._shown.journal.shared


def test_only_what_the_learner_typed_counts_as_their_text(sim):
    for run in (Run.of(sim), *(Run.of_level(sim, n + 1) for n in range(len(sim.levels)))):
        assert not run.was_typed_in
    for box in sim.boxes:
        run = Run.of(sim).send(Type(box.name, "12345"))
        assert run.was_typed_in == (run.settings.text(box.name) == "12345")
        assert run.send(Reset()).was_typed_in == run.was_typed_in


def drag(**changes):
    event = {"kind": "Drag", "crowd": "ends", "index": 0, "x": 1, "y": 2.5, "done": True}
    return {"log": [[event | changes, 1]]}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"sim": "maze-runner"}, "another sim, “maze-runner”"),
        ({"level": "gone"}, "no level called “gone”"),
        ({"level": "twang", "values": {"error": "absolute"}}, "This level fixes error"),
        ({"values": {"seed": -1}}, "seed must be from"),
        ({"values": {"code": "print(1)"}}, "no setting called “code”"),
        ({"values": {"dataset": "own"}}, "dataset must be one of"),
        ({"log": [[{"kind": "Step", "unit": ""}, 10**9]]}, "more than 1,000,000 steps"),
        ({"log": [[{"kind": "Step", "unit": "aeon"}, 1]]}, "not a run"),
        ({"log": [[{"kind": "Step", "unit": ""}, -1]]}, "not a run"),
        ({"log": [[{"kind": "Play"}, 1]]}, "not a run"),
        ({"texts": {"no_box": "a"}}, "not a run"),
        ({"rows": [[["a"]], [1]]}, "not a run"),
        (drag(x=None), "not a run"),
        (drag(x=float("nan")), "not a run"),
        (drag(index=-1), "not a run"),
        (drag(extra=1), "not a run"),
    ],
)
def test_a_run_that_no_page_could_write_is_refused_with_the_cause(change, cause):
    host, reply = following(ROPE, {"sim": ROPE.slug, "level": ""} | change)
    assert cause in reply["refusal"]
    assert not host.shared
    assert encoded(host.run.scene) == encoded(Run.of(ROPE).scene)


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("kind"), inner),
)


@given(st.sampled_from(["sim", "level", "values", "rows", "texts", "log"]), ANY_JSON)
def test_any_part_may_be_anything(part, value):
    host, reply = following(ROPE, shared_of(Run.of(ROPE).send(Press("outlier"))) | {part: value})
    assert "problem" not in reply
    assert "patch" in tell(host, do="send", commands=[{"kind": "Step"}])


def test_a_long_link_replays_in_slices_that_can_be_stopped():
    host, reply = following(ROPE, shared_of(Run.of(ROPE).steps(10)), seconds=0)
    assert reply["answer"] == 0.1
    tell(host, do="replay", seconds=0, stop=True)
    assert host.run.now.log == ((Step("step"), 1),)
