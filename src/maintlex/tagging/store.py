"""A tagger's folder, or that of its vectors: a versioned `model.json` beside the numbers."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from maintlex.core.errors import InputError

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "data" / "tagging"


def write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    saved = json.dumps({"format": FORMAT_VERSION, **manifest})
    (folder / "model.json").write_text(saved, encoding="utf-8")


@contextmanager
def reading(folder: Path) -> Iterator[dict[str, Any]]:
    """Give the manifest. If the block fails to read the other files, the folder is damaged."""
    try:
        manifest = json.loads((folder / "model.json").read_text(encoding="utf-8"))
        if not (is_newer := manifest.pop("format") > FORMAT_VERSION):
            yield manifest
    except (OSError, EOFError, BadZipFile, ValueError, LookupError) as error:
        raise InputError(
            f"The tagger in {folder} is damaged ({error}). Install maintlex again."
        ) from error
    if is_newer:
        raise InputError(f"The tagger in {folder} has a newer format. Upgrade maintlex.")
