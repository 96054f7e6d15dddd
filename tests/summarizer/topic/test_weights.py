import numpy as np

from summarizer.analysis import analyze
from summarizer.document import Document
from summarizer.text.tokens import tokenizer_for
from summarizer.topic.default import rank
from summarizer.topic.focus import focus_on
from summarizer.topic.pool import gather
from summarizer.topic.request import Model
from summarizer.topic.scoring import bundled_scoring
from summarizer.topic.weights import term_weights


def weighed(bodies, *query):
    documents = [Document(str(at), body) for at, body in enumerate(bodies)]
    pool = gather(documents, [analyze(document, tokenizer_for()) for document in documents])
    focus = focus_on(pool, query, bundled_scoring().sentences)
    weights = term_weights(pool, rank(pool, focus, Model())[1], focus, bundled_scoring())
    return [dict(zip(pool.columns, each, strict=True)) for each in weights]


def test_the_query_outweighs_a_noun_and_a_noun_outweighs_a_time():
    weight, _ = weighed(["ポンプは午後に異音と振動を起こした。"], "振動")
    assert 1 > weight["振動"] > weight["異音"] > weight["午後"] > 0


def test_what_every_event_has_is_worth_saying_again():
    bodies = [f"3日、{town}で断水が起きた。断水は夜まで続いた。" for town in ("仙台市", "長崎市", "松本市", "高知市")]
    _, again = weighed(bodies)
    assert again["断水"] > 2 * again["夜"]


def test_more_documents_than_were_ever_learned_from_do_not_make_every_term_certain():
    first, _ = weighed(
        [f"{n % 28 + 1}日午後、第{n}工場でポンプが停止した。担当者が現場を確認した。" for n in range(300)]
    )
    assert np.isfinite([*first.values()]).all() and 0.9 > first["ポンプ"] > 1.5 * first["担当"] > 0
