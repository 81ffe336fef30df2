"""What ships with a sim, what stays private, and when a cached result goes stale."""

import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

import glassbox.sims
from glassbox.engine.discovery import find_sims
from glassbox.publish.pages.sim_page import RECORD
from glassbox.publish.runtime import sources
from glassbox.publish.runtime.fingerprint import fingerprint
from glassbox.supplies.data_files import DATA_FILES

FILES = {
    "sim.py": "from glassbox import kit\nfrom . import model\nfrom ..shared import helper",
    "model.py": "def later():\n    from glassbox.ml import first\n    kit.packaged('poem.txt')",
    "answers.py": "import glassbox.ml.k_means",
    "text.toml": "",
    "lesson.md": "",
    "notebook.md": "",
    "small.csv": "",
    "on_demand/digits.npz": "",
    "on_demand/texts/moby.txt": "",
    "../shared.py": "helper = 1",
}
PRIVATE = [
    "grades.xlsx",
    "on_demand/grades.xlsx",
    "on_demand/texts/moby.txt~",
    "photo.png",
    "sim.py.bak",
    "weights.npz",
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A teacher's sim, beside a copy of Glassbox that the test may change."""
    package, folder = tmp_path / "glassbox", tmp_path / "sims/mine"
    unneeded = shutil.ignore_patterns("__pycache__", "sims", "pages", "dev")
    shutil.copytree(sources.PACKAGE, package, ignore=unneeded)
    (package / "ml/first.py").write_text("from . import second")
    (package / "ml/second.py").write_text("")
    others = [*PRIVATE, ".git/a/b.txt", ".git/c", "__pycache__/sim.pyc", "../poem", "../novel"]
    for name, text in (FILES | dict.fromkeys(others, "")).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for name in ("poem", "novel"):
        file = SimpleNamespace(at_start=False, path=(folder.parent / name).resolve)
        monkeypatch.setitem(DATA_FILES, f"{name}.txt", file)
    monkeypatch.setattr(sources, "PACKAGE", package)
    monkeypatch.setattr(glassbox.sims, "__path__", [str(folder.parent)])
    return folder


def names(found):
    return {inside.rpartition("/glassbox/")[2] for inside in found}


def test_a_sim_starts_with_its_text_and_what_it_imports(folder):
    own = {
        f"sims/mine/{n}" for n in ("sim.py", "model.py", "text.toml", "notebook.md", "small.csv")
    }
    imported = {"sims/shared.py", "ml/__init__.py", "ml/first.py", "ml/second.py"}
    assert names(sources.sim_sources("mine", folder)) == own | imported
    assert not [name for name in names(sources.core_sources()) if name.startswith("ml/")]
    assert "ml/k_means.py" in names(sources.on_demand_sources())


def test_data_is_published_only_from_its_folder_and_the_rest_is_named(folder):
    own = {"sims/mine/on_demand/digits.npz", "sims/mine/on_demand/texts/moby.txt"}
    assert names(sources.data_sources("mine", folder)) == {*own, "data/poem.txt"}
    assert sources.left_out("mine", folder) == [".git", *PRIVATE]


def test_a_built_in_sim_has_its_algorithms_and_nothing_is_left_out(sim):
    folder = find_sims()[sim.slug]
    shipped = set(sources.sim_sources(sim.slug, folder).values())
    assert {module.__file__ for module in sim.algorithms} <= set(map(str, shipped))
    assert not sources.left_out(sim.slug, folder)


@pytest.mark.parametrize(
    ("changed", "recording", "answers"),
    [
        ("sims/mine/model.py", True, True),
        ("sims/mine/text.toml", True, True),
        ("sims/mine/small.csv", True, True),
        ("sims/mine/on_demand/digits.npz", True, True),
        ("sims/shared.py", True, True),
        ("sims/poem", True, True),
        ("glassbox/ml/second.py", True, True),
        ("glassbox/kit/run.py", True, True),
        ("glassbox/kit/text.toml", True, True),
        ("glassbox/engine/wire.py", True, False),
        ("glassbox/ml/k_means.py", False, True),
        ("sims/mine/answers.py", False, True),
        ("sims/mine/lesson.md", False, False),
        ("sims/mine/notebook.md", False, False),
        ("sims/mine/grades.xlsx", False, False),
        ("sims/novel", False, False),
        ("glassbox/ml/ensemble.py", False, False),
        ("glassbox/openbox/judging.py", False, False),
    ],
)
def test_a_result_goes_stale_with_what_it_depends_on(folder, tmp_path, changed, recording, answers):
    sim = SimpleNamespace(slug="mine", text=SimpleNamespace(folder=folder), algorithms=())
    functions = RECORD, "glassbox.sims.mine.answers:answers"
    before = [fingerprint(sim, function) for function in functions]
    with (tmp_path / changed).open("a") as file:
        file.write("\n# Changed.")
    stale = [fingerprint(sim, f) != key for f, key in zip(functions, before, strict=True)]
    assert stale == [recording, answers]


def test_a_data_set_can_be_made_from_several_files_of_a_package():
    def count(files):
        return b"%d" % len(files)

    tables = replace(DATA_FILES["penguins.csv"], inside="*/data/*.csv", make=count)
    assert tables.path().read_text() == "2"
