from collections import Counter

import numpy as np

from summarizer.analysis import analyze
from summarizer.document import Document
from summarizer.text.tokens import tokenizer_for
from summarizer.topic.pool import gather
from summarizer.topic.scoring import Scoring
from training.topic_build import recall
from training.topic_fit import Design, fit_scoring
from training.topic_sets import Topic, terms_of

TOWNS = ("仙台市", "長崎市", "松本市", "高知市", "青森市", "金沢市")
SENTENCES = ("{}で水道管が破裂した。", "{}は給水車を派遣した。")


def topic(town, wanted):
    documents = [Document(town, "".join(SENTENCES).format(town, town))]
    reference = terms_of(SENTENCES[wanted].format(town))
    pool = gather(documents, [analyze(each, tokenizer_for()) for each in documents])
    return Topic(pool, "", Counter(reference), 14, [reference])


def test_the_scoring_learns_what_its_references_want_and_keeps_it_in_a_file(tmp_path):
    for wanted in (0, 1):
        fitted = fit_scoring([[topic(town, wanted) for town in TOWNS]], Design(2, 2, 2, words=True))
        fitted.save(tmp_path / "scoring.json")
        scoring = Scoring.load(tmp_path / "scoring.json")
        assert np.allclose(scoring.event_terms.inner, fitted.event_terms.inner, atol=1e-3)
        assert recall(topic("奈良市", wanted), scoring) == 1 > recall(topic("奈良市", 1 - wanted), scoring)
