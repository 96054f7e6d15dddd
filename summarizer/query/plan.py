"""A whole query as conditions: those that ask for all of it, and those that ask for any of its words."""

from collections.abc import Iterator
from dataclasses import dataclass

from summarizer.errors import LimitError
from summarizer.query.asking import Asked, Asker
from summarizer.query.conditions import Condition, any_of, phrases_in
from summarizer.query.synonyms import Synonyms, signature
from summarizer.query.syntax import Syntax, Typed, parse
from summarizer.query.units import units_of
from summarizer.text.tokens import Tokenizer

MAX_QUERY_WORDS = 100

_MAX_PHRASES = 350  # Each is asked of two fields, and a search server takes 1,024 clauses.
_READINGS = 4
_NO_SYNONYMS = Synonyms()


@dataclass(frozen=True, slots=True)
class Plan:
    """A document must have one word of each group, and none that is excluded. `ignored` held nothing to search for."""

    groups: tuple[tuple[Asked, ...], ...] = ()
    excluded: tuple[Asked, ...] = ()
    ignored: tuple[str, ...] = ()

    @property
    def words(self) -> list[Asked]:
        return [word for group in self.groups for word in group]

    @property
    def wanted(self) -> tuple[Condition, ...]:
        return tuple(dict.fromkeys(any_of(word.condition for word in group) for group in self.groups))

    @property
    def unwanted(self) -> tuple[Condition, ...]:
        return tuple(word.condition for word in self.excluded)

    @property
    def parts(self) -> tuple[Condition, ...]:
        """What the fall-back asks for any of. A generic word alone makes no hit."""
        parts = [part for word in self.words for part in word.parts]
        return tuple(dict.fromkeys(part.condition for part in [each for each in parts if not each.is_generic] or parts))

    @property
    def opposites(self) -> tuple[Condition, ...]:
        """What even the fall-back must not find."""
        return tuple(part.opposite for word in self.words for part in word.parts if part.opposite)

    @property
    def can_fall_back(self) -> bool:
        return len(self.groups) > 1 or any(len(word.parts) > 1 for word in self.words)

    @property
    def wording(self) -> str:
        """The words that the hits are about, without syntax, for a summary to turn toward."""
        synonyms = (each for word in self.words for part in word.parts for each in part.synonyms if each != part.text)
        return " ".join([*(word.text for word in self.words), *synonyms])


def plan_for(query: str, tokenizer: Tokenizer, synonyms: Synonyms = _NO_SYNONYMS) -> Plan:
    syntax = parse(query)
    for readings in (_READINGS, 0):
        plan = _plan(syntax, Asker(tokenizer, synonyms, readings))
        words = len({part.text for word in (*plan.words, *plan.excluded) for part in word.parts})
        phrases = len(list(phrases_in([*plan.wanted, *plan.unwanted, *plan.opposites], unwanted_too=True)))
        if words <= MAX_QUERY_WORDS and phrases <= _MAX_PHRASES:
            return plan
    raise LimitError("A query is limited to {n} words, synonyms included.", n=MAX_QUERY_WORDS)


def _plan(syntax: Syntax, asker: Asker) -> Plan:
    typed = list(_with_entries_joined(syntax.groups, asker))
    asked = {each: asker.ask(each) for group in (*typed, syntax.excluded) for each in group}
    groups = [words for group in typed if (words := tuple(word for each in group if (word := asked[each])))]
    groups = [group for group in groups if not all(word.is_weak for word in group)] or groups
    excluded = tuple(word for each in syntax.excluded if (word := asked[each]))
    used = {word.typed for group in (*groups, excluded) for word in group}
    return Plan(tuple(groups), excluded, tuple(each.text for each in asked if each not in used))


def _with_entries_joined(groups: tuple[tuple[Typed, ...], ...], asker: Asker) -> Iterator[tuple[Typed, ...]]:
    """Words typed apart that together are an entry of the synonyms are one word: engine stall."""
    start = 0
    while start < len(groups):
        group, stop = groups[start], start + 1
        for end in range(start + 2, min(len(groups), start + asker.synonyms.longest) + 1):
            if any(len(each) > 1 or each[0].is_quoted for each in groups[start:end]):
                break
            text = " ".join(each[0].text for each in groups[start:end])
            if signature(units_of(text, asker.tokenizer.words(text))) in asker.synonyms.wordings:
                group, stop = (Typed(text),), end
        yield group
        start = stop
