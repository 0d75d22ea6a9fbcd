"""Counts kept under hashed keys, so that a model holds no phrase of its corpus."""

from collections.abc import Iterable
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray

Keys = NDArray[np.uint32]
Hashes = NDArray[np.uint64]

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_BUCKET_BITS = 19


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
        # A search starts at its bucket's first key, and the highest possible one ends any search.
        sizes = np.bincount(keys >> (32 - _BUCKET_BITS), minlength=1 << _BUCKET_BITS)
        self._firsts = np.zeros(len(sizes) + 1, np.int32)
        np.cumsum(sizes, dtype=np.int32, out=self._firsts[1:])
        self._keys = np.append(keys, np.uint32(np.iinfo(np.uint32).max))
        self._counts = np.append(counts, np.uint16(0))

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
        wanted = keys.ravel()
        place = self._firsts.take(wanted >> (32 - _BUCKET_BITS)).astype(np.intp)
        behind = np.flatnonzero(self._keys.take(place) < wanted)
        while len(behind):
            place[behind] += 1
            behind = behind[self._keys.take(place[behind]) < wanted[behind]]
        found: NDArray[np.uint16] = self._counts.take(place) * (self._keys.take(place) == wanted)
        return found.astype(np.float32).reshape(keys.shape)
