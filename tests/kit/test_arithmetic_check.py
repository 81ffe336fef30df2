import pytest

from glassbox.checks.arithmetic import faults


@pytest.mark.parametrize(
    "sentence",
    [
        "w ← 2.628 − 0.02 × 1.095 = 2.606",
        "b ← 5.185 − 0.02 × (−1.470) = 5.214, so it rises",
        "accuracy = (7 + 1) / 9 = 88.9%",
        "Σ = 1,204 + 13.27\n= 1,217",
        "J = (1/30) Σ(ŷ − y)² = 1.200",
        "0.337 ≤ 0.34",
        "It fell from 30.091 to 30.09.",
        "From 1 to 10 magnets",
        "3 + 4 = 7 points",
    ],
)
def test_what_adds_up_passes(sentence):
    assert not list(faults(sentence))


@pytest.mark.parametrize(
    "sentence",
    [
        "w ← 2.628 − 0.02 × 1.095 = 2.706",
        "accuracy = (7 + 1) / 9 = 80%",
        "Σ = 1,204 + 13.27\n= 1,227",
        "3 + 4 = 8 points",
        "So: 0.34 < 0.34.",
        "The error fell from 30.09 to 30.09.",
        "The gradient is 6.67×10⁻¹⁵.",
    ],
)
def test_what_does_not_add_up_is_found(sentence):
    assert len(list(faults(sentence))) == 1
