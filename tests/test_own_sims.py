"""A teacher's own sims: the starters, their mistakes, and their place among the built-in ones."""

import subprocess
import sys

import numpy as np
import pytest
from own_tables import spreadsheet
from sklearn.neighbors import NearestCentroid
from teacher import assert_export_repeats_a_run, assert_passes_check, ending, glassbox

from glassbox.kit import Needs
from glassbox.publish.scaffold import write_new_sim

ROPE = "stretchy-rope"


@pytest.mark.parametrize(
    ("kind", "lines", "status"), [("plain", 80, "converged"), ("classifier", 100, "finished")]
)
def test_a_new_sim_is_small_works_and_keeps_the_contract(tmp_path, kind, lines, status):
    assert glassbox(tmp_path, "new", "my-sim", "--kind", kind).returncode == 0
    sources = (tmp_path / "sims/my_sim").glob("*.py")
    assert sum(len(file.read_text("utf-8").splitlines()) for file in sources) < lines
    assert ending(tmp_path, "my-sim")["status"] == status
    assert_passes_check(tmp_path)


def test_new_refuses_what_it_cannot_write(tmp_path):
    assert "cannot name" in glassbox(tmp_path, "new", "../up").stderr
    (tmp_path / "sims").write_text("mine")
    assert glassbox(tmp_path, "new", "my-sim").stderr.startswith(f"{tmp_path / 'sims'} is a file")
    (tmp_path / "sims").unlink()
    write_new_sim(tmp_path, "my-sim")
    assert "already" in glassbox(tmp_path, "new", "my-sim").stderr


@pytest.mark.parametrize(
    "options", [[], ["--set=features=bill_length_mm,bill_depth_mm"], ["--data=own.csv"]]
)
def test_the_classifier_ends_where_scikit_learns_does(tmp_path, options):
    write_new_sim(tmp_path, "my-sim", "classifier")
    (tmp_path / "own.csv").write_bytes(spreadsheet(Needs("classes", (2, 2))))
    result = ending(tmp_path, "my-sim", *options)
    train, test = result["data"]["train"], result["data"]["test"]
    spread = np.std(train["X"], axis=0)
    model = NearestCentroid().fit(train["X"] / spread, train["y"])
    assert result["readouts"]["test"] == pytest.approx(model.score(test["X"] / spread, test["y"]))


@pytest.mark.parametrize("kept", ["flipper_length_mm", "bill_depth_mm"])
def test_the_classifiers_hint_works_whichever_feature_is_kept(tmp_path, kept):
    write_new_sim(tmp_path, "my-sim", "classifier")
    for features in (f"bill_length_mm,{kept}", f"{kept},bill_length_mm"):
        assert ending(tmp_path, "my-sim", f"--set=features={features}")["readouts"]["test"] >= 0.9


def test_the_classifier_exports_its_run_and_needs_no_test_rows(tmp_path):
    write_new_sim(tmp_path, "my-sim", "classifier")
    assert_export_repeats_a_run(tmp_path, "my-sim")
    assert "too few" in glassbox(tmp_path, "run", "my-sim", "--set=holdout=0", "--to-end").stdout


def test_a_sim_saved_by_a_windows_editor_works(tmp_path):
    for file in write_new_sim(tmp_path, "my-sim").glob("*.*"):
        file.write_text(file.read_text("utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert_passes_check(tmp_path)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("sim.py", "uniform(4, 9, 12)", "uniform(4, 9 12)"),
        ("sim.py", '"panels.misses.x"', '"panels.mises.x"'),
        ("algorithm.py", "values - guess) ** 2", "value - guess) ** 2"),
        ("text.toml", 'x = "Value"', "x = Value"),
        ("text.toml", "[[miss]]", "[[mis]]"),
        ("text.toml", "[settings.pull]\nlabel", "[settings.pull]\nlable"),
        ("text.toml", "topic", "topik"),
        ("text.toml", '"Value"', '"Größe"'),
        ("sim.py", '13], color="orange")', '13], color="crimson")'),
        ("sim.py", "Dots(values, rows)", "Dots(values, rows[1:])"),
        ("sim.py", "default=0.2", "default=5"),
        ("sim.py", 'units=("step",)', 'units=("step")'),
        ("sim.py", "main=[plot]", "main=plot"),
        ("sim.py", "main=[plot]", 'main=[plot, kit.Note("Look")]'),
        ("sim.py", '"error": error', '"error": "small"'),
        ("sim.py", "dots, knob)", "dots, knob, kit.Dots(1, 1, size='big'))"),
    ],
)
def test_a_mistake_stops_the_build_with_its_file_and_line(tmp_path, file, old, new):
    path = write_new_sim(tmp_path, "my-sim") / file
    source = path.read_text("utf-8")
    path.write_text(source.replace(old, new), encoding="cp1252")
    done = glassbox(tmp_path, "build", "--only", "my-sim")
    assert done.returncode == 1
    line = source[: source.index(old)].count("\n") + 1
    assert done.stderr.startswith(f"{path}:{line}: ")


@pytest.mark.parametrize("has_init", [True, False])
def test_an_own_sim_takes_the_place_of_a_built_in_one(tmp_path, has_init):
    notice = f"takes the place of the built-in sim {ROPE}"
    assert notice in glassbox(tmp_path, "new", ROPE).stderr
    if not has_init:
        (tmp_path / "sims/stretchy_rope/__init__.py").unlink()
    assert list(ending(tmp_path, ROPE)["readouts"]) == ["guess", "error"]
    checked = glassbox(tmp_path, "check")
    assert (checked.returncode, checked.stderr.count(notice)) == (0, 1)


def test_a_folder_that_is_no_sim_replaces_nothing(tmp_path):
    (tmp_path / "sims/stretchy_rope").mkdir(parents=True)
    (tmp_path / "sims/stretchy_rope/__init__.py").touch()
    done = glassbox(tmp_path, "run", ROPE)
    assert (done.returncode, done.stderr) == (0, "")


def test_it_replaces_one_that_was_imported_already(tmp_path):
    write_new_sim(tmp_path, ROPE)
    code = f"""
from pathlib import Path
from glassbox.engine.discovery import load_sim
from glassbox.publish.project import open_project
load_sim("{ROPE}")
open_project(Path.cwd())
assert load_sim("{ROPE}").text.folder.is_relative_to(Path.cwd())
"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
