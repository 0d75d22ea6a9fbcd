"""Finding the words of a list that are like a given one and share its first letter."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, LCSseq
from rapidfuzz.process import cdist

from maintlex.normalise.ranker.rows import lengths
from maintlex.text.words import WordTable

_RAREST_GENERAL_WORD = 2.5
_WORDS_AT_ONCE = 512


class WordIndex:
    """Results are best first, by `weight`."""

    def __init__(self, words: Iterable[str], weight: Callable[[str], float]) -> None:
        self.weight = weight
        self._sorted = sorted(words)
        self.with_initial = cache(self.starting_with)

    def starting_with(self, prefix: str) -> list[str]:
        start = bisect_left(self._sorted, prefix)
        return self._sorted[start : bisect_left(self._sorted, prefix + "\U0010ffff", start)]

    def completions(self, prefix: str) -> list[str]:
        longer = self.starting_with(prefix)
        if longer and longer[0] == prefix:
            del longer[0]
        return sorted(longer, key=self.weight, reverse=True) if len(longer) > 1 else longer


@cache
def general_words(table: WordTable) -> WordIndex:
    return WordIndex(table.dictionary_words(_RAREST_GENERAL_WORD), table.frequency)


class Search:
    """RapidFuzz compares many words at once for little more than one, so say which to `expect`.

    `compare` gives a table of how far each word is from each listed one, with 0 for no match.
    """

    def __init__(
        self,
        index: Callable[[], WordIndex],
        compare: Callable[[list[str], list[str]], NDArray[np.uint8]],
    ) -> None:
        self._index, self._compare = index, compare
        self.expect(())

    def expect(self, words: Iterable[str]) -> None:
        self._found: dict[str, list[tuple[int, str]]] = {}
        self._expected: defaultdict[str, list[str]] = defaultdict(list)
        for word in words:
            self._expected[word[0]].append(word)

    def __call__(self, word: str, farthest: int = 255) -> list[str]:
        """Return the matches, the nearest first and then the weightiest."""
        found = [match for match in self.matches(word) if match[0] <= farthest]
        if len(found) > 1:
            weight = self._index().weight
            found.sort(key=lambda match: (match[0], -weight(match[1]), len(match[1])))
        return [other for _, other in found]

    def matches(self, word: str) -> list[tuple[int, str]]:
        """Return them in the list's order, each after its distance."""
        if word not in self._found:
            words = [*dict.fromkeys([word, *self._expected.pop(word[0], ())])]
            for start in range(0, len(words), _WORDS_AT_ONCE):
                self._search(words[start : start + _WORDS_AT_ONCE])
        return self._found[word]

    def _search(self, words: list[str]) -> None:
        listed = self._index().with_initial(words[0][0])
        distances = self._compare(words, listed).ravel()
        cells = (distances != 0).nonzero()[0]
        others = map(listed.__getitem__, (cells % max(len(listed), 1)).tolist())
        found = list(zip(distances[cells].tolist(), others, strict=True))
        borders = cells.searchsorted(np.arange(len(words) + 1) * len(listed)).tolist()
        for word, (start, stop) in zip(words, pairwise(borders), strict=True):
            self._found[word] = found[start:stop]


def within(edits: int, words: list[str], listed: list[str]) -> NDArray[np.uint8]:
    distances = _edits(words, listed, edits)
    return distances * (distances <= edits)


def within_slips(words: list[str], listed: list[str]) -> NDArray[np.uint8]:
    """A longer word may have more slips."""
    sizes, distances = lengths(words)[:, None], _edits(words, listed, 3)
    return distances * (distances <= 1 + (sizes > 4) + (sizes > 8))


def holding(words: list[str], listed: list[str]) -> NDArray[np.uint8]:
    """Match longer words that hold the letters in order, as `bearing` holds `brg`."""
    sizes, longer = lengths(words)[:, None], lengths(listed)
    holds = cdist(words, listed, scorer=LCSseq.similarity) == sizes
    return np.asarray(holds & (sizes < longer) & (longer <= 2 * sizes + 3), np.uint8)


def _edits(words: list[str], listed: list[str], most: int) -> NDArray[np.uint8]:
    return np.asarray(cdist(words, listed, scorer=OSA.distance, score_cutoff=most, dtype=np.uint8))
