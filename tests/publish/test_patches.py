"""The patched libraries beside the ones that their makers publish, both on Pyodide."""

import inspect
from contextlib import closing

import pytest

from glassbox.publish.runtime import patches
from glassbox.publish.runtime.imports import mentions
from glassbox.publish.runtime.library import originals
from glassbox.publish.runtime.node_python import NodePython
from glassbox.publish.runtime.packs import SITE_PACKAGES
from glassbox.publish.runtime.shipped import ShippedPython
from glassbox.publish.toolchain import ToolError

pytestmark = pytest.mark.xdist_group("shipped")

PUT_OFF = "numpy.random.mtrand numpy.random._philox numpy.ma ctypes platform locale html.entities"


def everyday_numpy():
    import copy
    import pickle
    import sys

    import numpy as np

    rng = np.random.default_rng(3)
    seeds = (7, [1, 2], np.random.SeedSequence(5), np.random.PCG64(1), copy.deepcopy(rng))
    draws = [np.random.default_rng(seed).normal(size=3).tolist() for seed in seeds]
    draws.append(pickle.loads(pickle.dumps(rng)).random())
    rows = np.array([3.0, 1, 3, np.nan])
    found = np.unique(rows), np.median(rows), np.linalg.norm(rows[:2])
    return repr((draws, found, np.random.default_rng(rng) is rng)), set(sys.modules)


def all_that_was_put_off():
    import asyncio
    import ctypes
    import html
    import io
    import pickle
    import shutil
    import subprocess
    import zipfile

    import numpy as np
    from numpy.random import Philox, rand, seed
    from pyodide import _package_loader

    seed(1)  # noqa: NPY002
    generators = [kind(2) for kind in (np.random.MT19937, Philox, np.random.SFC64)]
    legacy = pickle.loads(pickle.dumps(np.random.RandomState(4)))
    masked = np.ma.array([1.0, 5, 5, 9], mask=[0, 0, 0, 1])
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        opened.writestr("a.so", "")
    everything = {}
    exec("from numpy.random import *", everything)
    results = (
        rand(2),  # noqa: NPY002
        np.random.mtrand.RandomState is np.random.RandomState,
        np.random.default_rng(legacy).random(),
        [pickle.loads(pickle.dumps(each)).random_raw() for each in generators],
        np.random._pickle.__bit_generator_ctor("SFC64").state["bit_generator"],
        sorted(everything),
        set(np.random.__all__) <= set(dir(np.random)),
        hasattr(np.random, "random_number"),
        np.unique(masked),
        np.median(masked.data),
        np.ma.median(masked),
        np.linalg.solve([[2.0, 1], [1, 3]], [1, 2]),
        np.polyfit([0, 1, 2], [1, 2, 5], 2).round(9),
        np.arange(3.0).ctypes.data_as(ctypes.POINTER(ctypes.c_double))[2],
        np.lib._utils_impl.platform.system(),
        asyncio.SelectorEventLoop.__name__,
        asyncio.base_events.sslproto.SSLProtocol.__name__,
        asyncio.base_events.ssl.SSLSocket.__name__,
        shutil.get_archive_formats(),
        html.unescape("&eacute;&#33;"),
        subprocess._text_encoding(),
        _package_loader.ZipFile(archive).namelist(),
        bool(_package_loader.NamedTemporaryFile(suffix=".zip").name.endswith(".zip")),
    )
    return [repr(result) for result in results]


def dataclass_methods():
    import inspect
    from dataclasses import dataclass, replace

    results = []
    for slots in (False, True):

        @dataclass(frozen=True, order=True, slots=slots)
        class Point:
            x: int
            y: float = 0.5

        @dataclass(frozen=True)
        class Named(Point):
            name: str = "a"

        for _ in range(2):
            one, two = Point(1), replace(Point(1), y=2.0)
            results += [repr(one), repr(Named(1)), one == Point(1), one != two, one < two]
            results += [one == Named(1), len({one, two, Point(1)}), str(inspect.signature(Named))]
            for change in (lambda point: setattr(point, "x", 3), lambda point: delattr(point, "x")):
                try:
                    change(one)
                except AttributeError as error:
                    results.append(repr(error))
    return results


def submodules():
    import importlib

    names = "fft polynomial ma char strings rec typing ctypeslib lib.recfunctions"
    found = (importlib.import_module(f"numpy.{name}") for name in names.split())
    return [sorted(module.__all__) for module in found]


def test_they_give_the_same_results_and_import_less(tmp_path):
    trials = (everyday_numpy, all_that_was_put_off, dataclass_methods, submodules)
    helper = tmp_path / "trials.py"
    helper.write_text("\n".join(map(inspect.getsource, trials)))
    with ShippedPython(modules=[helper]) as ours, closing(NodePython()) as theirs:
        numpy = {path: data for path, data in originals().items() if SITE_PACKAGES in path}
        theirs.install(numpy | {f"{SITE_PACKAGES}/trials.py": helper.read_bytes()})
        (result, imported), (original, _) = (
            p.call("trials:everyday_numpy") for p in (ours, theirs)
        )
        assert result == original
        assert not imported & {*PUT_OFF.split(), "numpy.linalg._umath_linalg", "zipfile"}
        for name in (f"trials:{trial.__name__}" for trial in trials[1:]):
            assert ours.call(name) == theirs.call(name)
        assert ours.call("builtins:exec", "from numpy import *; sqrt(4)", {}) is None


def test_a_patch_that_no_longer_fits_stops_the_build():
    files = dict.fromkeys(patches.PATCHES, b"pass")
    with pytest.raises(ToolError, match=r"random/__init__\.py has changed"):
        patches.patched(files)


@pytest.mark.parametrize(
    ("source", "needs_more"),
    [
        ("np.random.default_rng(0).normal()", False),
        ("from numpy.random import Generator, default_rng", False),
        ("state.random.normal()", False),
        ("np.random.rand(3)", True),
        ("from numpy.random import RandomState", True),
        ("from numpy import random", True),
        ("import numpy.random as dice", True),
    ],
)
def test_a_sim_that_may_use_the_other_generators_starts_with_them(source, needs_more):
    put_off = patches.put_off(mentions(source.encode(), "sim").imports)
    assert ("numpy.random.mtrand" in put_off) == needs_more
