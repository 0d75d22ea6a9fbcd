"""Cutting text into chunks, and chunks into the atoms that the lattice is built on.

A chunk is a run of letters, digits and the punctuation that the corpus taught us about. All else
(other punctuation, other scripts, white space) lies between chunks and is never touched.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple
from unicodedata import category, normalize

from maintlex.core.edits import MASK_KINDS

# Private-use characters that cover a span which is already settled, and tell its neighbours what
# it is.
COVERS = {kind: chr(0xE000 + index) for index, kind in enumerate((*MASK_KINDS, "word"))}
COVERED = {cover: kind for kind, cover in COVERS.items()}

# A digit that no corpus holds, to stand for any in a number that the corpus has not seen.
ANY_DIGIT = "７"

_LONGEST_UNIT = 40
_CASED_LETTERS = "A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036f\u0370-\u052f\u1e00-\u1eff"
# Ligatures and invisible characters, which come with text that is pasted from a document.
_UNTYPESET = str.maketrans(
    {chr(code): normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
)
_TOKENS_PER_USEFUL_MARK = 5000
NUMBER_PAIR = re.compile(r"(\d+)([-/])(\d+)")
_LONG_RUN = re.compile(r"(a{5})a+|(A{5})A+|(0{6})0+")


class Atom(NamedTuple):
    """A word, number or mark at `start:end` of its chunk.

    `as_left` is what a span after it has for a neighbour: `TK4412` for the atom `4412`.
    Both are empty for punctuation, which neighbours look past.
    """

    start: int
    end: int
    as_left: str
    as_right: str


class Splitter:
    def __init__(self, alphabet: str, sets_marks_apart: bool = True) -> None:
        """`alphabet` holds the corpus's punctuation and its letters from further scripts."""
        self.sets_marks_apart = sets_marks_apart
        marks = re.escape("".join(char for char in alphabet if not _is_letter(char)))
        blocks = {ord(char) & ~0x7F for char in alphabet if _is_letter(char)}
        letters = _CASED_LETTERS + "".join(f"{chr(b)}-{chr(b + 0x7F)}" for b in sorted(blocks))
        letters += "".join(map(chr, _UNTYPESET))
        covers = "".join(COVERED)
        letter = f"[{letters}]"
        last = f"(?!{letter})"
        # A choice that opens with a character is ruled out much faster than one that looks behind.
        quoted = rf"['\"](?<!\w.){letter}['\"](?!\w)"
        self.chunk = re.compile(
            r"([A-Za-z]++(?![^ \n])|(?![ \n])"  # a short cut for most words and spaces
            rf"(?:{quoted}|[{letters}\d{marks}{covers}]+"
            rf"|[.,:](?<=\d.)(?=\d)|\.(?<![\w.].)(?=\d)|['’](?<=\w.)(?={letter})"
            rf"|\.(?<={letter}.)(?<!\w\w.)(?={letter}(?!\w)))+)"
        )
        self._atom = re.compile(
            rf"{quoted}"  # "O" ring
            rf"|{letter}(?:[/.&+]{letter}{last})+"  # r/h/s, r.h, r&r
            rf"|{letter}/{letter}+(?:['’]s{last})?"  # g/box
            rf"|{letter}{{2,4}}/{letter}{last}(?![/\d])"  # lh/s
            rf"|(?<=[\d{covers}])['’][sS]{last}"
            r"|[A-Z]?[a-z]{3,}(?=[A-Z]+\d)"  # blwnEN1
            rf"|{letter}+(?:['’]{letter}+)*"
            rf"|(?<={letter})\d+(?:[.,]\d+)*"
            rf"|(?:^[-+]?\.?)?\d+(?:[-/.,:]\d+)*"  # -20, 1,200, 24/7
            rf"|([{covers}])\1*"
            r"|(.)\2*"
        )

    def atoms(self, chunk: str) -> list[Atom]:
        if chunk.isalpha() and chunk.isascii():
            return [Atom(0, len(chunk), chunk, chunk)]
        spans = [match.span() for match in self._atom.finditer(chunk)]
        wordy = [not is_punctuation(chunk[start:end]) for start, end in spans]
        borders = [0, *(i for i in range(1, len(spans)) if not (wordy[i - 1] and wordy[i]))]
        atoms = []
        for first, stop in pairwise([*borders, len(spans)]):
            for start, end in spans[first:stop]:
                left = chunk[max(spans[first][0], end - _LONGEST_UNIT) : end]
                right = chunk[start : min(spans[stop - 1][1], start + _LONGEST_UNIT)]
                atoms.append(Atom(start, end, *((left, right) if wordy[first] else ("", ""))))
        return atoms


def learn_alphabet(tokens: Iterable[str]) -> str:
    """Pick the punctuation that a corpus holds often enough to learn from, and its scripts."""
    tokens = list(tokens)
    counts = Counter("".join(tokens))
    return "".join(
        char
        for char, count in sorted(counts.items())
        if not re.fullmatch(rf"[{_CASED_LETTERS}\d]", char)
        and (_is_letter(char) or count * _TOKENS_PER_USEFUL_MARK >= len(tokens))
    )


def is_punctuation(text: str) -> bool:
    if text[0].isalnum() or text[0] in COVERED:
        return False
    return (text[0] in "'’" and len(text) == 2 and text[1] in "sS") or not any(
        map(str.isalnum, text)
    )


def untypeset(text: str) -> str:
    return text if text.isascii() else text.translate(_UNTYPESET)


def set_apart(mark: str) -> str:
    """The target for a mark that gets spaces on both sides; its bare self stays attached."""
    return f" {mark} "


def masked_in_parts(source: str) -> str | None:
    """The target that masks both numbers of `5/6` or `1-3` apart."""
    pair = NUMBER_PAIR.fullmatch(source)
    return pair and ("<num> / <num>" if pair[2] == "/" else "<num>-<num>")


def joins_two(text: str) -> bool:
    """`l&r` is two things, and no spelling of `l/r`."""
    return "&" in text or "+" in text


def squash(text: str) -> str:
    """Keep only letters and digits, so that `G/BOX`, `g-box` and `g box` meet."""
    lower = text.lower().replace(" ", "")
    return lower if text.isalnum() or lower.isalnum() else "".join(filter(str.isalnum, lower))


class _Shapes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        char = chr(code)
        self[code] = (
            "0" if char.isdigit() else "A" if char.isupper() else "a" if char.isalpha() else char
        )
        return self[code]


_SHAPES = _Shapes()


def shape(text: str) -> str:
    """`Tk4412-b` is `Aa0000-a`. Long runs are cut short."""
    full = text.translate(_SHAPES)
    return full if len(full) < 6 else _LONG_RUN.sub(lambda run: run[run.lastindex or 0], full)


def _is_letter(char: str) -> bool:
    return category(char)[0] in "LM"
