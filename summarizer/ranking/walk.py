"""The cluster-based conditional Markov random walk (Sakai and Fukumoto §2, after Wan and Yang 2008).

`vectors` has one unit row a sentence, so the cosines are S = X·Xᵀ - I, a matrix that is never built.
"""

import numpy as np

from summarizer.ranking.vectors import Floats, Ints, Sparse, ratio, row_of_entry, sums

DAMPING = 0.85
_MAX_STEPS = 200


def cluster_strength(vectors: Sparse, clusters: Ints) -> Floats:
    """π·ω of equation 2: the cosine of a sentence's cluster with all sentences, times its own with the cluster."""
    rows, width = row_of_entry(vectors), vectors.shape[1]
    cells = clusters[rows] * width + vectors.indices
    centroids = sums(cells, vectors.data, (clusters.max() + 1) * width).reshape(-1, width)
    whole = centroids.sum(axis=0)
    norms = np.sqrt(np.einsum("ij,ij->i", centroids, centroids))
    pi = ratio(np.einsum("ij,j->i", centroids, whole), norms * np.sqrt(np.square(whole).sum()))
    products = sums(rows, vectors.data * centroids.ravel()[cells], len(clusters))
    return pi[clusters] * ratio(products, norms[clusters])


def walk(vectors: Sparse, strength: Floats, restart: Floats, lambda_: float, tolerance: float = 1e-12) -> Floats:
    """The stationary scores, summing to 1, of equations 1 and 2: f(i→j) · (λ·strength_i + (1-λ)·strength_j).

    With a strength of 1 throughout, this is the plain walk. From a sentence with no link, the walk restarts.
    """
    by_term = vectors.T

    def cosines_times(values: Floats) -> Floats:
        product: Floats = vectors @ (by_term @ values) - values
        return product

    outflow = lambda_ * strength * cosines_times(np.ones(len(strength))) + (1 - lambda_) * cosines_times(strength)
    per_outflow = ratio(np.ones(len(strength)), outflow)
    scores = restart = restart / restart.sum()
    for _ in range(_MAX_STEPS):
        shares = scores * per_outflow
        moved = DAMPING * (
            lambda_ * cosines_times(strength * shares) + (1 - lambda_) * strength * cosines_times(shares)
        )
        previous, scores = scores, moved + (1 - moved.sum()) * restart
        if np.abs(scores - previous).sum() < tolerance:
            break
    settled: Floats = np.maximum(scores, 0)  # rounding can leave a score a hair below 0
    return settled
