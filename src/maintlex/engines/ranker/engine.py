"""The default engine: recognise, propose, rank, decode."""

import gc
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from maintlex.edits import Edit
from maintlex.engines.base import Engine
from maintlex.engines.ranker.contexts import Role, single_keys
from maintlex.engines.ranker.counts import HashedCounts, text_hashes
from maintlex.engines.ranker.decoding import IMPOSSIBLE, Paths, Scores
from maintlex.engines.ranker.evidence import Evidence
from maintlex.engines.ranker.choices import Risk
from maintlex.engines.ranker.knowledge import Knowledge, Setting
from maintlex.engines.ranker.lattice import Lattice
from maintlex.engines.ranker.layout import Indices, lengths, offsets
from maintlex.engines.ranker.memory import Memory
from maintlex.engines.ranker.network import Network
from maintlex.engines.ranker.settled import Settler, cover
from maintlex.engines.ranker.spans import SpanFinder
from maintlex.engines.ranker.writing import spacing_edits, write_edits

_ARRAYS = "arrays.npz"
_CHARACTERS_PER_BATCH = 200_000
_SPANS_PER_BLOCK = 1024  # keeps the network's activations in the processor's cache

# When unsure, leave the word. For each `Risk`: the least confidence in this very change, and in
# there being one to make.
LEAST_CONFIDENCE = np.array(
    [(0, 0), (0.3, 0.5), (0.5, 0.6), (0.6, 0.75), (0.35, 0.55), (0.85, 0.85), (0.7, 0.8), (0.5, 0.5)]
)


class Ranker(Engine):
    name = "ranker"

    def __init__(self, setting: Setting, memory: Memory, network: Network) -> None:
        self.setting, self.memory, self.network = setting, memory, network
        self.knowledge = Knowledge(setting, memory)
        self._finder = SpanFinder(self.knowledge)
        self._settler = Settler(self.knowledge)

    @property
    def vocabulary(self) -> Collection[str]:
        return self.knowledge.word_count.keys()

    def has_seen(self, token: str) -> bool:
        return bool(self.memory.in_context.look_up(single_keys(Role.TOKEN, text_hashes([token]))))

    def edits(self, texts: Sequence[str]) -> list[list[Edit]]:
        return self.edits_around(texts, [()] * len(texts))

    def edits_around(
        self, texts: Sequence[str], fixed: Sequence[Sequence[Edit]]
    ) -> list[list[Edit]]:
        batch = offsets(lengths(texts) + 1)[:-1] // _CHARACTERS_PER_BATCH
        borders = [*np.flatnonzero(np.diff(batch, prepend=-1)).tolist(), len(texts)]
        with _collector_paused():
            return [
                edits
                for start, stop in pairwise(borders)
                for edits in self._edit_batch(texts[start:stop], fixed[start:stop])
            ]

    def _edit_batch(
        self, texts: Sequence[str], fixed: Sequence[Sequence[Edit]]
    ) -> Iterator[list[Edit]]:
        settled = self._settler.settle(texts, fixed)
        covered = [cover(text, edits).rstrip() for text, edits in zip(texts, settled, strict=True)]
        lattice = Lattice(covered, self.knowledge, self._finder)
        evidence = Evidence(lattice, self.knowledge, self._finder)
        foreign = evidence.foreign_texts()
        span, candidate, confidence = self._decode(lattice, evidence, foreign)

        layout = lattice.layout
        text = layout.atom_text[lattice.start[span]]
        start = layout.atom_start[lattice.start[span]] - layout.text_start[text]
        end = layout.atom_end[lattice.end[span] - 1] - layout.text_start[text]
        candidates = map(lattice.candidates.__getitem__, candidate.tolist())
        steps = list(
            zip(start.tolist(), end.tolist(), candidates, confidence.round(3).tolist(), strict=True)
        )
        borders = pairwise(np.searchsorted(text, np.arange(len(texts) + 1)).tolist())
        for original, source, (first, stop), given, is_foreign in zip(
            texts, covered, borders, settled, foreign.tolist(), strict=True
        ):
            edits = list(write_edits(source, steps[first:stop], self.setting.field_limit))
            if is_foreign:
                edits = [edit for edit in edits if edit.reason in ("mask", "split")]
            if given:
                edits += [edit for edit in given if edit.reason != "literal"]
                edits.sort(key=_position)
            if " ".join(original.split()) != original:
                edits = sorted([*edits, *spacing_edits(original, edits)], key=_position)
            yield edits

    def _decode(self, lattice: Lattice, evidence: Evidence, foreign: NDArray[np.bool_]) -> tuple[Indices, Indices, Scores]:
        """Return the spans of the best path in order, with their candidates and confidences."""
        span = np.flatnonzero(~lattice.is_open)
        candidate, confidence = lattice.arcs(span)[1], np.ones(len(span))
        spans = np.flatnonzero(lattice.is_open)
        if not len(spans):
            return span, candidate, confidence

        blocks = np.array_split(spans, len(spans) // _SPANS_PER_BLOCK + 1)
        scores = np.concatenate([self.network.scores(evidence.inputs(block)) for block in blocks])
        owner, options = lattice.arcs(spans)
        risk = np.array([option.risk for option in lattice.candidates])[options]
        for arc in np.flatnonzero(risk == Risk.NEGATION):
            end = lattice.layout.atom_end[lattice.end[spans[owner[arc]]] - 1]
            if not self._finder.guards.precedes_label(lattice.layout.joined, end):
                scores[arc] = IMPOSSIBLE
        for arc in np.flatnonzero(risk == Risk.LETTER):
            start = lattice.layout.atom_start[lattice.start[spans[owner[arc]]]]
            if not self._finder.guards.stands_free(lattice.layout.joined, start):
                scores[arc] = IMPOSSIBLE
        paths = Paths(lattice.start[spans], lattice.end[spans], np.bincount(owner))
        probability, _ = paths.marginals(scores)
        # Doubt between two readings of shorthand is no reason to leave it.
        first_atom = lattice.start[spans][owner]
        any_change = np.bincount(first_atom, probability * (risk != Risk.NONE))[first_atom]
        least, least_for_any = LEAST_CONFIDENCE[risk].T
        unsure = (probability < least) | (any_change < least_for_any)
        unsure |= foreign[lattice.layout.atom_text[first_atom]] & (risk != Risk.NONE)
        best = paths.best(np.where(unsure, IMPOSSIBLE, scores))

        span = np.concatenate([span, spans[owner[best]]])
        order = np.argsort(span)
        return (
            span[order],
            np.concatenate([candidate, options[best]])[order],
            np.concatenate([confidence, probability[best]])[order],
        )

    def write(self, folder: Path) -> dict[str, Any]:
        counts = self.memory.in_context
        arrays: dict[str, Any] = self.network._asdict()
        np.savez_compressed(folder / _ARRAYS, keys=counts.keys, counts=counts.counts, **arrays)
        return {
            "setting": asdict(self.setting),
            "replacements": dict(sorted(self.memory.replacements.items())),
            "vocabulary": dict(sorted(self.memory.vocabulary.items())),
        }

    @classmethod
    def read(cls, folder: Path, saved: dict[str, Any]) -> Self:
        with np.load(folder / _ARRAYS, allow_pickle=False) as arrays:
            counts = HashedCounts(arrays["keys"], arrays["counts"])
            network = Network(*(arrays[name] for name in Network._fields))
        memory = Memory(saved["replacements"], saved["vocabulary"], counts)
        return cls(Setting(**saved["setting"]), memory, network)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A batch makes many small objects and no cycles; scanning them took a fifth of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _position(edit: Edit) -> tuple[int, int]:
    return edit.start, edit.end
