"""What choosing a target would mean: the reason to give, and the harm if it is wrong."""

from dataclasses import dataclass
from typing import NamedTuple

from maintlex.core.edits import TAG
from maintlex.normalise.ranker.atoms import is_punctuation, squash
from maintlex.normalise.ranker.proposals import Origin, Proposals
from maintlex.text.lexicon import Lexicon
from maintlex.text.shapes import has_digit

_ATTESTED = (
    1 << Origin.SEEN_AGAIN | 1 << Origin.LISTED | 1 << Origin.SAME_LETTERS | 1 << Origin.MASK
)
_SEEN, _SPLIT, _LISTED = 1 << Origin.SEEN, 1 << Origin.SPLIT, 1 << Origin.LISTED


class Risk:
    NONE = 0
    SHORTHAND = 1  # a reading that the corpus or the lists give, for what is no word
    GUESS = 2
    SHORT_GUESS = 3  # a few letters fit many words, and are often an acronym
    WORD = 4  # a reading that the corpus or the lists give, for an ordinary word
    GUESS_AT_WORD = 5
    LETTER = 6  # a lone letter may mean anything
    NEGATION = 7  # `no` read as `number`
    PUNCTUATION = 8


class Candidate(NamedTuple):
    """A `target` of None keeps the source, or with a `mask` hides all of it."""

    target: str | None
    mask: str | None
    reason: str
    risk: int


KEEP = Candidate(None, None, "case", Risk.NONE)
_REASONS = "case merge mask punctuation deletion cut-off split abbreviation spelling"
REASONS = {reason: code for code, reason in enumerate(_REASONS.split())}


@dataclass(slots=True)
class Choice:
    """A piece of source text with its candidates."""

    source: str
    atoms: int
    is_cut_off: bool
    proposals: Proposals
    candidates: list[Candidate]


def make_choice(
    source: str, proposals: Proposals, lexicon: Lexicon, atoms: int = 1, is_cut_off: bool = False
) -> Choice:
    choice = Choice(source, atoms, is_cut_off, proposals, [])
    lower, is_word, is_mark = source.lower(), None, is_punctuation(source.lower())
    for target in proposals:
        if target == source:
            candidate = KEEP
        elif target.lower() == lower:
            candidate = Candidate(target, None, "case", Risk.NONE)
        elif is_mark:
            candidate = Candidate(target, None, "punctuation", Risk.PUNCTUATION)
        elif (tag := TAG.match(target)) and " " not in lower and has_digit(lower):
            candidate = Candidate(None if tag[0] == target else target, tag[1], "mask", Risk.NONE)
        else:
            if is_word is None:
                is_word = all(map(lexicon.is_everyday, parts_of(lower)))
            origins = proposals[target][0]
            risk = _risk(choice, lower, target, is_word, lexicon)
            if tag:
                candidate = Candidate(None, tag[1], "mask", risk)
            else:
                candidate = Candidate(target, None, _reason(choice, target, origins), risk)
        choice.candidates.append(candidate)
    return choice


def parts_of(lower: str) -> list[str]:
    return lower.replace("-", " ").split() or [lower]


def _risk(choice: Choice, lower: str, target: str, is_word: bool, lexicon: Lexicon) -> int:
    origins = choice.proposals[target][0]
    if lexicon.rules.number_labels.get(lower) == target.lower():
        return Risk.NEGATION
    if len(lower) == 1:
        return Risk.LETTER
    if origins & _ATTESTED or choice.is_cut_off or (origins & _SEEN and not is_word):
        return Risk.WORD if is_word else Risk.SHORTHAND
    if is_word or lexicon.is_word(lower) or lexicon.is_prefixed(lower):
        return Risk.GUESS_AT_WORD
    return Risk.GUESS if len(lower) > 4 else Risk.SHORT_GUESS


def _reason(choice: Choice, target: str, origins: int) -> str:
    if not target:
        return "deletion"
    if choice.is_cut_off:
        return "cut-off"
    if choice.atoms > 1 and " " not in target and choice.source[-1] != "/":
        return "merge"
    if " " in target and (origins & _SPLIT or squash(choice.source) == squash(target)):
        return "split"
    is_shortened = len(target) > len(choice.source) + 1 or not choice.source.isalpha()
    return "abbreviation" if is_shortened or origins & _LISTED else "spelling"
