from summarizer.analysis import analyze
from summarizer.document import Document
from summarizer.text.tokens import tokenizer_for
from summarizer.topic.default import rank
from summarizer.topic.focus import focus_on
from summarizer.topic.pool import gather
from summarizer.topic.request import Model
from summarizer.topic.weights import COEFFICIENTS, term_features, term_weights


def ranked(body, *query):
    document = Document("d", body)
    pool = gather([document], [analyze(document, tokenizer_for())])
    focus = focus_on(pool, query)
    return pool, rank(pool, focus, Model())[1], focus


def test_every_feature_has_a_coefficient():
    assert list(term_features(*ranked("弁を閉じた。"))) == list(COEFFICIENTS)


def test_the_query_and_the_topic_outweigh_a_noun_and_a_noun_outweighs_a_time():
    pool, scores, focus = ranked("ポンプは午後に異音と振動を起こした。", "振動")
    weight = dict(zip(pool.columns, term_weights(pool, scores, focus), strict=True))
    assert 1 > weight["振動"] > weight["ポンプ"] > weight["異音"] > weight["午後"] > 0
