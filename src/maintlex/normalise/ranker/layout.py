"""A batch of texts as arrays of atoms, with each atom's neighbours."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from maintlex.normalise.ranker.atoms import Atom, Splitter

Indices = NDArray[np.intp]
Key = TypeVar("Key", bound=Hashable)

NO_NEIGHBOUR = 0
_SPACES = frozenset([" ", "  ", "   ", "\t", "\xa0"])


class Layout:
    """All positions count characters of `joined`, the texts with a line break between each two.

    Work in Python is done once for each distinct chunk; NumPy spreads it over the occurrences.
    """

    def __init__(
        self, texts: Sequence[str], splitter: Splitter, atoms_of: Callable[[str], Sequence[Atom]]
    ) -> None:
        self.joined = "\n".join(texts)
        self.text_length = lengths(texts)
        self.text_start = offsets(self.text_length + 1)[:-1]

        parts = splitter.chunk.split(self.joined)
        borders = np.cumsum(lengths(parts))
        self.chunk_start, self.chunk_end = borders[:-1:2], borders[1::2]
        self.chunk_text = np.searchsorted(self.text_start, self.chunk_start, side="right") - 1
        self.chunk_after_space = np.fromiter(map(_SPACES.__contains__, parts[:-1:2]), bool)
        self.chunks, self.chunk_type = distinct(parts[1::2])

        by_type = [atoms_of(chunk) for chunk in self.chunks]
        starts, ends, lefts, rights = list(zip(*chain(*by_type), strict=True)) or [()] * 4
        self.atom_chunk, row = spread(lengths(by_type), self.chunk_type)
        self.chunk_first_atom = offsets(lengths(by_type)[self.chunk_type])
        self.atom_text = self.chunk_text[self.atom_chunk]
        self.atom_start = self.chunk_start[self.atom_chunk] + np.array(starts, np.intp)[row]
        self.atom_end = self.chunk_start[self.atom_chunk] + np.array(ends, np.intp)[row]

        self.units, unit = distinct(["", *lefts, *rights])
        self.as_left, self.as_right = unit[1:][row], unit[1 + len(lefts) :][row]
        self._find_neighbours()

    def _find_neighbours(self) -> None:
        """Number the words (atoms other than punctuation), and note where each text's lie."""
        is_word = self.as_left != NO_NEIGHBOUR
        self.word_atom = np.flatnonzero(is_word)
        self.words_before = offsets(is_word)
        self.text_first_word = np.searchsorted(
            self.atom_text[self.word_atom], np.arange(len(self.text_start) + 1)
        )

    def unit_at(self, word: Indices, text: Indices, side: Indices) -> Indices:
        """Return the unit of each word from `side`, or none where it lies outside its text."""
        inside = (word >= self.text_first_word[text]) & (word < self.text_first_word[text + 1])
        units = np.full(len(word), NO_NEIGHBOUR)
        units[inside] = side[self.word_atom[word[inside]]]
        return units


def distinct(items: Sequence[Key]) -> tuple[list[Key], Indices]:
    """Return the distinct items in order of appearance, and each item's place among them."""
    unique = list(dict.fromkeys(items))
    places = dict(zip(unique, range(len(unique)), strict=True))
    return unique, np.fromiter(map(places.__getitem__, items), np.intp, len(items))


def lengths(items: Iterable[Sequence[object]]) -> Indices:
    return np.fromiter(map(len, items), np.intp)


def offsets(sizes: Indices | NDArray[np.bool_]) -> Indices:
    """Where each run starts if runs of these sizes lie end to end, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(sizes)))


def spread(sizes: Indices, picks: Indices) -> tuple[Indices, Indices]:
    """List the rows of the picked runs: for each row, its pick and its place among all runs."""
    counts = sizes[picks]
    owner = np.repeat(np.arange(len(picks)), counts)
    return owner, np.arange(len(owner)) + (offsets(sizes)[picks] - offsets(counts)[:-1])[owner]
