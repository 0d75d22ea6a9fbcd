from collections import Counter
from threading import Thread

import pytest

from maintlex.normalise.glossary import Glossary
from maintlex.site.review.project import Project
from maintlex.site.review.rows import Rows
from maintlex.site.review.session import Session
from maintlex.web.review.routes import review_blueprint
from maintlex.web.server import guarded_app, listen

PLACES = ["north", "south", "east", "west", "upper", "lower", "inner", "outer"]


@pytest.fixture(scope="session")
def texts():
    """Model-written. The unknown terms come in a known order: QXV, ZKT, VRB, then the rest."""
    frames = {"QXV {} pump leaking": 9, "{} ZKT motor noisy": 6, "{} VRB alarm": 4}
    rows = [frame.format(place) for frame, n in frames.items() for place in PLACES * n]
    markup = "<svg onload=document.title='run'> oil leak"
    return [*rows, "4QZ service", "12QZ service", "fix the wind screen now", markup]


@pytest.fixture(scope="module")
def served():
    """One server, with the review under a prefix. Return its address, and its list of sessions."""
    app, sessions = guarded_app("key"), []
    app.register_blueprint(review_blueprint(lambda: sessions[-1]), url_prefix="/site/review")
    server = listen(app)
    Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/site/review/#key", sessions
    server.shutdown()


@pytest.fixture
def serve(served, normaliser, tmp_path):
    """Return a function that serves an export with this test's project, and gives its session."""
    project, sessions = Project(tmp_path / "served"), served[1]

    def run(texts):
        rows = Rows("orders.csv", [Counter(texts)])
        sessions[:] = [Session(rows, normaliser.engine, Glossary(), project)]
        return sessions[0]

    yield run
    project.close()


@pytest.fixture
def address(served, serve, texts):
    serve(texts)
    return served[0]
