"""However a form or a report sets off its parts, each is found, and shown without its label."""

import pytest

from tests.support.reports import read

PARTS = {
    "event": "ポンプが停止した。",
    "cause": "軸受が摩耗していた。",
    "action": "軸受を交換した。",
    "prevention": "毎月給脂する。",
}
NAMES = ("現象", "原因", "処置", "再発防止")


def laid_out(layout, names=NAMES):
    parts = enumerate(zip(names, PARTS.values(), strict=True), 1)
    return "\n".join(layout.format(n=n, name=name, text=text) for n, (name, text) in parts)


@pytest.mark.parametrize(
    "layout",
    [
        "{name}\t{text}",
        "{name} {text}",
        "{n} {name}　{text}",
        "| {name} | {text} |",
        "D{n}（{name}）{text}",
        "D{n}：{name}\t{text}",
        "第{n}章　{name}\n{text}",
        "━━━━━━━━\n▼ {name}\n━━━━━━━━\n{text}",
        "{n}．{name}\n{text}\n\n- {n} -\n",
    ],
)
def test_the_parts_are_found_in_any_layout(layout):
    summary, card = read(laid_out(layout))
    assert card == PARTS
    assert PARTS["event"] in summary


@pytest.mark.parametrize("layout", ["{name}　　　{text}", "{name}：{text}", "{n}　{name}\n{text}"])
def test_a_label_may_be_letter_spaced(layout):
    assert read(laid_out(layout, ("症　　状", "原　　因", "処　　置", "対　　策")))[1] == PARTS


@pytest.mark.parametrize(
    "body", ["設備故障　2件\nクレーム対応　1件", "ポンプから油が漏れた。\n原因 不明のまま運転を続けた。"]
)
def test_words_before_a_space_are_not_always_a_label(body):
    assert read(body)[0] == body


def test_a_label_that_must_stay_keeps_its_space():
    cause = "夜間に気温が氷点下まで下がった際に、屋外に設置されている配管の中の水が凍結して継手が割れた。"
    summary, card = read(f"現象　配管から水が漏れた。\n推定原因　{cause}", 50)
    assert all("推定原因　" in text for text in (summary, card["cause"]))


def test_numbered_chapters_are_no_list_of_separate_troubles():
    card = read(
        "1．事象\n復水器の真空度が低下し、出力を下げた。\n2．点検結果\n除じん機が停止していた。軸が摩耗していたためである。\n"
        "3．原因\n防止網が破れていたため、クラゲが流れ込み、ピンが折れた。\n4．処置\nピンを取り替えた。"
    )[1]
    assert "防止網" in card["cause"] and card["action"] == "ピンを取り替えた。"


def test_a_subheading_is_of_its_chapters_role_and_each_has_a_say():
    body = (
        "1. 現象\n配線が入れ替わっていた。\n2. 原因\n2.1 発生\n似た色の電線を使った。\n2.2 流出\n目視だけで出荷した。"
    )
    assert read(body)[1]["cause"] == "似た色の電線を使った。目視だけで出荷した。"


def test_a_heading_of_no_role_ends_the_chapter_before_it():
    body = "1. 現象\n重油が流出した。\n2. 処置\n吸着材で回収した。\n3. 官庁への通報\n消防本部\t6月6日\n市役所\t6月6日"
    assert read(body)[1]["action"] == "吸着材で回収した。"


def test_a_table_of_contents_is_not_quoted():
    contents = "".join(f"{n}. {name} .......... {n}\n" for n, name in enumerate(NAMES, 1))
    assert read(contents + laid_out("{n}. {name}\n{text}"))[1] == PARTS


def test_the_root_cause_stands_for_the_steps_to_it():
    body = "現象：日付を誤って印字した。\nなぜ1：年を誤って入力したから\nなぜ2：手で入力しているから\n真因：照合する欄がなかった。"
    assert read(body)[1]["cause"] == "照合する欄がなかった。"


def test_a_lone_countermeasure_after_a_remedy_is_prevention():
    card = read("配管から油が漏れた。直ちに弁を閉め、パッキンを交換した。\n対策：今後は毎月点検することとする。")[1]
    assert "交換" in card["action"] and "毎月点検" in card["prevention"]
    assert read("現象：びびり\n対策：クーラント増量")[1]["action"] == "クーラント増量"


def test_a_situation_may_be_only_the_scene():
    body = "状況：設備は通常どおり運転中であった。\n経過：送液管に穴があき、硫酸が漏えいした。"
    assert "漏えい" in read(body)[1]["event"]


def test_a_line_that_breaks_after_its_purpose_goes_on():
    body = "現象：二重に引き落とした。\n再発防止\n同じデータは送信できないよう\nシステムを改修いたします。"
    assert read(body)[1]["prevention"].startswith("同じデータは")


@pytest.mark.parametrize(
    ("body", "kept"),
    [
        ("ポンプが故障した。\n未実施項目は次の2点。\n・軸受交換\n・配管洗浄", "未実施"),
        ("懸念事項は以下の2点です。\n・配管が凍結して破損\n・納期遅延", "懸念"),
        ("現象　転倒\n原因　床の油\n死亡者　1名", "死亡者"),
        ("1. 現象\n漏水した。\n2. 処置\n1. 元栓閉止\n2. 配管交換\n以上", "配管交換"),
        ("現象　ポンプが停止した。\n原因　軸受の摩耗\n処置　軸受を交換した。", "軸受の摩耗"),
        ("キズ・・・・・12\n打痕・・・・・5", "打痕"),
        ("別紙1　寸法の記載に誤りがあり再発行", "誤り"),
    ],
)
def test_what_only_looks_like_layout_is_kept(body, kept):
    assert kept in read(body)[0]


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("金型の摩耗が原因である。\n原因\t件数\n摩耗\t12", "金型の摩耗が原因である。"),
        ("金型の摩耗が原因である。\n| 原因 | 担当 | 期限 |\n| 対策 | 担当 | 期限 |", "金型の摩耗が原因である。"),
        ("\n想定メカニズム：水が浸入して錆びた。", "想定メカニズム：水が浸入して錆びた。"),
        ("\n2. 原因\n2.1 仮説\n異物が噛み込んだ。\n2.2 検証結果\n軸受が摩耗していた。", "軸受が摩耗していた。"),
        ("\nなぜ1：入力を誤った\n真因：同上", "入力を誤った"),
        ("\n現象　停止\n原因　断線\n対策（予定）　ケーブルを交換", "断線"),
    ],
)
def test_no_header_guess_or_plan_passes_for_the_cause(rest, cause):
    assert read(f"不良が発生した。{rest}")[1]["cause"] == cause
