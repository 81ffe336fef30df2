"""Ctrl+C reaches every process of a command, whatever it is doing, and all of them end quietly."""

import os
import signal
import subprocess
import sys

import pytest
from teacher import GLASSBOX

from glassbox.publish.scaffold import write_new_sim

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It has no process groups")

BUILDERS = [["build"], ["serve", "--port=0"]]
WAITING = "Waiting\n"
WAIT = f"import os, time; os.write(2, {WAITING.encode()}); time.sleep(60)"


def assert_stops_quietly(folder, command, **variables):
    """Presses Ctrl+C once every process waits. A build has one for each of its two languages."""
    waiting = WAITING * (2 if command in BUILDERS else 1)
    (folder / "glassbox.toml").write_text('sims = ["my-sim"]')
    with subprocess.Popen(
        [*GLASSBOX, *command],
        cwd=folder,
        env=os.environ | variables,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # As in a terminal.
    ) as process:
        before = process.stderr.read(len(waiting))
        os.killpg(process.pid, signal.SIGINT)
        after = process.stderr.read()  # It ends only when every process has.
    assert (before, after) == (waiting, "")
    assert process.returncode == (0 if command[0] == "serve" else 130)


@pytest.mark.parametrize("command", [["run", "my-sim"], ["check"], *BUILDERS])
def test_while_a_sim_is_imported(tmp_path, command):
    (write_new_sim(tmp_path, "my-sim") / "__init__.py").write_text(WAIT)
    assert_stops_quietly(tmp_path, command)


@pytest.mark.parametrize("command", BUILDERS)
def test_while_another_languages_python_starts(tmp_path, command):
    """It interrupts itself before its first line, a moment that could not be hit from outside."""
    (write_new_sim(tmp_path, "my-sim") / "__init__.py").write_text(WAIT)
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, sys\n"
        "if 'glassbox.publish.edition' in sys.orig_argv:\n"
        f"    signal.raise_signal(signal.SIGINT); {WAIT}"
    )
    assert_stops_quietly(tmp_path, command, PYTHONPATH=str(tmp_path))
