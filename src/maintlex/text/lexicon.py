"""General knowledge of a language's words: how common each is, and whether it is spelt right."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from itertools import repeat

import wordfreq
from spellchecker import SpellChecker

from maintlex.text.language import load_language

# Languages in Latin script whose words could be taken for misspellings of one another.
_NEIGHBOURS = ("en", "de", "sv", "nb", "nl", "fr", "es", "pt", "it", "pl", "fi", "id")
_FOREIGN_BY = 1.3


class Lexicon:
    """Looks up lower-case words. A language without word lists knows no words."""

    def __init__(self, language: str | None) -> None:
        self.language = language
        self.rules = load_language(language)
        self.zipf = _zipf_table([language], "best") if language else {}
        self.dictionary = _dictionary(language)
        others = [code for code in _NEIGHBOURS if language and code != language]
        self._foreign_zipf = _zipf_table(others, "small")
        self._variants = [(re.compile(old), new) for old, new in self.rules.spelling_variants]

    def frequency(self, word: str) -> float:
        """The Zipf frequency: 7 for 'the', 4 for 'pump', 0 for a word never seen."""
        return self.zipf.get(word, 0.0)

    def is_word(self, word: str) -> bool:
        """Tell whether it is spelt right. Frequency lists hold misspellings too."""
        if word in self.dictionary or word in self.rules.trade_words:
            return True
        return (
            len(word) > 4
            and self.frequency(word) > 1.5
            and any(old.sub(new, word) in self.dictionary for old, new in self._variants)
        )

    def is_derived(self, word: str) -> bool:
        """Tell whether it is a word with a regular prefix or ending, as 'retorqued' is."""
        stems = [word, *(word[len(p) :] for p in self.rules.prefixes if word.startswith(p))]
        stems += [s[: -len(end)] for s in stems for end in self.rules.suffixes if s.endswith(end)]
        return any(len(stem) > 3 and self.is_word(stem) for stem in stems[1:])

    def is_prefixed(self, word: str) -> bool:
        """Tell whether it is a prefix and a word too long to be there by chance: 'repoint'."""
        stems = (word[len(p) :] for p in self.rules.prefixes if word.startswith(p))
        return any(len(stem) > 4 and self.is_word(stem) for stem in stems)

    def foreignness(self, word: str) -> float:
        """How much more common the word is in some other language, on the Zipf scale."""
        return max(self._foreign_zipf.get(word, 0.0) - self.frequency(word), 0.0)

    def is_foreign(self, word: str) -> bool:
        """The foreign lists are short, so a long word may be there only without its ending."""
        forms = (word, word[:-2]) if len(word) > 7 else (word,)
        return max(map(self.foreignness, forms)) > _FOREIGN_BY


@cache
def load_lexicon(language: str | None) -> Lexicon:
    return Lexicon(language)


def known_languages() -> Collection[str]:
    return set(wordfreq.available_languages("small"))


def guess_language(words: Collection[str]) -> str | None:
    """Return the language whose common words cover most of `words`, if one covers a third."""

    def coverage(code: str) -> int:
        common = _zipf_table([code], "small")
        return sum(word in common for word in words)

    covered, best = max((coverage(code), code) for code in known_languages())
    return best if 3 * covered >= len(words) > 0 else None


def _zipf_table(languages: Iterable[str], size: str) -> dict[str, float]:
    """Map each word to its highest frequency in these languages. One language's rarest is first."""
    files = wordfreq.available_languages(size)
    # A file holds one list of words for each centibel, starting at a frequency of 1.
    bands = [band for code in languages for band in enumerate(wordfreq.read_cBpack(files[code]))]
    table: dict[str, float] = {}
    for centibels, words in sorted(bands, key=lambda band: -band[0]):
        table.update(zip(words, repeat(9 - centibels / 100)))
    return table


def _dictionary(language: str | None) -> Collection[str]:
    if not language or language not in SpellChecker.languages():
        return frozenset()
    return SpellChecker(language=language).word_frequency.dictionary
