"""The jobs that save a topic and keep its summary level with its documents."""

import uuid
from collections.abc import Callable
from dataclasses import replace

from indexer.revise import NoteValue, revise_note
from indexer.store.protocol import Store
from indexer.store.queries import Filters
from indexer.store.records import fingerprint, now
from indexer.topics import SavedTopic, checked, level_copies, stored_topic, stored_topics, withdraw_topics
from summarizer.analysis import ANALYSIS_VERSION
from summarizer.document import well_formed
from summarizer.errors import InputError, LimitError, Message
from summarizer.summary import Summary
from worker.jobs import failures
from worker.search.hits import Found, SearchRequest, SummaryOptions, find, summarize_found, surveyed

MAX_SAVED_TOPICS = 1_000
TOPIC_KEEPS_CRASHING = Message("The process died on this topic 3 times.")

SummarizeFound = Callable[[Found, SummaryOptions], Summary]


def save_topic(
    store: Store, query: str, filters: Filters, max_chars: int | None = None, *, first_chars: int = 300
) -> SavedTopic:
    """Record the topic, for `renew_topic` to summarize. Only `max_chars` changes the length of one that was saved."""
    length = SummaryOptions(first_chars if max_chars is None else max_chars).max_chars
    topic = SavedTopic(" ".join(well_formed(query).split()), filters, length)
    found = find(store, SearchRequest(topic.query, filters, limit=0, max_documents=1))
    if not found.query.terms and found.match != "similar":
        raise InputError("A saved topic needs a word to search for, and {query!r} has none.", query=query)
    if stored_topic(store, topic.id) is None and len(stored_topics(store)) >= MAX_SAVED_TOPICS:
        raise LimitError("A store holds at most {n:,} saved topics. Remove one first.", n=MAX_SAVED_TOPICS)

    def decide(old: NoteValue | None) -> NoteValue | None:
        chars = old["max_chars"] if old and max_chars is None else length
        is_settled = old and old["max_chars"] == chars and not old["failure"]
        return None if is_settled else replace(topic, max_chars=chars).to_json()

    before = stored_topic(store, topic.id)
    saved = SavedTopic.from_json(revise_note(store, topic.key, decide) or topic.to_json())
    if before and before != saved:
        level_copies(store, list(before.members))
    return checked(store, saved)


def ask_update(store: Store, topic_id: str) -> None:
    """Make the topic pending until it is next renewed, by whichever process. Its summary stands meanwhile."""
    if topic := stored_topic(store, topic_id):
        revise_note(store, topic.key, lambda current: current and {**current, "asked": uuid.uuid4().hex})


def renew_topic(store: Store, topic_id: str, summarize: SummarizeFound = summarize_found) -> bool:
    """Summarize a saved topic if its query now gives other documents or texts, and say whether it did.

    A failure is recorded on the topic, and the next call tries again.
    """
    before = stored_topic(store, topic_id)
    if before is None:
        return False
    try:
        after = _renewed(store, before, summarize)
    except failures.UNSETTLED:
        raise
    except Exception as error:
        after = replace(before.withdrawn(), failure=failures.raised(error))
    if after == before and not before.asked:
        return False

    def decide(current: NoteValue | None) -> NoteValue | None:
        if not current or current["max_chars"] != after.max_chars:
            return None
        asked = current.get("asked")
        return replace(after, asked=None if asked == before.asked else asked).to_json()

    revise_note(store, after.key, decide)
    # A document that changed while we summarized found no record that quoted it, so that is checked here.
    withdraw_topics(store, after.members)
    level_copies(store, list({**before.members, **after.members}))
    store.flush()
    return after != before and after.failure is None


def fail_topic(store: Store, topic_id: str, reason: Message) -> None:
    """Record a failure that `renew_topic` did not live to record."""
    if topic := stored_topic(store, topic_id):
        failed = replace(topic.withdrawn(), failure=reason, asked=None)
        revise_note(store, topic.key, lambda current: current and failed.to_json())
        level_copies(store, list(topic.members))
        store.flush()


def _renewed(store: Store, topic: SavedTopic, summarize: SummarizeFound) -> SavedTopic:
    found = surveyed(store, find(store, SearchRequest(topic.query, topic.filters, limit=0)))
    survey = found.survey
    records = [*found.cluster, *(survey.sources[each.sentence.document_id] for each in survey.patterns)]
    members, lessons = {each.id: each.digest for each in records}, {each.id: each.lesson for each in records}
    counts = [(each.label, each.count, each.sentence.spans, survey.notice) for each in survey.patterns]
    basis = fingerprint([ANALYSIS_VERSION, lessons, counts])
    if topic.summary is not None and (members, found.match, basis) == (topic.members, topic.match, topic.basis):
        return topic
    summary = summarize(found, SummaryOptions(topic.max_chars))
    if summary.follows_patterns:
        summary = replace(summary, subtopics=())  # They list every hit, and each member holds a copy.
    return replace(
        topic, summary=summary, members=members, summarized_at=now(), failure=None, match=found.match, basis=basis
    )
