"""A webhook receiver on loopback."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from werkzeug import Request, Response
from werkzeug.serving import make_server


@contextmanager
def serving(application: Any, port: int = 0) -> Iterator[str]:
    """Runs a WSGI application, and gives its URL."""
    server = make_server("127.0.0.1", port, application, threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=(0.05,))
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        thread.join()


class Receiver:
    """Answers with the given statuses, and after them with 200."""

    def __init__(self, *statuses: int) -> None:
        self.statuses = list(statuses)
        self.heard: list[tuple[dict[str, str], bytes]] = []

    @Request.application
    def __call__(self, request: Request) -> Response:
        self.heard.append((dict(request.headers), request.get_data()))
        status = self.statuses.pop(0) if self.statuses else 200
        return Response(status=status, headers={"Location": "/elsewhere"})
