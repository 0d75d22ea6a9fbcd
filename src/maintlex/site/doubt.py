"""How likely it is that a model misreads a term, and why.

The levels are rough error rates for each kind of term at a company left out of training.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from maintlex.core.edits import TAG
from maintlex.site.familiarity import WELL_KNOWN, Familiarity
from maintlex.site.guesses import Guesser
from maintlex.site.survey import Survey, Term
from maintlex.site.terms import ANY_NUMBER, Reading

_FUNCTION_WORD = 5.7
_RARE_WORD = 3.3
_MOST_PHRASES = 500


class Doubt(NamedTuple):
    level: float
    reason: str
    wants_guess: bool = False


_NONE = Doubt(0.0, "well known")


class Doubter:
    def __init__(self, survey: Survey, known: Familiarity, guesser: Guesser) -> None:
        self._survey, self._known, self._guesser = survey, known, guesser

    def likely_phrases(self) -> list[tuple[str, str]]:
        pairs = sorted(self._survey.pairs.items(), key=lambda item: (-item[1], item[0]))
        likely = (pair for pair, rows in pairs if rows > 1 and self._of_pair(*pair).level)
        return [pair for pair, _ in zip(likely, range(_MOST_PHRASES), strict=False)]

    def at_first_sight(self, term: Term) -> float:
        """An estimate that needs no cleaning."""
        return (
            0.1
            if self._known.is_familiar(term.key)
            else 0.2
            if self._known.is_word(term.key)
            else 1
        )

    def doubt(self, term: Term, now: str | None, readings: Sequence[Reading]) -> Doubt:
        """`now` is the model's usual target, and `readings` what it did in some rows."""
        if not readings:
            return _NONE
        prior = self._prior(term, now)
        unsure = fmean(1 - reading.confidence for reading in readings)
        targets = Counter(reading.target.lower() for reading in readings)
        mixed = (1 - max(targets.values()) / len(readings)) / 4
        if self._has_many_uses(term.key):
            return _NONE
        if self._known.times_seen(term.key) > 20:
            mixed = 0.0
        level = 1 - (1 - prior.level) * (1 - unsure) * (1 - mixed)
        reason = prior.reason if prior.level >= unsure + mixed else "the model is unsure"
        return prior._replace(level=level, reason=reason)

    def _has_many_uses(self, key: str) -> bool:
        """No one answer covers a lone letter, or a word such as `no`."""
        is_function_word = key.isalpha() and self._known.lexicon.frequency(key) > _FUNCTION_WORD
        return len(key) == 1 or is_function_word

    def _prior(self, term: Term, now: str | None) -> Doubt:
        key = term.key
        if " " in key:
            is_apart = now is None or now.lower() == key
            return Doubt(0.45 if is_apart else 0.03, "may be one word")
        if key.isdecimal():
            is_asset = self._guesser.guess(term) is not None
            return Doubt(0.5 if is_asset else 0.05, "a number that may be an id", is_asset)
        if ANY_NUMBER in key or (not key.isalpha() and any(map(str.isdigit, key))):
            return self._of_code(term, now)
        if now and TAG.search(now):
            return Doubt(0.02 if self._known.is_familiar(key) else 0.15, "may be a name")
        if now and now.lower() != key:
            return self._of_rewritten(key, now.lower())
        return self._of_unchanged(term)

    def _of_pair(self, first: str, second: str) -> Doubt:
        known, survey = self._known, self._survey
        joined = first + second
        as_one = joined in known.vocabulary or f"{first}-{second}" in known.vocabulary
        # Any common pair is sometimes glued by a slip.
        is_glued_here = survey.rows_of(joined) > max(1, survey.pairs[first, second] / 5)
        is_prefix = first in known.lexicon.rules.prefixes and not self._has_many_uses(first)
        if not (as_one or is_prefix or is_glued_here or known.is_word(joined)):
            return _NONE
        if (len(first) == 1 and not as_one) or len(second) == 1 or self._has_many_uses(joined):
            return _NONE
        return _NONE if known.times_together(first, second) > 3 else Doubt(0.45, "may be one word")

    def _of_code(self, term: Term, now: str | None) -> Doubt:
        if term.key[0] == ANY_NUMBER or term.key[0].isdigit():
            is_open = now == "<id>" or self._keeps_letters(term, now)
            is_lone = len(term.key.lstrip(ANY_NUMBER + "0123456789")) == 1
            return Doubt(0.4 if is_open or is_lone else 0.05, "a number with a unit", is_open)
        letters = term.key.rstrip(ANY_NUMBER + "0123456789")
        has_small_numbers = all(len(form) <= len(letters) + 2 for form in term.written[:5])
        if now == "<id>" and has_small_numbers and self._survey.rows_of(letters) > 2:
            return Doubt(0.4, "a word with a number, or an id", True)
        return Doubt(0.01 if now and TAG.search(now) else 0.3, "may be an id")

    def _keeps_letters(self, term: Term, now: str | None) -> bool:
        return now is None or now.lower().split()[-1] == term.key.strip(ANY_NUMBER)

    def _of_rewritten(self, key: str, now: str) -> Doubt:
        known = self._known
        if not known.is_familiar(key) and not known.reading(key):
            return Doubt(0.2 if len(key) < 5 or "/" in key else 0.05, "the model's guess")
        # What was learnt at other sites is suspect if this one never spells it out.
        if not all(map(self._survey.rows_of, now.split())):
            return Doubt(
                0.15 if known.times_seen(key) < 20 else 0.02, "may mean something else here"
            )
        if known.is_word(key):
            return Doubt(0.08, "also an ordinary word")
        return Doubt(0.01 if known.is_familiar(key) else 0.2, "may mean something else here")

    def _of_unchanged(self, term: Term) -> Doubt:
        known, key = self._known, term.key
        zipf, seen = known.lexicon.frequency(key), known.times_seen(key)
        if key in known.lexicon.rules.trade_words and len(key) > 3:
            return _NONE
        if self._guesser.contraction(key):
            return Doubt(0.5, "may lack an apostrophe", True)
        if len(key) == 2 and seen < WELL_KNOWN and known.is_word(key):
            return Doubt(0.4, "an ordinary word that may be short for another", True)
        if not known.is_word(key):
            if known.is_familiar(key):
                return Doubt(0.1 if seen < 20 else 0.02, "shorthand that is left as it is")
            if known.is_name_like(term.written[0]):
                return Doubt(0.8, "may be a name", True)
            if known.lexicon.is_derived(key) or (known.lexicon.is_word(key) and zipf > _RARE_WORD):
                return Doubt(0.3, "unknown word", len(key) < 5)
            return Doubt(0.8, "unknown word", True)
        if len(key) <= 5 and self._guesser.longer_words(key):
            level = 0.02 if seen > 10 else 0.1 if known.is_familiar(key) else 0.45
            return Doubt(level, "an ordinary word that may be short for another", level > 0.1)
        if known.is_familiar(key):
            return _NONE
        return Doubt(0.15 if zipf < _RARE_WORD else 0.04, "a word that is new to the model")
