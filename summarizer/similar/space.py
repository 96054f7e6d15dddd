"""What a collection teaches about its own words, and the likeness of two cases by that.

Latent semantic analysis (Deerwester et al. 1990) with the event's words weighted up brings 墜落 near 転落 in a store
of accidents, with no list of either. The plain words keep the machine or the part in view.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from summarizer.analysis import Analysis
from summarizer.ranking.vectors import Floats, Ints, Sparse, ratio, row_of_entry, sums, with_data
from summarizer.similar.profiles import Profiles, profiles_of

_DIMENSIONS, _COARSE_DIMENSIONS = 32, 12
_DOCUMENTS_TO_LEARN_FROM = 300  # with fewer, the event's own words stand in for the latent dimensions
_EVENT_WEIGHT = 0.6
_CLOSING_WEIGHT = 0.7
# Beside the latent likeness, which counts 1:
_WORDS, _SUBJECTS, _EVENT = 0.8, 0.3, 0.05


@dataclass(frozen=True, eq=False)
class Vectors:
    """Rows of unit length. The sparse ones have the space's columns, and then one for each term that it lacks."""

    latent: Floats
    words: Sparse
    subjects: Sparse  # what the document keeps coming back to, which is seldom its event
    event: Sparse


@dataclass(frozen=True, eq=False)
class Leads:
    """Where to look for an example's like."""

    nearest: list[int]  # positions among the analyses that the space was learned from
    terms: list[tuple[str, float]]  # its weightiest first, each with the share of all documents that have it


class Space:
    """Learned from `analyses`, which may be a sample."""

    def __init__(self, analyses: Sequence[Analysis]) -> None:
        profiles, self.size = profiles_of(analyses), len(analyses)
        self._columns, counts = profiles.columns, profiles.counts
        width = len(self._columns) + 1  # The last place stands for any other term.
        self._documents = np.bincount(counts.indices, minlength=width)
        self._rarity = np.log1p((self.size - self._documents + 0.5) / (self._documents + 0.5))
        self._closing = (np.append(profiles.closings, 0) + 0.05) / (self._documents + 2)
        self._repetition = (sums(counts.indices, counts.data, width) + 1.2) / (self._documents + 1)
        self._basis = np.zeros((width - 1, 0))
        words = self._vectors(profiles).words[:, : width - 1]
        self._basis = _latent_basis(with_data(words, words.data * (self._documents[words.indices] > 1)))
        self._own = self._vectors(profiles)

    def rank(self, example: Analysis, others: Sequence[Analysis]) -> list[int]:
        """The positions of those that share a word with the example, the nearest first."""
        vectors = self._vectors(profiles_of([example, *others]))
        return [at - 1 for at in self._ranked(vectors, vectors) if at]

    def leads(self, example: Analysis) -> Leads:
        profiles = profiles_of([example])
        places, vectors = self._places(profiles), self._vectors(profiles)
        weights = dict(zip(vectors.words.indices.tolist(), vectors.words.data.tolist(), strict=True))
        shares = (self._documents[np.minimum(places, len(self._columns))] + 0.5) / (self.size + 1)
        terms = zip(profiles.columns, places.tolist(), shares.tolist(), strict=True)
        ranked = sorted((-weights[place], term, share) for term, place, share in terms if place in weights)
        return Leads(self._ranked(vectors, self._own), [(term, share) for _, term, share in ranked])

    def likeness_of_groups(self, analyses: Sequence[Analysis], groups: Sequence[Sequence[int]]) -> Floats:
        """How like these documents each group of the space's own is, in what they are about."""
        own = np.asarray(self._vectors(profiles_of(analyses)).subjects.sum(axis=0))[: len(self._columns)]
        members = np.concatenate([np.array(each, dtype=np.int64) for each in groups])
        ends = np.cumsum([0, *map(len, groups)])
        summed = csr_array((np.ones(len(members)), members, ends), shape=(len(groups), self.size)) @ self._own.subjects
        lengths = np.sqrt(sums(row_of_entry(summed), summed.data**2, len(groups))) * np.linalg.norm(own)
        return ratio(summed[:, : len(own)] @ own, lengths)

    def _ranked(self, example: Vectors, others: Vectors) -> list[int]:
        words, event = _cosines(example.words, others.words), _cosines(example.event, others.event)
        trust = min(1.0, self.size / _DOCUMENTS_TO_LEARN_FROM)
        likeness = (
            trust * (others.latent @ example.latent[0])
            + (_EVENT + 2 * (1 - trust)) * event
            + _WORDS * words
            + _SUBJECTS * _cosines(example.subjects, others.subjects)
        )
        order = np.argsort(-likeness, kind="stable")
        ranked: list[int] = order[words[order] > 0].tolist()
        return ranked

    def _places(self, profiles: Profiles) -> Ints:
        known = len(self._columns)
        return np.array([self._columns.get(term, known + at) for term, at in profiles.columns.items()], np.int64)

    def _vectors(self, profiles: Profiles) -> Vectors:
        places, known = self._places(profiles), len(self._columns)
        each = np.minimum(places, known)
        rarity, closing = self._rarity[each], self._closing[each]
        counts = with_data(profiles.counts, np.log1p(profiles.counts.data))

        def placed(matrix: Sparse, weights: Floats) -> Sparse:
            data, rows = matrix.data * weights[matrix.indices], row_of_entry(matrix)
            data /= np.sqrt(sums(rows, data**2))[rows] + 1e-12
            shape = (matrix.shape[0], known + len(places))
            return csr_array((data, places[matrix.indices], matrix.indptr), shape=shape)

        words = placed(counts + _EVENT_WEIGHT * counts * profiles.events, rarity * (1 + _CLOSING_WEIGHT * closing))
        latent = words[:, :known] @ self._basis
        # The first few dimensions tell the broad kinds of event apart, so they count again on their own.
        latent = np.hstack([_unit(latent), _unit(latent[:, :_COARSE_DIMENSIONS])]) / np.sqrt(2)
        subjects = placed(counts, rarity * self._repetition[each] * np.maximum(1 - closing, 0) ** 2)
        return Vectors(latent, words, subjects, placed(profiles.events, np.sqrt(closing)))


def _cosines(first_row_of: Sparse, matrix: Sparse) -> Floats:
    row, end = np.zeros(max(first_row_of.shape[1], matrix.shape[1])), first_row_of.indptr[1]
    row[first_row_of.indices[:end]] = first_row_of.data[:end]
    cosines: Floats = matrix @ row[: matrix.shape[1]]
    return cosines


def _unit(rows: Floats) -> Floats:
    units: Floats = rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-12)
    return units


def _latent_basis(words: Sparse) -> Floats:
    """The leading right singular vectors, by subspace iteration from a fixed start (Halko et al. 2011)."""
    left = np.random.default_rng(0).standard_normal((words.shape[0], 2 * _DIMENSIONS))
    for _ in range(5):
        left = np.linalg.qr(words @ (words.T @ left))[0]
    right = words.T @ left
    squares, turn = np.linalg.eigh(right.T @ right)
    kept = np.flatnonzero(squares > 1e-9)[::-1][:_DIMENSIONS]
    basis: Floats = right @ (turn[:, kept] / np.sqrt(squares[kept]))
    return basis
