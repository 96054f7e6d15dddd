"""Adding a source, after trying all that can be tried up front, and removing one."""

import dataclasses
import difflib
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase

from indexer.documents import delete_documents
from indexer.follow.cluster import endpoint_of
from indexer.follow.harm import objection
from indexer.follow.hits import Hit, NoTextError, document_of
from indexer.follow.index import SourceIndex
from indexer.follow.ledger import Ledger
from indexer.follow.paths import filled_at, leaf_paths, values_at
from indexer.follow.source import Source, SourceError, overlap, owner_named, stored_source, stored_sources
from indexer.revise import NoteValue, revise_note
from indexer.settings import StoreSettings
from indexer.stages import Stages
from indexer.store import server_endpoint
from indexer.store.protocol import Store
from indexer.store.queries import Selection
from summarizer.document import Document
from summarizer.errors import InputError, MatomeError

_SAMPLE = 100
_NEVER_REACHED = 2**62


@dataclass(frozen=True, slots=True)
class Trial:
    """What the source looked like when it was added: how many documents match, and the first as it will be stored."""

    documents: int
    example: Document | None
    warnings: tuple[str, ...]


def add_source(
    store: Store, source: Source, stages: Stages, *, replace: bool = False, overwrite: bool = False, card: bool = False
) -> Trial:
    """With `overwrite`, the written fields may already hold something.

    With `card`, the card goes beside the summary, into FIELD_card, if the index can take it there.
    """

    def decide(stored: NoteValue | None) -> NoteValue:
        old = stored and Source.from_json(stored)
        if old and not replace and source not in (old, card and dataclasses.replace(old, write_card=None)):
            raise InputError(f"A source is already named {source.name}. Give --replace, or another --name.")
        return added.to_json()

    def check_writing(writer: Source, field: str, *paths: str) -> None:
        with closing(SourceIndex(writer)) as index:
            _check_neighbours(index, others)
            _check_harmless(index, paths)
            here = (each for each in known if (each.cluster, each.index) == (writer.cluster, writer.index))
            if not overwrite and all(field not in each.written_fields for each in here):
                _check_unused(index, field, stages)

    added, known = source, stored_sources(store)
    others = [each for each in known if each.name != source.name]
    replaced = next((each for each in known if each.name == source.name), None)
    decide(replaced.to_json() if replaced else None)
    _check_foreign(source)
    with closing(SourceIndex(source)) as index:
        trial = _try_reading(index)
        if not source.write_back:
            _check_neighbours(index, others)
    if source.write_back:
        check_writing(source, source.write_back, *source.written_paths)
    if source.write_card:
        check_writing(source, source.write_card, *source.card_paths.values())
    elif card and source.write_back:
        try:
            with_card = dataclasses.replace(source, write_card=f"{source.write_back}_card")
            check_writing(with_card, f"{source.write_back}_card", *with_card.card_paths.values())
            added = with_card
        except InputError as error:
            warning = f"Only the summary is written back. For the card, mend this and add the source again: {error}"
            trial = dataclasses.replace(trial, warnings=(*trial.warnings, warning))
    revise_note(store, source.owner, decide)
    abandoned = _abandoned(replaced, added) if replaced else ()
    return dataclasses.replace(trial, warnings=(*trial.warnings, *abandoned))


def _abandoned(old: Source, added: Source) -> Iterator[str]:
    """The index is the user's, so what was written there is theirs to remove."""
    same_index = (old.cluster, old.index) == (added.cluster, added.index)
    if left := [field for field in old.written_fields if not (same_index and field in added.written_fields)]:
        yield (
            f"matome no longer writes {' or '.join(left)} in {old.index}. What it wrote stays there, even after "
            "you edit or remove a text, until you delete it."
        )


def remove_source(store: Store, name: str, *, delete: bool) -> int:
    """Return the number of its documents, kept or deleted. Those kept can be deleted by a later call."""
    owner = owner_named(name)
    followed = stored_source(store, name) is not None
    store.flush()
    count = store.tally(Selection(source=owner)).count
    if not followed and not (delete and count):
        raise InputError(f"No source is named {name!r}. `matome follow list` shows them.")
    store.delete_note(owner)
    Ledger(store, name).erase()
    if delete:
        return sum(gone for _, gone in delete_documents(store, store.ids(Selection(source=owner)), source=owner))
    return count


def _check_foreign(source: Source) -> None:
    """By name, since the store's indices may still be empty. Every read also tells them by their documents."""
    settings = StoreSettings.load()
    own = server_endpoint(settings)
    if own is None or own.url != endpoint_of(source.cluster).url:
        return
    for name in (settings.index, f"{settings.index}-notes"):
        naming = [part for part in source.index.split(",") if fnmatchcase(name, part.removeprefix("-"))]
        if naming and not naming[-1].startswith("-"):
            raise InputError(f"{name} is an index of matome's own, which cannot be followed. Leave it out.")


def _try_reading(index: SourceIndex) -> Trial:
    source = index.source
    count, hits = index.count(), index.sample(source.query, source.read_paths, _SAMPLE)
    if not hits:
        return Trial(0, None, ("No document matches yet, so the names of the fields could not be checked.",))
    warnings = []
    for path in dict.fromkeys(source.read_paths):
        if absence := _absence(index, path, hits):
            # A store of documents without their text, title or date is of no use. The other fields may be sparse.
            if path in (*source.body, source.title, source.date):
                raise InputError(absence)
            warnings.append(absence)
    outcomes = list(_outcomes(source, hits))
    faults = [each for each in outcomes if isinstance(each, str)]
    example = next((each for each in outcomes if isinstance(each, Document)), None)
    if faults and example is None:
        raise InputError(faults[0])
    read = (each for each in outcomes if isinstance(each, Document) and not each.date)
    if source.date and (text := next(filter(None, (each.metadata.get(source.date) for each in read)), None)):
        warnings.append(
            f"{text[:40]!r} in {source.date} is no date. Such text goes to the metadata of an undated document."
        )
    return Trial(count, example, (*warnings, *faults[:3]))


def _outcomes(source: Source, hits: list[Hit]) -> Iterator[Document | str]:
    for hit in hits:
        try:
            yield document_of(source, hit)
        except NoTextError:
            continue
        except InputError as error:
            yield f"Document {hit.id}: {error}"


def _absence(index: SourceIndex, path: str, sample: list[Hit]) -> str | None:
    """Told from the documents, since `read` does not show the mapping."""
    if any(values_at(hit.fields, path) is not None for hit in sample):
        return None
    indexed = index.sample({"exists": {"field": path}}, [path], _SAMPLE)
    if any(values_at(hit.fields, path) is not None for hit in indexed):
        return None
    if indexed:
        return (
            f"The field {path} is searchable but not in _source: the mapping excludes it, or derives it from another "
            "field. Name one that _source holds."
        )
    paths = sorted(set[str]().union(*(leaf_paths(hit.fields) for hit in index.sample(index.source.query, ["*"], 10))))
    close = difflib.get_close_matches(path, paths, 1)
    hint = f"Did you mean {close[0]}?" if close else f"Their fields include: {', '.join(paths[:30]) or 'none'}."
    return f"No document seems to have the field {path}. {hint}"


def _check_neighbours(index: SourceIndex, others: list[Source]) -> None:
    """One source's summaries must not become another's input."""
    source = index.source
    for other in others:
        for writer, reader in ((source, other), (other, source)):
            for path in writer.written_paths:
                used = reader.uses(path)
                for theirs in reader.written_paths:
                    if theirs != path and overlap(theirs, path):
                        used = f"the field {theirs}, which is written"
                if used and _share_an_index(index, other):
                    raise InputError(f"{writer.name} writes to {path}, and for {reader.name} that would change {used}.")


def _share_an_index(index: SourceIndex, other: Source) -> bool:
    with suppress(MatomeError), closing(SourceIndex(other)) as theirs:
        same_cluster = endpoint_of(other.cluster).url == endpoint_of(index.source.cluster).url
        return same_cluster and not index.concrete_names().isdisjoint(theirs.concrete_names())
    return (other.cluster, other.index) == (index.source.cluster, index.source.index)


def _check_harmless(index: SourceIndex, paths: tuple[str, ...]) -> None:
    try:
        described = index.describe(index.source.index)
    except SourceError as error:
        raise SourceError(f"--write-back needs to see the mapping (view_index_metadata). {error}") from None
    if objections := [reason for name in sorted(described) if (reason := objection(name, described[name], *paths))]:
        raise InputError("\n".join(objections[:10]))
    # An update of a version that cannot exist changes nothing, yet is refused first for want of a privilege.
    for hit in index.sample(index.source.query, (), 1):
        index.update([(Hit(hit.id, hit.index, hit.routing, _NEVER_REACHED, 1, {}), {})])


def _check_unused(index: SourceIndex, path: str, stages: Stages) -> None:
    """Looks at every document, whatever the filter: an `exists` query misses a field that is not indexed."""
    for hit in index.scan({"match_all": {}}, [path], stages(f"Checking {path}", None)):
        if filled_at(hit.fields, path):
            raise InputError(
                f"The field {path} already holds data, as in document {hit.id}. Name a new field. "
                "If these are matome's own earlier summaries, give --overwrite."
            )
