"""People whose names are everyday words, such as `Tiny`, which only their place gives away."""

from collections.abc import Iterator

from maintlex.recognisers import cues
from maintlex.recognisers.edges import IN_ACCOUNT
from maintlex.recognisers.evidence import NEVER, POSSIBLE, Sentence, Word
from maintlex.text.spans import Span

_LEADERS = cues.TITLES.union(
    cues.UNSURE_TITLES, ["let"], (phrase.split()[-1] for phrase in cues.BEFORE_INITIALS)
)
_FOLLOWERS = cues.DEEDS.union(phrase.split()[0] for phrase in cues.AFTER_SPEAKERS)
_GIVEN_NAME = -2.5


def find_unmarked_people(sentence: Sentence) -> Iterator[Span]:
    """Yield what may be a person. None of it is certain."""
    for index, word in enumerate(sentence.words):
        if word.folded in _LEADERS and _is_named_by_cue(sentence, index + 1):
            yield _found(sentence, index + 1, index + 1)
        if word.folded in _FOLLOWERS and sentence.joined(index) and _acts(sentence, index - 1):
            has_initial = sentence.joined(index - 1) and sentence.is_letter(index - 2)
            yield _found(sentence, index - 1 - has_initial, index - 1)
        if word.name_level > 1 and word.as_given >= _GIVEN_NAME:
            if _is_account(sentence, index):
                yield _found(sentence, index, index + 1)
            elif _is_given_name(sentence, index):
                yield _found(sentence, index, index)


def _found(sentence: Sentence, first: int, last: int) -> Span:
    return Span(*sentence.span(first, last), "person", POSSIBLE)


def _may_be_somebody(word: Word) -> bool:
    is_role = word.folded in cues.ROLES or word.folded in cues.CAUTIOUS_BEFORE
    return word.alone > NEVER and not is_role and (word.name_level > 0 or not word.is_work_word)


def _is_named_by_cue(sentence: Sentence, index: int) -> bool:
    """Tell the name in `let glass know`, `Ms Hall`, `ms may` and `checked by PM`."""
    if index == len(sentence.words):
        return False
    word, cue, gap = sentence.words[index], sentence.folded(index - 1), sentence.gap(index).strip()
    if cue == "let":
        return sentence.folded(index + 1) == "know" and _may_be_somebody(word)
    if cue in cues.TITLES or cue in cues.UNSURE_TITLES:
        # `MR to be raised` is a material request, and `500 ms may do` a time.
        if gap not in ("", ".") or word.folded == "to" or sentence.folded(index - 2).isdigit():
            return False
        if sentence.matches[index - 1][0].istitle() and sentence.matches[index][0].istitle():
            return True
        return word.name_level > 0 or word.folded in cues.FUNCTION_NAMES | cues.MODAL_WORDS
    return (
        word.alone > NEVER
        and len(word.folded) == 2
        and gap in ("", ":", "-")
        and not sentence.joined(index + 1)
        and sentence.follows(index, cues.BEFORE_INITIALS)
    )


def _acts(sentence: Sentence, index: int) -> bool:
    """Tell whether a word does what only people do: `lefty says`, `jack replaced the belt`."""
    word = sentence.words[index]
    if not _may_be_somebody(word) or word.folded.endswith(("ed", "ly")):
        return False
    if sentence.joined(index) and not _may_lead_subject(sentence.words[index - 1]):
        return False
    if sentence.precedes(index, cues.AFTER_SPEAKERS):
        return True
    if sentence.folded(index + 1) not in cues.DEEDS or not sentence.joined(index + 2):
        return False
    thing = sentence.words[index + 2]
    if word.folded in cues.WORK_NAMES or (word.name_level and not word.is_work_word):
        return thing.folded in cues.OBJECTS or thing.alone > NEVER
    # `Hose has a leak` and `seal found the wrong size` are about things.
    return thing.folded in cues.OBJECTS and sentence.folded(index + 1) != "has"


def _may_lead_subject(word: Word) -> bool:
    return word.alone == NEVER and cues.BEFORE.get(word.folded, 0) >= 0


def _is_account(sentence: Sentence, index: int) -> bool:
    return (
        index + 1 < len(sentence.words)
        and sentence.gap(index + 1) in IN_ACCOUNT
        and sentence.words[index + 1].name_level > 0
    )


def _is_given_name(sentence: Sentence, index: int) -> bool:
    """Tell `keys to sunny`, and the person who is handed a job in `mark replace seal`."""
    word = sentence.words[index]
    if not word.is_ordinary or cues.BEFORE.get(sentence.folded(index - 1), 0) < 0:
        return False
    if not word.is_work_word:
        return cues.BEFORE.get(sentence.folded(index - 1), 0) > 0
    return (
        word.folded in cues.WORK_NAMES
        and not sentence.joined(index)
        and sentence.folded(index + 1) in cues.JOB_VERBS
        and sentence.joined(index + 1)
        and sentence.joined(index + 2)
    )
