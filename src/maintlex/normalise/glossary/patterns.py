"""Terms that stand for letters with any number: `<num>H` and `N<num>`."""

import re
from collections.abc import Iterable, Iterator

from maintlex.normalise.glossary.entry import Entry
from maintlex.text.shapes import DECIMAL

_PATTERN = re.compile(r"<num>[^\W\d_]+|[^\W\d_]+<num>", re.IGNORECASE)
_NUMBER = DECIMAL.pattern
_WITH_NUMBER = re.compile(rf"(?<![^\W_])(?:{_NUMBER}([^\W\d_]++)|([^\W\d_]++){_NUMBER})(?![^\W_])")


class Patterns:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = {e.term.lower(): e for e in entries if _PATTERN.fullmatch(e.term)}

    def find(self, text: str) -> Iterator[tuple[int, int, Entry]]:
        for found in _WITH_NUMBER.finditer(text) if self._entries else ():
            pattern = f"<num>{found[1]}" if found[1] else f"{found[2]}<num>"
            if entry := self._entries.get(pattern.lower()):
                yield found.start(), found.end(), entry
