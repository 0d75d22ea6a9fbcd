"""Every way to read a batch of texts: spans over atoms, and candidates for each span."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from maintlex.normalise.ranker.atoms import Atom
from maintlex.normalise.ranker.choices import Choice
from maintlex.normalise.ranker.decoding import stretches
from maintlex.normalise.ranker.knowledge import Knowledge
from maintlex.normalise.ranker.layout import Indices, Layout, lengths, spread
from maintlex.normalise.ranker.spans import Chunk, SpanFinder

# Exports trim spaces and punctuation, so a cut-off text may fall a little short of the limit.
LIMIT_SLACK = 3

_Placed = tuple[Indices, Indices, Indices]


class Lattice:
    """Span `i` covers atoms `start[i]:end[i]` and is an occurrence of `types[type[i]]`."""

    def __init__(self, texts: Sequence[str], knowledge: Knowledge, finder: SpanFinder) -> None:
        self._finder = finder
        self._chunks: list[Chunk] = []
        self.layout = Layout(texts, knowledge.splitter, self._atoms_of)
        self.types: list[Choice] = []
        placed = [self._within_chunks(), self._pairs(), self._triples()]
        if knowledge.setting.field_limit:
            placed.append(self._cut_offs(knowledge.setting.field_limit))
        start, end, type_ = map(np.concatenate, zip(*placed, strict=True))
        order = np.argsort(start, kind="stable")
        self.start, self.end, self.type = start[order], end[order], type_[order]

        self.type_sizes = lengths(span.candidates for span in self.types)
        self.candidates = list(chain.from_iterable(span.candidates for span in self.types))
        self.stretch = stretches(self.start, self.end)
        choices = np.bincount(self.stretch, self.type_sizes[self.type])
        self.is_open = choices[self.stretch] > 1

    def arcs(self, spans: Indices) -> tuple[Indices, Indices]:
        """For each of these spans' candidates: which span it is for, and its `candidates` index."""
        return spread(self.type_sizes, self.type[spans])

    def _atoms_of(self, text: str) -> Sequence[Atom]:
        self._chunks.append(self._finder.chunk(text))
        return self._chunks[-1].atoms

    def _within_chunks(self) -> _Placed:
        self.types += chain.from_iterable(chunk.spans for chunk in self._chunks)
        ranges = chain.from_iterable(chain.from_iterable(chunk.ranges for chunk in self._chunks))
        local = np.fromiter(ranges, np.intp).reshape(-1, 2)
        chunk, type_ = spread(lengths(c.spans for c in self._chunks), self.layout.chunk_type)
        base = self.layout.chunk_first_atom[chunk]
        return base + local[type_, 0], base + local[type_, 1], type_

    def _pairs(self) -> _Placed:
        layout, chunks, across = self.layout, self._chunks, self._finder.across
        second = np.flatnonzero(layout.chunk_after_space[1:]) + 1
        shape = (len(chunks) + 1,) * 2
        keys = np.ravel_multi_index(
            (layout.chunk_type[second - 1], layout.chunk_type[second]), shape
        )
        unique, which = np.unique(keys, return_inverse=True)
        sides = (map(chunks.__getitem__, side.tolist()) for side in np.unravel_index(unique, shape))
        spans = [
            across(left.is_strange or right.is_strange, left.tail, right.head)
            if left.tail and right.head
            else None
            for left, right in zip(*sides, strict=True)
        ]
        return self._place(layout.chunk_first_atom[second] - 1, 2, spans, which)

    def _triples(self) -> _Placed:
        """Runs with a lone letter or mark: `g e t`, `a - frame`, `eng ineoi l`."""
        layout, chunks = self.layout, self._chunks
        lone = layout.chunk_end - layout.chunk_start == 1
        strange = np.array([chunk.is_strange for chunk in chunks], bool)[layout.chunk_type]
        spaced = layout.chunk_after_space[1:-1] & layout.chunk_after_space[2:]
        middle = np.flatnonzero(spaced & (lone[1:-1] | strange[1:-1] & (lone[:-2] | lone[2:]))) + 1
        runs = (
            (chunks[left].tail, chunks[centre].head, chunks[right].head)
            for left, centre, right in layout.chunk_type[
                middle[:, None] + np.arange(-1, 2)
            ].tolist()
        )
        spans = [self._finder.across(len(run[1]) > 1, *run) if all(run) else None for run in runs]
        return self._place(layout.chunk_first_atom[middle] - 1, 3, spans, np.arange(len(spans)))

    def _cut_offs(self, limit: int) -> _Placed:
        layout = self.layout
        length = layout.text_length[layout.chunk_text]
        at_end = layout.chunk_end == layout.text_start[layout.chunk_text] + length
        last = np.flatnonzero(at_end & (np.abs(length - limit) <= LIMIT_SLACK))
        unique, which = np.unique(layout.chunk_type[last], return_inverse=True)
        tails = [self._chunks[type_].tail for type_ in unique.tolist()]
        spans = [self._finder.cut_off(tail) if tail else None for tail in tails]
        return self._place(layout.chunk_first_atom[last + 1] - 1, 1, spans, which)

    def _place(
        self, start: Indices, atoms: int, spans: list[Choice | None], which: Indices
    ) -> _Placed:
        """Put `spans[which[i]]`, where there is one, at `start[i]`."""
        exists = np.array([span is not None for span in spans], bool)
        type_ = len(self.types) + np.cumsum(exists) - 1
        self.types += filter(None, spans)
        kept = exists[which]
        return start[kept], start[kept] + atoms, type_[which[kept]]
