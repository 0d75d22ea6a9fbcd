"""The tokeniser: what a letter is, and how text is cut into words and punctuation marks.

`TOKEN` and `WORD` are the usual cuts. The others are finer, and all agree on where a word ends.
"""

import re
import unicodedata
from itertools import chain, groupby
from typing import NamedTuple


def _combining_marks() -> str:
    """The marks of the scripts in everyday use, as ranges. `re` has no class for them."""
    codes = chain(range(0x300, 0x3100), range(0xA600, 0xAC00), range(0xFB00, 0xFE00))
    marks = [code for code in codes if unicodedata.category(chr(code))[0] == "M"]
    runs = (list(run) for _, run in groupby(enumerate(marks), lambda pair: pair[1] - pair[0]))
    return "".join(f"{chr(run[0][1])}-{chr(run[-1][1])}" for run in runs)


# Accents typed apart, the vowel signs of Indic scripts and invisible characters belong to the word
# that they follow, although `\w` leaves them out.
COMBINING = _combining_marks()
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060"
MARK = f"[{COMBINING}{_INVISIBLE}]"
LETTER = r"[^\W\d_]"

LETTERS = re.compile(rf"{LETTER}+(?:{MARK}{LETTER}*)*")
"""`P101A-won't` holds `P`, `A`, `won` and `t`."""
SPELT = re.compile(rf"{LETTER}+(?:(?:{MARK}|['’]{LETTER}){LETTER}*)*")
"""`P`, `A`, `won't`."""
RUN = re.compile(rf"\d+|{LETTERS.pattern}")
"""Letters or digits: `P`, `101`, `A`, `won`, `t`."""
ALPHANUMERIC = re.compile(rf"[^\W_]+(?:{MARK}[^\W_]*)*")
"""`P101A`, `won`, `t`."""
WORD = re.compile(rf"[^\W_]+(?:(?:{MARK}|['’]{LETTER})[^\W_]*)*")
"""`P101A`, `won't`."""
TOKEN = re.compile(rf"{WORD.pattern}|\S")
"""A word or one punctuation mark: `P101A`, `-`, `won't`."""

_PLAIN_PUNCTUATION = str.maketrans("’‘“”‐‑–", "''\"\"---", _INVISIBLE)
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "ð": "d", "þ": "th", "’": "'"}
)


class Token(NamedTuple):
    start: int
    end: int
    text: str


def tokenise(text: str, cut: re.Pattern[str] = TOKEN) -> list[Token]:
    """Return the tokens in order. By default, everything but white space is in one."""
    return [Token(*match.span(), match[0]) for match in cut.finditer(text)]


def plain(text: str) -> str:
    """Drop invisible characters, and the choice of quote, hyphen or Unicode form."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text).translate(_PLAIN_PUNCTUATION)


def fold_case(text: str) -> str:
    """Drop case too, but keep accents."""
    return plain(text.casefold())


def fold(text: str) -> str:
    """Drop case and accents, so that `IBANEZ` and `Ibáñez` are one word."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))


def is_whole_word(text: str, start: int, end: int) -> bool:
    return not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())
