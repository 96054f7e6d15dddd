"""The shapes of the API's requests and answers."""

import datetime
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, field_validator, model_validator

from indexer.files.dates import date_if_any, read_date
from indexer.store.queries import Filters as StoreFilters
from summarizer.document import Document, Kind, well_formed
from worker.jobs.states import JobKind, JobState
from worker.search.hits import MAX_CLUSTER_DOCUMENTS, MAX_EXAMPLE_CHARS, MAX_QUERY_CHARS, Match, SummaryOptions
from worker.settings import MAX_SUMMARY_CHARS

# JSON can spell half of a surrogate pair, which no answer in UTF-8 could hold.
Text = Annotated[str, BeforeValidator(lambda value: well_formed(value) if isinstance(value, str) else value)]
Length = Annotated[int, Field(ge=1, le=MAX_SUMMARY_CHARS, description="The summary's length at most.")]
_DATE = "A day, a month or a year: 2025-04-01, 2025-04 or 2025."


def _bound(value: object) -> datetime.date:
    if isinstance(value, str) and (date := date_if_any(value)):
        return date
    raise ValueError("write a day, a month or a year: 2025-04-01, 2025-04 or 2025")


# An end of a period, as the commands read it. A month or a year stays that, so `until` can take its last day.
Bound = Annotated[datetime.date, PlainValidator(_bound, json_schema_input_type=str), Field(description=_DATE)]


def _is_none(value: object) -> bool:
    return value is None


class _Shape(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Sentence(_Shape):
    text: str
    document_id: str
    spans: list[tuple[int, int]] = Field(description="Offsets into the body, in code points, not UTF-16 units.")
    also_in: list[str] = Field(description="Other documents that say the same.")
    label: str | None = Field(default=None, exclude_if=_is_none, description="Only where it stands for a pattern.")
    count: int | None = Field(default=None, exclude_if=_is_none, description="The number of that pattern's reports.")


class Subtopic(_Shape):
    label: str
    document_ids: list[str]


class Summary(_Shape):
    text: str
    sentences: list[Sentence]
    subtopics: list[Subtopic]
    reason: str | None = Field(description="Why the summary is empty, or what was left out.")
    method: str


class Card(_Shape):
    """A report's best quotation for each of its parts; null where it tells of no such part."""

    event: Sentence | None
    cause: Sentence | None
    action: Sentence | None
    prevention: Sentence | None


class ReportSummary(Summary):
    card: Card


class Hit(_Shape):
    id: str
    title: str
    date: str | None = Field(description=_DATE)
    kind: Kind
    metadata: dict[str, str]
    summary: Summary | None = Field(description="A report's own stored summary.")
    card: Card | None = Field(description="Null until the report is first summarized, and for an article.")


class Related(_Shape):
    wording: str
    query: str = Field(description="The query that finds this wording too.")


class FacetValue(_Shape):
    value: str
    count: int


Facets = Annotated[dict[str, list[FacetValue]], Field(description="By metadata name: how many hits have each value.")]


class SearchResult(_Shape):
    query: str
    total: int
    match: Match = Field(description="`any` when no document has all of the words; `similar` for a case's nearest.")
    notices: list[str] = Field(description="How the words were read, and which of them found nothing.")
    suggestions: list[str] = Field(
        description="The query, with the nearest stored word for one that found nothing, or without a generic one."
    )
    related: list[Related] | None = Field(description="Other wordings of the event. Null unless asked for.")
    hits: list[Hit]
    summary: Summary
    sources: list[Hit] = Field(description="The documents that the summary cites, on whatever page.")
    facets: Facets


class TopicSummary(Summary):
    topic_id: str
    version: str
    query: str


class StoredDocument(Hit):
    body: str
    source: str = Field(description="Who owns the document: a file, a followed index, or `api`.")
    place: str = Field(description="Where in its file, such as `row 12`. May be empty.")
    indexed_at: datetime.datetime = Field(description="When it was first stored, or its content last changed.")
    failure: str | None
    topic_summaries: list[TopicSummary]


class DocumentFields(_Shape):
    id: Text | None = None
    body: Text = Field(examples=["主軸の振れが大きくなったため、ベアリングを交換した。"])
    title: Text = ""
    date: str | None = Field(
        default=None,
        description=f"{_DATE} A time with a zone counts on its day in the store's.",
        examples=["2025-04-01"],
    )
    kind: Kind = "report"
    metadata: dict[Text, Text] = {}

    @field_validator("date")
    @classmethod
    def _is_a_date(cls, text: str | None) -> str | None:
        read_date(text or "")
        return text

    def document(self, id_: str, zone: datetime.tzinfo) -> Document:
        return Document(id_, self.body, self.title, read_date(self.date or "", zone=zone), self.kind, self.metadata)


class Job(_Shape):
    kind: JobKind
    id: str = Field(description="The report's or the saved topic's.")
    status: JobState
    url: str = Field(description="Where to ask for the status.")
    summary: Summary | None
    card: Card | None
    failure: str | None


class JobRequest(_Shape):
    kind: JobKind
    id: Text


class PutResult(_Shape):
    id: str
    status: Literal["added", "changed", "unchanged"]
    job_url: str | None = Field(description="For a report: where to ask for its summary.")


class Filters(_Shape):
    kind: Kind | None = None
    since: Bound | None = None
    until: Bound | None = None
    metadata: dict[Text, Text | list[Text]] = Field(default={}, description="Of several values, any will do.")

    def for_store(self) -> StoreFilters:
        return StoreFilters(self.kind, self.since, self.until, self.metadata)


class TopicRequest(_Shape):
    query: Text = Field(max_length=MAX_QUERY_CHARS, examples=["断水"])
    filters: Filters = Filters()
    max_chars: Length | None = Field(default=None, description="By default as it was saved before, or 300.")


class Topic(_Shape):
    id: str
    query: str
    filters: Filters
    max_chars: int
    summary: Summary | None = Field(description="Null until it is made, and again once one of its documents changes.")
    match: Match = Field(description="As of a search.")
    total: int | None = Field(description="All of its hits at this moment. Null if its query cannot be run.")
    document_ids: list[str] = Field(description="The documents behind the summary.")
    summarized_at: datetime.datetime | None
    failure: str | None


class SummarizeRequest(_Shape):
    """Give `ids` or `documents`, best hit first. A posted document without an id gets its position: "0", "1"…"""

    ids: list[Text] | None = Field(default=None, max_length=MAX_CLUSTER_DOCUMENTS)
    documents: list[DocumentFields] | None = Field(default=None, max_length=MAX_CLUSTER_DOCUMENTS)
    query: Text = Field(default="", max_length=MAX_QUERY_CHARS)
    max_chars: Length = 300
    max_sentences: int | None = Field(default=None, ge=1, le=MAX_SUMMARY_CHARS)
    compress: bool = False

    model_config = ConfigDict(json_schema_extra={"examples": [{"ids": ["news-01", "news-02"], "query": "断水"}]})

    @model_validator(mode="after")
    def _has_one_list(self) -> Self:
        if (self.ids is None) == (self.documents is None):
            raise ValueError("give either ids or documents")
        return self

    def options(self) -> SummaryOptions:
        return SummaryOptions(self.max_chars, self.max_sentences, self.compress)


class SimilarRequest(_Shape):
    text: Text = Field(min_length=1, max_length=MAX_EXAMPLE_CHARS, examples=["主軸から異音がして加工面が荒れた。"])
    filters: Filters = Filters()
    limit: int = 10


class Summarized(_Shape):
    summary: Summary
    hits: list[Hit] = Field(description="The stored documents that `ids` named, in that order.")
    missing: list[str] = Field(description="Those of `ids` that the store does not hold.")


class ReportRequest(_Shape):
    document: DocumentFields
    max_chars: Length = 60


class Health(_Shape):
    status: Literal["ok"] = "ok"


class Fault(_Shape):
    code: str
    message: str


class Error(_Shape):
    error: Fault
