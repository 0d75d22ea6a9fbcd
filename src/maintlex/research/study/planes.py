"""The paper's unsupervised test: how tightly K-Means fits each variant's t-SNE plane."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from sklearn.cluster import KMeans

from maintlex.research.study.spread import compare
from maintlex.similarity.clusters import Integers, count_cluster_terms
from maintlex.similarity.encoders import Vectors

LARGEST_K = 50
SHOWN_CLUSTERS = 21
_QUOTED_K = 7
_AVERAGED_ABOVE_K = 5


def cluster_points(points: Vectors, k: int, seed: int) -> tuple[Integers, Vectors]:
    """Return each point's cluster and the centres. There are fewer than `k` if points coincide."""
    k = min(k, len(np.unique(points, axis=0)))
    model = KMeans(k, n_init=2, random_state=seed).fit(points)
    return model.labels_, model.cluster_centers_


def kmeans_score(plane: Vectors, k: int, seed: int) -> float:
    """The mean distance to the cluster's centre, over the mean distance to the plane's centre."""
    clusters, centres = cluster_points(plane, k, seed)
    scale = np.linalg.norm(plane - plane.mean(axis=0), axis=1).mean()
    return float(np.linalg.norm(plane - centres[clusters], axis=1).mean() / (scale or 1))


def score_planes(
    planes: Mapping[str, Sequence[Vectors]], seeds: Sequence[int]
) -> dict[str, Any] | None:
    """Each variant has a plane for each seed. Return None if there are too few points to score."""
    fewest = min(len(np.unique(plane, axis=0)) for own in planes.values() for plane in own)
    ks = np.arange(2, min(LARGEST_K, fewest - 1) + 1)
    if _QUOTED_K not in ks:
        return None
    scores = {
        variant: np.array(
            [
                [kmeans_score(plane, int(k), seed) for k in ks]
                for plane, seed in zip(own, seeds, strict=True)
            ]
        )
        for variant, own in planes.items()
    }
    gains = {variant: scores["raw"] / own - 1 for variant, own in scores.items()}
    quoted, averaged = ks == _QUOTED_K, ks > _AVERAGED_ABOVE_K

    def mean_over(by_variant: Mapping[str, Any], chosen: Any) -> dict[str, dict[str, Any]]:
        return compare(
            {name: own[:, chosen].mean(axis=1).tolist() for name, own in by_variant.items()}
        )

    return {
        "k": ks.tolist(),
        "scores": {variant: own.round(5).tolist() for variant, own in scores.items()},
        "score_at_7": mean_over(scores, quoted),
        "improvement_at_7": mean_over(gains, quoted),
        "improvement_above_5": mean_over(gains, averaged),
    }


def describe_map(
    plane: Vectors, texts: Sequence[str], stop_words: frozenset[str], seed: int
) -> dict[str, Any]:
    """Return the points, with clusters named by their five commonest words."""
    clusters, _ = cluster_points(plane, min(SHOWN_CLUSTERS, len(texts) // 3), seed)
    words = [[word for word in text.split() if word not in stop_words] for text in texts]
    tallies = count_cluster_terms(words, clusters, np.ones(len(texts), dtype=np.int64))
    return {
        "points": plane.astype(float).round(2).tolist(),
        "clusters": clusters.tolist(),
        "cluster_names": [", ".join(word for word, _ in tally.most_common(5)) for tally in tallies],
    }
