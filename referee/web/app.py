"""The routes, and the check of the link that comes before them all."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import PurePath

import msgspec
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from referee.errors import Refused
from referee.web import screens
from referee.web.limits import LARGEST_BODY, LINES_A_SECOND, RateLimit
from referee.web.links import Links, Role
from referee.web.live import Live
from referee.web.phones import ACCESS, Phones, Sent
from referee.web.slow_odds import OddsPending
from referee.web.templates import TEMPLATES

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_NOT_FOUND = PlainTextResponse("Not found. Ask the host for tonight's link.\n", 404)
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def app(live: Live) -> Starlette:
    phones = Phones(live.table)

    async def page(request: Request) -> Response:
        role = request.state.role
        parts = await live.parts(role)
        return HTMLResponse(TEMPLATES.get_template("page.html").render(parts, role=role))

    async def parts(request: Request) -> Response:
        return JSONResponse(await live.parts(request.state.role))

    async def rules(request: Request) -> Response:
        return HTMLResponse(await live.call(partial(screens.rules, live.table)))

    async def state(request: Request) -> Response:
        await live.call(live.keep_up)
        return JSONResponse(await live.call(live.state))

    async def events(request: Request) -> Response:
        return EventSourceResponse(live.events(request.state.role), sep="\n")

    routes = [
        Route("/{secret}/", page),
        Route("/{secret}/parts", parts),
        Route("/{secret}/rules", rules),
        Route("/{secret}/state", state),
        Route("/{secret}/events", events),
        _line_route("/{secret}/line", live, phones.take),
        _line_route("/{secret}/preview", live, phones.preview),
    ]
    for file in files("referee.web").joinpath("static").iterdir():
        content = Response(file.read_bytes(), media_type=_MEDIA_TYPES.get(PurePath(file.name).suffix))
        routes.append(Route(f"/{{secret}}/{file.name}", content, methods=["GET"]))
    return Starlette(
        routes=routes,
        middleware=[Middleware(_only_with_a_link, live.links)],
        exception_handlers={HTTPException: _refuse, Refused: _refuse, ClientDisconnect: _refuse},
        lifespan=live.following,
    )


def _only_with_a_link(app: ASGIApp, links: Links) -> ASGIApp:
    """Middleware that answers 404 unless the path starts with a link's secret, and notes the link's role.

    The Host header must also be the link's own, since another site can point its name at this address.
    """

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            role = links.role_of(scope["path"].removeprefix("/").partition("/")[0])
            if not role or Headers(scope=scope).get("host") != links.address:
                await _NOT_FOUND(scope, receive, send)
                return
            scope["state"]["role"] = role
        await app(scope, receive, send)

    return guarded


def _line_route(path: str, live: Live, answer: Callable[[Role, Sent], dict[str, object]]) -> Route:
    """A route for a posted line. It checks the role, the origin, the body and the rate, and then calls `answer`."""
    rate_limits = {role: RateLimit() for role in ACCESS}
    slow_line = asyncio.Lock()

    async def post(request: Request) -> Response:
        role = request.state.role
        if role not in ACCESS:
            raise HTTPException(403, "The table's link only looks.")
        _check_origin(request.headers, live.links)
        sent = await _read(request)
        if not rate_limits[role].take():
            raise HTTPException(429, f"A link takes {LINES_A_SECOND} lines a second at most.", {"Retry-After": "1"})

        def work() -> dict[str, object]:
            live.keep_up()
            if not live.links.role_of(request.path_params["secret"]):  # Keeping up may have ended the dealer's link.
                raise HTTPException(404)
            return answer(role, sent)

        with suppress(OddsPending):
            return JSONResponse(await live.call(work))
        async with slow_line:  # One at a time, or each would throw away the other's counts.
            while not await request.is_disconnected():
                try:
                    return JSONResponse(await live.call(work))
                except OddsPending as waiting:
                    await asyncio.wait([asyncio.wrap_future(waiting.count)])
        raise ClientDisconnect

    return Route(path, post, methods=["POST"])


def _check_origin(headers: Headers, links: Links) -> None:
    own = f"http://{links.address}"
    if headers.get("origin", own) != own or headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise HTTPException(403, "Another site cannot send a line.")


async def _read(request: Request) -> Sent:
    # A browser lets another site send a form or plain text unasked, but not this type.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "Send the line as application/json.")
    body, declared = b"", int(request.headers.get("content-length", 0))
    if declared <= LARGEST_BODY:
        async for chunk in request.stream():
            if len(body := body + chunk) > LARGEST_BODY:
                break
    if max(declared, len(body)) > LARGEST_BODY:
        raise HTTPException(413, f"The body is larger than {LARGEST_BODY:,} bytes.")
    try:
        return msgspec.json.decode(body, type=Sent, strict=False)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise HTTPException(400, f'The body must be JSON like {{"line": "fold"}}: {error}.') from None


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, ClientDisconnect):
        error = HTTPException(400, "The request was cut short.")
    if not isinstance(error, HTTPException):
        error = HTTPException(503, "The ledger cannot be read. The laptop can say why.")
    if error.status_code == 404:
        return _NOT_FOUND
    refusal = {"ok": False, "text": "", "error": error.detail, "offer": None}
    return JSONResponse(refusal, error.status_code, error.headers)
