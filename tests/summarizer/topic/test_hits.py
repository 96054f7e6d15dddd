import pytest

from summarizer.analysis import analyze
from summarizer.document import Document
from summarizer.text.tokens import tokenizer_for
from summarizer.topic import on_topic

FESTIVAL = "夏祭りが開かれた。屋台が並んだ。花火が上がった。{}。踊りの輪ができた。来場者は昨年より多かった。"


def kept(query, *bodies, scores=None, titles=(), dictionary=()):
    documents = [Document(str(at), body, dict(enumerate(titles)).get(at, "")) for at, body in enumerate(bodies)]
    analyses = [analyze(document, tokenizer_for(dictionary)) for document in documents]
    return on_topic(documents, analyses, query, scores or [1.0] * len(bodies), dictionary=dictionary)


@pytest.mark.parametrize("scale", [1e-6, 1.0, 20.0, 0.0], ids=["sqlite-common-term", "unit", "elasticsearch", "zero"])
def test_a_passing_mention_stays_out_whatever_the_scale_of_the_scores(scale):
    bodies = ["東町で断水が起きた。断水は夜まで続く。", FESTIVAL.format("断水の話も出た"), "西町の断水が解消した。"]
    assert kept("断水", *bodies, scores=[scale, 0.8 * scale, 0.7 * scale]) == [0, 2]


def test_a_broad_query_keeps_its_different_stories():
    assert kept("地震", "北部で地震があった。津波はない。", "地震保険の料率が上がる。", "学校で地震の訓練をした。") == [
        0,
        1,
        2,
    ]


def test_a_hit_with_part_of_the_query_stays_out():
    assert kept("耐震補強", "耐震補強を終えた。", "打線を補強した。") == [0]
    assert kept("工具が折れた原因は？", "工具が折れた。", "渋滞の原因を調べた。") == [0]


def test_a_hit_with_the_terms_far_apart_stays_out():
    assert kept(
        "耐震補強", "校舎の耐震補強を終えた。", "球団は打線を補強した。開幕は来月だ。本拠地の球場は耐震基準を満たす。"
    ) == [0]


def test_a_title_or_a_trouble_field_makes_one_mention_enough():
    report = "機械：MC-3\n材質：鋼\n現象：断水で停止\n原因：元栓\n対策：開栓\n結果：良好"
    assert kept(
        "断水", "断水が起きた。", report, FESTIVAL.format("水は足りた"), titles=["", "", "断水の中の夏祭り"]
    ) == [0, 1, 2]


def test_one_mention_is_enough_in_the_same_story():
    story = "水道管が破裂した。道路が冠水した。給水車が公民館に来た。{}。水道局が水道管を交換する。"
    assert kept("断水", "断水が続く。" + story.format("断水は東町だ"), story.format("断水も起きた")) == [0, 1]


def test_a_very_weak_hit_stays_out():
    assert kept("断水", "断水が起きた。", "断水が続く。", scores=[9.0, 1.0]) == [0]


def test_where_all_are_passing_mentions_all_are_kept():
    assert kept("断水", FESTIVAL.format("断水の話も出た"), FESTIVAL.format("断水はなかった")) == [0, 1]


def test_a_part_of_a_code_or_of_a_users_term_counts():
    assert kept("KX-240", "KX-240を回収する。", "KX-240Bを回収する。") == [0, 1]
    assert kept("主軸", "主軸が止まった。", "主軸ベアリングを替えた。", dictionary=("主軸ベアリング",)) == [0, 1]


def test_a_number_counts_in_kanji_and_in_figures():
    assert kept("200世帯", "200世帯が断水した。", "二百世帯が停電した。", "五十世帯が避難した。") == [0, 1]


def test_no_hits_and_no_terms():
    assert kept("断水") == []
    assert kept("の", "雨が降る。", "") == [0, 1]
    assert kept("断水", "", "", titles=["断水", "断水"]) == [0, 1]
