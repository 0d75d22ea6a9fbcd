"""The words of a cleaned text, each with its place in the original."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from maintlex.core.edits import Edit, unmask
from maintlex.text.tokens import TOKEN, fold_case

Place = tuple[int, int]


class Origins:
    """A text with its edits made. They must hold no masks."""

    def __init__(self, text: str, edits: Sequence[Edit]) -> None:
        # Stretches that were kept and stretches that were replaced take turns.
        self._original, position = [0], 0
        parts: list[str] = []
        for edit in edits:
            parts += text[position : edit.start], edit.replacement
            self._original += edit[:2]
            position = edit.end
        parts += text[position:], ""
        self._original += len(text), len(text)
        self._clean = list(accumulate(map(len, parts), initial=0))
        self.text = "".join(parts)
        self.is_edited = bool(edits)

    def original(self, start: int, end: int) -> Place:
        """Return where `text[start:end]` came from."""
        first, last = bisect_right(self._clean, start) - 1, bisect_left(self._clean, end) - 1
        return (
            self._original[first] + (0 if first % 2 else start - self._clean[first]),
            self._original[last + 1] - (0 if last % 2 else self._clean[last + 1] - end),
        )


class CleanWords(Origins):
    """Nothing is masked, since a number may be a position. Ranges count words."""

    def __init__(self, text: str, edits: Sequence[Edit]) -> None:
        super().__init__(text, unmask(text, edits, ()))
        self._tokens = list(TOKEN.finditer(self.text))
        fold = str.lower if self.text.isascii() else fold_case
        self.words = [fold(token[0]) for token in self._tokens]

    def phrase(self, words: range) -> str:
        if not words:
            return ""
        start, end = self._tokens[words[0]].start(), self._tokens[words[-1]].end()
        return " ".join(fold_case(self.text[start:end]).split())

    def place(self, words: range) -> Place | None:
        return self.origin(words.start, words.stop) if words else None

    def origin(self, start: int, stop: int) -> Place:
        """A word from inside a replacement has the place of all that was replaced."""
        return self.original(self._tokens[start].start(), self._tokens[stop - 1].end())
