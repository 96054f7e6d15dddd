"""Which sentences the GA gets to choose from. Parsing is most of a summary's cost, so few are parsed."""

import math
from collections.abc import Mapping, Sequence

from summarizer.report.choice import Option
from summarizer.report.point import excerpt_factor
from summarizer.report.pruning import MAX_PRUNED_CHARS, Tree, sound_trees
from summarizer.report.standing import FILING, Standing
from summarizer.text.cues import leans_on_previous
from summarizer.text.sentences import Sentence
from summarizer.text.tokens import Tokenizer

# Once the budget can be filled, a few more are tried: those that promise nearly as much, or fit beside the best.
_MAX_TRIED = 8
_RIVAL_SHARE = 0.7
_PARTNER_SHARE = 0.3
_SHORTEST_SENTENCE = 4
# A line in poor standing does not serve to fill the budget up.
_PRICE_POWER = 1.5
# Beside a sentence that states the point, an ordinary one is in poor standing too.
_HIGHEST_PAR = 2.0
# Among this many sentences, a fragment is a caption or a link.
_PROSE_SENTENCES = 4
_FRAGMENT_PRICE = 2.0
# The more lines a summary may have, the less each needs to bring.
_ONE_LINE_CHARS = 60
# Where this many have been parsed and none fits, the budget is too small for the text.
_MAX_MISFITS = 60
_MAX_CHOSEN = 150


class Shortlist:
    """`substance` is the weight of all the terms of each sentence that could be shown, by its number."""

    def __init__(
        self,
        body: str,
        sentences: Sequence[Sentence],
        standings: Sequence[Standing],
        substance: Mapping[int, float],
        max_chars: int,
        tokenizer: Tokenizer,
    ) -> None:
        self._body = body
        self._sentences = sentences
        self._standings = standings
        self._substance = substance
        self._most = max(substance.values())
        self._top = max(1.0, *(standings[number].factor for number in substance))
        self._is_prose = sum(not standings[number].fragment for number in substance) >= _PROSE_SENTENCES
        self._max_chars = max_chars
        self._tokenizer = tokenizer
        self._parsed: dict[int, list[Option]] = {}

    def options(self, weights: Mapping[str, float]) -> list[Option]:
        """The trees that can fit, with those of the sentences that they require, in the order of the text."""
        chosen: set[int] = set()
        best, filled, room, spare, tried = 0.0, 0, 0, 0, 0
        for number in sorted(self._substance, key=self._promise, reverse=True):
            length = len(self._sentences[number].text)
            if filled >= self._max_chars:
                share = _RIVAL_SHARE if length > room else _PARTNER_SHARE if length > spare else 0
                if self._promise(number) <= best * share:
                    continue
                tried += 1
            if tried > _MAX_TRIED or len(self._parsed) - len(chosen) >= _MAX_MISFITS or len(chosen) >= _MAX_CHOSEN:
                break
            for option in self._options_of(number):
                if group := self._with_required(option):
                    filled += 0 if number in chosen else length
                    chosen |= group
                    if (worth := self._likely_worth(option, weights)) > best:
                        best, room = worth, self._max_chars - option.tree.branches[0].cost
                        spare = self._max_chars - sum(branch.cost for branch in option.tree.branches)
        return [option for number in sorted(chosen) for option in self._parsed[number]]

    def _promise(self, number: int) -> float:
        """A guess, before parsing, at the weight that a pruning can keep."""
        share = min(1.0, self._max_chars / len(self._sentences[number].text))
        return self._factor(number) * self._substance[number] * float(share**0.6)

    def _factor(self, number: int) -> float:
        """Part of a sentence that has the gist is worth more than all of one that only mentions the same words."""
        return self._standings[number].factor * math.sqrt(self._substance.get(number, 0) / self._most)

    def _likely_worth(self, option: Option, weights: Mapping[str, float]) -> float:
        """The same guess after parsing, when it is known what must be kept."""
        root, *optional = option.tree.branches
        certain = sum([weights.get(term, 0) for term in set(root.terms)])
        possible = sum(
            [weights.get(term, 0) for term in {t for each in optional for t in each.terms} - set(root.terms)]
        )
        share = min(1.0, (self._max_chars - root.cost) / (sum(each.cost for each in optional) or 1))
        return option.factor * (certain + possible * share)

    def _options_of(self, number: int) -> list[Option]:
        if number not in self._parsed:
            sentence, requires = self._sentences[number], self._standings[number].requires
            hopeless = len(sentence.text) - sentence.marker > max(MAX_PRUNED_CHARS, self._max_chars)
            follows = number > 0 and self._standings[number - 1].factor > 0
            self._parsed[number] = [
                Option(
                    number,
                    tree,
                    self._factor(number) * self._share_of_point(tree),
                    (*requires, number - 1) if follows and self._leans(tree) else requires,
                    self._price(number),
                )
                for tree in ([] if hopeless else sound_trees(self._body, sentence, self._tokenizer))
                if tree.branches[0].cost <= self._max_chars
            ]
        return self._parsed[number]

    def _share_of_point(self, tree: Tree) -> float:
        if not tree.closing:
            return 1.0
        return excerpt_factor(tree.spell(self._body, [True] * len(tree.branches))[0])

    def _price(self, number: int) -> float:
        standing = self._standings[number]
        par = min(_HIGHEST_PAR, self._top)
        share = min(1.0, max(standing.factor, FILING) / par)
        stray = _FRAGMENT_PRICE if standing.fragment and self._is_prose else 1.0
        # Prices go by the heaviest term, which a news lead makes far heavier than any other sentence's.
        scale = par / self._top * min(1.0, _ONE_LINE_CHARS / self._max_chars) ** 2
        return stray * scale * float(share**-_PRICE_POWER)

    def _leans(self, tree: Tree) -> bool:
        """Whether even the least of the tree needs the sentence before it."""
        root = tree.branches[0]
        return root.leans or leans_on_previous("".join(self._body[start:end] for start, end in root.pieces))

    def _with_required(self, option: Option) -> set[int]:
        """The option's sentence and all that it requires; empty if they cannot fit together."""
        group, cost, waiting = {option.sentence}, option.tree.branches[0].cost, list(option.requires)
        while waiting:
            if (number := waiting.pop()) in group:
                continue
            if self._max_chars - cost < _SHORTEST_SENTENCE or not self._options_of(number):
                return set()
            other = self._options_of(number)[0]
            group.add(number)
            cost += other.tree.branches[0].cost
            waiting += other.requires
        return group if cost <= self._max_chars else set()
