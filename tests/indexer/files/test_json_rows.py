import datetime
import json

import pytest

from indexer.files.rows import Row
from summarizer.document import Document
from tests.support.files import documents, fault, items, write

OBJECTS = [
    {"id": 7, "title": "異音", "body": "軸受を交換した。", "date": "2024-04-01", "metadata": {"機械": "MC-3"}},
    {"ID": "b", "本文": "給油した。", "kind": "article"},
]
CLEAN = [
    Document("7", "軸受を交換した。", "異音", datetime.date(2024, 4, 1), metadata={"機械": "MC-3"}),
    Document("b", "給油した。", kind="article"),
]
LINES = [json.dumps(each, ensure_ascii=False) for each in OBJECTS]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "\r\n\r\n".join(LINES),
        json.dumps(OBJECTS),
        json.dumps(OBJECTS, indent=1, ensure_ascii=False),
        json.dumps({"count": 2, "reports": OBJECTS}, indent=1),
    ],
    ids=["lines", "array", "indented", "wrapped"],
)
def test_every_layout_under_every_name(name, encoding, text):
    assert documents(write(name, text, encoding)) == CLEAN


def test_other_keys_become_metadata_as_they_are_spelled():
    line = '{"body": ["あ", "い"], "source": "社内報", "kind": "故障", "wear": 1.50, "ok": true, "no2": null, "site": {"line": 3}}'
    (document,) = documents(write("a.jsonl", line), kind="article")
    assert (document.body, document.kind) == ("あ\nい", "article")
    assert document.metadata == {"source": "社内報", "kind": "故障", "wear": "1.50", "ok": "true", "site.line": "3"}


def test_a_body_is_kept_to_the_letter():
    assert documents(write("a.jsonl", '{"body": " あ\\r\\nい\u2028う\\ud800"}'))[0].body == " あ\r\nい\u2028う\ufffd"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('{"body": "あ"', "not valid JSON"),
        ('"あ"', "expected an object"),
        ('{"body": 12}', "not text"),
        ('{"body": null}', "no text in column body"),
        ('{"memo": "あ"}', "--body-column"),
        ('{"id": 1, "memo": "あ", "replies": [{"text": "い"}]}', "--body-column"),
        ('{"body": "あ", "matome": {}}', "not as `matome export` wrote it"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_read(line, said):
    path = write("a.jsonl", "\n".join([LINES[0], line, LINES[1]]))
    assert fault(path).startswith("line 2: ") and said in fault(path)
    assert [item.document for item in items(path) if isinstance(item, Row)] == CLEAN


def test_a_misspelt_key_is_reported():
    assert "no object has the key titel" in fault(write("a.jsonl", LINES[0]), title_column="titel")
