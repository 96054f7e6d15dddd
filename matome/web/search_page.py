"""The search page: the summary, its subtopics, the timeline and the hits."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from fastapi import APIRouter, Response
from markupsafe import Markup

from indexer.store.protocol import Store
from indexer.store.queries import Order, Selection
from indexer.store.records import Record
from matome.web.marks import TERM, marked
from matome.web.refusals import refusal_for
from matome.web.search_form import HITS_PER_PAGE, LAST_PAGE, SearchForm
from matome.web.site import ThisSite
from matome.web.view import ThisView, title_of
from summarizer.errors import InputError
from summarizer.patterns.periods import Period
from summarizer.query.marks import term_spans
from summarizer.summary import Subtopic, Summary
from summarizer.text.tokens import tokenizer_for
from worker.search.hits import Found, SearchRequest, SummaryOptions, find, summarize_found
from worker.search.related import related_wordings
from worker.search.snippets import snippet
from worker.search.timeline import timeline

_SUGGESTED_CONDITIONS = 50
_NEARBY_PAGES = 5

router = APIRouter()


@dataclass(frozen=True, slots=True)
class ShownHit:
    """`text` is the report's stored summary if `is_summary`, else a snippet.

    With no title, the summary stands as `title`, and a snippet follows only to show the words that it lacks.
    """

    record: Record
    title: Markup
    text: Markup
    is_summary: bool
    card: Mapping[str, Markup]


@dataclass(frozen=True, slots=True)
class Results:
    """`found` and `summary` are those of the `chosen` subtopic, if any. `total` and `subtopics` never are."""

    found: Found
    total: int
    hits: tuple[ShownHit, ...]
    page: int
    summary: Summary | None = None
    subtopics: tuple[Subtopic, ...] = ()
    chosen: Subtopic | None = None
    periods: tuple[Period, ...] = ()
    related: Mapping[str, str] = field(default_factory=dict)

    @property
    def pages(self) -> int:
        return min(-(-self.found.total // HITS_PER_PAGE), LAST_PAGE)

    @property
    def linked_pages(self) -> list[int]:
        """The first, the last, and those around this one."""
        start = max(1, min(self.page - _NEARBY_PAGES // 2, self.pages - _NEARBY_PAGES + 1))
        return sorted({1, *range(start, min(start + _NEARBY_PAGES, self.pages)), self.pages})

    @property
    def sources(self) -> dict[str, Record]:
        return {record.id: record for record in self.found.cluster}

    @property
    def conditions(self) -> list[str]:
        """The commonest metadata of the best hits, to suggest as filters."""
        pairs = Counter(pair for record in self.found.cluster for pair in record.document.metadata.items())
        short = (f"{name}={value}" for (name, value), _ in pairs.most_common() if len(name + value) < 60)
        return sorted(list(short)[:_SUGGESTED_CONDITIONS])


@router.get("/")
def search_page(site: ThisSite, view: ThisView) -> Response:
    form = SearchForm.read(view.request.query_params)
    try:
        with site.summarizing():
            results = _results(site.store, form)
    except InputError as error:
        return view.render("search.html", refusal_for(error), form=form, results=None, is_empty=False)
    is_empty = not results.total and not site.store.tally(Selection()).count
    return view.render("search.html", form=form, results=results, is_empty=is_empty)


def _results(store: Store, form: SearchForm) -> Results:
    page, options = form.page_number(), SummaryOptions(form.length())
    offset, order = (page - 1) * HITS_PER_PAGE, form.ordering()
    found = whole = find(store, SearchRequest(form.q, form.filters(), offset, HITS_PER_PAGE, order=order))
    if form.is_blank or not found.total:
        return Results(found, found.total, _shown(found), page)

    summary = summarize_found(found, options)
    subtopics = summary.subtopics
    chosen = next((each for each in subtopics if each.label == form.sub), None)
    if chosen:
        found = _narrowed(found, chosen, offset, order)
        summary = summarize_found(found, options)
        counts = dict(Counter(day for record in found.cluster if (day := record.document.date)))
    else:
        counts = store.date_counts(found.query)
    periods, related = timeline(found, counts), related_wordings(store, whole)
    return Results(found, whole.total, _shown(found), page, summary, subtopics, chosen, periods, related)


def _narrowed(found: Found, subtopic: Subtopic, offset: int, order: Order) -> Found:
    """Only the subtopic's documents. Its label joins the query, so that the summary turns toward it."""
    members = [i for i, record in enumerate(found.cluster) if record.id in subtopic.document_ids]
    cluster = tuple(found.cluster[i] for i in members)
    return replace(
        found,
        query=replace(found.query, text=f"{found.query.text} {subtopic.label}"),
        total=len(cluster),
        hits=_in_order(cluster, order)[offset : offset + HITS_PER_PAGE],
        cluster=cluster,
        analyses=tuple(found.analyses[i] for i in members),
    )


def _in_order(records: tuple[Record, ...], order: Order) -> tuple[Record, ...]:
    """As a store would list them."""
    if order == "relevance":
        return records
    by_id = sorted(records, key=lambda record: record.id)
    by_date = sorted(by_id, key=lambda record: str(record.document.date), reverse=order == "newest")
    return tuple(sorted(by_date, key=lambda record: record.document.date is None))


def _shown(found: Found) -> tuple[ShownHit, ...]:
    terms, tokenizer = found.query.terms, tokenizer_for(found.dictionary)

    def with_terms(text: str) -> Markup:
        return marked(text, (TERM, term_spans(text, terms, tokenizer)))

    def shown(record: Record) -> ShownHit:
        title, own = with_terms(title_of(record, above_text=True)), record.progress.summary
        card = {name: with_terms(line.text) for name, line in record.progress.further_lines().items()}
        if own and own.text:
            if record.document.title.strip():
                return ShownHit(record, title, with_terms(own.text), True, card)
            if not terms or term_spans(own.text, terms, tokenizer):
                return ShownHit(record, title, Markup(), False, card)
        lines = snippet(record, terms, tokenizer)
        return ShownHit(record, title, marked(lines.text, (TERM, lines.marks)), False, card)

    return tuple(map(shown, found.hits))
