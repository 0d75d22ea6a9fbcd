"""The table of what is known about a language's words, whichever model is asking.

Each column is read when it is first wanted, and once in a process. Nothing else opens the word
lists or sees how they are stored, so they can become mapped arrays without a caller changing.
"""

import gzip
import json
from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property
from importlib.resources import files
from itertools import repeat, takewhile
from pathlib import Path
from zlib import crc32

import wordfreq

# Languages in Latin script whose words could be taken for misspellings of one another.
_NEIGHBOURS = ("en", "de", "sv", "nb", "nl", "fr", "es", "pt", "it", "pl", "fi", "id")


class WordTable:
    """Looks up lower-case words. A language without word lists knows no words."""

    def __init__(self, language: str | None) -> None:
        self._own = [wordfreq.available_languages("best")[language]] if language else []
        small = wordfreq.available_languages("small")
        self._others = [small[code] for code in _NEIGHBOURS if language and code != language]
        dictionary = Path(str(files("spellchecker") / "resources" / f"{language}.json.gz"))
        self._dictionaries = [dictionary] if dictionary.is_file() else []

    def frequency(self, word: str) -> float:
        """The Zipf frequency: 7 for 'the', 4 for 'pump', 0 for a word never seen."""
        return self._zipf.get(word, 0.0)

    def frequency_elsewhere(self, word: str) -> float:
        """Its highest frequency in a language with similar spelling."""
        return self._foreign_zipf.get(word, 0.0)

    def in_dictionary(self, word: str) -> bool:
        return word in self._dictionary

    def commonest(self, least: float = 0.0) -> Iterator[tuple[str, float]]:
        """Yield words with their frequencies, commonest first. Misspellings are among them."""
        return takewhile(lambda item: item[1] >= least, reversed(self._zipf.items()))

    @cached_property
    def fingerprint(self) -> str:
        """Changes with any of the lists. A gzip file ends in its content's checksum and size."""
        paths: list[str | Path] = [*self._own, *self._others, *self._dictionaries]
        return f"{crc32(b''.join(Path(path).read_bytes()[-8:] for path in paths)):08x}"

    @cached_property
    def _zipf(self) -> dict[str, float]:
        return _frequencies(self._own)

    @cached_property
    def _foreign_zipf(self) -> dict[str, float]:
        return _frequencies(self._others)

    @cached_property
    def _dictionary(self) -> frozenset[str]:
        lists = (gzip.decompress(path.read_bytes()).decode().lower() for path in self._dictionaries)
        return frozenset().union(*map(json.loads, lists))


word_table = cache(WordTable)


def known_languages() -> Collection[str]:
    return set(wordfreq.available_languages("small"))


def guess_language(words: Collection[str]) -> str | None:
    """Return the language whose common words cover most of `words`, if one covers a third."""
    covered, best = max(
        (sum(map(_frequencies([path]).__contains__, words)), code)
        for code, path in wordfreq.available_languages("small").items()
    )
    return best if 3 * covered >= len(words) > 0 else None


def common_words(language: str, how_many: int) -> list[str]:
    return wordfreq.top_n_list(language, how_many, wordlist="small")


def _frequencies(paths: Iterable[str]) -> dict[str, float]:
    """Map each word to its highest frequency in these files. One file's rarest word is first."""
    # A file holds one list of words for each centibel, starting at a frequency of 1.
    bands = [band for path in paths for band in enumerate(wordfreq.read_cBpack(path))]
    table: dict[str, float] = {}
    for centibels, words in sorted(bands, key=lambda band: -band[0]):
        table.update(zip(words, repeat(9 - centibels / 100)))
    return table
