"""What a word says of itself: how it is used in general English, and how its spelling looks.

`scripts/names/train_word_model.py` makes the weights. Words are stored only as hashes with scores.
"""

from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

NAME_DATA = Path(__file__).parents[1] / "data" / "names"
GRAM_BUCKETS = 1 << 16
GRAM_SCALE = 32
CAPITAL_STEPS = 2  # Stored steps for each unit of log odds, around the middle of four bits.
_LOW_BITS = 20


class Usage(NamedTuple):
    """How general English uses a word. The levels run from 0 (not at all) to 3 (very much)."""

    ordinary: int
    given: int
    family: int
    capital: float
    """The log odds of meeting it with a capital first letter, between -4 and 3.5."""

    def pack(self) -> int:
        capital = min(max(round(self.capital * CAPITAL_STEPS) + 8, 0), 15)
        return self.ordinary | self.given << 2 | self.family << 4 | capital << 6


@cache
def _unpack(bits: int) -> Usage:
    return Usage(bits & 3, bits >> 2 & 3, bits >> 4 & 3, ((bits >> 6) - 8) / CAPITAL_STEPS)


def word_hash(word: str) -> int:
    return crc32(word.encode(errors="replace"))


def gram_buckets(word: str) -> list[int]:
    """The weights that the word's runs of three and four letters fall on."""
    padded = f"^{word}$".encode(errors="replace")
    return [
        crc32(padded[start : start + size]) % GRAM_BUCKETS
        for size in (3, 4)
        for start in range(len(padded) - size + 1)
    ]


class WordModel:
    """Looks up folded words."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            hashes = np.cumsum(arrays["hash_gaps"], dtype=np.uint32)
            self._usages = arrays["usages"].data
            self._grams = arrays["gram_weights"].data
            self._bias = float(arrays["gram_bias"])
        self._hashes = hashes.data
        # A search that starts near its goal misses the processor's cache much less often.
        firsts = np.arange(1 << 32 - _LOW_BITS, dtype=np.uint32) << _LOW_BITS
        self._starts = [*np.searchsorted(hashes, firsts).tolist(), len(hashes)]
        self.usage = lru_cache(1 << 12)(self._usage)
        self.spelling_odds = lru_cache(1 << 12)(self._spelling_odds)

    def _usage(self, word: str) -> Usage | None:
        """Return None for a word that is neither in a dictionary nor known as a name."""
        wanted = word_hash(word)
        high = wanted >> _LOW_BITS
        place = bisect_left(self._hashes, wanted, self._starts[high], self._starts[high + 1])
        if place < len(self._hashes) and self._hashes[place] == wanted:
            return _unpack(self._usages[place])
        return None

    def _spelling_odds(self, word: str) -> float:
        """The log odds that this is spelt like a name, and not like a mistyped word."""
        return self._bias + sum(map(self._grams.__getitem__, gram_buckets(word))) / GRAM_SCALE


@cache
def load_word_model() -> WordModel:
    return WordModel(NAME_DATA / "words.npz")
