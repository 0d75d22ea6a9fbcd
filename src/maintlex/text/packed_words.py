"""A number of a few digits for each of many words, as bytes that are searched without being parsed.

The bytes are a hash table: where each bucket starts, and then the buckets' records.
"""

import re
from array import array
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from mmap import mmap
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

_BUCKETS = 1 << 16
_HEAD_BYTES = 4 * (_BUCKETS + 1)
# UTF-8 never has these two bytes, so a search can match only a whole word.
_KEY = b"\xff%b\xfe"


def pack(numbers: Mapping[str, int], digits: int = 3) -> bytes:
    buckets = [b""] * _BUCKETS
    for word, number in numbers.items():
        key = _KEY % word.encode(errors="surrogatepass")
        buckets[crc32(key) % _BUCKETS] += b"%b%*d" % (key, digits, number)
    starts = array("I", accumulate(map(len, buckets), initial=_HEAD_BYTES))
    return starts.tobytes() + b"".join(buckets)


class PackedWords:
    def __init__(self, packed: bytes | mmap, digits: int = 3) -> None:
        self._packed, self._digits = packed, digits
        self._starts = memoryview(packed)[:_HEAD_BYTES].cast("I")

    def __iter__(self) -> Iterator[str]:
        keys = re.findall(_KEY % b"([^\xfe]*)", self._packed[_HEAD_BYTES:])
        return (key.decode(errors="surrogatepass") for key in keys)

    def get(self, word: str) -> int | None:
        key = _KEY % word.encode("utf-8", "surrogatepass")
        bucket = crc32(key) % _BUCKETS
        found = self._packed.find(key, self._starts[bucket], self._starts[bucket + 1])
        end = found + len(key)
        return None if found < 0 else int(self._packed[end : end + self._digits])

    def holds_all(self, words: Sequence[str]) -> NDArray[np.bool_]:
        keys = [_KEY % word.encode("utf-8", "surrogatepass") for word in words]
        buckets = np.fromiter(map(crc32, keys), np.intp, len(keys)) % _BUCKETS
        starts = np.asarray(self._starts)
        found = map(self._packed.find, keys, starts[buckets].tolist(), starts[buckets + 1].tolist())
        return np.fromiter(found, np.intp, len(keys)) >= 0
