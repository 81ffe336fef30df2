import ast
import time
from dataclasses import replace

import numpy as np
import pytest
from exports import assert_same_readouts, execute
from packets import tell

from glassbox.engine.discovery import load_sim
from glassbox.engine.host import Host
from glassbox.engine.stopwatch import Stopwatch
from glassbox.engine.wire import encoded
from glassbox.kit.cache import forget_all
from glassbox.ml import autodiff
from glassbox.ml import decision_tree as trees
from glassbox.ml import linear_regression as linear
from glassbox.openbox import exercise as exercises
from glassbox.openbox import export
from glassbox.openbox.editing.swap import install
from glassbox.openbox.services import service

SOURCE = exercises.original_source(linear)
STEP = {"do": "send", "commands": [{"kind": "Step"}]}


def ask(host, name, **args):
    return tell(host, do="ask", service="editing", name=name, args=args)


def opened(sim, **query):
    host = Host(sim, service)
    tell(host, do="open", query=query)
    return host


def edit(host, old, new):
    assert old in SOURCE
    return ask(host, "run", sources={linear.__name__: SOURCE.replace(old, new)})


@pytest.fixture(autouse=True)
def original_code_afterwards():
    yield
    install([])
    forget_all()


@pytest.fixture
def host():
    return opened(load_sim("training-process-animator"))


def test_a_flipped_sign_makes_the_line_climb_away_until_it_is_restored(host):
    opening = host.run.state.history.now.train_mse
    edit(host, "w - eta * grad_w, b - eta * grad_b", "w + eta * grad_w, b + eta * grad_b")
    tell(host, **STEP)
    assert host.run.state.history.now.train_mse > opening
    ask(host, "run", sources={linear.__name__: SOURCE})
    tell(host, **STEP)
    assert host.run.state.history.now.train_mse < opening
    assert not host.sources


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("return w * z + b", "return w * z + (b", "cannot read"),
        ("    return w * z + b", "  return w * z + b", "indentation"),
        ("return w * z + b", "return w * zz + b", "spelling"),
        ("return w * z + b", "return 1 / 0", "divides by zero"),
        ("return w * z + b", "w * z + b", "return missing"),
        ("return w * z + b", "return w * z[:, None] + b", "shape (30, 1), but the sim needs"),
        ("return w * z + b", "return w * z[1:] + b", "shape (29,)"),
        ("return w * z + b", "return b", "a single number"),
        ("return w * z + b", "return w * z + z[:2]", "do not fit together"),
        ("return w * z + b", "return predict(w, b, z)", "keeps calling itself"),
        ("return w * z + b", "raise SystemExit", "exit"),
        ("return w * z + b", "return input()", "nobody to ask"),
        ("return w * z + b", "return np.zeros(2**50)", "more memory"),
        ("return w * z + b", "return w * z^1 + b", "For a power, write **"),
        ("n = len(y)", "y -= y_hat", "in place"),
        ("return float(grad_w), float(grad_b)", "return float(grad_w)", "2 values"),
        ("return float(grad_w), float(grad_b)", "return grad_w, y", "One of the results"),
        ("import numpy as np", "import numpy as np, no_such_thing", "no module called"),
        ("def mse(", "def error(", "needs a function called mse"),
    ],
)
def test_a_fault_points_to_the_learners_line_and_leaves_the_run(host, old, new, words):
    tell(host, **STEP)
    run = host.run
    problem = edit(host, old, new)["problem"]
    assert words in problem["message"]
    assert problem["line"] == SOURCE[: SOURCE.index(old)].count("\n") + 1
    assert host.run is run
    assert "problem" not in tell(host, **STEP)


def with_results_changed(source, change, only=None):
    """The source with each function's result passed through `change`, a lambda's text."""
    tree = ast.parse(source)
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        for node in ast.walk(function) if only in (None, function.name) else ():
            if isinstance(node, ast.Return):
                node.value = ast.Call(ast.Name("_change"), [node.value], [])
    return f"{ast.unparse(tree)}\n_change = {change}\n"


AS_LISTS = """lambda v: (
    [_change(part) for part in v] if type(v) in (tuple, list)
    else (v + 0.0).tolist() if hasattr(v, "tolist") and v.size else v
)"""


def test_every_function_can_be_rewritten_to_give_lists_of_floats(sim):
    host = opened(sim)
    before = host.run.steps(8).scene.readouts
    sources = ask(host, "files")["answer"]["sources"]
    if autodiff in sim.algorithms:
        pytest.skip("Its functions pass Tensors, for which a list is refused: it has no slope.")
    rewritten = {name: with_results_changed(text, AS_LISTS) for name, text in sources.items()}
    assert "problem" not in ask(host, "run", sources=rewritten)
    host.run = host.run.steps(8)
    assert host.run.scene.readouts == pytest.approx(before)
    assert_same_readouts(execute([export.script(host)["text"]])["readouts"], before)


@pytest.mark.parametrize(
    ("slug", "old", "new"),
    [
        ("logistic-regression-steps", "new_w = w - ", "new_w = w; w -= "),
        ("magnetic-clusters", "magnets.copy()", "magnets"),
    ],
)
def test_changing_an_argument_in_place_leaves_earlier_states_alone(sim, old, new):
    def scenes():
        runs = [host.run]
        for _ in range(12):
            runs.append(runs[-1].steps(1))
        host.run = runs[-1]
        return [encoded(run.scene) for run in runs]

    host = opened(sim)
    before = scenes()
    [(module, source)] = ask(host, "files")["answer"]["sources"].items()
    assert old in source
    assert "problem" not in ask(host, "run", sources={module: source.replace(old, new)})
    assert scenes() == before
    names = execute([export.script(host)["text"]])
    assert_same_readouts(names["readouts"], host.run.scene.readouts)


@pytest.mark.parametrize(
    ("slug", "function", "change", "words"),
    [
        ("jury-room", "gini", "lambda v: None", "gini gives back nothing"),
        ("emperors-tailor", "rescale", "lambda v: v * np.nan", "rescale gives back an infinite"),
        ("sorting-machine", "measures", "lambda v: None", "measures gives back nothing"),
    ],
)
def test_a_result_that_fails_elsewhere_is_traced_to_its_function(sim, function, change, words):
    host = opened(sim)
    sources = ask(host, "files")["answer"]["sources"]
    module = next(name for name, text in sources.items() if f"def {function}(" in text)
    source = with_results_changed(sources[module], change, only=function)
    replies = [ask(host, "run", sources={module: source}), tell(host, **STEP)]
    problem = next(reply["problem"] for reply in replies if "problem" in reply)
    assert words in problem["message"]
    assert "_change(" in source.splitlines()[problem["line"] - 1]


def test_an_unused_function_is_hidden_but_a_copy_with_it_runs_and_the_export_has_it():
    host = opened(replace(load_sim("twenty-questions"), unused=(trees.grow,)))
    files = ask(host, "files")["answer"]
    shown = files["sources"][trees.__name__]
    assert "def grow(" not in shown + files["exercise"]["source"]
    for source in (shown, exercises.original_source(trees)):
        assert "problem" not in ask(host, "run", sources={trees.__name__: f"{source}# Mine."})
        script = export.script(host)["text"]
        assert script.count("def grow(") == 1
        assert callable(execute([script])["decision_tree"].grow)


def test_the_roc_curve_follows_an_edit():
    host = opened(load_sim("sorting-machine"), view="threshold")
    [(module, source)] = ask(host, "files")["answer"]["sources"].items()
    before = encoded(host.run.scene)
    ask(host, "run", sources={module: source.replace("y[:-1]) / 2", "y[:-1]) / 3")})
    assert encoded(host.run.scene) != before


def test_a_fault_in_the_middle_of_a_run_leaves_reset_working(host):
    edit(host, "    n = len(y)", "    n = len(y) if not 0 < y_hat[0] < 2 else [][0]")
    assert "index" in tell(host, **STEP)["problem"]["message"]
    assert "problem" not in tell(host, do="send", commands=[{"kind": "Reset"}])


def test_printing_is_bounded(host):
    reply = edit(host, "    n = len(y)", "    n = len(y)\n    for i in range(50_000): print(i)")
    assert reply["printed"].endswith("49999\n")
    assert len(reply["printed"]) <= 4000


def test_levels_are_not_awarded_to_edited_code():
    host = opened(load_sim("training-process-animator"), level="1")
    edit(host, "    n = len(y)", "    n = y.size")
    patch = tell(host, do="play", unit="", count=200, seconds=60)["patch"]["~"]
    assert host.run.now.won
    assert "won" not in patch


def test_a_caret_between_whole_numbers_is_explained_though_it_gives_no_error(host):
    assert "write **" in edit(host, "n = len(y)", "n = len(y)^1")["answer"]["caution"]
    wrong = SOURCE.replace("n = len(y)", "n = len(y)^1 or 1")
    assert "write **" in ask(host, "check", source=wrong)["answer"]["caution"]
    assert not edit(host, "n = len(y)", "n = len(y)**1  # n^1")["answer"]["caution"]


PATCH = "import builtins\nnp.mean = lambda v: 7.0\nbuiltins.round = lambda v, *_: v\n"


def test_a_patched_module_lasts_only_as_long_as_the_code_that_patched_it(host):
    real = np.mean, round
    ask(host, "check", source=SOURCE + PATCH)
    assert "problem" in ask(host, "run", sources={linear.__name__: f"{SOURCE}{PATCH}1 / 0"})
    assert (np.mean, round) == real

    ask(host, "run", sources={linear.__name__: SOURCE + PATCH})
    try:
        ask(host, "check", source=SOURCE)
        ask(host, "run", sources={linear.__name__: f"{SOURCE}1 / 0"})
        assert host.run.steps(1).scene.readouts["train_mse"] == 7
    finally:
        ask(host, "run", sources={linear.__name__: f"{SOURCE}# Mine."})
    assert (np.mean, round) == real


def test_a_python_in_which_a_check_has_failed_awards_no_level():
    host = opened(load_sim("training-process-animator"), level="1")
    assert ask(host, "check", source=f"{SOURCE}1 / 0")["touched"]
    patch = tell(host, do="play", unit="", count=200, seconds=60)["patch"]["~"]
    assert host.run.now.won
    assert "won" not in patch


def test_only_the_learners_own_calls_are_timed():
    reports = []
    host = Host(load_sim("training-process-animator"), service, report=reports.append)
    tell(host, do="open", query={})
    ask(host, "files")
    assert not reports
    edit(host, "return w - eta", "return +w - eta")
    reports.clear()
    tell(host, **STEP)
    assert reports[:2] == [True, False]
    assert reports[-1] is False


def test_a_burst_of_calls_costs_few_reports_and_none_goes_untimed():
    reports = []
    stopwatch = Stopwatch(lambda inside: reports.append((inside, time.perf_counter())))

    @stopwatch.timed
    def call():
        inside, when = reports[-1]
        assert inside
        return when

    start, count = time.perf_counter(), 0
    while time.perf_counter() < start + 0.6:
        before = time.perf_counter()
        assert call() > before - 0.26
        count += 1
    stopwatch.rest()
    assert reports[-1][0] is False
    assert len(reports) < 40 < count


def test_the_exercise_reports_input_expected_and_actual(host):
    wrong = SOURCE.replace("grad_w = 2 / n", "grad_w = 1 / n")
    first = ask(host, "check", source=wrong)["answer"]["cases"][0]
    assert first == {
        "input": "y_hat = [0, 0]\ny = [1, 3]\nz = [-1, 1]",
        "expected": "(-2, -4)",
        "actual": "(-1, -4)",
        "passed": False,
    }


def test_every_sim_passes_its_exercise_and_changes_with_a_mistake(sim):
    host = opened(sim)
    files = ask(host, "files")["answer"]
    module = files["exercise"]["module"]
    source = files["sources"][module]
    assert all(case["passed"] for case in ask(host, "check", source=source)["answer"]["cases"])
    blank = ask(host, "check", source=files["exercise"]["source"])["answer"]["cases"]
    assert not any(case["passed"] for case in blank)

    before = host.run.steps(5).scene.readouts
    harmless = {name: text + "\n# Mine.\n" for name, text in files["sources"].items()}
    assert "problem" not in ask(host, "run", sources=harmless)
    assert host.run.steps(5).scene.readouts == before
    mistaken = exercises.mistaken(source, sim.exercise, sim.exercise.mistakes[0])
    assert "problem" not in ask(host, "run", sources={module: mistaken})
    assert host.run.steps(5).scene.readouts != before
