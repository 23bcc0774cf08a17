"""A static host on loopback, for the browser tests and the benchmark of the pages."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, sync_playwright

from course.pdf import OFFLINE

SUB_PATH = "/some/course/"


@cache
def gzipped(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


@contextmanager
def serve(site: Path) -> Iterator[str]:
    """Serve a folder gzipped, under a sub-path, and give its address."""

    class Host(SimpleHTTPRequestHandler):
        def do_GET(self) -> None:
            wanted = unquote(urlsplit(self.path).path)
            path = site / wanted.removeprefix(SUB_PATH)
            if not wanted.startswith(SUB_PATH) or ".." in wanted or not path.is_file():
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path))
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(gzipped(path))))
            with suppress(ConnectionError):  # the reader has moved on
                self.end_headers()
                self.wfile.write(gzipped(path))

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Host) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


@contextmanager
def launch(chromium: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
