"""The `__main__` of Pyodide under Node. It answers the calls of `NodePython`."""

import importlib
import importlib.util
import marshal
import pickle
import sys
import traceback
import warnings


def answer(request: bytes) -> bytes:
    try:
        function, args, kwargs = pickle.loads(request)
        module, _, name = function.partition(":")
        result = getattr(importlib.import_module(module), name)(*args, **kwargs)
        return pickle.dumps((True, result), protocol=5)
    except BaseException as error:
        below_this_frame = error.__traceback__ and error.__traceback__.tb_next
        lines = traceback.format_exception(type(error), error, below_this_frame)
        return pickle.dumps((False, "".join(lines)), protocol=5)


def compile_all(sources: dict[str, bytes], optimize: int) -> dict[str, bytes]:
    """The .pyc of each source. A faulty one gets none, and reports its fault when imported."""
    never_check_source = (1).to_bytes(4, "little") + bytes(8)
    compiled = {}
    for path, source in sources.items():
        try:
            with warnings.catch_warnings(action="ignore"):
                code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
            compiled[path] = importlib.util.MAGIC_NUMBER + never_check_source + marshal.dumps(code)
        except (SyntaxError, ValueError):
            compiled[path] = b""
    return compiled


def trace_imports(script: str, modules: list[str]) -> dict[str, bool]:
    """Every module that starting, the script and `modules` ask for, and whether it is frozen."""
    asked: set[str] = set()
    # sys.modules alone would miss a module that is tried, fails and is done without.
    sys.addaudithook(lambda event, args: asked.add(args[0]) if event == "import" else None)
    exec(script, {"__name__": "__main__"})
    for module in modules:
        try:
            importlib.import_module(module)
        except ImportError:
            continue  # The sim that asks for it fails by itself, with its own file and line.
    is_frozen = sys.modules["_imp"].is_frozen
    # importlib._bootstrap is a second name of the frozen module.
    return {name: is_frozen(name) or "._bootstrap" in name for name in asked | set(sys.modules)}
