"""The fast code against plain dense transcriptions of the paper's equations."""

import math
import random

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from summarizer.analysis import analyze
from summarizer.document import Document
from summarizer.ranking import clustering
from summarizer.ranking.vectors import count_vectors
from summarizer.ranking.walk import walk
from summarizer.text.tokens import tokenizer_for
from summarizer.topic import summarize_topic
from summarizer.topic.paper import paper_scores
from summarizer.topic.pool import gather
from summarizer.topic.request import Model

THEMES = ["配管 腐食 漏水 継手 圧力 水道", "主軸 振動 工具 摩耗 切削 刃物", "台風 豪雨 避難 堤防 河川 浸水"]


def pool_of(sentences):
    documents = [Document(str(at), text) for at, text in enumerate(sentences)]
    return gather(documents, [analyze(document, tokenizer_for()) for document in documents])


@pytest.fixture(scope="module")
def sentences():
    draw = random.Random(1)
    themed = ["と".join([*draw.choices(theme.split(), k=draw.randint(4, 7)), "報告"]) + "。" for theme in THEMES * 12]
    return [*themed, "猫が眠る。"]


@pytest.fixture(scope="module")
def pool(sentences):
    return pool_of(sentences)


def cosine(a, b):
    return a @ b / math.sqrt((a @ a) * (b @ b))


def dense_scores(counts, clusters, lambda_, restart=None):
    n = len(counts)
    restart = np.full(n, 1 / n) if restart is None else restart
    vectors = counts * (1 + np.log(n / (counts > 0).sum(axis=0)))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    strength = np.ones(n)
    for i in range(n if clusters is not None else 0):
        centroid = vectors[clusters == clusters[i]].mean(axis=0)
        strength[i] = cosine(centroid, vectors.mean(axis=0)) * cosine(vectors[i], centroid)
    f = np.zeros((n, n))
    for i in range(n):
        for j in set(range(n)) - {i}:
            f[i, j] = cosine(vectors[i], vectors[j]) * (lambda_ * strength[i] + (1 - lambda_) * strength[j])
    p = np.array([row / row.sum() if row.sum() else restart for row in f])
    values, eigenvectors = np.linalg.eig((0.85 * p + 0.15 * restart).T)
    top = eigenvectors[:, np.argmax(abs(values))].real
    return top / top.sum()


def dense_embedding(vectors, k, sigma):
    a = np.array([[math.exp(-sum((x - y) ** 2) / (2 * sigma**2)) for y in vectors] for x in vectors])
    np.fill_diagonal(a, 0)
    b = np.diag(a.sum(axis=1) ** -0.5)
    x = np.linalg.eigh(b @ a @ b)[1][:, -k:]
    return x / np.linalg.norm(x, axis=1, keepdims=True)


@pytest.mark.parametrize("model", [Model(), Model(0.0, 2.0, 3), Model(1.0, 9.0, 4), Model(0.3, 1.0, 1)])
@pytest.mark.parametrize("method", ["mrw", "kmeans", "spectral"])
def test_scores_and_the_summary_follow_equations_1_to_5(sentences, pool, method, model):
    counts, k = pool.counts.toarray(), model.k or 6
    points = {"mrw": None, "kmeans": counts, "spectral": dense_embedding(counts, k, model.sigma)}[method]
    expected = dense_scores(counts, None if points is None else clustering.kmeans(points, k), model.lambda_)
    np.testing.assert_allclose(paper_scores(pool, method, model), expected, atol=1e-10)
    settings = {"lambda_": model.lambda_, "sigma": model.sigma, "k": model.k}
    summary = summarize_topic(pool.documents, method=method, max_sentences=3, **settings)
    assert summary.text.split("\n") == [sentences[at] for at in sorted(np.argsort(-expected)[:3])]


def test_the_walk_restarts_where_it_is_told(pool):
    restart = np.arange(len(pool)) / np.arange(len(pool)).sum()
    expected = dense_scores(pool.counts.toarray(), None, 0.5, restart)
    np.testing.assert_allclose(walk(pool.units, np.ones(len(pool)), restart, 0.5), expected, atol=1e-10)


def test_the_embedding_is_the_papers_up_to_rotation(pool):
    ours, plain = clustering.spectral_embedding(pool.counts, 3, 4.5), dense_embedding(pool.counts.toarray(), 3, 4.5)
    np.testing.assert_allclose(ours @ ours.T, plain @ plain.T, atol=1e-8)


def test_kmeans_ends_with_each_point_nearest_its_own_mean(pool):
    points, clusters = pool.counts.toarray(), clustering.kmeans(pool.counts, 5)
    means = np.array([points[clusters == cluster].mean(axis=0) for cluster in range(5)])
    assert list(np.linalg.norm(points[:, None] - means, axis=2).argmin(axis=1)) == list(clusters)


def test_fast_clustering_finds_the_themes_that_exact_clustering_does(sentences):
    units = pool_of(sentences[:-1]).units
    fast, exact = clustering.fast_embedding(units, 3, 4.5), clustering.spectral_embedding(units, 3, 4.5)
    np.testing.assert_allclose(fast @ fast.T, exact @ exact.T, atol=0.1)
    assert adjusted_rand_score(clustering.fast_spectral(units, 3, 4.5), [0, 1, 2] * 12) == 1


def test_long_sentences_do_not_overflow_the_kernel():
    counts, _ = count_vectors([" ".join(["弁"] * 900), " ".join(["管"] * 900), "弁 管"])
    assert np.isfinite(clustering.spectral_embedding(counts, 2, 4.5)).all()


def test_k_stays_within_the_distinct_sentences():
    assert len(set(clustering.kmeans(count_vectors(["橋 点検", "亀裂", "橋 点検"])[0], 3))) == 2


@pytest.mark.parametrize("method", ["mrw", "kmeans", "spectral"])
def test_with_no_word_shared_scores_are_equal_and_sum_to_one(method):
    scores = paper_scores(pool_of(["雨が降った。株価は上昇。猫が眠る。"]), method, Model())
    np.testing.assert_allclose(scores, [1 / 3] * 3)
