"""What later documents add to earlier ones."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from summarizer.analysis import Analysis, Statement, Trait


class Known:
    """The sentences that a reader has had."""

    def __init__(self, analyses: Iterable[Analysis]) -> None:
        self._with_term: defaultdict[tuple[str, bool], set[int]] = defaultdict(set)
        for number, statement in enumerate(each for analysis in analyses for each in analysis.statements):
            for key in _keys(statement):
                self._with_term[key].add(number)

    def has(self, statement: Statement) -> bool:
        """Whether one sentence has all of its terms. Another number, name or a denial makes it news."""
        holders = sorted((self._with_term.get(key, set()) for key in _keys(statement)), key=len)
        return bool(holders and set.intersection(*holders))

    def set_aside(self, analysis: Analysis) -> Analysis:
        """Known sentences become stock wording, which no summary quotes. One that news leans on stays."""
        statements: list[Statement] = []
        is_needed = False
        for each in reversed(analysis.statements):
            stays = is_needed or not self.has(each)
            statements.append(each if stays else each._replace(traits=each.traits | Trait.BOILERPLATE))
            is_needed = stays and bool(each.traits & Trait.LEANS)
        return replace(analysis, statements=tuple(reversed(statements)))


def _keys(statement: Statement) -> Sequence[tuple[str, bool]]:
    return [(term, bool(statement.traits & Trait.NEGATED)) for term in statement.terms.split()]
