import datetime
import random
from dataclasses import replace

import pytest

import matome
from tests.support.incidents import LEAK, NOISE, STOP, pump_reports, reports


def counted(patterns):
    return [(each.label, each.count) for each in patterns]


def events(*texts):
    return reports(*(f"現象：{text}" for text in texts))


def test_patterns_come_largest_first_with_their_causes_actions_and_standouts():
    leak, stop, noise = found = matome.find_patterns(pump_reports())
    assert counted(found) == [("油が漏れた", 15), ("モーターが停止した", 8), ("軸受から異音が発生した", 4)]
    assert counted(leak.causes) == [("パッキンが劣化していた", 9), ("ボルトが緩んでいた", 6)]
    assert counted(leak.actions) == [("パッキンを交換した", 9), ("ボルトを締めた", 6)]
    assert set(leak.causes[0].document_ids) == {f"p{n:02}" for n in range(9)}
    assert (leak.standouts, noise.standouts, noise.causes) == ((("line", "A", 12),), (), ())
    assert sum(each.hits for each in stop.periods if each.first.year == 2025) == 8


def test_every_label_and_quotation_is_in_a_member():
    bodies = {each.id: each.body for each in pump_reports()}
    for pattern in matome.find_patterns(pump_reports()):
        for each in (pattern, *pattern.causes, *pattern.actions):
            sentence = each.sentence
            assert sentence.document_id in each.document_ids
            assert "".join(bodies[sentence.document_id][a:b] for a, b in sentence.spans) == sentence.text
            assert any(each.label in bodies[id_] for id_ in each.document_ids)


def test_the_order_of_the_documents_changes_nothing():
    assert matome.find_patterns(pump_reports()[::-1]) == matome.find_patterns(pump_reports())


@pytest.mark.parametrize(
    ("one", "other", "sizes"),
    [
        ("作業者が足場から墜落した。", "作業者が脚立から転落した。", [5]),
        ("燃料が漏れた。", "燃料漏れが発生した。", [5]),
        ("油が漏れた。", "油漏れが発生した。", [5]),
        ("原動機が停止した。", "エンストした。", [5]),
        ("ベルトが破損した。", "ベルトが壊れた。", [5]),
        ("指を負傷した。", "手に怪我を負った。", [5]),
        ("距離が伸びた。", "距離が長くなった。", [5]),
        ("弁が作動しない。", "バルブが動作しなかった。", [5]),
        ("エアバッグが展開しない。", "サイドエアバッグが展開しない。", [5]),
        ("エアバッグが展開しない。", "エアバッグが展開した。", [3, 2]),
        ("作業者が屋根から墜落した。", "作業者が脚立から落ちた。", [5]),
        ("作業者が屋根から墜落した。", "鉄板が落ちた。", [3, 2]),
        ("作業者が屋根から転落した。", "土砂が崩落した。", [3, 2]),
        ("立木の下敷きとなった。", "鉄板の下敷きになった。", [5]),
        ("ボルトが伸びた。", "ボルトが長い。", [3, 2]),
        ("安定性が損なわれた。", "安定性を損なった。", [5]),
        ("トラックに轢かれた。", "ダンプにひかれた。", [5]),
        ("トラックに轢かれた。", "ロープを引いた。", [3, 2]),
        ("走行できなくなった。", "走行不能となった。", [5]),
        ("ポンプP-204が自動停止した。", "ポンプがトリップした。", [5]),
        ("水が漏れた。", "漏水。", [5]),
        ("箱が詰まった。", "小箱が詰まった。", [5]),
        ("ブレーキが作動した。", "ブレーキが作動しなかった。", [3, 2]),
        ("作業者が転倒した。", "作業者が転倒しそうになった。", [3, 2]),
        ("作業者が転倒した。", "作業者が転落した。", [3, 2]),
        ("警告灯が点灯した。", "警告灯が消灯した。", [3, 2]),
        ("圧力が低下した。", "温度が低下した。", [3, 2]),
    ],
)
def test_what_shares_a_pattern(one, other, sizes):
    assert [each.count for each in matome.find_patterns(events(*[one] * 3, *[other] * 2))] == sizes


def test_the_outcome_that_all_share_is_no_pattern():
    found = matome.find_patterns(
        reports(*["作業者が屋根から墜落して死亡した。"] * 3, *["作業者が機械に挟まれて死亡した。"] * 2)
    )
    assert [(each.count, "死亡" in each.label) for each in found] == [(3, False), (2, False)]


def test_a_label_claims_no_more_than_its_members_do():
    found = matome.find_patterns(events("駐車ブレーキが効かない。", "駐車ブレーキが効かない。", "ブレーキが効かない。"))
    assert counted(found) == [("ブレーキが効かない", 3)]


@pytest.mark.parametrize(
    ("texts", "labels"),
    [
        (["エンジンが始動しない。"] * 3 + ["再び始動しない。"] * 2, [("エンジンが始動しない", 5)]),
        (["ワイパーが作動しない。", "警報が作動しない。", "ポンプが作動しない。"], []),
        (["ドアが脱落した。", "カバーが脱落した。", "ミラーが落下した。"], [("脱落した", 3)]),
        (["ドアが脱落した。"] * 3 + ["カバーが脱落した。", "ミラーが脱落した。"], [("ドアが脱落した", 3)]),
        (["トルエンが漏れた。", "硫酸が漏れた。", "メタノールが漏れた。"], [("漏れた", 3)]),
        (["タイヤが損傷した。", "触媒が損傷した。", "チェーンが破損した。"], []),
        (["鉄板が倒れた。"] * 2 + ["作業者が倒れた。"] * 3, [("鉄板が倒れた", 2)]),
        (["基準に適合しない。"] * 3 + ["規則に適合しない。"], [("基準に適合しない", 4)]),
        (["床に倒れていた。", "庭で倒れているところを発見された。"], [("倒れているところを発見された", 2)]),
        (["走行中にエンストした。", "発進時にエンストした。"], [("エンストした", 2)]),
    ],
)
def test_a_label_says_what_happened(texts, labels):
    assert counted(matome.find_patterns(events(*texts))) == labels


def test_a_cause_is_one_whichever_particle_its_denial_has():
    causes = ["保護帽を着用していなかった。"] * 2 + ["ヘルメットは着用していなかった。", "着用していなかった。"]
    (pattern,) = matome.find_patterns(events(*(f"頭部を強打した。\n原因：{each}" for each in causes)))
    assert counted(pattern.causes) == [("保護帽を着用していなかった", 4)]


@pytest.mark.parametrize(
    ("texts", "query", "label"),
    [
        (["開口部から約３ｍ下の基礎に墜落した。", "開口部から地面に墜落した。"], "墜落", "開口部から墜落した"),
        (["開口部（８５ｃｍ角）から墜落した。", "開口部（１ｍ角）から墜落した。"], "墜落", "開口部から墜落した"),
        (
            ["倒れているところを住人に発見された。", "倒れているところを同僚に発見された。"],
            "",
            "倒れているところを発見された",
        ),
        (
            [f"{gas}酸化炭素中毒により死亡した。" for gas in ("急性一", "一", "二")],
            "中毒",
            "一酸化炭素中毒により死亡した",
        ),
        (["熱中症により死亡した。", "熱中症により入院した。"], "", "熱中症"),
        (["ボルト2本が外れた。", "ボルトが外れた。", "ベルトが外れた。"], "外れる", "ボルトが外れた"),
    ],
)
def test_a_label_has_no_detail_that_is_only_one_members(texts, query, label):
    assert counted(matome.find_patterns(events(*texts), query)) == [(label, 2)]


def test_a_place_that_could_be_anywhere_is_no_pattern():
    falls = events(*["高い箇所から墜落した。"] * 3, *["屋根から墜落した。"] * 2)
    assert counted(matome.find_patterns(falls, "墜落")) == [("屋根から墜落した", 2)]


@pytest.mark.parametrize(
    ("causes", "found"),
    [
        (
            ["保護帽、安全帯は着用していなかった。"] * 2 + ["保護帽を着用していなかった。"],
            [("保護帽を着用していなかった", 3), ("安全帯は着用していなかった", 2)],
        ),
        (["安全帯は着用していたものの、フックを掛けていなかった。"] * 2, [("フックを掛けていなかった", 2)]),
        (["脚立を固定せずに使用していた。"] * 2, [("脚立を固定せず", 2)]),
        (["調査中", "同上", "－"] * 2, []),
    ],
)
def test_what_is_counted_as_a_cause(causes, found):
    (pattern,) = matome.find_patterns(events(*(f"頭部を強打した。\n原因：{each}" for each in causes)))
    assert counted(pattern.causes) == found


def test_the_query_is_no_label():
    falls = events(*["屋根から地面に墜落した。"] * 3, *["はしごから墜落した。"] * 2, "墜落した。", "墜落した。")
    assert counted(matome.find_patterns(falls)) == [("墜落した", 7)]
    roof, ladder = matome.find_patterns(falls, query="墜落")
    assert (roof.label[:4], roof.count, ladder.label, ladder.count) == ("屋根から", 3, "はしごから墜落した", 2)


@pytest.mark.parametrize("query", ["エンスト", "原動機 停止"])
def test_a_search_for_the_event_finds_what_led_to_it(query):
    causes = ["フィルタが詰まっていた。"] * 3 + ["配線が切れていた。"] * 2
    found = matome.find_patterns(events(*(f"エンジンが停止した。\n原因：{each}" for each in causes)), query=query)
    assert counted(found) == [("フィルタが詰まっていた", 3), ("配線が切れていた", 2)]
    assert not any(each.causes for each in found)


def test_a_few_bare_outcomes_make_no_pattern_but_many_do():
    deaths, falls = ["患者が死亡した。"] * 2, ["患者が転倒した。"]
    assert counted(matome.find_patterns(events(*deaths, *falls * 20))) == [("患者が転倒した", 20)]
    assert [each.count for each in matome.find_patterns(events(*deaths, *falls * 3))] == [3, 2]


def test_max_patterns_keeps_the_largest():
    assert counted(matome.find_patterns(pump_reports(), max_patterns=1)) == [("油が漏れた", 15)]


@pytest.mark.parametrize("bodies", [(), ("",), (LEAK,), (LEAK, STOP), ("本日は晴天なり。",) * 3, ("\t\n\x00",) * 3])
def test_nothing_that_recurs_gives_no_pattern(bodies):
    assert matome.find_patterns(reports(*bodies)) == []


def test_tabs_and_line_breaks_in_any_field_keep_the_reports_apart():
    documents = [
        matome.Document(f"a\n\t{n}", "現象：配管から油が\t漏れた。", metadata={"x\t\ny": "1\n\x1f2"}) for n in range(3)
    ]
    (pattern,) = matome.find_patterns(documents)
    assert set(pattern.document_ids) == {each.id for each in documents}


@pytest.mark.parametrize("options", [{"max_patterns": 0}, {"max_patterns": True}, {"query": 1}, {"documents": ["a"]}])
def test_a_bad_argument_is_refused(options):
    with pytest.raises(matome.InputError):
        matome.find_patterns(**{"documents": []} | options)


def monthly(months):
    """For each month, so many leaks, stops and noises."""
    return [
        matome.Document(f"{month}-{kind}-{n}", body, date=datetime.date(2024, month, 1 + n % 28))
        for month, counts in enumerate(months, 1)
        for kind, (body, count) in enumerate(zip((LEAK, STOP, NOISE), counts, strict=True))
        for n in range(count)
    ]


@pytest.mark.parametrize(
    ("months", "rising"),
    [
        ([(5, 10, 10)] * 9 + [(15, 10, 10)] * 3, ["油が漏れた"]),
        ([(5, 10, 10)] * 9 + [(15, 30, 30)] * 3, []),  # the store grows
        ([(5, 10, 10)] * 11 + [(1, 1, 0)], []),  # the last month has only begun
        ([(2, 10, 10)] * 7 + [(25, 10, 10)] + [(0, 10, 10)] * 4, []),  # it is over
    ],
)
def test_what_is_rising(months, rising):
    assert [each.label for each in matome.find_patterns(monthly(months)) if each.rising] == rising


def test_the_summary_of_separate_incidents_has_one_event_for_each_pattern():
    summary = matome.summarize_topic(pump_reports(), "ポンプ")
    assert [(each.label, each.count) for each in summary.sentences] == counted(matome.find_patterns(pump_reports()))
    assert all(each.label in each.text for each in summary.sentences)
    assert matome.Summary.from_json(summary.to_json()) == summary
    first = summary.sentences[:1]
    assert matome.summarize_topic(pump_reports(), max_chars=len(first[0].text) + 3).sentences == first
    assert matome.summarize_topic(pump_reports(), max_sentences=1).sentences == first
    assert not matome.summarize_topic(pump_reports(), method="sentences").follows_patterns


def test_articles_and_one_story_keep_their_sentences():
    assert not matome.summarize_topic([replace(each, kind="article") for each in pump_reports()]).follows_patterns
    hours = random.Random(0).sample(range(1, 12), 6)
    story = reports(*(f"仙台の倉庫で火災が発生した。{hour}時に消防が状況を説明した。" for hour in hours))
    assert matome.find_patterns(story) and not matome.summarize_topic(story).follows_patterns


def test_a_label_keeps_the_words_that_make_it_a_fault():
    bodies = [f"{part}が固着し、制動灯が点灯したままになった。" for part in ("接点", "リレー", "スイッチ", "ペダル")]
    found = matome.find_patterns([matome.Document(str(at), body) for at, body in enumerate(bodies)])
    assert [each.label for each in found] == ["制動灯が点灯したままになった"]


def test_a_load_that_fell_on_someone_is_no_fall_of_a_person():
    falls = ["作業者が足場から墜落した。"] * 5 + ["作業者が脚立から落下した。", "はしごが滑り、作業者が落下した。"]
    loads = ["つり荷が外れて、落下した。", "荷台から落下し、作業者に激突した。"]
    documents = events(*falls, *loads)
    (fell,) = matome.find_patterns(documents, max_patterns=1)
    assert set(fell.document_ids) == {each.id for each in documents[:7]}


@pytest.mark.parametrize(
    ("answer", "actions"), [("意識は戻らなかった", 0), ("当該ロットは出荷せず", 1), ("シムを挟んだ", 1)]
)
def test_only_what_someone_did_is_an_action(answer, actions):
    (leak,) = matome.find_patterns(reports(*[f"現象：ポンプから油が漏れた。\n処置：{answer}。"] * 3))
    assert len(leak.actions) == actions


def test_the_hits_for_an_event_are_told_apart_by_the_mishap_that_led_to_it():
    risk = "配管の{}が不適切なため、{}、最悪の場合、火災に至るおそれがある。"
    steps = ["燃料が漏れ"] * 3 + ["配線が短絡し"] * 2
    found = matome.find_patterns(reports(*(risk.format("形状", each) for each in steps)), query="火災")
    assert [(each.count, word in each.label) for each, word in zip(found, ("漏れ", "短絡"), strict=True)] == [
        (3, True),
        (2, True),
    ]


@pytest.mark.parametrize(
    ("query", "texts", "label"),
    [
        (
            "墜落",
            ["屋根から墜落した。", "屋根から墜落した。", "屋根の上から墜落した。", "屋根端部から墜落した。"],
            "屋根から墜落した",
        ),
        ("挟まれ", ["頭部を挟まれた。", "頭部を挟まれた。", "頭部を挟まれた。", "頭部が挟まれた。"], "頭部を挟まれた"),
    ],
)
def test_one_place_in_several_wordings_is_one_pattern(query, texts, label):
    assert counted(matome.find_patterns(events(*texts), query=query)) == [(label, 4)]


def test_the_few_who_are_only_said_to_have_died_make_no_pattern_among_the_hits_for_an_illness():
    texts = ["作業中に熱中症を発症した。"] * 6 + ["男性が熱中症により死亡した。"] * 2
    assert not any("死亡" in each.label for each in matome.find_patterns(events(*texts), query="熱中症"))


@pytest.mark.parametrize(
    "step", ["燃料が漏れたわけではないが", "漏電、短絡はなく", "燃料が漏れると思い", "燃料が漏れるのを防ごうとして"]
)
def test_a_mishap_that_did_not_take_place_led_to_nothing(step):
    found = matome.find_patterns(
        reports(*(f"{place}で、{step}、火災が発生した。" for place in ("倉庫", "工場", "車庫"))), query="火災"
    )
    assert not [each.label for each in found if "漏" in each.label]


def test_a_leak_of_water_does_not_name_all_leaks():
    found = matome.find_patterns(
        events("冷媒が漏れ、", "血液が漏れ、", "ガスが漏れ、", "薬液が漏れ、", "漏水している。")
    )
    assert found and not any("漏水" in each.label for each in found if each.count > 1)
