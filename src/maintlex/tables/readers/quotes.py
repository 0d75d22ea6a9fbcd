"""Tells a text of several lines from rows that a stray quotation mark has run together."""

import re
from collections.abc import Sequence

_LINE_END = re.compile(r"\r\n?|\n")


def swallows_rows(cells: Sequence[str], separator: str, width: int, spaced: bool) -> bool:
    """Tell whether a cell holds the end of its own row, and the start of a later one like it."""
    for position, cell in enumerate(cells):
        first, *later = _LINE_END.split(cell)
        if not later or not cell[-1].isalnum() or width < 2:
            continue
        upper = [*cells[:position], *first.split(separator)]
        lower = [*later[-1].split(separator), *cells[position + 1 :]]
        # Prose has a space after its commas.
        inner = [*first.split(separator)[1:], *later[-1].split(separator)[1:]]
        if not len(upper) == len(lower) == width or (
            not spaced and all(part.startswith(" ") for part in inner)
        ):
            continue
        texts = {position, later[-1].count(separator)}
        pairs = [
            (_has_digit(above), _has_digit(below))
            for n, (above, below) in enumerate(zip(upper, lower, strict=True))
            if n not in texts and above and below
        ]
        alike = sum(above == below for above, below in pairs)
        if alike * 2 > len(pairs) and ((True, True) in pairs or not cell[-1].isalpha()):
            return True
    return False


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
