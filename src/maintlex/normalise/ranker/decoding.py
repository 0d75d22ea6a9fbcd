"""Sums and best paths over a lattice, for all its independent stretches at once."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from maintlex.normalise.ranker.rows import Indices, offsets

Scores = NDArray[np.float64]
IMPOSSIBLE = -1e6


def stretches(start: Indices, end: Indices) -> Indices:
    """Number each span's stretch: the run of atoms between two borders that no span crosses.

    Spans are sorted by `start`.
    """
    opens = np.ones(len(start), bool)
    opens[1:] = start[1:] >= np.maximum.accumulate(end)[:-1]
    return np.cumsum(opens, dtype=np.intp) - 1


class Paths:
    """Spans `start:end`, sorted by start, each with a run of `sizes` candidates to choose among."""

    def __init__(self, start: Indices, end: Indices, sizes: Indices) -> None:
        self.stretch = stretches(start, end)
        # Shifted so that a stretch does not share its first border with the last of another.
        self._start, self._end = start + self.stretch, end + self.stretch
        first_span = np.flatnonzero(np.diff(self.stretch, prepend=-1))
        self._opening = self._start[first_span]
        self._closing = np.maximum.reduceat(self._end, first_span)
        self._first_arc = offsets(sizes)[:-1]
        self.span_of_arc = np.repeat(np.arange(len(sizes)), sizes)
        depth = self._start - self._opening[self.stretch]
        order = np.argsort(depth, kind="stable")
        self._waves = [order[a:b] for a, b in pairwise(offsets(np.bincount(depth))) if a < b]

    def marginals(self, scores: Scores) -> tuple[Scores, Scores]:
        """Return each candidate's probability of being on the path, and each stretch's log sum."""
        top = np.maximum.reduceat(scores, self._first_arc)
        weights = np.exp(scores - top[self.span_of_arc])
        span_score = top + np.log(np.add.reduceat(weights, self._first_arc))
        forward, backward = self._borders(self._opening), self._borders(self._closing)
        for spans in self._waves:
            np.logaddexp.at(
                forward, self._end[spans], forward[self._start[spans]] + span_score[spans]
            )
        for spans in reversed(self._waves):
            np.logaddexp.at(
                backward, self._start[spans], backward[self._end[spans]] + span_score[spans]
            )
        total = forward[self._closing]
        outside = forward[self._start] + backward[self._end] - total[self.stretch]
        return weights * np.exp(top + outside)[self.span_of_arc], total

    def best(self, scores: Scores) -> Indices:
        """Return the candidates on the best path, in order. Ties go to the earlier one."""
        top = np.maximum.reduceat(scores, self._first_arc)
        reached = self._borders(self._opening)
        for spans in self._waves:
            np.maximum.at(reached, self._end[spans], reached[self._start[spans]] + top[spans])
        arriving = np.flatnonzero(reached[self._start] + top == reached[self._end])
        came_by = np.full(len(reached), len(top))
        np.minimum.at(came_by, self._end[arriving], arriving)
        came_by[self._opening] = len(top)

        on_path = np.zeros(len(top), bool)
        spans = came_by[self._closing]
        while len(spans):
            on_path[spans] = True
            spans = came_by[self._start[spans]]
            spans = spans[spans < len(top)]
        place = np.where(scores == top[self.span_of_arc], np.arange(len(scores)), len(scores))
        chosen: Indices = np.minimum.reduceat(place, self._first_arc)[on_path]
        return chosen

    def _borders(self, at_zero: Indices) -> Scores:
        scores = np.full(self._closing[-1] + 1, -np.inf)
        scores[at_zero] = 0.0
        return scores
