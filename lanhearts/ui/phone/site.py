"""The HTTP side: the checks on every request, the page's files, the code and the download."""

import time
from collections.abc import Callable, Mapping

from aiohttp import web
from aiohttp.typedefs import Handler

from lanhearts.i18n import LANGUAGES, speaking
from lanhearts.rate_limit import Buckets
from lanhearts.ui.phone import download, limits
from lanhearts.ui.phone.auth import Auth, names_us
from lanhearts.ui.phone.channel import SocketChannel
from lanhearts.ui.phone.feed import encode
from lanhearts.ui.phone.files import File
from lanhearts.ui.phone.guests import Guests
from lanhearts.ui.phone.listener import expect_silence
from lanhearts.ui.phone.polling import Polling

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "media-src 'self'; connect-src 'self'{socket}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    # With "no-referrer", Safari and Firefox may send "Origin: null" from our own page.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "lanhearts",
}


class Site:
    def __init__(
        self, files: Mapping[str, File], auth: Auth, guests: Guests, visited: Callable[[], None]
    ) -> None:
        self._files, self._auth, self._guests, self._visited = files, auth, guests, visited
        self._requests = Buckets[str](limits.REQUESTS, limits.ADDRESSES)

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._check], client_max_size=limits.MESSAGE_BYTES)
        app.on_response_prepare.append(_add_headers)
        app.router.add_get("/socket", self._socket, allow_head=False)
        app.add_routes(Polling(self._guests).routes())
        app.router.add_post("/code", self._code)
        app.router.add_get("/offers/{language}", _offers)
        for path in (download.SOURCE, download.OWN):
            app.router.add_get(f"/{path}", self._download, allow_head=False)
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

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        channel = SocketChannel()
        await channel.socket.prepare(request)
        await self._guests.attend(channel)
        return channel.socket

    async def _file(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info["name"] or "index.html")
        if file is None:
            raise web.HTTPNotFound(text="There is no such page.")
        # A reload asks again for the scripts, which must match the laptop, but not for 80 pictures.
        keep = "max-age=3600" if file.kind.startswith("image/") else "no-cache"
        headers = {"ETag": file.tag, "Cache-Control": keep, "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == file.tag:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = file.kind
        if "Range" in request.headers:
            return _part(request, file.body, headers)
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
        expect_silence(request.transport)
        return await download.send(request, request.path.removeprefix("/"))


async def _offers(request: web.Request) -> web.Response:
    if (language := request.match_info["language"]) not in LANGUAGES:
        raise web.HTTPNotFound(text="There is no such language.")
    with speaking(language):
        offers = download.offers(request.headers.get("User-Agent", ""))
    return web.Response(body=encode(offers), content_type="application/json")


def _part(request: web.Request, body: bytes, headers: dict[str, str]) -> web.Response:
    """Safari plays a video only from a server that hands it out in parts."""
    try:
        wanted = range(len(body))[request.http_range]
    except ValueError:
        wanted = range(0)
    if not wanted:
        raise web.HTTPRequestRangeNotSatisfiable(headers={"Content-Range": f"bytes */{len(body)}"})
    headers["Content-Range"] = f"bytes {wanted[0]}-{wanted[-1]}/{len(body)}"
    return web.Response(status=206, body=body[wanted.start : wanted.stop], headers=headers)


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
