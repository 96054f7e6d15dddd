import pytest

from summarizer.document import Document
from summarizer.report import summarize_report
from summarizer.report.point import lead_factor, point_factor, tells_of_trouble


@pytest.mark.parametrize(
    ("text", "trouble"),
    [
        ("継手から油が漏れていた。", True),
        ("端末に接続できません。", True),
        ("主軸に損傷はなかった。", False),
        ("異音がした場合は止める。", False),
        ("継手を磨いた。", False),
    ],
)
def test_a_trouble_is_neither_denied_nor_supposed(text, trouble):
    assert tells_of_trouble(text) == trouble


def test_a_verdict_outranks_a_trouble_and_routine_comes_last():
    texts = ["協議の結果、炉を更新する。", "炉が故障した。", "炉は二台ある。", "炉の点検を行った。"]
    factors = [point_factor(text, 1.0) for text in texts]
    assert factors == sorted(set(factors), reverse=True)


@pytest.mark.parametrize(
    ("opening", "later", "leads"),
    [
        ("中央新聞によると、東大橋が開通した。", "橋脚に亀裂がある。", True),
        ("18日、東大橋が開通した。", "橋は長い。", True),
        ("18日、浄水場を訪れた。", "配管が腐食していた。", False),
        ("18日にご注文を承りました。", "橋は長い。", False),
        ("東大橋が開通した。", "橋は長い。", False),
    ],
)
def test_an_opening_leads_only_as_news(opening, later, leads):
    assert (lead_factor(opening, [point_factor(later, 1.0)]) > 1) == leads


def test_a_link_line_does_not_fill_up_a_summary():
    body = "青葉製作所が新型ポンプを発売した。\n新型ポンプは従来品より音が静かで、消費する電力も二割ほど少ない。\n"
    summary = summarize_report(Document("r", body + "青葉製作所 新型ポンプ 公式サイト"), max_chars=70)
    assert summary.text == body.strip()
