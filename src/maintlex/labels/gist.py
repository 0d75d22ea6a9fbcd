"""All that a label depends on, so that texts which were only typed differently can share one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from maintlex.core.edits import Edit, unmask
from maintlex.labels.clean_words import Origins, Place


class Gist(NamedTuple):
    """A text with its edits made, but for those that are `spared`, by each taxonomy in turn.

    `edits` holds those, and also marks each replacement whose several words share one place.
    """

    text: str
    edits: tuple[Edit, ...]
    spared: tuple[frozenset[Place], ...]


def find_gist(
    text: str, edits: Sequence[Edit], find_spared: Callable[[str, list[Edit]], list[set[Place]]]
) -> tuple[Gist, Origins]:
    """Return a text's gist, and the way back from places in that to places in the text."""
    edits = unmask(text, edits, ())
    # Nothing that follows sees capitals.
    changes = [edit for edit in edits if not _is_recasing(text[edit.start : edit.end], edit)]
    spared = find_spared(text, changes)
    waiting = set().union(*spared)
    made = Origins(text, [edit for edit in edits if edit[:2] not in waiting] if waiting else edits)
    left, moved, shift = [], {}, 0
    for edit in edits:
        start, end, replacement = edit.start, edit.end, edit.replacement
        if (start, end) in waiting:
            moved[start, end] = start + shift, end + shift
            left.append(Edit(start + shift, end + shift, (replacement,), "", 1))
            continue
        if (words := replacement.strip()) and not words.isalnum():
            left.append(
                Edit(start + shift, start + shift + len(replacement), (replacement,), "", 1)
            )
        shift += len(replacement) - (end - start)
    places = tuple(frozenset(map(moved.__getitem__, own)) for own in spared)
    return Gist(made.text, tuple(left), places), made


def _is_recasing(source: str, edit: Edit) -> bool:
    return source.isascii() and source.isalnum() and edit.pieces == (source.lower(),)
