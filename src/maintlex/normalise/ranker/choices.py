"""What choosing a target would mean: the reason to give, and the harm if it is wrong."""

from dataclasses import dataclass
from typing import NamedTuple

from maintlex.core.edits import TAG
from maintlex.normalise.ranker.atoms import is_punctuation, squash
from maintlex.normalise.ranker.candidates import Origin, Proposals
from maintlex.normalise.ranker.caution import Caution, Need
from maintlex.text.lexicon import Lexicon
from maintlex.text.shapes import has_digit

_ATTESTED = (
    1 << Origin.SEEN_AGAIN | 1 << Origin.LISTED | 1 << Origin.SAME_LETTERS | 1 << Origin.MASK
)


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
    need: int = Need.NOTHING


KEEP = Candidate(None, None, "case", Risk.NONE)


@dataclass(slots=True)
class Choice:
    """A piece of source text with its candidates. `rows` is filled if it ever needs ranking."""

    source: str
    atoms: int
    is_cut_off: bool
    proposals: Proposals
    candidates: list[Candidate]
    rows: tuple[bytes, bytes] | None = None


def make_choice(
    source: str, proposals: Proposals, caution: Caution, atoms: int = 1, is_cut_off: bool = False
) -> Choice:
    choice = Choice(source, atoms, is_cut_off, proposals, [])
    lower = source.lower()
    for target in proposals:
        if target == source:
            choice.candidates.append(KEEP)
        elif target.lower() == lower:
            choice.candidates.append(Candidate(target, None, "case", Risk.NONE))
        else:
            change = _change(choice, lower, target, caution.lexicon)
            need = caution.need(lower, target, proposals, is_cut_off)
            choice.candidates.append(change._replace(need=need) if need else change)
    return choice


def parts_of(lower: str) -> list[str]:
    return lower.replace("-", " ").split() or [lower]


def _change(choice: Choice, lower: str, target: str, lexicon: Lexicon) -> Candidate:
    if is_punctuation(lower):
        return Candidate(target, None, "punctuation", Risk.PUNCTUATION)
    tag = TAG.match(target)
    if tag and " " not in lower and has_digit(lower):
        return Candidate(None if tag[0] == target else target, tag[1], "mask", Risk.NONE)

    origins = choice.proposals[target][0]
    is_word = all(map(lexicon.is_everyday, parts_of(lower)))
    if lexicon.rules.number_labels.get(lower) == target.lower():
        risk = Risk.NEGATION
    elif len(lower) == 1:
        risk = Risk.LETTER
    elif origins & _ATTESTED or choice.is_cut_off or (origins >> Origin.SEEN & 1 and not is_word):
        risk = Risk.WORD if is_word else Risk.SHORTHAND
    elif is_word or lexicon.is_word(lower) or lexicon.is_prefixed(lower):
        risk = Risk.GUESS_AT_WORD
    else:
        risk = Risk.GUESS if len(lower) > 4 else Risk.SHORT_GUESS
    if tag:
        return Candidate(None, tag[1], "mask", risk)
    return Candidate(target, None, _reason(choice, target, origins), risk)


def _reason(choice: Choice, target: str, origins: int) -> str:
    if not target:
        return "deletion"
    if choice.is_cut_off:
        return "cut-off"
    if choice.atoms > 1 and " " not in target and choice.source[-1] != "/":
        return "merge"
    if " " in target and (origins >> Origin.SPLIT & 1 or squash(choice.source) == squash(target)):
        return "split"
    is_shortened = len(target) > len(choice.source) + 1 or not choice.source.isalpha()
    return "abbreviation" if is_shortened or origins >> Origin.LISTED & 1 else "spelling"
