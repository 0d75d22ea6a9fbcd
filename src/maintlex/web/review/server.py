"""The page's server. It listens on loopback, and answers only a page that has the project's key.

The key travels in a header, which no form, image or script tag can send, and which another origin
may send only after a preflight that is never granted. Checking the host name stops DNS rebinding.
"""

import logging
import secrets
import socket
from threading import Lock
from types import UnionType
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.serving import BaseWSGIServer, make_server

from maintlex.core.errors import InputError, option, worded_by, wording
from maintlex.site.review.session import Session
from maintlex.web.review.views import View, overview, search_view, text_view

LOOPBACK = "127.0.0.1"
KEY_HEADER = "X-Review-Key"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'; "
    "form-action 'none'; base-uri 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def open_server(session: Session, port: int | None) -> tuple[BaseWSGIServer, str]:
    """Return the server and the page's address, which a restart keeps if it can."""
    project = session.project
    try:
        listener = socket.create_server((LOOPBACK, port or int(project.setting("port") or 0)))
    except OSError as error:
        if port:
            raise InputError(
                f"Cannot listen on port {port}. Choose another {option('port')}."
            ) from error
        listener = socket.create_server((LOOPBACK, 0))
    with listener:
        port = int(listener.getsockname()[1])
        server = make_server(LOOPBACK, port, make_app(session), threaded=True, fd=listener.fileno())
    project.remember("port", str(port))
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    return server, f"http://{LOOPBACK}:{port}/#{project.key}"


def make_app(session: Session) -> Flask:
    app = Flask(__name__)
    app.config.update(TRUSTED_HOSTS=[LOOPBACK, "localhost"], MAX_CONTENT_LENGTH=1 << 20)
    lock = Lock()
    front_end = wording()  # Each request has a thread of its own.

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/<any(page, editor, parts):name>.js")
    def script(name: str) -> Response:
        response = app.send_static_file(f"{name}.js")
        response.mimetype = "text/javascript"  # Windows' registry may say text/plain.
        return response

    @app.post("/api/<action>", provide_automatic_options=False)
    def api(action: str) -> View:
        given = request.headers.get(KEY_HEADER, "").encode()
        is_ours = request.origin in (None, request.host_url.rstrip("/"))
        if not (is_ours and secrets.compare_digest(given, session.project.key.encode())):
            abort(403, "Open the whole address that 'maintlex review' printed.")
        with lock, worded_by(front_end):
            return _act(session, action)

    @app.errorhandler(InputError)
    @app.errorhandler(OSError)
    def refuse(error: Exception) -> tuple[View, int]:
        return {"error": str(error)}, 400

    @app.errorhandler(HTTPException)
    def fail(error: HTTPException) -> tuple[View, int]:
        return {"error": error.description}, error.code or 500

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


def _act(session: Session, action: str) -> View:
    match action:
        case "show":
            return overview(session, _field("key", str | None))
        case "decide":
            key, number = _field("key", str), _field("text", int | None)
            session.decide(key, _field("target", str | None), number)
            return overview(session, None if number is None else key)
        case "skip":
            session.skip(_field("key", str))
            return overview(session)
        case "undo":
            kind, subject, value = session.undo()
            return overview(session, value[0] if kind == "row" else subject)
        case "text":
            return text_view(session, _field("text", int | None))
        case "correct":
            session.correct(_field("text", int), _words("tokens"), _words("targets"))
            return overview(session, _field("key", str | None))
        case "search":
            return search_view(session, _field("query", str))
        case "export":
            return {"message": session.export()}
        case "build":
            return {"message": session.build()}
    raise NotFound


def _field(name: str, kind: type | UnionType) -> Any:
    body = request.get_json()
    if not isinstance(body, dict) or not isinstance(body.get(name), kind):
        abort(400, f"The request has no valid {name!r}.")
    return body.get(name)


def _words(name: str) -> list[str]:
    words: list[str] = _field(name, list)
    if not all(isinstance(word, str) for word in words):
        abort(400, f"The request has no valid {name!r}.")
    return words
