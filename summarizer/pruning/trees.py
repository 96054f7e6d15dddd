"""A sentence as a tree of which every pruning is sound."""

from collections.abc import Iterable, Sequence
from itertools import chain, compress
from typing import NamedTuple

from summarizer.pruning.forest import Forest
from summarizer.pruning.quoting import Piece, Quotation, Source
from summarizer.text.words import Role

_NEVER = 1 << 24  # a cost past any budget


class Tree(NamedTuple):
    """Node 0 is the least that can be shown. `owners` gives each word's node, or -1 where it is never shown.

    `verbs` are the last words of the predicates that end a clause. `graces` say how much worse (or better) the
    sentence reads without a node, beyond the loss of its words. `losses` count only where the parent is shown without
    it, so they never draw a branch in. `antecedents` are words that the last verb leaves unsaid.
    """

    source: Source
    forest: Forest
    pieces: Sequence[Sequence[Piece]]
    owners: Sequence[int]
    verbs: Sequence[int]
    graces: Sequence[float]
    losses: Sequence[float]
    closes: bool = True
    antecedents: Sequence[int] = ()

    def quote(self, kept: Iterable[bool], start: int = 0) -> Quotation:
        pieces = sorted(chain.from_iterable(compress(self.pieces, kept)))
        return self.source.quote(pieces, start)

    def without(self, words: range) -> "Tree":
        """To quote it."""
        node = self.owners[words.start]
        pieces = list(self.pieces)
        halves = [((first, min(stop, words.start)), (max(first, words.stop), stop)) for first, stop in pieces[node]]
        pieces[node] = [(first, stop) for first, stop in chain.from_iterable(halves) if first < stop]
        return self._replace(pieces=pieces)

    def closure(self, nodes: Iterable[int]) -> list[bool]:
        """The least pruning that keeps these nodes."""
        kept = [False] * len(self.pieces)
        for node in (0, *nodes):
            while node >= 0 and not kept[node]:
                kept[node], node = True, self.forest.parents[node]
        return kept

    def with_losses_made_good(self, kept: Sequence[bool], max_chars: int, apart: Iterable[int]) -> list[bool]:
        """The pruning with each further node that its parent would miss, as room allows. Not those of words `apart`."""
        fuller, room, barred = list(kept), max_chars - self.length(kept), {self.owners[word] for word in apart}
        for node, (parent, cost) in enumerate(zip(self.forest.parents, self.forest.costs, strict=True)):
            if self.losses[node] and fuller[parent] and not fuller[node] and cost <= room and node not in barred:
                fuller[node], room = True, room - cost
        return fuller

    def requiring(self, words: Iterable[int]) -> "Tree":
        """The tree whose least pruning has these words."""
        kept = self.closure([self.owners[word] for word in words])
        if not any(kept[1:]):
            return self
        least: list[Piece] = []
        pieces: list[Sequence[Piece]] = [least]
        homes, parents, costs, graces, losses = [0] * len(kept) + [-1], [-1], [0], [0.0], [0.0]
        for node, keep in enumerate(kept):
            if keep:
                least += self.pieces[node]
                costs[0] += self.forest.costs[node]
                graces[0] += max(self.graces[node], 0)
            else:
                homes[node] = len(pieces)
                pieces.append(self.pieces[node])
                parents.append(homes[self.forest.parents[node]])
                costs.append(self.forest.costs[node])
                graces.append(self.graces[node])
                losses.append(self.losses[node])
        owners = list(map(homes.__getitem__, self.owners))
        return self._replace(forest=Forest(parents, costs), pieces=pieces, owners=owners, graces=graces, losses=losses)

    def with_phrase(self, word: int) -> "Tree":
        """The tree whose least pruning has the phrase of this word, though not the clause that held it."""
        if (node := self.owners[word]) <= 0:
            return self
        first, stop = piece = next(each for each in self.pieces[node] if each[0] <= word < each[1])
        pieces, owners, costs = list(self.pieces), list(self.owners), list(self.forest.costs)
        pieces[0], pieces[node] = [*pieces[0], piece], [each for each in pieces[node] if each != piece]
        owners[first:stop], cost = [0] * (stop - first), self.source.cuts[stop] - self.source.cuts[first]
        costs[0], costs[node] = costs[0] + cost, costs[node] - cost
        return self._replace(forest=Forest(self.forest.parents, costs), pieces=pieces, owners=owners)

    def with_antecedents(self, max_chars: int) -> "Tree":
        """The tree that never drops them, if that fits."""
        named = self.requiring(self.antecedents) if self.antecedents else self
        return named if named.forest.costs[0] <= max_chars else self

    def barring(self, words: Iterable[int]) -> "Tree | None":
        """The tree of the prunings that have none of these words; None if there is none."""
        if 0 in (barred := {self.owners[word] for word in words}):
            return None
        costs = [_NEVER if node in barred else cost for node, cost in enumerate(self.forest.costs)]
        return self._replace(forest=Forest(self.forest.parents, costs))

    def bars(self, word: int) -> bool:
        return self.owners[word] > 0 and self.forest.costs[self.owners[word]] == _NEVER

    def terms(self, kept: Sequence[bool]) -> set[str]:
        """With a mark for a denial."""
        words = compress(self.source.tagged.words, [owner >= 0 and kept[owner] for owner in self.owners])
        return {word.counted or word.role for word in words if word.counted or word.role == Role.NEGATION}

    def length(self, kept: Iterable[bool]) -> int:
        return sum(compress(self.forest.costs, kept))
