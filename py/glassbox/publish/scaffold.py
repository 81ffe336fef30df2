"""`glassbox new`: a small working sim to start from."""

import keyword
import re
from pathlib import Path

from glassbox.publish.project import SIMS, say_if_it_replaces
from glassbox.publish.toolchain import ToolError

STARTER = Path(__file__).with_name("starter")
KINDS = ("plain", "classifier")


def write_new_sim(project: Path, name: str, kind: str = KINDS[0]) -> Path:
    package = re.sub(r"[\s-]+", "_", name.strip().lower())
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,49}", package) or keyword.iskeyword(package):
        raise ToolError(
            f"'{name}' cannot name a sim. Start with a letter, and use up to 50 of a-z, digits "
            "and hyphens, as in guess-the-mean."
        )
    folder = project / SIMS / package
    if folder.parent.is_file():
        raise ToolError(
            f"{folder.parent} is a file, but sims go in a folder of that name. Move it."
        )
    if folder.exists():
        raise ToolError(f"There is already a sim called '{name}'. Choose another name.")
    folder.mkdir(parents=True)
    title = package.replace("_", " ").capitalize()
    for file in (STARTER / kind).glob("*.*"):
        content = file.read_text("utf-8").replace("Starter title", title)
        (folder / file.name).write_text(content, encoding="utf-8")
    say_if_it_replaces(folder)
    return folder
