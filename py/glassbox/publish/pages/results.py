"""What the pages quote from a sim. It comes from the shipped Python, so it equals the live run."""

from typing import Any

from glassbox.engine.discovery import package_of
from glassbox.kit.scene import Scene
from glassbox.kit.sim import Sim
from glassbox.publish.pages.sections import LessonError
from glassbox.publish.remembering import result_named
from glassbox.publish.runtime.fingerprint import fingerprint
from glassbox.publish.runtime.shipped import ShippedPython


def preview_of(sim: Sim[Any], python: ShippedPython) -> Scene:
    scene: Scene = result_of(
        sim, python, "glassbox.publish.rehearsal.preview:preview_scene", sim.slug
    )
    return scene


def answers_of(sim: Sim[Any], python: ShippedPython) -> dict[str, object]:
    path = sim.text.folder / "answers.py"
    if not path.exists():
        return {}
    answers = result_of(sim, python, f"{package_of(sim.slug)}.answers:answers")
    if not isinstance(answers, dict):
        line = path.read_text(encoding="utf-8").partition("def answers")[0].count("\n") + 1
        raise LessonError(path, line, f"answers() must return a dict, not {type(answers).__name__}")
    return answers


def result_of(sim: Sim[Any], python: ShippedPython, function: str, *args: str) -> Any:
    return result_named(fingerprint(sim, function), lambda: python.call(function, *args))
