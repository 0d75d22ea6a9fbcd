"""Firms named with everyday words, such as `Top Deck`, which only their place gives away."""

import re
from collections.abc import Iterator

from maintlex.recognisers import cues
from maintlex.recognisers.edges import without_plain_edges
from maintlex.recognisers.evidence import NEVER, POSSIBLE, Sentence, Word
from maintlex.recognisers.firms import LONGEST_FIRM, ends_the_walk, is_verb
from maintlex.text.spans import Span

# What follows a make at the start of a text, as in `Argon H14H`.
_MODEL_CODE = re.compile(r"[a-z]{1,2}\d{1,4}[a-z]{0,2}|\d{3,4}[a-z]")
_CUES = cues.AFTER_FIRMS.union(cues.CAUTIOUS_AFTER, cues.CAUTIOUS_BEFORE, cues.DEALING_VERBS)
_OPENERS = frozenset(phrase.split()[0] for phrase in cues.AFTER_FIRMS | cues.SURE_AFTER_FIRMS)
_LEADERS = cues.DEALING_PREPOSITIONS.union(phrase.split()[-1] for phrase in cues.DEALING_VERBS)


def find_unmarked_firms(sentence: Sentence) -> Iterator[Span]:
    """Yield what may be a firm. None of it is certain."""
    yield from _find_out_of_trade(sentence)
    if not (sentence.text.isupper() or sentence.text[1:].islower()):
        yield from _find_capitalised(sentence)
    for index, word in enumerate(sentence.words):
        if word.folded in _LEADERS:
            yield from _find_after(sentence, index)
        if word.folded in _OPENERS:
            yield from _find_before(sentence, index)


def _found(sentence: Sentence, first: int, last: int) -> Span:
    # A name's first word may have its capital at the start of a sentence: `Big Blue Crane`.
    opens = sentence.joined(first) and not sentence.joined(first - 1)
    if opens and sentence.stands_out(first) and _is_capitalised_content(sentence, first - 1):
        first -= 1
    return Span(*sentence.span(first, last), "firm", POSSIBLE)


def _find_capitalised(sentence: Sentence) -> Iterator[Span]:
    """Find words that alone have capitals in their clause: `leak at Iron Ridge again`."""
    written = [match[0] for match in sentence.matches]
    for first in range(1, len(written)):
        if not (written[first].istitle() and written[first - 1].islower()):
            continue
        if not sentence.gap(first).isspace() or cues.BEFORE.get(written[first - 1], 0) < 0:
            continue
        last = first
        while sentence.joined(last + 1) and written[last + 1].istitle():
            last += 1
        words = [word for word in sentence.words[first : last + 1] if word.alone > NEVER]
        # After a verb, a capital is more often a habit of typing: `replace Alternator`.
        is_led = sentence.words[first - 1].alone == NEVER or written[first - 1] in _CUES
        if is_led and last - first < LONGEST_FIRM and any(map(_may_be_proper, words)):
            yield _found(sentence, first, last)


def _may_be_proper(word: Word) -> bool:
    return word.is_ordinary and (word.name_level > 0 or not word.is_work_word)


def _find_after(sentence: Sentence, cue: int) -> Iterator[Span]:
    """Find who is dealt with: `claim with Big Red`, or by capitals alone `borrowed off Apex`."""
    first = cue + 1
    if first == len(sentence.words) or sentence.gap(first).strip() not in ("", ":"):
        return
    is_dealing = sentence.follows(first, cues.DEALING_VERBS) or (
        sentence.folded(cue) in cues.DEALING_PREPOSITIONS
        and sentence.folded(cue - 1) in cues.DEALINGS
    )
    has_article = sentence.folded(first) == "the"
    run = _run(sentence, first + has_article, 1)
    if capitals := [index for index in run if sentence.stands_out(index)]:
        is_unusual = not all(sentence.words[index].is_work_word for index in capitals)
        if capitals[0] == run[0] and (is_unusual or (is_dealing and len(capitals) > 1)):
            yield _found(sentence, run[0], capitals[-1])
    elif is_dealing and len(run) > has_article and _may_be_name(sentence, run):
        yield _found(sentence, run[0], run[-1])


def _find_before(sentence: Sentence, cue: int) -> Iterator[Span]:
    """Find who opens a clause such as `first choice doors attended`."""
    is_sure = sentence.precedes(cue - 1, cues.SURE_AFTER_FIRMS)
    if not (is_sure or sentence.precedes(cue - 1, cues.AFTER_FIRMS)):
        return
    run = _run(sentence, cue - 1, -1)[::-1]
    if not run or sentence.joined(run[0]) or not sentence.gap(cue).strip(".").isspace():
        return
    is_role = sentence.folded(run[-1]) in cues.ROLES
    if _may_be_name(sentence, run) or (is_sure and len(run) > 1 and not is_role):
        yield _found(sentence, run[0], run[-1])


def _run(sentence: Sentence, start: int, step: int) -> list[int]:
    """The words from `start`, forwards or backwards, that could be one name."""
    run: list[int] = []
    for index in range(start, start + step * LONGEST_FIRM, step):
        if not 0 <= index < len(sentence.words):
            break
        word = sentence.words[index]
        if run:
            later = max(index, run[-1])
            if not (sentence.joined(later) or sentence.gap(later) in (".", "&", " & ")):
                break
            is_state = word.folded.endswith("ing") and word.folded not in cues.CAUTIOUS_FIRM_ENDINGS
            if step > 0 and is_state and not sentence.stands_out(index):
                break
        if word.alone == NEVER or word.folded in _CUES or is_verb(sentence, index):
            break
        run.append(index)
    return run


def _may_be_name(sentence: Sentence, run: list[int]) -> bool:
    """One word must be foreign to the trade, or else all must be common in names."""
    words = [sentence.words[index] for index in run]
    if len(words) > 1 and all(word.takes_capitals for word in words):
        return True
    return any(_is_out_of_trade(word) and (word.takes_capitals or len(run) > 1) for word in words)


def _find_out_of_trade(sentence: Sentence) -> Iterator[Span]:
    """Find runs of words that the trade does not use, by their capitals or their place."""
    words = sentence.words
    last = -1
    for index, word in enumerate(words):
        if index <= last or not _is_out_of_trade(word):
            continue
        first = last = index
        if sentence.joined(index) and _is_content(sentence, index - 1):
            first -= 1
        while last - first < LONGEST_FIRM and sentence.joined(last + 1):
            if not (_is_out_of_trade(words[last + 1]) or sentence.stands_out(last + 1)):
                break
            last += 1
        if _has_firm_role(sentence, first, last):
            yield _found(sentence, first, last)
        elif any(not part.is_ordinary for part in words[index : last + 1]):
            named = [
                i
                for i in range(index, last + 1)
                if words[i].takes_capitals or not words[i].is_ordinary
            ]
            if len(named) > 1:
                yield _found(sentence, *without_plain_edges(sentence, named[0], named[-1]))


def _is_out_of_trade(word: Word) -> bool:
    is_cue = word.folded in _CUES
    if word.is_work_word or is_cue or word.folded.endswith(("ed", "ly")):
        return False
    return word.is_ordinary or (word.alone >= 0 and len(word.folded) > 3)


def _is_content(sentence: Sentence, index: int) -> bool:
    word = sentence.words[index]
    return word.alone > NEVER and not (ends_the_walk(sentence, index) or is_verb(sentence, index))


def _is_capitalised_content(sentence: Sentence, index: int) -> bool:
    is_order = sentence.folded(index) in cues.JOB_VERBS or sentence.folded(index) in _CUES
    return sentence.matches[index][0].istitle() and _is_content(sentence, index) and not is_order


def _has_firm_role(sentence: Sentence, first: int, last: int) -> bool:
    if sentence.follows(first, cues.BEFORE_FIRMS):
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
