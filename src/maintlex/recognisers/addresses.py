"""Street addresses: a house number, a name and a kind of street."""

import re
from collections.abc import Iterator

from maintlex.recognisers import cues
from maintlex.recognisers.evidence import CERTAIN, NEVER, POSSIBLE, Sentence
from maintlex.text.spans import Span

STREET_WORDS = cues.STREET_TYPES | cues.UNSURE_STREET_TYPES | cues.RARE_STREET_TYPES
_HOUSE_NUMBER = re.compile(r"\d{1,5}[a-z]?")
_NUMBERED_STREET = re.compile(r"\d{1,3}(?:st|nd|rd|th)|[nsew]")


def find_addresses(sentence: Sentence, cautious: bool) -> Iterator[Span]:
    """Yield each address. When `cautious`, also streets that have no number."""
    for last, word in enumerate(sentence.words):
        if word.folded not in STREET_WORDS:
            continue
        first = last
        while first > last - 3 and _is_street_name(sentence, first - 1):
            first -= 1
        if first == last and cautious and _is_the_street(sentence, last):
            first -= 1
        if first == last:
            continue
        if sentence.joined(first) and _HOUSE_NUMBER.fullmatch(sentence.folded(first - 1)):
            evidence = _weigh_numbered(sentence, first, last)
            if cautious and _may_be_address(sentence, first, last):
                evidence = max(evidence, POSSIBLE)
            first -= 1
            if first and sentence.gap(first) in ("/", "-") and sentence.folded(first - 1).isdigit():
                first -= 1
        elif cautious and word.folded not in cues.RARE_STREET_TYPES:
            first = last - 1
            name = sentence.words[first]
            evidence = name.alone if name.is_work_word else max(name.alone, -3)
            evidence += 4 * (word.folded in cues.STREET_TYPES)
            if word.folded in cues.PLAIN_STREET_TYPES and _has_capitals(sentence, first, last):
                evidence = max(evidence, POSSIBLE)
        else:
            continue
        evidence += 2 * (sentence.folded(first - 1) == "at") + 2 * sentence.stands_out(last)
        if evidence >= (POSSIBLE if cautious else CERTAIN):
            yield Span(*sentence.span(first, last), "address", evidence)


def _weigh_numbered(sentence: Sentence, first: int, last: int) -> float:
    """Streets are named after anything, but `2 final drive` is no address."""
    names = sentence.words[first:last]
    name = max(-2 if word.is_work_word else max(word.alone, 0) for word in names)
    kind = sentence.folded(last)
    if kind in cues.STREET_TYPES:
        return name + 7
    if name < 0:
        return max(word.alone for word in names) + 2
    return name + 3 if kind in cues.UNSURE_STREET_TYPES else min(name, 1)


def _may_be_address(sentence: Sentence, first: int, last: int) -> bool:
    """Tell `204 Rock Alley` or `at 8 Tower Drive`, whose words are all of the trade."""
    kind = sentence.folded(last)
    if kind in cues.PLAIN_STREET_TYPES or sentence.follows(first - 1, cues.BEFORE_ADDRESSES):
        return True
    if kind in cues.UNSURE_STREET_TYPES and sentence.folded(first - 2) == "at":
        return True
    names = sentence.words[first:last]
    are_names = all(word.name_level > 1 and len(word.folded) > 2 for word in names)
    return are_names and len(sentence.folded(first - 1)) > 2


def _is_the_street(sentence: Sentence, last: int) -> bool:
    """Tell `4 The Crescent`."""
    is_named = sentence.folded(last) in cues.STREET_TYPES and sentence.folded(last - 1) == "the"
    return is_named and sentence.folded(last - 2).isdigit()


def _has_capitals(sentence: Sentence, first: int, last: int) -> bool:
    return sentence.matches[first][0].istitle() and sentence.stands_out(last)


def _is_street_name(sentence: Sentence, index: int) -> bool:
    if index < 0 or not (sentence.joined(index + 1) or len(sentence.folded(index)) == 1):
        return False
    word = sentence.words[index]
    return word.alone > NEVER or _NUMBERED_STREET.fullmatch(word.folded) is not None
