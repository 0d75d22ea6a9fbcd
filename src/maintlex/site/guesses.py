"""Guessing what shorthand means from the site's own words: `pmp` occurs where `pump` does."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log1p, sqrt
from typing import NamedTuple

from maintlex.site.familiarity import Familiarity
from maintlex.site.survey import Survey, Term
from maintlex.site.terms import ANY_NUMBER
from maintlex.text.shapes import DECIMAL, INITIAL_AND_WORD

_LONGEST_SHORT_FORM = 7
_ROWS_FOR_AN_ASSET = 8
_ROWS_FOR_A_WORD = 3
_NEIGHBOURS_FOR_3_LETTERS = 3
_KNOWN_BY_ITSELF, _FUNCTION_WORD = 3.0, 5.8
_PLAUSIBLE, _SURE = 0.12, 0.4


class Guess(NamedTuple):
    """Only a sure guess is learnt without a person's word."""

    target: str
    is_sure: bool = False


class Guesser:
    def __init__(self, survey: Survey, known: Familiarity) -> None:
        self._survey, self._known = survey, known
        self._vowels = str.maketrans("", "", known.lexicon.rules.vowels)
        self._contexts: defaultdict[str, dict[tuple[int, str], float]] = defaultdict(dict)
        self._by_initials: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for (first, second), rows in survey.pairs.items():
            if self._is_telling(second):
                self._contexts[first][1, known.reading(second) or second] = log1p(rows)
            if self._is_telling(first):
                self._contexts[second][-1, known.reading(first) or first] = log1p(rows)
            if rows > 1 and self._is_full_word(first) and self._is_full_word(second):
                self._by_initials[first[0] + second[0]][f"{first} {second}"] = rows
        self._by_initial: defaultdict[str, list[str]] = defaultdict(list)
        for word in sorted({*survey.terms, *known.vocabulary}):
            if self._is_full_word(word) and survey.rows_of(word) + known.times_seen(word) > 1:
                self._by_initial[word[0]].append(word)

    def guess(self, term: Term) -> Guess | None:
        key = term.key
        if key.isdecimal():
            # The same unround number in many rows names an asset.
            is_round = key.endswith(("0", "5")) and len(key.rstrip("0")) < 4 and key[0] != "0"
            is_common = term.rows >= max(_ROWS_FOR_AN_ASSET, self._survey.rows / 2000)
            return Guess("<id>", len(key) < 7) if is_common and not is_round else None
        if ANY_NUMBER in key:
            return self._for_pattern(term)
        if (contraction := self.contraction(key)) is not None:
            return Guess(contraction)
        if parts := INITIAL_AND_WORD.fullmatch(key):
            words = [word for word in self._by_initial[key[0]] if word.endswith(parts[2])]
            return Guess(max(words, key=self._survey.rows_of)) if words else None
        return self._for_short_form(key.replace("/", ""))

    def own_word(self, term: Term, now: str | None) -> Guess | None:
        """A word that the site keeps using is shorthand or its own, not a typo of one unused."""
        key, known = term.key, self._known
        if not (now and now.isalpha() and now.lower() != key and self.is_well_formed(key)):
            return None
        is_used = self._survey.rows_of(now.lower()) or known.times_seen(now.lower())
        if is_used or known.reading(key):
            return None
        return self._for_short_form(key) or Guess(key, True)

    def is_well_formed(self, key: str) -> bool:
        """Tell whether it is frequent here, and looks like a whole word."""
        vowels = len(key) - len(key.translate(self._vowels))
        is_frequent = self._survey.rows_of(key) >= _ROWS_FOR_A_WORD
        return is_frequent and key.isalpha() and len(key) > 4 and 4 * vowels >= len(key)

    def contraction(self, key: str) -> str | None:
        written = f"{key[:-1]}'{key[-1]}"
        return (
            written
            if written.endswith(tuple(self._known.lexicon.rules.negative_endings))
            and self._known.is_word(written)
            else None
        )

    def longer_words(self, key: str) -> list[str]:
        """The words that `key` may be cut from: not its own inflections or compounds."""
        suffixes = self._known.lexicon.rules.suffixes
        longer = (word for word in self._by_initial.get(key[0], ()) if word.startswith(key))
        return [
            word
            for word in longer
            if len(rest := word[len(key) :]) > 2
            and rest.removeprefix(key[-1]) not in suffixes
            and not self._known.is_word(rest)
        ]

    def _for_pattern(self, term: Term) -> Guess | None:
        """Letters after many different numbers are a unit, and not the end of an identifier."""
        letters = term.key.strip(ANY_NUMBER)
        reading = self._known.reading(letters) if len(letters) > 1 else None
        if not reading and len(letters) > 1 and (guess := self._for_short_form(letters)):
            reading = guess.target
        if not reading:
            return None
        numbers = {number for form in term.forms for number in DECIMAL.findall(form)}
        if term.key.startswith(ANY_NUMBER):
            return Guess(
                f"<num> {reading}", len(numbers) > 2 and bool(self._known.reading(letters))
            )
        return Guess(f"{reading} <num>") if max(map(len, numbers)) <= 2 else None

    def _for_short_form(self, key: str) -> Guess | None:
        if not (key.isalpha() and 1 < len(key) <= _LONGEST_SHORT_FORM):
            return None
        scored = sorted(self._candidates(key), reverse=True)
        # Two letters fit almost any word.
        if not scored or scored[0][0] < (_PLAUSIBLE if len(key) > 2 else 2 * _PLAUSIBLE):
            return None
        (best, word), (second, _) = [*scored, (0.0, "")][:2]
        is_best = best >= _SURE and best >= 2 * second
        return Guess(word, is_best and self._is_plainly_short_for(key, word))

    def _is_plainly_short_for(self, key: str, word: str) -> bool:
        """`aft` is a word and `CFR` an acronym, though both fit longer words by chance."""
        lexicon = self._known.lexicon
        if lexicon.is_word(key) or lexicon.frequency(key) > _KNOWN_BY_ITSELF:
            return False
        shared = self._contexts.get(key, {}).keys() & self._contexts.get(word, {}).keys()
        is_telling = len(key) > 3 or (len(key) == 3 and len(shared) >= _NEIGHBOURS_FOR_3_LETTERS)
        return is_telling and self._survey.rows_of(key) > 1

    def _candidates(self, key: str) -> Iterator[tuple[float, str]]:
        in_order = re.compile(".*".join(map(re.escape, key)))
        is_word = self._known.is_word(key)
        for word in self.longer_words(key) if is_word else self._by_initial.get(key[0], ()):
            if len(word) > len(key) and in_order.match(word):
                used = min(log1p(self._survey.rows_of(word) + self._known.times_seen(word) / 10), 4)
                yield (
                    self._form_fit(key, word) * (0.06 * used + 2 * self._context_fit(key, word)),
                    word,
                )
        for phrase, rows in self._by_initials.get(key, Counter()).most_common(3):
            first, second = phrase.split()
            tightness = rows / max(self._survey.rows_of(first), self._survey.rows_of(second), 1)
            yield 0.3 * sqrt(tightness), phrase

    def _form_fit(self, key: str, word: str) -> float:
        """People shorten a word by cutting it off or by dropping letters from its middle."""
        if key[1:] == word[1:].translate(self._vowels):
            return 1.2
        if word.startswith(key):
            return 1.0
        if key[1:] == key[1:].translate(self._vowels):
            return 0.9 if key[-1] == word[-1] else 0.4
        return 0.6 if key[-1] == word[-1] and len(word) <= len(key) + 3 else 0.2

    def _context_fit(self, key: str, word: str) -> float:
        """The cosine of the two words' neighbours."""
        short, long = self._contexts.get(key), self._contexts.get(word)
        if not short or not long:
            return 0.0
        shared = sum(weight * long.get(context, 0.0) for context, weight in short.items())
        return shared / sqrt(sum(w * w for w in short.values()) * sum(w * w for w in long.values()))

    def _is_telling(self, word: str) -> bool:
        return self._known.lexicon.frequency(word) < _FUNCTION_WORD

    def _is_full_word(self, word: str) -> bool:
        is_word = self._known.is_word(word) or (len(word) > 6 and self.is_well_formed(word))
        return len(word) > 3 and is_word and self._is_telling(word)
