import numpy as np
import pytest
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsClassifier

from glassbox.kit import Dataset, baseline


def table(seed, rows, classes, signal=0.0, share=0.5):
    random = np.random.default_rng(seed)
    X = random.normal(size=(2 * rows, 1))
    y = signal * X[:, 0] + random.normal(size=2 * rows)
    y = (y > np.quantile(y, 1 - share)).astype(int) if classes else y
    return Dataset(X[:rows], y[:rows], X[rows:], y[rows:], ("x",), "y", ("a", "b") * classes)


def standing(data):
    model = KNeighborsClassifier(3) if data.classes else LinearRegression()
    return baseline.against_guessing(data, model.fit(data.X, data.y).predict(data.X_test))


@pytest.mark.parametrize("classes", [False, True])
def test_noise_is_hardly_ever_called_better(classes):
    standings = [standing(table(seed, 6 + seed % 60, classes)) for seed in range(400)]
    assert standings.count("better") <= 6


@pytest.mark.parametrize("classes", [False, True])
def test_a_clear_pattern_is_called_better(classes):
    assert {standing(table(seed, 50, classes, signal=8)) for seed in range(30)} == {"better"}


@pytest.mark.parametrize("classes", [False, True])
def test_guessing_is_scikit_learns_dummy(classes):
    data = table(1, 41, classes, share=0.3)
    guesses = (
        (DummyClassifier if classes else DummyRegressor)().fit(data.X, data.y).predict(data.X_test)
    )
    assert baseline.guessing_error(data) == pytest.approx(np.mean((guesses - data.y_test) ** 2))
    assert baseline.against_guessing(data, guesses) == ("only_guesses" if classes else "no_better")


def test_a_perfect_score_on_a_handful_of_rows_proves_nothing():
    data = table(2, 8, classes=True, signal=50)
    assert baseline.against_guessing(data, data.y_test) == "too_few"
