"""Model folders: a versioned `model.json`, plus any arrays. Never a pickle."""

import json
from importlib import import_module
from pathlib import Path
from zipfile import BadZipFile

from maintlex.core.errors import InputError
from maintlex.normalise.engine import Engine

FORMAT_VERSION = 2
MANIFEST = "model.json"
SHIPPED_MODEL = Path(__file__).parents[1] / "data" / "model"
FORMAT_1_MODEL = SHIPPED_MODEL.parent / "format-1" / "model"

# Imported on demand, so that no engine pays for another's dependencies.
_ENGINES = {
    "ranker": ("maintlex.normalise.ranker.engine", "Ranker"),
    "mfr": ("maintlex.normalise.baselines", "MostFrequentReplacement"),
    "site": ("maintlex.site.model", "SiteModel"),
    "seq2seq": ("maintlex.research.neural.seq2seq", "Seq2Seq"),
    "token": ("maintlex.research.neural.token_by_token", "TokenByToken"),
}


def write_engine(engine: Engine, folder: Path) -> None:
    """Fill `folder`, which exists, with the model."""
    manifest = {"format": FORMAT_VERSION, "engine": engine.name, **engine.write(folder)}
    (folder / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False), encoding="utf-8")


def load_engine(folder: Path | None = None) -> Engine:
    """Open a model folder, or the shipped model."""
    folder = folder or SHIPPED_MODEL
    if not (folder / MANIFEST).is_file():
        raise InputError(
            f"{folder} is not a model folder: it has no {MANIFEST}. "
            "Give a folder that 'maintlex train' wrote."
        )
    try:
        saved = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        if saved["format"] > FORMAT_VERSION:
            raise InputError(
                f"The model in {folder} has format {saved['format']}, and this maintlex reads up "
                f"to {FORMAT_VERSION}. Upgrade maintlex."
            )
        # The shipped model reads the lists that ship with it, so an edit to them shows at once.
        saved["shipped"] = folder == SHIPPED_MODEL
        module, name = _ENGINES[saved["engine"]]
        engine: Engine = getattr(import_module(module), name).read(folder, saved)
    except InputError:
        raise
    except (OSError, EOFError, BadZipFile, ValueError, LookupError, TypeError, AttributeError) as e:
        raise InputError(
            f"The model in {folder} is damaged ({type(e).__name__}: {e}). Copy or train it again."
        ) from e
    return engine
