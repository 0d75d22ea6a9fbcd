"""Which runs of atoms get candidates, with bounded caches so that each is worked out once."""

import re
from functools import lru_cache
from typing import NamedTuple

from maintlex.engines.ranker.atoms import COVERED, Atom, squash
from maintlex.engines.ranker.candidates import Proposer
from maintlex.engines.ranker.choices import Span, make_span
from maintlex.engines.ranker.features import Describer
from maintlex.engines.ranker.knowledge import Knowledge

_CACHED = 1 << 15
_LONGEST_RUN = 7
_LONG_NUMBER = re.compile(r"\d{3,}")
# A digit that no corpus holds. Zeros stay, since round numbers and padded ones are clues.
_ANY_DIGIT = str.maketrans("123456789", "７" * 9)


class Chunk(NamedTuple):
    """A chunk's atoms, and for each of its spans the atoms `start:end` that it covers."""

    atoms: list[Atom]
    ranges: list[tuple[int, int]]
    spans: list[Span]
    head: str  # the first atom, if it may join the chunk before
    tail: str


class SpanFinder:
    def __init__(self, knowledge: Knowledge) -> None:
        self._known = knowledge
        self._proposer = Proposer(knowledge)
        self._describer = Describer(knowledge)
        self.guards = self._proposer.guards
        self._chunk = lru_cache(_CACHED)(self._build_chunk)
        self._atom = lru_cache(_CACHED)(self._build_atom)
        self._run = lru_cache(_CACHED)(self._build_run)
        self.unit = lru_cache(_CACHED)(self._describer.unit)
        self.cut_off = lru_cache(_CACHED)(self._build_cut_off)

    def chunk(self, text: str) -> Chunk:
        return self._chunk(text if text.isalpha() else _LONG_NUMBER.sub(self._general_form, text))

    def rows(self, span: Span) -> tuple[bytes, bytes]:
        if span.rows is None:
            span.rows = self._describer.span(span)
        return span.rows

    def across(self, *parts: str) -> Span | None:
        """The span for the end of one chunk and the start of the next, if they may be one thing."""
        known = self._known
        letters = "".join(parts).lower()
        if (
            letters in known.by_letters
            or letters in known.phrases
            or letters in known.lexicon.dictionary
            or (len(parts[0]) <= 3 and parts[1].isdigit())
            or (parts[1] in "-/" and squash(letters) in known.by_letters)
        ):
            return self._run(" ".join(parts), len(parts))
        return None

    def _general_form(self, number: re.Match[str]) -> str:
        """Unseen ids of one pattern get the same candidates, so they share a cache entry."""
        digits = number.group()
        return digits if digits in self._known.numbers else digits.translate(_ANY_DIGIT)

    def _build_chunk(self, text: str) -> Chunk:
        atoms = self._known.splitter.atoms(text)
        if len(atoms) == 1 and text[0] not in COVERED:
            return Chunk(atoms, [(0, 1)], [self._atom(text)], text, text)
        sources = [text[atom.start : atom.end] for atom in atoms]
        found: dict[tuple[int, int], Span | None] = {}
        settled: set[int] = set()
        for first in range(len(atoms) - 1):
            for stop in range(first + 2, min(first + _LONGEST_RUN, len(atoms)) + 1):
                source = text[atoms[first].start : atoms[stop - 1].end]
                if not any(part[0] in COVERED for part in sources[first:stop]):
                    found[first, stop] = self._run(source, stop - first)
        for index, atom in enumerate(atoms[:-1]):
            whole = atom.as_left == sources[index] and atoms[index + 1].as_left == atom.as_right
            if whole and atom.as_right and self._proposer.is_surely_id(atom.as_right):
                settled.update((index, index + 1))
                # No other span may start or end inside it.
                found = {(a, b): span for (a, b), span in found.items() if index + 1 not in (a, b)}
        for index, source in enumerate(sources):
            if index not in settled:
                found[index, index + 1] = self._atom(source)
        spans = {atoms_: span for atoms_, span in found.items() if span}
        head, tail = (
            "" if index in settled or sources[index][0] in COVERED else sources[index]
            for index in (0, len(atoms) - 1)
        )
        return Chunk(atoms, list(spans), list(spans.values()), head, tail)

    def _build_atom(self, source: str) -> Span:
        return make_span(source, self._proposer.for_atom(source), self._known.lexicon)

    def _build_run(self, source: str, atoms: int) -> Span | None:
        proposals = self._proposer.for_run(source)
        return make_span(source, proposals, self._known.lexicon, atoms) if proposals else None

    def _build_cut_off(self, source: str) -> Span | None:
        proposals = self._proposer.for_cut_off(source)
        return make_span(source, proposals, self._known.lexicon, 1, True) if proposals else None
