"""Records and changes to and from the fields of a server's documents."""

import datetime
from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace

from indexer.store.analysts import Analyse
from indexer.store.elastic.aliases import Generation
from indexer.store.elastic.connection import Action, Json
from indexer.store.protocol import StoreError
from indexer.store.queries import TITLE_WEIGHT
from indexer.store.records import (
    Amend,
    Change,
    Progress,
    Put,
    Record,
    Remove,
    TopicCopy,
    digest_of,
    metadata_key,
    metadata_names,
    stamp,
)
from summarizer.analysis import analyze
from summarizer.cases import lot_of
from summarizer.dates import PartialDate, from_iso
from summarizer.document import Document
from summarizer.errors import pack_message, unpack_message
from summarizer.summary import Card, Summary
from summarizer.text.keys import BREAK
from summarizer.text.tokens import tokenizer_for

UNREAD = ("matome.terms", "matome.field_terms", "matome.metadata_names", "matome.metadata_keys", "matome.case")


def record_of(hit: Json, generation: Generation) -> Record:
    """If another program has edited the document, its stored offsets and summaries are of a text that is gone.

    They are then not handed out, and the digest is that of no document, so that indexing it again stores it anew.
    """
    document, fields = document_of(hit), hit["_source"]
    own = fields["matome"]
    record = Record(
        document,
        own["source"],
        own["digest"],
        own["analysis"],
        datetime.datetime.fromisoformat(own["indexed_at"]),
        _progress(fields),
        _copies(fields),
        generation.version(hit),
        own.get("place", ""),
        own.get("lesson", ""),
    )
    if (digest := digest_of(document)) == record.digest:
        return record
    analysis = analyze(document, tokenizer_for(tuple(generation.meta["dictionary"]))).encode()
    return replace(
        record, digest=f"edited:{digest}", analysis=analysis, lesson="", progress=Progress(), topic_copies=()
    )


def reanalysed(hit: Json, analyse: Analyse) -> Json:
    """Today's fields, from those of any format. A document that another program has edited starts afresh."""
    document, fields = document_of(hit), hit["_source"]
    own = fields["matome"]
    put = Put(document, own["source"], place=own.get("place", ""))
    if digest_of(document) == own["digest"]:
        indexed_at = datetime.datetime.fromisoformat(own["indexed_at"])
        put = replace(put, progress=_progress(fields), topic_copies=_copies(fields), indexed_at=indexed_at)
    return _whole(put, analyse)


def _progress(fields: Json) -> Progress:
    own, summary, card = fields["matome"], fields.get("summary"), fields.get("card")
    return Progress(
        summary and Summary.from_json(summary),
        own["recipe"],
        unpack_message(own["failure"]),
        own["attempts"],
        card and Card.from_json(card),
    )


def _copies(fields: Json) -> tuple[TopicCopy, ...]:
    return tuple(map(TopicCopy.from_json, fields.get("topic_summaries", ())))


def document_of(hit: Json) -> Document:
    fields = hit["_source"]
    try:
        date = fields["date"] and from_iso(fields["date"])
        metadata = {pair["name"]: pair["value"] for pair in fields.get("metadata", ())}
        return Document(fields["matome"]["id"], fields["body"], fields["title"], date, fields["kind"], metadata)
    except (KeyError, TypeError, ValueError):
        raise StoreError(
            f"Another program wrote the document {hit['_id']!r} into {hit['_index']}, and matome cannot read it. "
            "Delete it there, and add documents with `matome index` or `matome follow add`."
        ) from None


def action_of(change: Change, generation: Generation, analyser: Callable[[], Analyse]) -> Action | None:
    """None for a change whose version belongs to another index, and so cannot hold."""
    if isinstance(change, Put):
        target = generation.target(change.document.id, change.replaces)
        operation = "create" if change.replaces is None else "index"
        return Action(operation, target, _whole(change, analyser())) if target else None
    target = generation.target(change.id, change.version)
    if target is None or change.version is None:
        return None
    if isinstance(change, Remove):
        return Action("delete", target)
    fields = _state(change)
    if change.place is not None:
        fields["matome"]["place"] = change.place
    if change.indexed_at:
        fields["matome"]["indexed_at"] = stamp(change.indexed_at)
    # An update that changed nothing would keep its version, and let a second writer win too.
    return Action("update", target, {"doc": fields, "detect_noop": False})


def _analysed(document: Document, analyse: Analyse) -> Json:
    """The fields under `matome` that a reindex makes anew."""
    analysis, lesson, case, title_terms, body_terms, field_terms = analyse(document)
    return {
        "analysis": analysis,
        "lesson": lesson,
        "case": b64encode(case.encode()).decode(),
        "lot": lot_of(case),
        # One field with the title repeated is BM25F, as SQLite scores: a term has one frequency and one rarity.
        "terms": BREAK.join(filter(None, [*[title_terms] * round(TITLE_WEIGHT), body_terms])),
        "field_terms": field_terms,
        "metadata_names": metadata_names(document),
        "metadata_keys": [metadata_key(*pair) for pair in document.metadata.items()],
    }


def _whole(put: Put, analyse: Analyse) -> Json:
    document, state = put.document, _state(put)
    own = {
        "id": document.id,
        "source": put.source,
        "place": put.place,
        "partial_date": str(document.date) if isinstance(document.date, PartialDate) else None,
        "digest": digest_of(document),
        "chars": len(document.body),
        "indexed_at": stamp(put.indexed_at),
    }
    return {
        "title": document.title,
        "body": document.body,
        "date": document.date and document.date.isoformat(),
        "kind": document.kind,
        # A list, since a server may reorder an object's keys, and reads a dot in one as a path.
        "metadata": [{"name": name, "value": value} for name, value in document.metadata.items()],
        **state,
        "matome": own | state["matome"] | _analysed(document, analyse),
    }


def _state(change: Put | Amend) -> Json:
    """Every key, every time: an update merges objects, so one that is left out would keep its old value."""
    progress = change.progress
    return {
        "summary": progress.summary.to_json() if progress.summary else None,
        "card": progress.card.to_json() if progress.card else None,
        "topic_summaries": [copy.to_json() for copy in change.topic_copies],
        "matome": {
            "recipe": progress.recipe,
            "failure": pack_message(progress.failure),
            "attempts": progress.attempts,
            "nothing_fits": progress.nothing_fits,
            "topic_tags": [copy.tag for copy in change.topic_copies],
        },
    }
