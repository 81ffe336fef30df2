import re

import pytest

from glassbox import kit
from glassbox.dev.reference import page
from glassbox.dev.reference.examples import EXAMPLES
from glassbox.dev.reference.reading import FOR_THE_KIT

AGAIN = "Run `python build.py reference`."


def test_every_name_has_a_docstring_and_every_mark_and_part_a_picture():
    assert list(page.gaps()) == []


def test_the_page_is_what_the_source_gives():
    is_current = page.PAGE.read_text("utf-8") == page.page()
    assert is_current, AGAIN
    assert {path.stem for path in page.PICTURES.iterdir()} == EXAMPLES.keys(), AGAIN


def test_it_has_every_name_with_all_its_fields_and_methods():
    sections = dict(re.findall(r'(?s)id="kit-(.*?)"(.*?)(?=\n##|$)', page.page()))
    assert {name.split(".")[0] for name in sections} >= set(kit.__all__)
    for name in kit.__all__:
        if isinstance(kind := getattr(kit, name), type):
            members = {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}
            hidden = {path.split(".")[1] for path in FOR_THE_KIT}
            for member in (m for m in members - hidden if not m.startswith("_")):
                assert re.search(rf"\| `({name}\.)?{member}\b", sections[name]), f"{name}.{member}"


def test_it_names_the_parts_that_a_tour_can_show():
    assert '"readout:NAME"' in page.page().partition("## The tour")[2]


def test_a_mark_without_a_picture_is_a_gap(monkeypatch):
    monkeypatch.delitem(EXAMPLES, "Dots")
    monkeypatch.delitem(EXAMPLES, "Plane")
    assert {"Dots", "Plane"} <= {gap.split()[0] for gap in page.gaps()}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_paints(name):
    assert b"<svg" in page.picture(name)
