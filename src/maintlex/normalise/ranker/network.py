"""Small feed-forward networks that give each candidate a score."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from maintlex.normalise.ranker.decoding import Scores
from maintlex.normalise.ranker.evidence import Inputs, Matrix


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

    def scores(self, inputs: Inputs) -> Scores:
        return self.last_layer(self.second_layer(self.first_layer(inputs)))


def mean_scores(networks: Sequence[Network], inputs: Inputs) -> Scores:
    """Networks trained from different starts make different mistakes, and their mean fewer."""
    mean: Scores = np.mean([network.scores(inputs) for network in networks], axis=0)
    return mean


def _rectified(hidden: Matrix) -> Matrix:
    np.maximum(hidden, 0, out=hidden)
    return hidden
