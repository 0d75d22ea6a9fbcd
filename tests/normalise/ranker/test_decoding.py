from math import exp

import numpy as np
import pytest

from maintlex.normalise.ranker.decoding import Paths


def all_paths(arcs, position, last):
    if position == last:
        yield ()
    for index, (start, end) in enumerate(arcs):
        if start == position:
            yield from ((index, *rest) for rest in all_paths(arcs, end, last))


@pytest.mark.parametrize("seed", range(20))
def test_marginals_and_best_path_equal_those_of_listing_every_path(seed):
    random = np.random.default_rng(seed)
    longer = [(start, start + random.integers(1, 4)) for start in random.integers(0, 4, 3)]
    spans = np.array(sorted([(atom, atom + 1) for atom in range(6)] + longer))
    sizes = random.integers(1, 3, len(spans))
    scores = random.normal(size=sizes.sum())
    listed = list(all_paths(np.repeat(spans, sizes, axis=0).tolist(), 0, 6))
    weights = np.array([exp(scores[list(path)].sum()) for path in listed])

    paths = Paths(spans[:, 0], spans[:, 1], sizes)

    expected = [weights[[arc in path for path in listed]].sum() for arc in range(len(scores))]
    assert paths.marginals(scores)[0] == pytest.approx(np.array(expected) / weights.sum())
    assert tuple(paths.best(scores)) == listed[weights.argmax()]
