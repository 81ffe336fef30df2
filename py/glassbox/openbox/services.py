"""What the Code, Data and Save views can ask of Python."""

from types import ModuleType


def service(name: str) -> ModuleType:
    """Each is imported when it is first asked for, so that Code does not wait for the reader."""
    if name == "editing":
        from glassbox.openbox import editing

        return editing
    if name == "export":
        from glassbox.openbox import export

        return export
    if name == "own_data":
        from glassbox.openbox import own_data

        return own_data
    raise ValueError(f"Unknown service: {name}")
