"""Firms, by a legal form (`Pty Ltd`) or a line of business (`Engineering`) after their name."""

from collections.abc import Iterator

from maintlex.recognisers import cues
from maintlex.recognisers.evidence import CERTAIN, NEVER, POSSIBLE, SLIP, Found, Sentence

ENDINGS = cues.LEGAL_FORMS | cues.FIRM_ENDINGS.keys()
_LONGEST = 4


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
    for first, word in enumerate(words):
        if (
            first <= last
            or word.is_work_word
            or word.alone == NEVER
            or (not word.is_ordinary and word.alone < SLIP)
        ):
            continue
        last = first
        while (
            last - first < _LONGEST
            and sentence.joined(last + 1)
            and (not words[last + 1].is_work_word or sentence.stands_out(last + 1))
        ):
            last += 1
        start = first
        if sentence.joined(first) and words[first - 1].alone > NEVER:
            start -= sentence.folded(first - 1) not in cues.BEFORE
        before = sentence.folded(start - 1)
        is_given_work = sentence.folded(last + 1) == "to" and (
            sentence.folded(last + 2) in cues.JOB_VERBS and not sentence.joined(start)
        )
        has_capitals = last > start and all(map(sentence.stands_out, range(start, last + 1)))
        if (
            {before, f"{sentence.folded(start - 2)} {before}"} & cues.BEFORE_FIRMS
            or (is_given_work and not words[last].folded.endswith(("ed", "le", "ing")))
            or has_capitals
        ):
            yield Found(*sentence.span(start, last), "firm", POSSIBLE)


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
