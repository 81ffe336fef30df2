"""The cells of an export: the rows, the settings, the algorithm, then the sim's notebook.md."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from glassbox.data.dataset import Dataset
from glassbox.engine.frame import inputs_of
from glassbox.kit.events import Set, Step
from glassbox.kit.run import Run
from glassbox.kit.text import Text
from glassbox.openbox.editing.swap import installed
from glassbox.openbox.export.algorithms import Algorithms
from glassbox.openbox.export.formats import Cell
from glassbox.openbox.export.literals import assignment, literal
from glassbox.words.language import translated
from glassbox.words.markup import plain

TEXT = Text(__file__)
FENCE = re.compile(r"^```python( optional)?\n(.*?)\n```$", re.MULTILINE | re.DOTALL)
IMPORTS = ("import matplotlib.pyplot as plt", "import numpy as np")


def cells_of(run: Run[Any], edits: Mapping[str, str]) -> list[Cell]:
    """What a user wrote (names, labels, the file's name) goes only into string literals."""
    sim = run.sim
    algorithms = Algorithms(sim.algorithms, edits)
    about = {key: plain(sim.text(f"about.{key}")) for key in ("title", "summary")}
    cells = [
        _prose("opening", **about),
        Cell("code", "\n".join([*sorted(algorithms.futures), *IMPORTS])),
    ]
    if sim.rows:
        edited = run.settings.edits is not None
        cells += [_prose("edited_rows" if edited else "rows"), _rows(run.settings.data)]
    variables = sim.export(run.state) if sim.export else {}
    lines = [*_settings(run), *(assignment(*variable) for variable in variables.items())]
    cells += [_prose("settings"), Cell("code", "\n".join(lines))]
    for module, source in algorithms.sources.items():
        key = "edited_algorithm" if module in edits else "algorithm"
        cells += [_prose(key, file=f"{module.rpartition('.')[2]}.py"), Cell("code", source)]
        cells += _conversions(module) if module in edits else []
    return [*cells, *_lesson(run)]


def _prose(key: str, **values: str) -> Cell:
    return Cell("markdown", TEXT(key, **values))


def _conversions(module: str) -> list[Cell]:
    wrappers = [
        TEXT("conversion_code", name=name, code=code)
        for edit in installed()
        if edit.module.__name__ == module
        for name, code in edit.conversions.items()
    ]
    return [_prose("conversion"), Cell("code", "\n\n\n".join(wrappers))] if wrappers else []


def _rows(data: Dataset) -> Cell:
    def for_plots(name: str) -> str:
        return name.replace("$", r"\$")

    names = {
        "about_the_data": plain(data.about),
        "feature_names": [for_plots(name) for name in data.features],
        "target_name": for_plots(data.target),
        "class_names": [for_plots(name) for name in data.classes],
    }
    rows = {"X_train": data.X, "y_train": data.y, "X_test": data.X_test, "y_test": data.y_test}
    lines = [assignment(*variable) for variable in (names | rows).items()]
    if "$" in "".join([*data.features, data.target, *data.classes]):
        lines.insert(1, f"# {TEXT('dollars')}")
    return Cell("code", "\n".join(lines))


def _settings(run: Run[Any]) -> Iterator[str]:
    """Comments that tell how the run was set up, and what was changed on the way."""
    specs = run.settings.form.specs
    for entry in inputs_of(run.opening, run.sim.text):
        if specs[entry.name].effect != "display":
            yield f"# {entry.name}: {literal(entry.value)}"
    steps = 0
    for event, count in run.now.log:
        if isinstance(event, Step):
            steps += count
        elif isinstance(event, Set) and specs[event.name].effect != "display":
            change = {"name": event.name, "value": literal(event.value)}
            yield f"# {TEXT('changed' if steps else 'changed_first', steps=steps, **change)}"


def _lesson(run: Run[Any]) -> list[Cell]:
    """The cells of notebook.md, with the comparison put in ahead of the optional ones."""
    path = translated(run.sim.text.folder / "notebook.md")
    if not path.is_file():
        return []
    *parts, ending = FENCE.split(path.read_text("utf-8-sig"))
    main: list[Cell] = []
    extra: list[Cell] = []
    for prose, optional, code in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        (extra if optional or extra else main).extend(
            [Cell("markdown", prose.strip()), Cell("code", _guarded(code) if optional else code)]
        )
    compare = TEXT("compare_code", line=literal(TEXT.find("compare_line")))
    comparison = "\n".join([assignment("on_screen", run.scene.readouts), compare])
    cells = [*main, _prose("compare"), Cell("code", comparison), *extra]
    return [cell for cell in (*cells, Cell("markdown", ending.strip())) if cell.text]


def _guarded(code: str) -> str:
    """So that Run All gets to the end without scikit-learn."""
    advice = literal(TEXT("optional"))
    return TEXT("optional_code", advice=advice, code=textwrap.indent(code, "    "))
