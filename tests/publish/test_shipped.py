import numpy as np
import pytest

import glassbox.sims
from glassbox.publish.runtime.shipped import ShippedError, ShippedPython

pytestmark = pytest.mark.xdist_group("shipped")

HELPER = """
import importlib, os, sys
import numpy as np

def platform():
    print("printing must not disturb the replies")
    return sys.platform, np.__version__

def draws(seed):
    rng = np.random.default_rng(seed)
    return rng.normal(size=5), rng.uniform(size=5), rng.permutation(20), rng.integers(9, size=5)

def fail():
    return 1 / 0

def die():
    os.abort()

def can_import(name):
    try:
        return bool(importlib.import_module(name))
    except ImportError:
        return False
"""
ON_DEMAND = ["smtplib", "numpy.fft", "encodings.cp1252", "glassbox.openbox.reader.files"]


@pytest.fixture(scope="module")
def helper(tmp_path_factory):
    path = tmp_path_factory.mktemp("shipped") / "helper.py"
    path.write_text(HELPER)
    return path


@pytest.fixture(scope="module")
def python(helper):
    with ShippedPython(modules=[helper]) as python:
        yield python


def test_it_is_the_python_that_ships(python):
    assert python.call("helper:platform") == ("emscripten", "2.6.0")


def test_random_numbers_equal_the_hosts(python):
    on_host = {}
    exec(HELPER, on_host)
    for shipped, host in zip(python.call("helper:draws", seed=3), on_host["draws"](3), strict=True):
        np.testing.assert_array_equal(shipped, host)


def test_an_error_names_the_real_file_and_line(python, helper):
    with pytest.raises(ShippedError) as raised:
        python.call("helper:fail")
    assert f'File "{helper}", line 14' in str(raised.value)
    assert "ZeroDivisionError" in str(raised.value)


def test_it_outlives_a_call_that_kills_the_interpreter(python):
    with pytest.raises(ShippedError, match="Pyodide stopped"):
        python.call("helper:die")
    assert python.call("math:sqrt", 9) == 3


def test_only_the_full_library_has_what_no_sim_imports(python, helper):
    assert all(python.call("helper:can_import", name) for name in ON_DEMAND)
    with ShippedPython(pruned=True, modules=[helper]) as pruned:
        assert not any(pruned.call("helper:can_import", name) for name in ON_DEMAND)
        assert pruned.call("helper:can_import", "glassbox.engine.host")


@pytest.mark.full
def test_a_teachers_imports_are_packed_and_a_broken_neighbour_does_no_harm(tmp_path, monkeypatch):
    sims = {
        "rare": "def hue():\n    import colorsys\n    return colorsys.rgb_to_hsv(0, 1, 1)[0]",
        "broken": "def (",
    }
    for name, source in sims.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "sim.py").write_text(source)
    monkeypatch.setattr(glassbox.sims, "__path__", [str(tmp_path)])
    with ShippedPython(pruned=True) as python:
        assert python.call("glassbox.sims.rare.sim:hue") == 0.5
        with pytest.raises(ShippedError, match=r'broken.sim\.py", line 1'):
            python.call("glassbox.sims.broken.sim:anything")
