"""k-means and spectral clustering of sentences (Sakai and Fukumoto §2 and §3). All of it is seeded."""

import math

import numpy as np

from summarizer.ranking.vectors import Floats, Ints, Sparse, row_of_entry, sums, with_data

_SUBSPACE_STEPS = 3
_SPARE_DIRECTIONS = 4
_FAST_KMEANS_STEPS = 4


def cluster_count(sentences: int) -> int:
    """Equation 3."""
    return max(1, round(math.sqrt(sentences)))


def kmeans(points: Floats | Sparse, k: int, max_steps: int = 300) -> Ints:
    """Lloyd's algorithm from a k-means++ start. Gives fewer than k clusters where fewer points are distinct."""
    centres = _spread_centres(points, k)
    clusters, everyone = np.full(points.shape[0], -1), np.arange(points.shape[0])
    for _ in range(max_steps):
        nearest = np.argmax(points @ centres.T - np.square(centres).sum(axis=1) / 2, axis=1)
        if np.array_equal(nearest, clusters):
            break
        clusters = nearest
        sizes = np.bincount(clusters, minlength=len(centres))
        members = np.zeros((len(centres), len(clusters)))
        members[clusters, everyone] = 1
        np.divide(members @ points, sizes[:, None], out=centres, where=sizes[:, None] > 0)
    return clusters


def affinity(vectors: Sparse, sigma: float) -> Floats:
    """Equation 4: a Gaussian of the Euclidean distance, and 0 on the diagonal."""
    products = (vectors @ vectors.T).toarray()
    squares = products.diagonal()
    matrix: Floats = np.exp(-np.maximum(squares[:, None] + squares - 2 * products, 0) / (2 * sigma**2))
    np.fill_diagonal(matrix, 0)
    return matrix


def spectral_embedding(vectors: Sparse, k: int, sigma: float) -> Floats:
    """Equation 5 and steps 4 and 5: the top k eigenvectors of B^-½·A·B^-½, each row scaled to length 1."""
    from scipy.linalg import eigh  # a search never comes here, and should not pay for the import

    matrix = affinity(vectors, sigma)
    scale = 1 / np.sqrt(np.maximum(matrix.sum(axis=1), 1e-300))
    return _unit_rows(eigh(matrix * scale[:, None] * scale, driver="evd")[1][:, -k:])


def spectral(vectors: Sparse, k: int, sigma: float) -> Ints:
    """Steps 1 to 7 as the paper has them. Time grows with the cube of the sentences."""
    return kmeans(spectral_embedding(vectors, k, sigma), k)


def fast_embedding(units: Sparse, k: int, sigma: float) -> Floats:
    """`spectral_embedding` for unit rows, in time and memory linear in their entries.

    Between cosines 0 and 1, equation 4 is all but the line floor + (1 - floor)·cosine, so A times a vector takes
    two sparse products. The top eigenvector is known to be √degree; subspace iteration finds the others.
    """
    floor = math.exp(-1 / sigma**2)
    size = units.shape[0]
    degrees = floor * size + (1 - floor) * (units @ sums(units.indices, units.data, units.shape[1]))
    scale = 1 / np.sqrt(degrees)
    top = np.sqrt(degrees / degrees.sum())
    # B^-½·A·B^-½ less its top eigenvector is scaled·scaledᵀ + sides·signed.
    scaled = with_data(units, units.data * (scale * math.sqrt(1 - floor))[row_of_entry(units)])
    by_term, sides = scaled.T, np.column_stack([scale, top])
    signed = (sides * [floor, -1]).T
    block = np.random.default_rng(0).random((size, min(size, k + _SPARE_DIRECTIONS))) - 0.5
    for _ in range(_SUBSPACE_STEPS):
        block = scaled @ (by_term @ block) + sides @ (signed @ block)
    block -= np.outer(top, top @ block)
    return _unit_rows(np.column_stack([top, _principal_directions(block)[:, : k - 1]]))


def fast_spectral(units: Sparse, k: int, sigma: float) -> Ints:
    return kmeans(fast_embedding(units, k, sigma), k, _FAST_KMEANS_STEPS)


def _principal_directions(block: Floats) -> Floats:
    """An orthonormal basis of the columns, strongest first, without directions that are only rounding error."""
    strengths, axes = np.linalg.eigh(block.T @ block)
    real = strengths > 1e-12 * strengths.max()
    basis: Floats = block @ (axes[:, real] / np.sqrt(strengths[real]))[:, ::-1]
    return basis


def _spread_centres(points: Floats | Sparse, k: int) -> Floats:
    """k-means++: each next centre is drawn by its squared distance from those so far."""
    squares = (points * points).sum(axis=1)
    distances = np.ones(points.shape[0])
    centres: list[Floats] = []
    for draw in np.random.default_rng(0).random(k).tolist():
        running = distances.cumsum()
        if running[-1] < 1e-9:
            break
        at = int(running.searchsorted(draw * running[-1]))
        centre = points[at] if isinstance(points, np.ndarray) else points[[at]].toarray()[0]
        to_centre = np.maximum(squares + squares[at] - 2 * (points @ centre), 0)
        distances = np.minimum(distances, to_centre) if centres else to_centre
        centres.append(centre)
    return np.array(centres)


def _unit_rows(matrix: Floats) -> Floats:
    rows: Floats = matrix / np.maximum(np.sqrt(np.square(matrix).sum(axis=1, keepdims=True)), 1e-300)
    return rows
