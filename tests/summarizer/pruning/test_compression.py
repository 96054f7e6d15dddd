from summarizer.pruning.compression import compress_sentence
from summarizer.text.sentences import split_sentences
from summarizer.text.tokens import tokenizer_for

BODY = "雨だった。また、18日午後、倉庫で火災が起きた。"


def compress(max_chars, weights):
    return compress_sentence(BODY, split_sentences(BODY)[1], max_chars, weights, tokenizer_for())


def test_the_weights_decide_what_stays():
    assert compress(13, {"倉庫": 1.0}) == ("倉庫で火災が起きた。", ((14, 24),))
    assert compress(13, {"午後": 1.0}) == ("18日午後、火災が起きた。", ((8, 14), (17, 24)))


def test_with_room_only_the_connective_goes():
    assert compress(100, {}) == ("18日午後、倉庫で火災が起きた。", ((8, 24),))


def test_none_where_nothing_sound_fits():
    assert compress(6, {"火災": 1.0}) is None
