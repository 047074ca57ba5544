"""Exported sites, and a static host that serves one under a path, with no headers of its own."""

import asyncio
import gzip
import mimetypes
import shutil
from functools import cache
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from flashdown.export import site
from flashdown.export.downloads import cache_folder
from flashdown.export.engine import engine_files
from flashdown.export.services import Services, read_ice
from flashdown.server.assets import make_asset
from flashdown.table import timing

_CLOCK = Path(__file__).with_name("worker-clock.js").read_bytes()
_TYPES = mimetypes.MimeTypes()  # Python's own, whatever the system has.
_TEXT = ("text/", "application/json", "image/svg")


@cache
def engine():
    if not shutil.which("npm"):
        pytest.skip("The export needs Node 18 or later, with npm.")
    return engine_files(cache_folder())


def real_site(server=None, relays=(), ice=(), **defaults):
    """It has no relay or ICE server but those given, which are written as for `--relay` and `--ice`."""
    engine()
    return site.site_files(cache_folder(), defaults, server or Services(relays, read_ice(ice)))


def site_on_our_clock(before_worker=b"", server=None, **choices):
    """The same, but that its tables' time passes only when the test says so (see `Clock`)."""
    assets = site.exported_assets()
    worker = assets["export/worker.js"].plain
    assets["export/worker.js"] = make_asset("js", b"{%b}\n{%b}\n%b" % (_CLOCK, before_worker, worker))
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(site, "exported_assets", lambda: assets)
        monkeypatch.setattr(timing, "SILENCE", 600_000)
        return real_site(server, **choices)


def site_with_another_engine():
    """A newer export, which has none of the others' page or Pyodide."""
    files = {name: content + b"\n" * name.endswith(".js") for name, content in engine().items()}
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(site, "engine_files", lambda _: files)
        return real_site()


class Host:
    """Like GitHub Pages, it compresses text and lets a browser keep a file for ten minutes."""

    PATH = "/someone/cards/"

    def __init__(self, files):
        self.files = files
        self.asked = []
        self.sent = 0  # Bytes of bodies.
        self.held = None  # An event that the engine's largest file waits for.
        self.cut = None  # How a file's name ends, and an event at which it is cut off just before its end.
        self._port = None
        self._heard = asyncio.Event()

    async def start(self):
        app = web.Application()
        app.router.add_get(self.PATH + "{path:.*}", self._serve)
        self._http = TestServer(app, host="127.0.0.1", port=self._port)
        await self._http.start_server()
        self._port = self._http.port

    async def stop(self):
        if self.held:
            self.held.set()
        await self._http.close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self._port}{self.PATH}"

    async def until_asked(self, ending):
        while not any(path.endswith(ending) for path in self.asked):
            self._heard.clear()
            await self._heard.wait()

    async def _serve(self, request):
        path = request.match_info["path"] or "index.html"
        self.asked.append(path)
        self._heard.set()
        if self.held and path.endswith("wasm.bin"):
            await self.held.wait()
        if (body := self.files.get(path)) is None:
            raise web.HTTPNotFound
        kind = _TYPES.guess_type(path)[0] or "application/octet-stream"
        headers = {"Content-Type": kind, "Cache-Control": "max-age=600"}
        if kind.startswith(_TEXT) or "javascript" in kind:
            body, headers["Content-Encoding"] = _packed(body), "gzip"
        self.sent += len(body)
        if self.cut and path.endswith(self.cut[0]):
            return await _cut_off(request, body, headers, self.cut[1])
        return web.Response(body=body, headers=headers)


async def _cut_off(request, body, headers, when):
    response = web.StreamResponse(headers=headers | {"Content-Length": str(len(body))})
    await response.prepare(request)
    await response.write(body[:-20])
    await when.wait()
    if request.transport:
        request.transport.close()
    return response


@cache
def _packed(body):
    return gzip.compress(body, 6)
