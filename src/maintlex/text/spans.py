"""Stretches of a text, and what happens where two overlap."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple, Protocol, TypeVar

from maintlex.core.edits import Edit, Mask, Piece

_START, _END = attrgetter("start"), attrgetter("end")


class Span(NamedTuple):
    """What `text[start:end]` is, how strongly its finder holds that, and why."""

    start: int
    end: int
    kind: str = ""
    score: float = 1.0
    reason: str = ""


class Placed(Protocol):
    """A span, a token, an edit or anything else with a place in a text."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


Item = TypeVar("Item", bound=Placed)


def without_overlaps(wanted: Iterable[Item], settled: Iterable[Item] = ()) -> list[Item]:
    """The first to claim a character keeps it. Return the winners in the order of the text.

    `wanted` comes best first. `settled` is in order and apart, and wins over all of it.
    """
    kept = list(settled)
    for item in wanted:
        place = bisect_right(kept, item.start, key=_END)
        if place == len(kept) or kept[place].start >= item.end:
            kept.insert(place, item)
    return kept


def longest_first(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: item.start - item.end)


def join_overlaps(spans: Iterable[Span]) -> list[Span]:
    """For what must be hidden, no character may lose: join overlaps, as the longest part's kind."""
    joined: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if joined and span.start < joined[-1].end:
            earlier = joined.pop()
            end, score = max(earlier.end, span.end), max(earlier.score, span.score)
            longest = longest_first((earlier, span))[0]
            span = longest._replace(start=earlier.start, end=end, score=score)
        joined.append(span)
    return joined


def overlapping(item: Placed, others: Sequence[Item]) -> Sequence[Item]:
    """Return those of `others`, which are in order and apart, that share a character with it."""
    first = bisect_right(others, item.start, key=_END)
    return others[first : bisect_left(others, item.end, key=_START)]


def uncovered(item: Placed, others: Sequence[Placed]) -> Iterator[tuple[int, int]]:
    """Yield the stretches of `item` before, between and after `others`. Some may be empty."""
    position = item.start
    for other in overlapping(item, others):
        yield position, max(other.start, position)
        position = other.end
    yield min(position, item.end), item.end


def masking(text: str, span: Span) -> Edit:
    """Return the edit that hides a span whose kind is that of a mask."""
    start, end, kind, score, reason = span
    return Edit(start, end, (Mask(kind, text[start:end]),), reason or "mask", score)


def placed_masks(source: str, pieces: Iterable[Piece], offset: int = 0) -> list[Span] | None:
    """Find each mask's value in an edit's source, which starts at `offset`. None if one is lost."""
    spans, position = [], 0
    for mask in pieces:
        if isinstance(mask, Mask):
            start = source.find(mask.hidden, position)
            if start < 0 or not mask.hidden.strip():
                return None
            position = start + len(mask.hidden)
            spans.append(Span(offset + start, offset + position, mask.kind))
    return spans
