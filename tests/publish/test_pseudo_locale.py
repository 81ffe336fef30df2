"""No word is left behind. For one sim: pytest --full --sim SLUG -k left_behind, on this file."""

import json
import re
import subprocess
import sys

import left_behind
import pseudo
import pytest
import zstandard

from glassbox.engine.discovery import load_sim
from glassbox.publish.runtime.sources import HOME


def assert_none_left(environment, *arguments):
    command = [sys.executable, left_behind.__file__, *map(str, arguments)]
    found = json.loads(subprocess.check_output(command, env=environment))
    if found:
        pytest.fail("\n".join(["Left in English:", *found]), pytrace=False)


@pytest.mark.parametrize("effort", [1, pytest.param(8, marks=pytest.mark.full)])
def test_no_word_is_left_behind_in_play(in_pseudo, slug, effort):
    assert_none_left(in_pseudo, "play", slug, effort)


@pytest.mark.full
def test_no_word_is_left_behind_in_the_lesson(in_pseudo, slug, tmp_path):
    assert_none_left(in_pseudo, "lesson", slug, tmp_path)


def test_no_word_is_left_behind_in_reading_a_file(in_pseudo):
    assert_none_left(in_pseudo, "reading")


def test_the_templates_have_no_words_of_their_own():
    for path in (pseudo.SITE / "templates").rglob("*.html"):
        bare = re.sub(
            r"\{% block kind %}\w*|\{\{.*?}}|\{%.*?%}|\{#.*?#}",
            "",
            path.read_text("utf-8"),
            flags=re.S,
        )
        start = max(bare.find("<html"), 0)  # Before it stands a macro of CSS.
        page = left_behind.Page(re.sub(r"data-\w+=\S*", "", bare[start:]))
        assert not left_behind.report(page.texts), path


@pytest.mark.full
def test_a_build_speaks_one_language_and_carries_no_other(pseudo_dist, slug):
    page = (pseudo_dist / "sims" / slug / "main.html").read_text("utf-8")
    assert '<html lang="en-XA"' in page
    packs = [*pseudo_dist.glob("runtime/kit-*"), *pseudo_dist.glob(f"runtime/sim-{slug}-*")]
    packed = b"".join(zstandard.decompress(path.read_bytes()) for path in packs).decode("latin-1")
    assert f"{HOME}/words/language.json" in packed
    assert '"code": "en-XA"' in packed
    assert load_sim(slug).text("about.title") + '"' not in packed
    assert "The same seed always gives" not in packed
    assert not left_behind.report(left_behind.in_pages(pseudo_dist), ["Glassbox"])


def test_the_search_finds_english_words_and_marks():
    accented = pseudo.sentence("It fell to 0.5, or 25% of x.")
    assert left_behind.plain_words(f"{accented} Adélie log(w₁) `print` k_means.py") == []
    assert left_behind.plain_words(f"{accented} up 0.5 5%") == ["up", "0.5", "5%"]


def test_the_pseudo_locale_is_longer_and_keeps_what_is_not_words():
    english = "The <b>slope</b> is {slope:.2f}, and the [[loss]] falls with every further step."
    made = pseudo.sentence(english)
    assert re.findall("[ -~]{3,}", made) == [" <b>", "</b> ", " {slope:.2f}, ", " [[loss|", "]] "]
    prose = "Every number comes from the real algorithm, in Python that you can open and change."
    assert len(pseudo.sentence(prose)) / len(prose) == pytest.approx(1.4, abs=0.07)
    lesson = pseudo.lesson(
        '## Answer key\n\n1. So $\\ln x$ is {{ best }}.\n\n{{ figure(f, "Go") }}'
    )
    assert re.findall("[ -~]{4,}", lesson) == [
        " {#answer-key}",
        " $\\ln x$ ",
        " {{ best }}.",
        '{{ figure(f, "',
        '") }}',
    ]
