"""Small feed-forward networks that give each candidate a score."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from maintlex.normalise.ranker.decoding import Scores
from maintlex.normalise.ranker.evidence import Inputs, Matrix

_ARCS_AT_ONCE = 192  # keeps the activations in the processor's cache


class Network(NamedTuple):
    from_spans: Matrix
    from_arcs: Matrix
    first_bias: Matrix
    second: Matrix
    second_bias: Matrix
    output: Matrix
    output_bias: Matrix

    def check_shapes(self, span_inputs: int, arc_inputs: int) -> None:
        first, second = self.second.shape
        wanted = [
            (span_inputs, first),
            (arc_inputs, first),
            (first,),
            (first, second),
            (second,),
            (second,),
            (1,),
        ]
        if [array.shape for array in self] != wanted:
            raise ValueError("the network's arrays do not fit together")

    def first_layer(self, inputs: Inputs) -> Matrix:
        hidden = inputs.arcs @ self.from_arcs
        hidden += np.repeat(inputs.spans @ self.from_spans + self.first_bias, inputs.sizes, axis=0)
        return _rectified(hidden)

    def second_layer(self, first: Matrix) -> Matrix:
        hidden = first @ self.second
        hidden += self.second_bias
        return _rectified(hidden)

    def last_layer(self, second: Matrix) -> Scores:
        return (second @ self.output + self.output_bias).astype(np.float64)


class Committee:
    """Networks trained from different starts make different mistakes, and their mean fewer.

    Their first layers lie side by side, so that one product serves them all. How a product rounds
    depends on its other rows. So it is worked in double precision, and those digits are dropped.
    """

    def __init__(self, members: Sequence[Network]) -> None:
        layers = [np.array(layer, np.float64) for layer in zip(*members, strict=True)]
        side_by_side = (np.hstack(list(layer)) for layer in layers[:3])
        self._from_spans, self._from_arcs, self._first_bias = side_by_side
        self._second, second_bias, output, self._output_bias = layers[3:]
        self._second_bias, self._output = second_bias[:, None], output[:, :, None]
        # NumPy takes the greater of two arrays several times faster than of an array and 0.
        self._zeros = np.zeros(_ARCS_AT_ONCE * max(self._first_bias.size, second_bias.size))

    def scores(self, inputs: Inputs) -> Scores:
        owner = np.arange(len(inputs.sizes)).repeat(inputs.sizes)
        scores = np.empty((len(self._second), len(owner), 1))
        for start in range(0, len(owner), _ARCS_AT_ONCE):
            arcs = slice(start, start + _ARCS_AT_ONCE)
            spans = owner[arcs]
            shared = inputs.spans[spans[0] : spans[-1] + 1] @ self._from_spans
            shared += self._first_bias
            first = inputs.arcs[arcs] @ self._from_arcs
            first += shared.take(spans - spans[0], axis=0)
            by_member = self._rectified(first).reshape(len(spans), len(self._second), -1)
            second = by_member.swapaxes(0, 1) @ self._second
            second += self._second_bias
            scores[:, arcs] = self._rectified(second) @ self._output
        mean: Scores = (scores[:, :, 0] + self._output_bias).mean(axis=0)
        return mean.astype(np.float32).astype(np.float64)

    def _rectified(self, hidden: Scores) -> Scores:
        np.maximum(hidden, self._zeros[: hidden.size].reshape(hidden.shape), out=hidden)
        return hidden


def _rectified(hidden: Matrix) -> Matrix:
    np.maximum(hidden, 0, out=hidden)
    return hidden
