"""What the two neural engines share."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from maintlex.core.edits import TOKEN, Edit, Mask, Piece
from maintlex.core.targets import edits_from_targets
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.engine import Engine
from maintlex.normalise.store import FORMAT_1_MODEL, load_engine
from maintlex.research.neural.network import Network
from maintlex.text.spans import Span, overlapping, placed_masks

UNALIGNED = "unaligned"


class Example(NamedTuple):
    source: list[int]
    target: list[int]


class Answer(NamedTuple):
    """A token's target. Where the network gave none that can be trusted, the answer is None."""

    target: str
    confidence: float

    @classmethod
    def of(cls, words: Sequence[str], log_probabilities: Sequence[float]) -> Self:
        # An escape can name half a surrogate pair, which no file could hold.
        target = " ".join(" ".join(words).split()).encode(errors="replace").decode()
        return cls(target, math.exp(sum(log_probabilities)))


class NeuralEngine(Engine):
    """A network, and the tokens and kinds of mask that its corpus held."""

    def __init__(self, network: Network, seen: Iterable[str], masks: Iterable[str]) -> None:
        self.network = network
        self.seen = frozenset(seen)
        self.masks = frozenset(masks)

    @abstractmethod
    def examples(self, text: LabelledText) -> Iterator[Example]:
        """Yield what the network should learn from one text."""

    @abstractmethod
    def answers(self, texts: Sequence[list[str]]) -> list[list[Answer | None]]:
        """Return an answer for each token of each text."""

    def edits(self, texts: Sequence[str]) -> list[list[Edit]]:
        return list(map(self._edits_of, texts, self.answers([text.split() for text in texts])))

    def has_seen(self, token: str) -> bool:
        return token in self.seen

    def write(self, folder: Path) -> dict[str, Any]:
        saved = self.network.write(folder)
        return {**saved, "masks": sorted(self.masks), "seen": sorted(self.seen)}

    @classmethod
    def read(cls, folder: Path, saved: dict[str, Any]) -> Self:
        return cls(Network.read(folder, saved), saved["seen"], saved["masks"])

    def _edits_of(self, text: str, answers: Sequence[Answer | None]) -> list[Edit]:
        pairs = list(zip(TOKEN.finditer(text), answers, strict=True))
        given = [answer or Answer(token[0], 0.0) for token, answer in pairs]
        edits = edits_from_targets(
            text, [answer.target for answer in given], [answer.confidence for answer in given]
        )
        unaligned = [token.span() for token, answer in pairs if answer is None]
        if unaligned:
            masks = list(self._masks_in(text))
            for start, end in unaligned:
                edits.append(Edit(start, end, _masked(text, start, end, masks), UNALIGNED, 0.0))
        return sorted(edits, key=lambda edit: edit.start)

    def _masks_in(self, text: str) -> Iterator[Span]:
        """Yield each value that the fallback ranker would mask."""
        for start, end, pieces, *_ in self._fallback.edits([text])[0] if self.masks else ():
            if masks := [p for p in pieces if isinstance(p, Mask) and p.kind in self.masks]:
                placed = placed_masks(text[start:end], masks, start)
                yield from placed or [Span(start, end, masks[0].kind)]

    @cached_property
    def _fallback(self) -> Engine:
        return load_engine(FORMAT_1_MODEL)


def _masked(text: str, start: int, end: int, masks: Sequence[Span]) -> tuple[Piece, ...]:
    """Return `text[start:end]` as it stands, but for the parts of it that `masks` cover."""
    pieces: list[Piece] = []
    for mask in overlapping(Span(start, end), masks):
        first, last = max(mask.start, start), min(mask.end, end)
        pieces += [text[start:first], Mask(mask.kind, text[first:last])]
        start = last
    return tuple(piece for piece in [*pieces, text[start:end]] if piece != "")
