"""Shipped in the standard library, for the patches of publish/runtime/patches.py."""

from importlib import import_module


class Later:
    """Stands for a module, and imports it when something in it is first asked for."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> object:
        return getattr(import_module(self._name), attribute)
