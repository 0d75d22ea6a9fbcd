"""Turning the chosen path into edits."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from maintlex.core.edits import TAG, Edit, Mask, Piece
from maintlex.normalise.ranker.atoms import COVERED, NUMBER_PAIR, is_punctuation
from maintlex.normalise.ranker.choices import Candidate
from maintlex.normalise.ranker.conventions import MARKS_APART, NUMBERS_APART
from maintlex.normalise.ranker.setting import ONE_SENTENCE, Setting

_ODD_SPACING = re.compile(r"[ \t\xa0]+")

Step = tuple[int, int, Candidate, float]


def write_edits(text: str, steps: Iterable[Step], setting: Setting) -> Iterator[Edit]:
    """Yield the edits for one text's steps. A step that touches no other may be left out."""
    previous_end, needs_space = -1, False
    limit, conventions = setting.field_limit, setting.conventions
    for start, end, (target, mask, reason, _), confidence in steps:
        if start != previous_end:
            if target and reason == "case":  # most steps, and so worth a short cut
                previous_end, needs_space = end, True
                yield Edit(start, end, (target,), reason, confidence)
                continue
            needs_space = False
        source = text[start:end]
        previous_end = end
        attached = target is None and mask is None and is_punctuation(source)
        space = " " if needs_space and not attached else ""
        if space and text[start - 1].isalnum() and source[0].isalnum():
            if NUMBERS_APART not in conventions:
                space = ""
            elif reason == "case" and setting.is_cautious and _is_label(source, setting):
                continue
        pieces: tuple[Piece, ...]
        if mask and target:
            first, _, second = NUMBER_PAIR.split(source)[1:4]
            pieces = (space, Mask(mask, first), TAG.sub("", target), Mask(mask, second))
        elif mask:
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
                elif (
                    reason == "abbreviation"
                    and MARKS_APART in conventions
                    and _is_followed_by_own_dot(text, end)
                ):
                    end += 1
                    written += " " if text[end].isalnum() else ""
            pieces = (written,) if written != source else ()
        needs_space = not attached
        if pieces:
            yield Edit(start, end, pieces, reason, confidence)


def hiding_source(edit: Edit, text: str) -> Edit:
    """Let an id that was ranked without its digits hide the characters that `text` has."""
    start, end, pieces, reason, confidence = edit
    mask = pieces[-1]
    if isinstance(mask, Mask) and mask.kind == "id":
        return Edit(start, end, (*pieces[:-1], Mask("id", text[start:end])), reason, confidence)
    return edit


def spacing_edits(text: str, edits: Sequence[Edit]) -> Iterator[Edit]:
    """Yield edits that leave one space between words and none at the ends of a line."""
    ends = [edit.end for edit in edits]
    for gap in _ODD_SPACING.finditer(text):
        start, end = gap.span()
        place = bisect_right(ends, start)
        if place == len(edits) or edits[place].start >= end:
            at_edge = (
                start == 0 or end == len(text) or text[start - 1] == "\n" or text[end] in "\r\n"
            )
            if at_edge or text[start] == " ":
                start += not at_edge
                if start < end:
                    yield Edit(start, end, ("",), "spacing", 1.0)
            else:
                yield Edit(start, end, (" ",), "spacing", 1.0)


def _is_label(letters: str, setting: Setting) -> bool:
    """Tell the end of a label, as in `pump 2a`, from a unit or a word."""
    known = (*setting.rules.units, *setting.rules.counted)
    return len(letters) == 1 and letters.isalpha() and letters.lower() not in known


def _is_followed_by_own_dot(text: str, end: int) -> bool:
    """`HYD. LEAK` is `hydraulic leak`. In prose the full stop may well end a sentence."""
    if text[end : end + 1] != "." or not text[end + 1 :].strip():
        return False
    following = text[end + 1]
    return (
        following.isalnum() or following == "," or (following == " " and len(text) <= ONE_SENTENCE)
    )
