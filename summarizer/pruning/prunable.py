"""Growing a sentence into trees of which every pruning is sound. Phrases that are tied together share one gene."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from summarizer.pruning.endings import Ending, early_ending, whole_ending, written_ending
from summarizer.pruning.forest import Forest
from summarizer.pruning.forms import LINKS, Form, Kind
from summarizer.pruning.frames import framed_endings
from summarizer.pruning.needs import need_of
from summarizer.pruning.phrases import Phrases, read_phrases, supply_the_tense
from summarizer.pruning.quoting import Piece, Source
from summarizer.pruning.scopes import Scope
from summarizer.pruning.sentence import LONG_CHARS, Parsed, Steps, is_past
from summarizer.pruning.ties import Ties
from summarizer.pruning.trees import Tree
from summarizer.text.brackets import BRACKETS, Pair, bracket_pairs
from summarizer.text.clauses import Tagged
from summarizer.text.notes import ARROWS, after_pauses
from summarizer.text.parser.parsing import bundled_parser

# Past this the parse is too doubtful to cut by.
MAX_PRUNED_CHARS = 600
# Arrows and signs carry the grammar of shorthand (振れNG→交換→OK), which the parser cannot read.
_SHORTHAND = re.compile("|".join([*sorted(ARROWS), *"←⇔↔∴"]))
_ASIDE = re.compile(r"\([^()]*\)")  # in which they do no harm: 試験(-40℃⇔85℃)
_QUOTES = BRACKETS - {"(", ")"}
_KANA = re.compile("[ぁ-ん]")
_CONNECTIVE, _OUTLET, _REMARK, _OF_A_STEP, _SETTING_OF_A_STEP = -1.0, -1.0, -1.0, 1.0, 2.0  # graces

_FREE, _LOSS = 0.5, 0.7  # the need up to which a phrase goes at no loss, and the loss for each unit past it
_INDISPENSABLE = 2.8


class Prunable:
    """A sentence from word `first` on. The words before `proper` are its label, which every pruning keeps.

    `steps` are the clauses, in order, that tell of a trouble. What stands between two of them may be skipped.
    """

    def __init__(self, tagged: Tagged, first: int = 0, proper: int = 0, steps: Sequence[Piece] = ()) -> None:
        self.tagged, self.first, self._proper = tagged, first, max(first, proper)
        self._steps = steps
        self._words = tagged.words[self._proper :]
        self._cuts = tagged.cuts()
        self._source = Source(tagged, self._cuts)
        self._marks = tagged.sentence.quoted.cost if tagged.sentence.quoted else 0
        self._trees: dict[tuple[int, bool], Tree | None] = {}
        self._phrases: Phrases | None = None
        self._is_parsed = False

    def whole(self) -> Tree:
        stop = len(self.tagged.words)
        owners = [-1] * self.first + [0] * (stop - self.first)
        verbs = [*[start - 1 for start in self.tagged.clauses if start > self.first], stop - 1]
        forest = Forest([-1], [self._cuts[stop] - self._cuts[self.first] + self._marks])
        return Tree(self._source, forest, [[(self.first, stop)]], owners, verbs, [0], [0])

    def tree(self, stop: int | None = None, *, terse: bool = False) -> Tree | None:
        """The tree of the sentence, or of its clauses before word `stop`; None if it cannot end there."""
        stop = stop or len(self.tagged.words)
        if (stop, terse) not in self._trees:
            self._trees[stop, terse] = self._tree(stop, terse)
        return self._trees[stop, terse]

    def framed_trees(self, clause: Piece) -> Iterator[Tree]:
        """Of each statement that the sentence only mentions, and that has words of this clause."""
        if not (phrases := self.phrases):
            return
        first, stop = (word - self._proper for word in clause)
        for ending in framed_endings(phrases, self.parsed(len(phrases.forms) - 1), self._words):
            if phrases.bounds[ending.first] < stop and first < ending.stop:
                yield self._grown(phrases, ending, True).requiring([phrases.bounds[ending.root] + self._proper - 1])

    @property
    def phrases(self) -> Phrases | None:
        """None for a sentence that is never pruned."""
        if not self._is_parsed:
            self.parse_together([self])
        return self._phrases

    @staticmethod
    def parse_together(prunables: Sequence["Prunable"]) -> None:
        """It is quicker than parsing each when it is needed."""
        ready = [(each, pairs) for each in prunables if (pairs := each._brackets()) is not None]
        structures = bundled_parser().structures([each._words for each, _ in ready]) if ready else []
        for (each, pairs), structure in zip(ready, structures, strict=True):
            clauses = {start - each._proper for start in each.tagged.clauses if start > each._proper}
            each._phrases = read_phrases(each._words, structure, clauses, pairs)
            if each._steps:
                supply_the_tense(each._phrases, each._words)
        for each in prunables:
            each._is_parsed = True

    def _brackets(self) -> list[Pair] | None:
        """None if the parser cannot read the sentence."""
        text, words = self.tagged.normalized.text, self._words
        if len(text) > MAX_PRUNED_CHARS or len(words) < 2 or not _KANA.search(text):
            return None
        if (_SHORTHAND.search(text) and _SHORTHAND.search(_ASIDE.sub("", text))) or after_pauses(self.tagged.words):
            return None
        if BRACKETS.isdisjoint(text):
            return []
        pairs = bracket_pairs(words)
        paired = set(chain.from_iterable(pairs))
        # A stray parenthesis is a slip, or closes a number. A stray quotation mark hides whose words these are.
        return pairs if all(at in paired or word.surface not in _QUOTES for at, word in enumerate(words)) else None

    def parsed(self, root: int, *, terse: bool = False) -> Parsed:
        """Up to that phrase."""
        phrases = self.phrases
        assert phrases
        long = self._cuts[-1] - self._cuts[self._proper] >= LONG_CHARS
        forms = phrases.forms[: root + 1]
        long |= terse and bool(self._steps) and is_past(forms)  # a short one may have to make room for the harm
        return Parsed(forms, _heads_up_to(phrases, root), long=long, terse=terse, steps=self._steps_among_phrases)

    def key_words(self) -> list[int]:
        """Each phrase's last word with content."""
        phrases = self.phrases
        assert phrases
        return [
            self._proper + next((at for at in range(start + form.last, start, -1) if self._words[at].content), start)
            for start, form in zip(phrases.bounds, phrases.forms, strict=False)
        ]

    def _tree(self, stop: int, terse: bool) -> Tree | None:
        phrases, is_whole = self.phrases, stop == len(self.tagged.words)
        if phrases is None:
            return self.whole() if is_whole else None
        if is_whole:
            return self._whole_tree(phrases, terse)
        after = bisect_left(phrases.bounds, stop - self._proper)
        ending = early_ending(phrases, self._words, after - 1) if phrases.bounds[after] == stop - self._proper else None
        return ending and self._grown(phrases, ending, terse)

    def _whole_tree(self, phrases: Phrases, terse: bool) -> Tree:
        """Where what its ending leaves astray cannot go, the sentence ends as it was written."""
        ending = whole_ending(phrases, self._words)
        tree = self._grown(phrases, ending, terse)
        if not ending.astray:
            return tree
        barred = tree.barring([phrases.bounds[at] + self._proper for at in ending.astray])
        return barred or self._grown(phrases, written_ending(phrases), terse)

    @cached_property
    def _steps_among_phrases(self) -> Steps | None:
        if not self._steps or not self.phrases:
            return None
        bounds = self.phrases.bounds
        spans = [[bisect_left(bounds, word - self._proper) for word in step] for step in self._steps]
        return Steps(spans[0][0], {at for first, stop in spans for at in range(first, stop)})

    def _grown(self, phrases: Phrases, ending: Ending, terse: bool) -> Tree:
        shift, root, words = self._proper, ending.root, self._words
        parsed = self.parsed(root, terse=terse)
        forms, heads, long, ties = phrases.forms[: root + 1], _heads_up_to(phrases, root), parsed.long, Ties(parsed)
        nodes, parents, graces, losses = [0] * (root + 1), [-1], [0.0], [0.0]
        pieces: list[list[Piece]] = [[(self.first, shift)] * (shift > self.first)]
        for at in range(root, ending.first - 1, -1):
            node = nodes[ties.parents[at]]
            if not ties.tied[at] and (price := _price(parsed, at, terse=terse)):
                parents.append(node)
                pieces.append([])
                graces.append(price[0])
                losses.append(price[1] + ties.doubts.get(at, 0))
                node = len(parents) - 1
            nodes[at] = node
            start, stop = phrases.bounds[at], ending.stop if at == root else phrases.bounds[at + 1]
            resume = start
            for first, last in forms[at].remarks:
                if start + last <= stop and (long or ties.scopes[at] != Scope.STRICT):
                    pieces[node].append((resume + shift, start + first + shift))
                    parents.append(node)
                    pieces.append([(start + first + shift, start + last + shift)])
                    graces.append(_REMARK)
                    losses.append(0)
                    resume = start + last
            pieces[node].append((resume + shift, stop + shift))
        if ending.tense:
            pieces[0].append((ending.tense[0] + shift, ending.tense[1] + shift))
        if ending.closes and ending.stop < len(words) and words[-1].fields[1] == "句点":
            pieces[0].append((len(words) + shift - 1, len(words) + shift))
        owners, cuts = [-1] * len(self.tagged.words), self._cuts
        costs = [self._marks] + [0] * (len(pieces) - 1)
        for node, own in enumerate(pieces):
            for first, stop in own:
                owners[first:stop] = [node] * (stop - first)
                costs[node] += cuts[stop] - cuts[first]
        verbs = [phrases.bounds[at] + shift for at in _main_verbs(forms, heads, terse=terse)]
        antecedents = [phrases.bounds[at] + shift for at in ties.antecedents]
        return Tree(
            self._source, Forest(parents, costs), pieces, owners, verbs, graces, losses, ending.closes, antecedents
        )


def _heads_up_to(phrases: Phrases, root: int) -> list[int]:
    heads = phrases.heads
    return heads if root == len(heads) - 1 else [*[head if head < root else root for head in heads[:root]], -1]


def _price(parsed: Parsed, at: int, *, terse: bool) -> tuple[float, float] | None:
    """The grace and the loss of a phrase that grammar lets go; None if it stays all the same.

    The scene goes before any part of the trouble does, and above all before its place or means. What someone died
    of never goes: 中毒により.
    """
    form, grace = parsed.forms[at], 0.0
    if form.kind == Kind.SOURCE:  # only a news outlet may go at all
        return _OUTLET, 0
    if form.kind == Kind.CONNECTIVE:
        grace = _CONNECTIVE
    elif parsed.is_in_a_step(at):
        grace = _SETTING_OF_A_STEP if form.kind == Kind.SETTING and not form.comma else _OF_A_STEP
    if grace == _SETTING_OF_A_STEP:
        if parsed.long and (not terse or (form.sense == "harm" and parsed.forms[parsed.heads[at]].sense == "harm")):
            return None
        if terse and at and parsed.forms[at - 1].refers_back and parsed.heads[at - 1] == at:
            grace = 0  # その弾みで
    need = need_of(parsed, at) if parsed.stage(at) else 0  # it was learned on troubles
    if need >= _INDISPENSABLE and form.kind not in LINKS:
        return None
    return grace, _LOSS * (need - _FREE) if need > _FREE else 0


def _main_verbs(forms: Sequence[Form], heads: Sequence[int], *, terse: bool) -> list[int]:
    """The predicates of the chain. Those that only describe a noun (下に向かって歩いていた人) are not among them.

    Nor, to be terse, is one that only says when something else befell: 回収したところで作業者が転落した.
    """
    found = [len(forms) - 1]
    for at in reversed(range(len(forms) - 1)):
        form = forms[at]
        if terse and form.kind == Kind.OCCASION and not form.comma and heads[at] > at + 1:
            continue
        describes = not form.comma and heads[at] not in found
        if form.kind in LINKS and form.predicate and (not describes or _is_formal_clause(forms, heads, heads[at])):
            found.append(at)
    return found[::-1]


def _is_formal_clause(forms: Sequence[Form], heads: Sequence[int], at: int) -> bool:
    """Whether the verb ends a clause that もの, こと or おそれ only wraps."""
    return forms[at].kind == Kind.RELATIVE and (forms[heads[at]].formal or heads[at] >= len(forms) - 2)
