"""What a tour lets through, and that the contract catches a faulty one."""

import json
from dataclasses import replace

import numpy as np
import pytest
from touring import at

from glassbox import kit
from glassbox.checks import tours
from glassbox.checks.requiring import ContractError
from glassbox.engine.discovery import load_sim
from glassbox.engine.host import Host
from glassbox.engine.tour_frame import tour_frame
from glassbox.engine.touring import MARKER, Move
from glassbox.words.markup import plain

SIM = load_sim("training-process-animator")


def shown(touring):
    return tour_frame(touring, SIM.form.read({}))


def test_only_what_has_been_met_is_in_the_frame():
    first, later = shown(at(SIM, "penguins")), shown(at(SIM, "rate"))
    assert [panel.id for panel in first.scene.main] == ["fit"]
    assert {mark.part for mark in first.scene.main[0].marks} == {"", "rows"}
    assert not (first.inputs or first.scene.readouts or first.scene.tabs or first.scene.chart)
    assert [panel.id for panel in later.scene.main] == ["fit", "errors"]
    assert [entry.name for entry in later.inputs] == ["learning_rate"]


def test_an_open_guess_lets_nothing_run_and_gives_no_answer():
    asking = at(SIM, "floor")
    assert asking.send(kit.Step(), kit.Play(), kit.Set("seed", 2), Move("next")) is asking
    assert shown(asking).tour.answer == shown(asking.send(Move("guess", "zero"))).tour.answer == ""


@pytest.mark.parametrize(("mass", "mistake"), [(6, "high"), (4, ""), (2, "low")])
def test_a_marker_is_judged_by_the_run(mass, mistake):
    end = at(SIM, "shrinking").send(kit.Drag(MARKER, 0, 180, mass), Move("guess"), Move("finish"))
    data = end.run.settings.data
    slope, intercept = np.polyfit(data.X[:, 0], data.y, 1)
    assert end.answer == pytest.approx((220, (slope * 220 + intercept) * (1 - 0.8**6)))
    assert (end.guess, end.mistake) == ((220, mass), mistake)


def test_a_run_that_ends_short_of_the_task_offers_another_try():
    entry = at(SIM, "rate")
    stuck = entry.send(kit.Set("learning_rate", 1.1), *[kit.Step()] * 60)
    assert stuck.stage == "stuck"
    assert "did not get there" in plain(shown(stuck).scene.status)
    assert stuck.send(Move("again")) is entry
    assert stuck.send(Move("show"), Move("finish")).stage == "done"


def test_going_back_opens_the_beat_as_it_was_left():
    left = at(SIM, "step").send(kit.Step(), kit.Step())
    assert left.send(Move("next"), Move("back")) is left


def test_a_task_that_was_done_once_stays_done():
    done = at(SIM, "rate").send(kit.Set("learning_rate", 0.49), kit.Step())
    spoilt = done.send(kit.Set("learning_rate", 1.1), *[kit.Step()] * 30)
    assert (done.stage, spoilt.stage) == ("done", "task")
    assert "It is there" not in plain(shown(spoilt).scene.status)
    assert spoilt.send(Move("next")).beat.name == "reckless"


def test_handwork_in_free_play_waits_behind_the_tour():
    host = Host(load_sim("magnetic-clusters"), strict=True)
    host.handle(json.dumps({"do": "open", "query": {}}))
    crowd = next(c for c in host.run.scene.main[0].crowds if c.drag == "xy")
    host.run = mine = host.run.send(kit.Drag(crowd.id, 0, 1, 1))
    for request in ({"do": "tour", "move": "open"}, {"do": "level", "level": 0}):
        host.handle(json.dumps(request))
    assert host.run is mine
    assert host.touring is None


@pytest.mark.parametrize(
    ("name", "change", "complaint"),
    [
        ("error", {"controls": ("step", "play")}, "more than one thing"),
        ("step", {"controls": ("setting:learning_rate",)}, "offers no control"),
        ("error", {"solution": (kit.Step(),)}, "not done by its solution"),
        ("step", {"done": lambda *_: True}, "done as it begins"),
        ("floor", {"per_second": 1}, "takes over 12 seconds"),
        ("floor", {"guess": kit.Choose(lambda *_: "other")}, "is not a choice"),
        ("rate", {"controls": ("step",), "solution": [kit.Step()] * 14}, "word:learning rate"),
    ],
)
def test_the_contract_catches(name, change, complaint):
    beats = [replace(beat, **change) if beat.name == name else beat for beat in SIM.tour.beats]
    faulty = replace(SIM, tour=replace(SIM.tour, beats=beats))
    with pytest.raises(ContractError, match=complaint):
        [check(faulty) for check in tours.CHECKS]


@pytest.mark.parametrize(
    ("view", "error", "complaint"),
    [(None, ContractError, "3 panels"), (SIM.tour.view, LookupError, "no panel 'path'")],
)
def test_a_third_panel_or_an_unknown_one_is_named(view, error, complaint):
    *beats, last = SIM.tour.beats
    tour = replace(SIM.tour, beats=[*beats, replace(last, brings=("panel:path",))], view=view)
    with pytest.raises(error, match=complaint):
        tours.a_tour_can_be_finished_from_anywhere(replace(SIM, tour=tour))
