import pytest

from summarizer.query.plan import plan_for
from summarizer.text.tokens import tokenizer_for
from tests.support.stores import put, record
from worker.search.snippets import SNIPPET_CHARS, snippet


@pytest.mark.parametrize(
    ("body", "query", "opening", "marked"),
    [
        ("晴天だ。弁を見た。𠮷田がｶﾞｽの弁を閉じた。", "ガス 弁", "𠮷田が", ["ｶﾞｽ", "弁"]),
        ("雨が降った。" * 50 + "工具が折れた。", "折れる", "工具が", ["折れ"]),
        ("雨が降り、" * 60 + "弁が壊れ、" + "風が吹き、" * 60 + "夜になった。", "弁", "…", ["弁"]),
        ("お疲れさまです。弁を閉じた。", "", "弁を", []),
        ("", "弁", "", []),
    ],
    ids=["most terms", "late", "long sentence", "no query", "empty"],
)
def test_a_snippet_shows_why_the_document_matched(sqlite_store, body, query, opening, marked):
    put(sqlite_store, r1=body)
    shown = snippet(record(sqlite_store, "r1"), plan_for(query, tokenizer_for()).wanted, tokenizer_for())
    assert shown.text.startswith(opening) and shown.text.strip("…") in body and len(shown.text) <= SNIPPET_CHARS + 2
    assert [shown.text[start:end] for start, end in shown.marks] == marked
