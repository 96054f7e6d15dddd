from summarizer.text.terms import content_term
from summarizer.text.tokens import tokenizer_for


def test_content_terms_leave_out_grammar():
    tokens = tokenizer_for().tokenize("そのサーバーが止まったことを確認している")
    assert [term for token in tokens if (term := content_term(token))] == ["サーバ", "止まり", "確認"]
