"""The mid-run scene on a sim's card. The build asks the shipped Python for it."""

from glassbox.engine.discovery import load_sim
from glassbox.kit.run import Run
from glassbox.kit.scene import Scene


def preview_scene(slug: str) -> Scene:
    sim = load_sim(slug)
    return Run.of(sim).send(*sim.preview).scene
