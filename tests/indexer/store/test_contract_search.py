"""What every store must find. Each test runs on each engine."""

from datetime import date

import pytest

from indexer.store.queries import Filters, metadata_pairs
from summarizer.document import Document
from summarizer.errors import InputError
from tests.support.stores import put
from worker.search.hits import SearchRequest, SummaryOptions, find, summarize_found

BODIES = {
    "caught": "ローラーにはさまれて負傷した。",
    "drowned": "水路でおぼれた。",
    "co": "一酸化炭素中毒になった。",
    "co2": "二酸化炭素で1人が倒れた。",
    "wore": "保護帽を着用していた。",
    "bare": "保護帽を着用していなかった。",
    "servo": "サーボモーター",
    "pump": "ダイヤフラムポンプ",
    "washer": "スプリングワッシャ",
    "model": "ZR-310C",
    "isbn": "978-4-1234-56",
    "server": "サ－バ－",
    "watanabe": "渡邊",
    "saito": "齋藤",
    "hamada": "濱田",
    "hiroshima": "廣島",
    "kasumigaseki": "霞ヶ関",
    "marunouchi": "丸ノ内",
    "months": "3ヶ月",
    "places": "2ヵ所",
    "oil": "油漏れ",
    "radicals": "⻑野の⻄側の⺠家",
    "forklift": "フォークリフトが倒れた。",
    "fork": "フォークが曲がった。",
    "heat": "熱中症になった。",
    "ministry": "環境省の催しに熱中した。",
    "ladder": "はしごから墜落した。",
    "roof": "はしごを運んでいて屋根から墜落した。",
    "both": "漏水と腐食を確認した。",
    "leak": "漏水だけを確認した。",
}
EXPECTED = {
    "はさまれ": "caught",
    "おぼれ": "drowned",
    "一酸化炭素": "co",
    "保護帽を着用していなかった": "bare",
    "保護帽を着用していた": "wore",
    "保護帽 着用": "bare wore",
    "モーター": "servo",
    "サーボ": "servo",
    "ポンプ": "pump",
    "ワッシャ": "washer",
    "ZRー310C": "model",
    "9784123456": "isbn",
    "サーバー": "server",
    "渡辺": "watanabe",
    "斎藤": "saito",
    "浜田": "hamada",
    "広島": "hiroshima",
    "霞が関": "kasumigaseki",
    "丸の内": "marunouchi",
    "3か月": "months",
    "2箇所": "places",
    "油もれ": "oil",
    "長野": "radicals",
    "西側": "radicals",
    "民家": "radicals",
    "ふぉーくりふと": "forklift",
    "熱中省": "",
    '"はしごから墜落"': "ladder",
    "「はしごから墜落」": "ladder",
    "漏水 -腐食": "leak",
    "水路 OR ローラー": "caught drowned",
    "墜落 屋根 OR 水路": "roof",
    **dict.fromkeys(["-", '"', "*", "NEAR(a b)", "body:漏", "-20℃", '""', "a\\"], ""),
}


def search(store, text, **filters):
    return find(store, SearchRequest(text, Filters(**filters), limit=50))


def ids(store, text, **filters):
    return [hit.id for hit in search(store, text, **filters).hits]


def test_a_query_finds_what_was_meant_and_nothing_else(store):
    put(store, *(Document(f"{name}.", body) for name, body in BODIES.items()))
    answers = {query: search(store, query) for query in EXPECTED}
    assert {query: " ".join(sorted(hit.id[:-1] for hit in found.hits)) for query, found in answers.items()} == EXPECTED
    assert [query for query, found in answers.items() if found.total and found.match != "all"] == []
    assert summarize_found(answers["保護帽を着用していた"], SummaryOptions()).text == BODIES["wore"]
    assert len(ids(store, "-漏水")) == len(BODIES) - 2


def test_the_answer_says_what_was_searched_and_offers_the_nearest_word(store):
    put(store, Document("car", "止まった。", metadata={"車名": "プリウス"}), **BODIES)
    offers = {
        "熱中省": ("熱中症",),
        "水路 熱中省": ("水路 熱中症",),
        "フォークリスト": ("フォークリフト",),
        "プリウズ": ("プリウス",),
        "ZR-310D": ("ZR-310C",),
        "火山": (),
        "熱中症": (),
    }
    assert {query: search(store, query).remarks.suggestions for query in offers} == offers
    notices = {
        "熱中省": ("No document has “熱中省”.",),
        "水路 OR 火山": ("No document has “火山”.",),
        "ふぉーくりふと": ("“ふぉーくりふと” was searched as: フォークリフト",),
        "一酸化炭素中毒": ("“一酸化炭素中毒” was searched as: 一酸化 + 炭素 + 中毒",),
        "保護帽を着用していない": ("“保護帽を着用していない” was searched as: 保護帽 + 着用していない",),
        "水路 の": ("Left out, as it holds no word to search for: の",),
        "水路": (),
    }
    assert {query: search(store, query).notices for query in notices} == notices


def test_the_fall_back_depends_on_the_query_alone_and_never_gives_the_opposite(store):
    put(
        store,
        Document("old", "ポンプが漏水した。", date=date(2020, 1, 1)),
        Document("new", "ポンプを替えた。保護帽を着用していた。", date=date(2024, 1, 1)),
    )
    assert (ids(store, "ポンプ 漏水"), ids(store, "ポンプ 漏水", since=date(2023, 1, 1))) == (["old"], [])
    loose = search(store, "ポンプ 火災 -漏水", since=date(2019, 1, 1))
    assert (loose.match, [hit.id for hit in loose.hits]) == ("any", ["new"])
    assert ids(store, "保護帽を着用していなかった") == []


def test_ids_and_metadata_are_found_below_the_text(store):
    put(
        store,
        Document("TR-2024-0153", "エンジンが止まった。", metadata={"車名": "トヨタ プリウス"}),
        Document("日報-a3m9c2", "駐車場でプリウスのエンジンが止まり、後続の車が追突しそうになった。"),
        *(Document(f"x{n}", "雨が降った。") for n in range(6)),
    )
    assert ids(store, "プリウス") == ["日報-a3m9c2", "TR-2024-0153"]
    for query in ("tr-2024-0153", "2024-0153", "0153", "トヨタ エンジン"):
        assert ids(store, query) == ["TR-2024-0153"]
    assert (ids(store, "3m"), ids(store, "車名"), ids(store, "エンジン -トヨタ")) == ([], [], ["日報-a3m9c2"])
    assert summarize_found(search(store, "トヨタ"), SummaryOptions()).text == "エンジンが止まった。"


def test_a_repeated_name_takes_any_of_its_values_and_an_unknown_one_is_refused(store):
    lines = {"a": "Ａ１ ", "b": "B2", "c": "C3"}
    put(store, *(Document(id_, "弁。", metadata={"ﾗｲﾝ": line, "班": "甲"}) for id_, line in lines.items()))
    assert ids(store, "弁", metadata=metadata_pairs(["ライン = A1", " ﾗｲﾝ＝B2", "班=甲"])) == ["a", "b"]
    assert ids(store, "弁", metadata={"ライン": "D4"}) == []
    with pytest.raises(InputError, match=r"工場.\. The names are: ライン, 班"):
        search(store, "弁", metadata={"工場": "東"})


def test_synonyms_apply_as_soon_as_the_file_changes(store, tmp_path, monkeypatch):
    put(
        store,
        a="走行中にエンストした。",
        b="エンジンが停止した。",
        c="エンジンは停止しなかった。",
        d="An engine stall.",
    )
    monkeypatch.setenv("MATOME_SYNONYMS", str(file := tmp_path / "synonyms.txt"))
    file.write_text("# stalls\nエンスト, エンジン停止\n", encoding="utf-8")
    found = search(store, "エンストした")
    assert {hit.id for hit in found.hits} == {each.id for each in found.cluster} == {"a", "b"}
    assert found.notices == ("Synonyms searched for “エンスト”: エンジン停止",)
    assert (ids(store, "エンストしない"), ids(store, '"エンスト"')) == (["c"], ["a"])
    file.write_text("engine stall => エンスト\n", encoding="utf-8")
    assert (ids(store, "engine stall"), ids(store, "エンスト")) == (["a"], ["a"])
