"""Street addresses: a house number, a name and a kind of street."""

import re
from collections.abc import Iterator

from maintlex.recognisers import cues
from maintlex.recognisers.evidence import CERTAIN, NEVER, POSSIBLE, Found, Sentence

STREET_WORDS = cues.STREET_TYPES | cues.UNSURE_STREET_TYPES
_HOUSE_NUMBER = re.compile(r"\d{1,5}[a-z]?")
_NUMBERED_STREET = re.compile(r"\d{1,3}(?:st|nd|rd|th)|[nsew]")


def find_addresses(sentence: Sentence, cautious: bool) -> Iterator[Found]:
    """Yield each address. When `cautious`, also streets that have no number."""
    for last, word in enumerate(sentence.words):
        if word.folded not in STREET_WORDS:
            continue
        first = last
        while first > last - 3 and _is_street_name(sentence, first - 1):
            first -= 1
        if first == last:
            continue
        evidence = 4.0 if word.folded in cues.STREET_TYPES else 0.0
        if sentence.joined(first) and _HOUSE_NUMBER.fullmatch(sentence.folded(first - 1)):
            # Streets are named after anything, but `2 final drive` is no address.
            name = sentence.words[first:last]
            evidence += 3 + max(-2 if part.is_work_word else max(part.alone, 0) for part in name)
            first -= 1
            if first and sentence.gap(first) in ("/", "-") and sentence.folded(first - 1).isdigit():
                first -= 1
            if word.folded not in cues.STREET_TYPES and sentence.words[last - 1].is_work_word:
                evidence -= 3
        elif cautious:
            first = last - 1
            name_word = sentence.words[first]
            evidence += name_word.alone if name_word.is_work_word else max(name_word.alone, -3)
        else:
            continue
        evidence += 2 * (sentence.folded(first - 1) == "at") + 2 * sentence.stands_out(last)
        if evidence >= (POSSIBLE if cautious else CERTAIN):
            yield Found(*sentence.span(first, last), "address", evidence)


def _is_street_name(sentence: Sentence, index: int) -> bool:
    if index < 0 or not (sentence.joined(index + 1) or len(sentence.folded(index)) == 1):
        return False
    word = sentence.words[index]
    return word.alone > NEVER or _NUMBERED_STREET.fullmatch(word.folded) is not None
