"""The sections of lesson.md. A slip in a heading would drop one, or put answers in the open."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from glassbox.publish.toolchain import ToolError

KEY = "answer-key"
STANDARD = {
    "what-it-shows": "What it shows",
    "how-to-use-it": "How to use it",
    "activities": "Activities",
    "assessment": "Assessment",
    KEY: "Answer key",
    "references": "References",
}
"""Each id, with the heading that has it without saying so."""
_FOR_A_CLASS = {"activities", "assessment", KEY}
_ALSO_THE_KEY = ("answers", "solutions")
_OF_THE_PAGE = ("content", "embed", "onward", "sim", "sim-levels", "sim-plan")
ID = re.compile(r"\s*\{#([^{}]*)}$")
Problem = tuple[int, str]


class LessonError(ToolError):
    def __init__(self, path: Path, line: int, problem: object) -> None:
        super().__init__(f"{path}:{line}: {problem}")


def parser() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
    # Without spaces inside the dollars, "from $5 to $9" stays prose.
    return markdown.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, double_inline=True
    )


def id_of(heading: str) -> str:
    given = ID.search(heading)
    if given:
        return given[1]
    name = "-".join(re.findall(r"[^\W_]+", heading.lower()))
    return f"{name}-section" if name in _OF_THE_PAGE else name


def check_sections(path: Path) -> None:
    """Needs no results, so `glassbox check` can ask too."""
    source = path.read_text("utf-8-sig")
    source = re.sub("<!--.*?-->", lambda note: "\n" * note[0].count("\n"), source, flags=re.DOTALL)
    lines, tokens = source.split("\n"), parser().parse(source)
    headings = {
        token.map[0]: (token.tag, tokens[index + 1].content)
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and token.map
    }
    starts = {line: words for line, (tag, words) in headings.items() if tag == "h2"}
    titles = [line for line, (tag, _) in headings.items() if tag == "h1"]
    present = set(map(id_of, starts.values()))
    problems = [
        *_open_fences(tokens, lines, present),
        *_wrong_ids(starts, present),
        *_strays(tokens, lines, starts, present),
        *(
            (line, "only the title, at the top, has one #. Start a section with ##.")
            for line in titles
            if line > min(starts, default=line)
        ),
    ]
    if problems:
        line, problem = min(problems, key=lambda found: found[0])
        raise LessonError(path, line + 1, problem)


def _resembled(name: str) -> str:
    """The standard id that this is, or that it may be a slip for."""
    if name in _ALSO_THE_KEY or name.startswith(f"{KEY}-"):
        return KEY
    return next(iter(get_close_matches(name, STANDARD, cutoff=0.85)), "")


def _wrong_ids(starts: dict[int, str], present: set[str]) -> Iterator[Problem]:
    seen: dict[str, int] = {}
    for line, heading in starts.items():
        name, title = id_of(heading), ID.sub("", heading)
        meant = _resembled(name) or (id_of(title) if id_of(title) in STANDARD else "")
        if name in seen:
            yield line, f"line {seen[name] + 1} began this section already. Use ### inside it."
        elif not title:
            yield line, "this heading has no words."
        elif name not in STANDARD and title == heading:
            # With all of those present, it cannot be one of them in other words.
            if meant or not name or not present >= _FOR_A_CLASS:
                yield line, _unknown(heading, meant)
        elif name not in STANDARD and meant:
            yield line, f"{{#{name}}} would make this a section of your own. Write {{#{meant}}}."
        elif not re.fullmatch("[a-z][a-z0-9-]*", name):
            yield line, f"write the id {{#{name}}} with a-z, digits and hyphens."
        elif name in _OF_THE_PAGE:
            yield line, f"the page itself uses the id {{#{name}}}. Choose another."
        seen.setdefault(name, line)


def _unknown(heading: str, meant: str) -> str:
    return (
        f"'{heading}' is not one of the headings {', '.join(STANDARD.values())}. "
        f"To word one of those differently, add its id: '## {heading} {{#{meant or 'activities'}}}'"
        f" (the ids are {', '.join(STANDARD)}). For a section of your own, which everyone can read,"
        f" give it a new id: '## {heading} {{#my-section}}'. For a part of a section, use ###."
    )


def _strays(
    tokens: list[Token], lines: list[str], starts: dict[int, str], present: set[str]
) -> Iterator[Problem]:
    """Lines that were meant to start a section: at another level, indented, in bold, in HTML."""
    code = {line for t in tokens if t.type == "fence" and t.map for line in range(*t.map)}
    section = ""
    for line, text in enumerate(lines):
        if line in starts:
            section = id_of(starts[line])
            continue
        words = re.sub("<[^<>]*>", "", text).strip()
        underlined = re.match(r"\s*===", "".join(lines[line + 1 : line + 2]))
        marked = re.match(r"[\s>]*(#|\*\*.*\*\*:?\s*$|<h\d)", text) or underlined
        if line in code or not (marked or ID.search(words) or id_of(words) == KEY):
            continue
        meant = _resembled(id_of(words))
        if section == KEY and meant in (KEY, "activities", "assessment"):
            continue  # The key repeats the headings of what it answers.
        if meant == KEY or (meant and meant not in present):
            heading = f"## {STANDARD[meant]}"
            yield (
                line,
                f"this starts no section. Write '{heading}', unindented, after a blank line.",
            )


def _open_fences(tokens: list[Token], lines: list[str], present: set[str]) -> Iterator[Problem]:
    for token in tokens:
        if token.type != "fence" or not token.map:
            continue
        first, end = token.map
        swallowed = [id_of(text) for text in lines[first:end] if text.startswith("## ")]
        if any(name in STANDARD and name not in present for name in swallowed):
            yield first, f"this code runs on into the next section. Close it with {token.markup}."
