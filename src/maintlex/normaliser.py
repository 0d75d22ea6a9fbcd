"""The library's main object: an engine, the user's glossaries and the kinds to mask."""

from collections.abc import Iterable, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Self, overload

from maintlex.edits import MASK_KINDS, Edit, apply_edits, parse_mask_kinds, unmask
from maintlex.engines.base import Engine
from maintlex.engines.store import load_engine
from maintlex.glossary import Glossary

Location = str | PathLike[str]


class Normaliser:
    """Cleans maintenance texts. Make one with `Normaliser.load()`."""

    def __init__(
        self,
        engine: Engine,
        glossary: Glossary | None = None,
        mask: str | Iterable[str] = "all",
    ) -> None:
        self.engine = engine
        self.glossary = glossary
        self.masked = parse_mask_kinds(mask)

    @classmethod
    def load(
        cls,
        model: Location | None = None,
        *,
        glossary: Location | Iterable[Location] = (),
        mask: str | Iterable[str] = "all",
    ) -> Self:
        """Open a model folder (by default the shipped one), with glossaries by name or file."""
        masked = parse_mask_kinds(mask)
        sources = [glossary] if isinstance(glossary, str | PathLike) else list(glossary)
        terms = Glossary.load(sources) if sources else None
        return cls(load_engine(None if model is None else Path(model)), terms, masked)

    @overload
    def clean(self, texts: str) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def clean(self, texts: Iterable[str]) -> list[str]: ...
    def clean(self, texts: str | Iterable[str]) -> str | list[str]:
        """Return the clean form of each text. A batch is much faster than one text at a time."""
        if isinstance(texts, str):
            return self.clean([texts])[0]
        texts = list(texts)
        distinct = list(dict.fromkeys(texts))
        cleaned = dict(
            zip(distinct, map(apply_edits, distinct, self.explain_all(distinct)), strict=True)
        )
        return [cleaned[text] for text in texts]

    def explain(self, text: str) -> list[Edit]:
        """Return the edits that turn `text` into its clean form."""
        return self.explain_all([text])[0]

    def explain_all(self, texts: Sequence[str]) -> list[list[Edit]]:
        """Return the edits of each text in a batch."""
        if self.glossary is None:
            found = self.engine.edits(texts)
        else:
            found = self.engine.edits_around(texts, [self.glossary.edits(text) for text in texts])
        if len(self.masked) == len(MASK_KINDS):
            return found
        return [unmask(text, edits, self.masked) for text, edits in zip(texts, found, strict=True)]


def clean(text: str) -> str:
    """Return the clean form of one text, using the shipped model and all four masks."""
    return _shipped().clean(text)


@cache
def _shipped() -> Normaliser:
    return Normaliser.load()
