"""Groups embedded texts with K-Means, and names the groups by their words."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances, silhouette_score

from maintlex.similarity.encoders import Vectors, unit_length

Integers = NDArray[np.int64]

# More clusters than this no longer make an overview.
MOST_CHOSEN = 30
_CHOICE_TEXTS = 2_000
_FIT_TEXTS = 30_000


def assign_clusters(vectors: Vectors, counts: Integers, k: int | None, seed: int) -> Integers:
    """Return each vector's cluster. Cluster 0 has the most rows, going by `counts`."""
    # By direction: short vectors, which say little, would gather in one large cluster.
    vectors = unit_length(vectors)
    sample = vectors[np.random.default_rng(seed).permutation(len(vectors))[:_FIT_TEXTS]]
    k = min(k or _choose_k(sample[:_CHOICE_TEXTS], seed), len(np.unique(sample, axis=0)))
    found = KMeans(k, n_init=4, random_state=seed).fit(sample).predict(vectors)
    by_size = np.argsort(-np.bincount(found, weights=counts), kind="stable")
    return np.asarray(np.argsort(by_size)[found], dtype=np.int64)


def _choose_k(vectors: Vectors, seed: int) -> int:
    """Take the fewest clusters whose silhouette is within 5% of the best."""
    distinct = np.unique(vectors, axis=0)
    if len(distinct) < 4:
        return len(distinct)
    most = min(MOST_CHOSEN, len(distinct) // 2, math.ceil(1.5 * math.sqrt(len(distinct))))
    distances = pairwise_distances(distinct)
    scores = {
        k: silhouette_score(
            distances, KMeans(k, random_state=seed).fit_predict(distinct), metric="precomputed"
        )
        for k in range(max(2, most // 4), most + 1)
    }
    best = max(scores.values())
    return min(k for k, score in scores.items() if score >= best - 0.05 * abs(best))


def count_cluster_terms(
    terms: Sequence[Sequence[str]], clusters: Integers, counts: Integers
) -> list[Counter[str]]:
    """Count, for each cluster, the rows that hold each term."""
    tallies: list[Counter[str]] = [Counter() for _ in range(clusters.max(initial=-1) + 1)]
    for text_terms, cluster, count in zip(terms, clusters.tolist(), counts.tolist(), strict=True):
        tallies[cluster].update(dict.fromkeys(text_terms, count))
    return tallies
