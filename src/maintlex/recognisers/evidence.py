"""The evidence that a word is a name, from the word alone and from its place in a text.

Evidence adds up, roughly as log odds. At `POSSIBLE` a name is worth hiding from outsiders; at
`CERTAIN` it is safe to mask in a text that must keep its words.
"""

import re
from collections.abc import Container
from typing import NamedTuple

from maintlex.recognisers import cues
from maintlex.recognisers.word_model import Usage, load_word_model
from maintlex.text.tokens import fold

POSSIBLE = 0.0
CERTAIN = 6.0
SLIP = 0.5  # Below this, an unknown word is more likely mistyped than a name.
NEVER = -20.0

_CONTRACTION = re.compile(r"(?<=..)(?:'(?:s|ll|d|ve|re)|n't)$")
_JOINS = re.compile(r"[ \t\u00a0]{1,3}|-")
_PHONE_FOLLOWS = re.compile(r"[ ,:@(-]{1,4}(?:on |at )?(?:x ?\d{3}|\+?\d[\d ()-]{6})", re.I)
_REFERENCE_FOLLOWS = re.compile(r" \d\d?-\d")
_SIGN_OFF = re.compile(r"(?:[/~(\[]|\s-|-\s|--)\s*$")


class Word(NamedTuple):
    """What is known of a word before its context is read."""

    folded: str
    alone: float
    as_given: float
    as_family: float
    is_ordinary: bool
    """It is a word of the language or the trade, whatever else it may be."""
    is_work_word: bool
    name_level: int
    ending: int
    """How many characters at its end are a contraction, such as `'s`."""
    takes_capitals: bool = False
    """General English often gives it a capital, as it does the words in names of firms."""


def judge_word(written: str, vocabulary: Container[str]) -> Word:
    folded = fold(written)
    stem = _CONTRACTION.sub("", folded) if "'" in folded else folded
    ending = len(folded) - len(stem)
    letters = stem.replace("'", "")
    is_plain = written.replace("’", "").isascii()
    is_function_word = is_plain and (stem in cues.FUNCTION_WORDS or folded in cues.CONTRACTIONS)
    if is_function_word or len(letters) < 2 or not letters.isalpha():
        return Word(stem, NEVER, NEVER, NEVER, True, True, 0, ending)
    usage = load_word_model().usage(letters)
    if is_plain:
        at_work = stem in cues.WORK_WORDS or stem in vocabulary
    else:
        # With its accent, `Chassé` is not the English word that it folds to.
        at_work = written.lower() in vocabulary
        usage = usage._replace(ordinary=0) if usage else None
    if usage is None:
        alone = -8.0 if at_work else _unknown_evidence(stem)
        return Word(stem, alone, alone, alone, at_work, at_work, 0, ending)
    judge = _dictionary_evidence if usage.ordinary else _proper_evidence
    alone = judge(stem, usage, at_work)
    role_cost = (3, 1.5, 0, 0)
    # `Seal` and `key` are in lists of given names, but a work order hardly ever means them so.
    is_thing = at_work and alone < -2
    return Word(
        stem,
        alone,
        alone - role_cost[usage.given] - 2 * is_thing,
        alone - role_cost[usage.family],
        at_work or usage.ordinary > 1,
        at_work,
        max(usage.given, usage.family),
        ending,
        usage.capital >= -2,
    )


def _unknown_evidence(word: str) -> float:
    if len(word) <= 3 or len(word) > 24:
        return -1.5
    if word.startswith(("o'", "d'", "mc")):
        return 3.5
    return 1 + min(max(0.7 * load_word_model().spelling_odds(word), -3), 2.5)


def _proper_evidence(word: str, usage: Usage, at_work: bool) -> float:
    evidence = max((2, 2.5, 5, 6.5)[usage.given], (2, 2.5, 4, 4.5)[usage.family])
    if usage.capital < 1.5:
        evidence -= 1.5
    evidence -= {2: 4, 3: 2.5}.get(len(word), 0)
    if at_work and word in cues.WORK_WORDS:
        return min(evidence - 5, -3)
    if at_work:
        # A corpus may have left a name unmasked, so its vocabulary cannot clear a plain one.
        evidence -= 2 if evidence >= 6 else 5
    return evidence


def _dictionary_evidence(word: str, usage: Usage, at_work: bool) -> float:
    level = max(usage.given, usage.family)
    if word in cues.WORK_NAMES:
        return -1.5
    if word in cues.WORK_WORDS or (at_work and usage.capital < 1.5):
        return (-10, -8, -4.5, -3)[level]
    rarity = (0, 3.5, 2.5, 0)[usage.ordinary] if level < 3 else 0
    if rarity and not at_work and load_word_model().spelling_odds(word) > 0:
        rarity += 1.5
    return (-6.5, -4, -1.5, 1)[level] + rarity + 1.7 * max(usage.capital, -0.5) - 2 * at_work


class Sentence:
    """A text as a row of judged words."""

    def __init__(
        self, text: str, matches: list[re.Match[str]], words: list[Word], cautious: bool = False
    ) -> None:
        self.text = text
        self.matches = matches
        self.words = words
        self._cues_before = cues.CAUTIOUS_BEFORE if cautious else cues.BEFORE
        self._cues_after = cues.CAUTIOUS_AFTER if cautious else cues.AFTER

    def folded(self, index: int) -> str:
        return self.words[index].folded if 0 <= index < len(self.words) else ""

    def gap(self, index: int) -> str:
        """The characters before a word, or after the last one."""
        start = self.matches[index - 1].end() if index else 0
        end = self.matches[index].start() if index < len(self.words) else len(self.text)
        return self.text[start:end]

    def joined(self, index: int) -> bool:
        """Tell whether a word could go on with a name that the word before it is part of."""
        return (
            0 < index < len(self.words)
            and not self.words[index - 1].ending
            and _JOINS.fullmatch(self.gap(index)) is not None
        )

    def is_letter(self, index: int) -> bool:
        letter = self.folded(index)
        return len(letter) == 1 and letter.isalpha()

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self.matches[first].start(), self.matches[last].end() - self.words[last].ending

    def stands_out(self, index: int) -> bool:
        """Tell whether a word has a capital where the words around it have none."""
        if not self.matches[index][0][:2].istitle() or len(self.matches[index][0]) < 2:
            return False
        if index == 0 or self.gap(index).strip() in (".", "!", "?"):
            return False
        nearby = [match[0] for match in self.matches[max(index - 3, 0) : index + 4]]
        return any(word.islower() and len(word) > 3 for word in nearby)

    def follows(self, index: int, phrases: Container[str]) -> bool:
        """Tell whether a phrase of one or two words comes just before a word."""
        previous = self.folded(index - 1)
        return previous in phrases or f"{self.folded(index - 2)} {previous}" in phrases

    def precedes(self, index: int, phrases: Container[str]) -> bool:
        """Tell whether a phrase of up to three words comes just after a word."""
        one = self.folded(index + 1)
        two = f"{one} {self.folded(index + 2)}"
        return one in phrases or two in phrases or f"{two} {self.folded(index + 3)}" in phrases

    def reads_as_english(self, first: int, last: int) -> bool:
        """Tell whether the words near a name are mostly English, which the cues assume."""
        nearby = self.words[max(first - 6, 0) : first] + self.words[last + 1 : last + 7]
        known = [
            word.is_ordinary for word in nearby if len(word.folded) > 3 and word.folded.isalpha()
        ]
        if self.folded(first - 1) in cues.BEFORE_NO_VERB:
            known += [True, True]
        return 2 * sum(known) > len(known) or (not known and self.words[first].name_level > 1)

    def context(self, first: int, last: int) -> float:
        """The evidence that the words around `first` to `last` give for a name there."""
        before, after = self._before(first, last), self._after(first, last)
        capital = 2.5 * self.stands_out(last)
        if capital and first < last and self.words[first].as_given >= 0:
            capital += 2 * (self.words[first].name_level == 3 and self.stands_out(first))
        weaker = min(before, after)
        return max(before, after) + (weaker if weaker < 0 else weaker / 2) + capital

    def _before(self, first: int, last: int) -> float:
        gap = self.gap(first)
        previous = self.folded(first - 1)
        weight = self._cues_before.get(f"{self.folded(first - 2)} {previous}")
        if weight is None:
            weight = self._cues_before.get(previous, 0)
        if "." in gap and weight < 5 and previous not in cues.UNSURE_TITLES:
            return 0
        if previous in cues.UNSURE_TITLES and gap.startswith("."):
            return 7
        is_modal = self.folded(first) in cues.MODAL_WORDS and self.words[last].alone < 0
        if is_modal and previous not in cues.BEFORE_NO_VERB:
            return -3  # As in "operator will check".
        return 5 if gap.endswith("@") else weight

    def _after(self, first: int, last: int) -> float:
        if self.words[last].ending:
            return 3
        if _REFERENCE_FOLLOWS.match(self.text, self.matches[last].end()):
            return -4  # As in "per MEL 21-50".
        if _PHONE_FOLLOWS.match(self.text, self.matches[last].end()):
            return 3.5
        if last == len(self.words) - 1 or self.gap(last + 1).startswith((")", "]")):
            gap = self.gap(first)[-8:] if first else ""
            return 3 if _SIGN_OFF.search(gap) else 1.5 if gap.strip() else 0
        if not self.gap(last + 1).isspace():
            return 0
        following, then = self.folded(last + 1), self.folded(last + 2)
        if following == "and" and last + 2 < len(self.words):
            partner = self.words[last + 2]
            return 2 if partner.name_level == 3 and partner.as_given >= -1.5 else 0
        if following == "to":
            return 4 if then in cues.JOB_VERBS else 0
        if following == "will" and then in ("not", "no", "need", "be"):
            return 0
        return self._cues_after.get(f"{following} {then}") or self._cues_after.get(following, 0)
