"""From texts to a plane: embed, reduce with PCA, lay out with t-SNE."""

from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from maintlex.similarity.encoders import Encoder, Vectors

PCA_DIMENSIONS = 50
_CHUNK = 2_000
_PCA_FIT_TEXTS = 10_000


def embed_reduced(
    texts: Sequence[str], encoder: Encoder, seed: int, advance: Callable[[int], object]
) -> Vectors:
    """Embed distinct texts and reduce them. Only a sample is ever held at full size."""
    encoder.fit(texts)
    order = np.random.default_rng(seed).permutation(len(texts))

    def embed(rows: Sequence[int]) -> Vectors:
        vectors = encoder.encode([texts[row] for row in rows])
        advance(len(rows))
        return vectors

    chunks = [order[start : start + _CHUNK].tolist() for start in range(0, len(texts), _CHUNK)]
    fitting = _PCA_FIT_TEXTS // _CHUNK
    sample = np.concatenate([embed(rows) for rows in chunks[:fitting]])
    project = fit_pca(sample)
    shuffled = np.concatenate([project(sample), *(project(embed(r)) for r in chunks[fitting:])])
    return shuffled[np.argsort(order)]


def fit_pca(vectors: Vectors) -> Callable[[Vectors], Vectors]:
    """Return the projection on the main axes of `vectors`. It has at least two dimensions."""
    if len(vectors) < 2 or not np.ptp(vectors, axis=0).any():
        return lambda others: np.zeros((len(others), 2), dtype=np.float32)
    pca = PCA(min(PCA_DIMENSIONS, *vectors.shape), svd_solver="covariance_eigh").fit(vectors)
    return lambda others: np.asarray(pca.transform(others), dtype=np.float32)


def lay_out(
    reduced: Vectors, seed: int, start: Literal["pca", "random"] = "pca", steps: int = 400
) -> Vectors:
    """Return a point on the plane for each vector. Equal vectors share a point."""
    distinct, position = np.unique(reduced, axis=0, return_inverse=True)
    if len(distinct) < 5:
        return reduced[:, :2]
    tsne = TSNE(
        perplexity=min(30, (len(distinct) - 1) / 3),
        init=start,
        max_iter=steps,
        angle=0.8,
        random_state=seed,
    )
    return np.asarray(tsne.fit_transform(distinct), dtype=np.float32)[position]
