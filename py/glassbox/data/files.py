"""A sim's own files, and data sets from packages. A browser fetches each when it is first read."""

import sys
from pathlib import Path

ON_DEMAND_FOLDER = "on_demand"
TEXT = {".py", ".toml", ".md", ".csv", ".tsv", ".json", ".txt"}
DATA = (TEXT - {".py"}) | {".npy", ".npz", ".png", ".jpg", ".jpeg", ".wav", ".bin", ".gz"}
"""What a sim's on-demand folder publishes. Workbooks, documents and backups stay private."""
ARRIVALS = "/arrivals"
"""A fetched file lies under this, so that opening its plain path fails in the build as well."""
AWAITED = ".awaited"
"""Ends the name of the empty file that stands for one that can be fetched."""


class NotFetched(BaseException):
    """The page fetches the file and repeats the request. No `except Exception` may hide this."""

    def __init__(self, path: Path) -> None:
        self.path = str(path)


def _fetched(path: Path) -> Path:
    arrival = Path(f"{ARRIVALS}{path}")
    if arrival.is_file():
        return arrival
    if Path(f"{arrival}{AWAITED}").exists():
        raise NotFetched(arrival)
    raise FileNotFoundError(f"{path.name} is not among the files published with this sim.")


def _in_browser() -> bool:
    return sys.platform == "emscripten"


def data_file(beside: str, name: str) -> Path:
    """A file of the sim's own, as in `np.load(data_file(__file__, "digits.npz"))`.

    It lies in the folder `on_demand` beside sim.py, and is downloaded when it is first asked for.
    A small text file may lie beside sim.py instead, and then comes with the code.
    """
    here = Path(beside).parent
    folder = next((each for each in (here, *here.parents) if (each / "sim.py").is_file()), here)
    near, far = folder / name, folder / ON_DEMAND_FOLDER / name
    if found := next(filter(Path.is_file, (near, far)), None):
        if found.suffix not in (TEXT if found == near else DATA):
            kinds = " ".join(sorted(DATA))
            where = f"Data files ({kinds}) go in the folder {ON_DEMAND_FOLDER}."
            raise FileNotFoundError(f"{name} would not be published. {where}")
        return found
    if _in_browser():
        return _fetched(far)
    raise FileNotFoundError(f"There is no {name} in {folder} or in its folder {ON_DEMAND_FOLDER}.")


def packaged(name: str) -> Path:
    """A data set that Glassbox takes from a pinned package, as in `packaged("penguins.csv")`.

    Write the name in full, since the build publishes the data sets that a sim's code names.
    """
    if _in_browser():
        path = Path(__file__).with_name(name)
        return path if path.is_file() else _fetched(path)
    from glassbox.supplies.data_files import DATA_FILES

    if name not in DATA_FILES:
        raise FileNotFoundError(f"There is no data set {name}. There are: {', '.join(DATA_FILES)}.")
    return DATA_FILES[name].path()
