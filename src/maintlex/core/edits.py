"""Edits, the value that every engine returns, and the plain text that they stand for."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from maintlex.core.errors import InputError

MASK_KINDS = ("id", "sensitive", "num", "date")
TAG = re.compile(f"<({'|'.join(MASK_KINDS)})>")
TOKEN = re.compile(r"\S+")


class Mask(NamedTuple):
    """A value to hide: its kind, and the exact characters that it had in the source."""

    kind: str
    hidden: str

    def __str__(self) -> str:
        return f"<{self.kind}>"


Piece = str | Mask


class Edit(NamedTuple):
    """Replace `text[start:end]` with `pieces`, which are put end to end and hold their own spaces.

    The edits of one text are in order and do not overlap.
    """

    start: int
    end: int
    pieces: tuple[Piece, ...]
    reason: str
    confidence: float

    @property
    def replacement(self) -> str:
        """The pieces as text, with each mask as its tag."""
        return "".join(map(str, self.pieces))


def parse_mask_kinds(kinds: str | Iterable[str]) -> frozenset[str]:
    """Read `all`, `none`, a comma-separated list of kinds, or a collection of them."""
    listed = kinds.replace(",", " ").split() if isinstance(kinds, str) else kinds
    names = {name.strip().lower() for name in listed}
    if names == {"all"}:
        return frozenset(MASK_KINDS)
    if names == {"none"}:
        return frozenset()
    if not names <= set(MASK_KINDS) or (not names and isinstance(kinds, str)):
        raise InputError(
            f"Cannot mask {kinds!r}. Use 'all', 'none' or a list of {','.join(MASK_KINDS)}."
        )
    return frozenset(names)


def apply_edits(text: str, edits: Iterable[Edit], show: Callable[[Mask], str] = str) -> str:
    """Return the edited text. `show` writes a mask; by default as its tag."""
    parts: list[str] = []
    position = 0
    for start, end, pieces, _, _ in edits:
        parts.append(text[position:start])
        if end > position:
            position = end
        for piece in pieces:
            parts.append(piece if isinstance(piece, str) else show(piece))
        if not pieces:
            position = _close_gap(parts, text, position)
    parts.append(text[position:])
    return "".join(parts)


def _close_gap(parts: list[str], text: str, end: int) -> int:
    """Let a deleted token take the spaces on one side with it; return where the text resumes."""
    while parts and not parts[-1]:
        parts.pop()
    if not parts or parts[-1][-1] in "\r\n":
        while text[end : end + 1] in (" ", "\t"):
            end += 1
    elif end == len(text) or text[end].isspace():
        parts[-1] = parts[-1].rstrip(" \t")
    return end


def unmask(text: str, edits: Iterable[Edit], masked: Collection[str]) -> list[Edit]:
    """Give back the characters of each mask whose kind is not in `masked`."""
    kept = []
    for edit in edits:
        if any(isinstance(piece, Mask) and piece.kind not in masked for piece in edit.pieces):
            pieces = tuple(
                piece.hidden if isinstance(piece, Mask) and piece.kind not in masked else piece
                for piece in edit.pieces
            )
            source = text[edit.start : edit.end]
            edit = edit._replace(pieces=pieces)
            # A value masked in parts, as `24/7` is, comes back without spaces between them.
            if edit.reason == "mask" and "".join(edit.replacement.split()) == source:
                edit = edit._replace(
                    pieces=(edit.replacement.replace(edit.replacement.strip(), source),)
                )
            if edit.replacement == source:
                continue
        kept.append(edit)
    return kept


def token_targets(text: str, edits: Sequence[Edit]) -> list[str]:
    """Return one target for each white-space token, as a .norm file has them.

    Tokens that an edit joins put the whole form on the first and leave the others empty.
    """
    spans = [match.span() for match in TOKEN.finditer(text)]
    targets: list[str] = []
    next_edit = 0
    while len(targets) < len(spans):
        first = last = len(targets)
        start, end = spans[first]
        inside = []
        while next_edit < len(edits) and edits[next_edit].start < end:
            edit = edits[next_edit]
            next_edit += 1
            if edit.start >= start:
                inside.append(edit._replace(start=edit.start - start, end=edit.end - start))
            while last + 1 < len(spans) and spans[last + 1][0] < edit.end:
                last += 1
                end = spans[last][1]
        targets.append(" ".join(apply_edits(text[start:end], inside).split()))
        targets.extend([""] * (last - first))
    return targets
