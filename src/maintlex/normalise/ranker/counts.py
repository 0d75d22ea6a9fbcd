"""Counts kept under hashed keys, so that a model holds no phrase of its corpus."""

from collections.abc import Iterable
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray

Keys = NDArray[np.uint32]
Hashes = NDArray[np.uint64]

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_FILTER_BITS = 22


def text_hash(text: str) -> int:
    return crc32(text.encode("utf-8", "surrogatepass"))


def text_hashes(texts: Iterable[str]) -> Hashes:
    return np.fromiter(map(text_hash, texts), np.uint64)


def mix(first: ArrayLike, second: ArrayLike) -> Hashes:
    """Hash two hashes into one, in order."""
    mixed: Hashes = (np.asarray(first, np.uint64) * _MULTIPLIER) ^ np.asarray(second, np.uint64)
    mixed *= _MULTIPLIER
    return mixed ^ (mixed >> np.uint64(29))


def as_keys(hashes: Hashes) -> Keys:
    return (hashes >> np.uint64(32)).astype(np.uint32)


class HashedCounts:
    def __init__(self, keys: Keys, counts: NDArray[np.uint16]) -> None:
        """`keys` are sorted and distinct."""
        if keys.shape != counts.shape:
            raise ValueError("there are not as many counts as keys")
        self.keys, self.counts = keys, counts
        # Most keys asked for are absent, and this spares them the binary search.
        self._may_hold = np.zeros(1 << _FILTER_BITS, bool)
        self._may_hold[keys >> (32 - _FILTER_BITS)] = True

    @classmethod
    def of(cls, keys: Keys, weights: NDArray[np.uint16] | None = None) -> Self:
        unique, place = np.unique(keys, return_inverse=True)
        counts = np.bincount(place.ravel(), weights, len(unique))
        return cls(unique, np.minimum(counts, np.iinfo(np.uint16).max).astype(np.uint16))

    def __add__(self, other: Self) -> Self:
        return self.of(
            np.concatenate([self.keys, other.keys]), np.concatenate([self.counts, other.counts])
        )

    def look_up(self, keys: Keys) -> NDArray[np.float32]:
        flat = keys.ravel()
        found = np.zeros(flat.shape, np.float32)
        asked = np.flatnonzero(self._may_hold[flat >> (32 - _FILTER_BITS)])
        wanted = flat[asked]
        place = np.minimum(np.searchsorted(self.keys, wanted), len(self.keys) - 1)
        found[asked] = self.counts[place] * (self.keys[place] == wanted)
        return found.reshape(keys.shape)
