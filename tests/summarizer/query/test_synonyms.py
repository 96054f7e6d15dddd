import pytest

from summarizer.errors import InputError
from summarizer.query.plan import plan_for
from summarizer.query.synonyms import parse_synonyms, read_synonyms
from summarizer.text.tokens import tokenizer_for


def searched_for(query, *lines):
    plan = plan_for(query, tokenizer_for(), parse_synonyms(lines, tokenizer_for(), "s.txt"))
    return [part.synonyms for word in plan.words for part in word.parts]


@pytest.mark.parametrize(
    ("query", "lines", "synonyms"),
    [
        ("墜落", ["墜落，転落", "墜落 => 落下,"], [("墜落", "転落", "落下")]),
        ("落下", ["墜落 => 落下"], [()]),
        ("屋根から転落した", ["墜落, 転落"], [(), ("墜落", "転落")]),
        ("作業員", ["作業, 仕事"], [()]),
        ("ｻｰﾊﾞ", ["サーバー, 計算機"], [("サーバ", "計算機")]),
        ("千円", [r"千円, 1\,000円札"], [("千円", "1,000円札")]),
        ("ブレーキが効かない", ["ブレーキが効かない, 制動不能"], [("ブレーキが効かない", "制動不能")]),
        ("ブレーキが効く", ["ブレーキが効かない, 制動不能"], [(), ()]),
    ],
)
def test_an_entry_applies_to_whole_words_however_they_are_spelled(query, lines, synonyms):
    assert searched_for(query, *lines) == synonyms


@pytest.mark.parametrize("line", ["a => b => c", "=> b", "a =>", "a,,b", "a, の", "a\tb", "a, " + "b" * 101])
def test_a_bad_line_is_refused_with_its_number(line, tmp_path):
    (file := tmp_path / "s.txt").write_text(f"# 同義語\n\n墜落, 転落\n{line}\n", encoding="cp932")
    with pytest.raises(InputError, match=r"s\.txt, line 4: "):
        read_synonyms(file, tokenizer_for())
