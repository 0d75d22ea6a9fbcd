"""People: given names, family names, initials and nicknames."""

from collections.abc import Iterator

from maintlex.recognisers import cues
from maintlex.recognisers.edges import with_disguised_parts, without_plain_edges
from maintlex.recognisers.evidence import (
    CERTAIN,
    NEVER,
    POSSIBLE,
    SLIP,
    Sentence,
    judge_word,
)
from maintlex.text.spans import Span

LONGEST_NAME = 5
_WORTH_A_LOOK = -7.5
_FULL_NAME = 4.0
_TITLE = 11.0
# Alone, these are sides, quantities and words far more often than initials.
_NOT_INITIALS = frozenset("ailrx")


def find_people(sentence: Sentence, cautious: bool) -> Iterator[Span]:
    """Yield each name. When `cautious`, also those that are only possible."""
    threshold = POSSIBLE if cautious else CERTAIN
    done = -1
    for index, word in enumerate(sentence.words):
        if index <= done:
            continue
        if word.alone < _WORTH_A_LOOK and not (index and _is_introduced(sentence, index)):
            continue
        if word.alone == NEVER or _is_a_thing(sentence, index):
            continue
        if word.folded in cues.BEFORE and not (index and _is_introduced(sentence, index)):
            continue
        first = _with_initials(sentence, index, done, cautious and not word.is_ordinary)
        evidence, last = _best_reading(sentence, first, index, cautious)
        if done >= 0 and _is_listed_after(sentence, done, first):
            may_be_nickname = not word.is_ordinary or word.takes_capitals
            evidence += 5 if cautious and may_be_nickname and not word.is_work_word else 3.5
        if evidence >= threshold and _is_credible(sentence, first, last, evidence, cautious):
            first, done = _widen(sentence, first, last, done, cautious)
            last = done
            if cautious:
                if _is_broken_word(sentence, first, last):
                    continue
                if sentence.folded(first - 1) not in cues.TITLES:
                    first, last = without_plain_edges(sentence, first, last)
                first, last = with_disguised_parts(sentence, first, last)
            yield Span(*sentence.span(first, last), "person", evidence)


def _is_broken_word(sentence: Sentence, first: int, last: int) -> bool:
    """Tell `v alve`, which a line end once cut. Its odd half is still an unknown word."""
    halves = sentence.words[first : last + 1]
    if len(halves) != 2 or sentence.gap(last) != " " or any(w.name_level > 1 for w in halves):
        return False
    whole = judge_word(halves[0].folded + halves[1].folded, ())
    return whole.is_ordinary and not whole.name_level and not all(w.is_ordinary for w in halves)


def _is_introduced(sentence: Sentence, index: int) -> bool:
    previous = sentence.words[index - 1].folded
    return previous in cues.TITLES or (len(previous) == 1 and _is_initial(sentence, index - 1))


def _is_a_thing(sentence: Sentence, index: int) -> bool:
    word = sentence.folded(index)
    return (
        word in cues.TITLES
        or word in cues.UNSURE_TITLES
        or f"{word} {sentence.folded(index + 1)}" in cues.NOT_NAMES
        or f"{sentence.folded(index - 1)} {word}" in cues.NOT_NAMES
    )


def _is_initial(sentence: Sentence, index: int, any_letter: bool = False) -> bool:
    letter = sentence.folded(index)
    if len(letter) != 1 or not letter.isalpha():
        return False
    before, after = sentence.gap(index), sentence.gap(index + 1)
    if before in ("/", "&", "\\") and len(sentence.folded(index - 1)) == 1:
        return False
    if any_letter:
        return not after.startswith(("/", "&", "\\")) or len(sentence.folded(index + 1)) != 1
    return after in (".", ". ") or (after in (" ", "") and letter not in _NOT_INITIALS)


def _with_initials(sentence: Sentence, index: int, done: int, any_letter: bool) -> int:
    first = index
    while (
        first - 1 > max(done, index - 4)
        and sentence.gap(first) in (" ", ".", ". ")
        and _is_initial(sentence, first - 1, any_letter and first == index)
    ):
        first -= 1
    return first


def _next_part(sentence: Sentence, last: int) -> int | None:
    """The word that would go on with a name, past a middle initial or `van der`."""
    if not sentence.joined(last + 1):
        return None
    index = last + 1
    while index < min(last + 3, len(sentence.words) - 1) and (
        _is_initial(sentence, index)
        or (sentence.folded(index) in cues.PARTICLES and sentence.joined(index + 1))
    ):
        index += 1
    return index if index > last + 1 and sentence.words[index].alone > -5 else last + 1


def _best_reading(sentence: Sentence, first: int, index: int, cautious: bool) -> tuple[float, int]:
    """Weigh the word as a name by itself and as the start of a full name."""
    word = sentence.words[index]
    alone = word.alone
    if first < index:
        dotted = sentence.gap(index).startswith(".")
        alone = max(alone, word.as_family + (3.5 if dotted else 1.5))
        if cautious and not (word.is_work_word and word.name_level < 2):
            alone = max(alone, 0 if dotted and sentence.gap(first)[-1:] in ("", " ") else -3.5)
    elif (
        cautious
        and sentence.joined(index + 1)
        and _is_initial(sentence, index + 1, not word.is_ordinary)
    ):
        alone = max(alone, word.as_given + 2)
    readings = [(alone + sentence.context(first, index), index)]
    second = _next_part(sentence, index)
    if second is not None and not _is_a_thing(sentence, second):
        other = sentence.words[second]
        pair = max(word.as_given + other.as_family, word.as_family + other.as_given - 3) / 2
        if min(word.alone, other.alone) > (-8.5 if cautious else -5):
            readings.append((pair + _FULL_NAME + sentence.context(first, second), second))
    evidence, last = max(readings)
    if sentence.folded(first - 1) in cues.TITLES and len(sentence.gap(first)) <= 3:
        evidence += _TITLE
    return evidence, last


def _is_listed_after(sentence: Sentence, done: int, first: int) -> bool:
    if first == done + 1:
        return sentence.gap(first).strip() in (",", "&", "/", "+")
    return first == done + 2 and sentence.folded(done + 1) in ("and", "or")


def _is_credible(
    sentence: Sentence, first: int, last: int, evidence: float, cautious: bool
) -> bool:
    words = [word for word in sentence.words[first : last + 1] if word.alone > NEVER]
    if sentence.folded(first - 1) in cues.TITLES:
        return True
    if cautious:
        # An unknown word with nothing else against it may be a typing slip, for an engine to mend.
        return (
            evidence > 2.5
            or len(words) <= last - first
            or any(
                word.is_ordinary
                or word.name_level > 1
                or (word.alone >= SLIP and len(word.folded) > 4)
                for word in words
            )
        )
    if len(words) == 1 and words[0].is_ordinary and evidence < CERTAIN + 0.5:
        return False
    is_listed = any(word.name_level > 1 for word in words)
    if not is_listed and (any(word.is_ordinary for word in words) or len(words[-1].folded) < 4):
        return False
    strong = sum(word.name_level > 1 and word.alone >= 4 for word in words)
    if sentence.context(first, last) < 3 and (
        words[0].as_given < 4 or min(word.alone for word in words) < 0
    ):
        return strong > 1
    return strong > 1 or sentence.reads_as_english(first, last)


def _widen(sentence: Sentence, first: int, last: int, done: int, cautious: bool) -> tuple[int, int]:
    """Take in the rest of a name that has been found."""
    while last - first < LONGEST_NAME and (part := _next_part(sentence, last)) is not None:
        if not _goes_on(sentence, first, part, cautious):
            break
        last = part
    while (
        first - 1 > done and last - first < LONGEST_NAME and _goes_back(sentence, first, cautious)
    ):
        first -= 1
    if cautious:
        if first == last and _is_reversed(sentence, first, last + 1):
            last += 1
        elif first == last and first - 1 > done and _is_reversed(sentence, first - 1, last):
            first -= 1
        # Beside what is surely a name, even `A` and `R` are initials.
        is_sure = any(
            word.alone >= 1 or not word.is_ordinary for word in sentence.words[first : last + 1]
        )
        if sentence.joined(last + 1) and _is_initial(sentence, last + 1, is_sure):
            last += 1
        elif first - 1 > done and sentence.joined(first):
            first -= _is_initial(sentence, first - 1, is_sure)
    return first, last


def _is_reversed(sentence: Sentence, family: int, given: int) -> bool:
    """Tell whether two words read as `Glass, Ethel` does."""
    if family < 0 or given >= len(sentence.words) or sentence.gap(given) not in (",", ", "):
        return False
    opens_clause = not sentence.joined(family) or sentence.words[family - 1].alone == NEVER
    return (
        (opens_clause or sentence.folded(family - 1) in cues.BEFORE)
        and (sentence.words[family].as_family > -6 or not sentence.words[family].is_work_word)
        and sentence.words[given].as_given > -5
    )


def _goes_back(sentence: Sentence, first: int, cautious: bool) -> bool:
    word = sentence.words[first - 1]
    if not sentence.joined(first) or word.folded in cues.BEFORE or word.folded in cues.TITLES:
        return False
    if word.folded in cues.PARTICLES:
        return True
    return cautious and (word.as_given > -5 or word.folded in cues.MODAL_WORDS)


def _goes_on(sentence: Sentence, first: int, part: int, cautious: bool) -> bool:
    word = sentence.words[part]
    if word.alone == NEVER or word.folded in cues.AFTER or word.folded in cues.LEGAL_FORMS:
        return False
    if not cautious:
        return word.as_family >= 2.5 or (word.name_level > 1 and sentence.stands_out(part))
    if sentence.stands_out(part) or word.as_family > (-5 if word.is_ordinary else -1):
        return True
    # Many everyday words can be part of a name, so next to one they go too.
    is_verb = word.folded.endswith(("ed", "ing")) and word.name_level == 0
    return part - first < 3 and word.takes_capitals and not (word.is_work_word or is_verb)
