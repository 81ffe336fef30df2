"""Runs Glassbox from a checkout: python build.py [COMMAND]. `--help` lists the commands.

It sets up a virtual environment in .venv, and hands over to glassbox.cli. It uses the standard
library only, and no syntax that would stop an old Python from saying that it is too old.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
OLDEST_NODE = 20
WITHOUT_NODE = ("run", "new", "-h", "--help")
FOR_DEVELOPERS = ("test", "types", "bench", "smoke")
RUN_CLI = "import sys; from glassbox.cli import main; sys.exit(main())"


def say(message: str) -> None:
    # Standard output belongs to the command: `run --json` prints nothing else there.
    print(message, file=sys.stderr, flush=True)


def check_python() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"Glassbox needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
            "Install it from https://www.python.org/downloads/ and try again."
        )


def check_node() -> None:
    node = shutil.which("node")
    if node is None or shutil.which("npm") is None:
        problem = f"`{'npm' if node else 'node'}` is not on PATH"
    else:
        version = subprocess.check_output([node, "--version"], text=True).strip()
        if int(version.lstrip("v").split(".")[0]) >= OLDEST_NODE:
            return
        problem = f"this is {version}"
    sys.exit(
        f"Glassbox needs Node.js {OLDEST_NODE} or newer, with npm, and {problem}. "
        "Install it from https://nodejs.org/ and try again."
    )


def create_environment() -> None:
    say("Creating a Python environment in .venv…")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv first.")


def install(lock: Path) -> None:
    """Installs the pinned packages and this checkout, unless just that is installed already."""
    receipt = VENV / f"installed-{lock.name}"
    wanted = f"{ROOT}\n{lock.read_text(encoding='utf-8')}"
    if receipt.exists() and receipt.read_text(encoding="utf-8") == wanted:
        return
    say(f"Installing the Python packages in {lock.relative_to(ROOT)} (the first time only)…")
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--no-deps"]
    if subprocess.call([*pip, "-r", str(lock), "-e", str(ROOT)], stdout=sys.stderr):
        sys.exit("Could not install the Python packages. Check the network, and try again.")
    receipt.write_text(wanted, encoding="utf-8")


def main() -> int:
    arguments = sys.argv[1:]
    command = arguments[0] if arguments else "build"
    check_python()
    if command not in WITHOUT_NODE:
        check_node()
    if not PYTHON.exists():
        create_environment()
    install(ROOT / "requirements" / ("dev.txt" if command in FOR_DEVELOPERS else "build.txt"))
    cli = [str(PYTHON), "-P", "-c", RUN_CLI, *arguments]
    if os.name == "posix":
        os.execv(PYTHON, cli)  # So that a signal to this process reaches the command.
    return subprocess.call(cli)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
