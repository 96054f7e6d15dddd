"""Of the ten accidents most like each one, the share that has its type and its agent, beside BM25's ten.

The store holds the texts alone. BM25 takes all of an accident's content terms as its query, each once or as often as
it occurs; the better of the two is the one to beat. The held-out accidents were not used to choose the weights.
"""

import argparse
import hashlib
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from indexer.documents import Entry, put_documents
from indexer.store.queries import Filters
from indexer.store.sqlite import SqliteStore
from summarizer.analysis import Analysis
from summarizer.document import Document
from summarizer.jsonl import read_rows
from summarizer.ranking.vectors import Sparse, row_of_entry, with_data
from summarizer.similar.profiles import profiles_of
from worker.search import learned
from worker.search.similar import nearest_cases

LABELS = ("事故の型", "起因物")
K1, B = 1.2, 0.75


def by_bm25(counts: Sparse, queries: Sparse) -> list[list[int]]:
    documents, lengths = np.bincount(counts.indices), counts.sum(axis=1)
    rarity = np.log1p((counts.shape[0] - documents + 0.5) / (documents + 0.5))
    damping = K1 * (1 - B + B * lengths / lengths.mean())[row_of_entry(counts)]
    weights = with_data(counts, rarity[counts.indices] * counts.data * (K1 + 1) / (counts.data + damping))
    scores = (queries @ weights.T).toarray()
    np.fill_diagonal(scores, -1)
    tens: list[list[int]] = np.argsort(-scores, axis=1)[:, :10].tolist()
    return tens


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sample", type=int, default=learned.SAMPLE_DOCUMENTS, help="documents to learn from")
    arguments = parser.parse_args()
    learned.SAMPLE_DOCUMENTS = arguments.sample
    rows = [row for _, row in read_rows(arguments.data / "reports" / "accidents.jsonl")]
    places = {row["id"]: at for at, row in enumerate(rows)}
    with TemporaryDirectory() as folder:
        store = SqliteStore(Path(folder, "accidents.db"))
        list(put_documents(store, (Entry(Document(row["id"], row["body"]), "benchmark") for row in rows)))
        records = store.get(list(places))
        analyses = [Analysis.decode(records[id_].analysis) for id_ in places]
        cases = (nearest_cases(store, each, Filters(), id_) for id_, each in zip(places, analyses, strict=True))
        ours = [[places[record.id] for record, _ in found[:10]] for found in cases]
        store.close()
    counts = profiles_of(analyses).counts
    tens = {"BM25, each once": by_bm25(counts, counts.sign()), "BM25": by_bm25(counts, counts), "matome": ours}
    held_out = [int(hashlib.sha1(id_.encode()).hexdigest(), 16) % 20 >= 14 for id_ in places]
    for name, found in tens.items():
        for label in LABELS:
            pairs = zip(rows, found, strict=True)
            shares = np.array([sum(rows[at][label] == row[label] for at in ten) / 10 for row, ten in pairs])
            print(f"{name:16} {label}: {shares.mean():.1%} of all, {shares[held_out].mean():.1%} of the held-out")


if __name__ == "__main__":
    main()
