"""Sentences as sparse vectors of terms."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = Any  # scipy.sparse.csr_array, which ships no types

_ROW_END = "\x00"  # in no term


class Mentions(NamedTuple):
    """The row and the column of each term as it comes, and the column of each term."""

    rows: Ints
    terms: Ints
    columns: dict[str, int]

    def counts(self, height: int) -> Sparse:
        ends = np.searchsorted(self.rows, np.arange(height + 1))
        matrix = csr_array((np.ones(len(self.terms)), self.terms.copy(), ends), shape=(height, len(self.columns)))
        matrix.sum_duplicates()
        return matrix


def count_vectors(rows: Sequence[str]) -> tuple[Sparse, dict[str, int]]:
    """A row of counts for each string of space-joined terms, and the column of each term."""
    mentions = term_mentions(rows)
    return mentions.counts(len(rows)), mentions.columns


def term_mentions(rows: Sequence[str]) -> Mentions:
    columns: defaultdict[str, int] = defaultdict(count().__next__)
    columns[_ROW_END] = -1
    terms = f" {_ROW_END} ".join(rows).split()
    numbers = np.fromiter(map(columns.__getitem__, terms), np.int64, len(terms))
    del columns[_ROW_END]
    columns.default_factory = None
    is_end = numbers < 0
    return Mentions(np.cumsum(is_end, dtype=np.int64)[~is_end], numbers[~is_end], columns)


def with_data(matrix: Sparse, data: Floats) -> Sparse:
    """The same pattern of entries with other values."""
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def row_of_entry(matrix: Sparse) -> Ints:
    return np.arange(matrix.shape[0]).repeat(matrix.indptr[1:] - matrix.indptr[:-1])


def inverse_frequency(counts: Sparse) -> Floats:
    """1 + log(rows / rows with the term), after Wan and Yang."""
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    weights: Floats = 1 + np.log(counts.shape[0] / np.maximum(frequency, 1))
    return weights


def unit_vectors(counts: Sparse) -> Sparse:
    """Counts times inverse frequency, scaled so that the product of two rows is their cosine."""
    data = counts.data * inverse_frequency(counts)[counts.indices]
    rows = row_of_entry(counts)
    return with_data(counts, data / np.sqrt(sums(rows, data**2))[rows])


def group_sums(groups: Ints, size: int) -> Sparse:
    """The matrix that, from the left, adds up the rows of each group."""
    ends = np.concatenate([[0], np.cumsum(np.bincount(groups, minlength=size))])
    return csr_array((np.ones(len(groups)), np.argsort(groups, kind="stable"), ends), shape=(size, len(groups)))


def nearest_cosines(counts: Sparse, chosen: Flags, ignored: Sequence[int] = ()) -> Floats:
    """Each document's cosine with the nearest of those chosen, by log counts, without the `ignored` columns."""
    units = unit_vectors(with_data(counts, 1 + np.log(counts.data)))
    if ignored:
        units.data[np.isin(units.indices, ignored)] = 0
    cosines, others = chosen.astype(np.float64), np.flatnonzero(~chosen)
    products = units @ units[others].T
    np.maximum.at(cosines, others[products.indices], products.data * chosen[row_of_entry(products)])
    return cosines


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """The sorted distinct keys, and each key's place among them."""
    order = keys.argsort()
    first = _changes(keys[order])
    places = np.empty(len(keys), dtype=np.int64)
    places[order] = first.cumsum() - 1
    return keys[order[first]], places


def distinct_keys(keys: Ints) -> Ints:
    """The distinct keys, sorted."""
    ordered = np.sort(keys)
    return ordered[_changes(ordered)]


def _changes(ordered: Ints) -> Flags:
    first = np.ones(len(ordered), dtype=bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return first


def sums(groups: Ints, values: Floats | Ints | Flags, size: int = 0) -> Floats:
    """The sum of the values of each group, for at least `size` groups."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def group_maxima(groups: Ints, values: Floats) -> Floats:
    """The greatest of the values of each group, and at least 0."""
    maxima = np.zeros(groups.max() + 1)
    np.maximum.at(maxima, groups, values)
    return maxima


def ratio(numerator: Floats, denominator: Floats) -> Floats:
    """0 where the denominator is 0, or only rounding error above it."""
    quotient: Floats = np.divide(numerator, denominator, out=np.zeros(len(numerator)), where=denominator > 1e-12)
    return quotient
