"""The pages of saved topics, jobs and the store's status."""

import datetime

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from indexer.topics import SavedTopic, checked, remove_topic, stored_topic, stored_topics
from matome.web.refusals import no_topic
from matome.web.search_form import HITS_PER_PAGE, LAST_PAGE, SearchForm
from matome.web.site import Site, ThisSite
from matome.web.view import ThisView, View
from worker.jobs.states import JobKind
from worker.jobs.topics import save_topic
from worker.search.digest import read_since, topic_news
from worker.status import status

_TOPICS_PER_PAGE, _PREVIEWED = 20, 3

router = APIRouter()


@router.get("/topics")
def topics_page(site: ThisSite, view: ThisView, since: str = "", page: str = "") -> Response:
    moment, number = read_since(since, site.settings.timezone), SearchForm(page=page).page_number()
    stored = sorted(stored_topics(site.store), key=lambda each: each.query)
    shown = stored[(number - 1) * _TOPICS_PER_PAGE :][:_TOPICS_PER_PAGE]
    with site.summarizing():
        news = [topic_news(site.store, checked(site.store, each), moment, _PREVIEWED) for each in shown]
    topics = [(each, SearchForm.of(each.topic.query, each.topic.filters, each.topic.max_chars)) for each in news]
    has_more = number * _TOPICS_PER_PAGE < len(stored)
    return view.render("topics.html", topics=topics, since=since, moment=moment, page=number, has_more=has_more)


@router.post("/topics")
def save(site: ThisSite, view: ThisView) -> Response:
    """The search to save is in the address, as on the search page. If it is saved at another length, its page asks."""
    form = SearchForm.read(view.request.query_params)
    topic = save_topic(site.store, form.q, form.filters(), first_chars=form.length())
    if topic.max_chars != form.length():
        return view.redirect(f"/topics/{topic.id}", max_chars=form.length())
    return start_job(site, view, "topic", topic.id)


@router.post("/topics/{id}/length")
def change_length(site: ThisSite, view: ThisView, id: str, max_chars: str = "") -> Response:
    topic = _stored(site, id)
    save_topic(site.store, topic.query, topic.filters, SearchForm(max_chars=max_chars).length())
    return start_job(site, view, "topic", topic.id)


@router.get("/topics/{id}")
def topic_page(
    site: ThisSite, view: ThisView, id: str, max_chars: str = "", since: str = "", page: str = ""
) -> Response:
    """`max_chars` is a length to offer in place of the topic's own. `page` is of its new documents."""
    stored, length = _stored(site, id), SearchForm(max_chars=max_chars).length() if max_chars else None
    # Read before the check, so that a document that changes in between withdraws the summary.
    sources = site.store.get(list(stored.members))
    topic = checked(site.store, stored)
    search = SearchForm.of(topic.query, topic.filters, topic.max_chars)
    moment, number = read_since(since, site.settings.timezone), SearchForm(page=page).page_number()
    with site.summarizing():
        news = topic_news(site.store, topic, moment, HITS_PER_PAGE, (number - 1) * HITS_PER_PAGE)
    return view.render(
        "topic.html",
        topic=topic,
        sources=sources,
        search=search,
        length=length,
        news=news,
        since=since,
        moment=moment,
        page=number,
        has_more=number * HITS_PER_PAGE < news.new_total and number < LAST_PAGE,
    )


@router.get("/topics/{id}/remove")
def removal_page(site: ThisSite, view: ThisView, id: str) -> Response:
    topic = _stored(site, id)
    return view.render("remove.html", topic=topic, search=SearchForm.of(topic.query, topic.filters, topic.max_chars))


def _stored(site: Site, id_: str) -> SavedTopic:
    topic = stored_topic(site.store, id_)
    if topic is None:
        raise no_topic()
    return topic


@router.post("/topics/{id}/remove")
def remove(site: ThisSite, view: ThisView, id: str) -> Response:
    if topic := stored_topic(site.store, id):
        remove_topic(site.store, topic)
    return view.redirect("/topics")


@router.post("/jobs/{kind}")
def start_job(site: ThisSite, view: ThisView, kind: JobKind, id: str = "") -> Response:
    site.start_job(kind, id)
    return view.redirect(f"/jobs/{kind}", id=id, **_search(kind, view))


@router.get("/jobs/{kind}")
def job_page(site: ThisSite, view: ThisView, kind: JobKind, id: str = "") -> Response:
    """Reloads itself while the job is pending, and then leads to the result."""
    job = site.watch_job(kind, id, view.access)
    subject = view.url(f"/topics/{id}") if kind == "topic" else view.url("/document", id=id, **_search(kind, view))
    if job.state != "pending":
        return RedirectResponse(subject, 303)
    response = view.render("job.html", job=job, subject=subject, stage=site.background.stage(kind, id))
    response.headers["Refresh"] = "1"
    return response


def _search(kind: JobKind, view: View) -> dict[str, object]:
    """The search that led to a report, for its page to go on with. A topic has its own."""
    return SearchForm.read(view.request.query_params).values() if kind == "report" else {}


@router.get("/status")
def status_page(site: ThisSite, view: ThisView) -> Response:
    found = status(site.store, site.background.queue)
    return view.render("status.html", status=found, time_of=datetime.datetime.fromisoformat)
