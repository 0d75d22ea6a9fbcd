"""Values that their form gives away: dates, tag numbers and quantities."""

import re
from collections.abc import Callable, Iterator

from maintlex.core.edits import Edit, Mask
from maintlex.text.language import Language

_START = r"(?<![^\W_])(?<!\d[.,/:])"
_END = r"(?![^\W_])(?![.,/:]\d)"
_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_YEAR = r"(?:19|20)\d\d"
_TIME = r"(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?"
_TAG_NUMBER = re.compile(rf"{_START}[A-Za-z\d]+(?:[-_][A-Za-z\d]+)*")
_LETTERS = re.compile(r"[A-Za-z]+")
_DIGITS = re.compile(r"\d+")
_SHORTEST_SERIAL = 8


class ShapeRecogniser:
    """Finds well-formed values. `is_word` tells a word of the text from the letters of a code."""

    def __init__(self, language: Language, is_word: Callable[[str], bool]) -> None:
        self._date = re.compile(f"{_START}(?:{'|'.join(_date_forms(language))}){_END}", re.I)
        months = "".join(f"|{month}" for month in sorted({name[:3] for name in language.months}))
        self._may_hold_date = re.compile(rf"\d[-./]\d\d?[-./]\d{months}")
        self._may_hold_tag = re.compile(r"\d(?:[-_]|[A-Za-z]+\d)|[-_][A-Za-z]*\d")
        self._is_word = is_word
        self._units = {
            *language.units,
            *language.periods,
            *language.counted,
            *language.ordinal_endings,
        }
        self._quantity = re.compile(_quantity_form(language), re.I)

    def find(self, text: str) -> list[Edit]:
        """Return a masking edit for each value. Dates come first; a tag may overlap one."""
        if not _DIGITS.search(text):
            return []
        found = []
        if self._may_hold_date.search(text.lower()):
            found += [_masked("date", text, *match.span()) for match in self._date.finditer(text)]
        if self._may_hold_tag.search(text):
            for match in _TAG_NUMBER.finditer(text):
                if not match.group().isalpha():
                    found += [_masked("id", text, *span) for span in self._tags(match)]
        return found + [
            _masked("num", text, *match.span()) for match in self._quantity.finditer(text)
        ]

    def _tags(self, match: re.Match[str]) -> Iterator[tuple[int, int]]:
        """Find the runs of code-like parts, so that `P-101A-leaking` keeps its word."""
        start = position = match.start()
        run: list[str] = []
        for part in [*re.split("[-_]", match.group()), ""]:
            if part and self._is_code(part, leading=not run):
                run.append(part)
            else:
                # Trailing letters may open a word, as in `TK12-C/O` and `TK12-RH`.
                while (
                    run
                    and run[-1].isalpha()
                    and (
                        self._is_word(run[-1].lower())
                        or match.string[match.end() :].startswith("/")
                    )
                ):
                    run.pop()
                if _is_tag(run):
                    yield start, start + len("-".join(run))
                start, run = position + len(part) + 1, []
            position += len(part) + 1

    def _is_code(self, part: str, leading: bool) -> bool:
        letters = [run.lower() for run in _LETTERS.findall(part)]
        if any(run in self._units for run in letters) and not part[0].isalpha():
            return len(letters) > 2
        longest_word = 2 if leading or part.isalpha() else 3
        return not any(
            len(run) > 4 or (len(run) > longest_word and self._is_word(run)) for run in letters
        )


def _is_tag(parts: list[str]) -> bool:
    code = "".join(parts)
    if code.isdigit():
        return len(parts) > 2 and len(code) > 5
    if len(parts) == 1:
        return len(code) >= _SHORTEST_SERIAL and len(_DIGITS.findall(code)) > 2
    return any(len(run) > 1 for run in _DIGITS.findall(code)) and (
        not parts[0].isdigit() or len(parts) > 2
    )


def _quantity_form(language: Language) -> str:
    units = [
        # A lone letter after a space may open the next word: "526 V belt".
        *(f" ?{unit}" if len(unit) > 1 else unit for unit in language.units),
        *language.periods,
        *(f"(?<=[05]0){unit}" for unit in language.round_units),
    ]
    unit = rf"(?:{'|'.join(units) or '(?!)'})(?!\w)"
    mixed_fraction = r"\d+[ -][1357]/(?:2|4|8|16)(?!\d)"
    number = r"[-+]?(?!0\d)\.?\d+(?:[.,]\d+)*(?:/\d+)?"
    return rf"(?<![^\s(\[=~@])(?:{mixed_fraction}|{number}(?=[%°\"”]|{unit}))"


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


def _masked(kind: str, text: str, start: int, end: int) -> Edit:
    return Edit(start, end, (Mask(kind, text[start:end]),), "mask", 1.0)
