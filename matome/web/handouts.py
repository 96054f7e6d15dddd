"""The digest, the feeds and the briefs, for programs and for the pages' links."""

import datetime
import io
import re
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from indexer.store.queries import Filters, metadata_pairs
from indexer.topics import stored_topic
from matome.handouts import feed
from matome.handouts.brief import title_of, write_brief
from matome.handouts.formats import MEDIA_TYPES, BriefFormat
from matome.web import patterns_api, schemas
from matome.web.api import new_router
from matome.web.narrowing import narrow
from matome.web.refusals import no_topic
from matome.web.search_form import SearchForm
from matome.web.site import Site, ThisSite
from matome.web.view import ThisView, View
from summarizer.document import Kind
from summarizer.patterns import USUAL_PATTERNS
from worker.search.brief import Brief, make_brief
from worker.search.digest import digest_json, latest_arrivals, news_of_all, read_since
from worker.search.hits import MAX_HITS_PER_PAGE, Match, SearchRequest, SummaryOptions, find

router, page_router = new_router(), APIRouter()

Lang = Annotated[Literal["ja", "en"] | None, Query(description="Of the headings. By default, by Accept-Language.")]


class NotablePattern(patterns_api.Pattern):
    new: bool = Field(description="All of its reports are new.")
    new_count: int


class TopicNews(BaseModel):
    id: str
    query: str
    filters: schemas.Filters
    match: Match
    total: int
    new_total: int
    new: list[schemas.Hit] = Field(description="The latest to arrive first, up to `limit`.")
    summary: schemas.Summary = Field(description="Of what the new documents add.")
    patterns: list[NotablePattern] = Field(description="Those that are new or rising.")
    notice: str | None = Field(description="Says so if the patterns are counted in a sample.")
    failure: str | None = Field(description="Why the topic's query cannot be run.")


class Digest(BaseModel):
    since: datetime.datetime
    topics: list[TopicNews]


@router.get("/digest", response_model=Digest)
def digest(
    site: ThisSite,
    since: Annotated[str, Query(description="A day or an ISO time. By default a week ago.")] = "",
    limit: int = MAX_HITS_PER_PAGE,
) -> Response:
    """What was stored or changed in each saved topic, as `matome digest --json` gives it."""
    moment = read_since(since, site.settings.timezone)
    with site.summarizing():
        return JSONResponse(digest_json(moment, news_of_all(site.store, moment, limit)))


@router.get("/feed", response_class=Response, responses={200: {"content": {feed.MEDIA_TYPE: {}}}})
def topic_feed(site: ThisSite, view: ThisView, topic: str, lang: Lang = None) -> Response:
    """The Atom feed of the saved topic with this id. It also takes a token as the password of HTTP Basic."""
    if (saved := stored_topic(site.store, topic)) is None:
        raise no_topic()
    with site.summarizing():
        records = latest_arrivals(site.store, saved, feed.LEAST_ENTRIES)
    origin = f"{view.request.url.scheme}://{view.request.url.netloc}"
    own, page = origin + view.url("/api/feed", topic=saved.id), origin + view.url(f"/topics/{saved.id}")
    written = feed.atom(saved, records, view.language, own, page, lambda id_: origin + view.url("/document", id=id_))
    return Response(written, media_type=feed.MEDIA_TYPE)


@router.get("/brief", response_class=Response, responses={200: {"content": {x: {} for x in MEDIA_TYPES.values()}}})
def brief(
    site: ThisSite,
    view: ThisView,
    q: Annotated[str, Query(description="As for a search. Blank takes every document.")] = "",
    kind: Kind | None = None,
    since: schemas.Bound | None = None,
    until: schemas.Bound | None = None,
    where: Annotated[tuple[str, ...], Query(description="As for a search.")] = (),
    max_chars: int = 300,
    max_patterns: int = USUAL_PATTERNS,
    format: BriefFormat = "xlsx",
    lang: Lang = None,
) -> Response:
    """The file that `matome brief` writes."""
    request = SearchRequest(q, Filters(kind, since, until, metadata_pairs(where)), limit=0)
    with site.summarizing():
        made = make_brief(site.store, find(site.store, request), SummaryOptions(max_chars), max_patterns)
        return _download(site, view, made, format)


@page_router.get("/brief")
def brief_of_page(site: ThisSite, view: ThisView, format: BriefFormat = "xlsx") -> Response:
    """Of exactly the hits that the search page shows at the same address."""
    form = SearchForm.read(view.request.query_params)
    with site.summarizing():
        narrowing = narrow(site.store, form, 0, 0)
        label = (narrowing.label or view.language.say("Other")) if narrowing.form.sub else ""
        options = SummaryOptions(form.length())
        made = make_brief(site.store, narrowing.found, options, among=narrowing.whole, narrowed_to=label)
        return _download(site, view, made, format)


def _download(site: Site, view: View, made: Brief, format_: BriefFormat) -> Response:
    file, zone = io.BytesIO(), site.settings.timezone
    write_brief(site.store, made, format_, view.language, zone, file)
    ending = f"{made.made_at.astimezone(zone):%Y-%m-%d}.{format_}"
    words = "-".join(re.findall(r"\w+", title_of(made, view.language))) or "brief"
    disposition = f"attachment; filename=\"brief-{ending}\"; filename*=UTF-8''{quote(words)}-{ending}"
    return Response(file.getvalue(), media_type=MEDIA_TYPES[format_], headers={"Content-Disposition": disposition})
