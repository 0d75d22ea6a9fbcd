"""Turning the chosen path into edits."""

from collections.abc import Iterable, Iterator

from maintlex.edits import Edit, Mask, Piece
from maintlex.engines.ranker.atoms import COVERED, is_punctuation
from maintlex.engines.ranker.features import Candidate

# In a longer text, a full stop after shorthand may well end a sentence.
_ONE_SENTENCE = 80

Step = tuple[int, int, Candidate, float]


def write_edits(text: str, steps: Iterable[Step], limit: int | None) -> Iterator[Edit]:
    """Yield the edits for one text's steps. A step that touches no other may be left out."""
    previous_end, needs_space = -1, False
    for start, end, (target, mask, reason, _), confidence in steps:
        source = text[start:end]
        if start != previous_end:
            needs_space = False
        previous_end = end
        attached = target is None and mask is None and is_punctuation(source)
        space = " " if needs_space and not attached else ""
        pieces: tuple[Piece, ...]
        if mask:
            pieces = (space, Mask(mask, source)) if space else (Mask(mask, source),)
        elif target == "":
            yield Edit(start, end, (), reason, confidence)
            continue
        elif source[0] in COVERED:
            if space:
                yield Edit(start, start, (space,), "split", confidence)
            pieces = ()
        else:
            written = space + (source if target is None else target.strip())
            if reason == "case" and space:
                reason = "split"
            elif reason in ("abbreviation", "spelling"):
                if end == len(text) == limit and written.lower().startswith(source.lower()):
                    reason = "cut-off"
                elif reason == "abbreviation" and _is_followed_by_own_dot(text, end):
                    end += 1
                    written += " " if text[end].isalnum() else ""
            pieces = (written,) if written != source else ()
        needs_space = not attached
        if pieces:
            yield Edit(start, end, pieces, reason, confidence)


def _is_followed_by_own_dot(text: str, end: int) -> bool:
    """`HYD. LEAK` is `hydraulic leak`."""
    if text[end : end + 1] != "." or not text[end + 1 :].strip():
        return False
    following = text[end + 1]
    return following.isalnum() or (following == " " and len(text) <= _ONE_SENTENCE)
