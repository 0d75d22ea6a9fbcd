"""Laying a user's edits over an engine's, so that each changes its own span and nothing else.

The engine reads the whole text first. Hiding a term from it would change how it reads the rest.
"""

import re
from collections.abc import Iterator, Sequence

from maintlex.core.edits import TAG, Edit, Mask, Piece
from maintlex.text.spans import overlapping, uncovered

_WORD = re.compile(rf"{TAG.pattern}|[^\W_]+")
_WITHOUT_PUNCTUATION = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)


def overrule(text: str, found: Sequence[Edit], given: Sequence[Edit]) -> list[Edit]:
    """Return the `given` edits with what is left of those that the engine `found`."""
    given = [edit for edit in given if not _is_honoured(edit, overlapping(edit, found))]
    if not given:
        return list(found)
    kept = [part for edit in found for part in _outside(text, edit, given)]
    merged = sorted([*kept, *given], key=lambda edit: edit[:2])
    unspaced = {*given, *kept}.difference(found)
    for index, edit in enumerate(merged):
        if edit in unspaced:
            merged[index] = _spaced(text, merged, index, overlapping(edit, found))
    return merged


def _is_honoured(edit: Edit, found: Sequence[Edit]) -> bool:
    """Tell whether a longer edit says the same: `o-ring` for `ring`, one mask for a full name."""
    if len(found) != 1 or found[0][:2] == edit[:2]:
        return False
    [wider] = found
    if wider.start > edit.start or wider.end < edit.end:
        return False
    if TAG.search(edit.replacement):
        return wider.replacement.strip() == edit.replacement.strip()
    return _words(edit) in _words(wider)


def _words(edit: Edit) -> str:
    return f" {' '.join(word[0] for word in _WORD.finditer(edit.replacement.lower()))} "


def _outside(text: str, edit: Edit, given: Sequence[Edit]) -> Iterator[Edit]:
    """What an overruled edit had hidden stays hidden, and its other words stay as typed."""
    if not overlapping(edit, given):
        yield edit
        return
    masks = [piece for piece in edit.pieces if isinstance(piece, Mask)]
    masks.sort(key=lambda mask: mask.kind != "sensitive")
    for start, end in uncovered(edit, given):
        if rest := _WITHOUT_PUNCTUATION.search(text, start, end):
            kinds = (mask.kind for mask in masks if _may_hide(mask, edit, rest))
            if kind := next(kinds, None):
                yield Edit(*rest.span(), (Mask(kind, rest[0]),), edit.reason, edit.confidence)
            elif edit.replacement.islower() and not rest[0].islower():
                yield Edit(*rest.span(), (rest[0].lower(),), "case", edit.confidence)


def _may_hide(mask: Mask, edit: Edit, rest: re.Match[str]) -> bool:
    """A mask has its value but no place, so it counts wherever that is, or else everywhere."""
    text, reach = rest.string, len(mask.hidden) - 1
    near = text[max(rest.start() - reach, edit.start) : min(rest.end() + reach, edit.end)]
    return mask.hidden in near or mask.hidden not in text[edit.start : edit.end]


def _spaced(text: str, edits: Sequence[Edit], index: int, replaced: Sequence[Edit]) -> Edit:
    """Keep a word from its neighbours: `w/pump` has no space, and the engine's may be overruled."""
    edit = edits[index]
    pieces: list[Piece] = list(edit.pieces)
    for place, strip in ((0, str.lstrip), (-1, str.rstrip)):
        if pieces and isinstance(piece := pieces[place], str):
            pieces[place] = strip(piece)
    pieces = [piece for piece in pieces if piece != ""]
    before, after = text[edit.start - 1 : edit.start], text[edit.end : edit.end + 1]
    if index and edits[index - 1].end == edit.start:
        before = edits[index - 1].replacement[-1:]
    if index + 1 < len(edits) and edits[index + 1].start == edit.end:
        after = edits[index + 1].replacement[:1]
    had_space = any(e.start == edit.start and e.replacement.startswith(" ") for e in replaced)
    if pieces and (_ends_word(before) or (had_space and before.strip())):
        pieces.insert(0, " ")
    if pieces and (after.isalnum() or after == "<"):
        pieces.append(" ")
    return edit._replace(pieces=tuple(pieces))


def _ends_word(character: str) -> bool:
    return character.isalnum() or character == ">"
