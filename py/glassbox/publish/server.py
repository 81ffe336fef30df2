"""Serves a built site on loopback."""

import multiprocessing
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO

import watchfiles

from glassbox.publish.interrupts import heed_ctrl_c, ignoring_ctrl_c
from glassbox.publish.toolchain import ToolError, say

HOST = "127.0.0.1"
SECONDS_TO_TIDY_UP = 2
PAGES_HEADERS = {"Cache-Control": "max-age=600", "Access-Control-Allow-Origin": "*"}
# The system's own table cannot be relied on: on Windows it often calls .js plain text.
MIME_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".zst": "application/octet-stream",
}


class FolderHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    extensions_map = SimpleHTTPRequestHandler.extensions_map | MIME_TYPES

    def __init__(self, *args: Any, folder: Path, prefix: str, extra_headers: dict[str, str]):
        self.prefix = prefix
        self.extra_headers = extra_headers
        super().__init__(*args, directory=str(folder))

    def handle(self) -> None:
        with suppress(ConnectionError):  # A browser hangs up whenever a page is closed.
            super().handle()

    def send_head(self) -> BinaryIO | None:
        if not self.path.startswith(self.prefix):
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        # Dates count whole seconds, too coarse to tell two quick builds apart.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self.prefix))

    def end_headers(self) -> None:
        for name, value in self.extra_headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # There it would share a port that is in use.


@contextmanager
def listening(handler: Callable[..., FolderHandler], port: int) -> Iterator[str]:
    """Answers requests on a thread of its own, and yields the origin."""
    try:
        server = _Server((HOST, port), handler)
    except (OSError, OverflowError) as error:
        raise ToolError(f"Cannot serve on port {port} ({error}). Try another --port.") from None
    with server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def serve_folder(folder: Path, port: int = 0, prefix: str = "/") -> Iterator[str]:
    """Serves with the headers of GitHub Pages, and yields the base URL, which ends in a slash."""
    prefix = f"/{prefix.strip('/')}/".replace("//", "/")
    handler = partial(FolderHandler, folder=folder, prefix=prefix, extra_headers=PAGES_HEADERS)
    with listening(handler, port) as origin:
        yield origin + prefix


def serve(build: Callable[[], int], out: Path, watch: list[Path], port: int) -> None:
    """Builds, serves `out`, and builds again whenever a source changes, until interrupted.

    Each build has a new process, so that it imports the sources afresh. `build` is pickled, and
    returns an exit status.
    """
    out = out.resolve()
    headers = {"Cache-Control": "no-cache"}
    handler = partial(FolderHandler, folder=out, prefix="/", extra_headers=headers)
    with listening(handler, port) as origin, suppress(KeyboardInterrupt):
        for _ in _times_to_build(watch, out):
            if _build_afresh(build):
                say(f"Serving {origin}/ and watching for changes. Ctrl+C stops.")
            else:
                say("The build failed. Fix the fault above and save, and it will run again.")


def _times_to_build(watch: list[Path], out: Path) -> Iterator[None]:
    """Yields at once, and after each change. An edit made during a build counts too."""

    def glance() -> list[bool | int]:
        # Events cannot follow a path that is not there yet, or a file that an editor replaces.
        return [path.stat().st_mtime_ns if path.is_file() else path.is_dir() for path in watch]

    while True:
        seen = glance()
        events = watchfiles.watch(
            *(path for path in watch if path.is_dir()),
            watch_filter=watchfiles.DefaultFilter(ignore_paths=[out]),
            yield_on_timeout=True,
            rust_timeout=200,
        )
        with closing(events):
            next(events)  # Starts the watch.
            yield
            while not next(events) and glance() == seen:
                pass
        say("A source has changed. Building again…")


def _build_afresh(build: Callable[[], int]) -> bool:
    process = multiprocessing.get_context("spawn").Process(target=_build, args=(build,))
    with ignoring_ctrl_c():
        process.start()
    try:
        process.join()
    except KeyboardInterrupt:
        process.join(SECONDS_TO_TIDY_UP)
        process.terminate()
        raise
    return process.exitcode == 0


def _build(build: Callable[[], int]) -> None:
    heed_ctrl_c()
    sys.exit(build())
