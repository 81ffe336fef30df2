"""Every change made to the Python sources of numpy, Pyodide and the standard library.

Most put off an import until its first use, so that what no sim uses is neither downloaded nor run
at the start. tests/publish/test_patches.py compares with the originals.
"""

from collections.abc import Iterable

from glassbox.publish.runtime.node_python import INSIDE
from glassbox.publish.runtime.packs import SITE_PACKAGES, STDLIB, Files
from glassbox.publish.toolchain import ToolError

LATER = INSIDE / "later.py"
NUMPY = f"{SITE_PACKAGES}/numpy"
RANDOM_AT_START = {"default_rng", "Generator", "PCG64", "PCG64DXSM", "BitGenerator", "SeedSequence"}
OTHER_GENERATORS = {"MT19937": "_mt19937", "Philox": "_philox", "SFC64": "_sfc64"}

RANDOM_ON_FIRST_USE = f"""
import importlib, sys
from _later import Later

def default_rng(seed=None):
    # numpy's own asks whether the seed is a RandomState, which none is until mtrand has loaded.
    if isinstance(seed, (Generator, BitGenerator)) or "numpy.random.mtrand" in sys.modules:
        return _generator.default_rng(seed)
    return Generator(PCG64(seed))

def __getattr__(name):
    if name == "mtrand":
        return importlib.import_module("numpy.random.mtrand")
    if name not in __all__:
        raise AttributeError(f"module 'numpy.random' has no attribute {{name!r}}")
    return getattr(Later("numpy.random." + {OTHER_GENERATORS}.get(name, "mtrand")), name)

def __dir__():
    return [*globals().keys() | __all__]
"""


def _later(module: str) -> str:
    return f"__import__('_later').Later({module!r})"


def _from_later(module: str, name: str, package: str = "") -> dict[str, str]:
    """For a name that is only ever called."""
    call = f"lambda *args, **kwargs: {_later(package + module)}.{name}(*args, **kwargs)"
    return {f"from {module} import {name}\n": f"{name} = {call}\n"}


_GENERATOR_IMPORTS = {
    f"from .{file} import {name}\n": "" for name, file in OTHER_GENERATORS.items()
}

PATCHES: dict[str, dict[str, str]] = {
    # default_rng does without four of numpy.random's nine compiled modules.
    f"{NUMPY}/random/__init__.py": {
        **_GENERATOR_IMPORTS,
        "from .mtrand import *\n": RANDOM_ON_FIRST_USE,
        "    return RandomState(seed=0)": "    return __getattr__('RandomState')(seed=0)",
    },
    f"{NUMPY}/random/_pickle.py": {
        **_GENERATOR_IMPORTS,
        **_from_later(".mtrand", "RandomState", "numpy.random"),
        **{
            f"'{n}': {n},": f"'{n}': lambda: {_later('numpy.random')}.{n}(),"
            for n in OTHER_GENERATORS
        },
    },
    f"{NUMPY}/linalg/_linalg.py": {
        "from numpy.linalg import _umath_linalg\n": (
            f"_umath_linalg = {_later('numpy.linalg._umath_linalg')}\n"
        )
    },
    # Only an array with a _mask can be masked, and unique and median need not import numpy.ma.
    f"{NUMPY}/lib/_arraysetops_impl.py": {
        "not np.ma.is_masked(ar)": "not (hasattr(ar, '_mask') and np.ma.is_masked(ar))"
    },
    f"{NUMPY}/lib/_utils_impl.py": {
        "if np.ma.isMaskedArray(n)": "if hasattr(n, '_mask') and np.ma.isMaskedArray(n)",
        "import platform\n": f"platform = {_later('platform')}\n",
    },
    f"{NUMPY}/_core/_internal.py": {"    import ctypes\n": f"    ctypes = {_later('ctypes')}\n"},
    # f2py, a bridge to Fortran, is not shipped, and `from numpy import *` would ask for it.
    f"{NUMPY}/__init__.py": {'"f2py", "test",': '"test",'},
    f"{NUMPY}/_core/__init__.py": {"    _add_newdocs,\n    _add_newdocs_scalars,\n": ""},
    f"{STDLIB}/pyodide/_package_loader.py": {
        **_from_later("tempfile", "NamedTemporaryFile"),
        **_from_later("zipfile", "ZipFile"),
    },
    f"{STDLIB}/shutil.py": {
        f"    {statement}\n    del {statement.split()[-1]}\n": ""
        for statement in ("import bz2", "import lzma", "from compression import zstd")
    },
    # A browser has no sockets, and Pyodide brings an event loop of its own.
    f"{STDLIB}/asyncio/__init__.py": {
        "from .unix_events import *": f"unix_events = {_later('asyncio.unix_events')}",
        "    __all__ += unix_events.__all__\n": "",
        "    match name:\n": (
            "    match name:\n        case 'SelectorEventLoop' | 'EventLoop':\n"
            "            return getattr(unix_events, name)\n"
        ),
    },
    f"{STDLIB}/pyodide/webloop.py": {
        "(asyncio.DefaultEventLoopPolicy)": "(asyncio.events._BaseDefaultEventLoopPolicy)"
    },
    f"{STDLIB}/asyncio/base_events.py": {
        "    import ssl\n": f"    ssl = {_later('ssl')}\n",
        "from . import sslproto\n": f"sslproto = {_later('asyncio.sslproto')}\n",
    },
    f"{STDLIB}/subprocess.py": {"import locale\n": f"locale = {_later('locale')}\n"},
    f"{STDLIB}/html/__init__.py": {
        "from html.entities import html5 as _html5\n": "",
        "def _replace_charref(s):\n": (
            "def _replace_charref(s):\n    from html.entities import html5 as _html5\n"
        ),
    },
    # The kit has a hundred dataclasses, and defining them in full would be most of its import.
    f"{STDLIB}/dataclasses.py": {
        "if not getattr(cls, '__doc__'):": "if False:",
        "        exec(txt, self.globals, ns)\n": "        from _later import dataclass_method\n",
        "ns['__create_fn__'](**self.locals)": (
            "[dataclass_method(cls, self, *each) for each in zip(self.names, self.src)]"
        ),
    },
}


def patched(files: Files) -> Files:
    files = files | {f"{STDLIB}/_later.py": LATER.read_bytes()}
    for path, changes in PATCHES.items():
        source = files[path].decode()
        for old, new in changes.items():
            if source.count(old) != 1:
                raise ToolError(f"{path} has changed, so the patch of {old!r} no longer fits it.")
            source = source.replace(old, new)
        files[path] = source.encode()
    return files


def put_off(names: Iterable[str]) -> set[str]:
    """The modules that code with these dotted names may import at first use, because of a patch."""
    used = {name.removeprefix("numpy.random.") for name in names if name.startswith("numpy.random")}
    files = ("mtrand", *OTHER_GENERATORS.values()) if used - RANDOM_AT_START else ()
    return {f"numpy.random.{file}" for file in files}
