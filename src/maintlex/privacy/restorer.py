"""Find stand-ins in a text and put their real values back."""

import re

from maintlex.privacy.vault import Ledger

_START = re.compile(r"[^\W_]+|\S")
_CODE = re.compile(r"\d{3}")
_SHORTEST_DISTINCT = 4


class Restorer:
    """Reads a ledger backwards. It goes by values alone, so the order of rows does not matter."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.codes_known = self.codes_unknown = 0
        """In what `anonymise` wrote, every code is a stand-in. Unknown ones show another vault."""
        self._lengths: dict[str, list[int]] = {}
        self._distinct: dict[str, str] = {}
        self._unpadded = {
            written.lstrip("0"): real
            for written, real in ledger.pseudonyms.items()
            if written.startswith("0")
        }
        for written, (kind, real) in ledger.phrases.items():
            self._index(written, kind, real)
        for written, real in ledger.pseudonyms.items():
            self._index(written, "id", real)

    def add(self, written: str, kind: str, real: str) -> None:
        """Note a stand-in that a text holds. The first real value for it stands."""
        if written not in self._ledger.phrases:
            self._ledger.phrases[written] = (kind, real)
            self._index(written, kind, real)

    def _index(self, written: str, kind: str, real: str) -> None:
        start = _START.match(written)
        lengths = self._lengths.setdefault(start[0].lower() if start else "", [])
        if len(written) not in lengths:
            lengths.append(len(written))
            lengths.sort(reverse=True)
        is_tag = written.startswith("<")
        # In someone else's words, `2024` is a year and `Q` is a letter.
        shortest = _SHORTEST_DISTINCT + 2 * written.isdigit()
        if is_tag or (kind in ("id", "sensitive") and len(written) >= shortest):
            self._distinct.setdefault(written.lower(), real)

    def text(self, text: str) -> str:
        """Restore a text that `anonymise` wrote, in which every number is a stand-in."""
        exact = self._ledger.texts.get(text)
        return self._replace(text, ours=True) if exact is None else exact

    def pseudonym(self, cell: str) -> str:
        """Restore a cell of a pseudonymised column, even if a spreadsheet took its zeros."""
        trimmed = cell.strip()
        real = self._ledger.pseudonyms.get(trimmed) or self._unpadded.get(trimmed)
        self.codes_known += real is not None
        self.codes_unknown += real is None and _CODE.search(trimmed) is not None
        return self.remark(cell) if real is None else cell.replace(trimmed, real)

    def remark(self, text: str) -> str:
        """Restore someone else's text: only stand-ins that nothing else could be taken for."""
        return self._replace(text, ours=False)

    def _replace(self, text: str, ours: bool) -> str:
        parts, position = [], 0
        for start in _START.finditer(text):
            if start.start() < position:
                continue
            for length in self._lengths.get(start[0].lower(), ()):
                end = start.start() + length
                if end > len(text) or (end < len(text) and text[end - 1 : end + 1].isalnum()):
                    continue
                real = self._real_value(text[start.start() : end], ours)
                if real is not None:
                    parts += [text[position : start.start()], real]
                    position = end
                    break
            if ours and _CODE.search(start[0]):
                self.codes_known += position > start.start()
                self.codes_unknown += position <= start.start()
        return "".join([*parts, text[position:]])

    def _real_value(self, written: str, ours: bool) -> str | None:
        distinct = self._distinct.get(written.lower())
        if (ours or distinct is not None) and written in self._ledger.phrases:
            return self._ledger.phrases[written][1]
        return distinct
