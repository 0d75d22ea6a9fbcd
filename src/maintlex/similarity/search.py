"""Finds the texts that are nearest in meaning to a query."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from maintlex.core.errors import InputError
from maintlex.normalise.normaliser import Normaliser
from maintlex.similarity.encoders import Encoder
from maintlex.similarity.meaning import read_texts
from maintlex.text.tokens import ALPHANUMERIC, fold_case

# An encoder is vague about identifiers and rare words, so the query's own words count as well.
_WORD_WEIGHT = 0.2
_CHUNK = 2_000


class Hit(NamedTuple):
    position: int
    similarity: float


def nearest_texts(
    query: str,
    texts: Sequence[str],
    normaliser: Normaliser,
    encoder: Encoder,
    how_many: int,
    advance: Callable[[int], object] = bool,
) -> list[Hit]:
    """Return the best matches, best first; among equals, the earliest.

    `advance` is told each time that some texts are done.
    """
    [asked] = read_texts([query], normaliser)
    asked_words = _words(asked.unmasked)
    if not asked_words:
        raise InputError('The query has no words. Give some, as in "hydraulic hose leaking".')
    # A query that is all identifier has no meaning to embed.
    word_weight = _WORD_WEIGHT if asked.meaning else 1.0

    distinct = [text for text in dict.fromkeys(texts) if text.strip()]
    meanings: dict[str, int] = {}
    meaning_of, shared = [], []
    for start in range(0, len(distinct), _CHUNK):
        for reading in read_texts(distinct[start : start + _CHUNK], normaliser):
            meaning_of.append(meanings.setdefault(reading.meaning, len(meanings)))
            shared.append(len(asked_words & _words(reading.unmasked)) / len(asked_words))

    cosines = np.zeros(len(meanings))
    if asked.meaning:
        listed = list(meanings)
        encoder.fit(listed)
        [target] = encoder.encode([asked.meaning])
        for start in range(0, len(listed), _CHUNK):
            chunk = listed[start : start + _CHUNK]
            cosines[start : start + _CHUNK] = encoder.encode(chunk) @ target
            advance(len(texts) * len(chunk) // len(listed))
        if "" in meanings:
            cosines[meanings[""]] = 0
    blend = (1 - word_weight) * cosines[meaning_of] + word_weight * np.array(shared)
    score_of = dict(zip(distinct, blend.round(4).tolist(), strict=True))
    scores = np.array([score_of.get(text, 0.0) for text in texts])
    best = np.argsort(-scores, kind="stable")[:how_many].tolist()
    return [Hit(position, float(scores[position])) for position in best if scores[position] > 0]


def _words(text: str) -> set[str]:
    return set(ALPHANUMERIC.findall(fold_case(text)))
