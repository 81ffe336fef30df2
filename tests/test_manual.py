"""The examples of docs/writing-a-sim.md, pasted where it says, and the links of all the manual."""

import re
import subprocess
import sys

import numpy as np
import pytest
from teacher import assert_passes_check, ending, glassbox

from glassbox.publish.scaffold import write_new_sim
from glassbox.publish.toolchain import ROOT

FENCES = re.findall(
    r"(?ms)^```(?:python|toml)\n(?:# (\S+?)(, at the end)?\n)?(.*?)^```",
    (ROOT / "docs/writing-a-sim.md").read_text("utf-8"),
)


@pytest.fixture
def course(tmp_path):
    write_new_sim(tmp_path, "guess-the-mean")
    write_new_sim(tmp_path, "sketch")
    folder = write_new_sim(tmp_path, "centres", "classifier")
    rows = (f"{i % 7},{i % 5 + i % 2 * 4},{['lime', 'pear'][i % 2]}" for i in range(40))
    (folder / "fruit.csv").write_text("\n".join(["width,height,kind", *rows]))
    for name, at_the_end, code in FENCES:
        if name:
            with (tmp_path / name).open("a" if at_the_end else "w", encoding="utf-8") as file:
                file.write(f"\n{code}")
    subprocess.run([sys.executable, "make_letters.py"], cwd=tmp_path, check=True)
    return tmp_path


def test_the_examples_work(course):
    assert_passes_check(course)
    for source, classes in (("clouds", ["low", "high"]), ("fruit", ["lime", "pear"])):
        result = ending(course, "centres", "--set", f"dataset={source}")
        assert result["data"]["classes"] == classes
        assert result["readouts"]["train"] > 0.75
    assert list(np.load(course / "sims/sketch/on_demand/letters.npz")) == list("LOTXZ")


def test_the_other_lines_are_the_classifiers(tmp_path):
    source = (write_new_sim(tmp_path, "centres", "classifier") / "sim.py").read_text("utf-8")
    quoted = {line for name, _, code in FENCES if not name for line in code.splitlines()}
    assert quoted and quoted <= set(map(str.strip, source.splitlines()))


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("boxes=(WORD,)", "boxes=(WORD)", "write (item,)"),
        ("boxes=(WORD,),", "", "'word' is not in the sim's boxes"),
        ('kit.data_file(__file__, "', '("sims/sketch/on_demand/', "kit.data_file("),
    ],
)
def test_a_slip_in_the_sketch_is_explained(course, old, new, advice):
    path = course / "sims/sketch/sim.py"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    done = glassbox(course, "check", "sketch")
    assert done.returncode == 1
    assert done.stderr.startswith(f"{path}:") and advice in done.stderr


def test_every_link_leads_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for file, anchor in re.findall(r"]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            if anchor and not anchor.startswith("kit-"):
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
                ids = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
                assert anchor in ids, f"{page.name}: {file}#{anchor}"
