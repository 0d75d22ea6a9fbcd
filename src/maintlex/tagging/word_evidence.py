"""How like a name a word is by itself, roughly as log odds.

The weights of stored models read these numbers, so they never change.
"""

import re
import tomllib
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from maintlex.tagging.word_model import NAME_DATA, Usage, load_word_model
from maintlex.text.language import FORMAT_1, load_language
from maintlex.text.tokens import fold

SLIP = 0.5  # Below this, an unknown word is more likely mistyped than a name.
NEVER = -20.0

JARGON = frozenset((NAME_DATA / "jargon.txt").read_text(encoding="utf-8").split())

_CONTRACTION = re.compile(r"(?<=..)(?:'(?:s|ll|d|ve|re)|n't)$")
_LISTS = tomllib.loads((NAME_DATA / "word_lists.toml").read_text(encoding="utf-8"))
_ENGLISH = load_language("en", FORMAT_1)
_FUNCTION_WORDS = frozenset(_LISTS["function_words"].split())
_CONTRACTIONS = frozenset(_LISTS["contractions"].split())
_WORK_NAMES = frozenset(_LISTS["work_names"].split())
_WORK_WORDS = frozenset(_LISTS["work_words"].split()).union(
    _LISTS["short_forms"].split(), _ENGLISH.trade_words, _ENGLISH.abbreviations
)


class Word(NamedTuple):
    """What is known of a word before its context is read."""

    folded: str
    alone: float
    as_given: float
    as_family: float
    is_ordinary: bool
    """It is a word of the language or the trade, whatever else it may be."""
    is_work_word: bool
    name_level: int
    ending: int
    """How many characters at its end are a contraction, such as `'s`."""


def judge_word(written: str, vocabulary: Container[str] = ()) -> Word:
    folded = fold(written)
    stem = _CONTRACTION.sub("", folded) if "'" in folded else folded
    ending = len(folded) - len(stem)
    letters = stem.replace("'", "")
    is_plain = written.replace("’", "").isascii()
    is_function_word = is_plain and (stem in _FUNCTION_WORDS or folded in _CONTRACTIONS)
    if is_function_word or len(letters) < 2 or not letters.isalpha():
        return Word(stem, NEVER, NEVER, NEVER, True, True, 0, ending)
    usage = load_word_model().usage(letters)
    if is_plain:
        at_work = stem in _WORK_WORDS or stem in vocabulary
    else:
        # With its accent, `Chassé` is not the English word that it folds to.
        at_work = written.lower() in vocabulary
        usage = usage._replace(ordinary=0) if usage else None
    if usage is None:
        alone = -8.0 if at_work else _unknown_evidence(stem)
        return Word(stem, alone, alone, alone, at_work, at_work, 0, ending)
    judge = _dictionary_evidence if usage.ordinary else _proper_evidence
    alone = judge(stem, usage, at_work)
    role_cost = (3, 1.5, 0, 0)
    # `Seal` and `key` are in lists of given names, but a work order hardly ever means them so.
    is_thing = at_work and alone < -2
    return Word(
        stem,
        alone,
        alone - role_cost[usage.given] - 2 * is_thing,
        alone - role_cost[usage.family],
        at_work or usage.ordinary > 1,
        at_work,
        max(usage.given, usage.family),
        ending,
    )


judge_alone = lru_cache(1 << 14)(judge_word)
"""With no vocabulary, a word is judged alike for everyone who asks."""


def _unknown_evidence(word: str) -> float:
    if len(word) <= 3 or len(word) > 24:
        return -1.5
    if word.startswith(("o'", "d'", "mc")):
        return 3.5
    return 1 + min(max(0.7 * load_word_model().spelling_odds(word), -3), 2.5)


def _proper_evidence(word: str, usage: Usage, at_work: bool) -> float:
    evidence = max((2, 2.5, 5, 6.5)[usage.given], (2, 2.5, 4, 4.5)[usage.family])
    if usage.capital < 1.5:
        evidence -= 1.5
    evidence -= {2: 4, 3: 2.5}.get(len(word), 0)
    if at_work and word in _WORK_WORDS:
        return min(evidence - 5, -3)
    if at_work:
        # A corpus may have left a name unmasked, so its vocabulary cannot clear a plain one.
        evidence -= 2 if evidence >= 6 else 5
    return evidence


def _dictionary_evidence(word: str, usage: Usage, at_work: bool) -> float:
    level = max(usage.given, usage.family)
    if word in _WORK_NAMES:
        return -1.5
    if word in _WORK_WORDS or (at_work and usage.capital < 1.5):
        return (-10, -8, -4.5, -3)[level]
    rarity = (0, 3.5, 2.5, 0)[usage.ordinary] if level < 3 else 0
    if rarity and not at_work and load_word_model().spelling_odds(word) > 0:
        rarity += 1.5
    return (-6.5, -4, -1.5, 1)[level] + rarity + 1.7 * max(usage.capital, -0.5) - 2 * at_work
