"""Lists of values to find in texts, whatever their case, accents, spacing and punctuation."""

import re
from collections.abc import Iterable, Iterator
from itertools import compress, count
from typing import NamedTuple

from maintlex.recognisers.word_model import fold

# A run of letters or of digits. Combining accents and invisible characters do not break a word.
RUN = re.compile(r"\d+|[^\W\d_]+(?:[\u0300-\u036f\u00ad\u200b-\u200d\u2060][^\W\d_]*)*")
_WIDEST_GAP = 4
_CACHE_SIZE = 200_000
_MORE_OF_A_CODE = re.compile(r"(?:\d+|[^\W\d_]{1,2}(?![^\W\d_]))*")
_AREA_CODE = re.compile(r"(?<![\w.,/-])\d+[-_]?$")
_NUMBER_GOES_ON = re.compile(r"[^\W_]|[-.,/:_][^\W_]{0,4}\d")
_CONTINUES_NUMBER = re.compile(r"(?:[^\W_]|\d[.,/:]|[^\W_][-_])$")


def value_key(value: str) -> str:
    """What is left of a value without its case, accents and punctuation."""
    return "".join(RUN.findall(fold(value)))


class Span(NamedTuple):
    """A stretch of text to hide."""

    start: int
    end: int
    kind: str
    reason: str


class ValueList:
    """Values, each with the kind of its mask and the reason for it. The first entry stands."""

    def __init__(self) -> None:
        self._values: dict[str, tuple[str, str]] = {}
        self._beginnings: set[str] = set()
        self._quiet_tokens: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self._values)

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __contains__(self, value: str) -> bool:
        return value_key(value) in self._values

    def kind_of(self, value: str) -> str | None:
        return self._values.get(value_key(value), (None,))[0]

    def add(self, value: str, kind: str, reason: str) -> None:
        self._quiet_tokens.clear()
        key = ""
        for run in RUN.findall(fold(value)):
            if run.isalpha():
                # `BIGRED` in a column may be `big red` in a text.
                self._beginnings.update(key + run[:end] for end in range(3, min(len(run) - 2, 20)))
            key += run
            self._beginnings.add(key)
        if key:
            self._values.setdefault(key, (kind, reason))

    def find(self, text: str) -> list[Span]:
        """Return the longest value at each place, from the left."""
        if not self._values or self._quiet_tokens.issuperset(tokens := text.split()):
            return []
        folded = list(map(str.lower if text.isascii() else fold, RUN.findall(text)))
        if self._beginnings.isdisjoint(folded):
            if len(self._quiet_tokens) < _CACHE_SIZE:
                self._quiet_tokens.update(tokens)
            return []
        found: list[Span] = []
        runs = list(RUN.finditer(text))
        for first in compress(count(), map(self._beginnings.__contains__, folded)):
            is_free = not found or found[-1].end <= runs[first].start()
            if is_free and (longest := self._longest(runs, folded, first)):
                found.append(longest)
        return found

    def _longest(self, runs: list[re.Match[str]], folded: list[str], first: int) -> Span | None:
        key, longest = "", None
        for last in range(first, len(runs)):
            key += folded[last]
            if key not in self._beginnings or (last > first and _far_apart(runs, last)):
                break
            if key in self._values:
                longest = Span(runs[first].start(), runs[last].end(), *self._values[key])
        return longest


def _far_apart(runs: list[re.Match[str]], index: int) -> bool:
    gap = runs[index].string[runs[index - 1].end() : runs[index].start()]
    return len(gap) > _WIDEST_GAP and len("".join(gap.split())) > _WIDEST_GAP


def is_whole_word(text: str, start: int, end: int) -> bool:
    return not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())


def whole_codes(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    """Fit spans to the codes in a text: `P101` takes all of `P101A`, and `10` none of `10.5`."""
    for span in spans:
        start, end = span.start, span.end
        if text[start:end].isdigit() and (
            _NUMBER_GOES_ON.match(text, end)
            or _CONTINUES_NUMBER.search(text[max(start - 2, 0) : start])
        ):
            continue  # Like all digits, these are masked with the rest of their code.
        rest = _MORE_OF_A_CODE.match(text, end)
        area = _AREA_CODE.search(text, max(start - 12, 0), start)
        yield span._replace(start=area.start() if area else start, end=rest.end() if rest else end)
