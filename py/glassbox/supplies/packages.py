"""Pinned packages that are downloaded for their files, without dependencies or installing."""

import hashlib
import shutil
import sys
import tarfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

from glassbox.supplies.cache import ToolError, cached, run_tool, say


@dataclass(frozen=True)
class Package:
    registry: Literal["pypi", "npm"]
    name: str
    version: str
    sha256: str
    """Of the wheel, or of npm's tarball."""
    pip_options: tuple[str, ...] = ()

    def archive(self) -> Path:
        def download(folder: Path) -> None:
            say(f"Downloading {self.name} {self.version} (kept for next time)…")
            folder.mkdir()
            (self._from_pypi if self.registry == "pypi" else self._from_npm)(folder)

        folder = cached(f"{PurePosixPath(self.name).name}-{self.sha256[:16]}", download)
        return next(folder.glob("*.whl" if self.registry == "pypi" else "*.tgz"))

    def files(self, wanted: Callable[[str], bool]) -> dict[str, bytes]:
        """By their paths in the archive."""
        if self.registry == "pypi":
            with zipfile.ZipFile(self.archive()) as wheel:
                names = (name for name in wheel.namelist() if not name.endswith("/"))
                return {name: wheel.read(name) for name in names if wanted(name)}
        with tarfile.open(self.archive()) as tarball:
            opened = {m.name: tarball.extractfile(m) for m in tarball if wanted(m.name)}
            return {name: file.read() for name, file in opened.items() if file}

    def licences(self) -> list[str]:
        files = self.files(lambda name: PurePosixPath(name).name.upper().startswith("LICEN"))
        return [files[name].decode() for name in sorted(files)]

    def _from_pypi(self, folder: Path) -> None:
        (folder / "pin.txt").write_text(
            f"{self.name}=={self.version} --hash=sha256:{self.sha256}\n"
        )
        command = [sys.executable, "-m", "pip", "download", "--require-hashes", "-r", "pin.txt"]
        command += ["--no-deps", "--only-binary=:all:", *self.pip_options]
        run_tool(f"download {self.name}", command, folder)

    def _from_npm(self, folder: Path) -> None:
        if not (npm := shutil.which("npm")):
            raise ToolError(f"Glassbox needs npm to download {self.name}, and it is not on PATH.")
        command = [npm, "pack", "--ignore-scripts", f"{self.name}@{self.version}"]
        run_tool(f"download {self.name}", command, folder)
        if hashlib.sha256(next(folder.glob("*.tgz")).read_bytes()).hexdigest() != self.sha256:
            raise ToolError(f"The download of {self.name} does not have the pinned hash.")
