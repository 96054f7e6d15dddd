"""Topics to learn from, in three genres.

No article of topics-news is in them, and only one half of topics-wiki: the even-numbered cases, or the odd.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from summarizer.analysis import Analysis, analyze, text_terms
from summarizer.dates import from_iso
from summarizer.document import Document
from summarizer.evaluation.cases import Case, read_cases
from summarizer.jsonl import read_rows
from summarizer.roles.labels import Role
from summarizer.text.sentences import split_sentences
from summarizer.text.tokens import tokenizer_for
from summarizer.topic.pool import Pool, gather
from training.corpora import marked_sources

GENRES = ("news", "encyclopedia", "reports")

_LEAST_LIKENESS = 0.13
_ROTATED = 0.15
_REPORTS = 900


@dataclass(frozen=True, slots=True)
class Topic:
    pool: Pool
    query: str
    wanted: Counter[str]  # the terms of the reference
    max_chars: int = 300
    headlines: Sequence[Counter[str]] = ()  # the terms of the reference of each document of the pool, if known


@dataclass(frozen=True, slots=True)
class _Text:
    document: Document
    analysis: Analysis
    wanted: Counter[str]


def topic_sets(data: Path, half: int = 0) -> dict[str, list[Topic]]:
    news, wiki = (read_cases(data / "eval" / f"topics-{name}.jsonl").cases for name in ("news", "wiki"))
    taken = {document.id for case in news for document in case.documents}
    sets = (_stories(data, taken), map(_from_case, wiki[half::2]), _reports(data))
    return {genre: [*topics] for genre, topics in zip(GENRES, sets, strict=True)}


def terms_of(text: str) -> Counter[str]:
    return Counter(term for line in text.splitlines() for term in text_terms(line, tokenizer_for()))


def _from_case(case: Case) -> Topic:
    analyses = [analyze(document, tokenizer_for()) for document in case.documents]
    return Topic(gather(case.documents, analyses), case.query or "", terms_of(case.reference), case.max_chars)


def _stories(data: Path, taken: set[str]) -> Iterator[Topic]:
    """Like articles, with their headlines as the reference. Every other group is what a search would find: it has a
    query, and articles that only mention it, whose headlines are not wanted."""
    chance = random.Random(0)
    texts = [
        _text(
            Document(row["id"], row["body"], date=from_iso(row["date"]) if "date" in row else None),
            row["title"],
            chance,
        )
        for _, row in read_rows(data / "news.jsonl")
        if row["id"] not in taken
    ]
    terms = [set(_terms(each.analysis).split()) for each in texts]
    for number, group in enumerate(_groups(texts)):
        query, passing = "", []
        if number % 2:
            query = _topic(group).wanted.most_common(1)[0][0]
            ids = {each.document.id for each in group}
            passing = [
                each
                for each, has in zip(texts, terms, strict=True)
                if query in has and query not in each.wanted and each.document.id not in ids
            ]
        yield _topic(group, query, chance.sample(passing, min(2, len(passing))))


def _reports(data: Path) -> Iterator[Topic]:
    """Like field reports, with their marked events, causes and actions as the reference."""
    chance = random.Random(0)
    marked = [each for name, source in marked_sources(data).items() if name != "news" for each in source if each.marks]
    texts = []
    for number, each in enumerate(chance.sample(marked, min(_REPORTS, len(marked)))):
        first = {role: each.body[start:end] for role, start, end in reversed(each.marks)}
        roles = (Role.EVENT, Role.POINT, Role.HARM, chance.choice([Role.CAUSE, Role.CAUSE, Role.ACTION]))
        reference = "\n".join(dict.fromkeys(first.get(role, "") for role in roles))
        texts.append(_text(Document(str(number), each.body), reference, chance))
    for group in _groups(texts, least_likeness=0):
        yield replace(_topic(group), max_chars=200)


def _text(document: Document, reference: str, chance: random.Random) -> _Text:
    """Some have their halves swapped, so that an opening must earn its weight."""
    if chance.random() < _ROTATED and len(sentences := split_sentences(document.body)) > 1:
        middle = chance.choice(sentences[1:]).start
        document = replace(document, body=f"{document.body[middle:]}\n{document.body[:middle]}")
    return _Text(document, analyze(document, tokenizer_for()), terms_of(reference))


def _groups(texts: Sequence[_Text], least_likeness: float = _LEAST_LIKENESS) -> Iterator[list[_Text]]:
    """Three to seven texts that are like each other, the closest first. No text is in two groups."""
    vectors = TfidfVectorizer(analyzer=str.split, sublinear_tf=True).fit_transform(_terms(e.analysis) for e in texts)
    likeness, free = (vectors @ vectors.T).toarray(), np.ones(len(texts), dtype=bool)
    for number, at in enumerate(np.argsort(-np.sort(likeness)[:, -3], kind="stable")):
        near = np.argsort(-likeness[at], kind="stable")[:30]
        near = near[free[near] & (likeness[at, near] > least_likeness)][: 3 + number % 5]
        if free[at] and len(near) >= 3:
            free[near] = False
            yield [texts[each] for each in near]


def _topic(texts: Sequence[_Text], query: str = "", passing: Sequence[_Text] = ()) -> Topic:
    by_id = {each.document.id: each for each in (*texts, *passing)}
    pool = gather([each.document for each in by_id.values()], [each.analysis for each in by_id.values()])
    headlines = [by_id[document.id].wanted for document in pool.documents]
    return Topic(pool, query, sum((each.wanted for each in texts), Counter()), headlines=headlines)


def _terms(analysis: Analysis) -> str:
    return " ".join(statement.terms for statement in analysis.statements)
