"""Data files that come from pinned packages. supplies/data_files.py lists them."""

from pathlib import Path


def packaged(name: str) -> Path:
    """A browser has the file beside this one. Elsewhere it is downloaded at its first use."""
    shipped = Path(__file__).with_name(name)
    if shipped.exists():
        return shipped
    from glassbox.supplies.data_files import DATA_FILES

    return DATA_FILES[name].path()
