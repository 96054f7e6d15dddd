"""The HTTP API."""

from collections import Counter
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response, Security
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer

from indexer.documents import Entry, Status, delete_documents, is_storable_id, put_documents
from indexer.files.sources import described
from indexer.store.lessons import read_taught
from indexer.store.queries import Filters, Order, metadata_pairs
from indexer.topics import SavedTopic, checked, current_topics, remove_topic, stored_topic
from matome.web import schemas
from matome.web.refusals import Refusal, no_document, no_topic
from matome.web.site import Site, ThisSite
from summarizer.analysis import text_terms
from summarizer.document import MAX_BODY_CHARS, Kind
from summarizer.errors import InputError, LimitError
from summarizer.report import summaries_and_cards
from summarizer.summary import Summary
from summarizer.topic import summarize_topic
from worker.background import API_SOURCE
from worker.jobs.states import Job, JobKind
from worker.jobs.topics import save_topic
from worker.search.digest import topic_json
from worker.search.hits import (
    CLUSTER_DOCUMENTS,
    SearchRequest,
    SummaryOptions,
    find,
    find_like_document,
    find_like_text,
    hit_json,
    search_json,
    summarize_found,
    summarize_records,
    surveyed,
)
from worker.search.related import related_wordings
from worker.search.show import show
from worker.settings import MAX_SUMMARY_CHARS

MAX_POSTED_CHARS = MAX_BODY_CHARS

_ERRORS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": schemas.Error, "description": "The request is refused."},
    "5XX": {"model": schemas.Error, "description": "The server is busy, or its store is down."},
}
# Only describes the scheme in the OpenAPI document: the guard has checked the token by now.
_BEARER = HTTPBearer(auto_error=False, description="MATOME_TOKEN or MATOME_READ_TOKEN, where the server has one.")


def new_router() -> APIRouter:
    return APIRouter(prefix="/api", responses=_ERRORS, dependencies=[Security(_BEARER)])


open_router = APIRouter(prefix="/api", responses=_ERRORS)
router = new_router()


@open_router.get("/health")
async def health() -> schemas.Health:
    """Whether the process answers. Needs no token, no store and no free thread."""
    return schemas.Health()


@router.get("/ready")
def ready(site: ThisSite) -> schemas.Health:
    """Whether the store answers a search."""
    find(site.store, SearchRequest("", limit=0, max_documents=1))
    return schemas.Health()


@router.get("/search", response_model=schemas.SearchResult)
def search(
    site: ThisSite,
    q: Annotated[
        str, Query(description='Words, "a phrase", -word and OR. Blank lists the newest.', examples=["断水"])
    ] = "",
    kind: Kind | None = None,
    since: schemas.Bound | None = None,
    until: schemas.Bound | None = None,
    where: Annotated[tuple[str, ...], Query(description="NAME=VALUE. Repeat a name for any of its values.")] = (),
    order: Order = "relevance",
    page: Annotated[int, Query(ge=1, le=10**9)] = 1,
    limit: int = 10,
    max_chars: int = 300,
    max_sentences: Annotated[int | None, Query(ge=1, le=MAX_SUMMARY_CHARS)] = None,
    compress: bool = False,
    method: str = "default",
    max_documents: int = CLUSTER_DOCUMENTS,
    related: Annotated[bool, Query(description="Offer other wordings of the event.")] = False,
) -> Response:
    """Hits and their topic summary, as `matome search --json` gives them."""
    filters = Filters(kind, since, until, metadata_pairs(where))
    request = SearchRequest(q, filters, (page - 1) * limit, limit, max_documents, order)
    options = SummaryOptions(max_chars, max_sentences, compress, method)
    with site.summarizing():
        found = surveyed(site.store, find(site.store, request))
        offers = related_wordings(site.store, found) if related else None
        return JSONResponse(search_json(found, summarize_found(found, options), offers))


@router.get("/similar", response_model=schemas.SearchResult)
def similar_to_document(
    site: ThisSite,
    id: str,
    kind: Kind | None = None,
    since: schemas.Bound | None = None,
    until: schemas.Bound | None = None,
    where: Annotated[tuple[str, ...], Query(description="As for a search.")] = (),
    limit: int = 10,
) -> Response:
    """The cases most like a stored document, as `matome similar --json` gives them."""
    request = SearchRequest("", Filters(kind, since, until, metadata_pairs(where)), limit=limit)
    with site.summarizing():
        if (found := find_like_document(site.store, id, request)) is None:
            raise no_document()
        found = surveyed(site.store, found)
        return JSONResponse(search_json(found, summarize_found(found, SummaryOptions())))


@router.post("/similar", response_model=schemas.SearchResult)
def similar_to_text(site: ThisSite, asked: schemas.SimilarRequest) -> Response:
    """The cases most like a posted text. Nothing is stored."""
    with site.summarizing():
        found = find_like_text(site.store, asked.text, SearchRequest("", asked.filters.for_store(), limit=asked.limit))
        found = surveyed(site.store, found)
        return JSONResponse(search_json(found, summarize_found(found, SummaryOptions())))


@router.post("/summarize", response_model=schemas.Summarized)
def summarize(site: ThisSite, asked: schemas.SummarizeRequest) -> Response:
    """A topic summary of another search's hits: stored ids, or posted documents. Nothing is stored."""
    with site.summarizing():
        if asked.documents is not None:
            return JSONResponse({"summary": _of_posted(site, asked).to_json(), "hits": [], "missing": []})
        ids = list(dict.fromkeys(asked.ids or ()))
        info = site.store.info()
        terms = text_terms(asked.query, info.tokenizer())
        stored = site.store.excerpts([id_ for id_ in ids if is_storable_id(id_)], terms)
        records = [stored[id_] for id_ in ids if id_ in stored]
        summary = summarize_records(records, asked.query, asked.options(), info.dictionary)
    hits, missing = [hit_json(record) for record in records], [id_ for id_ in ids if id_ not in stored]
    return JSONResponse({"summary": summary.to_json(), "hits": hits, "missing": missing})


def _of_posted(site: Site, asked: schemas.SummarizeRequest) -> Summary:
    documents = [
        each.document(each.id or str(position), site.settings.timezone)
        for position, each in enumerate(asked.documents or ())
    ]
    if (size := sum(len(each.title) + len(each.body) for each in documents)) > MAX_POSTED_CHARS:
        raise LimitError(
            f"Posted documents are limited to {MAX_POSTED_CHARS:,} characters in all; these have {size:,}."
        )
    for id_, count in Counter(each.id for each in documents).items():
        if count > 1:
            raise InputError(f"{count} documents have the id {id_!r}. A citation needs each to have its own.")
    return summarize_topic(
        documents,
        asked.query.strip() or None,
        max_chars=asked.max_chars,
        max_sentences=asked.max_sentences,
        compress=asked.compress,
        dictionary=site.store.info().dictionary,
    )


@router.post("/summarize/report", response_model=schemas.ReportSummary)
def summarize_one_report(site: ThisSite, asked: schemas.ReportRequest) -> Response:
    """The one-line summary and the card of a posted report. Nothing is stored."""
    document = asked.document.document(asked.document.id or "0", site.settings.timezone)
    with site.summarizing():
        dictionary, lesson = site.store.info().dictionary, read_taught(site.store.note).lesson
        ((summary, card),) = summaries_and_cards(
            [document], max_chars=asked.max_chars, dictionary=dictionary, lesson=lesson
        )
    return JSONResponse(summary.to_json() | {"card": card.to_json()})


@router.get("/documents/{id:path}", response_model=schemas.StoredDocument)
def get_document(site: ThisSite, id: str) -> Response:
    """A document with its stored summaries, as `matome show --json` gives it."""
    shown = show(site.store, id)
    if shown is None:
        raise no_document()
    return JSONResponse(shown.to_json())


@router.put("/documents/{id:path}", responses={201: {"model": schemas.PutResult, "description": "Added."}})
def put_document(site: ThisSite, id: str, fields: schemas.DocumentFields, response: Response) -> schemas.PutResult:
    """Add or replace a document. It is searchable on return, and a report's summary follows as a job."""
    if fields.id not in (None, id):
        raise InputError("The id in the body differs from the one in the address.")
    (result,) = put_documents(site.store, [Entry(fields.document(id, site.settings.timezone), API_SOURCE)])
    if result.status is Status.FAILED:
        raise InputError(result.detail)
    if result.status is Status.HELD:
        raise Refusal(
            "held_by_another_source",
            f"This id belongs to {described(result.detail)}. Change the document there, or use another id.",
        )
    if fields.kind == "report":
        site.background.submit("report", id)  # If that is full, the report stays pending for the next pass.
    response.status_code = 201 if result.status is Status.ADDED else 200
    return schemas.PutResult(
        id=id,
        status="unchanged" if result.status is Status.DUPLICATE else result.status.value,
        job_url=_job_url(site, "report", id) if fields.kind == "report" else None,
    )


@router.delete("/documents/{id:path}", status_code=204)
def delete_document(site: ThisSite, id: str) -> None:
    """Delete a document, and every stored summary that quotes it."""
    if not dict(delete_documents(site.store, [id]))[id]:
        raise no_document()


@router.get("/topics")
def list_topics(site: ThisSite) -> list[schemas.Topic]:
    return [_topic(site, topic) for topic in current_topics(site.store)]


@router.post("/topics", status_code=202)
def add_topic(site: ThisSite, asked: schemas.TopicRequest, response: Response) -> schemas.Job:
    """Save a query. Its summary follows as a job, whose id is the topic's."""
    topic = save_topic(site.store, asked.query, asked.filters.for_store(), asked.max_chars)
    return start_job(site, schemas.JobRequest(kind="topic", id=topic.id), response)


@router.get("/topics/{id}")
def get_topic(site: ThisSite, id: str) -> schemas.Topic:
    topic = stored_topic(site.store, id)
    if topic is None:
        raise no_topic()
    return _topic(site, checked(site.store, topic))


@router.delete("/topics/{id}", status_code=204)
def delete_topic(site: ThisSite, id: str) -> None:
    """Forget a saved topic, and take its summary off its documents."""
    topic = stored_topic(site.store, id)
    if topic is None:
        raise no_topic()
    remove_topic(site.store, topic)


def _topic(site: Site, topic: SavedTopic) -> schemas.Topic:
    return schemas.Topic(**topic_json(site.store, topic))


@router.post("/jobs", status_code=202)
def start_job(site: ThisSite, asked: schemas.JobRequest, response: Response) -> schemas.Job:
    """Summarize a stored report or a saved topic now, or try a failed one again."""
    job = _job(site, site.start_job(asked.kind, asked.id))
    response.headers["Location"] = job.url
    return job


@router.get("/jobs/{kind}/{id:path}")
def get_job(site: ThisSite, request: Request, kind: JobKind, id: str) -> schemas.Job:
    """A job's status. It is read from the report or the topic, so it outlasts any restart."""
    return _job(site, site.watch_job(kind, id, request.state.access))


def _job(site: Site, job: Job) -> schemas.Job:
    summary = schemas.Summary(**job.summary.to_json()) if job.summary else None
    card = schemas.Card(**job.card.to_json()) if job.card else None
    url = _job_url(site, job.kind, job.id)
    return schemas.Job(
        kind=job.kind, id=job.id, status=job.state, url=url, summary=summary, card=card, failure=job.failure
    )


def _job_url(site: Site, kind: JobKind, id_: str) -> str:
    return f"{site.settings.base_path}/api/jobs/{kind}/{quote(id_, safe='')}"
