"""The rows that the sim learns from, and what it calls them."""

import numpy as np

from glassbox.kit import Dataset, Settings, Text, Values, cached

TEXT = Text(__file__)
TRAINING, TEST = 20, 6
# Glucose, BMI and age: first without diabetes, then with it.
MEANS = np.array([[106, 27, 39], [136, 32, 50]])
SPREADS = np.array([[17, 4.2, 12], [24, 4.8, 12]])
LOWEST, HIGHEST = (70, 18, 21), (200, 45, 80)
HUMAN_RANGE = np.array([(20, 10, 0), (1000, 100, 120)])
"""What can be typed in for a new patient."""


def patients(values: Values) -> Dataset:
    random = np.random.default_rng(values["seed"])
    y = np.concatenate([random.permutation(np.arange(count) % 2) for count in (TRAINING, TEST)])
    glucose, bmi, age = random.normal(MEANS[y], SPREADS[y]).clip(LOWEST, HIGHEST).T
    X = np.column_stack([glucose.round(), bmi.round(1), age.round()])
    return Dataset(
        X[:TRAINING],
        y[:TRAINING],
        X[TRAINING:],
        y[TRAINING:],
        features=(TEXT("data.glucose"), TEXT("data.bmi"), TEXT("data.age")),
        target=TEXT("data.target"),
        classes=(TEXT("data.negative"), TEXT("data.positive")),
        about=TEXT("data.about"),
    )


@cached
def _vocabulary(dataset: str, data: Dataset) -> dict[str, str]:
    nouns: dict[str, str] = TEXT.find(f"nouns.{dataset}")
    # A bare "1" or "yes" says nothing without the name of its column.
    negative, positive = (
        TEXT("data.own_class", target=data.target, label=label) if dataset == "own" else label
        for label in data.classes
    )
    return {"negative": negative, "positive": positive, "third": data.features[-1], **nouns}


def vocabulary(settings: Settings) -> dict[str, str]:
    """The words that make a sentence fit the data: patients, penguins or a table's rows."""
    return _vocabulary(settings.word("dataset"), settings.data)
