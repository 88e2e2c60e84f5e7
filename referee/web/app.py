"""The routes."""

import asyncio
from importlib.resources import files
from collections.abc import AsyncIterator

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from referee.display.status import status_json
from referee.table.conversation import Conversation
from referee.table.table import Table
from referee.web import pad, screens
from referee.web.templates import TEMPLATES


def app(table: Table) -> Starlette:
    talk = Conversation(table)

    def parts(request: Request) -> dict:
        role = request.path_params["role"]
        with table.ledger.lock:
            return {
                "version": table.ledger.version(),
                "screen": screens.screen(table, role, "http://127.0.0.1/table/"),
                "pad": pad.pad(table, role) if role != "table" else "",
            }

    async def route(request: Request) -> Response:
        name = request.path_params.get("name", "")
        if not name:
            return HTMLResponse(TEMPLATES.get_template("page.html").render(role=request.path_params["role"], **parts(request)))
        if name == "parts":
            return JSONResponse(parts(request))
        if name == "rules":
            return HTMLResponse(screens.rules(table))
        if name == "events":
            async def events() -> AsyncIterator[str]:
                seen = None
                while True:
                    if seen != (seen := table.ledger.version()):
                        yield "data: {}\n\n"
                    await asyncio.sleep(0.03)
            return StreamingResponse(events(), media_type="text/event-stream")
        if name == "preview":
            found = talk.preview((await request.json())["line"])
            return JSONResponse({"rows": found.rows(200), "refused": found.refused})
        if name == "line":
            answer = talk.take((await request.json())["line"])
            said = {"ok": answer.ok, "text": answer.text, "error": answer.error, "offer": answer.offer}
            return JSONResponse(said | status_json(table.view()) | {"version": table.ledger.version()})
        kind = {"css": "text/css", "js": "text/javascript"}[name.rpartition(".")[2]]
        return Response(files("referee.web").joinpath("static", name).read_bytes(), media_type=kind)

    return Starlette(routes=[Route("/{role}/", route), Route("/{role}/{name}", route, methods=["GET", "POST"])])
