"""From texts to a plane: embed, reduce with PCA, lay out with t-SNE."""

from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.manifold import TSNE

from maintlex.similarity.encoders import Encoder, Vectors

PCA_DIMENSIONS = 50
_CHUNK = 1_000
_RIDGE = 0.1


def embed_reduced(
    texts: Sequence[str], encoder: Encoder, advance: Callable[[int], object]
) -> Vectors:
    encoder.fit(texts)
    chunks = []
    for start in range(0, len(texts), _CHUNK):
        chunks.append(encoder.encode(texts[start : start + _CHUNK]))
        advance(len(chunks[-1]))
    vectors = np.concatenate(chunks)
    return fit_pca(vectors)(vectors)


def estimate_vectors(texts: Sequence[str], known: NDArray[np.int64], vectors: Vectors) -> Vectors:
    """Return a vector for every text, given the `vectors` of those at the places `known`.

    A short text's vector is close to a sum over its words, which is far quicker than an encoder.
    """
    if len(known) == len(texts):
        return vectors
    words = TfidfVectorizer(analyzer=str.split, use_idf=False, dtype=np.float32)
    words.fit(texts[place] for place in known)
    shares = words.transform(texts)
    estimated: Vectors = Ridge(_RIDGE, solver="lsqr").fit(shares[known], vectors).predict(shares)
    estimated[known] = vectors
    return estimated.astype(np.float32)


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
