"""Whether something is a word: the table's facts, read by one model's rules."""

import re
from functools import lru_cache

from maintlex.text.language import Language, load_language
from maintlex.text.words import word_table

_REMEMBERED = 1 << 15
_FOREIGN_BY = 1.3
_COMMON_SHORT_WORD = 3.9
_COMMON_ROOT, _COMMON_PARTICLE = 3.5, 5.5


class Lexicon:
    """Judges lower-case words."""

    def __init__(self, language: str | None, rules: Language | None = None) -> None:
        self.rules = rules or load_language(language)
        self.table = word_table(language)
        self.frequency, self.in_dictionary = self.table.frequency, self.table.in_dictionary
        self._prefixes, self._suffixes = tuple(self.rules.prefixes), tuple(self.rules.suffixes)
        self._variants = [(re.compile(old), new) for old, new in self.rules.spelling_variants]
        self._inflections = [(re.compile(old), new) for old, new in self.rules.inflections]
        self.is_word = lru_cache(_REMEMBERED)(self._is_word)

    def _is_word(self, word: str) -> bool:
        """Tell whether it is spelt right. Frequency lists hold misspellings too."""
        if self.in_dictionary(word) or word in self.rules.trade_words:
            return True
        return (
            len(word) > 4
            and self.frequency(word) > 1.5
            and any(
                self.in_dictionary(old.sub(new, word))
                for old, new in self._variants
                if old.search(word)
            )
        )

    def is_everyday(self, word: str) -> bool:
        """A dictionary also lists `eng` and `wo`, so a short word must be common too."""
        return self.is_word(word) and (len(word) > 3 or self.frequency(word) > _COMMON_SHORT_WORD)

    def is_derived(self, word: str) -> bool:
        """Tell whether it is a word with a regular prefix or ending, as 'retorqued' is."""
        stems = [word, *self._without_prefix(word)]
        ends = self._suffixes
        stems += [s[: -len(e)] for s in stems if s.endswith(ends) for e in ends if s.endswith(e)]
        return any(len(stem) > 3 and self.is_word(stem) for stem in stems[1:])

    def is_prefixed(self, word: str) -> bool:
        """Tell whether it is a prefix and a word too long to be there by chance: 'repoint'."""
        return any(len(stem) > 4 and self.is_word(stem) for stem in self._without_prefix(word))

    def _without_prefix(self, word: str) -> list[str]:
        if not word.startswith(self._prefixes):
            return []
        return [word[len(prefix) :] for prefix in self._prefixes if word.startswith(prefix)]

    def is_well_formed(self, word: str) -> bool:
        """Tell whether a trade could have coined it from everyday words: 'relamped', 'jumpseat'."""
        stems = [word, *self._without_prefix(word)]
        stems += [
            old.sub(new, stem)
            for stem in stems
            for old, new in self._inflections
            if old.search(stem)
        ]
        halves = ((word[:cut], word[cut:]) for cut in range(4, len(word) - 2))
        return any(map(self._is_root, set(stems) - {word})) or any(
            self._is_root(first) and self._is_root(second) for first, second in halves
        )

    def _is_root(self, word: str) -> bool:
        least = _COMMON_ROOT if len(word) > 3 else _COMMON_PARTICLE
        return len(word) > 2 and self.frequency(word) > least and self.is_word(word)

    def are_variants(self, first: str, second: str) -> bool:
        """Tell whether both spell one word rightly, as 'center' and 'centre' do."""
        return (
            self.is_word(first)
            and self.is_word(second)
            and any(old.sub(new, first) == old.sub(new, second) for old, new in self._variants)
        )

    def foreignness(self, word: str) -> float:
        """How much more common the word is in some other language, on the Zipf scale."""
        return max(self.table.frequency_elsewhere(word) - self.frequency(word), 0.0)

    def is_foreign(self, word: str) -> bool:
        """The foreign lists are short, so a long word may be there only without its ending."""
        forms = (word, word[:-2]) if len(word) > 7 else (word,)
        return max(map(self.foreignness, forms)) > _FOREIGN_BY


load_lexicon = lru_cache(maxsize=8)(Lexicon)
