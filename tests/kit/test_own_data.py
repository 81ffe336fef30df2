"""Every sim that learns from rows, on a learner's own table."""

import json

import numpy as np
import pytest
from exports import assert_same_readouts, code_of_notebook, execute
from own_tables import HOSTILE, needs_of, spreadsheet
from packets import tell
from run_links import shared_of

from glassbox.checks.monkey import wander
from glassbox.checks.requiring import require_showable
from glassbox.engine.discovery import find_sims, load_sim
from glassbox.engine.host import Host
from glassbox.engine.wire import encoded
from glassbox.kit.events import Play, Set
from glassbox.openbox import export
from glassbox.openbox.services import service

ANIMATOR = "training-process-animator"
WITH_ROWS = [slug for slug in find_sims() if load_sim(slug).rows]
for_sims_with_rows = pytest.mark.parametrize("slug", WITH_ROWS)


def request(host, attachment=b"", **message):
    reply = tell(host, attachment, **message)
    assert "problem" not in reply
    return reply


def ask(host, name, content, **args):
    args = {"name": "mine.csv", "decimal_mark": "", **args}
    return request(host, content, do="ask", service="own_data", name=name, args=args)


def opened(sim, **query):
    host = Host(sim, service)
    request(host, do="open", query=query)
    return host


def on_table(sim, **table):
    """The sim after a file was dropped on it, with the suggested columns."""
    host, content = opened(sim), spreadsheet(needs_of(sim), **table)
    choice = ask(host, "preview", content)["answer"]
    reply = ask(host, "use", content, features=choice["features"], target=choice["target"])
    assert "refusal" not in reply
    return host


def assert_exported(host):
    names = execute(code_of_notebook(export.notebook(host)["text"]), paint=True)
    assert_same_readouts(names["readouts"], host.run.scene.readouts)
    return names


@for_sims_with_rows
def test_units_do_not_decide_the_outcome(sim):
    """Powers of two near 0.001 and 500,000, so that no rounding differs between the runs."""
    runs = [on_table(sim, scale=scale).run.steps(250) for scale in (2**-10, 1, 2**19)]
    for run in runs:
        require_showable(run, "250 steps")
    assert len({(run.state.status, run.now.log) for run in runs}) == 1
    shares = [readout.name for readout in sim.readouts if readout.style == "%"]
    small, usual, large = ([run.scene.readouts.get(name) for name in shares] for run in runs)
    assert small == usual == large


@pytest.mark.parametrize("scale", [0.001, 500_000])
@for_sims_with_rows
def test_the_main_plot_shows_the_rows_at_any_scale(sim, scale):
    if needs_of(sim).text:
        pytest.skip("Text has no scale.")
    run = on_table(sim, scale=scale).run
    axes = [axis for panel in run.scene.panels for axis in (panel.x, panel.y)]
    named = [axis for axis in axes if axis.label == run.settings.data.features[0]]
    assert named, "No axis has the name of the first feature"
    x = run.settings.data.X[:, 0]
    assert any(a.low <= x.min() and x.max() <= a.high < a.low + 5 * np.ptp(x) for a in named)


@pytest.mark.parametrize(("rows", "holdout"), [(2000, 0), (2500, 0.25), (0, 0), (0, 0.9)])
@for_sims_with_rows
@pytest.mark.full
def test_the_largest_and_smallest_tables(sim, rows, holdout):
    host = on_table(sim, rows=rows or needs_of(sim).fewest_rows)
    host.run = host.run.send(Set("holdout", holdout))
    data = host.run.settings.data
    assert len(data.y) + len(data.y_test) == min(rows, needs_of(sim).most_rows) or not rows
    require_showable(host.run, "the opening")
    host.run = host.run.steps(7)
    require_showable(host.run, "seven steps")
    assert_exported(host)


@for_sims_with_rows
def test_random_input_is_safe_on_an_own_table(sim):
    for command, run in wander(on_table(sim, scale=500_000, widest=True).run, seed=5, count=30):
        require_showable(run, command)


@for_sims_with_rows
def test_column_names_stay_text(sim):
    host = on_table(sim, names=HOSTILE)
    host.run = host.run.steps(7)
    assert host.run.settings.data.features[0] == HOSTILE[0]
    assert json.dumps(HOSTILE[0]).encode()[1:-1] in encoded(host.run.scene)
    assert assert_exported(host)["feature_names"][0].replace("\\$", "$") == HOSTILE[0]
    notebook = json.loads(export.notebook(host)["text"])
    prose = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    assert "<img" not in str(prose)
    assert "<img" not in str(host.free.query)


def test_the_preview_describes_columns_and_leaves_the_run_alone():
    host = opened(load_sim(ANIMATOR))
    before = host.run
    answer = ask(host, "preview", b"id;kind;x;y\n7;a;1,5;2\n8;b;;5\n9;a;3;4\n")["answer"]
    assert host.run is before
    assert (answer["rows"], answer["features"], answer["target"]) == (3, ["x"], "y")
    assert [c["type"] for c in answer["columns"]] == ["number", "text", "number", "number"]
    assert answer["columns"][2]["cells"] == ["1.5", "", "3"]
    assert answer["columns"][2]["missing"] == 1


@pytest.mark.parametrize("content", [b"", b"x,y\n1,2\n", b"x,y\n1,2\n2,oops\n3,4\n4,4\n5,6\n"])
def test_a_refused_table_leaves_the_current_one(content):
    host = on_table(load_sim(ANIMATOR))
    run, form = host.run, host.form
    assert ask(host, "use", content, features=["x"], target="y")["refusal"]
    assert (host.run, host.form) == (run, form)


def test_a_refusal_names_the_setting_that_would_take_the_table():
    content = ("a,b,price\n" + "".join(f"{n % 7},{n % 5},{n}0\n" for n in range(40))).encode()
    host = opened(load_sim("building-blocks"))
    refusal = ask(host, "use", content, features=["a", "b"], target="price")["refusal"]
    assert refusal.endswith("would work with Task set to Regression.")


def test_a_second_file_with_the_same_columns_replaces_the_first_and_keeps_the_settings():
    host = opened(load_sim(ANIMATOR), learning_rate="0.5", level="2")
    for slope in (2, 3):
        content = "x,y\n" + "".join(f"{x},{slope * x}\n" for x in range(8))
        ask(host, "use", content.encode(), features=["x"], target="y")
        data = host.run.settings.data
        assert data.y.tolist() == (slope * data.X[:, 0]).tolist()
    assert host.run.level is None
    assert host.run.send(Play()).scene.readouts["iteration"] == 1


def test_a_new_worker_gets_the_table_and_the_run_back():
    sim = load_sim(ANIMATOR)
    old = on_table(sim)
    old.run = old.run.steps(3)
    new = opened(sim)
    ask(new, "restore", spreadsheet(needs_of(sim)))
    log = [[{"kind": "Step"}, 3]]
    journal = {"level": 0, "values": old.run.opening.values, "rows": None, "log": log}
    journal |= {"texts": {}, "shared": False}
    request(new, do="resume", journal=journal)
    assert encoded(new.run.scene) == encoded(old.run.scene)


@for_sims_with_rows
def test_a_link_holds_only_the_columns_in_use_and_gives_the_same_run(sim):
    old, new = on_table(sim), opened(sim)
    old.run = old.run.steps(2)
    pack = {"service": "own_data", "name": "pack", "args": {"every_column": False}}
    content = request(old, do="ask", **pack)["answer"].encode()
    assert len(json.loads(content)[1]) == len(old.free.data.features) + bool(
        old.free.word("target")
    )
    ask(new, "restore", content, packed=True)
    request(new, do="link", run=shared_of(old.run))
    assert new.run.scene.readouts == old.run.scene.readouts
    assert encoded(new.run.scene.main) == encoded(old.run.scene.main)


@pytest.mark.parametrize(
    "columns",
    [
        [],
        [["a", "a", "number", [1.0], [], None], ["b", "b", "number", [1.0, 2.0], [], None]],
        [["a", "a", "text", [0, 2], ["x"], None]],
        [["a", "a", "number", ["1"], [], None]],
        [[7, "a", "number", [1.0], [], None]],
        [["\ue000b\ue001", "a", "number", [1.0], [], None]],
    ],
)
def test_a_links_damaged_table_is_refused(columns):
    content = json.dumps(["", columns]).encode()
    reply = ask(opened(load_sim(ANIMATOR)), "restore", content, packed=True)
    assert "not a run" in reply["refusal"]
