"""A worker hands all its work on to a later one, and says when it should be replaced."""

from dataclasses import replace

import pytest
from packets import tell

from glassbox.checks.monkey import wander
from glassbox.engine.discovery import load_sim
from glassbox.engine.host import SWELLING_BYTES, Host
from glassbox.engine.wire import Packet, encoded
from glassbox.kit import Back, Hover, Step
from glassbox.ml import linear_regression as linear
from glassbox.openbox.editing.swap import install
from glassbox.openbox.exercise import original_source
from glassbox.openbox.services import service

ANIMATOR = load_sim("training-process-animator")
SOURCE = original_source(linear)


class Worker:
    def __init__(self, sim, **query):
        self.memory = 0
        self.host = Host(sim, service, checkpoints=True, memory=lambda: self.memory)
        self.tell(do="open", query=query)

    def tell(self, attachment=b"", **request):
        reply = tell(self.host, attachment, **request)
        if "frozen" in reply:
            *_, reply["frozen"] = reply["frozen"]
        return reply

    def send(self, *commands):
        return self.tell(do="send", commands=Packet().whole(commands))

    def wander(self, seed):
        steps = wander(self.host.run, seed=seed, count=8)
        self.send(*(command for command, _ in steps if not isinstance(command, Hover)))

    def run(self, source):
        args = {"sources": {linear.__name__: source}}
        return self.tell(do="ask", service="editing", name="run", args=args)

    @property
    def shown(self):
        return encoded(self.host._frame())

    def successor(self, frozen=None):
        later = Worker(self.host.sim)
        assert later.tell(frozen or self.tell(do="sleep")["frozen"], do="wake")["answer"]
        return later


@pytest.fixture(autouse=True)
def _original_code():
    yield
    install([])


def test_every_sim_wakes_in_its_tour_with_the_level_and_the_free_play_behind_it(sim):
    first = Worker(sim)
    first.wander(seed=11)
    first.tell(do="level", level=1)
    first.wander(seed=12)
    for move in ("open", "show", "finish", "next"):
        first.tell(do="tour", move=move)
    later = first.successor()
    assert later.shown == first.shown
    assert encoded(later.host.run.scene) == encoded(first.host.run.scene)
    back = {"do": "send", "commands": [{"kind": "Back"}]}
    for request in ({"do": "tour", "move": "back"}, {"do": "level", "level": 0}, back, back):
        for worker in (first, later):
            assert "patch" in worker.tell(**request)
        assert later.shown == first.shown


def test_back_goes_as_far_as_it_did():
    first = Worker(ANIMATOR, learning_rate="0.01")
    first.send(*[Step()] * 150)
    later = first.successor()
    later.send(*[Back()] * 150)
    assert later.host.run.scene.readouts["iteration"] == 0


def test_a_state_that_cannot_be_pickled_is_not_handed_on():
    def start(settings):
        state = ANIMATOR.start(settings)
        vars(state)["closure"] = lambda: None
        return state

    assert "frozen" not in Worker(replace(ANIMATOR, start=start)).tell(do="sleep")


def test_numbers_that_a_learners_code_may_have_made_are_not_handed_on():
    worker = Worker(ANIMATOR)
    assert "problem" in worker.run(f"{SOURCE}1 / 0")
    assert "frozen" in worker.tell(do="sleep")
    worker.send(Step())
    assert "frozen" not in worker.tell(do="sleep")


def test_a_worker_is_spent_once_the_code_that_swelled_it_has_failed():
    worker = Worker(ANIMATOR)
    worker.memory = 2 * SWELLING_BYTES  # A large table is none of the code's doing.
    worker.send(Step(), Step())
    assert "swollen" not in worker.run(f"{SOURCE}raise MemoryError")
    worker.memory *= 2
    reply = worker.run(f"{SOURCE}raise MemoryError")
    assert reply["spent"]
    assert reply["problem"]["line"] == SOURCE.count("\n") + 1
    assert worker.successor(reply["frozen"]).shown == worker.shown


def test_a_swollen_worker_stays_while_its_code_runs():
    worker = Worker(ANIMATOR)
    worker.memory = 2 * SWELLING_BYTES
    assert worker.run(f"{SOURCE}# Mine.").keys() & {"swollen", "spent"} == {"swollen"}
    assert "spent" not in worker.run(f"{SOURCE}1 / 0")
    reply = worker.run(f"{SOURCE}raise MemoryError")
    assert reply["spent"]
    assert "frozen" not in reply
    assert reply["problem"]["message"].endswith("back on the original code.")
