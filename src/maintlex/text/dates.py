"""The forms of a date in running text."""

import re
from collections.abc import Iterator

from maintlex.text.language import Language
from maintlex.text.spans import Span

NUMERIC_DATE = re.compile(r"\d{1,2}([.-])\d{1,2}\1\d{2,4}\b|\d{4}-\d\d-\d\d")
"""Three numbers that are laid out as a date, and so are no phone number."""
FULL_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[ T][\d:.+-]+)?|\d\d?([./])\d\d?\1(?:19|20)\d\d")
"""A date with its century, which no code is like."""

VALUE_START = r"(?<![^\W_])(?<!\d[.,/:])"
_END = r"(?![^\W_])(?![.,/:]\d)"
_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_YEAR = r"(?:19|20)\d\d"
_TIME = r"(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?"
POSSIBLE_DATE = re.compile(
    rf"{_DAY}/{_MONTH}|{_MONTH}/(?:[0-39]\d|{_YEAR})|{_DAY}[-/]{_MONTH}[-/](?:\d\d?|{_YEAR})"
)
"""`5/6` may be a date, a fraction or two positions. `0/80` is a reading, and `1-12` a range."""

_SECTION = re.compile(r"(?<![\d-])\d\d?-\d\d?-\d\d(?!\d)")
_WORD = re.compile(r"\b[a-z][a-z/]+\b")  # and not a model or a number, as in `amm b737 22-11-33`
_REACH = 40  # characters


class DateFinder:
    """Finds dates that could be nothing else, and gives a manual's sections as ids."""

    def __init__(self, language: Language) -> None:
        self._date = re.compile(f"{VALUE_START}(?:{'|'.join(_date_forms(language))}){_END}", re.I)
        months = "".join(f"|{month}" for month in sorted({name[:3] for name in language.months}))
        self._hint = re.compile(rf"\d[-./]\d\d?[-./]\d{months}")
        self._reference_words = frozenset(language.reference_words)

    def find(self, text: str) -> list[Span]:
        matches = self._date.finditer(text) if self._hint.search(text.lower()) else ()
        return [Span(*m.span(), "id" if self._is_section(m) else "date") for m in matches]

    def _is_section(self, match: re.Match[str]) -> bool:
        """Tell `27-11-21` in a manual by the word before it, or by a like number in its text."""
        if not (self._reference_words and _SECTION.fullmatch(match[0])):
            return False
        before = match.string[max(match.start() - _REACH, 0) : match.start()].lower()
        if self._reference_words.intersection(_WORD.findall(before)[-1:]) or match[0][-2:] == "00":
            return True
        around = match.string[max(match.start() - 5 * _REACH, 0) : match.end() + 5 * _REACH]
        return any(not self._date.fullmatch(other) for other in _SECTION.findall(around))


def _date_forms(language: Language) -> Iterator[str]:
    clock = rf"(?:[ T]{_TIME})?"
    for mark in ("-", r"\.", "/"):
        yield f"{_YEAR}{mark}{_MONTH}{mark}{_DAY}{clock}"
        yield rf"(?:{_DAY}{mark}{_MONTH}|{_MONTH}{mark}{_DAY}){mark}(?:\d{{4}}|\d\d)(?!-\d){clock}"
    if language.months:
        month = f"(?:{'|'.join(language.months)})"
        sure = f"(?:{'|'.join(m for m in language.months if m not in language.doubtful_months)})"
        ordinal = f"(?:{'|'.join(language.ordinal_endings)})"
        year = rf"(?:,? {_YEAR}|[-/](?:{_YEAR}|\d\d))"
        yield rf"{_DAY}{ordinal}?[-/ ]?{month}(?:{year}|{_YEAR}|\d\d)"
        yield rf"{_DAY}(?:{ordinal}(?: of)? ?{month}|[-/]?{month}| {sure})"
        yield rf"{month}\.? ?{_DAY}{ordinal}?{year}"
        yield rf"{month}(?:[-/ ]?{_YEAR}| ?{_DAY}{ordinal}|[-/]?\d\d)"
        yield rf"{sure}\.? {_DAY}"
