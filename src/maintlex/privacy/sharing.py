"""Redact once the texts that differ only in the digits of their ids."""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from maintlex.normalise.engine import Engine
from maintlex.normalise.glossary import Glossary
from maintlex.normalise.normaliser import text_forms
from maintlex.normalise.recent import SharedResults
from maintlex.normalise.store import load_engine
from maintlex.privacy.redaction import Hidden, Redaction
from maintlex.privacy.redactor import Redactor
from maintlex.privacy.rules import Rules
from maintlex.text.contacts import find_contacts
from maintlex.text.shapes import has_digit

Redact = Callable[[Sequence[str]], list[Redaction]]

_REMEMBERED_CHARACTERS = 1_000_000


class _Placed(NamedTuple):
    """`places` has the index, start and end of each part with digits, or is None if in doubt."""

    redaction: Redaction
    places: Sequence[tuple[int, int, int]] | None


def load_sharing(
    model: Path | None, rules: Rules, glossary: Glossary | None, normalise: bool
) -> Redact:
    return sharing(load_engine(model), rules, glossary, normalise)


def sharing(engine: Engine, rules: Rules, glossary: Glossary | None, normalise: bool) -> Redact:
    """Return what gives a `Redactor`'s results. The rules must not change afterwards."""
    redactor = Redactor(engine, rules, glossary, normalise)

    def key(text: str, form: Hashable) -> Hashable:
        # Lists and contact details do look at digits. The names model does not.
        lists = rules.denied, rules.allowed, rules.mentioned
        if form == text or any(each.find(text) for each in lists) or find_contacts(text, True):
            return text
        return form, *rules.listed.find(text)

    shared = SharedResults(
        lambda texts: list(map(_placed, redactor(texts), texts)),
        lambda texts: list(map(key, texts, text_forms(texts, engine, glossary))),
        _carried,
        _REMEMBERED_CHARACTERS,
    )
    return lambda texts: [placed.redaction for placed in shared(texts)]


def _placed(redaction: Redaction, text: str) -> _Placed:
    if not has_digit(text):
        return _Placed(redaction, ())
    parts, corrected, doubts, _ = redaction
    shown = [*parts[::2], *(meant for _, meant in corrected), *(doubt for doubt, _ in doubts)]
    if has_digit(" ".join(map(str, shown))):
        return _Placed(redaction, None)
    places, end = [], 0
    for index, part in enumerate(parts):
        if isinstance(part, Hidden) and has_digit(part.value):
            if (start := text.find(part.value, end)) < 0:
                return _Placed(redaction, None)
            end = start + len(part.value)
            places.append((index, start, end))
    # The values have only one set of places if a search from the right gives the same.
    limit = len(text)
    for _, start, end in reversed(places):
        if (limit := text.rfind(text[start:end], 0, limit)) != start:
            return _Placed(redaction, None)
    return _Placed(redaction, tuple(places))


def _carried(placed: _Placed, text: str) -> _Placed | None:
    redaction, places = placed
    if places is None:
        return None
    own = list(redaction.parts)
    for index, start, end in places:
        hidden = own[index]
        assert isinstance(hidden, Hidden)
        own[index] = Hidden(hidden.kind, text[start:end], hidden.reason)
    return _Placed(redaction._replace(parts=tuple(own)), places)
