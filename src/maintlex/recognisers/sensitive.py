"""Find people, firms and contact details, whether or not any corpus has seen them."""

import math
import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from maintlex.core.edits import Edit, Mask
from maintlex.recognisers import cues
from maintlex.recognisers.addresses import find_addresses
from maintlex.recognisers.contacts import find_contacts
from maintlex.recognisers.evidence import WORD, Found, Sentence, Word, judge_word
from maintlex.recognisers.firms import find_firms
from maintlex.recognisers.people import find_people
from maintlex.recognisers.unmarked_firms import find_unmarked_firms
from maintlex.recognisers.unmarked_people import find_unmarked_people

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
        self._vocabulary = vocabulary
        self._cautious = cautious
        self._words: dict[str, Word] = {}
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
        return _as_edits(text, found) if found else []

    def word(self, written: str) -> Word:
        """Judge a word by itself."""
        word = self._words.get(written)
        if word is None:
            if len(self._words) >= _CACHE_SIZE:
                self._words.clear()
            word = self._words[written] = judge_word(written, self._vocabulary)
        return word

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


def find_sensitive(
    texts: Sequence[str], vocabulary: frozenset[str] = frozenset(), *, cautious: bool = False
) -> list[list[Edit]]:
    """Return the edits of each text, as `SensitiveFinder` finds them."""
    return list(map(shared_finder(vocabulary, cautious).find, texts))


@lru_cache(maxsize=4)
def shared_finder(vocabulary: frozenset[str], cautious: bool = False) -> SensitiveFinder:
    """A finder whose caches last from one batch to the next."""
    return SensitiveFinder(vocabulary, cautious=cautious)


def _as_edits(text: str, found: Iterable[Found]) -> list[Edit]:
    """Join what overlaps, under the reason of its longest part."""
    joined: list[Found] = []
    for item in sorted(found, key=lambda item: (item.start, -item.end)):
        if joined and item.start < joined[-1].end:
            earlier = joined.pop()
            longest = max(earlier, item, key=lambda part: part.end - part.start)
            end, evidence = max(earlier.end, item.end), max(earlier.evidence, item.evidence)
            item = Found(earlier.start, end, longest.reason, evidence)
        joined.append(item)
    return [
        Edit(start, end, (Mask("sensitive", text[start:end]),), reason, _confidence(evidence))
        for start, end, reason, evidence in joined
    ]


def _confidence(evidence: float) -> float:
    return round(1 / (1 + math.exp(-0.6 * (evidence - 2))), 3)
