"""Firms, by a legal form (`Pty Ltd`) or a line of business (`Engineering`) after their name."""

import re
from collections.abc import Iterator

from maintlex.recognisers import cues
from maintlex.recognisers.evidence import CERTAIN, NEVER, POSSIBLE, Found, Sentence, Word

ENDINGS = cues.LEGAL_FORMS | cues.FIRM_ENDINGS.keys()
_LONGEST = 4
# What follows a make at the start of a text, as in `Argon H14H`.
_MODEL_CODE = re.compile(r"[a-z]{1,2}\d{1,4}[a-z]{0,2}|\d{3,4}[a-z]")


def find_firms(sentence: Sentence, cautious: bool) -> Iterator[Found]:
    """Yield each firm. When `cautious`, also those that are only possible."""
    if cautious:
        yield from _find_unmarked(sentence)
    last = -1
    for index, word in enumerate(sentence.words):
        if word.folded not in ENDINGS or index <= last:
            continue
        last = index
        while sentence.folded(last + 1) in ENDINGS and _goes_on(sentence, last + 1):
            last += 1
        endings = [ending.folded for ending in sentence.words[index : last + 1]]
        is_legal = not (cues.CLOSING_FORMS if cautious else cues.LEGAL_FORMS).isdisjoint(endings)
        first = _first_word(sentence, index, is_legal, cautious)
        if first == index and not (is_legal and word.folded not in cues.LEGAL_FORMS):
            continue
        if is_legal:
            evidence = CERTAIN + 3
        else:
            name = sentence.words[index - 1].alone
            if cautious:
                # A firm may be called anything, so no word counts much against it.
                words = sentence.words[first:index]
                name = max(max(part.alone, -7 if part.is_work_word else -2.5) for part in words)
            ending = max(cues.FIRM_ENDINGS[ending] for ending in endings) + 1.5 * (
                cautious and len(endings) > 1
            )
            evidence = name + ending + sentence.context(first, last)
        if evidence >= (POSSIBLE if cautious else CERTAIN) and (
            is_legal or cautious or sentence.reads_as_english(first, last)
        ):
            yield Found(*sentence.span(first, last), "firm", evidence)


def _find_unmarked(sentence: Sentence) -> Iterator[Found]:
    """Find names made of everyday words, such as `Best Buy`, by their capitals or their role."""
    words = sentence.words
    last = -1
    for index, word in enumerate(words):
        if index <= last or not _is_out_of_trade(word):
            continue
        first = last = index
        if sentence.joined(index) and _is_content(sentence, index - 1):
            first -= 1
        while last - first < _LONGEST and sentence.joined(last + 1):
            if not (_is_out_of_trade(words[last + 1]) or sentence.stands_out(last + 1)):
                break
            last += 1
        if _has_firm_role(sentence, first, last):
            yield Found(*sentence.span(first, last), "firm", POSSIBLE)
        elif any(not part.is_ordinary for part in words[index : last + 1]):
            named = [
                i
                for i in range(index, last + 1)
                if words[i].takes_capitals or not words[i].is_ordinary
            ]
            if len(named) > 1:
                yield Found(*sentence.span(named[0], named[-1]), "firm", POSSIBLE)


def _is_out_of_trade(word: Word) -> bool:
    is_cue = word.folded in cues.AFTER or word.folded in cues.BEFORE
    if word.is_work_word or is_cue or word.folded.endswith(("ed", "ly")):
        return False
    return word.is_ordinary or (word.alone >= 0 and len(word.folded) > 3)


def _is_content(sentence: Sentence, index: int) -> bool:
    word = sentence.words[index]
    return word.alone > NEVER and not _ends_the_walk(sentence, index)


def _has_firm_role(sentence: Sentence, first: int, last: int) -> bool:
    before = sentence.folded(first - 1)
    if not cues.BEFORE_FIRMS.isdisjoint([before, f"{sentence.folded(first - 2)} {before}"]):
        return True
    if sentence.joined(last + 1) and _MODEL_CODE.fullmatch(sentence.folded(last + 1)):
        return first == last < 2 and not sentence.folded(last).endswith("ing")
    opens, closes = not sentence.joined(first), not sentence.joined(last + 1)
    is_a_state = sentence.folded(last).endswith(("ing", "ble"))
    if sentence.folded(last + 1) == "to" and sentence.folded(last + 2) in cues.JOB_VERBS:
        return opens and not is_a_state
    if any(
        ":" in sentence.gap(place) for place in (last + 1, last + 2) if place < len(sentence.words)
    ):
        return False  # The label of a field, as in `Fault Code:`.
    if last > first and all(map(sentence.stands_out, range(first, last + 1))):
        return True
    if is_a_state:
        return False
    has_capitals = any(word.takes_capitals for word in sentence.words[first : last + 1])
    least = 1.5 if (opens and closes) or sentence.folded(first - 1) == "by" else 3
    return (
        last > first
        and has_capitals
        and (opens or closes)
        and sentence.context(first, last) >= least
    )


def _goes_on(sentence: Sentence, index: int) -> bool:
    gap = sentence.gap(index).strip()
    if gap in (",", "."):
        return sentence.folded(index) in cues.LEGAL_FORMS or sentence.folded(index) == "inc"
    return gap == "&" or sentence.joined(index)


def _first_word(sentence: Sentence, ending: int, is_legal: bool, cautious: bool) -> int:
    """Walk back from the ending over the words of the name."""
    introduced = _introduced_at(sentence, ending)
    if introduced is not None and (cautious or is_legal):
        return introduced
    first = ending
    while first > max(ending - _LONGEST, 0) and _goes_on(sentence, first):
        word = sentence.words[first - 1]
        links = word.folded in ("and", "of") and first < ending and sentence.joined(first - 1)
        if cautious and is_legal and links and not _ends_the_walk(sentence, first - 2):
            first -= 2
            continue
        if _ends_the_walk(sentence, first - 1):
            break
        # Words like `Ridge` are seldom a whole name.
        wants_more = cautious and first == ending - 1 and sentence.words[first].is_ordinary
        is_part = word.alone > -2 or word.alone == NEVER or sentence.stands_out(first - 1)
        is_part = is_part or (cautious and not word.is_work_word)
        if not (first == ending or is_part or (wants_more and (is_legal or word.alone > -8))):
            break
        first -= 1
    return first


def _introduced_at(sentence: Sentence, ending: int) -> int | None:
    """Where the name starts, if a word like `by` or the start of the text shows it."""
    for first in range(ending - 1, max(ending - _LONGEST, -1), -1):
        if not _goes_on(sentence, first + 1) or _ends_the_walk(sentence, first):
            return None
        if cues.BEFORE.get(sentence.folded(first - 1), 0) > 0:
            return first
        if not sentence.joined(first) and sentence.words[first].alone > -8:
            return None if first and _goes_on(sentence, first) else first
    return None


def _ends_the_walk(sentence: Sentence, index: int) -> bool:
    word = sentence.folded(index)
    is_cue = cues.BEFORE.get(word, 0) > 0 or word in cues.FUNCTION_WORDS
    return is_cue or not word.replace("'", "").isalpha()
