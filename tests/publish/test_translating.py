"""`glassbox translate` and `check`, as a teacher uses them."""

import re
import shutil

import pytest
from teacher import glassbox

from glassbox.cli import main
from glassbox.publish.scaffold import write_new_sim
from glassbox.publish.toolchain import PACKAGE, ToolError
from glassbox.publish.translating.differences import in_prose, in_sentence
from glassbox.publish.translating.drafts import update
from glassbox.publish.translating.originals import Original, docstrings
from glassbox.publish.translating.review import findings_of
from glassbox.words.catalogue import entries_in_language
from glassbox.words.language import BUILT_IN, translations_of

LESSON = """## Activities

### Try it

The best is {{ best | number(".2f") }}.

{{ figure(plot, "A caption") }}

1. Why?
2. How?

```python
x = 1
```
"""


class Work:
    """One English file of a teacher's sim, and its French."""

    def __init__(self, folder, name, english):
        self.english, self.folder = folder / "sims/dot" / name, folder / "fr"
        self.english.parent.mkdir(parents=True)
        self.english.write_text(english, "utf-8")
        self.original = Original(self.english, "dot")
        self.french = self.folder / self.original.place

    def translate(self, *confirmed):
        update(self.original, "fr", self.folder, [], lambda key: ".".join(key) in confirmed)
        return self.findings()

    def findings(self):
        found = findings_of(self.original, "fr", [self.folder])
        return {".".join(finding.key): finding.kind for finding in found}


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_an_entry_is_missing_then_recorded_then_stale_until_updated_or_confirmed(tmp_path):
    work = Work(tmp_path, "text.toml", '[a]\nb = "Bee"\nc = "Sea"')
    assert work.translate() == {"a.b": "missing", "a.c": "missing"}
    edit(work.french, '#> b = "Bee"\n#> c = "Sea"', 'b = "Abeille"\nc = "Mer"')
    assert work.findings() == {"a.b": "unrecorded", "a.c": "unrecorded"}
    assert work.translate() == {}
    assert "#>" not in work.french.read_text("utf-8")

    work.english.write_text('[a]\nb = "A bee"\nc = "The sea"')
    assert work.findings() == work.translate() == {"a.b": "stale", "a.c": "stale"}
    edit(work.french, "Abeille", "Une abeille")
    assert work.translate() == {"a.c": "stale"}
    assert work.translate("a.c") == {}
    work.english.write_text('[a]\nb = "A bee"')
    assert work.translate() == {"a.c": "unused"}


def test_an_update_keeps_what_the_translator_wrote(tmp_path):
    english = 'top = "T"\n[a]\nb = "B"\nc.d = "D"\nc.e = "E"\n'
    english += '[terms]\n"R²" = "F"\n[n]\none = "1"\nother = "2"'
    work = Work(tmp_path, "text.toml", english)
    hers = '# À revoir\n[a]\nb = """\n[terms]\nfin"""  # hmm\nc.d = "Dé"\n'
    work.french.parent.mkdir(parents=True)
    work.french.write_text(hers, "utf-8-sig", newline="\r\n")  # As Notepad saves it.
    assert set(work.translate()) == {"top", "a.c.e", "terms.R²", "term_names.R²", "n"}
    draft = work.french.read_text("utf-8")
    assert re.sub("#> .*\n|(?<=\n)\n", "", draft).startswith(hers)
    work.translate()
    assert work.french.read_text("utf-8") == draft
    edit(work.french, "#> ", "")
    assert work.translate() == {}


def test_what_is_not_words_is_neither_missing_nor_to_be_translated(tmp_path):
    english = 'about = { order = 2, after = ["x"] }\nboxes.a.default = "Hi"\nverbatim.seed = "cat"'
    work = Work(tmp_path, "text.toml", english)
    assert work.translate() == {}
    work.french.parent.mkdir(parents=True)
    work.french.write_text('boxes.a.default = "Salut"')
    assert work.findings() == {"boxes.a.default": "differs"}


def test_a_copied_lesson_is_missing_and_follows_the_english_until_it_is_touched(tmp_path):
    work = Work(tmp_path, "lesson.md", LESSON)
    assert work.translate() == {"activities": "missing"}
    edit(work.english, "Try it", "Try this")
    assert work.translate() == {"activities": "missing"}
    edit(
        work.french,
        "## Activities {#activities}\n\n### Try this",
        "## Activités {#activities}\n\n### Essaie",
    )
    assert work.translate() == {}
    edit(work.english, "Why?", "But why?")
    assert work.translate() == {"activities": "stale"}
    assert "Essaie" in work.french.read_text("utf-8")
    edit(work.french, " {#activities}", "")
    with pytest.raises(ToolError, match=r"fr.sims.dot.lesson\.md:1: "):
        work.findings()


def test_each_docstring_is_an_entry(tmp_path):
    source = '"File."\nclass A:\n  "Class."\n  def b(self):\n    "Method."\ndef c(): pass'
    work = Work(tmp_path, "algorithm.py", source)
    assert docstrings(work.english) == {"__module__": "File.", "A": "Class.", "A.b": "Method."}
    work.translate()
    edit(work.french, "#> ", "")
    assert work.french.name == "algorithm.toml"
    assert work.translate() == {}


PLURAL = {"one": "One step", "other": "{count} steps"}


@pytest.mark.parametrize(
    ("english", "translation", "said"),
    [
        ("{a} <b>of</b> [[loss]]", "[[loss|perte]] <b>de</b> {a}", ""),
        (PLURAL, {"one": "{count} pas", "other": "{count} pas"}, ""),
        ("Rows: {n}", {"by": "n", "one": "Une ligne", "other": "{n} lignes"}, ""),
        ("{a:.2f}", "{a}", "lacks {a:.2f}"),
        ("{a}", "{a} {b}", "has {b}"),
        ("{a}", "{a", "without its partner"),
        ("<b>A</b>", "A", "lacks </b>, <b>"),
        ("<b>A</b>", "<b>A</b> <b>B", "not closed"),
        ("[[loss]]", "[[perte]]", "lacks [[loss]]"),
        ("A", " ", "is empty"),
        ("A", 3, "in quotes"),
        (["A", "B"], ["A"], "has 1 items"),
        (PLURAL, "{count} pas", "needs the forms one, other"),
        (PLURAL, {"other": "{count} pas"}, "needs the forms one, other"),
        (PLURAL, {"one": "Un pas", "other": "Des pas"}, "lacks {count}"),
        ("Rows: {n}", {"one": "Une ligne", "other": "{n} lignes"}, "needs a `by`"),
    ],
)
def test_a_sentence_keeps_what_code_depends_on(english, translation, said):
    found = " ".join(in_sentence(english, translation, {"one", "other"}, any_length=False))
    assert said in found
    assert bool(found) == bool(said)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("A caption", "Une légende, (la sienne)", ""),
        ("best |", "meilleur |", "lacks {{ best"),
        (".2f", ".1f", "lacks {{ best"),
        ("figure(plot", "figure(other", "lacks {{ figure(plot"),
        ("2. How?", "How?", "has 1 numbered questions"),
        ("### ", "", "has 0 ### headings"),
        ("x = 1", "x = 2", "has code"),
    ],
)
def test_prose_keeps_its_results_questions_and_code(old, new, said):
    found = " ".join(in_prose(LESSON, LESSON.replace(old, new)))
    assert said in found
    assert bool(found) == bool(said)


def test_a_teacher_corrects_one_of_our_sentences_and_keeps_the_rest(tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit/text.toml").write_text('settings.seed.label = "Azar"')
    settings = entries_in_language(PACKAGE / "kit/text.toml", [tmp_path, BUILT_IN / "es"])[
        "settings"
    ]
    assert (settings["seed"]["label"], settings["noise"]["label"]) == ("Azar", "Ruido")


def test_a_sim_that_replaces_one_of_ours_does_not_get_its_spanish(tmp_path):
    ours = PACKAGE / "sims/emperors_tailor"
    hers = shutil.copytree(ours, tmp_path / "sims/emperors_tailor")
    assert translations_of(ours / "text.toml", [BUILT_IN / "es"])
    assert not translations_of(hers / "text.toml", [BUILT_IN / "es"])


def test_a_site_in_a_regional_language_is_not_told_to_add_its_base(tmp_path):
    (tmp_path / "glassbox.toml").write_text('languages = ["en", "es-MX"]')
    said = glassbox(tmp_path, "translate", "es", "stretchy-rope").stdout
    assert said.strip() == "Nothing is left to translate."


def test_a_new_language_starts_as_files_that_pass_once_they_are_filled_in(tmp_path):
    write_new_sim(tmp_path, "my-sim")
    (tmp_path / "glassbox.toml").write_text('sims = ["my-sim", "stretchy-rope"]')
    assert 'languages = ["en", "es", "pt-BR"]' in glassbox(tmp_path, "translate", "pt_br").stdout
    folder = tmp_path / "translations/pt-BR"
    for path in folder.rglob("*.toml"):
        edit(path, "#> ", "")
    for path in folder.rglob("*.md"):
        path.write_text(re.sub("(?m)^## ", "## Ah ", path.read_text("utf-8")), "utf-8")
    assert {path.name for path in (folder / "sims").iterdir()} == {"my_sim", "stretchy_rope"}
    assert glassbox(tmp_path, "translate", "pt-BR").stdout.startswith("Nothing is left")

    edit(folder / "sims/my_sim/text.toml", "{guess}", "{palpite}")
    checked = glassbox(tmp_path, "check", "--language=pt-BR", "my-sim")
    built = glassbox(tmp_path, "build", "--language=pt-BR", "--only=my-sim")
    assert (checked.returncode, built.returncode) == (1, 1)
    for said in (checked.stdout, built.stderr):
        assert "text.toml: status.idle has {palpite}, which the English has not" in said


@pytest.mark.parametrize(
    ("config", "command", "said"),
    [
        ('languages = ["spanish"]', ["build"], "'spanish' is not a language's code"),
        ("languages = []", ["build"], "languages must be a list of codes"),
        ('languages = ["en", "fr"]', ["build"], "To start one: glassbox translate fr"),
        ("", ["translate", "../es"], "is not a language's code"),
        ("", ["translate", "fr", "rope"], "There is no sim or part called 'rope'"),
        ("", ["translate", "fr", "kit", "--confirm", "a.b"], "no entry called 'a.b'"),
    ],
)
def test_a_slip_is_named_and_nothing_is_written(
    tmp_path, monkeypatch, capsys, config, command, said
):
    (tmp_path / "glassbox.toml").write_text(config)
    monkeypatch.chdir(tmp_path)
    assert main(command) in (1, 2)
    assert said in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["glassbox.toml"]
