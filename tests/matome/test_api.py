import subprocess
import sys
from datetime import date, datetime

import pytest

import matome

PROGRAM = """
import sys
import matome
assert "summarizer" not in sys.modules
document = matome.Document(id="r1", body="北倉庫の空調を交換した。")
print(matome.summarize_report(document).text, matome.summarize_topic([document], compress=True).text)
import worker
print(worker.OWNER, "indexer" in sys.modules)
"""


def test_a_program_with_a_worker_of_its_own_can_summarize(tmp_path):
    (tmp_path / "worker.py").write_text("OWNER = 'theirs'")
    printed = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, encoding="utf-8", check=True).stdout
    assert printed.split() == ["北倉庫の空調を交換した。", "北倉庫の空調を交換した。", "theirs", "False"]


def test_every_public_name_loads():
    assert [getattr(matome, name).__name__ for name in matome.__all__] == matome.__all__
    assert not hasattr(matome, "nothing")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"id": 7}, "id must be text"),
        ({"id": ""}, "empty"),
        ({"body": None}, "body must be text"),
        ({"date": "2024-04-01"}, "datetime.date"),
        ({"kind": "memo"}, "memo"),
        ({"metadata": {"line": 2}}, "metadata"),
        ({"body": "あ" * 1_000_001}, "1,000,000"),
    ],
)
def test_a_bad_document_is_refused_with_the_cause(fields, message):
    with pytest.raises(matome.InputError, match=message):
        matome.Document(**{"id": "a", "body": "弁。"} | fields)


def test_a_time_of_day_is_dropped():
    assert matome.Document("a", "弁。", date=datetime(2024, 4, 1, 9)).date == date(2024, 4, 1)
