"""A text as plain pieces and hidden values, before any stand-in is chosen."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from maintlex.text.spans import Span


class Hidden(NamedTuple):
    """A value that must not be shown, with the kind of its mask and the reason."""

    kind: str
    value: str
    reason: str


Part = str | Hidden


class Redaction(NamedTuple):
    """Plain text and hidden values in turn, starting and ending with plain text.

    `corrected` holds each unknown word that was taken for a slip, with its correction. `doubts`
    holds what the names model did not quite take for a name, with its chance. `unknown` holds each
    unknown word that is shown as typed, with its chance.
    """

    parts: tuple[Part, ...]
    corrected: tuple[tuple[str, str], ...] = ()
    doubts: tuple[tuple[str, float], ...] = ()
    unknown: tuple[tuple[str, float], ...] = ()

    @property
    def hidden(self) -> list[Hidden]:
        return [part for part in self.parts if not isinstance(part, str)]

    @property
    def with_tags(self) -> str:
        return "".join([p if isinstance(p, str) else f"<{p.kind}>" for p in self.parts])

    @property
    def with_real_values(self) -> str:
        return "".join([p if isinstance(p, str) else p.value for p in self.parts])


def hide_spans(text: str, spans: Iterable[Span]) -> Iterator[Part]:
    """Cut a text at spans that are in order and do not overlap."""
    position = 0
    for start, end, kind, _, reason in spans:
        yield text[position:start]
        yield Hidden(kind, text[start:end], reason)
        position = end
    yield text[position:]
