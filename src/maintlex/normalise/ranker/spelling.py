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
from maintlex.text.words import WordTable

_RAREST_GENERAL_WORD = 2.5
_FREQUENT = 20
_FUNCTION_WORD = 6.2
_LETTERS = 32  # Further letters share a row.
_PLACES, _PLACES_ASKED = 20, 12  # No search reaches further into a word.


class _Sieve:
    """Picks words by their letters, much faster than comparing them. It lets some others through.

    A set of words is an integer with a bit for each, from the shortest word to the longest.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(words, key=len)
        self._lengths = list(map(len, self._words))
        codes = np.array(self._words, f"U{_PLACES}").view(np.uint32)
        cells = np.flatnonzero(codes != 0)
        word, place = np.divmod(cells, _PLACES)
        self._width = width = len(self._words) // 8 + 1
        holds = np.zeros(_PLACES * _LETTERS * width, np.uint8)
        byte = (place * _LETTERS + codes[cells] % _LETTERS) * width + (word >> 3)
        np.add.at(holds, byte, (1 << (word & 7)).astype(np.uint8))
        self._holds = holds.reshape(_PLACES, -1)
        self._within = cache(self._widened)

    def _widened(self, reach: int) -> list[bytes]:
        """For each place and letter, the words that have that letter within reach of there."""
        near = (self._holds[max(at - reach, 0) : at + reach + 1] for at in range(1, _PLACES_ASKED))
        return [np.bitwise_or.reduce(rows).tobytes() for rows in near]

    def pick(self, letters: str, but_for: int, reach: int, shortest: int, most: int) -> list[str]:
        """Words that hold all the letters, but for up to three, each within reach of its place."""
        start, stop = bisect_left(self._lengths, shortest), bisect_right(self._lengths, most)
        width, size = self._width, stop // 8 + 1
        none = one = two = three = (1 << stop) - (1 << start)  # words that lack at most so many
        for rows, letter in zip(self._within(reach), letters[1:], strict=False):
            row = ord(letter) % _LETTERS * width
            holding = int.from_bytes(rows[row : row + size], "little")
            if but_for > 1:
                three, two = three & holding | two, two & holding | one
            one, none = one & holding | none, none & holding
        found, words = [], (none, one, two, three)[but_for]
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
        found = [other for other in words if 0 < OSA.distance(word, other) <= edits]
        if len(found) > 1:
            found.sort(key=lambda other: (OSA.distance(word, other), -self._weight(other)))
        return found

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
