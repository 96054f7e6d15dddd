"""A sentence as a tree of which every pruning is sound. Bunsetsu that the rules tie together share one gene."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from summarizer.pruning.wording import piece_cost, spell
from summarizer.report.meaning.excerpts import excerpts
from summarizer.report.meaning.needs import needs_of
from summarizer.report.meaning.phrases import Need, Role
from summarizer.report.meaning.references import antecedents, leans_back
from summarizer.report.meaning.repairs import repair
from summarizer.report.meaning.roles import read_phrases
from summarizer.report.meaning.scope import Reading, is_long, read_scopes
from summarizer.report.meaning.trimmings import given_name, headline_ending, pauses, trimmings
from summarizer.summary import Span
from summarizer.text.brackets import CLOSERS, OPENERS, bracket_pairs
from summarizer.text.cues import field_label
from summarizer.text.parser import parse
from summarizer.text.sentences import Sentence, body_offsets, sentence_tokens
from summarizer.text.terms import content_term
from summarizer.text.tokens import Token, Tokenizer

# Past this the parse is too doubtful to cut by.
MAX_PRUNED_CHARS = 400
# A shorter sentence is left its verb.
_HEADLINE_CHARS = 50
# A shorter one has no part that is worth showing alone.
_EXCERPT_CHARS = 44

# Arrows and signs carry the grammar of shorthand (振れNG→交換→OK), which the parser cannot read.
_SHORTHAND = re.compile(r"[→⇒⇨➡←⇔↔∴]|[-=＝ー][>＞]")
_KANA = re.compile("[ぁ-ん]")
_PARTICLE_START = re.compile("[のはがをにとで](?![ぁ-ん])")


class Branch(NamedTuple):
    """Pieces of the body that are kept or cut as one.

    `leans`: they refer to the sentence before. `graceful`: the sentence reads worse without them.
    """

    pieces: tuple[Span, ...]
    parent: int
    cost: int
    terms: tuple[str, ...]
    leans: bool
    graceful: bool = False


@dataclass(frozen=True, slots=True)
class Tree:
    """`branches[0]` is the least that can be shown. `closing` is the 。 of a sentence that ends early.

    `pauses` are the stretches which, when cut whole, take the comma before them along.
    """

    branches: tuple[Branch, ...]
    closing: str = ""
    pauses: frozenset[Span] = frozenset()

    def spell(self, body: str, kept: Iterable[bool]) -> tuple[str, tuple[Span, ...]]:
        chosen = (branch for branch, keep in zip(self.branches, kept, strict=True) if keep)
        pieces = sorted(piece for branch in chosen for piece in branch.pieces)
        for at, ((start, end), (following, _)) in enumerate(pairwise(pieces)):
            if (end, following) in self.pauses:
                pieces[at] = (start, end - 1)
        text, spans = spell(body, [(start, end) for start, end in pieces if start < end])
        return text + self.closing, spans


def content_start(sentence: Sentence) -> int:
    """Where the text starts after its bullet or number; in ④の条件 the number is a word of the sentence."""
    return 0 if _PARTICLE_START.match(sentence.text, sentence.marker) else sentence.marker


def sound_trees(body: str, sentence: Sentence, tokenizer: Tokenizer) -> list[Tree]:
    """The whole sentence's tree, then one for each place where it may end early. At most one is to be shown."""
    offsets = body_offsets(body, sentence)
    start = offsets[content_start(sentence)]
    tokens = [token for token in sentence_tokens(body, sentence, tokenizer) if token.start >= start]
    label = field_label(sentence.text)
    value = [token for token in tokens if token.start >= offsets[label[1]]] if label else tokens
    if not _can_be_pruned(sentence.text, value):
        whole = (start, sentence.end)
        return [Tree((Branch((whole,), -1, piece_cost(body, whole, start), _terms(tokens), leans=False),))]
    phrases = repair(read_phrases(parse(value)))
    long = is_long(phrases)
    words = _Words(body, tokens, start, (start, value[0].start if label else start))
    whole_reading = read_scopes(phrases, long)
    trees = [_tree(words, whole_reading, None, closing="")]
    for part, tense in excerpts(whole_reading) if words.length >= _EXCERPT_CHARS else ():
        closing = "" if part[-1].end == phrases[-1].end else "。"
        trees.append(_tree(words, read_scopes(part, long), tense, closing))
    return trees


def _can_be_pruned(text: str, tokens: Sequence[Token]) -> bool:
    if len(text) > MAX_PRUNED_CHARS or len(tokens) < 2 or _SHORTHAND.search(text) or not _KANA.search(text):
        return False
    brackets = sum(token.surface in OPENERS or token.surface in CLOSERS for token in tokens)
    if brackets and brackets != 2 * len(bracket_pairs(tokens)):
        return False
    return tokens[-1].pos2 == "句点" or tokens[-1].pos1 in ("動詞", "助動詞", "形容詞")


def _terms(tokens: Iterable[Token]) -> tuple[str, ...]:
    return tuple(filter(None, map(content_term, tokens)))


class _Words:
    """The cost and terms of any stretch of one sentence."""

    def __init__(self, body: str, tokens: Sequence[Token], start: int, label: Span) -> None:
        self.start = start
        self.label = label
        self.length = tokens[-1].end - start
        self._body = body
        self._starts = [token.start for token in tokens]
        self._terms = list(map(content_term, tokens))
        source = body[start : tokens[-1].end]
        self._spaced = not source.isprintable() or " " in source

    def branch(self, pieces: Sequence[Span], parent: int, leans: bool = False, extra_cost: int = 0) -> Branch:
        cost = extra_cost
        terms: list[str] = []
        for start, end in pieces:
            first = bisect_left(self._starts, start)
            terms += filter(None, self._terms[first : bisect_left(self._starts, end)])
            cost += self._spaced_cost(start, end) if self._spaced else end - start
        return Branch(tuple(pieces), parent, cost, tuple(terms), leans)

    def _spaced_cost(self, start: int, end: int) -> int:
        previous_end = start
        while previous_end > self.start and self._body[previous_end - 1].isspace():
            previous_end -= 1
        return piece_cost(self._body, (start, end), previous_end)


def _tree(words: _Words, reading: Reading, tense: Span | None, closing: str) -> Tree:
    phrases, needs = reading.phrases, needs_of(reading)
    heads = [phrase.head for phrase in phrases]
    needs += [need for index in range(len(phrases)) for need in antecedents(phrases, index)]
    groups, parents = _requirement_tree(heads, needs)
    ending = headline_ending(reading, tense) if words.length >= _HEADLINE_CHARS else []
    branches, twigs = [], [words.branch(ending, 0)._replace(graceful=True)] if ending else []
    for number, (group, parent) in enumerate(zip(groups, parents, strict=True)):
        # A field's label (原因：) belongs to the root.
        pieces = [words.label] if parent < 0 else []
        for index in group:
            start, cuts = phrases[index].start, trimmings(reading, index)
            twigs += [words.branch([cut], number)._replace(graceful=cut in given_name(phrases[index])) for cut in cuts]
            for cut in sorted(cuts + ending[:1]) if index == len(phrases) - 1 else cuts:
                pieces.append((start, cut[0]))
                start = cut[1]
            pieces.append((start, phrases[index].end))
        if tense and parent < 0 and not ending:
            pieces.append(tense)
        leans = any(leans_back(phrases, index, parent >= 0) for index in group)
        pieces = [piece for piece in pieces if piece[0] < piece[1]]
        branch = words.branch(pieces, parent, leans, len(closing) if parent < 0 else 0)
        # A source or a date that may go is no part of the news, though its words may be elsewhere.
        incidental = parent >= 0 and all(phrases[index].role in (Role.SOURCE, Role.TIME) for index in group)
        explains = parent >= 0 and any(phrases[index].role is Role.REASON for index in group)
        branches.append(branch._replace(terms=() if incidental else branch.terms, graceful=explains))
    return Tree((*branches, *twigs), closing, frozenset(pauses(phrases)))


def _requirement_tree(heads: Sequence[int], needs: Iterable[Need]) -> tuple[list[list[int]], list[int]]:
    """Groups of phrases that need each other, the root's first, and for each the one group that it needs most nearly.

    Where a group needs two that do not need each other, one of the two is made to need the other.
    """
    count = len(heads)
    reach = [1 << index for index in range(count)]

    def require(phrase: int, needed: int) -> None:
        if needed & ~reach[phrase]:
            for other, known in enumerate(reach):
                if known >> phrase & 1:
                    reach[other] = known | needed

    # Heads come later than their dependents, so from the end each phrase takes over a finished path to the root.
    for phrase in reversed(range(count - 1)):
        reach[phrase] |= reach[heads[phrase]]
    for phrase, other in needs:
        if not reach[phrase] >> other & 1:
            require(phrase, reach[other])

    while True:
        members: dict[int, list[int]] = {}
        for index, closure in enumerate(reach):
            members.setdefault(closure, []).append(index)
        closures = sorted(members, key=int.bit_count)
        numbers = {closure: number for number, closure in enumerate(closures)}
        above = [closure - sum(1 << index for index in members[closure]) for closure in closures]
        fork = next((rest for rest in above if rest and rest not in numbers), None)
        if fork is None:
            return [members[closure] for closure in closures], [numbers.get(rest, -1) for rest in above]
        nearest = next(closure for closure in reversed(closures) if closure | fork == fork)
        require(members[nearest][0], fork)
