"""A saved topic's arrivals as an Atom feed (RFC 4287)."""

import datetime
import html
import uuid
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from indexer.store.records import Record
from indexer.topics import SavedTopic
from matome.handouts.digest import told_by
from matome.handouts.outline import printable
from matome.handouts.wording import caption, filter_pairs
from matome.language import Language

MEDIA_TYPE = "application/atom+xml"
LEAST_ENTRIES = 50

_IDS = uuid.UUID("3f0c6d0e-6b1f-4f55-9a57-6d61746f6d65")
_NEVER = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)


def atom(
    topic: SavedTopic, records: Sequence[Record], language: Language, own: str, page: str, link: Callable[[str], str]
) -> bytes:
    """`own` and `page` are the addresses of the feed and of the topic. `link` gives a document's by its id."""
    feed = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": language.code})
    filters = (f"{name}={value}" for name, value in filter_pairs(topic.filters, language))
    updated = max((each.indexed_at for each in records), default=_NEVER)
    _describe(feed, [topic.id], " ".join([topic.query, *filters]), updated, page)
    SubElement(feed, "link", rel="self", type=MEDIA_TYPE, href=own)
    SubElement(SubElement(feed, "author"), "name").text = "matome"
    for record in records:
        entry, pairs = SubElement(feed, "entry"), told_by(record, language)
        title = record.document.title.strip() or pairs[0][1]
        # Readers take a known id as read. A corrected report is news again, so its id names the edition.
        _describe(entry, [topic.id, record.digest], title, record.indexed_at, link(record.id))
        lines = [*(f"{name}: {text}" for name, text in pairs), caption(record)]
        SubElement(entry, "content", type="html").text = "".join(f"<p>{html.escape(printable(x))}</p>" for x in lines)
    written: bytes = tostring(feed, "utf-8", xml_declaration=True)
    return written


def _describe(element: Element, key: Sequence[str], title: str, updated: datetime.datetime, address: str) -> None:
    SubElement(element, "id").text = uuid.uuid5(_IDS, " ".join(key)).urn
    SubElement(element, "title", type="text").text = printable(" ".join(title.split()))
    SubElement(element, "updated").text = updated.isoformat(timespec="seconds")
    SubElement(element, "link", rel="alternate", type="text/html", href=address)
