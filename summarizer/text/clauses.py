"""Sentences with their words, split into clauses. No parser is needed, so it can run at indexing."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from summarizer.summary import Span
from summarizer.text.brackets import BRACKETS, before_an_aside, bracket_pairs
from summarizer.text.normalization import Normalized, normalize
from summarizer.text.notes import ARROWS, after_arrows, after_pauses
from summarizer.text.sentences import Sentence, body_offsets, split_sentences
from summarizer.text.tokens import Tokenizer
from summarizer.text.words import Role, Word, wording_of

COMMAS = frozenset("、,")
FUNCTION_PARTS = ("助詞", "助動詞", "補助記号")  # of speech
# Nouns that join a clause to the next, as a conjunction does.
CONJUNCTIVE_NOUNS = frozenset(
    [
        "為",
        "所",
        "際",
        "結果",
        "後",
        "時",
        "中",
        "場合",
        "上",
        "末",
        "直後",
        "途中",
        "最中",
        "瞬間",
        "矢先",
        "状態",
        "侭",
        "処",
    ]
)
_CASES = frozenset(["が", "を", "に", "から", "へ", "と"])
_FOUND_OR_NOT, _DENIED_WORDS = ("defect", "hazard", "accident", "harm"), 10
_ADJUNCTS = frozenset(["て", "で", "より", "まで", "ごと"])
_AFTER_ITEMS = COMMAS | {"を", "と", "も", "の", "が", "は", "さ", "し", "など", "及び", "および"}
# What joins a verb in its plain form to the next clause, however the tagger cuts it.
LINKERS = ("ほか", "他", "一方", "一方で", "とたん", "途端", "とともに", "と共に", "と同時に")
_AFTER_A_VERB = frozenset([*LINKERS, "ものの", "も", "が", "のに", "ので", "ため", "もので", "ことなどから"])
_OR = frozenset(["また", "又", "または", "若しくは", "もしくは", "あるいは"])
_BREAKS = COMMAS | {"ところ", "ため", "為", "ので"}


class Tagged(NamedTuple):
    """A sentence. `ends` says where each word ends in `normalized`, and `clauses` at which word each clause starts."""

    sentence: Sentence
    normalized: Normalized
    offsets: Sequence[int]
    words: list[Word]
    ends: list[int]
    clauses: list[int]

    def span(self, first: int, stop: int) -> Span:
        """Where these words stand in the body."""
        start, end = self.normalized.span(self.ends[first] - len(self.words[first].surface), self.ends[stop - 1])
        return self.offsets[start], self.offsets[end - 1] + 1

    def cuts(self) -> list[int]:
        """Where the sentence, as it was written, is cut before each word and after the last."""
        origins = self.normalized.origins
        return [0, *(self.ends if origins is None else [origins[end - 1][1] for end in self.ends])]

    def word_at(self, offset: int) -> int:
        """The first word that lies after so many characters of the sentence as it was written."""
        if not offset:
            return 0
        length = len(normalize(self.sentence.text[:offset]).text)
        return next((at for at, end in enumerate(self.ends) if end > length), len(self.ends))


def tag(body: str, tokenizer: Tokenizer) -> list[Tagged]:
    return tag_sentences([(body, sentence) for sentence in split_sentences(body)], tokenizer)


def tag_sentences(sentences: Sequence[tuple[str, Sentence]], tokenizer: Tokenizer) -> list[Tagged]:
    """Each with its body. The tagger is quickest when nothing comes between its calls."""
    normalized = [normalize(_with_commas(each) if each.pauses else each.text) for _, each in sentences]
    found = [tokenizer.words(each.text) for each in normalized]
    return [
        Tagged(
            sentence,
            own,
            body_offsets(body, sentence),
            words,
            list(accumulate([word.width for word in words])),
            clause_starts(words),
        )
        for (body, sentence), own, words in zip(sentences, normalized, found, strict=True)
    ]


def _with_commas(sentence: Sentence) -> str:
    return "、".join(
        [sentence.text[start + 1 : stop] for start, stop in pairwise([-1, *sentence.pauses, len(sentence.text)])]
    )


def clause_starts(words: Sequence[Word]) -> list[int]:
    """A clause ends, outside brackets, at a comma after a predicate, at ところ, ため or ので, and at a note's steps."""
    surfaces = [word.surface for word in words]
    found = [
        at + 1
        for at, surface in enumerate(surfaces[:-2])
        if surface in _BREAKS and at and (_comma_ends_clause(words, at) if surface in COMMAS else _joins(words, at))
    ]
    if steps := after_pauses(words) + ([] if ARROWS.isdisjoint(surfaces) else after_arrows(words)):
        found = sorted({*found, *steps})
    if found and not BRACKETS.isdisjoint(surfaces):
        pairs = bracket_pairs(words)
        depths = [0] * (len(words) + 1)
        for opening, closing in pairs:
            depths[opening + 1] += 1
            depths[closing + 1] -= 1
        depths = list(accumulate(depths))
        found = [start for start in found if not depths[start]]
    return [0, *found] if words else []


def _comma_ends_clause(words: Sequence[Word], comma: int) -> bool:
    after, comma = comma + 1, before_an_aside(words, comma)
    last = words[comma - 1]
    before = words[comma - 2] if comma > 1 else last
    pos1, pos2, pos3, _, form, lemma = last.fields
    if not form.startswith("連用") or lemma == "だ":
        verb = next((at for at in range(comma - 2, max(comma - 5, -1), -1) if words[at].fields[4]), None)
        if verb is not None and words[verb].fields[4].startswith(("終止", "連体")):
            tail = wording_of(words[verb + 1 : comma])
            # 流出した事件で、 tells the trouble, and what follows is only the latest step.
            if tail in _AFTER_A_VERB or (verb == comma - 3 and last.surface == "で" and words[verb].surface in "ただ"):
                return True
    if form:
        if form.startswith("終止") and words[after].surface in _OR:
            return False  # 効かない、または…おそれがある
        # 重さ2tの、 and 走ってきた、 modify a noun; 急に、 is an adverb.
        return (
            not form.startswith("連体") and (lemma != "だ" or last.surface == "で") and not _is_particle(before, last)
        )
    if pos1 == "助詞":
        if pos2 == "接続助詞":
            return not (lemma == "て" and comma > 2 and _is_particle(words[comma - 3], before))
        return last.surface in "にでから" and (
            before.fields[5] in CONJUNCTIVE_NOUNS or before.fields[5] in ("事", "の")
        )
    if lemma in CONJUNCTIVE_NOUNS:
        return comma > 2
    # A verbal noun after a case or a passive is a verb without its ending: 店から出火、 挟まれ死亡、
    if not pos3.startswith("サ変"):
        return False
    if before.surface in _CASES or (before.surface == "れ" and not before.content):
        return True
    return _follows_an_adjunct(words, comma - 1) and not _is_a_further_item(words, after)


def _follows_an_adjunct(words: Sequence[Word], noun: int) -> bool:
    """As in 上部より墜落 and 接触して感電, which only a verb can follow."""
    while noun > 1 and words[noun - 1].role == Role.NOUN:
        noun -= 1
    before = words[noun - 1]
    is_a_verb = before.fields[4].startswith("連用") and before.surface != "に"
    return noun > 1 and (is_a_verb or before.surface in _ADJUNCTS or words[noun - 2].surface + before.surface == "とも")


def _is_a_further_item(words: Sequence[Word], first: int) -> bool:
    """The second noun of 分解して摩耗、傷はなかった and of 疑いで逮捕、起訴され shares what follows with the first."""
    rest = takewhile(lambda word: word.surface not in COMMAS, words[first : first + _DENIED_WORDS])
    if words[first - 2].shape in _FOUND_OR_NOT and any(word.role == Role.NEGATION for word in rest):
        return True
    stop = next((at for at in range(first, len(words)) if words[at].role not in "nps"), len(words) - 1)
    if stop > first and words[stop - 1].surface == "等":  # 落盤、肌落ち等が
        return True
    return stop > first and words[stop].surface in _AFTER_ITEMS and words[stop - 1].fields[2].startswith("サ変")


def _is_particle(case: Word, verb: Word) -> bool:
    """において, について and に対し have ceased to be verbs."""
    return case.surface == "に" and verb.fields[5] in ("於く", "つく", "対する", "関する", "掛ける")


def _joins(words: Sequence[Word], at: int) -> bool:
    following = words[at + 1].fields
    return bool(words[at - 1].fields[4]) and following[0] not in FUNCTION_PARTS
