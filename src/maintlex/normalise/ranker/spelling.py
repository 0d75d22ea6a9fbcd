"""Searching known spellings for what a word might have been meant as."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import compress

import numpy as np
from rapidfuzz.distance import OSA, LCSseq

from maintlex.normalise.ranker.contexts import Role, pair_keys
from maintlex.normalise.ranker.counts import text_hashes
from maintlex.normalise.ranker.knowledge import Knowledge
from maintlex.normalise.ranker.rows import offsets
from maintlex.text.words import WordTable

_RAREST_GENERAL_WORD = 2.5
_FREQUENT = 20
_FUNCTION_WORD = 6.2
_LETTERS, _PLACES = 32, 12  # Further letters share a row, and later places the last.


class _Sieve:
    """Picks words by their letters, much faster than comparing them. It lets some others through.

    A set of words is an integer with a bit for each, from the shortest word to the longest.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(words, key=len)
        self._lengths = list(map(len, self._words))
        codes = np.frombuffer("".join(self._words).encode("utf-32-le", "surrogatepass"), "<u4")
        word = np.arange(len(self._words)).repeat(self._lengths)
        place = np.arange(len(codes)) - offsets(np.array(self._lengths, np.intp))[word]
        holds = np.zeros((_PLACES, _LETTERS, len(self._words)), bool)
        holds[np.minimum(place, _PLACES - 1).astype(np.intp), codes % _LETTERS, word] = True
        self._holds = np.packbits(holds, axis=2, bitorder="little")
        self._within = cache(self._widened)

    def _widened(self, reach: int) -> bytes:
        """For each place and letter, the words that have that letter within reach of there."""
        wide = self._holds.copy()
        for step in range(1, reach + 1):
            wide[step:] |= self._holds[:-step]
            wide[:-step] |= self._holds[step:]
        return wide.tobytes()

    def pick(self, letters: str, but_for: int, reach: int, shortest: int, most: int) -> list[str]:
        """Words that hold all the letters, but for so many, each within reach of its place."""
        start, stop = bisect_left(self._lengths, shortest), bisect_right(self._lengths, most)
        lacking = [(1 << stop) - (1 << start)] * (but_for + 1)  # at most none, one, two
        rows, width = self._within(reach), self._holds.shape[2]
        for place, letter in enumerate(letters[1:_PLACES], 1):
            row = (place * _LETTERS + ord(letter) % _LETTERS) * width
            holding, fewer = int.from_bytes(rows[row : row + width], "little"), 0
            for count, words in enumerate(lacking):
                lacking[count], fewer = words & holding | fewer, words
        found, words = [], lacking[-1]
        while words:
            place = words.bit_length() - 1
            found.append(self._words[place])
            words ^= 1 << place
        return found[::-1]


class WordIndex:
    """Words grouped so that a search reads only those that could match. Results are best first."""

    def __init__(self, words: Iterable[str], weight: Callable[[str], float]) -> None:
        self._weight = weight
        self._sorted = sorted(words)
        self._sieve = cache(lambda initial: _Sieve(self.starting_with(initial)))

    def starting_with(self, prefix: str) -> list[str]:
        start = bisect_left(self._sorted, prefix)
        return self._sorted[start : bisect_left(self._sorted, prefix + "\U0010ffff", start)]

    def completions(self, prefix: str) -> list[str]:
        longer = [word for word in self.starting_with(prefix) if word != prefix]
        return sorted(longer, key=self._weight, reverse=True)

    def near(self, word: str, edits: int) -> list[str]:
        """Words with the same initial within so many edits."""
        size = len(word)
        words = self._sieve(word[0]).pick(word, edits, edits, size - edits, size + edits)
        distances = ((OSA.distance(word, other), other) for other in words)
        found = [match for match in distances if 0 < match[0] <= edits]
        found.sort(key=lambda match: (match[0], -self._weight(match[1])))
        return [other for _, other in found]

    def containing(self, letters: str) -> list[str]:
        """Words with the same initial that hold `letters` in order, as `bearing` holds `brg`."""
        size = len(letters)
        words = self._sieve(letters[0]).pick(letters, 0, _PLACES, size + 1, 2 * size + 3)
        found = [word for word in words if LCSseq.similarity(letters, word) == size]
        return sorted(found, key=self._weight, reverse=True)


class Speller:
    """Each search yields clean forms, the likeliest first."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        readings, counts = knowledge.readings, knowledge.word_count

        @cache
        def weight(key: str) -> float:
            return counts.get(readings[key].lower(), 0) + 0.5 * (key in counts)

        spellings = [key for key in readings if key.isalpha() and len(key) > 2 and readings[key]]
        self._spellings = WordIndex(spellings, weight)
        self._words = WordIndex(filter(str.isalpha, knowledge.usual_case), weight)
        self._slashed = WordIndex((key for key in readings if key[1:2] == "/"), weight)
        self._by_ending: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        self._by_tail: defaultdict[str, list[str]] = defaultdict(list)
        for word in sorted(counts, key=weight, reverse=True):
            self._by_tail[word[1:]].append(word)
            self._by_ending[word[0], word[-3:]].append(word)

    @cached_property
    def _general(self) -> WordIndex:
        return general_words(self._knowledge.lexicon.table)

    def near(self, word: str) -> list[str]:
        found = self._spellings.near(word, 1 + (len(word) > 4) + (len(word) > 8))
        readings = self._knowledge.readings
        return [*dict.fromkeys(readings[key] for key in found)][:3]

    def near_and_frequent(self, word: str) -> list[str]:
        counts = self._knowledge.word_count
        near = [other for other in self._words.near(word, 1) if counts.get(other, 0) >= _FREQUENT]
        return [other for other in near if other + self._knowledge.language.plural != word][:2]

    def near_but_for_initial(self, word: str) -> list[str]:
        """A first letter is seldom mistyped, so it must be the only slip."""
        words, usual = self._by_tail, self._knowledge.usual_case
        found = [word[1::-1] + word[2:], *words.get(word, ()), *words.get(word[1:], ())]
        return [usual[other] for other in found if other in usual and other != word][:2]

    def near_in_general(self, word: str, nothing_nearer: bool) -> list[str]:
        """Two edits are a last resort, and too many for a word's start or a word with an affix."""
        found = self._commoner(word, 1)
        if found or not nothing_nearer or len(word) <= 6:
            return found[:2]
        is_plausible = self._general.starting_with(word) or self._knowledge.lexicon.is_derived(word)
        return [] if is_plausible else self._commoner(word, 2)[:2]

    def _commoner(self, word: str, edits: int) -> list[str]:
        frequency = self._knowledge.lexicon.frequency
        return [
            other
            for other in self._general.near(word, edits)
            if frequency(other) > frequency(word) + 1
        ]

    def completions(self, word: str) -> list[str]:
        known = [self._knowledge.usual_case[w] for w in self._words.completions(word)[:5]]
        return known + (self._general.completions(word)[:1] if len(word) > 3 else [])

    def expansions(self, word: str) -> list[str]:
        return [self._knowledge.usual_case[w] for w in self._words.containing(word)[:3]]

    def splits(self, word: str) -> list[tuple[str, str]]:
        """Ways to cut it into two spellings that we know, or one and a dictionary word."""
        known, lexicon = self._knowledge.readings, self._knowledge.lexicon
        found = []
        for cut in range(1, len(word)):
            head, tail = word[:cut], word[cut:]
            if head in known:
                if tail in known or (len(tail) > 3 and lexicon.in_dictionary(tail)):
                    found.append((head, tail))
            elif tail in known and cut > 3 and lexicon.in_dictionary(head):
                found.append((head, tail))
        return sorted(found, key=lambda parts: -min(map(len, parts)))[:2]

    def long_splits(self, word: str) -> list[str]:
        """The fewest words of the corpus that spell it, if that takes three or more."""
        words = self._knowledge.word_count
        best: dict[int, list[str]] = {0: []}
        for end in range(2, len(word) + 1):
            ways = [
                [*best[at], word[at:end]] for at in best if end - at > 1 and word[at:end] in words
            ]
            if ways:
                best[end] = min(ways, key=len)
        parts = best.get(len(word), [])
        return [" ".join(parts)] if 2 < len(parts) <= len(word) / 3.5 else []

    def near_slashed(self, word: str) -> list[str]:
        found = self._slashed.near(word, 1) if len(word) > 4 else []
        return [self._knowledge.readings[key] for key in found[:2]]

    def respacings(self, letters: str) -> list[str]:
        """Two words of the corpus with these letters, for a space in the wrong place."""
        words = self._knowledge.word_count
        cuts = [cut for cut in range(3, len(letters) - 2) if letters[:cut] in words]
        return [f"{letters[:cut]} {letters[cut:]}" for cut in cuts if letters[cut:] in words]

    def compounds(self, initial: str, ending: str) -> list[str]:
        """Words that `w/shop` could stand for."""
        words = self._by_ending.get((initial, ending[-3:]), ())
        return [word for word in words if word.endswith(ending) and word != ending][:2]

    def openers(self, initial: str, word: str) -> list[str]:
        """Words with this initial that clean text had before `word`, as `w/pump` needs."""
        lexicon = self._knowledge.lexicon
        words = self._words.completions(initial)
        counts = self._knowledge.memory.in_context.look_up(
            pair_keys(Role.NEXT_WORD, text_hashes(words), text_hashes([word]))
        )
        seen = sorted(zip(-counts[counts > 0], compress(words, counts), strict=True))
        return [opener for _, opener in seen if lexicon.frequency(opener) < _FUNCTION_WORD][:3]


@cache
def general_words(table: WordTable) -> WordIndex:
    return WordIndex(table.dictionary_words(_RAREST_GENERAL_WORD), table.frequency)
