"""An error in edited code, as a line of the learner's and a sentence in plain words."""

import traceback

from glassbox.engine.protocol import Problem
from glassbox.kit.text import KIT_TEXT
from glassbox.openbox.editing.exhaustion import origin_of
from glassbox.openbox.editing.swap import TEXT, Edit, EditError

IN_THE_NOTEBOOK = ("matplotlib", "sklearn", "scipy", "pandas", "seaborn")


def _cause(error: BaseException) -> str:
    detail = (error.msg if isinstance(error, SyntaxError) else str(error))[:300]
    if isinstance(error, ModuleNotFoundError):
        name = str(error.name).partition(".")[0]
        return TEXT("error.notebook" if name in IN_THE_NOTEBOOK else "error.import", name=name)
    if isinstance(error, ValueError) and "read-only" in detail:
        return TEXT("error.read_only")
    if isinstance(error, ValueError) and any(
        w in detail for w in ("broadcast", "mismatch", "shape")
    ):
        return TEXT("error.shapes", detail=detail)
    if isinstance(error, TypeError) and any(w in detail for w in ("bitwise_xor", "for ^")):
        return TEXT("error.caret")
    kind = next(k.__name__ for k in type(error).__mro__ if TEXT.find(f"error.{k.__name__}"))
    return TEXT(f"error.{kind}", detail=detail, type=type(error).__name__)


def _located(error: BaseException, edits: list[Edit]) -> EditError:
    if isinstance(error, EditError):
        return error
    by_file = {edit.filename: edit for edit in edits}
    if isinstance(error, SyntaxError) and error.filename in by_file:
        return EditError(_cause(error), by_file[error.filename], error.lineno or 1)
    places = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    frames = [
        (by_file[code.co_filename], code.co_qualname.partition(".")[0], line)
        for code, line in places + origin_of(error)
        if code.co_filename in by_file
    ]
    # The deepest line in a function that the learner changed says more than one that they did not.
    for edit, function, line in reversed(frames):
        if function == "<module>" or function in edit.changed_functions:
            return EditError(_cause(error), edit, line)
    if suspicion := next(filter(None, (edit.suspicion for edit in edits)), None):
        return suspicion
    # What failed is code that the learner did not write, so their change is the place to look.
    edit = frames[-1][0] if frames else edits[0]
    starts = (definition.lineno for definition in edit.changed_functions.values())
    line = max(edit.first_changed_line, min(starts, default=1))
    return EditError(TEXT("error.elsewhere", cause=_cause(error)), edit, line)


def caution(edits: list[Edit]) -> str:
    """Between whole numbers, ^ gives a wrong number and no error."""
    line = next(filter(None, (edit.caret_line for edit in edits)), None)
    return TEXT("error.at", line=str(line), message=TEXT("error.caret")) if line else ""


def explain(error: BaseException, edits: list[Edit]) -> Problem:
    if not edits:
        return {"message": KIT_TEXT("problem.python", error=f"{type(error).__name__}: {error}")}
    found = _located(error, edits)
    message = TEXT("error.at", line=str(found.line), message=str(found))
    return {"message": message, "module": found.edit.module.__name__, "line": found.line}
