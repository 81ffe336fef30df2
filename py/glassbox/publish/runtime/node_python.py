"""One Pyodide under Node, which runs the functions that it is asked to."""

import base64
import json
import pickle
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from glassbox.publish.runtime.packs import Files, pack
from glassbox.publish.toolchain import SITE, node, node_modules

INSIDE = Path(__file__).with_name("inside")


class ShippedError(Exception):
    """The shipped Python raised an exception or died. The message is its traceback."""


class NodePython:
    """Without `stdlib`, a compressed pack, it runs on Pyodide's own standard library.

    `variables` are its environment.
    """

    def __init__(self, stdlib: Path | None = None, **variables: str) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed with the process)
        script = SITE / "python/node/serve.mjs"
        self._process = subprocess.Popen(
            [
                node(),
                script,
                node_modules(),
                INSIDE / "driver.py",
                stdlib or "",
                json.dumps(variables),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )

    def install_pack(self, compressed: Path) -> None:
        self._ask("installPack", compressed.read_bytes())

    def install(self, files: Files) -> None:
        self._ask("install", pack(files))

    def call(self, function: str, *args: object, **kwargs: object) -> Any:
        request = pickle.dumps((function, args, kwargs), protocol=5)
        succeeded, result = pickle.loads(self._ask("call", request))
        if not succeeded:
            raise ShippedError(result)
        return result

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        with self._log, self._process:
            self._process.kill()

    def _ask(self, action: str, data: bytes) -> bytes:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        try:
            requests.write(json.dumps([action, base64.b64encode(data).decode()]).encode() + b"\n")
            requests.flush()
            reply = replies.readline()
        except BrokenPipeError:
            reply = b""
        if not reply:
            self._process.wait()
            self._log.seek(0)
            log = self._log.read().decode(errors="replace")
            raise ShippedError(f"Pyodide stopped under Node:\n{log[-4000:]}")
        return base64.b64decode(reply)
