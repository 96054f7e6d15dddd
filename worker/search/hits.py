"""From a query to its hits, from the hits to a topic cluster, and from the cluster to its summary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from indexer.documents import is_storable_id
from indexer.store.lessons import read_taught
from indexer.store.protocol import Store
from indexer.store.queries import MAX_DEPTH, Filters, Order, Page, Query, Selection
from indexer.store.records import MAX_NAME_CHARS, Record
from summarizer.analysis import Analysis, analyze
from summarizer.document import Document, plain_metadata, well_formed
from summarizer.errors import InputError, LimitError, Message
from summarizer.patterns import USUAL_PATTERNS, check_max_patterns
from summarizer.patterns.facets import facets_json
from summarizer.patterns.incidents import summary_of
from summarizer.query.conditions import all_of
from summarizer.summary import Summary
from summarizer.topic import on_topic, summarize_topic
from worker.search.patterns import MAX_EXAMINED, Survey, Surveyor
from worker.search.planning import current_plan
from worker.search.similar import is_prose, nearest_cases
from worker.search.wording import ANY_WORD, Remarks, remarks_on
from worker.settings import MAX_SUMMARY_CHARS

MAX_QUERY_CHARS = 500
MAX_PASTED_CHARS = 2_000
MAX_EXAMPLE_CHARS = 100_000
MAX_HITS_PER_PAGE = 1_000
MAX_CLUSTER_DOCUMENTS = 1_000
CLUSTER_DOCUMENTS = 50
_SIMILAR_SUMMARIZED = 10
_NAMES_LISTED = 50

Match = Literal["all", "any", "similar"]

AS_AN_EXAMPLE = Message("A text of this length is taken as a case. These are the most similar ones.")
NO_HITS = Message("No document matches the query.")


@dataclass(frozen=True, slots=True)
class SummaryOptions:
    max_chars: int = 300
    max_sentences: int | None = None
    compress: bool = False
    method: str = "default"

    def __post_init__(self) -> None:
        _check_range(Message("A summary's length"), self.max_chars, 1, MAX_SUMMARY_CHARS)


@dataclass(frozen=True, slots=True)
class SearchRequest:
    """A blank `text` lists the newest documents. `max_documents` caps the topic cluster, which no `order` changes."""

    text: str
    filters: Filters = field(default_factory=Filters)
    offset: int = 0
    limit: int = 10
    max_documents: int = CLUSTER_DOCUMENTS
    order: Order = "relevance"

    def __post_init__(self) -> None:
        most = MAX_PASTED_CHARS if is_prose(self.text) else MAX_QUERY_CHARS
        _check_range(Message("A query's length"), len(self.text), 0, most)
        _check_range(Message("The number of hits on a page"), self.limit, 0, MAX_HITS_PER_PAGE)
        _check_range(Message("The number of hits to skip"), self.offset, 0, MAX_DEPTH - self.limit)
        _check_range(Message("The number of documents in a summary"), self.max_documents, 1, MAX_CLUSTER_DOCUMENTS)
        object.__setattr__(self, "text", well_formed(self.text))


@dataclass(frozen=True, slots=True)
class Found:
    """`query` is the one that answered: its `every_term` is False after the fall-back to any term.

    `hits` is the page that was asked for. `cluster` is the on-topic part of the best hits, whatever the page.
    The `query` of similar cases has no terms, and names them by their ids. `survey` is empty until `surveyed`.
    """

    query: Query
    dictionary: tuple[str, ...]
    total: int
    hits: tuple[Record, ...]
    cluster: tuple[Record, ...]
    analyses: tuple[Analysis, ...]
    typed: str = ""
    remarks: Remarks = field(default_factory=Remarks)
    match: Match = "all"
    survey: Survey = field(default_factory=Survey)

    @property
    def sources(self) -> dict[str, Record]:
        """Every document that a summary of these hits may cite."""
        return {record.id: record for record in self.cluster} | dict(self.survey.sources)

    @property
    def notices(self) -> tuple[Message, ...]:
        return (ANY_WORD, *self.remarks.notices) if self.total and self.match == "any" else self.remarks.notices


def find(store: Store, request: SearchRequest) -> Found:
    if is_prose(request.text):
        found = find_like_text(store, request.text, request)
        return replace(found, remarks=Remarks((AS_AN_EXAMPLE,) if found.total else ()))
    info = store.info()
    tokenizer = info.tokenizer()
    plan = current_plan(request.text, tokenizer)
    query = Query(plan.wanted, plan.wording, True, request.filters, excluded=plan.unwanted)
    has_no_word = plan.ignored and not (plan.groups or plan.excluded)
    best = Page(0, ()) if has_no_word else store.search(query, 0, request.max_documents)
    # Whether to fall back is asked of the whole store: a narrower filter must never give more hits.
    is_in_store = bool(best.total or not query.terms or store.counts([all_of(query.terms)])[0])
    if not is_in_store and plan.can_fall_back:
        query = replace(query, terms=plan.parts, every_term=False, excluded=(*plan.unwanted, *plan.opposites))
        best = store.search(query, 0, request.max_documents)
    if not best.total:
        _check_names(store, request.filters)
    remarks = remarks_on(store, request.text, plan, tokenizer, is_in_store=is_in_store)

    end = request.offset + request.limit
    if request.order == "relevance" and min(end, best.total) <= len(best.hits):
        page = best.hits[request.offset : end]
    else:
        page = store.search(replace(query, order=request.order), request.offset, request.limit).hits
    cluster, analyses = cluster_of(best, query, info.dictionary)
    hits = tuple(hit.record for hit in page)
    match: Match = "all" if query.every_term else "any"
    return Found(query, info.dictionary, best.total, hits, cluster, analyses, request.text, remarks, match)


def find_like_document(store: Store, document_id: str, request: SearchRequest) -> Found | None:
    """The cases of its kind that are most like a stored one, if there is such. The request's text is not used."""
    store.info().tokenizer()  # refuses a store whose terms another version made
    record = store.get([document_id]).get(document_id) if is_storable_id(document_id) else None
    if record is None:
        return None
    filters = replace(request.filters, kind=request.filters.kind or record.document.kind)
    return _find_like(store, Analysis.decode(record.analysis), record.id, replace(request, filters=filters), record.id)


def find_like_text(store: Store, text: str, request: SearchRequest) -> Found:
    _check_range(Message("A query's length"), len(text.strip()), 1, MAX_EXAMPLE_CHARS)
    example = analyze(
        Document("example", text := well_formed(text)), store.info().tokenizer(), read_taught(store.note).lesson
    )
    return _find_like(store, example, text, request, None)


def _find_like(store: Store, example: Analysis, typed: str, request: SearchRequest, own_id: str | None) -> Found:
    cases = nearest_cases(store, example, request.filters, own_id)
    if not cases:
        _check_names(store, request.filters)
    records, analyses = tuple(record for record, _ in cases), tuple(analysis for _, analysis in cases)
    query = Query(filters=replace(request.filters, ids=tuple(record.id for record in records)))
    hits = records[request.offset : request.offset + request.limit]
    if request.order != "relevance":
        page = store.search(replace(query, order=request.order), request.offset, request.limit)
        hits = tuple(hit.record for hit in page.hits)
    most, dictionary = min(request.max_documents, _SIMILAR_SUMMARIZED), store.info().dictionary
    return Found(query, dictionary, len(records), hits, records[:most], analyses[:most], typed, match="similar")


def _check_names(store: Store, filters: Filters) -> None:
    known = store.metadata_names() if filters.metadata else []
    unknown = [name for name in filters.metadata if plain_metadata(name)[:MAX_NAME_CHARS] not in known]
    if unknown and known:
        names = ", ".join(known[:_NAMES_LISTED]) + ", …" * (len(known) > _NAMES_LISTED)
        raise InputError("No document has the metadata {name!r}. The names are: {names}", name=unknown[0], names=names)
    if unknown and store.tally(Selection()).count:
        raise InputError("No document has the metadata {name!r}, nor any other.", name=unknown[0])


def cluster_of(
    best: Page, query: Query, dictionary: tuple[str, ...]
) -> tuple[tuple[Record, ...], tuple[Analysis, ...]]:
    records = [hit.record for hit in best.hits]
    analyses = [Analysis.decode(record.analysis) for record in records]
    kept: Sequence[int] = range(len(records))
    if query.terms and records:
        documents, scores = [record.document for record in records], [hit.score for hit in best.hits]
        kept = on_topic(documents, analyses, query.text, scores, dictionary=dictionary, all_match=query.every_term)
    return tuple(records[i] for i in kept), tuple(analyses[i] for i in kept)


def surveyor_of(store: Store, found: Found, max_patterns: int = USUAL_PATTERNS) -> Surveyor:
    return Surveyor(store, found.query, found.dictionary, found.analyses, max_patterns)


def surveyed(store: Store, found: Found) -> Found:
    """With all that a search's answer needs: the facets, and the patterns where its summary follows them."""
    if not found.total:
        return found
    surveyor = surveyor_of(store, found)
    return replace(found, survey=surveyor.survey(with_patterns=surveyor.are_incidents))


def survey_of(store: Store, found: Found, max_patterns: int = USUAL_PATTERNS) -> Survey:
    """The patterns and facets of the hits, whatever they are."""
    check_max_patterns(max_patterns)
    return surveyor_of(store, found, max_patterns).survey() if found.total else Survey()


def survey_of_ids(
    store: Store, ids: Sequence[str], request: SearchRequest, max_patterns: int
) -> tuple[Survey, list[str]]:
    """The survey of another search's hits, and those of them that are not found. The request's words select nothing."""
    listed, info = list(dict.fromkeys(ids)), store.info()
    _check_range(Message("The number of ids"), len(listed), 0, MAX_EXAMINED)
    wording = current_plan(request.text, info.tokenizer()).wording
    query = Query(text=wording, filters=replace(request.filters, ids=tuple(filter(is_storable_id, listed))))
    survey = Surveyor(store, query, info.dictionary, max_patterns=max_patterns).survey()
    held = set(survey.ids)
    return survey, [each for each in listed if each not in held]


def summarize_found(found: Found, options: SummaryOptions) -> Summary:
    survey, is_default = found.survey, options.method == "default"
    patterns = survey.patterns if is_default and survey.are_incidents else ()
    if found.match == "similar" and patterns:  # Like cases are read for what lay behind them, and what was done.
        patterns = (patterns[0], *patterns[0].causes, *patterns[0].actions, *patterns[1:])
    if summary := summary_of(patterns, options.max_chars, options.max_sentences):
        return replace(summary, reason=survey.notice)
    # Patterns among the best hits alone would give false counts.
    asked = replace(options, method="sentences") if is_default else options
    summary = summarize_records(found.cluster, found.query.text, asked, found.dictionary, found.analyses)
    return replace(summary, method=options.method)


def summarize_records(
    records: Sequence[Record],
    query: str,
    options: SummaryOptions,
    dictionary: tuple[str, ...],
    analyses: Sequence[Analysis] | None = None,
) -> Summary:
    """The topic summary of stored documents, from their stored terms."""
    summary = summarize_topic(
        [record.document for record in records],
        query.strip() or None,
        max_chars=options.max_chars,
        max_sentences=options.max_sentences,
        compress=options.compress,
        method=options.method,
        dictionary=dictionary,
        analyses=analyses or [Analysis.decode(record.analysis) for record in records],
    )
    return summary if records else replace(summary, reason=NO_HITS)


def search_json(found: Found, summary: Summary, related: Mapping[str, str] | None = None) -> dict[str, Any]:
    """The answer of `matome search --json` and of `GET /api/search`."""
    cited = {id_ for sentence in summary.sentences for id_ in (sentence.document_id, *sentence.also_in)}
    return {
        "query": found.typed,
        "total": found.total,
        "match": found.match,
        "notices": list(found.notices),
        "suggestions": list(found.remarks.suggestions),
        "related": None if related is None else [{"wording": text, "query": query} for text, query in related.items()],
        "hits": [hit_json(record) for record in found.hits],
        "summary": summary.to_json(),
        "sources": [hit_json(record) for record in found.sources.values() if record.id in cited],
        "facets": facets_json(found.survey.facets),
    }


def hit_json(record: Record) -> dict[str, Any]:
    fields = record.document.to_json()
    del fields["body"]
    return fields | record.progress.results_json()


def _check_range(what: Message, value: int, least: int, most: int) -> None:
    if value < least:
        raise InputError("{what} must be at least {least}, not {value}.", what=what, least=least, value=value)
    if value > most:
        raise LimitError("{what} is limited to {most:,}; this one is {value:,}.", what=what, most=most, value=value)
