"""General knowledge of a language's words: how common each is, and whether it is spelt right."""

from functools import cache

import wordfreq
from spellchecker import SpellChecker


class Lexicon:
    """Looks up lower-case words. A language without word lists knows no words."""

    def __init__(self, language: str | None) -> None:
        self.language = language
        self.zipf = _zipf_table(language, "best") if language else {}
        self.dictionary = _dictionary(language)

    def frequency(self, word: str) -> float:
        """The Zipf frequency: 7 for 'the', 4 for 'pump', 0 for a word never seen."""
        return self.zipf.get(word, 0.0)

    def is_word(self, word: str) -> bool:
        """Tell whether a spelling dictionary has it. Frequency lists hold misspellings too."""
        return word in self.dictionary


@cache
def load_lexicon(language: str | None) -> Lexicon:
    return Lexicon(language)


def _zipf_table(language: str, size: str) -> dict[str, float]:
    # wordfreq keeps one list of words for each centibel, starting at a frequency of 1.
    table: dict[str, float] = {}
    for centibels, words in enumerate(wordfreq.get_frequency_list(language, size)):
        table.update(dict.fromkeys(words, 9 - centibels / 100))
    return table


def _dictionary(language: str | None) -> frozenset[str]:
    if language not in SpellChecker.languages():
        return frozenset()
    return frozenset(SpellChecker(language=language).word_frequency.dictionary)
