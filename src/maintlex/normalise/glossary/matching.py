"""Finds terms in a text, as whole words and whatever their case or spacing."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from maintlex.core.edits import TAG
from maintlex.normalise.glossary.entry import Entry
from maintlex.normalise.glossary.patterns import Patterns
from maintlex.text.phrases import Phrases
from maintlex.text.spans import longest_first, without_overlaps
from maintlex.text.tokens import ALPHANUMERIC, MARK, fold_case

# A unit is a word or one punctuation mark. A line break is one too, so that no phrase spans it.
_UNIT = re.compile(rf"{ALPHANUMERIC.pattern}|[\S\r\n]")
_PART = f"(?>{ALPHANUMERIC.pattern})"
_JOINER = r"(?:[-_./\\@\u2010-\u2013]{1,2}|(?<=\d)[,:](?=\d))"
_ANY_JOINER = re.compile(r"[-_./\\@\u2010-\u2013,:]\w")
_COMPOUND = re.compile(rf"(?<![^\W_])(?<!{MARK}){_PART}(?:{_JOINER}{_PART})+")
_ADDRESS = re.compile(r"@.*\.|^www\.|\.(?:com|net|org)\b", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_JOINED_BEFORE = re.compile(r"[^\W\d_][-/&.]\Z")
_JOINED_AFTER = re.compile(r"[-/&.][^\W\d_]")
_LONE_LETTER = re.compile(r"[^\W\d_]\b")
_APOSTROPHE_BEFORE = re.compile(r"[^\W\d_]['’]\Z")
_PAST_ENDING = re.compile(r"['’](?:e?d|ing)\b", re.IGNORECASE)
_NEGATIVE_ENDING = re.compile(r"['’]t\b", re.IGNORECASE)


class Match(NamedTuple):
    start: int
    end: int
    entry: Entry


def term_key(term: str) -> tuple[str, ...]:
    """Return what all the ways of typing a term have in common."""
    return _units(" ".join(term.split()))


def _units(text: str) -> tuple[str, ...]:
    if text.isascii():
        return tuple(_UNIT.findall(text.lower()))
    return tuple(map(fold_case, _UNIT.findall(text)))


class TermIndex:
    def __init__(self, entries: Iterable[Entry]) -> None:
        entries = list(entries)
        self._patterns = Patterns(entries)
        self._terms: Phrases[Entry] = Phrases()
        for entry in entries:
            self._terms.add(term_key(entry.term), entry)

    def find(self, text: str) -> list[Match]:
        """Return the matches in order. Where two overlap, the longer is taken."""
        folded = _units(text)
        numbered = list(map(Match._make, self._patterns.find(text)))
        if not (numbered or self._terms.may_start(folded)):
            return []
        units, compounds = list(_UNIT.finditer(text)), _Compounds(text)
        candidates = sorted(
            Match(units[positions[0]].start(), units[positions[-1]].end(), entry)
            for positions, entry in self._terms.find(list(zip(folded)))
        )
        allowed = filter(None, (_settle(text, match, compounds) for match in candidates + numbered))
        return without_overlaps(longest_first(allowed))


class _Compounds:
    """The runs of words that punctuation joins, such as `TK4412-FS`, `1.5` and `fs/ds`."""

    def __init__(self, text: str) -> None:
        self._around: dict[int, _Compound] = {}
        for found in _COMPOUND.finditer(text) if _ANY_JOINER.search(text) else ():
            start, end = found.span()
            digits = [digit.start() for digit in _DIGIT.finditer(text, start, end)] or [end, -1]
            is_address = _ADDRESS.search(found[0][:300]) is not None
            compound = _Compound(start, end, digits[0], digits[-1], is_address)
            self._around.update(dict.fromkeys(range(start + 1, end), compound))

    def cut_at(self, position: int) -> "_Compound | None":
        return self._around.get(position)


class _Compound(NamedTuple):
    start: int
    end: int
    first_digit: int
    last_digit: int
    is_address: bool


def _settle(text: str, match: Match, compounds: _Compounds) -> Match | None:
    """Return the span to replace, or nothing if the term is only a piece of something else."""
    start, end, entry = match
    left, right = compounds.cut_at(start), compounds.cut_at(end)
    # `no.5` and `w/2 bolts`: the term brings its own punctuation, and a plain number follows.
    if right and text[end - 1] in "./" and text[start].isalpha() and right.end - end < 12:
        right = None if text[end : right.end].isdecimal() else right
    if left and (left.is_address or left.first_digit < start):
        start = left.start
    if right and (right.is_address or right.last_digit >= end):
        end = right.end
    if TAG.fullmatch(entry.expansion):
        # A term to hide is hidden wherever it stands, with the whole identifier that holds it.
        return None if _is_contraction(text, start, end) else Match(start, end, entry)
    if (start, end) != match[:2] or _is_contraction(text, start, end):
        return None
    if _PAST_ENDING.match(text, end):  # `rmv'd` is no `remove'd`
        return None
    return None if _is_in_shorthand(text, start, end) else match


def _is_contraction(text: str, start: int, end: int) -> bool:
    """Keep `won` and `t` out of `won't`."""
    return bool(
        _APOSTROPHE_BEFORE.search(text, max(start - 2, 0), start)
        or _NEGATIVE_ENDING.match(text, end)
    )


def _is_in_shorthand(text: str, start: int, end: int) -> bool:
    """Keep `c`, `o` and `w/` out of `c/o`, `o-ring` and `w/o`."""
    if _LONE_LETTER.match(text, start) and _JOINED_BEFORE.search(text, max(start - 2, 0), start):
        return True
    ends_in_lone_letter = text[end - 1].isalpha() and not text[max(end - 2, 0) : end - 1].isalnum()
    if ends_in_lone_letter and _JOINED_AFTER.match(text, end):
        return True
    return text[end - 1] in "-/&." and _LONE_LETTER.match(text, end) is not None
