"""Turn per-token targets, as a corpus writes them, into edits."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import LCSseq

from maintlex.core.edits import TAG, TOKEN, Edit, Mask, Piece

_UNIT = re.compile(rf"{TAG.pattern}|\w+|\S")
# Placing masks takes cubic time. Past this, the first mask hides the whole source.
_LONGEST_ALIGNED = 80


def edits_from_targets(
    text: str, targets: Sequence[str], confidences: Sequence[float]
) -> list[Edit]:
    """Return the edits that give each white-space token of `text` its target.

    A changed token takes in the empty targets that follow it on its line, as a merge.
    """
    edits: list[Edit] = []
    previous_end = 0
    for match, target, confidence in zip(TOKEN.finditer(text), targets, confidences, strict=True):
        start, end = match.span()
        follows_change = bool(edits and edits[-1].pieces) and edits[-1].end == previous_end
        if not target and follows_change and not text[previous_end:start].strip(" \t"):
            first = edits.pop()
            start, target = first.start, first.replacement
            confidence = min(confidence, first.confidence)
        source = text[start:end]
        if target != source:
            pieces = target_pieces(source, target)
            edits.append(Edit(start, end, pieces, _reason(source, target), confidence))
        previous_end = end
    return edits


@lru_cache(maxsize=65_536)
def target_pieces(source: str, target: str) -> tuple[Piece, ...]:
    """Split `target` at its tags, and find the characters of `source` that each one hides."""
    parts = TAG.split(target)
    hidden = iter(_hidden_values(source, target) if len(parts) > 1 else ())
    pieces = (Mask(part, next(hidden)) if index % 2 else part for index, part in enumerate(parts))
    return tuple(piece for piece in pieces if piece != "")


def _reason(source: str, target: str) -> str:
    if not target:
        return "deletion"
    if TAG.search(target):
        return "mask"
    if len(source.split()) > 1:
        return "merge"
    return "case" if source.lower() == target.lower() else "replacement"


def _hidden_values(source: str, target: str) -> list[str]:
    """Cut `source` into one stretch for each word and tag of `target`, for the best total fit."""
    units = [(match[0], match[1]) for match in _UNIT.finditer(target)]
    if len(units) == 1 or max(len(source), len(units)) > _LONGEST_ALIGNED:
        return [source] + [""] * len(units)
    best: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}
    for word, kind in units:
        reached: dict[int, tuple[float, list[str]]] = {}
        for start, (fit, values) in best.items():
            for end in range(start, len(source) + 1):
                stretch = source[start:end]
                total = fit + (_mask_fit(stretch, kind) if kind else _word_fit(stretch, word))
                if 0 < end < len(source) and source[end - 1 : end + 1].isdigit():
                    total -= 3  # A number is seldom cut in two.
                if end not in reached or total > reached[end][0]:
                    reached[end] = (total, [*values, stretch] if kind else values)
        best = reached
    return best[len(source)][1]


def _word_fit(stretch: str, word: str) -> float:
    stretch, word = stretch.strip().lower(), word.lower()
    starts_alike = stretch[:1] == word[:1]
    return 2.0 * LCSseq.similarity(stretch, word) - len(stretch) + starts_alike


def _mask_fit(stretch: str, kind: str) -> float:
    if not stretch:
        return -10.0
    letters = sum(map(str.isalpha, stretch))
    digits = sum(map(str.isdigit, stretch))
    loose_ends = sum(not end.isalnum() for end in (stretch[0], stretch[-1]))
    marks = len(stretch) - letters - digits
    return digits + letters * (-0.6 if kind == "num" else 0.25) - 0.6 * marks - loose_ends
