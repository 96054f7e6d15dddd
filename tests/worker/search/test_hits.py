import pytest

from summarizer.document import Document
from summarizer.errors import InputError, LimitError
from summarizer.text.tokens import Tokenizer
from tests.support.stores import put
from worker.search.hits import NO_HITS, SearchRequest, SummaryOptions, find, search_json, summarize_found

BODIES = {
    "led": "ＬＥＤ照明を１２０台導入した。",
    "half": "ｶﾞｽﾎﾞﾝﾍﾞを交換した。",
    "full": "ガスボンベを点検した。",
    "server": "サーバを更新した。",
    "server-": "サーバーを更新した。",
    "beer": "ビールを出荷した。",
    "airport": "成田空港で遅れが出た。",
    "tokyo": "東京都の予算を審議した。",
    "quake": "耐震補強を終えた。",
    "batting": "打線を補強した。",
    "240": "型番KX-240Bを回収する。",
    "250": "型番KX-250Bは対象外だ。",
    "broke": "工具が折れた。",
    "cpp": "C++で制御を書き直した。",
    "moving": "倉庫の引っ越しを終えた。",
}
EXPECTED = {
    "LED": {"led"},
    "led": {"led"},
    "120台": {"led"},
    "ガスボンベ": {"half", "full"},
    "ｶﾞｽﾎﾞﾝﾍﾞ": {"half", "full"},
    "サーバ": {"server", "server-"},
    "サーバー": {"server", "server-"},
    "ビル": set(),
    "空港": {"airport"},
    "京都": set(),
    "耐震補強": {"quake"},
    "KX240B": {"240"},
    "kx-240b": {"240"},
    "ＫＸ－２４０Ｂ": {"240"},
    "折れる": {"broke"},
    "引越し": {"moving"},
    "C++": {"cpp"},
    "AND": set(),
    '"': set(),
    "*": set(),
    "の": set(),
    "\x00\ud800": set(),
    "": set(BODIES),
}


def answer(store, text, **request):
    found = find(store, SearchRequest(text, **request))
    return search_json(found, summarize_found(found, SummaryOptions()))


def test_spellings_find_each_other_and_nothing_else(store):
    put(store, **BODIES)
    assert {query: {hit["id"] for hit in answer(store, query, limit=50)["hits"]} for query in EXPECTED} == EXPECTED


def test_a_hit_is_quoted_as_it_was_written(store):
    put(store, half=BODIES["half"])
    assert answer(store, "ガスボンベ")["summary"]["text"] == "ｶﾞｽﾎﾞﾝﾍﾞを交換した。"


def test_with_no_document_that_has_all_terms_any_term_will_do_and_the_answer_says_so(store):
    put(store, broke=BODIES["broke"], beer=BODIES["beer"])
    loose = answer(store, "工具が折れた原因は？")
    assert (loose["match"], [hit["id"] for hit in loose["hits"]], loose["summary"]["text"]) == (
        "any",
        ["broke"],
        "工具が折れた。",
    )
    assert answer(store, "工具が折れた")["match"] == "all"


def test_a_generic_word_that_hides_most_hits_is_pointed_out_and_alone_makes_none(store):
    lifts = {f"lift{n}": "フォークリフトに挟まれた。" for n in range(3)}
    put(store, **lifts, road="フォークリフトが交通事故を起こした。", ladder="はしごから落ちた。")
    for query in ("フォークリフト 事故 -転倒", "フォークリフトの事故 -転倒"):
        narrow = answer(store, query)
        assert (narrow["total"], narrow["suggestions"]) == (1, ["フォークリフト -転倒"])
        assert "do not say “事故”" in narrow["notices"][-1]
    assert [hit["id"] for hit in answer(store, "はしご 事故")["hits"]] == ["ladder"]
    assert not any(answer(store, query)["suggestions"] for query in ("交通事故", "事故", 'フォークリフト "事故"'))


def test_a_few_latin_letters_are_not_corrected(sqlite_store):
    put(sqlite_store, a="AEDを使った。", b="PUMPが止まった。")
    assert [answer(sqlite_store, query)["suggestions"] for query in ("AID", "PAMP")] == [[], ["PUMP"]]


def test_no_hits_is_an_empty_summary_with_a_reason(store):
    put(store, a="弁を交換した。")
    result = answer(store, "火山")
    assert (result["total"], result["summary"]["text"], result["summary"]["reason"]) == (0, "", NO_HITS)


def test_a_passing_mention_is_a_hit_but_feeds_no_summary(store):
    story = [
        Document("w1", "東町で水道管が破裂し、断水が起きた。断水は三千戸に及んだ。市は給水車を出した。", "東町で断水"),
        Document("w2", "東町の断水は二日目に入った。市は水道管の復旧を急ぐ。給水車には列ができた。", "断水二日目"),
        Document("w3", "東町の断水が解消した。破裂した水道管は古く、市は更新を早める。", "断水が解消"),
    ]
    aside = "高校野球の決勝は延長戦になった。投手が十回を投げ抜いた。打線は終盤に三点を返した。主将は先月の断水で練習を一日休んだと話した。応援席は満員だった。全国大会は八月に開幕する。"
    put(store, *story, Document("ball", aside, "決勝は延長戦"), *(Document(f"x{i}", "雨が降った。") for i in range(10)))
    found = find(store, SearchRequest("断水"))
    assert (found.total, {each.id for each in found.cluster}) == (4, {"w1", "w2", "w3"})


def test_the_summary_is_the_same_on_every_page(store):
    put(store, **{f"d{i:02}": f"{i}号機の弁を交換した。" for i in range(12)})
    pages = [answer(store, "弁", offset=offset, limit=5, max_documents=7) for offset in (0, 5, 10, 15)]
    assert sorted(hit["id"] for page in pages for hit in page["hits"]) == [f"d{i:02}" for i in range(12)]
    assert pages[0]["summary"]["text"] and all(page["summary"] == pages[0]["summary"] for page in pages)


def test_a_query_tokenizes_nothing_but_the_query(sqlite_store, monkeypatch):
    put(sqlite_store, a="弁を交換した。", b="弁が固着した。")
    tagged, tag = [], Tokenizer.words
    monkeypatch.setattr(Tokenizer, "words", lambda self, text: tagged.append(text) or tag(self, text))
    assert answer(sqlite_store, "弁")["summary"]["text"]
    assert set(tagged) == {"弁"}


@pytest.mark.parametrize(
    ("request_", "error"),
    [
        ({"text": "弁" * 501}, LimitError),
        ({"text": "弁", "offset": 9_995}, LimitError),
        ({"text": "弁", "limit": -1}, InputError),
        ({"text": "弁", "max_documents": 1_001}, LimitError),
    ],
)
def test_a_request_past_a_limit_is_refused(request_, error):
    with pytest.raises(error):
        SearchRequest(**request_)
