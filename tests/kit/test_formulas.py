import numpy as np

from glassbox import kit


def test_code_agrees_with_a_formula_but_for_rounding_errors():
    assert kit.agree((0.1 + 0.2, 3e12 + 1), (0.3, 3e12))
    assert kit.agree(0, 0.1 + 0.2 - 0.3, scale=0.3)
    assert not kit.agree((0.3, 1.001e-12), (0.3, 1e-12))
    assert not kit.agree(np.nan, 1)
