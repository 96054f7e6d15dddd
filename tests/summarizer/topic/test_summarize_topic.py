import datetime
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.analysis import analyze
from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.text.tokens import tokenizer_for
from summarizer.topic import METHODS, key_sentences, paper, pool, reasons, summarize_topic
from tests.support.texts import awkward_texts, sentence_texts

pytestmark = pytest.mark.filterwarnings("error")
every_method = pytest.mark.parametrize("method", METHODS)


def dated(*bodies):
    return [Document(f"d{at}", body, date=datetime.date(2024, 4, at + 1)) for at, body in enumerate(bodies)]


def lines(*bodies, **options):
    return [sentence.text for sentence in summarize_topic(dated(*bodies), **options).sentences]


@every_method
@pytest.mark.parametrize(
    ("body", "options"),
    [
        ("北倉庫の空調を交換した。", {"max_chars": 100}),
        ("雨が降った。株価は上昇。猫が眠る。", {}),
        ("橋を点検した。亀裂は見つからなかった。", {"max_sentences": 5, "k": 5}),
        ("停電が起きた。二百戸に影響した。夕方に復旧した。", {"max_chars": 200}),
        ("型式 AB 12 を交換した。", {}),
        ("弁を閉じた。しかし、圧力は下がらなかった。", {}),
        ("主軸振れNG→ベアリング交換→OK", {}),
    ],
)
def test_what_fits_is_kept_whole(body, options, method):
    assert "".join(lines(body, method=method, **options)) == body


@every_method
@pytest.mark.parametrize("body", ["", "　\n", "。。。"])
def test_no_text_gives_a_reason(body, method):
    summary = summarize_topic(dated(body), method=method)
    assert (summary.text, summary.reason) == ("", reasons.NO_TEXT)


def test_other_empty_summaries_give_their_reasons():
    assert summarize_topic([]).reason == reasons.NO_DOCUMENTS
    assert summarize_topic(dated("お疲れさまです。よろしくお願いします。")).reason == reasons.ONLY_BOILERPLATE
    assert summarize_topic(dated("北倉庫の空調を交換した。"), max_chars=2).reason == reasons.NOTHING_FITS


@every_method
def test_a_repeated_sentence_is_shown_once_with_its_other_documents(method):
    summary = summarize_topic(
        dated(*["東町で断水が起きた。"] * 3, "給水車は公民館に来る。復旧は夜になる。"), method=method
    )
    [repeated] = [each for each in summary.sentences if "断水" in each.text]
    assert sorted([repeated.document_id, *repeated.also_in]) == ["d0", "d1", "d2"]
    assert len(summary.sentences) == 3


def test_spelling_and_politeness_do_not_make_another_statement():
    [sentence] = summarize_topic(dated("サーバを１２台更新した。", "また、サーバーを12台更新しました。")).sentences
    assert len(sentence.also_in) == 1


@pytest.mark.parametrize(
    "pair",
    [
        ("死者は3人になった。", "死者は12人になった。"),
        ("1号機の摩耗量は0.2mmだった。", "2号機の摩耗量は0.5mmだった。"),
        (
            "県南部を襲った地震による住宅の倒壊で死者は3人になった。",
            "県南部を襲った地震による住宅の倒壊で死者は12人になった。",
        ),
        ("東町で断水が起きた。", "西町で断水が起きた。"),
        ("配管に亀裂が見つかった。", "配管に亀裂が見つからなかった。"),
        ("配管の亀裂はある。", "配管の亀裂はない。"),
        ("青葉社が若葉社を買収した。", "若葉社が青葉社を買収した。"),
        ("室温は5度だった。", "室温は-5度だった。"),
        ("出力は5mWだった。", "出力は5MWだった。"),
        ("負傷者は3人だった。", "負傷者は3人以上だった。"),
        ("製品は適合だった。", "製品は不適合だった。"),
    ],
)
def test_different_statements_are_both_shown_and_never_merged(pair):
    summary = summarize_topic(dated(*pair))
    assert [(each.text, each.also_in) for each in summary.sentences] == [(text, ()) for text in pair]


def test_a_follow_on_about_something_else_is_not_the_same_statement():
    summary = summarize_topic(
        dated("青葉電機が回収を始めた。同社は顧客に謝罪した。", "若葉食品で異物が混入した。同社は顧客に謝罪した。")
    )
    assert "謝罪" in summary.text
    assert not any(each.also_in for each in summary.sentences)


@pytest.mark.parametrize(
    "pair",
    [
        ("工場は操業を再開する。", "工場は操業を再開した。"),
        ("警察によると、橋が落ちた。", "消防によると、橋が落ちた。"),
    ],
)
def test_of_two_near_statements_one_is_shown_without_claiming_the_other(pair):
    assert [(each.text, each.also_in) for each in summarize_topic(dated(*pair)).sentences] == [(pair[1], ())]


def test_of_two_tolls_the_later_is_shown():
    assert lines("死者は3人になった。", "死者は12人になった。", max_sentences=1) == ["死者は12人になった。"]


def test_a_paraphrase_is_not_shown_beside_its_original():
    found = lines(
        "東町で水道管が破裂し、断水が起きた。", "東町では水道管の破裂による断水が起きている。", "給水車は公民館に来る。"
    )
    assert len(found) == 2
    assert found[1] == "給水車は公民館に来る。"


@every_method
def test_thousands_of_like_sentences(method):
    documents = [
        Document(str(i), "".join(f"第{i}工区で{j}回目の点検を行った。" for j in range(25))) for i in range(200)
    ]
    summary = summarize_topic(documents, method=method)
    assert 1 < len(summary.sentences) == len({each.text for each in summary.sentences})
    assert not any(each.also_in for each in summary.sentences)
    assert summary.reason == (reasons.CLUSTERS_APPROXIMATED if method == "spectral" else None)
    assert len(documents) * 25 > paper.MAX_EXACT_SENTENCES


def test_sentences_past_the_limit_are_left_out_of_the_longest_document_and_it_is_said(monkeypatch):
    monkeypatch.setattr(pool, "MAX_SENTENCES", 3)
    summary = summarize_topic(dated("雨が降った。風が吹いた。雪が積もった。", "猫が眠る。"))
    assert (summary.text, summary.reason) == ("雨が降った。\n風が吹いた。\n猫が眠る。", reasons.TOO_MANY_SENTENCES)


@every_method
def test_an_opening_that_nothing_takes_up_is_not_chosen(method):
    body = "本日は晴天だ。ポンプが故障した。ポンプの故障で送水が止まった。送水は翌朝に再開した。"
    assert lines(body, max_sentences=1, method=method) == ["ポンプの故障で送水が止まった。"]


def test_greetings_and_links_are_not_the_summary():
    body = "お疲れさまです。生産技術課の担当です。\n冷却ポンプが故障しました。\n関連リンク\n・冷却ポンプの故障事例\n・冷却ポンプの選び方"
    assert lines(body, body.replace("冷却", "油圧")) == ["冷却ポンプが故障しました。", "油圧ポンプが故障しました。"]


def test_the_fixed_wording_of_a_form_gives_way_to_what_each_document_adds():
    own = ["倉庫に歩行者用の通路を設けた。", "休憩所に製氷機を置いた。", "塗装場で熱中症が起きた。"]
    bodies = [
        f"第{at}回の会合は本社の会議室で開いた。全員で安全の標語を唱和した。{text}" for at, text in enumerate(own)
    ]
    assert lines(*bodies, max_sentences=3) == own


def test_one_fact_that_all_documents_report_comes_first():
    bodies = [
        f"東町で断水が起きた。{text}" for text in ("給水車は公民館に来る。", "学校は休みになる。", "店に列ができた。")
    ]
    assert lines(*bodies, max_sentences=1) == ["東町で断水が起きた。"]


@pytest.mark.parametrize("max_chars", [12, 20, 30, 60])
def test_a_list_gives_its_trouble_or_cause(max_chars):
    text = "".join(
        lines(
            "・機械：MC-3\n・現象：仕上げ面にびびり\n・原因：切粉噛み込み\n・対策：クーラント増量→解消",
            max_chars=max_chars,
        )
    )
    assert "びびり" in text or "切粉" in text
    assert "MC-3" not in text


@pytest.mark.parametrize("opener", ["このため、", "同社は"])
@pytest.mark.parametrize("compress", [False, True])
def test_a_follow_on_comes_only_with_what_it_follows(opener, compress):
    body = f"青葉電機の倉庫で火災が起きた。{opener}製品の出荷と生産を止めた。出荷の再開は来月になる。生産は別の工場が担う。"
    shown = [lines(body, max_chars=max_chars, compress=compress) for max_chars in range(8, 70, 3)]
    with_it = [found for found in shown if any(line.startswith(opener) for line in found)]
    assert with_it
    assert all(found[0] == "青葉電機の倉庫で火災が起きた。" for found in with_it)


def test_a_connective_goes_when_what_it_follows_is_not_shown():
    assert lines("空は晴れた。しかし、ポンプの故障で送水が止まった。", query="送水", max_sentences=1) == [
        "ポンプの故障で送水が止まった。"
    ]


def test_the_query_picks_the_sentence_and_the_documents():
    minutes = "予算の配分を審議した。予算は前年と同じ配分にする。予算の執行は四月に始める。駐車場の照明が切れている。"
    assert lines(minutes, query="照明", max_sentences=1) == ["駐車場の照明が切れている。"]
    assert "予算" in lines(minutes, max_sentences=1)[0]
    assert lines("東町で断水が起きた。", "橋の塗装を終えた。", query="断水") == ["東町で断水が起きた。"]
    assert len(lines("東町で断水が起きた。", "橋の塗装を終えた。", query="宇宙")) == 2


def test_order_is_by_date_then_position_with_undated_last():
    first, second = dated("雨が降った。川が増水した。", "橋を閉鎖した。")
    assert (
        summarize_topic([Document("x", "猫が眠る。"), second, first]).text
        == "雨が降った。\n川が増水した。\n橋を閉鎖した。\n猫が眠る。"
    )


LONG = "昨日の午後、第二工場の北側にある倉庫で、保全課の担当者が古い空調を新型に交換した。"


@pytest.mark.parametrize("compress", [False, True])
def test_a_sentence_over_budget_is_shortened(compress):
    [line] = lines(LONG, max_chars=36, compress=compress)
    assert "空調を" in line
    assert "交換" in line


def test_nothing_is_shortened_without_need():
    assert lines(LONG, compress=True) == [LONG]


def test_compression_makes_room_for_another_document():
    bodies = (LONG, "給水車は公民館に来る。")
    assert len(lines(*bodies, max_chars=len(LONG) + 5)) == 1
    assert len(lines(*bodies, max_chars=len(LONG) + 5, compress=True)) == 2


def test_subtopics_are_noun_phrases_that_tell_documents_apart():
    summary = summarize_topic(
        dated(
            "台風で河川堤防が決壊した。河川堤防の補修に22台の重機を使う。",
            "台風の後、河川堤防を調べた。河川堤防に亀裂があった。",
            "台風で計画運休が決まった。計画運休は正午に始まる。",
            "台風による計画運休が終わった。計画運休で通勤客が困った。",
        ),
        "台風",
    )
    assert {each.label: each.document_ids for each in summary.subtopics[:2]} == {
        "河川堤防": ("d0", "d1"),
        "計画運休": ("d2", "d3"),
    }
    assert not any(re.search(r"\d|^台風$", each.label) for each in summary.subtopics)


def test_key_sentences_stand_alone_one_for_each_group():
    documents = dated(
        "東町で断水が起きた。このため、東町の学校は断水で休校した。", "お疲れさまです。", "断水は夜に解消した。"
    )[::-1]
    analyses = [analyze(document, tokenizer_for()) for document in documents]
    found = key_sentences(documents, analyses, "断水", [[2], [1], [0], []], max_chars=60)
    assert [each and each.text for each in found] == ["東町で断水が起きた。", None, "断水は夜に解消した。", None]


def test_stored_analyses_are_used_in_place_of_the_text():
    documents = dated("雨が降った。川が増水した。")
    assert (
        summarize_topic(documents, analyses=[analyze(dated("雨が降った。")[0], tokenizer_for())]).text == "雨が降った。"
    )


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"max_chars": 0}, "max_chars"),
        ({"max_chars": "300"}, "max_chars"),
        ({"max_sentences": 0}, "max_sentences"),
        ({"method": "lexrank"}, "default, mrw, kmeans, spectral"),
        ({"method": "mrw", "compress": True}, "default method"),
        ({"lambda_": 1.5}, "lambda_"),
        ({"sigma": float("nan")}, "sigma"),
        ({"k": 0}, "k must"),
        ({"query": ["断水"]}, "query"),
        ({"analyses": []}, "one for each"),
        ({"documents": ["雨が降った。"]}, "Document"),
        ({"documents": Document("a", "雨")}, "Document"),
        ({"documents": [Document("a", "雨"), Document("a", "雪")]}, "id 'a'"),
    ],
)
def test_a_bad_argument_is_named(options, named):
    with pytest.raises(InputError, match=named):
        summarize_topic(**{"documents": dated("雨が降った。"), **options})


def test_every_process_gives_the_same_summary_and_none_loads_scikit_learn(monkeypatch):
    code = (
        "import sys, matome; body = '雨が降った。株価は上昇。猫が眠る。';"
        "print(ascii(matome.summarize_topic([matome.Document('a', body)], max_sentences=2)));"
        "assert 'sklearn' not in sys.modules"
    )
    outputs = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        outputs.add(subprocess.check_output([sys.executable, "-c", code]))
    assert len(outputs) == 1


@given(
    st.lists(sentence_texts | awkward_texts, max_size=4),
    st.none() | awkward_texts,
    st.integers(1, 120),
    st.none() | st.integers(1, 3),
    st.sampled_from([{"compress": True}, {"sigma": 0.001}, {"sigma": 1000}, *({"method": name} for name in METHODS)]),
)
def test_spans_spell_the_text_and_the_budget_holds(bodies, query, max_chars, max_sentences, options):
    documents = dated(*bodies)
    summary = summarize_topic(documents, query, max_chars=max_chars, max_sentences=max_sentences, **options)
    assert summary.sentences or summary.reason
    assert sum(len(each.text) for each in summary.sentences) <= max_chars
    assert len(summary.sentences) <= (max_sentences or max_chars)
    for each in summary.sentences:
        quoted = "".join(bodies[int(each.document_id[1:])][start:end] for start, end in each.spans)
        assert "".join(quoted.split()).removesuffix("。") == "".join(each.text.split()).removesuffix("。")
        assert "\n" not in each.text
        assert each.document_id not in each.also_in
