"""A sim's words, and the pieces of a scene that are made from them by key."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, TypeAlias, TypedDict

from glassbox.kit.marks import Boxes, Mark
from glassbox.kit.scene import Axis, Block, Button, Control, Crowd, Equation, Panel, Pen, Tab, Table
from glassbox.kit.tokens import Tokens
from glassbox.words.catalogue import Catalogue

Layer: TypeAlias = Mark | Crowd | Iterable["Layer"] | None
"""A mark, a crowd, several of them, or nothing."""


class Moment(TypedDict):
    status: str
    hint: str


def flat(layer: Layer) -> Iterator[Mark | Crowd]:
    if isinstance(layer, Iterable):
        for inner in layer:
            yield from flat(inner)
    elif layer is not None:
        yield layer


class Text(Catalogue):
    """The text.toml beside a module: `TEXT = Text(__file__)`, then `TEXT("status.done", n=3)`.

    What it lacks comes from the kit's own, which has the common settings and terms.
    """

    def __init__(self, beside: str) -> None:
        super().__init__(beside, Path(__file__).parent)
        self._facts: Mapping[str, object] = {}

    def given(self, *records: Any, **facts: object) -> Self:
        """The same words, with facts for every sentence. A record is a named tuple or a dict."""
        text, known = object.__new__(type(self)), dict(self._facts)  # copy() is slow for a frame.
        for record in records:
            known.update(record if isinstance(record, Mapping) else record._asdict())
        vars(text).update(vars(self), _facts=known | facts)
        return text

    def __call__(self, path: str, /, **facts: object) -> str:
        """The sentence at a dotted path, with the facts filled in."""
        return super().__call__(path, **{**self._facts, **facts})

    def moment(self, name: str, hint: str = "") -> Moment:
        """For `Scene(**words.moment(name))`: [status] and [hint] by one name, or by two."""
        return {"status": self(f"status.{name}"), "hint": self(f"hint.{hint or name}")}

    def panel(
        self,
        id: str,
        x: Axis,
        y: Axis,
        *layers: Layer,
        key: str = "",
        controls: Sequence[Control] = (),
        equal: bool = False,
        tap: bool = False,
        pen: Pen | None = None,
        weight: float = 1,
    ) -> Panel:
        """With the title and description under [panels.<id>], or under `key` where they vary."""
        parts = list(flat(layers))
        return Panel(
            id=id,
            title=self(f"panels.{key or id}.title"),
            description=self(f"panels.{key or id}.description"),
            x=x,
            y=y,
            marks=[part for part in parts if not isinstance(part, Crowd)],
            crowds=[part for part in parts if isinstance(part, Crowd)],
            controls=controls,
            equal=equal,
            tap=tap,
            pen=pen,
            weight=weight,
        )

    def passage(
        self,
        id: str,
        tokens: Tokens,
        *,
        key: str = "",
        controls: Sequence[Control] = (),
        weight: float = 1,
    ) -> Panel:
        """A panel of tokens, with its words where `panel` finds them."""
        bare = Axis(0, 1, ticks="none")
        keys = [Boxes([], [], [], [], color=c, name=name) for name, c in tokens.legend.items()]
        panel = self.panel(id, bare, bare, keys, key=key, controls=controls, weight=weight)
        return replace(panel, tokens=tokens)

    def equation(self, name: str, active: bool = False) -> Equation:
        """With the title and text under [equations.<name>]."""
        return Equation(self(f"equations.{name}.title"), self(f"equations.{name}.text"), active)

    def table(
        self,
        name: str,
        rows: Sequence[Sequence[float | str | None]],
        highlight: int | None = None,
        save_as: str = "",
    ) -> Table:
        """With the title under [tables.<name>], and the headings of its `columns`, in order."""
        path = f"tables.{name}"
        columns = [self(f"{path}.columns.{key}") for key in self.find(f"{path}.columns", ())]
        return Table(self(f"{path}.title"), columns, rows, highlight=highlight, save_as=save_as)

    def tab(self, id: str, blocks: Sequence[Block] | Callable[[], Sequence[Block]]) -> Tab:
        """With its label from [tabs]."""
        return Tab(id, self(f"tabs.{id}"), blocks)

    def button(
        self, id: str, *, key: str = "", enabled: bool = True, changes: str = "", once: bool = False
    ) -> Button:
        """With its label from [buttons], by its id or by `key`."""
        return Button(id, self(f"buttons.{key or id}"), enabled=enabled, changes=changes, once=once)


KIT_TEXT = Text(__file__)
