"""Back's budget in bytes, checkpoints, and replays in slices."""

import tracemalloc
from dataclasses import dataclass, replace

import numpy as np
import pytest
from packets import tell

from glassbox import kit
from glassbox.checks.monkey import wander
from glassbox.engine import checkpoints
from glassbox.engine.discovery import load_sim
from glassbox.engine.frame import frame_of
from glassbox.engine.host import Host
from glassbox.engine.wire import Packet, encoded
from glassbox.kit import Back, Drag, Run, Set, Step
from glassbox.kit.run import BACK_BYTES, BACK_LIMIT
from glassbox.ml import linear_regression as linear
from glassbox.openbox.editing.swap import install
from glassbox.openbox.exercise import original_source
from glassbox.openbox.services import service

ANIMATOR, CLUSTERS = load_sim("training-process-animator"), load_sim("magnetic-clusters")
MEGABYTE = 2**20


@dataclass(frozen=True, kw_only=True, eq=False)
class Holding(kit.State):
    shared: object
    own: object = None
    steps: int = 0


def holding(make, shared=None):
    """A sim whose every step makes something anew."""

    def update(state, event):
        return replace(state, own=make(), steps=state.steps + 1)

    scene = Run.of(ANIMATOR).scene
    return replace(
        ANIMATOR,
        start=lambda settings: Holding(settings=settings, shared=shared),
        update=update,
        view=lambda state: scene,
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda: np.ones(MEGABYTE, np.uint8),
        lambda: {"layers": [(np.ones(MEGABYTE, np.uint8)[:1],)]},
        lambda: (np.ones(MEGABYTE, np.uint8),) * 3,
    ],
    ids=["an array", "a view deep inside", "one array three times"],
)
def test_back_keeps_to_its_bytes_and_uses_them(make):
    sim = holding(make)
    tracemalloc.start()
    try:
        run = Run.of(sim).steps(60)
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert BACK_BYTES - 2 * MEGABYTE < held < BACK_BYTES + 2 * MEGABYTE
    presses = BACK_BYTES // MEGABYTE - 2
    assert run.send(*[Back()] * presses).state.steps == 60 - presses


def test_what_states_share_costs_nothing_and_one_back_is_always_there():
    shared = np.ones(2 * BACK_BYTES, np.uint8)
    assert len(Run.of(holding(lambda: shared[:9], shared)).steps(300).past) == BACK_LIMIT
    assert Run.of(holding(shared.copy)).steps(4).send(Back(), Back()).state.steps == 3


class Page:
    """Holds the checkpoint, as the shell does, and counts its worker's updates."""

    def __init__(self, sim, **query):
        def update(state, event):
            self.updates += 1
            return sim.update(state, event)

        self.sim, self.checkpoint = replace(sim, update=update), b""
        self.new_worker(query)

    def new_worker(self, query):
        self.host, self.updates = Host(self.sim, service, strict=True, checkpoints=True), 0
        self.tell(do="open", query=query)

    def tell(self, attachment=b"", **request):
        reply = tell(self.host, attachment, **request)
        if "checkpoint" in reply:
            *_, self.checkpoint = reply["checkpoint"]
        return reply["answer"]

    def send(self, *commands):
        self.tell(do="send", commands=Packet().whole(commands))
        return self.host.run

    def resume(self, **options):
        frame = frame_of(self.host.run, self.host.free, edited_code=False)
        self.new_worker(frame.query)
        journal = Packet().whole(frame.journal)
        return self.tell(self.checkpoint, do="resume", journal=journal, **options)


@pytest.fixture
def eager(monkeypatch):
    """A checkpoint after every request."""
    monkeypatch.setattr(checkpoints, "LEAST_SECONDS", 0)
    monkeypatch.setattr(checkpoints, "MOST_SHARE", float("inf"))
    monkeypatch.setattr(checkpoints, "BYTES_A_SECOND", float("inf"))
    yield
    install([])


def assert_alike(a, b):
    assert encoded(a.scene) == encoded(b.scene)
    assert (a.now.log, a.now.won, a.loss) == (b.now.log, b.now.won, b.loss)


@pytest.mark.parametrize("level", [0, 1])
def test_every_sim_goes_on_from_a_checkpoint_as_if_nothing_had_happened(eager, sim, level):
    page = Page(sim, level=str(level))
    commands = [
        c for c, _ in wander(page.host.run, seed=11, count=12) if not isinstance(c, kit.Hover)
    ]
    original = page.send(*commands, Step())
    page.resume()
    # A level's scene is set twice, for its settings and for its opening.
    assert page.updates <= (2 * len(original.level.prepare) if level else 0)
    assert_alike(page.host.run, original)
    # Typing that goes on in a new worker is a new entry in the log.
    for command, expected in wander(replace(original, before_last=None), seed=12, count=4):
        if isinstance(command, Back):
            break  # Less of Back is kept.
        assert_alike(page.send(command), expected)


def test_only_the_steps_since_the_checkpoint_are_replayed(eager):
    page = Page(ANIMATOR, learning_rate="0.01")
    page.send(*[Step()] * 100)
    held = page.checkpoint
    for commands, replayed in (([Step()] * 5, 5), ([Back()] * 15, 0), ([Back()] * 20, 70)):
        expected = page.send(*commands)
        page.checkpoint = held
        page.resume()
        assert page.updates == replayed
        assert_alike(page.host.run, expected)
        page.host.run = expected


def test_a_checkpoint_of_another_run_is_not_used(eager):
    page = Page(ANIMATOR)
    page.send(Step(), Step())
    held = page.checkpoint
    expected = page.send(Set("seed", 7), Step(), Step(), Step())
    page.checkpoint = held
    page.resume()
    assert_alike(page.host.run, expected)


def test_a_checkpoint_of_another_table_with_the_same_columns_is_not_used(eager):
    def load(slope, name, **args):
        table = "\n".join(["x,y", *(f"{x},{slope * x + x % 3}" for x in range(12))]).encode()
        page.tell(table, do="ask", service="own_data", name=name, args={"name": "t.csv", **args})

    page = Page(ANIMATOR)
    load(2, "use", features=["x"], target="y")
    page.send(Step())
    held = page.checkpoint
    load(5, "use", features=["x"], target="y")
    expected = page.send(Step(), Step())
    for checkpoint, replayed in ((page.checkpoint, 0), (held, 2)):
        page.new_worker({})
        load(5, "restore")
        journal = frame_of(expected, expected.settings, edited_code=False).journal
        page.tell(checkpoint, do="resume", journal=Packet().whole(journal))
        assert page.updates == replayed
        assert_alike(page.host.run, expected)


def test_the_original_code_never_goes_on_from_an_edited_codes_numbers(eager):
    page = Page(ANIMATOR)
    page.send(Step(), Step())
    wrong = original_source(linear).replace("grad_w = 2 / n", "grad_w = 1 / n")
    page.tell(do="ask", service="editing", name="run", args={"sources": {linear.__name__: wrong}})
    edited = encoded(page.send(*[Step()] * 5).scene)
    install([])
    page.resume()
    assert page.updates == 3
    assert_alike(page.host.run, Run.of(ANIMATOR).steps(5))
    assert encoded(page.host.run.scene) != edited


def test_a_state_with_a_closure_is_rebuilt_from_the_journal(eager):
    page = Page(holding(lambda: lambda: 0))
    page.send(*[Step()] * 7)
    page.resume()
    assert page.updates == page.host.run.state.steps == 7


def test_work_behind_back_and_behind_a_level_outlasts_the_worker():
    page = Page(CLUSTERS)
    first = page.send(Drag("magnets", 0, 0.5, 0.5))
    second = page.send(Set("noise", 0.3), Drag("magnets", 1, 0.2, 0.1))
    page.resume()
    assert_alike(page.host.run.send(Back(), Back()), first)
    page.tell(do="level", level=1)
    page.resume()
    page.resume()
    page.tell(do="level", level=0)
    assert_alike(page.host.run, second)
    assert_alike(page.send(Back(), Back()), first)


def test_a_replay_goes_in_slices_and_can_be_stopped():
    page = Page(ANIMATOR, learning_rate="0.01")
    page.host.run = whole = page.host.run.steps(2).send(Set("learning_rate", 0.02), Step())
    shares = [page.resume(seconds=0)]
    while shares[-1] is not None:
        shares.append(page.tell(do="replay", seconds=0, stop=False))
    assert shares == [0.25, 0.5, 0.75, None]
    assert_alike(page.host.run, whole)

    page.checkpoint = b""
    page.resume(seconds=0)
    assert page.tell(do="replay", seconds=0, stop=True) is None
    assert_alike(page.send(Step()), Run.of(ANIMATOR, learning_rate=0.01).steps(2))
