"""Firms, by a legal form (`Pty Ltd`) or a line of business (`Engineering`) after their name."""

from collections.abc import Iterator

from maintlex.recognisers import cues
from maintlex.recognisers.evidence import CERTAIN, NEVER, POSSIBLE, Sentence
from maintlex.text.spans import Span

ENDINGS = cues.LEGAL_FORMS | cues.FIRM_ENDINGS.keys()
_CAUTIOUS_ENDINGS = ENDINGS | cues.CAUTIOUS_FIRM_ENDINGS.keys()
LONGEST_FIRM = 4


def find_firms(sentence: Sentence, cautious: bool) -> Iterator[Span]:
    """Yield each firm. When `cautious`, also those that are only possible."""
    known_endings = _CAUTIOUS_ENDINGS if cautious else ENDINGS
    last = -1
    for index, word in enumerate(sentence.words):
        if word.folded not in known_endings or index <= last:
            continue
        last = index
        while sentence.folded(last + 1) in known_endings and _goes_on(sentence, last + 1):
            last += 1
        endings = [ending.folded for ending in sentence.words[index : last + 1]]
        is_legal = not (cues.CLOSING_FORMS if cautious else cues.LEGAL_FORMS).isdisjoint(endings)
        first = _first_word(sentence, index, is_legal, cautious)
        if cautious and not is_legal:
            # A verb before a line of business is no name: `inspected pumps`.
            while first < index and is_verb(sentence, first):
                first += 1
        has_initials = cautious and _follows_initials(sentence, index)
        if has_initials:
            first = min(first, index - 2)
        if first == index and not (is_legal and word.folded not in cues.LEGAL_FORMS):
            continue
        if is_legal:
            evidence = CERTAIN + 3
        else:
            name = sentence.words[index - 1].alone
            if has_initials:
                name = POSSIBLE
            elif cautious:
                # A firm may be called anything, so no word counts much against it.
                words = sentence.words[first:index]
                name = max(max(part.alone, -7 if part.is_work_word else -2.5) for part in words)
            ending = max(cues.CAUTIOUS_FIRM_ENDINGS[ending] for ending in endings) + 1.5 * (
                cautious and len(endings) > 1
            )
            evidence = name + ending + sentence.context(first, last)
        if evidence >= (POSSIBLE if cautious else CERTAIN) and (
            is_legal or cautious or sentence.reads_as_english(first, last)
        ):
            yield Span(*sentence.span(first, last), "firm", evidence)


def _follows_initials(sentence: Sentence, ending: int) -> bool:
    """Tell `J&B Electrical`. `L&R` are sides, and `R&R` is to remove and replace."""
    places = ending - 2, ending - 1
    return (
        all(map(sentence.is_letter, places))
        and not {"l", "r", "i"}.issuperset(map(sentence.folded, places))
        and sentence.gap(ending - 1).strip() == "&"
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
    while first > max(ending - LONGEST_FIRM, 0) and _goes_on(sentence, first):
        word = sentence.words[first - 1]
        links = word.folded in ("and", "of") and first < ending and sentence.joined(first - 1)
        if cautious and is_legal and links and not ends_the_walk(sentence, first - 2):
            first -= 2
            continue
        if ends_the_walk(sentence, first - 1):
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
    for first in range(ending - 1, max(ending - LONGEST_FIRM, -1), -1):
        if not _goes_on(sentence, first + 1) or ends_the_walk(sentence, first):
            return None
        if cues.BEFORE.get(sentence.folded(first - 1), 0) > 0:
            return first
        if not sentence.joined(first) and sentence.words[first].alone > -8:
            return None if first and _goes_on(sentence, first) else first
    return None


def is_verb(sentence: Sentence, index: int) -> bool:
    """Tell whether a word is a past tense or an adverb. `United` and `Allied` take capitals."""
    word = sentence.words[index]
    return word.folded in cues.PAST_TENSES or (
        word.is_ordinary
        and word.folded.endswith(("ed", "ly"))
        and not (word.name_level or sentence.stands_out(index))
        and (word.is_work_word or not word.takes_capitals)
    )


def ends_the_walk(sentence: Sentence, index: int) -> bool:
    word = sentence.folded(index)
    is_cue = cues.BEFORE.get(word, 0) > 0 or word in cues.FUNCTION_WORDS
    return is_cue or not word.replace("'", "").isalpha()
