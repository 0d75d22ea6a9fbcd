"""Find people, firms and contact details, whether or not any corpus has seen them."""

import math
import re
from collections.abc import Container
from functools import lru_cache, partial

from maintlex.core.edits import Edit
from maintlex.recognisers import cues
from maintlex.recognisers.addresses import find_addresses
from maintlex.recognisers.evidence import Sentence, judge_word
from maintlex.recognisers.firms import find_firms
from maintlex.recognisers.people import find_people
from maintlex.recognisers.unmarked_firms import find_unmarked_firms
from maintlex.recognisers.unmarked_people import find_unmarked_people
from maintlex.text.contacts import find_contacts
from maintlex.text.spans import Span, join_overlaps, masking
from maintlex.text.tokens import WORD

_CACHE_SIZE = 50_000
_DIGIT = re.compile("[0-9]")
_ANCHORS = cues.TITLES | cues.LEGAL_FORMS | cues.STREET_TYPES
_CAUTIOUS_ANCHORS = _ANCHORS.union(
    cues.UNSURE_TITLES,
    cues.CLOSING_FORMS,
    cues.UNSURE_STREET_TYPES,
    ("know", "initials", "quote", "invoice", "rep"),
    (cue for cue, weight in (cues.BEFORE | cues.AFTER).items() if weight > 3 and " " not in cue),
)


class SensitiveFinder:
    """Finds names and contact details in texts.

    `vocabulary` holds the lower-case words of the trade, which then count as words first and as
    names second. By default only what is nearly certain is found. A `cautious` finder also takes
    whatever may well be a name.
    """

    def __init__(self, vocabulary: Container[str] = frozenset(), *, cautious: bool = False) -> None:
        self._cautious = cautious
        self.word = lru_cache(_CACHE_SIZE)(partial(judge_word, vocabulary=vocabulary))
        self._quiet_tokens: set[str] = set()

    def find(self, text: str) -> list[Edit]:
        """Return ordered edits that do not overlap, each with one `sensitive` mask."""
        found = find_contacts(text, self._cautious)
        tokens = text.split()
        if not self._quiet_tokens.issuperset(tokens) and not all(map(self._is_quiet, tokens)):
            matches = list(WORD.finditer(text))
            words = [self.word(match[0]) for match in matches]
            sentence = Sentence(text, matches, words, self._cautious)
            found += find_addresses(sentence, self._cautious)
            found += find_people(sentence, self._cautious)
            found += find_firms(sentence, self._cautious)
            if self._cautious:
                found += find_unmarked_people(sentence)
                found += find_unmarked_firms(sentence)
        return [_as_edit(text, span) for span in join_overlaps(found)] if found else []

    def is_name_like(self, written: str) -> bool:
        """Tell whether a word is so like a name that "correcting" it could destroy one."""
        word = self.word(written)
        return not word.is_ordinary and word.alone >= 1.5

    def _is_quiet(self, token: str) -> bool:
        """Tell whether a token gives no reason to read its text. Most texts hold only such."""
        if token in self._quiet_tokens:
            return True
        for written in [token] if token.isalpha() else WORD.findall(token):
            if len(written) > 1 and _DIGIT.search(written):
                continue  # Codes are countless, and none is a name.
            word = self.word(written)
            if self._cautious:
                if (
                    word.alone > -4
                    or not word.is_work_word
                    or (len(written) == 1 and token[1:2] in (".", "&"))
                    or word.folded in _CAUTIOUS_ANCHORS
                ):
                    return False
            elif word.folded in _ANCHORS or word.alone > 0 or word.as_given > -2:
                return False
        if len(self._quiet_tokens) >= _CACHE_SIZE:
            self._quiet_tokens.clear()
        self._quiet_tokens.add(token)
        return True


def _as_edit(text: str, found: Span) -> Edit:
    return masking(text, Span(*found[:2], "sensitive", _confidence(found.score), found.kind))


def _confidence(evidence: float) -> float:
    return round(1 / (1 + math.exp(-0.6 * (evidence - 2))), 3)
