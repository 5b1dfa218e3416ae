"""The HTTP side: the checks on every request, the page's files, the code and the download."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping

from aiohttp import web
from aiohttp.typedefs import Handler

from lanhearts.rate_limit import Buckets
from lanhearts.ui.phone import download, limits
from lanhearts.ui.phone.auth import Auth, names_us
from lanhearts.ui.phone.files import File
from lanhearts.ui.phone.guests import Guests

log = logging.getLogger(__name__)

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'{socket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    # With "no-referrer", Safari and Firefox may send "Origin: null" from our own page.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "lanhearts",
}
CHUNK_BYTES = 1 << 16


class Site:
    def __init__(
        self, files: Mapping[str, File], auth: Auth, guests: Guests, visited: Callable[[], None]
    ) -> None:
        self._files, self._auth, self._guests, self._visited = files, auth, guests, visited
        self._requests = Buckets[str](limits.REQUESTS, limits.ADDRESSES)
        self._kit = b""
        self._packing = asyncio.Lock()

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._check], client_max_size=limits.MESSAGE_BYTES)
        app.on_response_prepare.append(_add_headers)
        app.router.add_get("/socket", self._guests.serve, allow_head=False)
        app.router.add_post("/code", self._code)
        app.router.add_get("/game.zip", self._download, allow_head=False)
        app.router.add_get("/{name:.*}", self._file)
        return app

    @web.middleware
    async def _check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        visitor = request.remote or ""
        if not self._requests[visitor].take(time.monotonic()):
            raise web.HTTPTooManyRequests(text="Too many requests. Wait a moment.")
        host = _our_host(request)
        if not host:
            raise web.HTTPMisdirectedRequest(text="Open the address that the laptop shows.")
        origin = request.headers.get("Origin")
        acts = request.method == "POST" or request.path == "/socket"
        if origin != f"http://{host}" and (acts or origin is not None):
            raise web.HTTPForbidden(text="Only the game's own page may ask for this.")
        # The laptop's own browser says nothing about whether phones get through its firewall.
        if not host.startswith(f"{visitor}:") or visitor.startswith("127."):
            self._visited()
        return await handler(request)

    async def _file(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info["name"] or "index.html")
        if file is None:
            raise web.HTTPNotFound(text="There is no such page.")
        headers = {"ETag": file.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == file.tag:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = file.kind
        if file.gzipped and "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=file.gzipped, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=file.body, headers=headers)

    async def _code(self, request: web.Request) -> web.Response:
        code = (await request.read()).decode(errors="replace")
        match self._auth.try_code(code, request.remote or "", time.monotonic()):
            case "right":
                return web.Response(text=self._auth.key)
            case "wrong":
                raise web.HTTPForbidden(text="That is not the code.")
            case "too-many":
                raise web.HTTPTooManyRequests(text="Too many tries. Wait a minute.")

    async def _download(self, request: web.Request) -> web.StreamResponse:
        if not self._auth.opens_to(request.query.get("k", "")):
            raise web.HTTPForbidden(text="Scan the QR code on the laptop first.")
        try:
            async with self._packing:
                self._kit = self._kit or await asyncio.to_thread(download.build_download)
        except OSError as error:
            log.warning("The game could not be packed: %s", error)
            raise web.HTTPInternalServerError(text="This laptop's copy is incomplete.") from error
        response = web.StreamResponse()
        response.content_type, response.content_length = "application/zip", len(self._kit)
        response.headers["Content-Disposition"] = f'attachment; filename="{download.NAME}.zip"'
        await response.prepare(request)
        # In pieces, so that a slow download does not hold a copy of its own.
        for start in range(0, len(self._kit), CHUNK_BYTES):
            await response.write(self._kit[start : start + CHUNK_BYTES])
        return response


def _our_host(request: web.Request) -> str:
    """The Host header if it names this laptop, else empty."""
    host, local = request.headers.get("Host", ""), request.get_extra_info("sockname")
    return host if local and names_us(host, local[0], local[1]) else ""


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    host = _our_host(request)
    # Older Safari does not count a WebSocket as 'self'.
    socket = f" ws://{host}" if host else ""
    response.headers.update(HEADERS)
    response.headers["Content-Security-Policy"] = POLICY.format(socket=socket)
    response.headers.setdefault("Cache-Control", "no-store")
