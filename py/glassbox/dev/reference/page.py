"""Writes the reference, and finds what it lacks."""

import inspect
import re
import textwrap
from collections.abc import Iterator
from typing import Any, get_args

from glassbox import kit
from glassbox.dev.reference.examples import EXAMPLES
from glassbox.dev.reference.reading import Entry, entries
from glassbox.publish.figures import panel_svg
from glassbox.publish.toolchain import ROOT

PAGE = ROOT / "docs/reference.md"
PICTURES = PAGE.with_suffix("")
WIDTH, HEIGHT = 300, 200
TOPICS = {
    "The sim": ("kit.sim", "kit.exercise", "kit.loop", "kit.cache"),
    "The tour": ("kit.tour",),
    "Events": ("kit.events",),
    "Settings": ("kit.specs", "kit.settings"),
    "Data": ("kit.rows", "data"),
    "The scene": ("kit.scene", "kit.typed", "kit.tokens"),
    "Marks": ("kit.marks",),
    "Parts": ("kit.parts",),
    "Axes and grids": ("kit.charts",),
    "Words": ("kit.text", "words", "kit.formulas"),
    "Beating a guess": ("kit.baseline",),
    "Running a sim": ("kit.run",),
    "Other names": ("",),
}
"""Each heading, with how the names of its modules begin."""
INTRODUCTIONS = {"The tour": kit.tour.__doc__, "Marks": kit.marks.__doc__}
OPENING = """\
# The kit's reference

Every name that a sim gets with `from glassbox import kit`, and the types that they mention.
[Writing a sim](writing-a-sim.md) says how they fit together. `glassbox reference` writes this page
from the source, so make your changes there.

In a signature, `*, ...` stands for the rest of the fields, which are given by name. An example ends
with its marks, after its two axes unless they run from 0 to 10. `species` and `masses` are each a
`Dataset` of the penguins. The pictures are painted as in a lesson; a sim's page draws its own.
"""


def write_reference() -> None:
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
    PICTURES.mkdir(exist_ok=True)
    for old in PICTURES.glob("*.svg"):
        old.unlink()
    for name in EXAMPLES:
        (PICTURES / f"{name}.svg").write_bytes(picture(name))


def gaps() -> Iterator[str]:
    marks = {kind.__name__ for kind in get_args(kit.Mark)}
    for entry in entries():
        if not entry.doc:
            yield f"{entry.name} has no docstring"
        for member in entry.members:
            if member.kind != "field" and not member.doc:
                yield f"{entry.name}.{member.name} has no docstring"
        is_part = ".parts." in entry.module and entry.kind != "value"
        if (is_part or entry.name in marks) and entry.name not in EXAMPLES:
            yield f"{entry.name} has no picture. Add one to dev/reference/examples.py"


def picture(name: str) -> bytes:
    drawn: Any = EXAMPLES[name]()
    if isinstance(drawn, list):
        drawn = kit.Axis(0, 10), kit.Axis(0, 10), drawn
    panel = drawn if isinstance(drawn, kit.Panel) else _Wordless(kit.__file__).panel(name, *drawn)
    return panel_svg(panel, WIDTH, HEIGHT, "light")


class _Wordless(kit.Text):
    def __call__(self, path: str, /, **facts: object) -> str:
        return ""


def page() -> str:
    topics: dict[str, list[Entry]] = {title: [] for title in TOPICS}
    for entry in sorted(entries(), key=lambda entry: (_place(entry), entry.module)):
        topics[_place(entry)[1]].append(entry)
    topics = {title: listed for title, listed in topics.items() if listed}
    index = [(title, ", ".join(_link(e.name) for e in listed)) for title, listed in topics.items()]
    blocks = [OPENING.strip(), _table(("Topic", "Names"), index)]
    for title, listed in topics.items():
        blocks.append(f"## {title}")
        if title in INTRODUCTIONS:
            blocks.append(_prose(INTRODUCTIONS[title]).strip())
        blocks += [block for entry in listed for block in _section(entry) if block]
    return "\n\n".join(blocks) + "\n"


def _place(entry: Entry) -> tuple[int, str]:
    starts = [(start, title) for title, modules in TOPICS.items() for start in modules]
    return next(
        (rank, title)
        for rank, (start, title) in enumerate(starts)
        if entry.module.startswith(f"glassbox.{start}")
    )


def _link(name: str) -> str:
    return f"[`{name}`](#kit-{name})"


def _section(entry: Entry) -> Iterator[str]:
    # Its own anchor, since `Number` and `number` would share their heading's.
    yield f'### <a id="kit-{entry.name}"></a>`{entry.name}`'
    if entry.code:
        code = f"{entry.name} = {entry.code}" if entry.kind == "value" else entry.code
        yield f"`{_tidy(code)}`"
    if entry.name.split(".")[0] not in kit.__all__:
        yield "Only a name for a type: it is not in `kit`."
    yield _prose(entry.doc)
    if entry.name in EXAMPLES:
        yield from _example(entry.name)
    fields = [m for m in entry.members if m.kind == "field"]
    rows = [(f"`{m.name}`", _code(m.code), _code(m.default), m.doc) for m in fields]
    yield _table(("Field", "Type", "Default", "Meaning"), rows)
    calls = [(_code(_call(entry, m)), m.doc) for m in entry.members if m.kind != "field"]
    yield _table(("Method or property", "Gives"), calls)


def _call(owner: Entry, member: Entry) -> str:
    before = {"static": f"{owner.name}.", "property": f"{member.name}: "}
    return before.get(member.kind, "") + member.code


def _example(name: str) -> Iterator[str]:
    body = textwrap.dedent(inspect.getsource(EXAMPLES[name]).partition(":\n")[2])
    source = f"{PICTURES.name}/{name}.svg"
    yield f'<img src="{source}" alt="An example of {name}" width="{WIDTH}" align="right">'
    yield f"```python\n{body}```"
    yield '<br clear="right">'


def _table(heads: tuple[str, ...], rows: list[Any]) -> str:
    """Without the columns that are empty."""
    used = [i for i in range(len(heads)) if any(row[i] for row in rows)]
    lines = [heads, ["---"] * len(heads), *rows]
    cells = ([_cell(line[i]) for i in used] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells) if rows else ""


def _cell(text: str) -> str:
    return " ".join(_prose(text).split()).replace("|", r"\|")


def _code(code: str) -> str:
    return code and f"`{_tidy(code)}`"


def _tidy(code: str) -> str:
    """As the formatter writes it, and without the quotes of a class that names itself."""
    code = re.sub(r"(?<=[>:] )'([A-Z][\w\[\]]*)'", r"\1", code)
    return re.sub(r"(: [^=(),]+(?:\[[^=]*?])?)=", r"\1 = ", code).replace("'", '"')


def _prose(doc: str | None) -> str:
    """A table of text.toml, such as [levels.<name>], would be taken for a link or a tag."""
    return re.sub(r"(`[^`]*`)|(\[[\w.<>]+](?!\()|<\w+>)", lambda m: m[1] or f"`{m[2]}`", doc or "")
