"""The commands that exist only in a checkout."""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from glassbox.dev.browser import find_chromium
from glassbox.dev.shell_types import TARGET, shell_types
from glassbox.publish.toolchain import ROOT, matches_lock, node, npm_install, say

MODULES = ROOT / "node_modules"
MOST_WORKERS = 4
"""One a core, up to this. Each has a Chromium and a Pyodide of its own."""


def add_commands(subparsers: Any) -> None:
    test = subparsers.add_parser("test", help="run the linters, type checkers and all tests")
    test.add_argument("--full", action="store_true", help="add the long test matrices")
    test.add_argument(
        "--part", metavar="SLUG", help="only this sim's tests, or with rest the others"
    )
    test.set_defaults(handler=_test)

    types = subparsers.add_parser("types", help="write the shell's types from the Python classes")
    types.set_defaults(handler=_types)

    bench = subparsers.add_parser("bench", help="measure start-up, smoothness and memory")
    bench.add_argument("--only", metavar="SLUG", action="append", help="measure just this sim")
    bench.add_argument("--runs", metavar="N", type=_count, default=5, help="medians of N (5)")
    bench.add_argument("--build", action="store_true", help="time the build, and not the site")
    bench.set_defaults(handler=_bench)

    smoke = subparsers.add_parser("smoke", help="try every sim in Firefox and in WebKit")
    smoke.add_argument("--only", metavar="SLUG", action="append", help="try just this sim")
    smoke.add_argument("--browser", choices=("firefox", "webkit"), action="append")
    smoke.set_defaults(handler=_smoke)

    reference = subparsers.add_parser("reference", help="write docs/reference.md from the source")
    reference.set_defaults(handler=_reference)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def _prepare() -> None:
    if not matches_lock(MODULES):
        npm_install(ROOT, "install", "--no-save", "--include=dev")
    find_chromium()  # Now, so that two test processes never both set out to install one.


def _checks(full: bool, part: str | None) -> dict[str, list[str | Path]]:
    python = [sys.executable, "-m"]
    pytest = f"pytest -n auto --maxprocesses {MOST_WORKERS} --dist loadgroup".split()
    pytest += ["--no-loadscope-reorder", "--durations=10"]
    pytest += [*["--full"] * full, *([f"--part={part}"] if part else [])]
    return {
        "ruff check": [*python, "ruff", "check"],
        "ruff format": [*python, "ruff", "format", "--check"],
        "Biome": [node(), MODULES / "@biomejs/biome/bin/biome", "ci", "--error-on-warnings"],
        "import rules": [Path(sys.executable).with_name("lint-imports"), "--no-cache"],
        "tsc": [node(), MODULES / "typescript/bin/tsc"],
        "mypy": [*python, "mypy"],
        "pytest": [*python, *pytest],
    }


def _test(args: argparse.Namespace) -> int:
    """Runs every check even after one fails, so that one run shows all that is wrong."""
    _prepare()
    results = {}
    for name, command in _checks(args.full, args.part).items():
        say(f"\n== {name}")
        started = time.monotonic()
        results[name] = subprocess.call(command, cwd=ROOT), time.monotonic() - started
    say("")
    for name, (status, seconds) in results.items():
        say(f"{'FAILED' if status else 'passed'}  {name} ({seconds:.0f} s)")
    return int(any(status for status, _ in results.values()))


def _types(_: argparse.Namespace) -> int:
    TARGET.write_text(shell_types(), encoding="utf-8", newline="\n")
    say(f"Wrote {TARGET}")
    return 0


def _bench(args: argparse.Namespace) -> int:
    if args.build:
        from glassbox.dev.bench.building import bench_build

        print(bench_build(args.only))
        return 0
    # Every command imports this module, and only these have Playwright and Selenium installed.
    from glassbox.dev.bench.main import bench

    _prepare()
    print(bench(args.only, args.runs))
    return 0


def _smoke(args: argparse.Namespace) -> int:
    from glassbox.dev.smoke import smoke

    return int(smoke(args.browser or (), args.only or ()) > 0)


def _reference(_: argparse.Namespace) -> int:
    from glassbox.dev.reference.page import PAGE, gaps, write_reference

    write_reference()
    missing = list(gaps())
    say("\n".join([f"Wrote {PAGE}", *missing]))
    return int(bool(missing))
