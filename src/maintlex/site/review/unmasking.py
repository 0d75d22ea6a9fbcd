"""Which masked names an answer would bring back."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from maintlex.core.edits import MASK_KINDS, Edit, Mask, apply_edits
from maintlex.site.doubt import Kind
from maintlex.site.review.answers import Standing
from maintlex.site.review.project import Answer
from maintlex.site.review.session import Session

# About 2,500 texts, which keeps an answer for a very common term quick.
CHARACTERS_TO_CHECK = 100_000
_WORD = re.compile(r"\w+")


class Unmasked(NamedTuple):
    text: str
    words: list[str]
    before: str
    after: str


def unmasked_by(answer: Answer, session: Session) -> Iterator[Unmasked]:
    """Clean the term's texts with and without the answer: a name's neighbours can change too."""
    texts = _texts_to_check(answer, session)
    masked = {
        text: edits
        for text, edits in zip(texts, session.edits(texts), strict=True)
        if _hidden(edits, ["sensitive"])
    }
    if not masked:
        return
    decisions = Standing([*session.project.answers.values(), answer]).decisions
    tried = session.edits(list(masked), decisions)
    for (text, before), after in zip(masked.items(), tried, strict=True):
        if words := _hidden(before, ["sensitive"]) - _hidden(after, MASK_KINDS):
            yield Unmasked(text, list(words), apply_edits(text, before), apply_edits(text, after))


def keeps_possible_name(answer: Answer, session: Session) -> bool:
    """`clean` shows such a word already, but `anonymise` hides it until a glossary knows it."""
    is_kept = answer.kind == "term" and (answer.value or answer.subject).lower() == answer.subject
    return is_kept and session.question(answer.subject).doubt.reason == Kind.NAME.value[0]


def _texts_to_check(answer: Answer, session: Session) -> list[str]:
    if answer.text is not None:
        return [answer.text]
    chosen: dict[str, None] = {}
    room = CHARACTERS_TO_CHECK
    examples = session.question(answer.subject).term.examples
    for text in chain(examples, session.rows.holding(answer.subject)):
        chosen[text] = None
        room -= len(text)
        if room < 0:
            break
    return list(chosen)


def _hidden(edits: Sequence[Edit], kinds: Collection[str]) -> Counter[str]:
    masks = (piece for edit in edits for piece in edit.pieces if isinstance(piece, Mask))
    return Counter(w for mask in masks if mask.kind in kinds for w in _WORD.findall(mask.hidden))
