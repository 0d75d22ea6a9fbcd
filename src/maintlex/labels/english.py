"""Whether the tagger, which knows only English, can read a text."""

from collections.abc import Iterable
from functools import lru_cache

from maintlex.text.lexicon import load_lexicon


def is_english(words: Iterable[str]) -> bool:
    """Takes lower-case words. A make such as `Liebherr` is outvoted by the words around it."""
    return sum(map(_vote, words)) >= 0


@lru_cache(1 << 16)
def _vote(word: str) -> int:
    lexicon = load_lexicon("en")
    if len(word) < 3 or not word.isalpha():
        return 0
    if lexicon.is_word(word):
        return not lexicon.is_foreign(word)
    return -(lexicon.is_foreign(word) or not word.isascii())
