"""Summaries of several documents on one topic, by ClusterCMRW. See docs/topic-method.md."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from summarizer.analysis import Analysis, analyze_all
from summarizer.document import Document, checked_documents
from summarizer.errors import InputError
from summarizer.patterns import incident_patterns
from summarizer.patterns.incidents import summary_of
from summarizer.summary import Summary
from summarizer.text.tokens import tokenizer_for
from summarizer.topic import reasons
from summarizer.topic.default import summarize_by_default
from summarizer.topic.hits import on_topic
from summarizer.topic.paper import summarize_by_paper
from summarizer.topic.parts import key_sentences
from summarizer.topic.pool import gather
from summarizer.topic.request import Budget, Model

__all__ = ["METHODS", "key_sentences", "on_topic", "summarize_topic"]

METHODS = ("default", "mrw", "kmeans", "spectral", "sentences")
_OWN_METHODS = ("default", "sentences")


def summarize_topic(
    documents: Iterable[Document],
    query: str | None = None,
    *,
    max_chars: int = 300,
    max_sentences: int | None = None,
    compress: bool = False,
    method: str = "default",
    dictionary: tuple[str, ...] = (),
    analyses: Sequence[Analysis] | None = None,
    lambda_: float = 0.5,
    sigma: float = 4.5,
    k: int | None = None,
) -> Summary:
    """Sentences of the documents, by date and then by position, each with the spans that it was taken from.

    Of separate incidents, the default method gives one event for each pattern instead, the largest first. The method
    "sentences" never does. `compress` lets these two shorten sentences. The paper's methods ("mrw", "kmeans",
    "spectral") ignore the query. `lambda_`, `sigma` and `k` are the paper's λ, σ and k. `analyses`, parallel to
    `documents`, saves tokenizing them again.
    """
    budget, model = Budget(max_chars, max_sentences), Model(lambda_, sigma, k)
    if method not in METHODS:
        raise InputError(f"There is no topic method {method!r}. Choose one of {', '.join(METHODS)}.")
    if compress and method not in _OWN_METHODS:
        raise InputError(f"Only the default method compresses sentences, not {method!r}.")
    if query is not None and not isinstance(query, str):
        raise InputError(f"query must be text, not {type(query).__name__}.")
    documents = checked_documents(documents)
    tokenizer = tokenizer_for(dictionary)
    if analyses is None:
        analyses = analyze_all(documents, tokenizer)
    elif len(analyses) != len(documents):
        raise InputError(f"There are {len(analyses)} analyses for {len(documents)} documents. Give one for each.")
    if not documents:
        return Summary(method, reason=reasons.NO_DOCUMENTS)
    patterns = incident_patterns(documents, analyses, query or "", tokenizer) if method == "default" else ()
    if by_patterns := summary_of(patterns, max_chars, max_sentences):
        return by_patterns
    pool = gather(documents, analyses)
    if not len(pool):
        return Summary(method, reason=reasons.NO_TEXT)
    if method in _OWN_METHODS:
        summary = summarize_by_default(pool, query or "", budget, model, tokenizer, compress=compress)
        summary = replace(summary, method=method)
    else:
        summary = summarize_by_paper(pool, method, budget, model)
    return summary if pool.complete or not summary.sentences else replace(summary, reason=reasons.TOO_MANY_SENTENCES)
