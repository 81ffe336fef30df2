from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest
from contourpy import contour_generator
from packets import unpacked

from glassbox import kit
from glassbox.engine.wire import encoded
from glassbox.publish.figures import panel_svg
from glassbox.publish.palette import THEMES, palette

WORDS = """
[status]
done = { one = "{count} step gave {error}.", other = "{count} steps gave {error}." }
[hint]
done = "Again?"
[panels.map]
title = "Map"
description = "After {count} steps."
[tables.log]
title = "Log"
columns = { count = "Steps", error = "Error" }
"""


class Score(NamedTuple):
    count: int
    error: float | None


@pytest.fixture
def words(tmp_path):
    (tmp_path / "text.toml").write_text(WORDS)
    return kit.Text(str(tmp_path / "sim.py")).given(Score(1, 0.5))


def rows_in_classes(count):
    X, y = np.random.default_rng(0).normal(size=(60, 2)), np.arange(60) % count
    names = tuple("ABCDEFGHIJ"[:count])
    return kit.Dataset(X[:40], y[:40], X[40:], y[40:], ("a", "b"), "kind", names)


def test_a_history_stays_small_and_evenly_spaced():
    history = kit.History.of(Score(0, None), most=16)
    for step in range(1, 1000):
        history = history.then(Score(step, None))
        assert history.steps.tolist() == history.column("count").tolist()
        assert len(set(np.diff(history.steps[:-1]))) <= 1
        assert min(step, 8) < len(history.records) <= 17
    assert (history.first.count, history.before.count, history.now.count) == (0, 998, 999)
    assert not len(history.column("error"))


def test_pieces_of_a_scene_come_from_one_set_of_facts(words):
    assert words.moment("done") == {"status": "1 step gave 0.500.", "hint": "Again?"}
    assert words.given(count=2)("status.done") == "2 steps gave 0.500."
    assert words.table("log", [(1, 0.5)]).columns == ["Steps", "Error"]
    dots, crowd, axis = kit.Dots(0, 0), kit.Crowd("c", "C", 0, 0), kit.Axis(0, 1)
    panel = words.panel("map", axis, axis, [dots, None, (crowd, dots)], None)
    assert (panel.description, panel.marks, panel.crowds) == ("After 1 steps.", [dots] * 2, [crowd])


@pytest.mark.parametrize("theme", THEMES)
def test_ten_classes_each_look_their_own(words, theme):
    plane = kit.Plane.of(rows_in_classes(10))
    named = [dots for dots in plane.rows() if dots.name]
    colours = [palette(theme).marks[dots.color] for dots in named]
    assert len(set(colours)) == len(set(palette(theme).ramps["groups"])) == 10
    labels = np.arange(len(plane.points)) * 10 // len(plane.points)
    layers = plane.regions(labels), plane.rows(), plane.spotlight(59, "this one")
    assert b"this one" in panel_svg(words.panel("map", *plane.axes, *layers), 400, 300, theme)


def test_a_shade_lies_where_the_model_was_asked():
    plane = kit.Plane.of(rows_in_classes(2))
    high_up = plane.points[:, 1] > (plane.y.low + plane.y.high) / 2
    levels = plane.shades(high_up).shade.levels
    assert (levels[0].max(), levels[-1].min()) == (0, 255)


def test_a_boundary_is_the_contour_of_the_values():
    plane = kit.Plane.of(rows_in_classes(2))
    values = plane.picture(np.sin(3 * plane.points[:, 0]) * np.cos(2 * plane.points[:, 1]))
    drawn, true = (
        np.concatenate(contour_generator(z=z).lines(0.5))
        for z in (plane.boundary(values).values, values)
    )
    assert np.unique(drawn, axis=0).tolist() == np.unique(true, axis=0).tolist()


@pytest.mark.parametrize("count", [1, 2, 7, 50])
def test_cells_keep_apart_and_inside_their_panel(count):
    cells = kit.Cells.grid(count, captioned=True)
    x, y = cells.axes
    assert len(set(zip(cells.x, cells.y, strict=True))) == count
    assert x.low < cells.x.min() - 0.5 < cells.x.max() + 0.5 < x.high
    assert y.low < cells.y.min() - 0.5 < cells.y.max() + 0.5 < y.high
    assert (cells.x[0], cells.y[0]) == (cells.x.min(), cells.y.max())


def test_a_loop_counts_repeats_and_leaves_its_past_alone():
    def move(total, by):
        return total + by

    first = kit.Loop.of(int, "10").then(move, by=1)
    last = first.then(move, by=1).then(move, by=5)
    assert (first.now, last.now) == (11, 17)
    assert [call.times for call in first.calls] == [1, 1]
    assert [call.times for call in last.calls] == [1, 2, 1]


def test_numbers_that_are_not_finite_break_no_picture(words):
    wild = np.array([1.0, np.nan, np.inf, 3.0])
    assert kit.charts.axis_around("x", wild, margin=0.5) == kit.Axis(0, 4, "x")
    assert replace(kit.Axis(0, 2), high=np.nan) == kit.Axis(0, 1)
    y = kit.error_axis("error", wild, room=4)
    heat = kit.Heat(kit.Shade("wash", wild.reshape(2, 2)), (0, 1, 0, 1))
    panel = words.panel("map", kit.Axis(0, 3), y, heat, kit.curves(np.arange(4), wild, wild, at=1))
    assert unpacked(encoded(panel))["y"]["high"] == 4
    assert b"training" in panel_svg(panel, 400, 300, "light")
