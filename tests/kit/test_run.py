import pytest

from glassbox.engine.discovery import load_sim
from glassbox.kit import Back, Drag, Reset, RestoreData, Run, Set, Step, Text, number
from glassbox.kit.run import BACK_LIMIT
from glassbox.words.markup import OPEN, plain

ANIMATOR, ROPE = load_sim("training-process-animator"), load_sim("stretchy-rope")


def test_back_undoes_a_step_but_leaves_the_slider():
    one = Run.of(ANIMATOR).steps(1)
    back = one.send(Step(), Set("learning_rate", 0.3), Back())
    assert back.state.history.records == one.state.history.records
    assert back.settings.number("learning_rate") == 0.3


def test_history_and_the_log_stay_small():
    sliding = [Set("learning_rate", rate / 100) for rate in range(1, 101)]
    run = Run.of(ANIMATOR).send(*sliding).steps(10_000)
    assert run.now.log == ((Set("learning_rate", 1.0), 1), (Step("iteration"), 200))
    assert len(run.past) <= BACK_LIMIT


def test_one_drag_is_one_edit_which_reset_keeps():
    opening = Run.of(ROPE)
    crowd = next(c.id for c in opening.scene.main[0].crowds if c.removable)
    x, y = float(opening.settings.data.X[1, 0]), float(opening.settings.data.y[1])
    moved = opening.send(Drag(crowd, 0, x, y + 0.1, done=False), Drag(crowd, 0, x, y))
    assert len(moved.now.log) == 1
    assert moved.send(Reset()).settings.data.y[0] == y
    for undo in (Back(), RestoreData()):
        assert moved.send(undo).settings.data is opening.settings.data
    assert "Restore data" in moved.send(Reset()).scene.hint
    for after in (Step(), RestoreData()):
        assert "Restore data" not in moved.send(Reset(), after).scene.hint


def test_back_crosses_a_restart_that_took_work_away():
    clusters = load_sim("magnetic-clusters")
    placed = Run.of(clusters).send(Drag("magnets", 0, 0.5, 0.5))
    slid = placed.send(*(Set("noise", noise) for noise in (0.2, 0.25, 0.3)), Step(), Reset())
    assert slid.send(Back()).state is placed.state
    assert not Run.of(clusters).send(Step(), Reset()).past


def test_compared_numbers_are_written_apart(tmp_path):
    (tmp_path / "text.toml").write_text('fell = "From {a:~} to {b:~} at {b}."')
    text = Text(str(tmp_path / "sim.py"))
    assert text("fell", a=30.0912, b=30.0899) == "From 30.091 to 30.090 at 30.09."
    assert text("fell", a=2.5, b=1.25) == "From 2.500 to 1.250 at 1.250."


@pytest.mark.parametrize(
    ("value", "style", "written"),
    [
        (-1.23456, "", "−1.235"),
        (0.0012345, "", "0.00123"),
        (1234567.8, "", "1,234,568"),
        (2.5e-7, "", "2.50×10⁻⁷"),
        (9.99999, "", "10.00"),
        (-0.0, "", "0"),
        (-2.0, "()", "(−2.000)"),
        (-2.0, "+", "− 2.000"),
        (5 / 6, "%", "83.3%"),
        (9 / 16, "%", "56.3%"),
        (0.9996, "%", "99.96%"),
        (1 - 1e-7, "%", ">99.99%"),
        (2e-6, "%", "<0.01%"),
        (1.0, "%", "100%"),
        (float("nan"), "", "—"),
    ],
)
def test_numbers_are_readable(value, style, written):
    assert number(value, style) == written


def test_what_is_filled_into_a_sentence_is_never_markup():
    name = "<b>[[MSE]]</b> {w}"
    sentence = ANIMATOR.text("refused.unknown", name=name)
    assert OPEN not in sentence
    assert name in plain(sentence)
