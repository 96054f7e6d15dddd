import pytest

from summarizer.report.meaning.repairs import repair
from summarizer.report.meaning.roles import read_phrases
from summarizer.report.meaning.rules import tying_rule
from summarizer.report.meaning.scope import is_long, read_scopes
from summarizer.text.parser import parse
from summarizer.text.tokens import tokenizer_for


@pytest.mark.parametrize(
    ("sentence", "phrase", "rule"),
    [
        ("担当者が弁を閉めた。", "弁を", "obligatory_case"),
        ("新品は旧品より軽かった。", "旧品より", "oblique_case"),
        ("会社は操業を休止すると発表した。", "休止すると", "quoted_clause"),
        ("圧力が下がれば、弁を閉める。", "下がれば", "condition"),
        ("関係者によると、工場は閉鎖される。", "関係者によると", "attribution"),
        ("中央新聞によると、工場は閉鎖される。", "中央新聞によると", None),
        ("倉庫で火を使わない。", "倉庫で", "narrowing_scope"),
        ("倉庫で火災が起きた。", "倉庫で", None),
        ("5月3日に設備を点検する。", "5月3日に", "standing_date"),
        ("5月3日に設備を点検した。", "5月3日に", None),
        ("着工を10月に変更した。", "10月に", "date_as_complement"),
        ("装置が1日に3回も鳴った。", "1日に", "measured_circumstance"),
        ("一部の地域で雨が降った。", "地域で", "partial"),
        ("担当者が手動で弁を開けた。", "手動で", "manner_or_contrast"),
        ("温度がわずかに上がった。", "わずかに", "degree"),
        ("担当者が工具を持って行った。", "工具を", "obligatory_case"),
        ("電源を切り、カバーを外す。", "切り", "unfinished_step"),
        ("担当者は部品を外し、洗浄した。", "外し", "shared_argument"),
        ("軸受が焼けるおそれがある。", "焼ける", "formal_noun"),
        ("夜間の操業を休止した。", "夜間の", "restrictive_modifier"),
        ("配管、継手に錆が出た。", "配管", "coordination"),
    ],
)
def test_names_the_rule_that_ties_a_phrase(sentence, phrase, rule):
    phrases = repair(read_phrases(parse(tokenizer_for().tokenize(sentence))))
    found = tying_rule(read_scopes(phrases, is_long(phrases)), [each.text for each in phrases].index(phrase))
    assert (found and found.__name__) == rule
