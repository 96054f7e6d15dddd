import pytest
from hypothesis import given

from summarizer.text.terms import content_term, query_terms, search_terms, term_spans
from summarizer.text.tokens import tokenizer_for
from tests.support.texts import awkward_texts

USER_TERMS = ("面粗度", "NC旋盤", "サーボモーター", "主軸ベアリング", "芯出し", "芯出し治具")


def finds(query, text, dictionary=(), how=all):
    tokenizer = tokenizer_for(dictionary)
    asked, held = query_terms(query, tokenizer), search_terms(text, tokenizer)
    return bool(asked) and how(term in held for term in asked)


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
        ("配管の腐食が進んでい\nたので交換した。AND回路も見た。", ["腐食", "AND"], ['"', "*", "の", ""]),
    ],
)
def test_matching_all_terms(text, hits, misses, dictionary):
    assert [query for query in hits + misses if finds(query, text, dictionary)] == hits


def test_a_question_matches_by_any_term():
    assert finds("工具が折れた原因は？", "工具が折れた。", how=any)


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


def test_a_users_term_is_not_found_in_its_shreds():
    assert finds("面粗度", "面の粗と度を見た。")
    assert not finds("面粗度", "面の粗と度を見た。", USER_TERMS)


@pytest.mark.parametrize(
    ("text", "query", "marked"),
    [
        ("㈱青葉はｶﾞｽ管を交換した。", "交換 ガス", ["ｶﾞｽ", "交換"]),
        ("𠮷田工場で弁を交換", "交換 𠮷田", ["𠮷田", "交換"]),
        ("型番ＫＸ－２４０Ｂを１２０台回収", "kx240b 120台", ["ＫＸ－２４０Ｂ", "１２０台"]),
        ("東京都と京都の耐震補強", "京都 耐震補強", ["京都", "耐震補強"]),
        ("日本国内の二百戸で停電", "日本国内 200戸", ["日本国内", "二百戸"]),
        ("弁を閉じ、\n圧力を抜いた。", "圧力", ["圧力"]),
    ],
)
def test_marks_cover_the_original_characters(text, query, marked):
    spans = term_spans(text, query_terms(query, tokenizer_for()), tokenizer_for())
    assert [text[start:end] for start, end in spans] == marked


def test_content_terms_leave_out_grammar():
    tokens = tokenizer_for().tokenize("そのサーバーが止まったことを確認している")
    assert [term for token in tokens if (term := content_term(token))] == ["サーバ", "止まり", "確認"]


@given(awkward_texts)
def test_terms_are_fit_for_any_store(text):
    for tokenizer in (tokenizer_for(), tokenizer_for(USER_TERMS)):
        terms = search_terms(text, tokenizer)
        for term in terms + query_terms(text, tokenizer):
            assert 0 < len(term) <= 100
            assert term == term.lower()
            assert not any(char.isspace() or char < " " or "\ud800" <= char <= "\udfff" for char in term)
        spans = term_spans(text, terms, tokenizer)
        assert bool(spans) == bool(terms)
        assert all(0 <= start < end <= len(text) for start, end in spans)
