"""Topic summaries beside sumy's LexRank, a plain dense ClusterCMRW and a bare tagger pass.

python -m benchmarks.topic_speed DATA_FOLDER [--sentences N] [--cases N]
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import mean, median

import fugashi
import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity, euclidean_distances
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from benchmarks.peers import lexrank, sentences_and_terms
from summarizer.analysis import Analysis, analyze
from summarizer.document import Document
from summarizer.evaluation.cases import read_cases
from summarizer.evaluation.measures import rouge_n, wording
from summarizer.jsonl import read_rows
from summarizer.ranking.clustering import fast_spectral, spectral
from summarizer.text.tokens import tokenizer_for
from summarizer.topic import summarize_topic
from summarizer.topic.default import summarize_by_default
from summarizer.topic.pool import gather
from summarizer.topic.request import Budget, Model

QUERY = "日本"  # common enough to give 10,000 sentences of hits
HITS = 50
ROUNDS = 5
MAX_LEXRANK_SENTENCES = 1_000
MAX_DENSE_SENTENCES = 3_000
# VmHWM starts afresh in a new program; ru_maxrss would carry this process's peak over.
PEAK_MEMORY = """
import json, pathlib, sys
import matome
rows = json.load(sys.stdin)
matome.summarize_topic([matome.Document(*row) for row in rows], sys.argv[1])
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def cpu_seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return median(times)


def speed_ratio(ours: Callable[[], object], peer: Callable[[], object], peer_repeats: int = 1) -> float:
    """The two take turns, so that a change in the machine's load falls on both."""
    return median(cpu_seconds(peer, peer_repeats) / cpu_seconds(ours, 15) for _ in range(ROUNDS))


def dense_cmrw(terms: Sequence[Sequence[str]]) -> np.ndarray:
    """Spectral ClusterCMRW as one would first write it, with every matrix in full."""
    counts = CountVectorizer(analyzer=list).fit_transform(terms).toarray().astype(float)
    size, k = len(counts), round(len(counts) ** 0.5)
    affinity = np.exp(-euclidean_distances(counts, squared=True) / (2 * 4.5**2)) - np.eye(size)
    scale = affinity.sum(axis=1).clip(min=1e-12) ** -0.5
    embedding = normalize(np.linalg.eigh(affinity * np.outer(scale, scale))[1][:, -k:])
    clusters = KMeans(k, n_init=1, random_state=0).fit_predict(embedding)
    vectors = normalize(counts * (1 + np.log(size / (counts > 0).sum(axis=0))))
    centroids = np.array([vectors[clusters == cluster].sum(axis=0) for cluster in range(k)])
    pi = cosine_similarity(centroids, vectors.sum(axis=0, keepdims=True))[clusters, 0]
    strength = pi * cosine_similarity(vectors, centroids)[np.arange(size), clusters]
    links = normalize((vectors @ vectors.T - np.eye(size)) * (strength[:, None] + strength) / 2, "l1")
    scores = np.full(size, 1 / size)
    for _ in range(100):
        previous, scores = scores, 0.85 * scores @ links + 0.15 / size
        if np.abs(scores - previous).sum() < 1e-4:
            break
    return np.argsort(-scores)


def from_stored(documents: Sequence[Document], stored: Sequence[str]) -> None:
    summarize_topic(documents, QUERY, analyses=[Analysis.decode(each) for each in stored])


def compare(name: str, documents: Sequence[Document], stored: Sequence[str]) -> tuple[int, Callable[[], object]]:
    """The peers are given their terms, and only rank; the product also decodes, selects and labels."""
    terms = sentences_and_terms(documents)[1]
    product = partial(from_stored, documents, stored)
    ours = cpu_seconds(product, 15)
    line = f"{name}: {len(documents)} articles, {len(terms):,} sentences, {ours * 1000:.1f} ms"
    if len(terms) <= MAX_LEXRANK_SENTENCES:
        line += f"; {speed_ratio(product, partial(lexrank, terms)):.0f} times as fast as sumy's LexRank"
    if len(terms) <= MAX_DENSE_SENTENCES:
        line += f"; {speed_ratio(product, partial(dense_cmrw, terms)):.0f} times as fast as the dense version"
    print(line, flush=True)
    return len(terms), product


def stored_terms(hits: Sequence[Document], largest: int) -> None:
    analyses = [analyze(document, tokenizer_for()) for document in hits]
    stored = [analysis.encode() for analysis in analyses]
    running = np.cumsum([len(analysis.statements) for analysis in analyses])
    compare(f"{HITS} hits", hits[:HITS], stored[:HITS])
    sizes = {}
    for share in (20, 10, 5, 1):
        count = int(np.searchsorted(running, largest // share)) + 1
        sizes[share] = compare(f"about {largest // share:,}", hits[:count], stored[:count])
    (few, small), (many, large) = sizes[10], sizes[1]
    growth = speed_ratio(small, large, 5)  # a full garbage collection falls on one large run in three
    print(f"growth: {many / few:.1f} times the sentences take {growth:.1f} times the time")
    peak_memory(hits[:count], many)


def peak_memory(documents: Sequence[Document], sentences: int) -> None:
    if sys.platform == "linux":
        rows = json.dumps([(document.id, document.body, document.title) for document in documents])
        peak = subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, QUERY], input=rows, text=True)
        print(f"memory: a whole process peaks at {int(peak) / 1024:.0f} MB for {sentences:,} sentences of raw text")


def raw_text(documents: Sequence[Document]) -> None:
    """The two take turns on topics of 50 articles. Each meets every article once."""
    tagger = fugashi.Tagger()

    def bare_pass(topic: Sequence[Document]) -> None:
        for document in topic:
            [node.feature for node in tagger(document.body)]

    bare = ours = 0.0
    for start in range(0, len(documents), HITS):
        bare += cpu_seconds(partial(bare_pass, documents[start : start + HITS]))
        ours += cpu_seconds(partial(summarize_topic, documents[start : start + HITS], QUERY))
    print(f"raw text: a topic summary takes {ours / bare:.2f} times a bare fugashi pass with node.feature", flush=True)


def approximation(path: Path, limit: int | None) -> None:
    recall: dict[str, list[float]] = {"approximate": [], "exact": []}
    for case in read_cases(path).cases[:limit]:
        pool = gather(case.documents, [analyze(document, tokenizer_for()) for document in case.documents])
        for name, clustering in (("approximate", fast_spectral), ("exact", spectral)):
            summary = summarize_by_default(
                pool, case.query or "", Budget(case.max_chars), Model(), tokenizer_for(), clustering=clustering
            )
            overlap = rouge_n(*(wording(text, tokenizer_for()).terms for text in (summary.text, case.reference)))
            recall[name].append(overlap.shared / max(1, overlap.in_reference))
    approximate, exact = mean(recall["approximate"]), mean(recall["exact"])
    print(f"{path.stem}: R1 {approximate:.4f} by approximate clustering, {exact:.4f} by exact")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sentences", type=int, default=10_000, help="the largest size; the others are shares of it")
    parser.add_argument("--cases", type=int, help="of each topic set, to compare the clusterings on (default: all)")
    arguments = parser.parse_args()
    rows = [row for _, row in read_rows(arguments.data / "news.jsonl")]
    hits = [Document(row["id"], row["body"], row["title"]) for row in rows if QUERY in row["body"]]
    with threadpool_limits(1):
        raw_text(hits[: arguments.sentences // 10])
        stored_terms(hits, arguments.sentences)
        for path in sorted((arguments.data / "eval").glob("topics-*.jsonl")):
            approximation(path, arguments.cases)


if __name__ == "__main__":
    main()
