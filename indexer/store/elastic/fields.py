"""Records and changes to and from the fields of a server's documents."""

import datetime
from collections.abc import Callable

from indexer.store.elastic.aliases import Generation
from indexer.store.elastic.connection import Action, Json
from indexer.store.queries import TITLE_WEIGHT
from indexer.store.records import Amend, Change, Progress, Put, Record, Remove, TopicCopy, digest_of, metadata_key, now
from summarizer.document import Document
from summarizer.summary import Summary
from summarizer.text.analysis import analyze_for_search
from summarizer.text.tokens import Tokenizer

UNREAD = ("matome.terms", "matome.metadata_keys")


def record_of(hit: Json, generation: Generation) -> Record:
    fields, own = hit["_source"], hit["_source"]["matome"]
    summary = fields.get("summary")
    return Record(
        document_of(hit),
        own["source"],
        own["digest"],
        own["analysis"],
        datetime.datetime.fromisoformat(own["indexed_at"]),
        Progress(summary and Summary.from_json(summary), own["recipe"], own["failure"], own["attempts"]),
        tuple(map(TopicCopy.from_json, fields.get("topic_summaries", ()))),
        generation.version(hit),
    )


def document_of(hit: Json) -> Document:
    fields = hit["_source"]
    date = fields["date"] and datetime.date.fromisoformat(fields["date"])
    metadata = {pair["name"]: pair["value"] for pair in fields.get("metadata", ())}
    return Document(hit["_id"], fields["body"], fields["title"], date, fields["kind"], metadata)


def action_of(change: Change, generation: Generation, tokenizer: Callable[[], Tokenizer]) -> Action | None:
    """None for a change whose version belongs to another index, and so cannot hold."""
    if isinstance(change, Put):
        target = generation.target(change.document.id, change.replaces)
        operation = "create" if change.replaces is None else "index"
        return Action(operation, target, _whole(change, tokenizer())) if target else None
    target = generation.target(change.id, change.version)
    if target is None or change.version is None:
        return None
    if isinstance(change, Remove):
        return Action("delete", target)
    # An update that changed nothing would keep its version, and let a second writer win too.
    return Action("update", target, {"doc": _state(change), "detect_noop": False})


def analysed(document: Document, tokenizer: Tokenizer) -> Json:
    """The fields under `matome` that a reindex makes anew."""
    analysis, title_terms, body_terms = analyze_for_search(document, tokenizer)
    return {
        "analysis": analysis.encode(),
        # One field with the title repeated is BM25F, as SQLite scores: a term has one frequency and one rarity.
        "terms": " ".join(title_terms * round(TITLE_WEIGHT) + body_terms),
        "metadata_keys": [metadata_key(*pair) for pair in document.metadata.items()],
    }


def _whole(put: Put, tokenizer: Tokenizer) -> Json:
    document, state = put.document, _state(put)
    own = {"id": document.id, "source": put.source, "digest": digest_of(document), "indexed_at": now().isoformat()}
    return {
        "title": document.title,
        "body": document.body,
        "date": document.date and document.date.isoformat(),
        "kind": document.kind,
        # A list, since a server may reorder an object's keys, and reads a dot in one as a path.
        "metadata": [{"name": name, "value": value} for name, value in document.metadata.items()],
        **state,
        "matome": own | state["matome"] | analysed(document, tokenizer),
    }


def _state(change: Put | Amend) -> Json:
    """Every key, every time: an update merges objects, so one that is left out would keep its old value."""
    progress = change.progress
    return {
        "summary": progress.summary.to_json() if progress.summary else None,
        "topic_summaries": [copy.to_json() for copy in change.topic_copies],
        "matome": {
            "recipe": progress.recipe,
            "failure": progress.failure,
            "attempts": progress.attempts,
            "topic_tags": [copy.tag for copy in change.topic_copies],
        },
    }
