"""A server with something in its way: a filter, or a wrong table of types."""

import io
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from glassbox.publish.server import PAGES_HEADERS, FolderHandler, listening

BLOCK_PAGE = b"\n<!doctype html><title>Blocked</title><h1>This site is blocked</h1>"


@dataclass
class Obstacle:
    """It meets each request that has `path` in its own."""

    path: str = ""
    status: int | None = None
    """Of the filter's answer. With none, a script comes as plain text."""
    elsewhere: str = ""
    """Where a status of 302 leads."""
    is_cached: bool = False


class _Handler(FolderHandler):
    def __init__(self, *args, folder, obstacle):
        self.obstacle = obstacle
        super().__init__(*args, folder=folder, prefix="/", extra_headers=PAGES_HEADERS)

    @property
    def is_met(self):
        return self.obstacle.path and self.obstacle.path in self.path

    def guess_type(self, path):
        return "text/plain" if self.is_met and path.endswith(".js") else super().guess_type(path)

    def send_head(self):
        if not (self.is_met and self.obstacle.status):
            return super().send_head()
        self.send_response(self.obstacle.status)
        if not self.obstacle.is_cached:
            self.send_header("Cache-Control", "no-store")
        self.send_header("Location", self.obstacle.elsewhere)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(BLOCK_PAGE)))
        self.end_headers()
        return io.BytesIO(BLOCK_PAGE)


@contextmanager
def serve_behind(obstacle, folder):
    with listening(partial(_Handler, folder=folder, obstacle=obstacle), 0) as origin:
        yield origin + "/"
