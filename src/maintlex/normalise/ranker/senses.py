"""Words whose neighbour shows a sense that a mining corpus lacks, as in `belt press`."""

import re
from collections.abc import Iterator

from maintlex.core.edits import Edit
from maintlex.text.language import Language

_LAST_WORD = re.compile(r"(\w+) $")
_NEXT_WORD = re.compile(r"[ -](\w+)")
_LONGEST_NEIGHBOUR = 30


class Senses:
    def __init__(self, language: Language) -> None:
        self._senses = language.senses
        self._words = re.compile(rf"(?<![\w/])(?:{'|'.join(self._senses)})(?![\w/'’])", re.I | re.A)

    def find(self, text: str) -> Iterator[Edit]:
        for word in self._words.finditer(text) if self._senses else ():
            start, end = word.span()
            sense = self._senses[word[0].lower()]
            before = _lower(_LAST_WORD.search(text, max(start - _LONGEST_NEIGHBOUR, 0), start))
            after = _lower(_NEXT_WORD.match(text, end))
            is_ruled_out = before in sense.unless_beside or after in sense.unless_beside
            if (before in sense.after or after in sense.before) and not is_ruled_out:
                reason = "case" if sense.means == word[0].lower() else "abbreviation"
                yield Edit(start, end, (sense.means,), reason, 1.0)


def _lower(neighbour: re.Match[str] | None) -> str:
    return neighbour[1].lower() if neighbour else ""
