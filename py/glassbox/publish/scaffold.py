"""`glassbox new`: a small working sim to start from."""

import keyword
import re
from pathlib import Path

from glassbox.engine.discovery import find_sims
from glassbox.publish.project import SIMS
from glassbox.publish.toolchain import ToolError

STARTER = Path(__file__).with_name("starter")


def write_new_sim(project: Path, name: str) -> Path:
    package = re.sub(r"[\s-]+", "_", name.strip().lower())
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,49}", package) or keyword.iskeyword(package):
        raise ToolError(
            f"'{name}' cannot name a sim. Start with a letter, and use up to 50 of a-z, digits "
            "and hyphens, as in guess-the-mean."
        )
    folder = project / SIMS / package
    if folder.exists() or package.replace("_", "-") in find_sims():
        raise ToolError(f"There is already a sim called '{name}'. Choose another name.")
    folder.mkdir(parents=True)
    title = package.replace("_", " ").capitalize()
    for file in STARTER.glob("*.*"):
        content = file.read_text("utf-8").replace("Starter title", title)
        (folder / file.name).write_text(content, encoding="utf-8")
    return folder
