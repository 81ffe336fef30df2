"""A formula on screen must give way where edited code does another sum."""

import numpy as np

from glassbox.kit.marks import Numbers


def agree(given: Numbers, written: Numbers, scale: float = 0) -> bool:
    """Whether the code has `given` what the formula has `written`, but for rounding errors.

    `scale` is the size of the numbers that went into the sum, for a result that is near zero.
    """
    gap = np.abs(np.subtract(given, written))
    return bool((gap <= 1e-6 * np.abs(written) + 1e-9 * scale).all())
