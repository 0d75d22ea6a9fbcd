"""Measures each variant against a column of labels that came with the data."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import normalized_mutual_info_score

from maintlex.research.study.corpus import split_by_group
from maintlex.research.study.planes import cluster_points
from maintlex.research.study.spread import compare
from maintlex.similarity.clusters import Integers
from maintlex.similarity.encoders import Vectors

FEW_EXAMPLES = 200
_SMALLEST_CLASS = 3
_SMALLEST_SHARE = 0.01
_FEWEST_GROUPS = 6


def usable_rows(codes: Sequence[str], groups: Integers) -> Integers:
    """Return the texts whose class is large enough to measure; none if that leaves too little."""
    sizes = Counter(filter(None, codes))
    smallest = max(_SMALLEST_CLASS, _SMALLEST_SHARE * sizes.total())
    rows = np.flatnonzero([sizes[code] >= smallest for code in codes])
    enough = (
        len({codes[row] for row in rows.tolist()}) > 1 and len(set(groups[rows])) >= _FEWEST_GROUPS
    )
    return rows if enough else rows[:0]


def score_against(
    codes: Sequence[str],
    groups: Integers,
    vectors: Mapping[str, Vectors],
    planes: Mapping[str, Sequence[Vectors]],
    seeds: Sequence[int],
) -> dict[str, Any]:
    rows = usable_rows(codes, groups)
    classes, targets = np.unique([codes[row] for row in rows], return_inverse=True)
    measures: dict[str, dict[str, list[float]]] = {}

    def agreement(points: Vectors, seed: int) -> float:
        clusters, _ = cluster_points(points, len(classes), seed)
        return float(normalized_mutual_info_score(targets, clusters))

    for run, seed in enumerate(seeds):
        train, test = split_by_group(groups[rows], (0.7, 0.3), seed)
        few = np.random.default_rng(seed).permutation(train)[:FEW_EXAMPLES]
        for variant, own in vectors.items():
            results = {
                "nmi": agreement(own[rows], seed),
                "nmi_on_map": agreement(planes[variant][run][rows], seed),
                "accuracy": _accuracy(own[rows], targets, train, test),
                "accuracy_few": _accuracy(own[rows], targets, few, test),
            }
            for measure, value in results.items():
                measures.setdefault(measure, {}).setdefault(variant, []).append(value)
    return {
        "texts": len(rows),
        "left_out_as_rare": sum(map(bool, codes)) - len(rows),
        "classes": classes.tolist(),
        "commonest_share": float(np.bincount(targets).max() / len(rows)),
        **{measure: compare(by_variant) for measure, by_variant in measures.items()},
    }


def _accuracy(vectors: Vectors, targets: Integers, train: Integers, test: Integers) -> float:
    if len(set(targets[train])) == 1:
        return float((targets[test] == targets[train[0]]).mean())
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")
        model = LogisticRegression(C=10, max_iter=1000).fit(vectors[train], targets[train])
    return float(model.score(vectors[test], targets[test]))
