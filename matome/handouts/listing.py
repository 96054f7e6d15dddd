"""Every hit as a row, ready to filter and pivot."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryFile

from indexer.files.sources import described
from indexer.store.records import Record
from matome.handouts.outline import Cell, Column
from matome.handouts.wording import card_names, opening
from matome.language import Language
from summarizer.dates import Year
from summarizer.document import plain_metadata
from summarizer.errors import LimitError
from summarizer.patterns import Pattern
from summarizer.summary import Card

MAX_METADATA_COLUMNS = 1_000


@contextmanager
def listed(
    hits: Iterable[tuple[Record, Pattern | None]], language: Language
) -> Iterator[tuple[list[Column], Iterator[Sequence[Cell]]]]:
    """The columns, and the rows with the newest first. They wait in a temporary file until all columns are known."""
    places: dict[str, int] = {}
    columns = _fixed_columns(language)
    order: list[tuple[str, str, int]] = []
    with TemporaryFile() as waiting:
        for record, pattern in hits:
            cells = dict(enumerate(_fixed_cells(record, pattern, language)))
            for name, value in record.document.metadata.items():
                # Spellings that filters take as one name share a column, unless one document has both.
                key = plain_metadata(name)
                while places.get(key) in cells:
                    key += " "
                if key not in places:
                    places[key] = len(columns)
                    columns.append(Column(name, 20))
                cells[places[key]] = value
            if len(places) > MAX_METADATA_COLUMNS:
                raise LimitError("A brief in Excel lists at most {n:,} metadata fields.", n=MAX_METADATA_COLUMNS)
            order.append((str(record.document.date or ""), record.id, waiting.tell()))
            pickle.dump(cells, waiting)

        def row(offset: int) -> list[Cell]:
            waiting.seek(offset)
            cells = pickle.load(waiting)
            return [cells.get(at) for at in range(len(columns))]

        order.sort(key=lambda each: each[1])
        order.sort(key=lambda each: each[0], reverse=True)
        yield _named_apart(columns), (row(offset) for _, _, offset in order)


def _fixed_columns(language: Language) -> list[Column]:
    return [
        Column("ID", 18),
        Column(language.say("Date"), 12),
        Column(language.say("Year"), 8),
        Column(language.say("Month"), 10),
        Column(language.say("Pattern"), 22),
        *(Column(name, 70 if line == "event" else 50) for line, name in card_names(language).items()),
        Column(language.say("Title"), 24),
        Column(language.say("Opening"), 84),
        Column(language.say("Source"), 28),
        Column(language.say("Row"), 12),
    ]


def _fixed_cells(record: Record, pattern: Pattern | None, language: Language) -> list[Cell]:
    date = record.document.date
    return [
        record.id,
        date,
        date and date.year,
        None if date is None or isinstance(date, Year) else date.isoformat()[:7],
        pattern.label if pattern else language.say("Other"),
        *(line.text if line else None for line in (record.progress.card or Card()).lines().values()),
        record.document.title,
        opening(record),
        described(record.source),
        record.place,
    ]


def _named_apart(columns: Sequence[Column]) -> list[Column]:
    """A pivot table needs each column to have a name of its own, in any case."""
    named: dict[str, Column] = {}
    for column in columns:
        name, number = column.name, 1
        while not name.strip() or name.casefold() in named:
            name = f"{column.name} ({(number := number + 1)})"
        named[name.casefold()] = Column(name, column.width)
    return list(named.values())
