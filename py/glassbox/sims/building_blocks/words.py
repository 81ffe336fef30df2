"""The sim's sentences."""

from glassbox import kit

TEXT = kit.Text(__file__)
