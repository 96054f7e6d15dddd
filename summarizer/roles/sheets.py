"""Blocks that go through the network together. One short report alone would cost more in calls than in arithmetic."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from summarizer.roles.features import Block
from summarizer.roles.lesson import Lesson, bundled_network
from summarizer.roles.mentions import mentions_in
from summarizer.roles.network import Network, Pass, role_pass, term_pass

Mention = tuple[int, str, float]  # a word's place in its sentence, its term, and the chance that a summary has it


class Sheet:
    """`odds` has a table for each block: a row for each clause, with the log odds of each role."""

    def __init__(self, blocks: Sequence[Block], lesson: Lesson | None) -> None:
        self._blocks = blocks
        self._bounds = list(accumulate([len(block.clauses) for block in blocks], initial=0))
        odds = (done := self._pass(bundled_network())).odds
        # A long text's passes are made again if they are wanted, which keeps its memory flat.
        self._done = None if any(block.before or block.after for block in blocks) else done
        for roles, network, _ in lesson.parts if lesson else ():
            odds[:, roles] = self._pass(network).odds[:, roles]
        self.odds = [odds[start:stop] for start, stop in pairwise(self._bounds)]

    @cached_property
    def mentions(self) -> list[list[list[Mention]]]:
        """By block, and then by clause."""
        terms, mentions = mentions_in(self._blocks)
        found: list[Mention] = []
        if terms:
            odds = term_pass(bundled_network().weights, self._done or self._pass(bundled_network()), mentions)[1]
            _, firsts, stops = np.array([clause for block in self._blocks for clause in block.clauses]).T
            words = mentions.views[:, 1] + (stops - (stops - firsts).cumsum())[mentions.clauses]
            found = list(zip(words.tolist(), terms, (0.5 + 0.5 * np.tanh(odds / 2)).tolist(), strict=True))
        cuts = mentions.clauses.searchsorted(np.arange(self._bounds[-1] + 1)).tolist()
        by_clause = [found[start:stop] for start, stop in pairwise(cuts)]
        return [by_clause[start:stop] for start, stop in pairwise(self._bounds)]

    def _pass(self, network: Network) -> Pass:
        return role_pass(network.weights, network.describer.inputs(self._blocks))
