"""The check for the person who signs off: what was masked, and which doubtful words stayed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from maintlex.core.edits import MASK_KINDS
from maintlex.privacy.redaction import Hidden, Redaction
from maintlex.privacy.redactor import SHOWN_WORD
from maintlex.recognisers.evidence import NEVER, judge_word
from maintlex.recognisers.word_model import load_word_model
from maintlex.tables import Cell, write_table
from maintlex.text.tokens import WORD

COLUMNS = ("section", "kind", "value", "count", "why", "column", "first_row", "example")
_LONGEST_EXAMPLE = 200
_CAPITAL = "has a capital inside a sentence"


@dataclass(slots=True)
class _Sighting:
    why: str
    column: str
    row: int
    example: str
    count: int = 0
    capitals: int = 0


class SignOff:
    """Counts masks. Only if it has a `path` to write to does it keep the real values."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self.detailed = path is not None
        self.counts: Counter[str] = Counter(dict.fromkeys(MASK_KINDS, 0))
        self._masked: dict[tuple[str, str], _Sighting] = {}
        self._stayed: dict[str, _Sighting] = {}

    def add(
        self, redaction: Redaction, typed: str, column: str, row: int, why: str = "in the text"
    ) -> None:
        hidden = redaction.hidden
        for part in hidden:
            self.counts[part.kind] += 1
        if not self.detailed:
            return
        for part in hidden:
            self._add_masked(part, column, row, typed)
        for word, correction in redaction.corrected:
            self._add_stayed(word, f"taken for {correction!r}", column, row, typed)
        capitalised = _capitalised_words(typed)
        for plain in redaction.parts:
            if isinstance(plain, str):
                for word in SHOWN_WORD.findall(plain):
                    if not word[0].isdigit():
                        reason = _CAPITAL if word.lower() in capitalised else why
                        self._add_stayed(word, reason, column, row, typed)

    def _add_masked(self, part: Hidden, column: str, row: int, text: str) -> None:
        key = (part.kind, part.value)
        if key not in self._masked:
            self._masked[key] = _Sighting(part.reason, column, row, _around(part.value, text))
        self._masked[key].count += 1

    def _add_stayed(self, word: str, why: str, column: str, row: int, text: str) -> None:
        seen = self._stayed.get(key := word.lower())
        if seen is None or (why == _CAPITAL and seen.why != _CAPITAL):
            count = seen.count if seen else 0
            seen = self._stayed[key] = _Sighting(why, column, row, _around(word, text), count)
        seen.count += 1
        seen.capitals += why == _CAPITAL

    def summary(self) -> str:
        counts = ", ".join(f"{self.counts[kind]:,} {kind}" for kind in MASK_KINDS)
        return f"Masked {counts}."

    @contextmanager
    def writing(self, written: Iterable[str], left_out: Iterable[str]) -> Iterator[None]:
        """Write the check when the block ends, but find fault with its path before it starts."""
        if self._path is None:
            yield
            return
        with write_table(self._path, COLUMNS) as writer:
            yield
            writer.write_rows(self._rows(written, left_out))

    def _rows(self, written: Iterable[str], left_out: Iterable[str]) -> Iterator[list[Cell]]:
        distinct = Counter(kind for kind, _ in self._masked)
        for kind in MASK_KINDS:
            different = f"{distinct[kind]:,} different values"
            yield ["count", kind, None, self.counts[kind], different, None, None, None]
        for why, names in (("written", written), ("left out", left_out)):
            yield from (["column", None, None, None, why, name, None, None] for name in names)
        doubts = {
            word: doubt
            for word, seen in self._stayed.items()
            if (doubt := _suspicion(word, seen.capitals / seen.count)) is not None
        }
        for word in sorted(doubts, key=lambda word: (-doubts[word], self._stayed[word].count)):
            yield _row("stayed", None, word, self._stayed[word])
        order = ("sensitive", "id", "date", "num")
        for (kind, value), seen in sorted(
            self._masked.items(), key=lambda item: (order.index(item[0][0]), -item[1].count)
        ):
            yield _row("masked", kind, value, seen)


def _row(section: str, kind: str | None, value: str, seen: _Sighting) -> list[Cell]:
    return [section, kind, value, seen.count, seen.why, seen.column, seen.row, seen.example]


def _around(value: str, text: str) -> str:
    start = max(text.lower().find(value.lower()) - _LONGEST_EXAMPLE // 2, 0)
    return text[start : start + _LONGEST_EXAMPLE]


def _capitalised_words(text: str) -> set[str]:
    """Words with a capital that neither a sentence's start nor a habit of typing explains."""
    words = list(WORD.finditer(text))
    if 2 * sum(word[0].islower() for word in words) < len(words):
        return set()
    return {
        word[0].lower()
        for before, word in pairwise(words)
        if word[0].istitle() and "." not in text[before.end() : word.start()]
    }


def _suspicion(written: str, share_capitalised: float) -> float | None:
    """How like a name a word is, or None for a common word that is nobody's name."""
    word = judge_word(written, ())
    if word.alone == NEVER:
        return 0.0 if any(map(str.isdigit, written)) else None
    usage = load_word_model().usage(word.folded)
    if usage and usage.ordinary == 3 and not word.name_level and share_capitalised < 0.2:
        return None
    return word.alone + 12 * share_capitalised
