"""A sim's words."""

from pathlib import Path

from glassbox.words.catalogue import Catalogue


class Text(Catalogue):
    """The text.toml beside a module: `TEXT = Text(__file__)`, then `TEXT("status.done", n=3)`.

    What it lacks comes from the kit's own, which has the common settings and terms.
    """

    def __init__(self, beside: str) -> None:
        super().__init__(beside, Path(__file__).parent)


KIT_TEXT = Text(__file__)
