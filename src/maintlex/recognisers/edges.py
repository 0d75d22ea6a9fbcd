"""Where a possible name starts and ends, among words that could belong to it or not."""

from maintlex.recognisers import cues
from maintlex.recognisers.evidence import NEVER, Sentence

IN_ACCOUNT = (".", "_")


def without_plain_edges(sentence: Sentence, first: int, last: int) -> tuple[int, int]:
    """Free the words at either end of a name that are only its neighbours."""
    while first < last and _is_plain(sentence, first, first + 1):
        first += 1
    while first < last and (_is_plain(sentence, last, last - 1) or _starts_phrase(sentence, last)):
        last -= 1
    return first, last


def with_disguised_parts(sentence: Sentence, first: int, last: int) -> tuple[int, int]:
    """Take in what passes for a word beside a name, as in `Yu He` and `Smith, J`."""
    if _is_late_initial(sentence, last + 1) or (
        sentence.joined(last + 1) and _is_function_name(sentence, last + 1)
    ):
        last += 1
    if first and _leads_name(sentence, first - 1):
        first -= 1
    return first, last


def _is_plain(sentence: Sentence, index: int, inner: int) -> bool:
    word = sentence.words[index]
    if word.alone == NEVER or not word.is_ordinary or sentence.stands_out(index):
        return False
    if f"{sentence.folded(index - 1)} {word.folded}" in cues.CAUTIOUS_BEFORE:
        return True
    if word.name_level:
        return False
    if sentence.matches[index][0].islower() and sentence.matches[inner][0].istitle():
        return True
    is_cue = word.folded in cues.CAUTIOUS_BEFORE or word.folded in cues.AFTER_FIRMS
    return is_cue or not word.takes_capitals or word.folded.endswith(("ed", "ly"))


def _starts_phrase(sentence: Sentence, index: int) -> bool:
    """Tell the verb in `Priya will check` and the article in `give Priya a hand`."""
    if not sentence.joined(index + 1) or sentence.stands_out(index):
        return False
    word, following = sentence.folded(index), sentence.folded(index + 1)
    if word in cues.MODAL_WORDS:
        return following in cues.JOB_VERBS or following in cues.AFTER_MODALS
    return word == "a" and following in cues.AFTER_ARTICLE


def _is_function_name(sentence: Sentence, index: int) -> bool:
    return sentence.folded(index) in cues.FUNCTION_NAMES and sentence.stands_out(index)


def _is_late_initial(sentence: Sentence, index: int) -> bool:
    if sentence.joined(index) and sentence.folded(index)[1:] == "'s":
        return True
    if not sentence.is_letter(index) or sentence.gap(index + 1).startswith(("/", "\\", "&", "-")):
        return False  # As in `L/H` and `o-ring`.
    if sentence.gap(index) in (",", ", "):
        return sentence.folded(index) not in ("a", "i") or not sentence.joined(index + 1)
    return sentence.gap(index) in IN_ACCOUNT


def _leads_name(sentence: Sentence, index: int) -> bool:
    word = sentence.words[index]
    if sentence.gap(index + 1).strip() == "&":
        return word.alone > NEVER and (
            sentence.matches[index][0].istitle() or not word.is_work_word
        )
    if not sentence.joined(index + 1):
        return False
    if word.folded == "page":
        return not sentence.joined(index)
    # The first word of a text has a capital in any case, so there only the rarer ones count.
    opens = index == 0 and word.folded in ("an", "can") and sentence.matches[0][0].istitle()
    return opens or _is_function_name(sentence, index)
