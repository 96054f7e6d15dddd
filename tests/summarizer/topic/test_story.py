import datetime

import pytest

from summarizer.document import Document
from summarizer.topic import summarize_topic

FIRST = "3日未明、仙台市の旅館で火災が発生し、宿泊客3人が死亡した。旅館は木造の3階建てだった。"
SECOND = "仙台市の旅館の火災で、警察は4日、現場検証を始めた。旅館の火災では宿泊客5人が死亡した。"
LATEST = "仙台市の旅館の火災で、消防は6日、厨房が火元だと発表した。旅館の火災では宿泊客8人が死亡した。"


def told(*bodies, query="火災", **options):
    documents = [
        Document(str(n), body, date=datetime.date(2025, 2, 3 + n), kind="article") for n, body in enumerate(bodies)
    ]
    return [each.text for each in summarize_topic(documents, query, **options).sentences]


def test_one_story_opens_with_its_event_and_its_latest_toll_and_then_goes_by_date():
    event, toll, *others = told(FIRST, SECOND, LATEST)
    assert (event, toll) == (FIRST.split("。")[0] + "。", "旅館の火災では宿泊客8人が死亡した。")
    assert others == sorted(others, key=(FIRST + SECOND + LATEST).index) and "5人" not in "".join(others)
    assert told(FIRST, SECOND, LATEST, max_sentences=1) == [event]


def test_another_fire_gives_no_toll_to_this_one():
    other = "長崎市の造船所で6日、溶接の火花から火災が起きた。造船所では溶接工2人が死亡した。"
    assert (
        told(FIRST, "仙台市の旅館の火災で、警察は4日、現場検証を始めた。", other)[1]
        != "造船所では溶接工2人が死亡した。"
    )


RECALL = (
    "札幌市の菓子店は3日、期限の切れたプリンを売っていたと発表した。菓子店はプリンの販売をやめた。",
    "札幌市の菓子店がプリンの期限を偽っていた問題で、市は4日、菓子店を調べた。調べは夕方まで続いた。",
    "プリンの期限を偽っていた札幌市の菓子店は5日、廃業すると発表した。",
)
SIDE = "那覇港で6日、貨物船が岸壁に衝突した。貨物船は船首が壊れた。岸壁も約10メートルが崩れた。"


def test_a_story_without_a_toll_opens_with_its_first_report_and_its_latest():
    assert told(*RECALL, query=None, max_chars=70) == [RECALL[0].split("。")[0] + "。", RECALL[2]]


def test_a_detail_stays_under_its_own_report():
    found = told(*RECALL, query=None)
    assert found.index("菓子店はプリンの販売をやめた。") == 1 and found[2] == RECALL[2]


def test_a_side_story_has_one_sentence_and_is_not_the_latest_state():
    found = told(*RECALL, SIDE, query=None, max_chars=1000)
    assert [each for each in found if each in SIDE] == found[-1:] == ["那覇港で6日、貨物船が岸壁に衝突した。"]


@pytest.mark.parametrize("max_chars", range(30, 130, 7))
def test_a_latest_report_that_only_repeats_the_first_does_not_break_the_budget(max_chars):
    found = told(RECALL[0], RECALL[1], RECALL[0], query=None, max_chars=max_chars)
    assert len(set(found)) == len(found) and 0 < len("".join(found)) <= max_chars


def test_the_same_toll_is_not_given_twice():
    assert "".join(told(FIRST, SECOND, LATEST + "警察は、8人が死亡したと確認している。")).count("8人") == 1


@pytest.mark.parametrize("pointer", ["以下は選挙の当選者の一覧である。", "選挙の当選者は下表のとおり。"])
def test_a_pointer_to_a_table_does_not_stand_for_its_report(pointer):
    assert told(f"{pointer}選挙では新人が当選した。", query=None, max_sentences=1) == ["選挙では新人が当選した。"]
