"""Running the server in a thread of its own."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from referee.errors import Refused
from referee.table.table import Table
from referee.web import address, links
from referee.web.app import HEADERS, app
from referee.web.limits import Connection
from referee.web.links import ROLES, Links, SavedLinks
from referee.web.live import Live


@contextmanager
def serving(table: Table, host: str | None = None, port: int = 0, *, new_links: bool = False) -> Iterator[Links]:
    """Serve the table until the block ends. With no `host`, that is on this computer's home network."""
    assert table.ledger.path
    file = links.file_for(table.ledger.path)
    kept = links.load(file) or SavedLinks()
    if new_links:  # The old ones must go even if nothing can be served now.
        links.store(file, kept := SavedLinks(port=kept.port))
    host = address.home_address(address.interfaces()) if host is None else address.checked_address(host)
    with address.listen(host, port, kept.port) as listener:
        kept.port = listener.getsockname()[1]
        links.store(file, kept)
        live = Live(table, Links(file, kept.key, address.with_port(host, kept.port), table.journal.number()))
        server = uvicorn.Server(_config(live))
        thread = threading.Thread(target=server.run, args=([listener],), name="referee-server", daemon=True)
        thread.start()
        try:
            while not server.started:
                if not thread.is_alive():
                    raise Refused("The server could not start.")
                time.sleep(0.005)
            yield live.links
        finally:
            if server.started:
                live.end_streams(*ROLES)
            server.should_exit = True
            thread.join()


def _config(live: Live) -> uvicorn.Config:
    return uvicorn.Config(
        app(live),
        http=Connection,
        loop="asyncio",
        ws="none",
        lifespan="on",
        headers=list(HEADERS.items()),
        server_header=False,
        date_header=False,
        proxy_headers=False,
        log_config=None,
        log_level="error",
        access_log=False,  # Every path holds a secret.
    )
