import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given

import matome
from summarizer.query.conditions import AllOf, Without, phrases_in
from summarizer.query.marks import term_spans
from summarizer.query.plan import plan_for
from summarizer.text.keys import chain, loose_keys, tag, text_keys
from summarizer.text.terms import content_term
from summarizer.text.tokens import tokenizer_for
from tests.support.texts import awkward_texts

USER_TERMS = ("面粗度", "NC旋盤", "サーボモーター", "主軸ベアリング", "芯出し", "芯出し治具")


def meets(keys, condition):
    """What a store does, written plainly."""
    if isinstance(condition, str):
        return f" {condition} " in f" {keys} "
    if isinstance(condition, Without):
        return meets(keys, condition.wanted) and not meets(keys, condition.unwanted)
    return (all if isinstance(condition, AllOf) else any)(meets(keys, part) for part in condition.parts)


def finds(query, text, dictionary=()):
    tokenizer = tokenizer_for(dictionary)
    plan, keys = plan_for(query, tokenizer), text_keys(tag(text, tokenizer))
    return bool(plan.wanted) and meets(keys, AllOf(plan.wanted)) and not any(meets(keys, c) for c in plan.unwanted)


@pytest.mark.parametrize("dictionary", [(), USER_TERMS], ids=["plain", "user-terms"])
@pytest.mark.parametrize(
    ("text", "hits", "misses"),
    [
        ("ＬＥＤ照明を１２０台導入した。", ["LED", "led", "120台", "120", "照明"], ["12台", "20台"]),
        ("120人が3台を運んだ。", ["3台"], ["120台"]),
        ("ｶﾞｽﾎﾞﾝﾍﾞを交換した。", ["ガスボンベ"], []),
        ("ガスボンベを交換した。", ["ｶﾞｽﾎﾞﾝﾍﾞ"], []),
        ("サーバを更新した。", ["サーバ", "サーバー"], []),
        ("サーバーを更新した。", ["サーバ", "サーバー"], []),
        ("ビールを出荷した。", ["ビール"], ["ビル"]),
        ("成田空港で遅れが出た。", ["空港", "遅れる"], []),
        ("東京都の予算を審議した。", ["東京", "東京都"], ["京都"]),
        ("その身体を鍛え、中嶋が来た。", ["身体"], []),
        ("川内で雨が降った。", ["川内"], ["仙台"]),
        ("耐震補強を終えた。", ["耐震補強"], []),
        ("打線を補強した。", ["補強"], ["耐震補強"]),
        ("型番KX-240Bを回収する。", ["KX240B", "kx-240b", "ＫＸ－２４０Ｂ", "KX-240", "KX 240B"], ["KX-250B"]),
        ("型番KX-250Bは対象外だ。240個ある。", [], ["KX240B", "kx-240b", "ＫＸ－２４０Ｂ"]),
        ("工具が折れた。", ["折れる", "折れ"], ["工具が折れた原因は？"]),
        ("引越しを終えた。", ["引っ越し", "引越"], []),
        ("来月に引っ越します。", ["引越し"], []),
        ("C++で書いた。", ["C++", "c++"], ["C#"]),
        ("C言語で書いた。", ["C"], ["C++"]),
        ("3.5mmの穴を開けた。", ["3.5mm", "3.5 mm", "３．５ｍｍ"], ["35mm", "5mm"]),
        ("径は3.5 mmだ。", ["3.5mm"], []),
        ("1,200円かかった。", ["1200円"], ["200円"]),
        ("二百戸が停電した。", ["200戸", "200", "二百戸", "二〇〇"], ["2戸", "100戸", "200人"]),
        ("200戸が停電した。", ["二百戸", "二百"], ["二十戸", "二百人"]),
        ("約1万2,000世帯と3.5億円。", ["12000世帯", "一万二千", "1万2000", "3億5千万円"], ["1万", "5億円"]),
        ("二〇二四年に第三工場を建てた。", ["2024年", "第3工場"], ["第2工場"]),
        ("八戸市で数百人が一般道を歩いた。", ["八戸市", "数百人"], ["8戸", "100人", "1"]),
        ("年に1万km走る。", ["1万km", "10000"], []),
        ("日本国内で初めて確認された。", ["日本国内", "国内"], ["米国内"]),
        ("山梨県庁で予備校生が話した。", ["山梨県庁", "県庁", "予備校生"], []),
        ("1号機を3年間使った。", ["1号機", "3年"], ["3号機"]),
        ("𠮷野家に寄った。", ["𠮷野家", "吉野家"], []),
        ("頭をはさまれた。", ["はさまれ", "挟まれる", "頭がはさまれた"], []),
        ("ローラーに手を挟まれた。", ["ローラーにはさまれ"], []),
        ("日々の点検を続けた。", [], ["ひび"]),
        ("一方で二酸化炭素が出た。", ["二酸化炭素", "酸化"], ["一酸化炭素"]),
        ("作業の後で係員が来た。", ["係員"], ["作業員"]),
        ("油漏れがあった。", ["油もれ", "漏れ", "油が漏れる"], []),
        ("油もれがあった。", ["油漏れ"], []),
        ("一人で作業した。", ["1人", "ひとり"], ["2人"]),
        ("シートベルトプリテンショナが作動した。", ["シートベルト", "ベルト"], []),
        ("コンクリートとフォークリフト。", ["ふぉーくりふと"], ["リート", "フォーク"]),
        ("サーボ・モーターを替えた。", ["サーボモーター"], []),
        ("番号は9784123456だ。", ["978-4-1234-56"], ["978"]),
        ("12番と緑が丘。", ["緑ヶ丘"], ["1-2"]),
        (
            "高さ2mから4トントラックに落ちた。",
            ["2メートル", "4tトラック", "4t"],
            ["2ミリ", "2センチメートル", '"2メートル"'],
        ),
        ("型式はKX-2メートル。", ["2m"], ["KX-2m"]),
        ("エンジンが始動できなくなる。", ["始動不能", "エンジン始動不可"], ["走行不能"]),
        ("エンジンが始動不能となる。", ["始動できない"], ["走行できない"]),
        ("制動灯が点灯しない。", ["不点灯"], []),
        ("警告灯が点灯して、制動灯が点灯しなくなる。", ["制動灯が点灯しない"], ["警告灯が点灯しない"]),
        ("吊り荷が落ちた。", ["吊荷", "つり荷"], []),
        ("吊荷が落ちた。", ["吊り荷"], []),
        ("ボルトの締付けが不足していた。", ["締付", "締め付け"], []),
        ("生物が混入した。", [], ["生き物"]),
        ("外した方の軸が曲がった。", [], ["タカタ"]),
        ("軸にガタがある。", [], ["タカタ"]),
        ("クレーンのガーダー上にクリンカが付いた。", ["ガーダー", "クリンカ"], []),
        ("使用を続けると走行不能になる。", ["走行できない"], ["使用できない"]),
        ("タカタ製の部品。", ["タカタ"], []),
        ("保護帽は未着用だった。", ["保護帽を着用していなかった", "未着用"], ["保護帽を着用していた"]),
        ("保護帽を着用していなかった。", ["保護帽未着用", "保護帽 未着用"], ["安全帯未使用"]),
        ("保護帽は着用していたが、安全帯は着用していなかった。", ["安全帯未着用"], ["保護帽未着用"]),
        ("脚立から墜落した。", ["脚立 AND 墜落", "脚立 AND -はしご", "脚立　ーはしご"], ["脚立 AND", "脚立　ー墜落"]),
        ("ブレーキが効かなくなる。", ["ブレーキが効かない", "効く"], ["ブレーキが効いた"]),
        ("走行することができなかった。", ["走行できない"], []),
        ("保護帽を着用しなければならない。", ["着用"], ["着用しない"]),
        ("保護帽は現場にあったが、着用しておらず転落した。", ["保護帽を着用していなかった"], []),
        (
            "保護帽は着用していたが、安全帯は着用していなかった。",
            ["保護帽を着用していた", "安全帯を着用していなかった"],
            ["保護帽を着用していなかった", "安全帯を着用していた"],
        ),
        (
            "梯子から墜落した。次に屋根を見た。",
            ['"はしごから墜落"', "“墜落した”", "「墜落した。次に」"],
            ["「墜落しない」", '"墜落した 次に"'],
        ),
        (
            "漏水を直した。",
            ["漏水 OR 腐食", "腐食 ＯＲ 漏水 直す", "漏水 －腐食"],
            ["漏水 or 腐食", "漏水 -直す", "漏水 -「漏水を直した」"],
        ),
        (
            "-20℃でOR回路が止まった。",
            ["-20℃", "OR", "OR 回路", '回路 "OR" 止まる', '"-OR"', '回路"', "「回路"],
            ["-30℃"],
        ),
        ("配管の腐食が進んでい\nたので交換した。AND回路も見た。", ["腐食", "AND"], ['"', "*", "の", ""]),
    ],
)
def test_matching_all_terms(text, hits, misses, dictionary):
    assert [query for query in hits + misses if finds(query, text, dictionary)] == hits


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("面粗度が悪化した。", "面粗度"),
        ("NC旋盤を止めた。", "旋盤"),
        ("nc旋盤を止めた。", "ＮＣ旋盤"),
        ("主軸ベアリングを交換した。", "ベアリング"),
        ("主軸のベアリングを交換した。", "主軸ベアリング"),
        ("サーボモータを交換した。", "サーボモーター"),
        ("芯出し治具を作った。", "芯出し"),
    ],
)
def test_a_users_term_is_found_whole_and_by_its_parts(text, query):
    assert finds(query, text, USER_TERMS)


def test_a_term_is_not_found_in_its_shreds():
    assert not finds("面粗度", "面の粗と度を見た。")
    assert finds("治具芯", "治具の芯を見た。")
    assert not finds("治具芯", "治具の芯を見た。", ("治具芯",))


@pytest.mark.parametrize(
    ("text", "query", "marked"),
    [
        ("㈱青葉はｶﾞｽ管を交換した。", "交換 ガス", ["ｶﾞｽ", "交換"]),
        ("𠮷田工場で弁を交換", "交換 𠮷田", ["𠮷田", "交換"]),
        ("型番ＫＸ－２４０Ｂを１２０台回収", "kx240b 120台", ["ＫＸ－２４０Ｂ", "１２０台"]),
        ("東京都と京都の耐震補強", "京都 耐震補強", ["京都", "耐震補強"]),
        ("日本国内の二百戸で停電", "日本国内 200戸", ["日本国内", "二百戸"]),
        ("渡邊がサーボモーターにはさまれた", "渡辺 モーター はさまれ", ["渡邊", "モーター", "はさまれ"]),
        ("弁を閉じ、\n圧力を抜いた。", "圧力", ["圧力"]),
    ],
)
def test_marks_cover_the_original_characters(text, query, marked):
    spans = term_spans(text, plan_for(query, tokenizer_for()).wanted, tokenizer_for())
    assert [text[start:end] for start, end in spans] == marked


@given(awkward_texts)
def test_terms_are_fit_for_any_store(text):
    for tokenizer in (tokenizer_for(), tokenizer_for(USER_TERMS)):
        keys = text_keys(tag(text, tokenizer)).split(" ") if tag(text, tokenizer) else []
        plan = plan_for(text[:80], tokenizer)
        asked = phrases_in([*plan.wanted, *plan.unwanted, *plan.opposites], unwanted_too=True)
        for key in [*filter(None, keys), *(key for phrase in asked for key in phrase.split(" "))]:
            assert 0 < len(key) <= 100
            assert key == key.lower()
            assert not any(char.isspace() or char < " " or "\ud800" <= char <= "\udfff" for char in key)
        spans = term_spans(text, filter(None, keys), tokenizer)
        assert bool(spans) == bool(set(keys) - {"", "。"})
        assert all(0 <= start < end <= len(text) for start, end in spans)


@given(awkward_texts)
def test_the_stored_keys_are_those_that_marks_are_made_from(text):
    for sentence in tag(text, tokenizer_for()):
        stored, chained = text_keys([sentence]).split(), [key for key, _, _ in chain(*sentence)]
        assert stored[: len(chained)] == chained
        assert {key for key, _, _ in loose_keys(*sentence)} <= set(stored)


def test_words_cut_from_a_text_find_it():
    lines = (Path(matome.__file__).parent / "sample" / "documents.jsonl").read_text(encoding="utf-8").splitlines()
    bodies, draw, cuts = [json.loads(line)["body"] for line in lines], random.Random(0), []
    while len(cuts) < 1000:
        tokens = tokenizer_for().tokenize(body := draw.choice(bodies))
        cut = tokens[(at := draw.randrange(len(tokens))) : at + draw.choice((1, 1, 2, 3, 4, 6))]
        start, end = cut[0].start, cut[-1].end
        numbers = [found.span() for found in re.finditer(r"[\d.,十百千万]{2,}", body)]
        if any(map(content_term, cut)) and not any(a < edge < b for a, b in numbers for edge in (start, end)):
            cuts.append((body[start:end], body))
    missed = [query for query, body in cuts if not finds(query, body)]
    assert len(missed) <= 5, missed
