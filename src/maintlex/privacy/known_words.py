"""Which words are safe to show. Whatever is not known to be safe is not."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from string import ascii_lowercase

from maintlex.core.edits import MASK_KINDS
from maintlex.normalise.engine import Engine
from maintlex.normalise.glossary import Glossary
from maintlex.normalise.glossary.files import BUILT_IN
from maintlex.tagging.name_words import TITLES
from maintlex.tagging.word_evidence import JARGON, SLIP, Word, judge_word
from maintlex.tagging.word_model import load_word_model
from maintlex.text.language import load_language
from maintlex.text.tokens import WORD

_CACHE_SIZE = 200_000
_ENGLISH = load_language("en")
_ENDINGS = (("s", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ation", "e"))
# A unit or a quantity, such as `MΩ`, `µm` and `ΔP`.
_SYMBOL = re.compile(r"[a-z]?[Ω\u2126]|[ΔµμØ][a-z]?", re.I)
_PARTICLES = ("out", "up", "off", "back", "and", "not")
_PREFIXES = ("re", "de", "un", "non", "anti")
_SUFFIXES = ("d", "g", "ed", "ing", "able", "less")
_VOWEL = re.compile("[aeiouy]")
_LONGEST_INITIALS, _LONGEST = 3, 30
_GOOD_PROOF, _WEAK_PROOF = 0.06, 0.004
_NAME_LIKE, _WORD_LIKE = 1.5, -2.0


@cache
def trade_words() -> frozenset[str]:
    """Shop talk and the built-in glossaries' words, less any that could be a name or initials."""
    entries = Glossary.load(sorted(BUILT_IN.glob("*.csv"))).entries
    written = " ".join(f"{entry.term} {entry.expansion}" for entry in entries)
    words = (judge_word(word) for word in set(WORD.findall(written)) if word.isalpha())
    return JARGON.union(
        (word.folded for word in words if len(word.folded) > 2 and word.name_level < 2),
        _ENGLISH.trade_words,
    )


class SeenWords:
    """The engine's vocabulary, with the slips and short forms that its corpus held."""

    def __init__(self, engine: Engine, more: frozenset[str]) -> None:
        self._engine = engine
        self._words = more.union(engine.vocabulary, trade_words())

    def __contains__(self, word: object) -> bool:
        if word in self._words or not isinstance(word, str):
            return word in self._words
        usage = load_word_model().usage(word)
        if usage and (usage.ordinary or max(usage.given, usage.family) > 1):
            return False  # The corpus may have seen it as a name.
        return self._engine.has_seen(word) or self._engine.has_seen(word.upper())


class KnownWords:
    """The words of a dictionary, of the trade, and of the engine's corrected corpus."""

    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._vocabulary = frozenset([*vocabulary, *trade_words(), *MASK_KINDS])
        self._verdict = lru_cache(_CACHE_SIZE)(self._is_known)
        self.tolerance = lru_cache(_CACHE_SIZE)(self._tolerance)

    def __contains__(self, written: str) -> bool:
        return self._verdict(written)

    def _tolerance(self, written: str) -> float:
        """An unknown word is shown where its chance of being a name is below this.

        The model can miss a name in an odd place, so the word's own shape must clear it too.
        """
        word = judge_word(written)
        folded, is_listed = word.folded, word.name_level or word.folded in TITLES
        if is_listed or not (written.isascii() and written.isalpha()) or len(folded) > _LONGEST:
            return 0.0
        if len(folded) <= _LONGEST_INITIALS:
            return _WEAK_PROOF
        if word.alone >= _NAME_LIKE:
            return 0.0
        cuts = [(folded[:at], folded[at:]) for at in range(len(folded) + 1)]
        if not _VOWEL.search(folded, 1) or not self._vocabulary.isdisjoint(_repairs(cuts)):
            return _GOOD_PROOF
        if any(self._is_derived(*cut) for cut in cuts):
            return _GOOD_PROOF
        # Firms also join two words, as in `Coldline`.
        is_joined = any(self._is_work_word(a) and self._is_work_word(b) for a, b in cuts)
        is_acronym = len(folded) == _LONGEST_INITIALS + 1 and word.alone < SLIP
        return _WEAK_PROOF if is_joined or is_acronym or word.alone <= _WORD_LIKE else 0.0

    def _is_derived(self, start: str, end: str) -> bool:
        if start in _PREFIXES:
            return any(self._is_work_word(end[: len(end) - lost]) for lost in range(3))
        return end in _SUFFIXES and any(map(self._is_work_word, (start, f"{start}e")))

    def _is_work_word(self, part: str) -> bool:
        return len(part) > 2 and part in self._vocabulary and judge_word(part).alone < -2

    def _is_known(self, written: str) -> bool:
        if _SYMBOL.fullmatch(written):
            return True
        word = judge_word(written, self._vocabulary)
        if len(word.folded) == 1:
            # One Chinese character can be a whole family name.
            return word.folded.isalpha() and ord(word.folded) < 0x400
        if not word.folded.replace("'", "").isalpha():
            return False
        if word.is_ordinary:
            # A corpus may have left a name unmasked.
            return word.alone < 3
        return word.name_level < 2 and self._is_rare_word(word)

    def _is_rare_word(self, word: Word) -> bool:
        model, folded = load_word_model(), word.folded
        usage, odds = model.usage(folded), model.spelling_odds(folded)
        if usage is not None:
            return usage.ordinary > 0 and usage.capital < 1 and odds < 0
        stems = [folded, *(folded[len(p) :] for p in _ENGLISH.prefixes if folded.startswith(p))]
        stems += [
            stem.removesuffix(ending) + lost
            for stem in stems
            for ending, lost in _ENDINGS
            if stem.endswith(ending)
        ]
        stems += [folded.removesuffix(end) for end in _PARTICLES if folded.endswith(end)]
        derived = (judge_word(stem, self._vocabulary) for stem in stems[1:] if len(stem) > 3)
        return odds < -1 and any(stem.is_ordinary and stem.name_level < 2 for stem in derived)


def _repairs(cuts: list[tuple[str, str]]) -> Iterator[str]:
    """What a word would be without one slip. A short word is one letter from too many others."""
    for start, end in cuts[1:]:
        yield start + end[1:2] + end[:1] + end[2:]
        yield from (start + vowel + end for vowel in "aeiou")
        if len(start + end) > _LONGEST_INITIALS + 2:
            yield start + end[1:]
            yield from (start + new + end[lost:] for new in ascii_lowercase for lost in (0, 1))
