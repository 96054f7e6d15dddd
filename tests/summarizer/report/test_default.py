import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.pruning import prunable
from summarizer.report import METHODS, reasons, summarize_report


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


WORKPLACE = rows(Path(__file__).with_name("workplace_texts.jsonl"))
BODIES = [row["body"] for row in WORKPLACE + rows(Path(__file__).parents[1] / "pruning" / "cases.jsonl")]


def summarize(body, max_chars=60, title="", **options):
    """Checks what every summary promises."""
    summary = summarize_report(Document("r", body, title), max_chars=max_chars, **options)
    assert sum(len(sentence.text) for sentence in summary.sentences) <= max_chars
    assert summary.sentences or summary.reason
    ends = [offset for sentence in summary.sentences for span in sentence.spans for offset in span]
    assert ends == sorted(ends)
    for sentence in summary.sentences:
        quoted = "".join(body[start:end] for start, end in sentence.spans)
        assert re.sub(r"\s", "", quoted).removesuffix("。") == re.sub(r"\s", "", sentence.text).removesuffix("。")
        assert sentence.text.strip()
        assert "\n" not in sentence.text
    return summary


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("北倉庫の空調を交換した。", "北倉庫の空調を交換した。"),
        ("橋を点検した。亀裂は見つからなかった。", "橋を点検した。\n亀裂は見つからなかった。"),
        ("停電が起きた。二百戸に影響した。夕方に復旧した。", "停電が起きた。\n二百戸に影響した。\n夕方に復旧した。"),
        ("雨が降った。株価は上昇。猫が眠る。", "雨が降った。\n株価は上昇。\n猫が眠る。"),
        ("型式 AB 12 を交換した。", "型式 AB 12 を交換した。"),
        ("配管の腐食が進んでいたた\nめ、全面的に交換した。", "配管の腐食が進んでいたため、全面的に交換した。"),
        (
            "お疲れさまです。生産技術課の担当です。\n弁を交換した。\n\n関連リンク\n・弁の図面\n・弁の交換手順",
            "弁を交換した。",
        ),
        ("点検を続けた。" * 2400, "点検を続けた。"),
    ],
    ids=lambda text: text[:12],
)
def test_what_fits_is_shown_as_written(body, text):
    summary = summarize(body, 100)
    assert (summary.text, summary.reason) == (text, None)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("", reasons.NO_TEXT),
        ("　\n", reasons.NO_TEXT),
        ("。。。", reasons.NO_TEXT),
        ("お疲れさまです。よろしくお願いします。", reasons.ONLY_BOILERPLATE),
        ("保護眼鏡を着用せずに、研削盤を使用してはならない。", reasons.NOTHING_FITS),
        ("点検" * 10_000, reasons.NOTHING_FITS),
        ("a" * 200_000, reasons.NOTHING_FITS),
    ],
    ids=lambda text: text[:12],
)
@pytest.mark.filterwarnings("error")
def test_an_empty_summary_says_why(body, reason):
    summary = summarize(body, 20)
    assert (summary.text, summary.reason) == ("", reason)


def test_the_central_sentence_beats_an_idle_opening():
    body = "本日は晴天だ。ポンプが故障した。ポンプの故障で送水が止まった。送水は翌朝に再開した。"
    assert summarize(body, 16).text in ("ポンプが故障した。", "ポンプの故障で送水が止まった。")
    assert summarize(body, 25).text == "ポンプの故障で送水が止まった。"  # the other would add no word


@pytest.mark.parametrize("max_chars", [12, 20, 30, 40, 60])
def test_a_report_of_list_lines_gives_its_trouble_or_cause(max_chars):
    text = summarize(
        "・機械：MC-3\n・現象：仕上げ面にびびり\n・原因：切粉噛み込み\n・対策：クーラント増量→解消", max_chars
    ).text
    assert "びびり" in text or "切粉噛み込み" in text
    assert "MC-3" not in text


def test_a_report_of_nothing_but_its_particulars_gives_those():
    assert summarize("機械：MC-3\n担当：保全係").text == "機械：MC-3\n担当：保全係"


@pytest.mark.parametrize("body", ["主軸振れNG→ベアリング交換→OK", "送り0.1mm/revで面粗度Ra1.6を確保。"])
def test_shorthand_is_whole_or_absent(body):
    assert {summarize(body, budget).text for budget in range(1, 30)} == {"", body}


@pytest.mark.parametrize(
    ("first", "second", "leaning", "referent"),
    [
        ("青葉製作所が新しい工場を建てた。", "同社は工場の生産を来年から二倍に増やす。", "同社", "青葉製作所"),
        ("大雨で工場の地下が浸水した。", "このため、工場は地下の設備の運転を止めた。", "このため", "浸水"),
        ("冷却水が止まることがある。", "その場合は、冷却水の弁を閉めて主軸を停止する。", "停止する", "止まること"),
    ],
)
def test_a_leaning_sentence_is_avoided_or_shown_with_its_referent(first, second, leaning, referent):
    texts = {summarize(first + second, budget).text for budget in range(8, 50)}
    assert any(leaning in text for text in texts)
    assert all(referent in text for text in texts if leaning in text)


@pytest.mark.parametrize("row", WORKPLACE, ids=[row["id"] for row in WORKPLACE])
def test_finds_the_point_of_a_workplace_text(row):
    text = summarize(row["body"], title=row["title"]).text
    assert row["point"] in text
    assert not re.search("お疲れ|お世話|ありがとう|よろしく|各位|株式会社|取扱説明書|緩められませんか", text)


def test_the_title_tips_the_choice():
    body = "給水ポンプの軸受を交換した。排気ファンのベルトを交換した。"
    assert "ポンプ" in summarize(body, 16, title="給水ポンプの軸受").text
    assert "ファン" in summarize(body, 16, title="排気ファンのベルト").text


def test_no_report_of_the_demo_is_left_empty():
    reports = [row for row in rows(files("matome") / "sample" / "documents.jsonl") if row["kind"] == "report"]
    assert reports
    assert all(summarize(row["body"], title=row["title"]).text for row in reports)


def test_a_huge_document_is_barely_parsed(monkeypatch):
    parsed, read_phrases = [], prunable.read_phrases
    monkeypatch.setattr(prunable, "read_phrases", lambda *given: parsed.append(1) or read_phrases(*given))
    summary = summarize("".join(f"第{i}工区で{j}回目の点検を行った。" for i in range(200) for j in range(25)))
    assert summary.sentences
    assert all(re.fullmatch(r"第\d+工区で\d+回目の点検を行った。", sentence.text) for sentence in summary.sentences)
    assert len(parsed) < 20


def test_the_end_of_a_huge_document_is_read():
    assert summarize("よろしくお願いします。\n" * 50_000 + "継手が腐食していた。").text == "継手が腐食していた。"


def test_a_large_budget_is_filled_from_many_sentences():
    body = "".join(row["body"] + "\n" for row in WORKPLACE)
    assert len(summarize(body, 600).text.replace("\n", "")) > 500


def test_threads_get_the_same_summaries():
    bodies = [row["body"] for row in WORKPLACE] * 3
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(summarize, bodies)) == list(map(summarize, bodies))


ODD = st.sampled_from(
    [
        *"、。「」（）()・：→ 　\n\r\t\x00\ud800\u200b㈱ﾞ①-1aはがをのとでに",
        "によると、",
        "（UTC+9）",
        "18日",
        "し、",
        "ことが分かった。",
    ]
)


@st.composite
def damaged_texts(draw):
    text = draw(st.sampled_from(BODIES))
    for _ in range(draw(st.integers(0, 5))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(ODD) + text[at + draw(st.integers(0, 3)) :]
    return text


@settings(max_examples=300)
@given(damaged_texts() | st.lists(ODD).map("".join) | st.text(), st.integers(1, 90))
def test_any_text_gives_a_traceable_summary_within_the_budget_every_time(body, max_chars):
    assert summarize(body, max_chars) == summarize(body, max_chars)


@pytest.mark.parametrize("method", METHODS)
def test_each_method_is_reached_by_its_name(method):
    summary = summarize(WORKPLACE[0]["body"], method=method)
    assert summary.method == method
    assert summary.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_chars": 0}, "at least 1"),
        ({"max_chars": "60"}, "whole number"),
        ({"method": "best"}, "default, lead"),
        ({"models": object()}, "takes no models"),
    ],
)
def test_refuses_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        summarize_report(Document("r", "弁を交換した。"), **options)


def test_refuses_bare_text():
    with pytest.raises(InputError, match="must be a Document"):
        summarize_report("弁を交換した。")


def test_the_default_loads_neither_scikit_learn_nor_scipy():
    program = (
        "import sys; from summarizer.document import Document; from summarizer.report import summarize_report;"
        "assert summarize_report(Document('r', '18日、倉庫で火災が起きた。'), max_chars=12).text;"
        "assert not {'sklearn', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
