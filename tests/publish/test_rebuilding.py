"""What a build keeps for the next one must never show in the site."""

import os
import time
from dataclasses import replace

import pytest
from teacher import glassbox

from glassbox.checks.retracing import retracing
from glassbox.dev.bench.building import cache_without
from glassbox.engine.discovery import load_sim
from glassbox.kit import Run
from glassbox.publish.remembering import in_cache, one_build
from glassbox.publish.runtime import sources
from glassbox.publish.scaffold import write_new_sim
from glassbox.supplies import cache

ANSWERS = """from glassbox import kit
from .sim import SIM
def answers():
    scene = kit.Run.of(SIM).steps(2).scene
    return {"plot": scene.main[0], "status": scene.status}
"""
FROM_A_FILE = 'guess=float(kit.data_file(__file__, "first.txt").read_text()), values=values'
EDITS = {
    "code": ("sims/mine/algorithm.py", "guess + pull", "guess + 0.5 * pull"),
    "text": ("sims/mine/text.toml", "pulled the guess", "drew the guess"),
    "lesson": ("sims/mine/lesson.md", "Beat the machine", "Beat it"),
    "translation": ("translations/es/sims/mine/text.toml", "tiraron", "llevaron"),
    "data": ("sims/mine/on_demand/first.txt", "2", "3"),
}


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def files_of(site):
    files = (path for path in site.rglob("*") if path.is_file())
    return {str(path.relative_to(site)): cache.digest(path.read_bytes()) for path in files}


@pytest.fixture
def course(tmp_path):
    """A teacher's sim with a figure, a data file and a translation."""
    sim = write_new_sim(tmp_path, "mine")
    (tmp_path / "glassbox.toml").write_text('sims = ["mine"]')
    (sim / "answers.py").write_text(ANSWERS)
    edit(sim / "lesson.md", "At the mean,", "{{ figure(plot) }}\n\n{{ status }} At the mean,")
    edit(sim / "sim.py", "values=values", FROM_A_FILE)
    spanish = (
        '[status]\nrunning = "Los [[miss|fallos]] tiraron a <orange>{guess}</orange>: {error}."'
    )
    for name, text in (("data", "2"), ("translation", spanish)):
        path = tmp_path / EDITS[name][0]
        path.parent.mkdir(parents=True)
        path.write_text(text, "utf-8")
    return tmp_path


@pytest.mark.full
def test_after_each_kind_of_edit_a_rebuild_equals_a_clean_build(course, monkeypatch):
    def built(out):
        done = glassbox(course, "build", f"--out={out}")
        assert done.returncode == 0, done.stderr
        return files_of(course / out)

    before = built("dist")
    for kind, (name, old, new) in EDITS.items():
        edit(course / name, old, new)
        after = built("dist")
        with monkeypatch.context() as clean:
            empty = cache_without(("figures", "results"), course / f"cache-{kind}")
            clean.setenv("GLASSBOX_CACHE", str(empty))
            assert after == built(f"clean-{kind}"), kind
        assert after != before, kind
        before = after

    edit(course / "sims/mine/text.toml", "has an error of {error}", "has an error of {eror}")
    for _ in range(2):  # A fault is not remembered as a pass.
        assert "eror" in glassbox(course, "build").stderr
    assert files_of(course / "dist") == before


def test_a_file_that_is_saved_during_a_build_waits_for_the_next(tmp_path):
    found = {"sim.py": tmp_path / "sim.py"}
    found["sim.py"].write_text("first")
    with one_build():
        first = sources.read(found)
        found["sim.py"].write_text("second")
        assert sources.read(found) == first
    assert sources.read(found) == {"sim.py": b"second"}


def test_a_result_is_cached_by_its_arguments_and_its_function_s_file(tmp_path, monkeypatch):
    monkeypatch.setenv("GLASSBOX_CACHE", str(tmp_path))
    calls, path = [], tmp_path / "module.py"
    for factor in (2, 2, 3):
        path.write_text(f"def times(x):\n    calls.append(x)\n    return {factor} * x")
        exec(compile(path.read_text(), path, "exec"), names := {"calls": calls})
        assert [in_cache(names["times"])(x) for x in (1, 5)] == [factor, 5 * factor]
    assert calls == [1, 5, 1, 5]


def test_steps_that_are_retraced_are_taken_once():
    sim, events = load_sim("training-process-animator"), []

    def update(state, event):
        events.append(event)
        return sim.update(state, event)

    opening = Run.of(retracing(replace(sim, update=update)))
    assert opening.steps(2).steps(3).scene.readouts == Run.of(sim).steps(5).scene.readouts
    assert opening.steps(6).scene.readouts == Run.of(sim).steps(6).scene.readouts
    assert len(events) == 6


@pytest.mark.parametrize(("most", "left"), [(50_000, "abcde"), (30_000, "ade"), (0, "ae")])
def test_the_cache_drops_what_was_used_longest_ago(tmp_path, monkeypatch, most, left):
    monkeypatch.setenv("GLASSBOX_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "MOST_BYTES", most)

    def entry(name, days_ago):
        path = cache.cached(name, lambda path: path.write_bytes(bytes(10_000)))
        os.utime(path, (time.time() - days_ago * 86_400,) * 2)
        return path

    ages = {"a": 9, "b": 8, "c": 7, "d": 6, "e": 0}
    entries = {name: entry(f"figures/{name * 16}", age) for name, age in ages.items()}
    spared = [entry(f"numpy-{'f' * 16}", 99), entry("figures/mine.png", 99)]
    cache.cached(f"figures/{'a' * 16}", pytest.fail)
    cache.prune()
    assert "".join(name for name, path in entries.items() if path.exists()) == left
    assert all(path.exists() for path in spared)
