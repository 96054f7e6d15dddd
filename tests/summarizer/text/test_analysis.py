from hypothesis import given

from summarizer.document import Document
from summarizer.text.analysis import Analysis, analyze, analyze_for_search
from summarizer.text.sentences import rejoined
from summarizer.text.terms import search_terms
from summarizer.text.tokens import tokenizer_for
from tests.support.texts import awkward_texts


def statement(body):
    return analyze(Document("d", body), tokenizer_for()).statements[0]


def test_a_statement_leaves_out_its_bullet_and_its_terms_the_source():
    found = statement("・また、地元紙によると、冷却ポンプKX-240Bが3日に止まった。")
    assert (found.start, found.opener) == (1, 3)
    assert found.terms.split() == ["冷却", "ポンプ", "止まり", "kx240b", "3"]
    assert found.phrases == "冷却ポンプKX-240B"


def test_the_tail_of_a_misread_word_is_no_phrase():
    assert statement("厚膜コーティングを高圧クーラントで試した。").phrases == "高圧クーラント"


@given(awkward_texts, awkward_texts)
def test_one_pass_gives_what_the_separate_ones_do_and_survives_storage(title, body):
    document, tokenizer = Document("d", body, title), tokenizer_for()
    analysis, title_terms, body_terms = analyze_for_search(document, tokenizer)
    assert (title_terms, body_terms) == (search_terms(title, tokenizer), search_terms(body, tokenizer))
    assert Analysis.decode(analysis.encode().encode().decode()) == analysis == analyze(document, tokenizer)
    for each in analysis.statements:
        assert len(rejoined(body[each.start + each.opener : each.end])) == each.length > 0
