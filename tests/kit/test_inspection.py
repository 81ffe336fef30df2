"""What the page could not show is refused, and nothing that it can."""

from dataclasses import replace

import numpy as np
import pytest

from glassbox import kit
from glassbox.checks.inspection import MistakeError, inspected
from glassbox.checks.monkey import wander
from glassbox.checks.requiring import entries

AXIS = kit.Axis(0, 1)
SQUARE = (0, 1, 0, 1)


def panel(*marks, **fields):
    usual = {"id": "p", "title": "T", "description": "D", "x": AXIS, "y": AXIS, "marks": marks}
    return kit.Panel(**usual | fields)


def drawn(*marks, **fields):
    return {"main": [panel(*marks, **fields)]}


def tabbed(*blocks):
    return {"tabs": [kit.Tab("t", "T", blocks)]}


def show(fields):
    scene = kit.Scene(main=[panel()], readouts={}, status="S", hint="H")
    sim = kit.Sim(
        text=kit.Text(kit.__file__),
        start=lambda settings: kit.State(settings=settings),
        update=lambda state, event: state,
        view=lambda state: replace(scene, **fields),
        settings=(),
        readouts=(kit.Readout("n"),),
    )
    return kit.Run.of(inspected(sim)).scene


REFUSED = {
    "readout n is 'high', but needs a number": {"readouts": {"n": "high"}},
    "readout n is '0.5'": {"readouts": {"n": "0.5"}},
    "readout n is True": {"readouts": {"n": np.True_}},
    "readout n is an array": {"readouts": {"n": np.ones(1)}},
    "main in Scene holds a Note, but needs a Panel": {"main": [kit.Note("N")]},
    "main in Scene needs a Panel": {"main": []},
    "chart in Scene is a Table": {"chart": kit.Table("T", [], [])},
    "status in Scene is 3, but needs text": {"status": 3},
    "actions in Scene holds None": {"actions": [None]},
    "tabs in Scene holds a Note": {"tabs": [kit.Note("N")]},
    "blocks in Tab holds a Button": tabbed(kit.Button("b", "B")),
    "blocks in Tab holds 'words'": {"tabs": [kit.Tab("t", "T", lambda: ["words"])]},
    "rows in Table is an array": tabbed(kit.Table("T", ["a"], np.ones((2, 1)))),
    "columns in Table holds 1": tabbed(kit.Table("T", [1], [])),
    "label in Button is 1": {"actions": [kit.Button("b", 1)]},
    "marks in Panel holds a list": drawn([kit.Dots(0, 0)]),
    "marks in Panel holds a Crowd": drawn(kit.Crowd("c", "C", 0, 0)),
    "x in Panel is a tuple, but needs an Axis": drawn(x=(0, 1)),
    "x in Dots holds 'cat'": drawn(kit.Dots(["cat"], 0)),
    "color in Dots is a list": drawn(kit.Dots(0, 0, color=["blue"])),
    "color in Dots is None": drawn(kit.Dots(0, 0, color=None)),
    "hollow in Dots is an array": drawn(kit.Dots([0, 1], 0, hollow=np.array([True, False]))),
    "y in Line holds a list": drawn(kit.Line([0, 1], [[0, 1], [1, 0]])),
    "text in Labels holds 1": drawn(kit.Labels(0, 0, [1])),
    "text in Boxes is 'word'": drawn(kit.Boxes(0, 0, 1, 1, text="word")),
    "shade in Heat is an array": drawn(kit.Heat(np.ones((2, 2)), SQUARE)),
    "shade in Heat has the shape": drawn(kit.Heat(kit.Shade("wash", np.ones(4)), SQUARE)),
    "extent in Contours is a tuple": drawn(kit.Contours(np.eye(2), 0.5, (0, 1))),
    "text in Tokens is 'abc'": drawn(tokens=kit.Tokens("abc")),
    "ramp in Shade is 'hot'": drawn(kit.Dots(0, 0, color=kit.Shade("hot", 1))),
}


@pytest.mark.parametrize("complaint", REFUSED)
def test_a_wrong_type_is_refused_by_name(complaint):
    with pytest.raises(MistakeError, match=complaint):
        show(REFUSED[complaint])


@pytest.mark.parametrize(
    "fields",
    [
        {"readouts": {"n": np.array(2)}, "chart": False, "function": None},
        {"readouts": {"n": np.float32(2)}, "actions": [kit.Button(1, "B", enabled=2)]},
        drawn(kit.Dots(range(2), [np.int64(1), None], hollow=np.True_, name=None)),
        drawn(kit.Dots(["0.5"], np.array([True])), kit.Line([0, 1], np.eye(2))),
        drawn(kit.Contours(np.eye(2), [0.5], np.array(SQUARE), color=kit.Shade("fit", 1))),
        drawn(kit.Boxes(0, 0, 1, 1, text="A"), kit.Labels([0, 1], 0, [np.str_("a"), None])),
        drawn(crowds=[kit.Crowd("c", "C", 0, 0, names=[1], selected=np.int64(0))]),
        drawn(tokens=kit.Tokens(["a", "b"], underlined=np.arange(2), links=kit.Links(0, [1]))),
        tabbed(kit.Table("T", ["a", "b"], [np.ones(2), ("a", None)])),
    ],
)
def test_what_the_page_can_show_is_let_through(fields):
    show(fields)


def test_a_built_in_sim_is_let_through(sim):
    for entry in entries(inspected(sim)):
        assert all(run.scene for _, run in wander(entry, seed=8, count=6))
