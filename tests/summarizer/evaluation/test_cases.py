import datetime
import json

import pytest

from summarizer.errors import InputError
from summarizer.evaluation.cases import read_cases
from tests.support.corpora import topic_rows, write_rows

ROW = {"documents": [{"body": "橋を\u2028点検した。"}], "reference": "橋の点検", "max_chars": 20}


def test_a_file_with_a_bom_and_blank_lines_reads_like_a_clean_one(tmp_path):
    line = json.dumps(ROW, ensure_ascii=False)
    (tmp_path / "mine.jsonl").write_bytes(f"\ufeff{line}\r\n\r\n{line}".encode())
    cases = read_cases(tmp_path / "mine.jsonl")
    assert (cases.name, cases.task, [case.id for case in cases.cases]) == ("mine", "report", ["1", "2"])
    assert cases.cases[0].documents[0].body == "橋を\u2028点検した。"


def test_a_query_or_several_documents_make_topics(tmp_path):
    cases = read_cases(write_rows(tmp_path / "a.jsonl", topic_rows()))
    assert (cases.task, cases.cases[0].documents[0].date) == ("topic", datetime.date(2025, 3, 14))
    assert read_cases(write_rows(tmp_path / "b.jsonl", [ROW, ROW | {"query": "橋"}])).task == "topic"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"documents": []}, '"documents" must list'),
        ({"documents": ["橋"]}, "document 1 must be an object"),
        ({"documents": [{"body": "橋", "date": "昨日"}]}, '"date" of document 1'),
        ({"documents": [{"body": "橋", "title": 3}]}, "title must be text"),
        ({"documents": [{"id": 1, "body": "橋"}, {"id": "1", "body": "道"}]}, "2 documents have the id '1'"),
        ({"reference": "。"}, '"reference" must be'),
        ({"reference": None}, '"reference" must be'),
        ({"max_chars": "60"}, '"max_chars" must be'),
        ({"max_chars": True}, '"max_chars" must be'),
        ({"max_chars": 0}, '"max_chars" must be'),
        ({"query": ["橋"]}, '"query" must be'),
    ],
)
def test_a_bad_row_is_named(tmp_path, change, message):
    with pytest.raises(InputError, match=rf"a\.jsonl, line 2: .*{message}"):
        read_cases(write_rows(tmp_path / "a.jsonl", [ROW, ROW | change]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n", "is empty"),
        (b"{", "line 1: not valid JSON"),
        (b"[]", "expected a JSON object"),
        ("橋".encode("cp932"), "not UTF-8"),
        (None, "Cannot read"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, message):
    if content is not None:
        (tmp_path / "a.jsonl").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_cases(tmp_path / "a.jsonl")
