"""The network's arithmetic: two-way LSTM layers, a softmax for each column, and one for links.

A matrix product's rounding depends on the size of the batch. So weights and inputs are both small
whole numbers here, whose sums are exact in any order, and a text's result is its own.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from maintlex.tagging.store import Arrays

Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]

LEVELS = 127
FARTHEST = 12


class Network:
    """Each layer has whole-number `weights`, a `scale` for each output and a `bias`."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = {name: array.astype(np.float32) for name, array in arrays.items()}
        self.depth = sum(name.endswith("forward.input.weights") for name in arrays)

    def embed(self, vectors: NDArray[np.int8], hashes: Indexes) -> Floats:
        spelling = self.arrays["hashes"][hashes].sum(1)
        meaning = self._layer("vector", vectors.astype(np.float32))
        return _rounded(np.tanh(meaning + self._layer("spelling", spelling)))

    def read(self, words: Floats, rows: Indexes, lengths: Indexes) -> Floats:
        """Return each word's state in its context. `words[rows]` holds the texts end to end."""
        order = np.argsort(-lengths, kind="stable")
        sizes = lengths[order]
        starts = (np.cumsum(lengths) - lengths)[order]
        # Step by step, the texts that are still going: always the first few, as the longest lead.
        step, text = np.nonzero(np.arange(sizes[0])[:, None] < sizes)
        bounds = np.searchsorted(step, np.arange(sizes[0] + 1)).tolist()
        forward, backward = starts[text] + step, starts[text] + sizes[text] - 1 - step
        for layer in range(self.depth):
            sides = []
            for name, path in (f"{layer}.forward", forward), (f"{layer}.backward", backward):
                inputs = self._layer(f"{name}.input", words)
                sides.append(self._run(name, inputs, rows[path], path, bounds))
            words, rows = np.hstack(sides), np.arange(len(rows))
        return words

    def column(self, name: str, states: Floats) -> Floats:
        return _softmax(self._layer(f"column.{name}", states))

    def links(self, states: Floats, places: Indexes, heads: Indexes, tails: Indexes) -> Floats:
        """Score pairs of `states`, whose words are at `places`."""
        distances = np.clip(places[tails] - places[heads], -FARTHEST, FARTHEST) + FARTHEST
        pairs = self._layer("head", states)[heads] + self._layer("tail", states)[tails]
        pairs += self.arrays["distances"][distances]
        return _softmax(self._layer("link", _rounded(np.tanh(pairs))))

    def _run(
        self, name: str, inputs: Floats, rows: Indexes, path: Indexes, bounds: list[int]
    ) -> Floats:
        """The first three gates are stored halved, since a sigmoid is a halved tanh."""
        size = inputs.shape[1] // 4
        states = np.empty((len(path), size), np.float32)
        state = memory = np.zeros((bounds[1], size), np.float32)
        for start, end in pairwise(bounds):
            gates = inputs.take(rows[start:end], axis=0)
            if start:
                gates += self._layer(f"{name}.state", state[: end - start])
            np.tanh(gates, out=gates)
            opened = gates[:, : 3 * size] * 0.5 + 0.5
            memory = opened[:, size : 2 * size] * memory[: end - start]
            memory += opened[:, :size] * gates[:, 3 * size :]
            state = _rounded(opened[:, 2 * size :] * np.tanh(memory))
            states[path[start:end]] = state
        return states

    def _layer(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self.arrays[f"{name}.weights"]
        outputs *= self.arrays[f"{name}.scale"]
        outputs += self.arrays[f"{name}.bias"]
        return outputs


def _rounded(values: Floats) -> Floats:
    return np.rint(values * LEVELS)


def _softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(1, keepdims=True))
    shares: Floats = powers / powers.sum(1, keepdims=True)
    return shares
