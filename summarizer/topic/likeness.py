"""How alike the documents of a pool are: cosines of their log counts, with the rarer terms counting for more."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.ranking.vectors import Flags, Floats, Ints, sums
from summarizer.topic.pool import Pool

_BLOCK = 32  # documents are made dense this many at a time, which keeps memory flat


class Likeness:
    def __init__(self, pool: Pool) -> None:
        shape = len(pool.documents), len(pool.columns)
        self._owners, columns = np.divmod(pool.cell_keys, shape[1])
        rarity = 1 + np.log(shape[0] / np.bincount(columns))
        values = (1 + np.log(sums(pool.cells, pool.counts.data))) * rarity[columns]
        values /= np.sqrt(sums(self._owners, values**2))[self._owners]
        self._units = csr_array((values, columns, np.searchsorted(self._owners, np.arange(shape[0] + 1))), shape=shape)

    def to_the_nearest(self, chosen: Flags) -> Floats:
        """Each document's cosine with the nearest of those chosen."""
        cosines, others = chosen.astype(np.float64), np.flatnonzero(~chosen)
        for at in range(0, len(others), _BLOCK):
            block = others[at : at + _BLOCK]
            cosines[block] = (self._units @ self._dense(block))[chosen].max(axis=0)
        return cosines

    def to_the_centre(self, used: Flags) -> Floats:
        """Each used document's cosine with the one of them that is most like them all."""
        units = self._units
        whole = sums(units.indices, units.data * used[self._owners])
        cosines: Floats = (units @ self._dense((units @ whole * used).argmax(keepdims=True)))[:, 0] * used
        return cosines

    def _dense(self, documents: Ints) -> Floats:
        units, table = self._units, np.zeros((self._units.shape[1], len(documents)))
        for column, at in enumerate(documents.tolist()):
            entries = slice(units.indptr[at], units.indptr[at + 1])
            table[units.indices[entries], column] = units.data[entries]
        return table
