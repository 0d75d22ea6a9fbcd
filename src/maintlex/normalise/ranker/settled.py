"""Spans that are settled before ranking: the user's terms, literal tags and recognised values."""

import re
from collections.abc import Iterable, Sequence

from maintlex.core.edits import TAG, Edit, Mask
from maintlex.normalise.ranker.atoms import COVERS
from maintlex.normalise.ranker.knowledge import Knowledge
from maintlex.normalise.ranker.senses import Senses
from maintlex.text.shapes import ShapeRecogniser, has_digit
from maintlex.text.spans import masking, without_overlaps

LONGEST_TOKEN = 256
LITERAL = "literal"  # the reason for a span that is settled by staying as it is
_ENDLESS_TOKEN = re.compile(rf"(?<![!-~])[!-~]{{{LONGEST_TOKEN + 1},}}")
_NO_COVERS = dict.fromkeys(map(ord, COVERS.values()), "\ufffd")


class Settler:
    def __init__(self, knowledge: Knowledge) -> None:
        self._masks = knowledge.setting.masks
        self._names = knowledge.names
        self._shapes = ShapeRecogniser(knowledge.language, knowledge.is_ordinary)
        self._senses = Senses(knowledge.language)

    def settle(self, texts: Sequence[str], fixed: Sequence[Sequence[Edit]]) -> list[Sequence[Edit]]:
        """Add to each text's `fixed` edits what the recognisers find in the rest of it."""
        settled: list[Sequence[Edit]] = []
        for text, edits in zip(texts, fixed, strict=True):
            found = list(_literal_tags(text)) if "<" in text else []
            if self._names:
                found += self._names.find(text)
            if len(text) > LONGEST_TOKEN:
                found += map(self._as_one, _ENDLESS_TOKEN.finditer(text))
            for value in self._shapes.find(text):
                if value.kind in self._masks:
                    found.append(masking(text, value))
            for meaning in self._senses.find(text):
                found.append(_literal_if_same(meaning, text))
            settled.append(without_overlaps(found, edits) if found else edits)
        return settled

    def _as_one(self, token: re.Match[str]) -> Edit:
        """Nobody typed this, so it is not worth reading piece by piece."""
        if "id" in self._masks and has_digit(token[0]):
            return Edit(*token.span(), (Mask("id", token[0]),), "mask", 1.0)
        return Edit(*token.span(), (token[0],), LITERAL, 1.0)


def cover(text: str, edits: Sequence[Edit]) -> str:
    """Write over the edited spans, keeping every position."""
    if not text.isascii():
        text = text.translate(_NO_COVERS)
    if not edits:
        return text
    parts: list[str] = []
    position = 0
    for edit in edits:
        parts += text[position : edit.start], COVERS[_kind(edit)] * (edit.end - edit.start)
        position = edit.end
    return "".join([*parts, text[position:]])


def _literal_tags(text: str) -> Iterable[Edit]:
    return (Edit(*tag.span(), (Mask(tag[1], tag[0]),), LITERAL, 1.0) for tag in TAG.finditer(text))


def _literal_if_same(edit: Edit, text: str) -> Edit:
    is_same = edit.replacement == text[edit.start : edit.end]
    return edit._replace(reason=LITERAL) if is_same else edit


def _kind(edit: Edit) -> str:
    return next((piece.kind for piece in edit.pieces if isinstance(piece, Mask)), "word")
