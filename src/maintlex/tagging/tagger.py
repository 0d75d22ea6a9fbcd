"""The tagger: words in; spans, links between spans and probabilities for each word out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache, partial
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from maintlex.tagging.network import Floats, Indexes, Network
from maintlex.tagging.store import Arrays, read_model, write_model
from maintlex.tagging.words import shipped_vectors
from maintlex.text.spans import Span

SPAN = "span"
# A longer text is read in windows, each with this much context on either side.
_WINDOW, _CONTEXT = 128, 16
_BATCH_WORDS = 2048
NEIGHBOURS = 8
_WEAKEST_LINK = 0.05


@dataclass(frozen=True)
class Scheme:
    """What a model finds: `kinds` of span, other `columns` of labels for words, kinds of link."""

    kinds: Sequence[str]
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    links: Sequence[str] = ()
    cased: bool = False

    @property
    def labels(self) -> dict[str, Sequence[str]]:
        """Every column's labels. Those of `SPAN` are `O`, then `B-` and `I-` for each kind."""
        tags = [f"{place}-{kind}" for kind in self.kinds for place in "BI"]
        return {SPAN: ["O", *tags], **self.columns}


class Link(NamedTuple):
    """From one span of a text to another, by their indexes. `score` is that of any link at all."""

    head: int
    tail: int
    kind: str
    score: float


class Tagged(NamedTuple):
    """One text. Spans count words, and each column has a row of probabilities for each word."""

    spans: list[Span]
    links: list[Link]
    probabilities: dict[str, Floats]


class Tagger:
    def __init__(self, scheme: Scheme, arrays: Arrays) -> None:
        self.scheme = scheme
        self._arrays = arrays
        self._network = Network(arrays)
        self._describe = lru_cache(1 << 14)(partial(shipped_vectors().describe, cased=scheme.cased))

    @classmethod
    def load(cls, folder: Path) -> Self:
        manifest, arrays = read_model(folder)
        return cls(Scheme(**manifest), arrays)

    def save(self, folder: Path) -> None:
        write_model(folder, asdict(self.scheme), self._arrays)

    def tag(self, texts: Iterable[Sequence[str]]) -> Iterator[Tagged]:
        """Tag each text, which is given as its words and punctuation marks."""
        batch: list[Sequence[str]] = []
        size = 0
        for words in texts:
            batch.append(words)
            size += len(words) + 1
            if size >= _BATCH_WORDS:
                yield from self._tag_batch(batch)
                batch, size = [], 0
        yield from self._tag_batch(batch)

    def _tag_batch(self, texts: Sequence[Sequence[str]]) -> Iterator[Tagged]:
        bounds = np.cumsum([0, *map(len, texts)])
        words = list(chain.from_iterable(texts))
        if not words:
            empty = {n: np.zeros((0, len(tags)), "f") for n, tags in self.scheme.labels.items()}
            yield from (Tagged([], [], empty) for _ in texts)
            return
        states = np.vstack([self._read(words, windows) for windows in _windows(bounds.tolist())])
        columns = {name: self._network.column(name, states) for name in self.scheme.labels}
        starts, ends, kinds, scores = _spans(columns[SPAN], bounds)
        owners = np.searchsorted(bounds, starts, side="right") - 1
        tagged = [
            Tagged([], [], {name: column[start:end] for name, column in columns.items()})
            for start, end in pairwise(bounds.tolist())
        ]
        places = np.column_stack([owners, starts - bounds[owners], ends - bounds[owners], kinds])
        for (owner, start, end, kind), score in zip(places.tolist(), scores.tolist(), strict=True):
            tagged[owner].spans.append(Span(start, end, self.scheme.kinds[kind], score))
        if self.scheme.links:
            for owner, link in self._links(states, ends - 1, owners):
                tagged[owner].links.append(link)
        yield from tagged

    def _read(self, words: Sequence[str], windows: Sequence[tuple[range, range]]) -> Floats:
        rows: dict[str, int] = {}
        seen = [rows.setdefault(words[at], len(rows)) for whole, _ in windows for at in whole]
        described = map(self._describe, rows)
        embedded = self._network.embed(*map(np.array, zip(*described, strict=True)))
        states = self._network.read(
            embedded, np.array(seen), np.array([len(w) for w, _ in windows])
        )
        return states[[at in kept for whole, kept in windows for at in whole]]

    def _links(self, states: Floats, lasts: Indexes, owners: Indexes) -> Iterator[tuple[int, Link]]:
        """Link spans by their last words, each to its neighbours in the same text."""
        firsts = np.searchsorted(owners, owners)
        for start in range(0, len(lasts), _BATCH_WORDS):
            near = slice(max(start - NEIGHBOURS, 0), start + _BATCH_WORDS + NEIGHBOURS)
            heads = np.arange(start, min(start + _BATCH_WORDS, len(lasts)))
            tails = (heads[:, None] + np.arange(-NEIGHBOURS, NEIGHBOURS + 1)).ravel()
            heads = heads.repeat(2 * NEIGHBOURS + 1)
            paired = (tails >= 0) & (tails < len(lasts)) & (tails != heads)
            paired &= owners[heads] == owners.take(tails, mode="clip")
            heads, tails = heads[paired], tails[paired]
            shares = self._network.links(
                states[lasts[near]], lasts[near], heads - near.start, tails - near.start
            )
            scores = 1 - shares[:, 0]
            kinds = shares[:, 1:].argmax(1)
            table = owners[heads], heads - firsts[heads], tails - firsts[heads], kinds, scores
            kept = (column[scores >= _WEAKEST_LINK].tolist() for column in table)
            for owner, head, tail, kind, score in zip(*kept, strict=True):
                yield owner, Link(head, tail, self.scheme.links[kind], score)


def _windows(bounds: list[int]) -> Iterator[list[tuple[range, range]]]:
    """Yield batches of windows: the words to read, and those whose states are kept."""
    batch, size = [], 0
    for first, last in pairwise(bounds):
        for start in range(first, last, _WINDOW):
            whole = range(max(first, start - _CONTEXT), min(last, start + _WINDOW + _CONTEXT))
            batch.append((whole, range(start, start + _WINDOW)))
            size += len(whole)
            if size >= 2 * _BATCH_WORDS:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def _spans(tags: Floats, bounds: Indexes) -> tuple[Indexes, Indexes, Indexes, Floats]:
    """Return starts, ends, kinds and scores. A word gets its kind before its place in a span."""
    shares = np.hstack([tags[:, :1], tags[:, 1::2] + tags[:, 2::2]])
    kinds = shares.argmax(1)
    words = np.arange(len(tags))
    begins = (kinds != np.roll(kinds, 1)) | (tags[words, 2 * kinds - 1] > tags[words, 2 * kinds])
    begins[bounds[bounds < len(tags)]] = True
    starts = np.flatnonzero(begins)
    ends = np.append(starts[1:], len(tags))
    scores = np.minimum.reduceat(shares[words, kinds], starts)
    inside = kinds[starts] > 0
    return starts[inside], ends[inside], kinds[starts][inside] - 1, scores[inside]
