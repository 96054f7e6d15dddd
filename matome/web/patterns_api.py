"""The API's twin of `matome patterns`."""

import datetime
from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from indexer.store.queries import Filters, metadata_pairs
from matome.web import schemas
from matome.web.api import new_router
from matome.web.site import ThisSite
from summarizer.document import Kind
from summarizer.patterns import USUAL_PATTERNS
from worker.search.hits import MAX_QUERY_CHARS, SearchRequest, find, survey_of, survey_of_ids
from worker.search.patterns import MAX_EXAMINED

router = new_router()


class Period(BaseModel):
    since: datetime.date
    until: datetime.date
    count: int


class Standout(schemas.FacetValue):
    name: str


class Pattern(BaseModel):
    label: str = Field(description="A phrase from one of its reports.")
    count: int
    document_ids: list[str] = Field(description="The newest first.")
    sentence: schemas.Sentence
    causes: list["Pattern"]
    actions: list["Pattern"]
    periods: list[Period]
    rising: bool = Field(description="Lately a clearly larger share of the store's reports than before.")
    standouts: list[Standout] = Field(description="Metadata values that are unusually common in it.")


class Patterns(BaseModel):
    query: str
    total: int
    examined: int = Field(description="Fewer than `total` where the patterns are counted in an even sample.")
    other: int = Field(description="The examined hits that are in no pattern.")
    patterns: list[Pattern]
    facets: schemas.Facets


class PatternsOfIds(Patterns):
    missing: list[str] = Field(description="Those of `ids` that the store does not hold.")


class PatternsRequest(BaseModel):
    ids: list[schemas.Text] = Field(max_length=MAX_EXAMINED)
    query: schemas.Text = Field(default="", max_length=MAX_QUERY_CHARS, description="Only kept out of the labels.")
    max_patterns: int = USUAL_PATTERNS

    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"ids": ["report-01", "report-02"]}]})


@router.get("/patterns", response_model=Patterns)
def patterns(
    site: ThisSite,
    q: Annotated[str, Query(description="As for a search. Blank takes every document.")] = "",
    kind: Kind | None = None,
    since: schemas.Bound | None = None,
    until: schemas.Bound | None = None,
    where: Annotated[tuple[str, ...], Query(description="As for a search.")] = (),
    max_patterns: int = USUAL_PATTERNS,
) -> Response:
    """What keeps happening among the hits, as `matome patterns --json` gives it."""
    request = SearchRequest(q, Filters(kind, since, until, metadata_pairs(where)), limit=0, max_documents=1)
    with site.summarizing():
        return JSONResponse(survey_of(site.store, find(site.store, request), max_patterns).to_json(request.text))


@router.post("/patterns", response_model=PatternsOfIds)
def patterns_of_ids(site: ThisSite, asked: PatternsRequest) -> Response:
    """The patterns among another search's hits."""
    with site.summarizing():
        survey, missing = survey_of_ids(site.store, asked.ids, SearchRequest(asked.query), asked.max_patterns)
    return JSONResponse(survey.to_json(asked.query) | {"missing": missing})
