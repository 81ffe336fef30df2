"""build.py, and the locks and import rules that a checkout stands on."""

import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from glassbox.publish.runtime.sources import imported_names
from glassbox.publish.toolchain import PACKAGE, ROOT


def build_with_only(folder):
    command = [sys.executable, ROOT / "build.py", "serve"]
    return subprocess.run(command, env={"PATH": str(folder)}, capture_output=True, text=True)


def outside_the_standard_library(path):
    names = imported_names({path.name: path})
    return {name for name in names if name.partition(".")[0] not in sys.stdlib_module_names}


def test_missing_node_is_explained(tmp_path):
    done = build_with_only(tmp_path)
    assert done.returncode == 1
    assert re.match(r"Glassbox needs Node\.js 20 .* `node` is not on PATH", done.stderr)


def test_an_old_node_is_explained(tmp_path):
    for name in ("node", "npm"):
        (tmp_path / name).write_text("#!/bin/sh\necho v18.19.0\n")
        (tmp_path / name).chmod(0o755)
    assert "this is v18.19.0" in build_with_only(tmp_path).stderr


@pytest.mark.full
def test_a_clean_clone_sets_itself_up_and_builds(tmp_path):
    subprocess.run(["git", "clone", "--quiet", ROOT, tmp_path], check=True)
    slug = "training-process-animator"
    subprocess.run([sys.executable, "build.py", "--only", slug], cwd=tmp_path, check=True)
    assert (tmp_path / f"dist/sims/{slug}/metadata.json").is_file()


def test_build_script_needs_only_the_standard_library():
    assert not outside_the_standard_library(ROOT / "build.py")


@pytest.mark.parametrize("path", sorted(PACKAGE.glob("ml/*.py")), ids=lambda path: path.stem)
def test_an_algorithm_needs_only_numpy(path):
    assert all(re.match(r"numpy|glassbox\.ml", name) for name in outside_the_standard_library(path))


@pytest.mark.parametrize("lock", ["build", "dev"])
def test_the_lock_satisfies_pyproject(lock):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(lock, [])
    pins = dict(re.findall(r"(?m)^(\S+)==(\S+)", (ROOT / f"requirements/{lock}.txt").read_text()))
    for requirement in map(Requirement, wanted):
        if requirement.name != "pip":  # A virtual environment brings its own.
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier
