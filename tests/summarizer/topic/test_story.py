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


def dated(bodies, query, **options):
    documents = [
        Document(str(n), body, date=day and datetime.date.fromisoformat(day), kind="article")
        for n, (day, body) in enumerate(bodies.items())
    ]
    return summarize_topic(documents, query, **options).sentences


SEASONS = {
    "2021-05-03": "札幌市のチーム、北斗クラブは3日、リーグ戦で初優勝した。",
    "2022-06-04": "札幌市の北斗クラブは4日、リーグ戦の最終戦に敗れ、連覇を逃した。",
    "2024-05-05": "札幌市の北斗クラブは5日、リーグ戦からの撤退を決め、監督も退任すると発表した。",
}


def test_reports_that_lie_seasons_apart_come_in_order():
    assert [each.text for each in dated(SEASONS, "北斗")] == [*SEASONS.values()]


def test_a_report_on_someone_else_does_not_open_the_story():
    other = {"2020-05-02": "札幌市の南風クラブは2日、リーグ戦で優勝した。北斗クラブは2位だった。"}
    assert "北斗" in dated(other | SEASONS, "北斗", max_sentences=2)[0].text


def test_the_whole_toll_comes_before_that_of_one_floor():
    latest = (
        LATEST
        + "このうち旅館の3階の火災では宿泊客2人が死亡した。旅館の火災で3階の宿泊客2人が死亡した経緯を調べている。"
    )
    assert "8人" in told(FIRST, SECOND, latest)[1]


def test_one_undated_report_does_not_undo_a_story():
    bodies = {"2025-02-03": FIRST, "2025-02-04": SECOND, "2025-02-06": LATEST}
    bodies |= {
        "2025-02-05": "仙台市の旅館の火災で、市は5日、ほかの旅館の点検を始めた。",
        None: "仙台市の旅館の火災で、県は見舞金を出す。",
    }
    found = [each.text for each in dated(bodies, "火災")]
    assert "8人" in found[1] and "5人" not in "".join(found)


def test_a_bare_count_comes_with_its_place():
    body = "台風は7日、北海道に上陸した。気象台は引き続き警戒を呼びかけている。岩国市では土砂が民家を押しつぶした。2人が死亡、1人が行方不明。"
    for max_chars in range(30, 80, 5):
        found = "".join(told(body, "台風は8日、海上で温帯低気圧に変わった。", query="台風 死亡", max_chars=max_chars))
        assert "2人が死亡" not in found or "岩国市" in found


def test_a_shortened_sentence_keeps_a_name_that_tells_its_case_from_the_last():
    bodies = (
        "奈良市で起きた横領事件で、奈良地方裁判所は3日、会社の資金を流用した元役員に有罪判決を言い渡した。",
        "大阪市で起きた詐欺事件で一審の判決を受けていた元店長が、4日付で自ら控訴を取り下げ、有罪が確定した。",
    )
    summaries = [told(*bodies, query="有罪", max_chars=max_chars, compress=True) for max_chars in range(40, 100, 5)]
    both = [found for found in summaries if len(found) > 1]
    assert both and all("奈良" in each or "大阪" in each for found in both for each in found), both


FOLLOW_UPS = (
    "3日、若松工場の集じん機で火災が発生し、製品48箱が焼けた。出火原因は静電気とみられる。",
    "若松工場の集じん機の火災について訂正する。焼けた製品は、正しくは480箱である。",
    "若松工場の集じん機の火災は、研削火花がアルミ粉に着火したことが原因と判明した。火花捕集器を設置した。",
)


def test_a_corrected_count_comes_second_and_a_first_guess_gives_way_to_the_cause():
    found = told(*FOLLOW_UPS, max_chars=1000)
    assert "480箱" in found[1] and "研削火花" in "".join(found) and "静電気" not in "".join(found)


@pytest.mark.parametrize("max_chars", range(40, 160, 15))
def test_a_cause_is_not_shown_under_another_reports_trouble(max_chars):
    bodies = (
        "ポンプの軸封から水が漏れた。パッキンを交換した。",
        "調節弁の開度が指令値に追従せず、上下に振れ続けて流量が安定しない不具合が発生した。パッキンの締めすぎが原因である。",
        "洗浄機のモーターが過電流で停止した。端子箱のパッキンが劣化して水が入ったためである。",
    )
    summary = summarize_topic(
        [Document(str(n), each) for n, each in enumerate(bodies)], "パッキン", max_chars=max_chars
    )
    if len(cited := {each.document_id for each in summary.sentences}) > 1:
        assert all(bodies[int(n)].split("。")[0] in summary.text for n in cited)


BLAST = "1日、青森市の工場で爆発があり、3人が死亡した。"


@pytest.mark.parametrize(
    ("later", "toll"),
    [
        (["死者は18人になった。", "新たに2人の死亡が確認され、死者は20人になった。"], "20人"),
        (["市は死者を4人に訂正した。", "死者は9人になった。"], "9人"),
        (["死者は7人になった。", "警察は死亡した1人の年齢を訂正した。"], "7人"),
    ],
)
def test_the_last_true_toll_is_told(later, toll):
    assert toll in "".join(told(BLAST, *(f"青森市の工場の爆発で、{each}" for each in later), query="爆発"))


@pytest.mark.parametrize(
    "later",
    [
        "20日、若松工場のポンプで軸が折れた。原因はボルトの締め忘れである。",
        "若松工場のポンプは復旧した。部品の入荷が遅れたため、復旧に3日かかった。",
    ],
)
def test_a_presumed_cause_stays_unless_a_follow_up_names_another(later):
    first = "1日、若松工場のポンプで油漏れが発生した。原因はパッキンの劣化と推定される。"
    assert "パッキンの劣化" in "".join(told(first, later, query="ポンプ"))


def test_a_first_sentence_may_open_with_a_count():
    fire = "2人が死亡する火災が9日、千葉市の住宅であった。"
    assert fire in told("1日、銚子沖で漁船が転覆した。", f"{fire}警察が原因を調べている。", query=None, max_chars=45)
