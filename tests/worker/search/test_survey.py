import datetime
from collections import Counter
from dataclasses import replace

import pytest

import matome
from indexer.documents import delete_documents
from indexer.store.queries import Filters
from indexer.topics import stored_topic
from summarizer.document import Document
from tests.support.cli import matome_json, run_matome
from tests.support.incidents import LEAK, NOISE, STOP, pump_reports
from tests.support.stores import put
from tests.support.web import serve_in_thread
from worker.jobs.topics import renew_topic, save_topic
from worker.search import patterns
from worker.search.hits import (
    SearchRequest,
    SummaryOptions,
    find,
    find_like_document,
    summarize_found,
    survey_of,
    surveyed,
    surveyor_of,
)


def survey(store, text="ポンプ", **filters):
    return survey_of(store, find(store, SearchRequest(text, Filters(**filters))))


def test_a_store_finds_what_the_python_api_does_straight_after_indexing(store):
    assert survey(store).to_json("")["patterns"] == []
    put(store, *pump_reports())
    found = survey(store)
    assert list(found.patterns) == matome.find_patterns(pump_reports(), "ポンプ")
    assert (found.total, found.examined, found.other, found.notice) == (29, 29, 2, None)
    assert found.facets == (("line", "B", 17), ("line", "A", 12))
    assert [each.count for each in survey(store, metadata={"line": "B"}).patterns] == [8, 4, 3]


def test_patterns_follow_changes_deletions_and_a_reindex(store):
    first, second, *_ = documents = pump_reports()
    put(store, *documents)
    put(store, replace(first, body=STOP))
    list(delete_documents(store, [second.id]))
    store.reindex((), lambda _: None)
    store.flush()
    assert [each.count for each in survey(store).patterns] == [13, 9, 4]


def test_past_the_limit_patterns_count_one_sample_and_facets_all_hits(store, monkeypatch):
    monkeypatch.setattr(patterns, "MAX_EXAMINED", 20)
    put(store, *pump_reports())
    found = surveyed(store, find(store, SearchRequest("ポンプ")))
    sample = found.survey
    assert (sample.total, sample.examined) == (29, 20)
    assert sorted(set(range(29)) - {int(each[1:]) for each in sample.ids}) == [
        6,
        10,
        12,
        13,
        15,
        16,
        22,
        25,
        27,
    ]  # on every store
    assert sample.facets == (("line", "B", 17), ("line", "A", 12))
    assert "20 of the 29" in summarize_found(found, SummaryOptions()).reason
    narrower = surveyor_of(store, found).survey(Filters(metadata={"line": "A"}))
    assert narrower.total == 12 and set(narrower.ids) < set(sample.ids)


def test_a_rise_is_measured_against_the_whole_store(store):
    def some(name, body, title, month, count):
        return [Document(f"{name}{month}-{n}", body, title, datetime.date(2024, month, 9)) for n in range(count)]

    put(store, *(each for month in range(1, 13) for each in some("p", LEAK, "ポンプ", month, 3 if month < 10 else 12)))
    put(store, *(each for month in range(1, 13) for each in some("f", NOISE, "ファン", month, 10)))
    assert [each.rising for each in survey(store).patterns] == [True]
    put(store, *(each for month in range(10, 13) for each in some("g", NOISE, "ファン", month, 30)))
    assert [each.rising for each in survey(store).patterns] == [False]


@pytest.mark.parametrize("older", [{"kind": "article"}, {"metadata": {"設備": "F-1"}}])
def test_a_source_that_began_later_than_another_makes_nothing_rise(store, older):
    def some(name, body, year, count, **fields):
        days = [datetime.date(year, 1 + n % 12, 9) for n in range(count)]
        return [Document(f"{name}{year}-{n}", body, date=day, **fields) for n, day in enumerate(days)]

    def rises():
        api = matome.find_patterns(documents)
        return [[each.label for each in found if each.rising] for found in (survey(store, "").patterns, api)]

    claims = {"metadata": {"設備": "P-1", "ＮＧ  区分": "A"}}
    documents = [each for year in range(2016, 2023) for each in some("o", NOISE, year, 24, **older)]
    documents += [each for year in (2023, 2024) for each in some("l", LEAK, year, 24, **claims)]
    documents += [each for year in (2023, 2024) for each in some("s", STOP, year, 24, **claims)]
    put(store, *documents)
    assert rises() == [[], []]
    documents += some("l", LEAK, 2025, 72, **claims) + some("s", STOP, 2025, 12, **claims)
    put(store, *documents)
    assert rises() == [["油が漏れた"]] * 2


def test_a_field_that_only_a_surge_has_does_not_hide_it(store):
    usual = [
        Document(f"n{n}", NOISE, date=datetime.date(2020 + n % 5, 3, 9), metadata={"設備": "F"}) for n in range(80)
    ]
    fields = {"設備": "P", "消防": "通報済"}
    put(
        store, *usual, *(Document(f"l{n}", LEAK, date=datetime.date(2025, 1, 1 + n), metadata=fields) for n in range(9))
    )
    assert [each.rising for each in survey(store, "油").patterns] == [True]


def test_spellings_that_filters_take_as_one_are_one_facet(sqlite_store):
    values = ["ＭＣ 1", "ＭＣ 1", "MC  1", "MC2", " ", "長" * 200]
    put(sqlite_store, *(Document(str(n), LEAK, metadata={"機械": value}) for n, value in enumerate(values)))
    assert survey(sqlite_store, "油").facets == (("機械", "ＭＣ 1", 3), ("機械", "MC2", 1))
    assert survey(sqlite_store, "油", metadata={"機械": "ＭＣ 1"}).total == 3


def test_the_name_that_most_hits_have_comes_first(sqlite_store):
    rare = [{"a": "x"}] * 2 + [{}] * 4
    put(sqlite_store, *(Document(str(n), LEAK, metadata=each | {"機械": f"M{n % 2}"}) for n, each in enumerate(rare)))
    assert list(survey(sqlite_store, "油").to_json("")["facets"]) == ["機械", "a"]


def test_an_undated_pattern_has_no_trend_and_the_trend_says_so(sqlite_store):
    put(sqlite_store, *(replace(each, date=None) if each.body == STOP else each for each in pump_reports()))
    printed = run_matome("patterns", "ポンプ").stdout
    assert "Left out for want of a date that fits a period: 8." in printed
    assert next(line for line in printed.splitlines() if line.startswith("モーターが停止した")).rstrip().endswith("%")
    with serve_in_thread(sqlite_store) as client:
        page = client.get("/?q=ポンプ&lang=en").text
    assert "fits a period: 8." in page and page.count('<svg class="trend') == 2


def test_a_report_that_changes_during_a_request_is_not_misquoted(sqlite_store):
    put(sqlite_store, *pump_reports())
    quoted = survey(sqlite_store).patterns[0].sentence.document_id
    surveyor = surveyor_of(sqlite_store, find(sqlite_store, SearchRequest("ポンプ")))
    put(sqlite_store, Document(quoted, "現象：配線が焼けて、制御盤の電源が落ちた。", "ポンプ"))
    sentence = surveyor.survey().patterns[0].sentence
    assert sentence.document_id != quoted and "油が漏れた" in sentence.text


def test_the_summary_and_a_saved_topic_count_all_hits_and_not_the_best_fifty(sqlite_store):
    put(sqlite_store, *(Document(f"a{n:02}", LEAK, "ポンプ") for n in range(70)))
    topic = save_topic(sqlite_store, "ポンプ", Filters())

    def counts():
        return [each.count for each in stored_topic(sqlite_store, topic.id).summary.sentences]

    assert renew_topic(sqlite_store, topic.id) and counts() == [70]
    assert not renew_topic(sqlite_store, topic.id)
    put(sqlite_store, Document("z", LEAK + "\nポンプ"))
    assert renew_topic(sqlite_store, topic.id) and counts() == [71]
    answer = matome_json("search", "ポンプ")
    (sentence,) = answer["summary"]["sentences"]
    assert sentence["count"] == 71 and [each["id"] for each in answer["sources"]] == [sentence["document_id"]]


def test_the_command_and_the_api_give_one_answer(store, tmp_path):
    put(store, *pump_reports())
    answer = matome_json("patterns", "ポンプ", "--since", "2024", "--max-patterns", "2")
    assert answer["examined"] == answer["other"] + sum(each["count"] for each in answer["patterns"])
    assert "causes: パッキンが劣化していた 9" in run_matome("patterns").stdout
    ids = ["p00", "p01", "p15", "gone", "p00"]
    (tmp_path / "ids").write_text("\r\n".join(ids))
    own = matome_json("patterns", "--ids", str(tmp_path / "ids"))
    assert (own["total"], own["missing"], Counter(own["patterns"][0]["document_ids"])) == (
        3,
        ["gone"],
        {"p00": 1, "p01": 1},
    )
    with serve_in_thread(store) as client:
        assert client.get("/api/patterns?q=ポンプ&since=2024-01-01&max_patterns=2").json() == answer
        assert client.post("/api/patterns", json={"ids": ids}).json() == own
        assert client.post("/api/patterns", json={"ids": []}).json()["total"] == 0
        assert client.get("/api/patterns?max_patterns=0").is_client_error
        assert client.get("/api/search?q=ポンプ").json()["facets"]["line"][0] == {"value": "B", "count": 17}


@pytest.mark.full
def test_a_followed_index_has_patterns(plant):
    plant.load({each.id: each.body for each in pump_reports()})
    plant.follow()
    plant.sync()
    assert [each.count for each in survey(plant.store, "").patterns] == [15, 8, 4]


def test_like_cases_are_summarized_by_their_event_with_its_causes_and_actions(sqlite_store):
    put(sqlite_store, *pump_reports())
    found = surveyed(sqlite_store, find_like_document(sqlite_store, "p00", SearchRequest("")))
    told = [(each.label, each.count) for each in summarize_found(found, SummaryOptions()).sentences]
    assert told[:4] == [
        ("油が漏れた", 14),
        ("パッキンが劣化していた", 8),
        ("ボルトが緩んでいた", 6),
        ("パッキンを交換した", 8),
    ]
