"""A tagger's folder, or that of its vectors: a versioned `model.json` and `arrays.npz`."""

import json
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from maintlex.core.errors import InputError

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "data" / "tagging"

Arrays = dict[str, NDArray[Any]]


def write_model(folder: Path, manifest: dict[str, Any], arrays: Arrays) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # Inflating the vectors took a tenth of a one-text run, and a wheel is compressed in any case.
    np.savez(folder / "arrays.npz", allow_pickle=False, **arrays)
    saved = json.dumps({"format": FORMAT_VERSION, **manifest})
    (folder / "model.json").write_text(saved, encoding="utf-8")


def read_model(folder: Path) -> tuple[dict[str, Any], Arrays]:
    try:
        manifest = json.loads((folder / "model.json").read_text(encoding="utf-8"))
        is_newer = manifest.pop("format") > FORMAT_VERSION
        with np.load(folder / "arrays.npz") as saved:
            arrays = dict(saved)
    except (OSError, EOFError, BadZipFile, ValueError, LookupError) as error:
        raise InputError(
            f"The tagger in {folder} is damaged ({error}). Install maintlex again."
        ) from error
    if is_newer:
        raise InputError(f"The tagger in {folder} has a newer format. Upgrade maintlex.")
    return manifest, arrays
