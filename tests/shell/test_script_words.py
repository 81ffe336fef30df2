"""The catalogues that scripts import, and the rules by which scripts fill them in."""

import json
import re
import subprocess
import sys
from string import Formatter

import pseudo
import pytest
from shell.test_arithmetic import evaluate

from glassbox.publish.bundle import classic_script
from glassbox.publish.languages import language_of
from glassbox.publish.pages.sim_page import publish_shell
from glassbox.publish.script_words import DECLARATIONS, catalogues, declarations_of
from glassbox.publish.toolchain import SITE
from glassbox.words import language as languages
from glassbox.words.catalogue import Catalogue, entries_as_written, is_plural
from glassbox.words.lists import listed

SCRIPTS = {path: path.read_text("utf-8") for path in SITE.rglob("*.ts*")}
each_catalogue = pytest.mark.parametrize("path", catalogues(), ids=lambda path: path.parent.name)


@pytest.fixture(params=["en", "es", "ru", "ar", "lv", "tr"])
def in_each_language(request, monkeypatch):
    monkeypatch.setattr(
        languages, "_chosen", lambda: {"language": language_of(request.param)._asdict()}
    )
    languages.language.cache_clear()
    yield
    languages.language.cache_clear()


@each_catalogue
def test_the_declarations_are_those_of_the_catalogue(path):
    found = path.with_name(DECLARATIONS).read_text("utf-8")
    assert found == declarations_of(path), "Run: python -m glassbox.publish.script_words"


def uses_of(catalogue):
    """Dotted keys. A table is named alone where its entries are chosen at run time."""
    for script, source in SCRIPTS.items():
        for clause, path in re.findall(r'import ([*{][^;]+) from "(.*text\.toml)";', source):
            if (script.parent / path).resolve() == catalogue.resolve():
                for key, alias in re.findall(r"(\*|\w+)(?: as (\w+))?", clause):
                    start = "" if key == "*" else f".{key}"
                    body = source.replace(clause, "")
                    for rest in re.findall(rf"(?<![.\w]){alias or key}\b((?:\.\w+)*)", body):
                        yield (start + rest)[1:]


@each_catalogue
def test_every_entry_is_used(path):
    used = set(uses_of(path))
    unused = []
    for key, entry in entries_as_written(path).items():
        if key not in used:
            is_table = isinstance(entry, dict) and not is_plural(entry)
            unused += {f"{key}.{inner}" for inner in entry} - used if is_table else [key]
    assert unused == []


@each_catalogue
def test_placeholders_are_ones_that_a_script_can_fill(path):
    for sentence in Catalogue(str(path)).sentences():
        for _, name, style, _ in Formatter().parse(sentence):
            assert name is None or re.fullmatch(r"\w+:[%g]?", f"{name}:{style}"), sentence


def test_no_script_has_words_in_its_markup():
    between_tags = r"(?<![=\s])>\s*([A-Z]?[a-z]+[\w ,.…?’]*?)\s*</"
    spoken = (
        r'\b(?:aria-label|aria-description|title|alt|placeholder|label)=(?:"|\{`)([A-Za-z]{2}.*)'
    )
    for script, source in SCRIPTS.items():
        assert not re.findall(between_tags, source) + re.findall(spoken, source), script


def test_a_bundle_carries_only_its_own_words(tmp_path):
    shell = publish_shell(tmp_path)["script"]
    views = "".join(path.read_text("utf-8") for path in tmp_path.glob("assets/*.js"))
    wrapper = classic_script(SITE / "scorm/wrapper.ts")
    bundles = {"Free play": shell, "Restore original": views, "Levels won": wrapper}
    for words, own in bundles.items():
        assert [words in bundle for bundle in bundles.values()].count(True) == 1
        assert words in own


def test_a_bundle_in_another_language_has_no_english(in_pseudo, tmp_path):
    script = """if True:
        import pathlib, sys
        from glassbox.publish.bundle import bundle, classic_script
        from glassbox.publish.pages import documents, sim_page
        from glassbox.publish.toolchain import SITE
        out = pathlib.Path(sys.argv[1])
        bundle(out, documents.ENTRIES)
        inline = sim_page.publish_shell(out)["script"] + classic_script(SITE / "scorm/wrapper.ts")
        (out / "inline.js").write_text(inline, "utf-8")"""
    subprocess.run([sys.executable, "-c", script, tmp_path], env=in_pseudo, check=True)
    bundled = "".join(path.read_text("utf-8") for path in tmp_path.rglob("*.js"))
    english = [each for path in catalogues() for each in Catalogue(str(path)).sentences()]
    assert pseudo.sentence("Free play") in bundled
    # Shorter ones may also be names in the code.
    assert [each for each in english if each.count(" ") > 1 and each in bundled] == []


@pytest.mark.usefixtures("in_each_language")
def test_scripts_write_sentences_and_lists_as_python_does(tmp_path):
    forms = {name: f"{name} {{n}}" for name in languages.language().plurals}
    entries = {
        "counted": {"by": "n", "other": "other {n}", **forms},
        "styled": "{name}: {n:%}, {n:g}",
    }
    lines = [f'styled = "{entries["styled"]}"']
    lines += [f'counted.{key} = "{form}"' for key, form in entries["counted"].items()]
    (tmp_path / "text.toml").write_text("\n".join(lines))
    text = Catalogue(str(tmp_path / "text.toml"))
    counts = [*range(130), 1000, 1_000_000, -1, 0.1, 0.5, 1.5, 2.11, 1234.5, 3e-7]
    cases = [("counted", {"n": n}) for n in counts]
    cases += [("styled", {"n": n, "name": "{n} $&"}) for n in (0, 0.0004, 0.125, 0.2, 0.99999, 1)]
    lists = [
        [items[:length], joiner]
        for items in (list("abcde"), [1.5, 2, 3000, 4])
        for length in range(6)
        for joiner in ("and", "or", "")
    ]
    call = f"""[
        given[0].map(([key, facts]) => shell.sentence({json.dumps(entries)}[key])(facts)),
        given[1].map((list) => shell.listed(...list))]"""
    sentences, joined = evaluate(tmp_path, "words.ts", call, [cases, lists])
    assert sentences == [text(key, **facts) for key, facts in cases]
    assert joined == [listed(*each) for each in lists]
