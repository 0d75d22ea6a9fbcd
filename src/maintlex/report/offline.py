"""Renders a template as one HTML file that holds all its scripts and may make no request."""

import base64
import hashlib
import json
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

STATIC = Path(__file__).parent / "static"
_TEMPLATES = Path(__file__).parent / "templates"
# The data goes in last, since a template would hold several copies of it at once.
_PLACE_OF_DATA = "<place-of-data>"
_SHARED = [STATIC / name for name in ("look.css", "page.css", "common.js", "charts.js")]


def render_page(template: Path, parts: Sequence[Path], data: object, **context: object) -> str:
    """`template` extends base.html. `parts` are styles, and scripts that get `data` as `DATA`."""
    environment = Environment(
        loader=FileSystemLoader([template.parent, _TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["count"] = "{:,}".format
    style, script = (
        "\n".join(p.read_text(encoding="utf-8") for p in [*_SHARED, *parts] if p.suffix == suffix)
        for suffix in (".css", ".js")
    )
    page = environment.get_template(template.name).render(
        style=Markup(style),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        payload=Markup(_PLACE_OF_DATA),
        version=version("maintlex"),
        **context,
    )
    payload = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    # Without a "<", nothing in the data can end its element or open a comment.
    payload = payload.replace("<", "\\u003c")
    return page.replace(_PLACE_OF_DATA, payload)
