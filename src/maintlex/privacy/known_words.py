"""Which words are safe to show. Whatever is not known to be safe is not."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from maintlex.core.edits import MASK_KINDS
from maintlex.normalise.engine import Engine
from maintlex.normalise.glossary import Glossary
from maintlex.normalise.glossary.files import BUILT_IN
from maintlex.tagging.word_evidence import JARGON, Word, judge_word
from maintlex.tagging.word_model import load_word_model
from maintlex.text.language import load_language
from maintlex.text.tokens import WORD

_CACHE_SIZE = 200_000
_ENGLISH = load_language("en")
_ENDINGS = (("s", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ation", "e"))
# A unit or a quantity, such as `MΩ`, `µm` and `ΔP`.
_SYMBOL = re.compile(r"[a-z]?[Ω\u2126]|[ΔµμØ][a-z]?", re.I)
_PARTICLES = ("out", "up", "off", "back", "and", "not")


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

    def __contains__(self, written: str) -> bool:
        return self._verdict(written)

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
