"""A teacher's folder. Each use has its own process, since sims stay discoverable once added."""

import json
import subprocess
import sys

from exports import assert_same_readouts, execute

GLASSBOX = [sys.executable, "-c", "import sys, glassbox.cli; sys.exit(glassbox.cli.main())"]
EXPORT = """
import json, pathlib, sys
from glassbox.engine.discovery import load_sim
from glassbox.kit import Run
from glassbox.openbox.export.cells import cells_of
from glassbox.openbox.export.formats import as_script
from glassbox.publish.project import open_project

open_project(pathlib.Path.cwd())
run = Run.of(load_sim(sys.argv[1])).steps(4)
print(json.dumps([as_script(cells_of(run, {})), run.scene.readouts]))
"""


def glassbox(folder, *arguments):
    return subprocess.run(
        [*GLASSBOX, *arguments], cwd=folder, capture_output=True, encoding="utf-8"
    )


def ending(folder, slug, *options):
    done = glassbox(folder, "run", slug, "--to-end", "--json", *options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def assert_passes_check(folder):
    done = glassbox(folder, "check")
    assert done.stdout.endswith(" 0 failed\n"), done.stdout + done.stderr


def assert_export_repeats_a_run(folder, slug):
    output = subprocess.check_output([sys.executable, "-c", EXPORT, slug], cwd=folder)
    script, readouts = json.loads(output)
    assert_same_readouts(execute([script], paint=True)["readouts"], readouts)
