from hypothesis import given

from summarizer.analysis import Analysis, analyze, analyze_for_search
from summarizer.document import Document
from summarizer.text.keys import tag, text_keys
from summarizer.text.sentences import rejoined
from summarizer.text.tokens import tokenizer_for
from summarizer.text.usage import FIRST_LETTER, KINDS, PLACES
from tests.support.texts import awkward_texts


def statement(body):
    return analyze(Document("d", body), tokenizer_for()).statements[0]


def test_a_statement_leaves_out_its_bullet_and_its_terms_the_source():
    found = statement("・また、地元紙によると、冷却ポンプKX-240Bが3日に止まった。")
    assert (found.start, found.opener) == (1, 3)
    assert found.terms.split() == ["冷却", "ポンプ", "止まり", "kx240b", "3"]
    assert found.phrases == "冷却ポンプKX-240B"


def test_usage_tells_each_terms_kind_and_place():
    found = statement("東京の工場は2024年に二百個の冷却弁を替えた。")
    codes = [divmod(ord(letter) - FIRST_LETTER, len(PLACES)) for letter in found.usage]
    used = {term: (KINDS[kind], PLACES[place]) for term, (kind, place) in zip(found.terms.split(), codes, strict=True)}
    assert [used[term] for term in ("東京", "工場", "冷却", "2024", "200")] == [
        ("name", "before の"),
        ("noun", "before は"),
        ("noun", "in a compound"),
        ("year", "other"),
        ("number", "other"),
    ]


def test_amounts_and_sources_are_no_phrases():
    assert statement("青葉新聞は給水車22台と台風8号の被害を伝えた。").phrases == "台風8号 被害"


def test_the_tail_of_a_misread_word_is_no_phrase():
    assert statement("厚膜コーティングを高圧クーラントで試した。").phrases == "高圧クーラント"


@given(awkward_texts, awkward_texts)
def test_one_pass_gives_what_the_separate_ones_do_and_survives_storage(title, body):
    document, tokenizer = Document("d", body, title), tokenizer_for()
    ((analysis, title_terms, body_terms, _),) = analyze_for_search([document], tokenizer)
    assert (title_terms, body_terms) == (text_keys(tag(title, tokenizer)), text_keys(tag(body, tokenizer)))
    assert Analysis.decode(analysis.encode().encode().decode()) == analysis == analyze(document, tokenizer)
    for each in analysis.statements:
        assert len(rejoined(body[each.start + each.opener : each.end])) == each.length > 0
        assert len(each.usage) == len(each.terms.split())
