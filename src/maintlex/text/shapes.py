"""Values that their form gives away: dates, tag numbers and quantities."""

import re
from collections.abc import Callable, Iterator

from maintlex.text.dates import VALUE_START, DateFinder
from maintlex.text.language import Language
from maintlex.text.spans import Span
from maintlex.text.tokens import LETTER

DIGITS = re.compile(r"\d+")
DECIMAL = re.compile(r"\d+(?:[.,]\d+)?")
NUMBERS = re.compile(r"[-+]?\.?\d+(?:[-/.,:]\d+)*")
"""A number with all that is joined to it: `-20`, `1,200`, `24/7`."""
INITIAL_AND_WORD = re.compile(rf"({LETTER})/({LETTER}{{2,}})")
"""Shorthand such as `g/box`."""

_TAG_NUMBER = re.compile(rf"{VALUE_START}[A-Za-z\d]+(?:[-_][A-Za-z\d]+)*")
_DIGIT = re.compile(r"\d")
_BARE_NUMBER = re.compile(r"\d(?<!\w.)")
_LETTERS = re.compile(r"[A-Za-z]+")
_SHORTEST_SERIAL = 8


def has_digit(text: str) -> bool:
    return not text.isalpha() and _DIGIT.search(text) is not None


def has_bare_number(text: str) -> bool:
    """Most digits in work orders follow the letters of an id."""
    return _BARE_NUMBER.search(text) is not None


class ShapeRecogniser:
    """Finds well-formed values. `is_word` tells a word of the text from the letters of a code."""

    def __init__(self, language: Language, is_word: Callable[[str], bool]) -> None:
        self._dates = DateFinder(language)
        self._may_hold_tag = re.compile(r"\d(?:[-_]|[A-Za-z]+\d)|[-_][A-Za-z]*\d")
        self._is_word = is_word
        self._units = {
            *language.units,
            *language.periods,
            *language.counted,
            *language.ordinal_endings,
        }
        self._quantity = re.compile(_quantity_form(language), re.I)

    def find(self, text: str) -> list[Span]:
        """Return each value under its kind of mask. Dates come first; a tag may overlap one."""
        if not has_digit(text):
            return []
        found = self._dates.find(text)
        if self._may_hold_tag.search(text):
            for match in _TAG_NUMBER.finditer(text):
                if not match.group().isalpha():
                    found += [Span(*span, "id") for span in self._tags(match)]
        if has_bare_number(text):
            found += [Span(*match.span(), "num") for match in self._quantity.finditer(text)]
        return found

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
        return len(code) >= _SHORTEST_SERIAL and len(DIGITS.findall(code)) > 2
    return any(len(run) > 1 for run in DIGITS.findall(code)) and (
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
    inches = r"\d\d?/(?:8|16|32|64)(?= [\"”]| ?in\b)"
    number = r"[-+]?(?!0\d)\.?\d+(?:[.,]\d+)*(?:/\d+)?"
    return rf"(?<![^\s(\[=~@])(?:{mixed_fraction}|{number}(?=[%°\"”]|{unit})|{inches})"
