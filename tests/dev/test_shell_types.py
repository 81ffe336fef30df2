import re
from dataclasses import fields
from typing import get_args

from glassbox import kit
from glassbox.dev.shell_types import TARGET, shell_types
from glassbox.engine.frame import Frame, Input


def test_the_generated_types_are_up_to_date():
    assert TARGET.read_text("utf-8") == shell_types(), "Run: python build.py types"


def test_they_have_the_fields_that_are_sent():
    bodies = dict(re.findall(r"interface (\w+)([^}]*)", shell_types()))
    for sent in (*get_args(kit.Mark), *get_args(kit.Command), kit.Panel, kit.Scene, Frame, Input):
        body = bodies[sent.__name__]
        body += bodies["_Mark"] if "extends _Mark" in body else ""
        assert set(re.findall(r"(\w+)\??:", body)) == {"kind", *(f.name for f in fields(sent))}
