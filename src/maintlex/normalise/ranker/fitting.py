"""Fitting the network: the likelihood of all the paths that spell the label, by Adam."""

from collections.abc import Callable
from math import ceil
from statistics import fmean

import numpy as np

from maintlex.normalise.ranker.decoding import IMPOSSIBLE, Paths
from maintlex.normalise.ranker.evidence import Inputs, Matrix
from maintlex.normalise.ranker.examples import Examples
from maintlex.normalise.ranker.network import Network
from maintlex.normalise.ranker.rows import offsets

MEMBERS = 3
HIDDEN = (96, 48)
EPOCHS = 10
FEWEST_STEPS = 400
STRETCHES_PER_STEP = 256
LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.3
DROPOUT = 0.2


def fit_networks(
    examples: Examples, holds_out: bool, random: np.random.Generator, report: Callable[[str], None]
) -> list[Network]:
    """If it `holds_out`, each network never sees the fold with its own number, from 0."""
    scaling = [_scaling(examples.inputs.spans), _scaling(examples.inputs.arcs)]
    networks = []
    for member in range(1, MEMBERS + 1):
        is_held_out = holds_out & (examples.folds == member - 1)
        order = random.permutation(np.flatnonzero(~is_held_out | is_held_out.all()))
        batches = map(examples.take, np.array_split(order, ceil(len(order) / STRETCHES_PER_STEP)))
        scaled = [batch._replace(inputs=_scaled(batch.inputs, scaling)) for batch in batches]
        network, loss = _fit(scaled, random)
        networks.append(_for_unscaled_inputs(network, scaling))
        report(f"Network {member} of {MEMBERS}: loss {loss:.4f}.")
    return networks


def _fit(batches: list[Examples], random: np.random.Generator) -> tuple[Network, float]:
    """Return the network and its mean loss over the last pass."""
    network = _untrained(batches[0].inputs, random)
    optimiser = _Adam(network)
    lattices = [batch.paths() for batch in batches]
    epochs = max(EPOCHS, ceil(FEWEST_STEPS / len(batches)))
    order = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)])
    losses = []
    for step, index in enumerate(order):
        loss, gradient = _loss_and_gradient(network, batches[index], lattices[index], random)
        progress = step / len(order)
        optimiser.step(gradient, LEARNING_RATE * min(progress * 20 + 0.01, 1 - progress))
        losses.append(loss)
    return network, fmean(losses[-len(batches) :])


def _for_unscaled_inputs(network: Network, scaling: list[tuple[Matrix, Matrix]]) -> Network:
    (span_mean, span_scale), (arc_mean, arc_scale) = scaling
    from_spans = network.from_spans / span_scale[:, None]
    from_arcs = network.from_arcs / arc_scale[:, None]
    bias = network.first_bias - span_mean @ from_spans - arc_mean @ from_arcs
    return network._replace(from_spans=from_spans, from_arcs=from_arcs, first_bias=bias)


def _untrained(inputs: Inputs, random: np.random.Generator) -> Network:
    def weights(*shape: int, fan_in: int) -> Matrix:
        return random.normal(0, fan_in**-0.5, shape).astype(np.float32)

    first, second = HIDDEN
    spans, arcs = inputs.spans.shape[1], inputs.arcs.shape[1]
    return Network(
        weights(spans, first, fan_in=spans + arcs),
        weights(arcs, first, fan_in=spans + arcs),
        np.zeros(first, np.float32),
        weights(first, second, fan_in=first),
        np.zeros(second, np.float32),
        weights(second, fan_in=second),
        np.zeros(1, np.float32),
    )


def _scaling(matrix: Matrix) -> tuple[Matrix, Matrix]:
    sample = matrix[:: len(matrix) // 50_000 + 1].astype(np.float32)
    # The floor keeps a rare flag from turning into a huge input.
    return sample.mean(axis=0), np.maximum(sample.std(axis=0), np.float32(0.3))


def _scaled(inputs: Inputs, scaling: list[tuple[Matrix, Matrix]]) -> Inputs:
    spans, arcs = ((m - mean) / scale for m, (mean, scale) in zip(inputs[:2], scaling, strict=True))
    return Inputs(spans, arcs, inputs.sizes)


def _loss_and_gradient(
    network: Network, batch: Examples, paths: Paths, random: np.random.Generator
) -> tuple[float, Network]:
    inputs = batch.inputs
    # One mask for each stretch, so that rivals are judged by the same part of the network.
    kept = random.random((len(batch.weights), HIDDEN[0]), np.float32) >= DROPOUT
    stretch = paths.stretch[paths.span_of_arc]
    first = network.first_layer(inputs)
    first *= (kept / np.float32(1 - DROPOUT))[stretch]
    second = network.second_layer(first)
    scores = network.last_layer(second)

    expected, all_paths = paths.marginals(scores)
    wanted, right_paths = paths.marginals(np.where(batch.is_right, scores, IMPOSSIBLE))
    weights = batch.weights / len(batch.weights)
    to_scores = ((expected - wanted) * weights[stretch]).astype(np.float32)
    # Denormal numbers make matrix products many times slower.
    to_scores[np.abs(to_scores) < 1e-12] = 0
    to_second = np.outer(to_scores, network.output)
    to_second *= second > 0
    to_first = to_second @ (network.second.T / np.float32(1 - DROPOUT))
    to_first *= first > 0
    to_spans = np.add.reduceat(to_first, offsets(inputs.sizes)[:-1])
    return float((all_paths - right_paths) @ weights), Network(
        inputs.spans.T @ to_spans,
        inputs.arcs.T @ to_first,
        to_spans.sum(axis=0),
        first.T @ to_second,
        to_second.sum(axis=0),
        to_scores @ second,
        to_scores.sum(keepdims=True),
    )


class _Adam:
    def __init__(self, network: Network) -> None:
        self._state = [(p, np.zeros_like(p), np.zeros_like(p)) for p in network]
        self._steps = 0

    def step(self, gradient: Network, rate: float) -> None:
        self._steps += 1
        correction = (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for (parameter, mean, square), slope in zip(self._state, gradient, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope + 1e-20 - square)
            parameter *= 1 - rate * WEIGHT_DECAY
            parameter -= rate * correction * mean / (np.sqrt(square) + 1e-8)
