"""Which rewrites the networks may make on their own, and which need the text to bear them out.

The networks learnt from one trade, where `fd` is always a final drive and every odd word a slip.
Their confidence cannot show that a text is from another, so these tests stand beside it.
"""

import re
from functools import lru_cache
from operator import itemgetter

from rapidfuzz.distance import OSA, LCSseq

from maintlex.normalise.ranker.atoms import is_punctuation, squash
from maintlex.normalise.ranker.choices import Choice
from maintlex.normalise.ranker.knowledge import Knowledge
from maintlex.normalise.ranker.proposals import Origin, Proposals
from maintlex.normalise.ranker.spelling import Speller

_HABIT = 20  # cases in the corpus
_FEW = 5
_LONGEST_SHORT_FORM = 4
_MOST_SLIPS = 3
_SHORTEST_NEW_WORD = 7  # a shorter one is a letter away from too many others
_RARE, _FUNCTION_WORD = 3.0, 6.5  # on the Zipf scale
_DOUBLED = re.compile(r"(.)\1")
_FRACTION_OR_SECTION = re.compile(r"1/2|[13]/4|[1357]/8|\d\d?-\d+-\d\d?")
_GUESSES = 1 << Origin.NEAR | 1 << Origin.NEAR_IN_GENERAL | 1 << Origin.OTHER_INITIAL


class Need:
    """Bits for what may bear a rewrite out. Any one that it names is enough."""

    NOTHING = 0
    TERSE_TEXT = 1  # no longer than the corpus's; the next two hold only in such a text
    NEIGHBOUR = 2  # a word that the corpus had beside this target
    TRADE = 4  # the words around it are those of the corpus's trade
    CERTAINTY = 8  # the networks have next to no doubt
    NEVER = 16
    NO_CAPITAL = 32  # With a capital it may be a make or start a sentence, and needs a NEIGHBOUR.
    VERY_WORD = 64  # a NEIGHBOUR in fact, for which no text is familiar enough to stand in
    LONE_CAPITAL = 128  # among lower case, as in `pump A leaking`
    FAMILIAR_TEXT = NEIGHBOUR | TRADE


class Caution:
    def __init__(self, knowledge: Knowledge, speller: Speller) -> None:
        self._speller = speller
        self._known, self.lexicon = knowledge, knowledge.lexicon

    def need(self, choice: Choice, place: int) -> int:
        """What the candidate at this place needs."""
        target, source = list(choice.proposals)[place], choice.source.lower()
        return self._need(source, target, choice.proposals, choice.is_cut_off)

    def _need(self, source: str, target: str, proposals: Proposals, is_cut_off: bool) -> int:
        known, lexicon = self._known, self.lexicon
        origins, folded = proposals[target][0], target.lower()
        if not known.setting.is_cautious:
            return Need.NOTHING
        if folded == "<date>" and _FRACTION_OR_SECTION.fullmatch(source):
            return Need.TERSE_TEXT
        if folded.startswith("<"):
            return self._for_id(source) if folded == "<id>" else Need.NOTHING
        if not folded or is_punctuation(source):
            return Need.NOTHING if folded else Need.TERSE_TEXT
        seen = known.targets.get(source, {}).get(target, 0)
        if seen and known.setting.trusts_corpus:
            return Need.NOTHING
        if is_cut_off:
            is_ours = all(word in known.usual_case for word in folded.split())
            return Need.FAMILIAR_TEXT if is_ours else Need.NEIGHBOUR
        if lexicon.are_variants(source, folded):
            return Need.NEVER
        senses = () if source in known.setting.own_forms else known.language.senses.get(source, ())
        if any(sense.is_usual and not sense.means for sense in senses):
            return Need.NEVER  # `re-cover` is not `recover`
        if senses and not any(sense.is_usual for sense in senses):
            return Need.VERY_WORD
        if senses or source in known.language.abbreviations:
            is_attested = origins & (1 << Origin.LISTED | 1 << Origin.SEEN_AGAIN)
            return Need.NOTHING if is_attested else Need.NEIGHBOUR
        if squash(source) == squash(folded):
            return self._for_respacing(source, folded, seen)
        if seen >= _HABIT:
            return Need.TERSE_TEXT
        return self._for_unlisted(source, target, seen, proposals)

    def _for_id(self, source: str) -> int:
        """Letters alone name an asset only in a terse order, and `a` and `I` seldom even there."""
        if not source.isalpha():
            return Need.NOTHING
        if self.lexicon.frequency(source) <= _FUNCTION_WORD:
            return Need.TERSE_TEXT
        is_usual = self._known.readings.get(source) == "<id>"
        return Need.FAMILIAR_TEXT | Need.NO_CAPITAL if is_usual else Need.LONE_CAPITAL

    def _for_unlisted(self, source: str, target: str, seen: int, proposals: Proposals) -> int:
        """Shorthand that is rare and on no list may be one site's own."""
        known, lexicon, origins = self._known, self.lexicon, proposals[target][0]
        letters = squash(source)
        if len(letters) == 2 and letters.isalpha() and seen < _FEW:
            # Every site has initials of its own, and `b/o` is two words and so no `bolt`.
            is_two_words = "/" in source and " " not in target
            is_guess = (is_two_words and not seen) or (lexicon.is_everyday(source) and seen < 2)
            return Need.NEVER if is_guess else Need.VERY_WORD
        if origins >> Origin.SAME_LETTERS & 1 and (len(letters) > 2 or letters != source):
            keys = known.by_letters[letters]
            if any(key in known.language.abbreviations for key in keys):
                return Need.NOTHING if len(letters) > 2 else Need.TERSE_TEXT
        if len(letters) <= 2 or lexicon.is_everyday(source):
            return Need.NEIGHBOUR if seen < 2 or len(letters) == 1 else Need.FAMILIAR_TEXT
        if not source.isalpha():
            return Need.TERSE_TEXT if seen or len(letters) > 4 else Need.FAMILIAR_TEXT
        if seen and len(source) > _LONGEST_SHORT_FORM:
            return Need.TERSE_TEXT if lexicon.is_word(source) else Need.NOTHING
        if seen:
            return Need.FAMILIAR_TEXT
        if lexicon.is_word(source) or lexicon.is_well_formed(source):
            is_ours = all(word in known.word_count for word in target.lower().split())
            if not is_ours:
                return Need.NEVER
            return Need.NEIGHBOUR if lexicon.is_word(source) else Need.FAMILIAR_TEXT
        return self._for_slip(source, target.lower(), proposals) | Need.NO_CAPITAL

    def _for_respacing(self, source: str, target: str, seen: int) -> int:
        lexicon, parts = self.lexicon, source.split()
        if "/" in source and "/" not in target and len(target) <= 3:
            return Need.NOTHING if seen else Need.NEVER  # `t/o` is not `to`
        if "'" in source and "'" not in target:
            return Need.FAMILIAR_TEXT
        if seen or "'" in target:
            return Need.NOTHING
        if "-" in source + target:
            return Need.TERSE_TEXT
        if len(parts) == 1:
            is_sure = all(lexicon.frequency(word) > 3.5 for word in target.split())
            return Need.TERSE_TEXT if is_sure else Need.FAMILIAR_TEXT
        if all(len(part) == 1 or lexicon.is_everyday(part) for part in parts):
            return Need.NEVER if min(map(len, parts)) == 1 else Need.FAMILIAR_TEXT  # `B low`
        is_new = target not in self._known.usual_case
        if is_new and (lexicon.frequency(target) < _RARE or any(map(self._is_glue, parts))):
            return Need.VERY_WORD  # `an ils` is no `anils`
        return Need.TERSE_TEXT | Need.CERTAINTY

    def _is_glue(self, word: str) -> bool:
        return len(word) > 1 and self.lexicon.frequency(word) > _FUNCTION_WORD

    def _for_slip(self, source: str, target: str, proposals: Proposals) -> int:
        """A guess at a word that the corpus lacks must be one slip away, from that word only."""
        others = {other.lower(): origins for other, (origins, _) in proposals.items()}
        may_be_cut = any(other.startswith(source) for other in others.keys() - {source, target})
        is_open = may_be_cut or len(source) < _LONGEST_SHORT_FORM
        distance = _slips(source, target)
        guesses = {other for other in others if others[other] & _GUESSES}
        if len(source) > _LONGEST_SHORT_FORM:
            guesses.update(self._speller.general_rivals(source))
        rivals = [other for other in guesses if other[:-2] not in target]
        if all(word in self._known.usual_case for word in target.split()):
            # The networks favour our words, and would read `rotar` as `rotary` anywhere.
            is_short_form = LCSseq.similarity(source, target) == len(source) < len(target) - 1
            nearest = min((_slips(source, other) for other in rivals), default=_MOST_SLIPS)
            if nearest < distance and not is_short_form:
                return Need.VERY_WORD
            is_open |= nearest == distance
            return Need.FAMILIAR_TEXT if is_open else Need.FAMILIAR_TEXT | Need.CERTAINTY
        if distance > _MOST_SLIPS:
            return Need.NEVER  # `dising` starts many words, and is a slip for none of them.
        is_safe = (
            not is_open
            and len(source) >= _SHORTEST_NEW_WORD
            and distance <= 1 + (len(source) > 9)
            and self.lexicon.frequency(target) >= _RARE
            and all(_slips(source, other) > distance for other in rivals)
        )
        return Need.FAMILIAR_TEXT | Need.CERTAINTY if is_safe else Need.NEIGHBOUR


def _slips(typed: str, word: str) -> float:
    """Letters doubled wrongly are half a slip in all."""
    return min(OSA.distance(typed, word), OSA.distance(_undoubled(typed), _undoubled(word)) + 0.5)


@lru_cache(1 << 13)
def _undoubled(word: str) -> str:
    return _DOUBLED.sub(itemgetter(1), word)
