"""The settings and mappings of a store's two indices."""

from collections.abc import Iterable

from indexer.store.elastic.connection import Json
from summarizer.summary import CARD_LINES

_KEYWORD = {"type": "keyword"}
_KEPT = {"type": "object", "enabled": False}  # in `_source` alone: any shape, any size, matched by no query

# Neither index sets its replicas or refresh interval: that would override a template, and managed services refuse it.
NOTES: Json = {
    "settings": {},
    "mappings": {"dynamic": "strict", "properties": {"key": _KEYWORD, "value": _KEPT}},
}


def documents_index(dictionary: Iterable[str], kuromoji: bool) -> Json:
    """matome's own terms decide what it finds. The analyzer serves ranking, and other programs' searches."""
    analyzer: Json = {"type": "kuromoji" if kuromoji else "standard"}
    if kuromoji and (rules := kuromoji_rules(dictionary)):
        analyzer["user_dictionary_rules"] = rules
    text = {"type": "text", "analyzer": "japanese"}
    summary = {"text": text, "method": _KEYWORD, "reason": _KEPT, "sentences": _KEPT, "subtopics": _KEPT}
    line = {"properties": {"text": text, "document_id": _KEPT, "spans": _KEPT, "also_in": _KEPT}}
    keys = {"type": "text", "analyzer": "whitespace"}
    own = {
        "id": _KEYWORD,
        "terms": keys,
        "field_terms": keys,
        "metadata_names": _KEYWORD,
        "metadata_keys": _KEYWORD,
        "analysis": _KEPT,
        # Binary doc values are not compressed in blocks, as keywords are, so ten thousand are read fast.
        "case": {"type": "binary", "doc_values": True},
        "lot": {"type": "long", "index": False},
        "lesson": _KEPT,
        "source": _KEYWORD,
        "place": _KEPT,
        "partial_date": _KEYWORD,  # `date` again if it is a month or a year, which a server takes for its first day
        "digest": _KEPT,
        "indexed_at": {"type": "date"},
        "recipe": _KEYWORD,
        "failure": _KEYWORD,
        "chars": {"type": "integer"},
        "attempts": {"type": "integer"},
        "nothing_fits": {"type": "boolean"},
        "topic_tags": _KEYWORD,
    }
    properties = {
        "title": text,
        "body": text | {"index_options": "offsets"},  # Without them, highlighting a very long body fails a search.
        "date": {"type": "date", "format": "strict_date_optional_time||epoch_millis"},
        "kind": _KEYWORD,
        "metadata": _KEPT,
        "summary": {"properties": summary},
        "card": {"properties": dict.fromkeys(CARD_LINES, line)},
        "topic_summaries": _KEPT,
        "matome": {"properties": own},
    }
    return {
        "settings": {
            "query.default_field": ["title", "body", "summary.text"],
            "analysis": {"analyzer": {"japanese": analyzer}},
        },
        "mappings": {"dynamic": "strict", "properties": properties},
    }


def kuromoji_rules(dictionary: Iterable[str]) -> list[str]:
    """One rule a term. Kuromoji reads # as the start of a comment, so C# is left to matome's own terms."""
    fit = (term for term in dict.fromkeys(dictionary) if not any(char in '#,"' or char.isspace() for char in term))
    return [f"{term},{term},{term},カスタム名詞" for term in fit]
