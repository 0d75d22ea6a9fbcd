"""The review page, served by itself."""

from flask import Flask
from werkzeug.serving import BaseWSGIServer

from maintlex.site.review.session import Session
from maintlex.web.review.routes import review_blueprint
from maintlex.web.server import address_of, guarded_app, listen


def make_app(session: Session) -> Flask:
    app = guarded_app(session.project.key)
    app.register_blueprint(review_blueprint(lambda: session))
    return app


def open_server(session: Session, port: int | None) -> tuple[BaseWSGIServer, str]:
    """Return the server and the page's address, which a restart keeps if it can."""
    project = session.project
    server = listen(make_app(session), port, int(project.setting("port") or 0))
    project.remember("port", str(server.port))
    return server, address_of(server, project.key)
