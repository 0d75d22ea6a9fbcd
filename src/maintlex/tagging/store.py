"""A tagger's folder, or that of its vectors: a versioned `model.json` beside the numbers."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from maintlex.core.errors import InputError
from maintlex.tagging.network import Arrays

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "data" / "tagging"


def write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    saved = json.dumps({"format": FORMAT_VERSION, **manifest})
    (folder / "model.json").write_text(saved, encoding="utf-8")


@contextmanager
def reading(folder: Path) -> Iterator[dict[str, Any]]:
    """Give the manifest. If the block fails to read the other files, the folder is damaged."""
    try:
        manifest = json.loads((folder / "model.json").read_text(encoding="utf-8"))
        if not (is_newer := manifest.pop("format") > FORMAT_VERSION):
            yield manifest
    except (OSError, EOFError, ValueError, LookupError) as error:
        raise InputError(
            f"The tagger in {folder} is damaged ({error}). Install maintlex again."
        ) from error
    if is_newer:
        raise InputError(f"The tagger in {folder} has a newer format. Upgrade maintlex.")


def write_arrays(path: Path, arrays: Arrays) -> dict[str, Any]:
    """Write arrays end to end, and return their layout. An `.npz` takes far longer to open."""
    content = b"".join(array.tobytes() for array in arrays.values())
    path.write_bytes(content)
    shapes = {name: [array.dtype.str, *array.shape] for name, array in arrays.items()}
    return {"checksum": crc32(content), "shapes": shapes}


def read_arrays(path: Path, layout: dict[str, Any]) -> Arrays:
    content, arrays, start = path.read_bytes(), {}, 0
    if crc32(content) != layout["checksum"]:
        raise ValueError("wrong checksum")
    for name, (kind, *shape) in layout["shapes"].items():
        arrays[name] = np.frombuffer(content, kind, math.prod(shape), start).reshape(shape)
        start += arrays[name].nbytes
    return arrays
