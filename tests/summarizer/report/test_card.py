import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.report import report_card, summaries_and_cards, summarize_report
from summarizer.report.card import MOST_CHARS

WRITTEN = Path(__file__).parents[3] / "training" / "written"
BODIES = [
    json.loads(line)["body"]
    for path in sorted(WRITTEN.glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()[::10]
]


def card(body):
    """Checks what every card promises."""
    lines = report_card(Document("r", body)).lines()
    for line in filter(None, lines.values()):
        quoted = "".join(body[start:end] for start, end in line.spans)
        assert re.sub(r"\s", "", quoted).removesuffix("。") == re.sub(r"\s", "", line.text).removesuffix("。")
        ends = [offset for span in line.spans for offset in span]
        assert ends == sorted(ends)
        assert 0 < len(line.text) <= MOST_CHARS
        assert "\n" not in line.text
    return {name: line and line.text for name, line in lines.items()}


def test_finds_the_four_parts_of_unlabelled_prose():
    assert card(
        "朝の巡回で異音に気づいた。確認したところ、送風機の軸受が焼き付いていた。給脂が半年間行われていなかったことが原因と考えられる。"
        "軸受を予備品と交換し、運転を再開した。今後は給脂を月例点検の項目に加える。"
    ) == {
        "event": "送風機の軸受が焼き付いていた。",
        "cause": "給脂が半年間行われていなかったことが原因と考えられる。",
        "action": "軸受を予備品と交換し、運転を再開した。",
        "prevention": "今後は給脂を月例点検の項目に加える。",
    }


@pytest.mark.parametrize(
    "body",
    [
        "現象：色が違う\n原因：配合表が古い\n処置：塗り直し\n対策：配合表の一元化",
        "【対策】配合表の一元化\n【処置】塗り直し\n【原因】配合表が古い\n【現象】色が違う",
        "■不具合内容\n色が違う\n■原因\n配合表が古い\n■応急処置\n塗り直し\n■再発防止策\n配合表の一元化",
        "・機械：MC-3\n・症状：色が違う\n・要因：配合表が古い\n・対応：塗り直し\n・恒久対策：配合表の一元化",
    ],
    ids=["fields", "brackets, backwards", "headings", "list"],
)
def test_the_writers_labels_decide(body):
    assert list(card(body).values()) == ["色が違う", "配合表が古い", "塗り直し", "配合表の一元化"]


@pytest.mark.parametrize(
    ("field", "role", "line"),
    [
        ("推定原因：軸受の摩耗", "cause", "推定原因：軸受の摩耗"),
        ("■推定原因\n軸受の摩耗", "cause", "推定原因 軸受の摩耗"),
        ("推定原因：軸受の摩耗\n真因：端子の緩み", "cause", "端子の緩み"),
        ("推定原因：軸受の摩耗\n真因：調査中", "cause", "推定原因：軸受の摩耗"),
        ("なぜ？→端子が緩んでいた", "cause", "端子が緩んでいた"),
        ("なぜ1：端子が緩んでいた", "cause", "端子が緩んでいた"),
        ("処置（予定）：軸受交換", "action", "処置（予定）：軸受交換"),
        ("被害：なし", "event", "ポンプ停止 被害：なし"),
    ],
)
def test_a_line_claims_no_more_than_it_did_under_its_label(field, role, line):
    assert card(f"現象：ポンプ停止\n{field}")[role] == line


def test_a_label_outweighs_the_wording():
    assert card("現象：塗り直した。\n原因：配管が破裂して床が水浸しになった。")["event"] == "塗り直した。"


@pytest.mark.parametrize("hedge", ["ものと推定される", "と考えられる", "可能性がある", "らしい"])
def test_a_cause_keeps_its_hedge(hedge):
    body = (
        f"制御盤から出火した。端子の締め付けが不足していたため、接触抵抗が増えて発熱し、周囲のほこりに着火した{hedge}。"
    )
    lines = card(body)
    assert "締め付けが不足" in lines["cause"]
    assert lines["cause"].endswith(hedge + "。")


def test_a_part_that_the_report_lacks_is_none():
    assert card("走行中にエンジンが停止した。") == {
        "event": "走行中にエンジンが停止した。",
        "cause": None,
        "action": None,
        "prevention": None,
    }


@pytest.mark.parametrize(
    "body",
    ["", "。。。", "お疲れさまです。", "定例会議を開いた。協議の結果、来期から食堂の営業時間を延ばすことに決めた。"],
)
def test_a_text_with_no_trouble_has_no_event(body):
    assert card(body)["event"] is None


def test_a_cause_that_is_taken_back_is_not_quoted_alone():
    cause = card("警報が鳴り続けた。原因はセンサーの故障と考えられた。しかし実際は配線が切れていた。")["cause"]
    assert "配線が切れて" in cause


def test_reports_that_are_read_together_get_what_each_gets_alone():
    documents = [
        Document("r", body) for body in ("", "拝啓", *BODIES[::5], "配管が割れ、水が漏れた。" * 200, BODIES[1])
    ]
    assert summaries_and_cards(documents) == [(summarize_report(each), report_card(each)) for each in documents]


def test_the_last_reading_serves_no_other_title_id_or_dictionary():
    body = "倉庫の照明が切れたので、蛍光灯を交換した。食堂の蛇口から水が漏れたので、パッキンを交換した。"
    for document, terms in (
        (Document("a", body, "倉庫の照明と蛍光灯"), ()),
        (Document("a", body, "食堂の蛇口とパッキン"), ()),
        (Document("b", body, "食堂の蛇口とパッキン"), ()),
        (Document("b", body, "食堂の蛇口とパッキン"), ("漏れたので",)),
    ):
        alone = summarize_report(document, max_chars=25, dictionary=terms), report_card(document, dictionary=terms)
        assert [alone] == summaries_and_cards([document], max_chars=25, dictionary=terms)


@settings(max_examples=200)
@given(
    st.sampled_from(BODIES),
    st.integers(0, 200),
    st.integers(0, 3),
    st.sampled_from([*"、。「」（）：→ \n\x00㈱ﾞ", "し、"]),
)
def test_any_text_gives_a_traceable_card(body, at, cut, odd):
    assert card(body[:at] + odd + body[at + cut :]).keys() == {"event", "cause", "action", "prevention"}


def test_refuses_bare_text():
    with pytest.raises(InputError, match="must be a Document"):
        report_card("弁を交換した。")


@pytest.mark.parametrize(
    "body",
    [
        "市場の荷さばき場で、台車に魚箱を積んで運んでいたところ、台車ごと段差から転落し、腰を打った。",
        "厨房で寸胴の湯を流しへ移していた。湯が長靴の中に入り、左足に火傷を負った。すぐ流水で冷やした。",
    ],
)
def test_no_cause_is_made_up_where_the_report_gives_none(body):
    assert report_card(Document("r", body)).cause is None


@pytest.mark.parametrize(
    ("sentence", "tells"),
    [
        ("原因は光電センサーの汚れ。", True),
        ("原因はボルトの緩みである。", True),
        ("主な要因は給油不足でした。", True),
        ("原因は調査中。", False),
        ("原因は不明である。", False),
        ("原因は特定できなかった。", False),
        ("原因はメーカーで調べている。", False),
    ],
)
def test_a_sentence_that_names_the_cause_is_quoted_unless_it_leaves_it_open(sentence, tells):
    cause = report_card(Document("r", f"始業から10分でコンベヤが停止した。{sentence}センサーを清掃した。")).cause
    assert (cause and cause.text) == (sentence if tells else None)


def test_a_bare_hedge_is_no_line():
    lines = card("作業者は配電盤の裏で作業を行っていたところ感電した。（推定）")
    assert lines["event"].endswith("（推定）")
    assert "（推定）" not in lines.values()


def test_an_event_that_fits_keeps_its_scene():
    body = "納屋の解体作業に従事していたところ、倒壊した屋根の下敷きになった。"
    assert card(body)["event"] == body


def test_a_line_does_not_open_by_pointing_back():
    body = "配線の固定が不十分なため、被覆が摩耗することがある。そのため、短絡して火災に至るおそれがある。"
    assert report_card(Document("r", body)).event.text == "短絡して火災に至るおそれがある。"


@pytest.mark.parametrize(
    "scene",
    ["作業者は倉庫で部品の仕分けを行っていた。", "台車には段ボール箱が積まれていた。", "同僚は隣の棟で作業していた。"],
)
def test_the_scene_is_no_cause_wherever_it_stands(scene):
    event = "作業者が階段から転落し、足首を骨折した。"
    assert [report_card(Document("r", body)).cause for body in (scene + event, event + scene)] == [None, None]


@pytest.mark.parametrize(
    ("body", "role", "line"),
    [
        ("| 現象 | 主軸から異音がした |\n| 原因 | 軸受の摩耗 |", "cause", "軸受の摩耗"),
        ("・ワイヤの断線が多発した\n→給電子を交換した", "action", "給電子を交換した"),
        ("配管からガスが漏れた。直ちに元弁を閉止した。\n報道対応：なし", "action", "直ちに元弁を閉止した。"),
    ],
)
def test_a_line_has_none_of_the_layout_around_it(body, role, line):
    assert card(body)[role] == line
