"""Real files of each format, written by other libraries than those that read them, and ways to read and index them."""

import os
from collections import Counter
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from indexer.files.confinement import Confinement
from indexer.files.formats import Reader
from indexer.files.inputs import find_inputs
from indexer.files.rows import Fault, ReadOptions, Row
from indexer.importing import Import, ImportOptions
from indexer.pruning import find_left, follow_moves, prune
from indexer.revise import scan
from indexer.store.queries import Selection
from indexer.twins import remove_twins


def write(name, content, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def xlsx(name, **sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(name)
    return Path(name)


def pdf(name, *pages, **options):
    """Each page is a list of (x, y, text) or (x, y, text, size), on A4 in points."""
    from reportlab.pdfbase import cidfonts, pdfmetrics
    from reportlab.pdfgen.canvas import Canvas

    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("HeiseiMin-W3"))
    canvas = Canvas(str(name), **options)
    for page in pages:
        canvas.rect(10, 10, 5, 5)
        for x, y, text, *size in page:
            canvas.setFont("HeiseiMin-W3", *size or [12])
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return Path(name)


class _Kept(Confinement):
    """One process for all the files of a test run, since loading its libraries is most of the cost of a small file."""

    def call(self, function, *arguments):
        super().call(os.chdir, Path.cwd())
        return super().call(function, *arguments)

    def close(self):
        pass


_kept = cache(_Kept)


def items(path, **options):
    with patch("indexer.files.formats.Confinement", _kept):
        reader = Reader(ReadOptions(**options))
    with find_inputs([Path(path)]) as inputs:
        return [item for file in inputs.files for item in reader.read(file)]


def documents(path, **options):
    """The file's documents. It must hold no fault."""
    read = items(path, **options)
    assert not [item for item in read if isinstance(item, Fault)]
    return [item.document for item in read if isinstance(item, Row)]


def fault(path, **options):
    """The file's one fault, as "place: reason"."""
    (found,) = [item for item in items(path, **options) if isinstance(item, Fault)]
    return f"{found.at}: {found.reason}"


def index(store, *paths, pruning=False, id_prefix="", replace=False, **options):
    """What `matome index` does, in this process."""
    with find_inputs([Path(path) for path in paths]) as inputs:
        run = Import(store, ImportOptions(ReadOptions(**options), id_prefix, replace))
        events = list(run.run(inputs))
        follow_moves(store, run.sighting)
        counts = Counter(event.fate.value for event in events)
        twins = remove_twins(store, run.sighting, thorough=pruning)
        left = [each for each in find_left(store, run.sighting, inputs) if not each.doubt]
    for each in left if pruning else ():
        prune(store, each)
    return SimpleNamespace(
        counts=dict(counts),
        twins=len(twins),
        errors=[f"{event.place}: {event.reason}" for event in events if event.fate == "failed"],
        left=sum(len(each.ids) for each in left),
    )


def bodies(store):
    return sorted(record.document.body for record in scan(store, Selection()))
