"""What the network is told about a word: its pretrained vector, and hashes of its spelling."""

import re
from collections.abc import Sequence
from functools import cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from maintlex.tagging.store import SHIPPED, read_model
from maintlex.tagging.word_evidence import JARGON, judge_word
from maintlex.tagging.word_model import load_word_model
from maintlex.text.tokens import fold

BUCKETS = 1 << 14
# The first hashes tell which word it is. Training often hides them, to rely on the rest.
IDENTIFYING = 3
_LONGEST = 32
_DIGIT = re.compile(r"\d")
_LETTER = re.compile(r"[^\W\d]")
_REPEATS = re.compile(r"(.)\1{4,}")


class Vectors:
    """Whole words, and `##` pieces for all others. A vector is whole numbers of `step`."""

    def __init__(self, words: Sequence[str], table: NDArray[np.int8], step: float) -> None:
        self.rows = dict(zip(words, range(len(words)), strict=True))
        self.table = table
        self.step = step

    def look_up(self, word: str) -> NDArray[np.int8]:
        """Return the vector of a folded word, or else the mean of its longest pieces."""
        if word in self.rows:
            vector: NDArray[np.int8] = self.table[self.rows[word]]
            return vector
        rows, start, mark = [], 0, ""
        while start < len(word):
            ends = range(len(word), start, -1)
            end = next((end for end in ends if mark + word[start:end] in self.rows), None)
            if end:
                rows.append(self.rows[mark + word[start:end]])
            start, mark = end or start + 1, "##"
        total: NDArray[np.int64] = self.table[rows].sum(0)
        return np.rint(total / max(len(rows), 1)).astype(np.int8)

    def describe(self, word: str, cased: bool) -> tuple[NDArray[np.int8], list[int]]:
        """Return a word's vector and its hashes. `cased` adds what tells a name from a word."""
        word = word[:_LONGEST]
        folded = fold(word)
        plain = _DIGIT.sub("0", folded)
        shape = _REPEATS.sub(r"\1\1\1\1\1", _LETTER.sub("a", plain))
        case = (word[:1].isupper(), word.isupper(), word.islower()) if cased else ""
        features = (plain, plain[:4], plain[-4:], plain[-3:], plain[-2:], shape)
        traits = _name_traits(word) if cased else ()
        keys = enumerate((*features, (folded in self.rows, case), *traits))
        hashes = [crc32(ascii(key).encode()) % BUCKETS for key in keys]
        return self.look_up(folded), hashes


def _name_traits(written: str) -> tuple[object, ...]:
    word, model = judge_word(written), load_word_model()
    usage = model.usage(word.folded)
    return (
        usage and (usage.ordinary, usage.given, usage.family),
        usage and (usage.ordinary > 0, round(usage.capital)),
        (word.is_ordinary, word.is_work_word, round(word.alone / 2)),
        word.folded in JARGON,
        word.is_ordinary or (min(len(word.folded), 5), round(model.spelling_odds(word.folded) / 2)),
    )


@cache
def shipped_vectors() -> Vectors:
    manifest, arrays = read_model(SHIPPED / "vectors")
    return Vectors(manifest["words"].split(" "), arrays["table"], manifest["step"])
