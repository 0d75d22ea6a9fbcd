"""People: given names, family names, initials and nicknames."""

from collections.abc import Iterator

from maintlex.recognisers import cues
from maintlex.recognisers.evidence import CERTAIN, NEVER, POSSIBLE, Found, Sentence

LONGEST_NAME = 5
_WORTH_A_LOOK = -7.5
_FULL_NAME = 4.0
_TITLE = 11.0
# Alone, these are sides, quantities and words far more often than initials.
_NOT_INITIALS = frozenset("ailrx")


def find_people(sentence: Sentence, cautious: bool) -> Iterator[Found]:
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
        first = _with_initials(sentence, index, done)
        evidence, last = _best_reading(sentence, first, index, cautious)
        if done >= 0 and _is_listed_after(sentence, done, first):
            evidence += 3.5
        if evidence >= threshold and _is_credible(sentence, first, last, evidence, cautious):
            first, done = _widen(sentence, first, last, done, cautious)
            yield Found(*sentence.span(first, done), "person", evidence)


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


def _is_initial(sentence: Sentence, index: int) -> bool:
    letter = sentence.folded(index)
    if len(letter) != 1 or not letter.isalpha():
        return False
    before, after = sentence.gap(index), sentence.gap(index + 1)
    if before in ("/", "&", "\\") and len(sentence.folded(index - 1)) == 1:
        return False
    return after in (".", ". ") or (after in (" ", "") and letter not in _NOT_INITIALS)


def _with_initials(sentence: Sentence, index: int, done: int) -> int:
    first = index
    while first - 1 > max(done, index - 4) and _is_initial(sentence, first - 1):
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
        return evidence > 3.5 or any(word.is_ordinary or word.name_level > 1 for word in words)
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
    words = sentence.words
    while last - first < LONGEST_NAME and (part := _next_part(sentence, last)) is not None:
        if not _goes_on(sentence, first, part, cautious):
            break
        last = part
    if cautious and sentence.joined(last + 1) and _is_initial(sentence, last + 1):
        last += 1
    while first - 1 > done and last - first < LONGEST_NAME and sentence.joined(first):
        previous = words[first - 1]
        is_given = previous.as_given > -5 or previous.folded in cues.MODAL_WORDS
        if previous.folded in cues.PARTICLES or (cautious and is_given and previous.name_level):
            first -= 1
        else:
            break
    return first, last


def _goes_on(sentence: Sentence, first: int, part: int, cautious: bool) -> bool:
    word = sentence.words[part]
    if word.alone == NEVER or word.folded in cues.AFTER or word.folded in cues.LEGAL_FORMS:
        return False
    if not cautious:
        return word.as_family >= 2.5 or (word.name_level > 1 and sentence.stands_out(part))
    if sentence.stands_out(part) or word.as_family > (-5 if word.is_ordinary else -1):
        return True
    # Any word can be a family name, so after a given name only the words of the trade are spared.
    follows_given = (
        part == first + 1 and sentence.words[first].as_given >= sentence.words[first].alone
    )
    return follows_given and not word.is_work_word and not word.folded.endswith(("ed", "ing"))
