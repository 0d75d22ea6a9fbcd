"""The words of a collection: which of them say little, and which go together."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from maintlex.text.words import common_words

_LANGUAGES = ("en", "sv", "de", "fr", "es", "pt", "it", "nl", "da", "nb", "fi", "pl")
_STOP_WORDS_PER_LANGUAGE = 80
_WORDS_TO_SHOW = 4


class Cooccurrence(NamedTuple):
    """`shares[row][column]` is the share of texts with word `column` that also have word `row`."""

    words: list[str]
    counts: list[int]
    shares: list[list[float]]


def find_stop_words(texts: Iterable[str]) -> frozenset[str]:
    """Return the commonest words of English and of the language that the texts seem to be in."""
    seen = Counter(word for text in texts for word in text.split())
    lists = [common_words(language, _STOP_WORDS_PER_LANGUAGE) for language in _LANGUAGES]
    # `door` is a common word in Dutch, so it takes several different words to show a language.
    likeliest = max(lists, key=lambda words: sum(math.log1p(seen[word]) for word in words))
    if sum(word in seen for word in set(likeliest).difference(lists[0])) < _WORDS_TO_SHOW:
        likeliest = lists[0]
    return frozenset([*lists[0], *likeliest, *(word for word in seen if len(word) == 1)])


def cooccurrence(
    terms: Sequence[Sequence[str]], counts: Sequence[int], how_many: int
) -> Cooccurrence:
    """Work out P(row word | column word) for the commonest terms. A text counts `counts` times."""
    totals: Counter[str] = Counter()
    for text_terms, count in zip(terms, counts, strict=True):
        totals.update(dict.fromkeys(text_terms, count))
    words = [word for word, _ in totals.most_common(how_many)]
    chosen = set(words)
    together: Counter[tuple[str, str]] = Counter()
    for text_terms, count in zip(terms, counts, strict=True):
        present = chosen.intersection(text_terms)
        together.update({(row, column): count for row in present for column in present})
    shares = [[together[row, column] / totals[column] for column in words] for row in words]
    return Cooccurrence(words, [totals[word] for word in words], shares)
