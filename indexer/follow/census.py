"""Which parts of a source may have changed since a pass left them settled, told without listing a document.

Each write to a shard gives its document a higher sequence number than any before. So an index is cut into stretches
of sequence numbers, which the server counts and sums up, shard by shard. A write or a deletion changes the figures
of a stretch, and one whose figures are as they were is quiet: it holds the same versions of the same documents.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from indexer.follow.hits import Hit
from indexer.follow.index import Query, SourceIndex
from indexer.follow.ledger import census_key
from indexer.store.protocol import Store
from indexer.store.queries import Selection
from indexer.store.records import Note, fingerprint
from summarizer.batches import batches

MIN_WIDTH = 64
_STRETCHES = 4096  # in an index, which sets their width
_RANGES_PER_QUERY = 200


class Stretch(NamedTuple):
    """`figures` is a hash of each shard's count, sequence numbers and modified times."""

    hits: int
    seq_nos: int  # their sum
    figures: str


@dataclass(frozen=True, slots=True)
class Census:
    """Empty where the source allows none. `quiet` gives each quiet stretch's documents that have no text."""

    width: int = 0
    stretches: Mapping[str, Stretch] = field(default_factory=dict)
    quiet: Mapping[str, int] = field(default_factory=dict)
    note: Note | None = None

    @property
    def skipped(self) -> int:
        return sum(self.quiet.values())

    @property
    def stored(self) -> int:
        return sum(self.stretches[key].hits for key in self.quiet) - self.skipped

    @property
    def is_all_quiet(self) -> bool:
        return 0 < len(self.quiet) == len(self.stretches)

    def key_of(self, hit: Hit) -> str:
        return f"{hit.index}/{(hit.seq_no or 0) // self.width}"

    def changed(self) -> Iterator[Query]:
        """Queries that together match the stretches that are not quiet."""
        runs: list[tuple[str, int, int]] = []
        places = (key.rpartition("/") for key in self.stretches if key not in self.quiet)
        for name, number in sorted((name, int(number)) for name, _, number in places):
            first = runs.pop()[1] if runs and (runs[-1][0], runs[-1][2]) == (name, number) else number
            runs.append((name, first, number + 1))
        for batch in batches(runs, _RANGES_PER_QUERY):
            yield {"bool": {"should": [self._within(*run) for run in batch]}}

    def _within(self, name: str, first: int, end: int) -> Query:
        numbers = {"gte": first * self.width, "lt": end * self.width}
        return {"bool": {"filter": [{"term": {"_index": name}}, {"range": {"_seq_no": numbers}}]}}


def census_of(store: Store, index: SourceIndex, recipe: str | None = None) -> Census:
    """With `recipe`, a stretch is quiet only if it holds that recipe's summaries."""
    note = store.note(census_key(index.source.name))
    width, stretches = _measure(index)
    old = note.value if note else {}
    if (old.get("source"), old.get("width")) != (_identity(index), width) or recipe not in (None, old["recipe"]):
        return Census(width, stretches, {}, note)
    quiet = {
        key: skipped
        for key, (figures, skipped) in old["settled"].items()
        if key in stretches and stretches[key].figures == figures
    }
    census = Census(width, stretches, quiet, note)
    # Picking out more than half is no quicker than listing all.
    is_most = 2 * (census.stored + census.skipped) >= sum(each.hits for each in stretches.values())
    return census if is_most else Census(width, stretches, {}, note)


def record(store: Store, index: SourceIndex, census: Census, settled: Mapping[str, int], recipe: str | None) -> None:
    """Unless someone has changed the record since the census, who may know better."""
    value = {
        "source": _identity(index),
        "recipe": recipe,
        "width": census.width,
        "owned": store.tally(Selection(source=index.source.owner)).count,
        "settled": {key: [census.stretches[key].figures, skipped] for key, skipped in settled.items()},
    }
    if not census.note or census.note.value != value:
        store.put_note(census_key(index.source.name), value, census.note and census.note.version)


def _identity(index: SourceIndex) -> str:
    return fingerprint(index.source.to_json())


def _measure(index: SourceIndex) -> tuple[int, dict[str, Stretch]]:
    """The times count too, since an index that is deleted and loaded again uses the same sequence numbers."""
    modified = index.source.modified
    whole = index.aggregate({"last": {"max": {"field": "_seq_no"}}}) if modified else None
    if not whole:
        return 0, {}
    width = max(MIN_WIDTH, 1 << (int(whole["aggregations"]["last"]["value"] or 0) // _STRETCHES).bit_length())
    sums = {
        "seq_nos": {"sum": {"field": "_seq_no"}},
        "times": {"sum": {"field": modified}},
        "timed": {"value_count": {"field": modified}},
    }
    each_stretch = {"histogram": {"field": "_seq_no", "interval": width, "min_doc_count": 1}, "aggs": sums}
    each_index = {"terms": {"field": "_index", "size": 10_000}, "aggs": {"stretches": each_stretch}}
    parts: dict[str, list[list[Any]]] = defaultdict(list)
    timed: set[str] = set()
    unasked = whole["_shards"]["total"]
    for shard in range(unasked):  # Each request goes to that shard of every index.
        if unasked <= 0:
            break
        if not (answer := index.aggregate({"indices": each_index}, shard)):
            return 0, {}
        unasked -= answer["_shards"]["total"]
        for name in answer["aggregations"]["indices"]["buckets"]:
            for each in name["stretches"]["buckets"]:
                figures = [each["doc_count"], *(each[what]["value"] for what in sums), shard]
                parts[f"{name['key']}/{int(each['key']) // width}"].append(figures)
                if each["timed"]["value"]:
                    timed.add(name["key"])
    if {key.rpartition("/")[0] for key in parts} - timed:  # An index has no mapping for the field.
        return 0, {}
    return width, {
        key: Stretch(sum(each[0] for each in figures), int(sum(each[1] for each in figures)), fingerprint(figures)[:12])
        for key, figures in parts.items()
    }
