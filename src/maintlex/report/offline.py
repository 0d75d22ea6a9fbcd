"""Renders a template as one HTML file that holds all its scripts and may make no request."""

import base64
import hashlib
import json
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from plotly.offline import get_plotlyjs

STATIC = Path(__file__).parent / "static"
_TEMPLATES = Path(__file__).parent / "templates"


def render_page(template: Path, scripts: Sequence[Path], data: object, **context: object) -> str:
    """`template` extends base.html. The scripts run as one, with `data` as their `DATA`."""
    environment = Environment(
        loader=FileSystemLoader([template.parent, _TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["count"] = "{:,}".format
    own = "\n".join(path.read_text(encoding="utf-8") for path in [STATIC / "common.js", *scripts])
    sources = [get_plotlyjs(), own]
    hashes = [base64.b64encode(hashlib.sha256(code.encode()).digest()).decode() for code in sources]
    # Without a "<", nothing in the data can end its element or open a comment.
    payload = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return environment.get_template(template.name).render(
        style=Markup((STATIC / "page.css").read_text(encoding="utf-8")),
        scripts=map(Markup, sources),
        script_hashes=Markup(" ".join(f"'sha256-{digest}'" for digest in hashes)),
        payload=Markup(payload.replace("<", "\\u003c")),
        version=version("maintlex"),
        **context,
    )
