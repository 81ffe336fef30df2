"""Finds what a pseudo-locale or Spanish left in English. As a script, it runs in that language."""

import importlib
import json
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from unittest.mock import patch

from touring import solved_beats

from glassbox.checks.monkey import extremes, wander
from glassbox.data.dataset import DataError
from glassbox.data.files import packaged
from glassbox.data.penguins import penguins
from glassbox.engine.discovery import load_sim, package_of
from glassbox.engine.frame import frame_of, inputs_of
from glassbox.engine.outline import outline_of
from glassbox.engine.tour_frame import tour_frame
from glassbox.kit import Run, Set, TextBox
from glassbox.kit.specs import SettingError, resolve
from glassbox.openbox.export.cells import cells_of
from glassbox.openbox.reader.files import read_table
from glassbox.publish.pages import documents
from glassbox.publish.pages.pictures import Picture, Previews
from glassbox.publish.project import Project
from glassbox.publish.toolchain import SITE
from glassbox.words.language import language
from glassbox.words.markup import plain

SYMBOLS = {"cos", "exp", "ln", "log", "max", "min", "sin", "tanh", "vx", "vy", "wx"}
CODE = re.compile(r"`[^`]*`|\$[^$]*\$|\]\(\S*\)|\b\w+\.(?:py|csv)\b|\b[a-z]+[_\d][a-z_\d]+\b")
ISOLATED = re.compile("\u2068.*?\u2069")
"""Words that a learner or a model has made up, which a sim sets apart in this way."""
ENGLISH = re.compile(r"[A-Za-z]{2,}|\d\.\d|\d%")
IN_SPANISH = re.compile(
    r"(?i)\b(?:the|and|with|your?|this|that|is|are|for|from|to|of|it|not|each|press)\b"
    r"|\b0\.\d|\d\.\d\d?\b|\d%"
)
"""Real words cannot be told by their letters, but hardly an English sentence is without these."""
GLOSSED = re.compile(r"(?i)en inglés[^.]*|«[^»]*»|\([a-z -]+\)|(?:SCORM|BY-SA|ejemplo) \d\.\d")
"""Where Spanish gives an English term, quotes the data, or names a version or a book's example."""
OLDEST_BROWSERS = json.loads((SITE / "browsers.json").read_bytes())
PENGUINS = {
    "Adélie",
    *re.findall("[A-Za-z]+", packaged("penguins.csv").read_text().split("\n", 1)[1]),
}
NOT_SHOWN = {"id", "color", "function", "save_as", "changes", "slug", "defaults", "unit", "style"}
NOT_SHOWN |= {"typed", "part"}  # Names of settings and of marks.


def is_penguins(word):
    stem = word.removesuffix("…")
    return stem in PENGUINS or (stem != word and any(name.startswith(stem) for name in PENGUINS))


def plain_words(text, allowed=(), code=None):
    """Its English words and number marks, but for code, symbols and the penguins' own values."""
    text = CODE.sub("", ISOLATED.sub("", plain(text)))
    if all(str(version) in text for version in OLDEST_BROWSERS.values()):
        text = text.replace(str(OLDEST_BROWSERS["safari"]), "")  # A version keeps its point.
    words = re.sub(r"[^\W\d]+…?", lambda m: "" if is_penguins(m[0]) else m[0], text)
    is_spanish = (code or language().code) == "es"
    found = IN_SPANISH.findall(GLOSSED.sub("", words)) if is_spanish else ENGLISH.findall(words)
    return [word for word in found if word not in {*SYMBOLS, *allowed}]


def report(texts, allowed=(), code=None):
    """One example for each set of words that was left behind."""
    found = {}
    for text in dict.fromkeys(texts):
        left = plain_words(text, allowed, code)
        if words := dict.fromkeys(re.sub(r"\d", "0", word) for word in left):
            found.setdefault(" ".join(words), " ".join(plain(text).split())[:90])
    return [f"{words}  IN  {example}" for words, example in found.items()]


def unquoted(texts, *runs):
    """Without what they quote from the texts that these runs learn from, which their exports hold.

    A long text hides many English words, so it is the runs on short ones that test the most.
    """
    exports = [run.sim.export(run.state) for run in runs if run.sim.boxes and run.sim.export]
    values = [value for export in exports for value in export.values()]
    rows = [run.settings.data.texts for run in runs if run.sim.rows]
    data = " ".join({"".join(strings_in(value)) for value in (*values, *rows)})
    data += data.lower() * any(rows)  # The words of messages are counted in lower case.
    is_data = cache(data.__contains__)
    return [
        re.sub(
            r"[A-Za-z]{2,}|\d+%", lambda m: "" if is_data(m[0]) else m[0], CODE.sub("", plain(t))
        )
        for t in texts
    ]


@cache
def shipped_runs(sim):
    """On each text that comes with the sim."""
    levels = (Run.of_level(sim, n + 1) for n in range(len(sim.levels)))
    return (Run.of(sim), *levels) if sim.boxes else ()


def menus_of(part):
    """Its fields that take one of a few words."""
    return {field.name for field in fields(part) if "Literal[" in str(field.type)}


def strings_in(value):
    """Whatever may be read. A field counts as words until it is known to be none."""
    if isinstance(value, str):
        yield value
    elif is_dataclass(value):
        for name, inner in vars(value).items():
            if name in ("controls", "actions", "items"):  # Settings and text boxes have only names.
                inner = [control for control in inner if not isinstance(control, str | TextBox)]
            if name not in NOT_SHOWN and name not in menus_of(value):
                yield from strings_in(inner)
    elif isinstance(value, Mapping):
        shown = value.keys() - NOT_SHOWN - {"name", "judged", "controls", "panel"}
        yield from strings_in([value[key] for key in value if key in shown])
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from strings_in(inner)


def runs_of(sim, effort):
    opening = Run.of(sim)
    starts = [opening, *(Run.of_level(sim, n + 1) for n in range(len(sim.levels)))]
    for seed, start in enumerate(starts):
        yield from (start, start.steps(1))
        yield from (run for _, run in wander(start, seed, 6 * effort))
    yield opening.send(*sim.preview)
    for entry in inputs_of(opening.settings, sim.text):
        for seed, value in enumerate(extremes(entry)):
            with suppress(SettingError, DataError):
                run = opening.send(Set(entry.name, value))
                yield run.steps(1)
                yield from (run for _, run in wander(run, seed, effort - 1))


def in_tour(sim):
    for touring in solved_beats(sim).values():
        choices = tour_frame(touring, touring.run.settings).tour.choices
        yield from (label for _, label in choices)
        guessed = (replace(touring, guess=key) for key, _ in choices)
        for moment in (touring.entry, touring, *guessed):
            frame = tour_frame(moment, moment.run.settings)
            yield from strings_in([frame.scene, [entry.label for entry in frame.inputs]])


def in_play(sim, effort):
    yield from unquoted([*in_tour(sim), *strings_in(outline_of(sim))], *shipped_runs(sim))
    for run in runs_of(sim, effort):
        frame = frame_of(run, run.settings, False)
        yield from unquoted(strings_in([run.scene, frame.lost, frame.about_data]), run)
        for entry in frame.inputs:
            labels = [label for _, label in entry.options] if entry.widget == "select" else []
            yield from (entry.label, entry.help, *labels)
    if sim.export:
        cells = cells_of(Run.of(sim).send(*sim.preview), {})
        yield from (cell.text for cell in cells if cell.kind == "markdown")


def refusals(sim):
    """Bad values have no letters, so only the names of settings and options may be plain."""
    tables = [{}, {"dataset": "penguins"}] if sim.rows else [{}]
    for query in ({**t, n: bad} for t in tables for n in sim.form.specs for bad in ("?", "-9999")):
        notes = []
        with suppress(SettingError, DataError):
            sim.form.read_link(query, notes)
        yield from notes
    for number in range(len(sim.levels)):
        run = Run.of_level(sim, number + 1)
        for name in run.settings.form.locked:
            try:
                run.send(Set(name, run.settings.values[name]))
            except SettingError as refusal:
                yield str(refusal)


def in_reading():
    """What is said of a user's file, whose own words are single letters."""
    rows = b"".join(b"%d,%d,%d\n" % (n, n * n, n % 2) for n in range(30))
    files = (b"", b"a,b\n", b"a\n1\n", b"\0\1" * 99, b"PK\3\4", b'a,b\n"1,2\n', b"a,a,\n" + rows)
    for content in (*files, rows, b"a,b,c\n1,,\n1,2,3,4,5\n" + rows):
        try:
            table = read_table(content, "a.csv")
            yield from (table.about, *(column.label for column in table.columns))
        except DataError as refusal:
            yield str(refusal)


def in_addresses(sim):
    """What a link spells the same in every language."""
    inputs = inputs_of(Run.of(sim).settings, sim.text)
    values = [(entry.value, entry.options) for entry in inputs]
    options = [getattr(spec, "options", ()) for spec in sim.form.specs.values()]
    context = Run.of(sim).settings.context
    options += [resolve(getattr(s, "suggestions", ()), context) for s in sim.form.specs.values()]
    defaults = list(sim.form.read({}).values.values())
    names = strings_in([list(sim.form.specs), values, options, defaults, "true false"])
    return {word for name in names for word in ENGLISH.findall(name)}


class Page(HTMLParser):
    """`texts` has what a page shows or says aloud."""

    UNREAD = ("script", "style", "code", "math", "textarea")

    def __init__(self, html):
        super().__init__()
        self.texts, self.inside = [], 0
        self.feed(re.sub('<ul class="licences">.*?</ul>', "", html, flags=re.DOTALL))

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.inside += tag in self.UNREAD
        self.texts += [given.get(name) or "" for name in ("alt", "title", "aria-label")]
        if re.search("description|title", given.get("name") or given.get("property") or ""):
            self.texts.append(given.get("content", ""))

    def handle_endtag(self, tag):
        self.inside -= tag in self.UNREAD

    def handle_data(self, data):
        self.texts += [] if self.inside else [data]


def in_pages(site):
    """main.html is made by its script, so it takes a browser to read."""
    for path in sorted(site.rglob("*.html")):
        if path.name != "main.html":
            html = path.read_text("utf-8")
            assert '<html lang="en-XA"' in html
            sims = [load_sim(path.parent.name)] if path.parent.parent.name == "sims" else []
            yield from unquoted(Page(html).texts, *(r for sim in sims for r in shipped_runs(sim)))
    for path in site.rglob("metadata.json"):
        for control in json.loads(path.read_bytes())["microsim"]["userInterface"]["controls"]:
            yield from (control["label"], control.get("description", ""))


def in_lesson(sim, out):
    """The real pages, quickly: answers come from this Python, and figures are read, not painted."""
    figures, blank = [], Picture({}, 1, 1)
    (out / "sims" / sim.slug).mkdir(parents=True)
    with patch.multiple(
        documents,
        answers_of=lambda *_: importlib.import_module(f"{package_of(sim.slug)}.answers").answers(),
        preview_of=lambda *_: None,
        publish_previews=lambda *_: Previews(blank, blank),
        publish_figure=lambda _, panel, size: figures.append(panel) or blank,
    ):
        assets = dict.fromkeys(documents.ENTRIES, "")
        project = Project(languages=(language().code,))
        options = {"project": project, "base_url": "", "assets": assets, "python": None}
        documents.publish_pages(out, [sim], **options)
    return [*in_pages(out), *unquoted(strings_in(figures), *shipped_runs(sim))]


def main(part, slug="", argument=""):
    if part == "reading":
        return report(in_reading())
    sim = load_sim(slug)
    if part == "lesson":
        return report(in_lesson(sim, Path(argument)), ["Glassbox"])
    refused = (re.sub(r"(?<=\d)\.(?=\d)", "", text) for text in refusals(sim))
    columns = ["penguins", *(column.name for column in penguins().columns)]
    return report(in_play(sim, int(argument))) + report(refused, {*in_addresses(sim), *columns})


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
