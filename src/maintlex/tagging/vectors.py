"""The pretrained word vectors that the taggers share. Their files are mapped, not read."""

import mmap
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from maintlex.tagging.store import SHIPPED, reading, write_manifest
from maintlex.text.packed_words import PackedWords, pack

_ROW_DIGITS = 5


class Vectors:
    """Whole words, and `##` pieces for all others. A vector is whole numbers of `step`."""

    def __init__(self, folder: Path) -> None:
        with reading(folder) as manifest, (folder / "words.bin").open("rb") as file:
            words = mmap.mmap(file.fileno(), manifest["word_bytes"], access=mmap.ACCESS_READ)
            self.rows = PackedWords(words, _ROW_DIGITS)
            self.table: NDArray[np.int8] = np.asarray(np.load(folder / "table.npy", mmap_mode="r"))
            self.step: float = manifest["step"]

    def look_up(self, words: Sequence[str]) -> NDArray[np.int8]:
        """Return the vector of each folded word, or else the mean of its longest pieces."""
        pieces = list(map(self._pieces, words))
        vectors = self.table[[rows[0] if rows else 0 for rows in pieces]]
        counts = np.fromiter(map(len, pieces), np.intp, len(words))
        for count in set(counts.tolist()) - {1}:
            alike = np.flatnonzero(counts == count)
            rows = np.array([pieces[at] for at in alike.tolist()], np.intp)
            vectors[alike] = np.rint(self.table[rows.T].sum(0, np.int32) / max(count, 1))
        return vectors

    def _pieces(self, word: str) -> list[int]:
        rows, mark, get = [], "", self.rows.get
        while word:
            for end in range(len(word), 0, -1):
                if (row := get(mark + word[:end])) is not None:
                    rows.append(row)
                    break
            word, mark = word[end:], "##"
        return rows


def write_vectors(folder: Path, words: Sequence[str], table: NDArray[np.int8], step: float) -> None:
    packed = pack({word: row for row, word in enumerate(words)}, _ROW_DIGITS)
    folder.mkdir(parents=True, exist_ok=True)
    write_manifest(folder, {"step": step, "word_bytes": len(packed)})
    (folder / "words.bin").write_bytes(packed)
    np.save(folder / "table.npy", table)


@cache
def shipped_vectors() -> Vectors:
    return Vectors(SHIPPED / "vectors")
