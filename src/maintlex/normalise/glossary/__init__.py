"""The user's terms, which always win over the model."""

from collections.abc import Iterable
from os import PathLike
from typing import Self

from maintlex.core.edits import TAG, Edit, Piece, apply_edits
from maintlex.core.targets import target_pieces
from maintlex.normalise.glossary.entry import COLUMNS, Entry
from maintlex.normalise.glossary.matching import Match, TermIndex, term_key

__all__ = ["COLUMNS", "Entry", "Glossary"]


class Glossary:
    """Terms with their expansions and descriptions. Of two entries for a term, the later wins."""

    def __init__(self, entries: Iterable[Entry] = (), notes: Iterable[str] = ()) -> None:
        by_term: dict[tuple[str, ...], Entry] = {}
        for entry in entries:
            key = term_key(entry.term)
            if entry.expansion or entry.description:
                by_term[key] = entry.over(by_term.get(key))
        self.entries = tuple(by_term.values())
        self.notes = tuple(notes)
        self._expanded = TermIndex(entry for entry in self.entries if entry.expansion)
        self._described = TermIndex(self.entries)

    @classmethod
    def load(cls, sources: Iterable[str | PathLike[str]]) -> Self:
        """Read built-in glossaries by name, and files. Later sources win."""
        from maintlex.normalise.glossary.files import read_glossaries

        return cls(*read_glossaries(sources))

    def edits(self, text: str) -> list[Edit]:
        """Return an edit for each term. One that expands to itself gets an edit that keeps it."""
        return [_edit(text, match, match.entry.expansion) for match in self._expanded.find(text)]

    def substitute(self, text: str) -> str:
        """Put each term's description, or else its expansion, in its place."""
        edits = (
            _edit(text, match, match.entry.description or match.entry.expansion)
            for match in self._described.find(text)
        )
        return apply_edits(text, edits)


def _edit(text: str, match: Match, replacement: str) -> Edit:
    start, end, entry = match
    source = text[start:end]
    if replacement == entry.term:
        return Edit(start, end, (source,), "glossary", 1.0)
    pieces: tuple[Piece, ...] = (replacement,)
    if TAG.search(replacement):
        pieces = target_pieces(source, replacement)
    # `w/pump` and `nuts&bolts` have no space to keep the new word from its neighbour.
    if text[start - 1 : start].isalnum():
        pieces = (" ", *pieces)
    if text[end : end + 1].isalnum():
        pieces = (*pieces, " ")
    return Edit(start, end, pieces, "glossary", 1.0)
