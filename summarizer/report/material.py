"""A report's sentences as material to quote: what each word is worth, and where each sentence may end."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import starmap

import numpy as np

from summarizer.document import Document
from summarizer.pruning.choice import Option, weigh
from summarizer.pruning.prunable import Prunable
from summarizer.pruning.quoting import Quotation
from summarizer.pruning.trees import Tree
from summarizer.report.pointers import Pointer, pointers_in
from summarizer.report.standing import doubts_in, follows_on, leans, qualifiers
from summarizer.roles.labels import Role
from summarizer.roles.lesson import Lesson
from summarizer.roles.reading import Reading, read_in_batches
from summarizer.roles.sheets import Mention
from summarizer.text import cues
from summarizer.text.clauses import Tagged
from summarizer.text.normalization import normalize
from summarizer.text.tokens import Tokenizer
from summarizer.text.verdicts import verdict_of
from summarizer.text.words import Word, wording_of

_TITLE_CHARS, _A_NOTE_CHARS = 200, 20
_IN_THE_TITLE, _A_STEP_TO_IT = 1.2, 0.5
# A later clause that is this likely to be the event or its harm may be the worst consequence.
_MAY_BE_WORSE = 0.05
_MAY_BE_A_HARM, _MAY_BE_A_LESSER_HARM = 0.15, 0.04
_REPORTED = re.compile("た(?=との)")
_PARTICLE_START = re.compile("[のはがをにとで](?![ぁ-ん])")


class Material:
    """`clauses` has the numbers of each sentence's clauses, and `chances` each clause's chance of each role."""

    def __init__(self, document: Document, reading: Reading, tokenizer: Tokenizer) -> None:
        self.document, self._reading, self._tokenizer, self.text = document, reading, tokenizer, reading.text
        self.parts, self.are_apart = reading.parts, reading.are_apart
        self.chances: list[list[float]] = (0.5 + 0.5 * np.tanh(self._reading.odds / 2)).tolist()
        self.clauses: dict[int, list[int]] = {}
        for number, clause in enumerate(self.text.clauses):
            self.clauses.setdefault(clause.sentence, []).append(number)
        self._told: dict[int, dict[Role, list[int]]] = {}
        for role, clauses in self.parts.items():
            for each in clauses:
                self._told.setdefault(self.text.clauses[each].sentence, {}).setdefault(role, []).append(each)
        self.troubled = {number for number, roles in self._told.items() if min(roles) <= Role.HARM}
        told = [self.chances[self.parts[role][0]][role] for role in (Role.EVENT, Role.HARM) if role in self.parts]
        self.chance_of_trouble = max(told, default=0)
        self._doubts = doubts_in(self.text)
        self._prunables: dict[int, Prunable] = {}
        self._pointers: dict[int, list[Pointer]] = {}
        self._steps: dict[int, list[int]] = {}

    def sentence_of(self, clause: int) -> int:
        return self.text.clauses[clause].sentence

    def words(self, clause: int) -> list[Word]:
        return self.text.words(self.text.clauses[clause])

    def told(self, number: int, *roles: Role) -> list[int]:
        """The sentence's clauses that tell these parts, each role's best first."""
        found: list[int] = []
        if own := self._told.get(number):
            for role in roles:
                found += own.get(role, ())
        return found

    def companions(self, number: int) -> list[int]:
        """The sentences that it is never shown without. One may say that the account, or the cause, is a guess."""
        found = qualifiers(self.text, number)
        for roles, remark in self._doubts.items():
            if remark not in (number, *found) and self.told(number, *roles):
                return [*found, remark]
        return found

    def is_an_outcome(self, number: int) -> bool:
        """Whether the sentence tells the harm of an event that another tells."""
        events = self.parts.get(Role.EVENT)
        return bool(events and self.told(number, Role.HARM) and self.sentence_of(events[0]) != number)

    def is_astray(self, number: int, shown: Collection[int]) -> bool:
        """Whether the sentence needs the one before it, which is not among those that are `shown`."""
        if number - 1 in shown or not leans(self.text, number):
            return False
        is_the_outcome = self.is_an_outcome(number) and not any(self.told(each, Role.HARM) for each in shown)
        return not (is_the_outcome and follows_on(self.text, number, max(shown)))

    def is_a_note(self, number: int) -> bool:
        """Such as 死因は熱中症。"""
        return number in self.clauses and len(self.text.sentences[number].sentence.text) <= _A_NOTE_CHARS

    def has_passed(self, number: int) -> bool:
        """An item of a checklist, whose words are those of a trouble. 保護帽　なし may yet be a cause."""
        verdict = verdict_of(self.text.sentences[number].sentence)
        return bool(verdict and verdict.has_passed and number not in self._told)

    def is_a_caption(self, number: int, beside: int) -> bool:
        """Beside prose, a line with neither a full stop nor a label is a caption or a row of data."""
        own, other = (_has_a_full_stop(self.text.sentences[each].words) for each in (number, beside))
        is_said = self.text.sentences[number].sentence.quoted is not None
        return other and not (own or is_said) and self.text.sections[number].role is None

    def prunable(self, number: int) -> Prunable:
        if number not in self._prunables:
            tagged, section = self.text.sentences[number], self.text.sections[number]
            marker = tagged.sentence.marker
            # In ④の条件 the number is a word of the sentence.
            first = 0 if _PARTICLE_START.match(tagged.sentence.text, marker) else tagged.word_at(marker)
            has_label = number in self.clauses and section.skip > marker
            proper = self.text.clauses[self.clauses[number][0]].first if has_label else first
            if section.is_spaced and section.is_idle and tagged.sentence.text[-1] == "。":
                first = proper  # it would read as the first word of the sentence
            steps = [self.text.clauses[each][1:] for each in self.steps(number)]
            self._prunables[number] = Prunable(tagged, first, proper, steps)
        return self._prunables[number]

    @cached_property
    def mentions(self) -> dict[int, list[Mention]]:
        """By sentence."""
        found: dict[int, list[Mention]] = {}
        for clause, mentions in zip(self.text.clauses, self._reading.mentions(), strict=True):
            found.setdefault(clause.sentence, []).extend(mentions)
        if title := normalize(self.document.title[:_TITLE_CHARS]).text:
            titled = {word.counted for word in self._tokenizer.words(title)}
            for own in found.values():
                own[:] = [(word, term, chance + _IN_THE_TITLE * (term in titled)) for word, term, chance in own]
        return found

    def mentions_in(self, clause: int) -> list[Mention]:
        number, first, stop = self.text.clauses[clause]
        return [each for each in self.mentions[number] if first <= each[0] < stop]

    def likely_pruned(self, max_chars: int) -> list[Prunable]:
        """The sentences that a summary or a card will most likely need parsed."""
        if len(self.document.body) <= max_chars:
            return []
        told = {self.sentence_of(each[0]) for each in self.parts.values()} | self.troubled
        return [self.prunable(number) for number in told]

    def option(self, number: int, tree: Tree, bonuses: Mapping[int, float], per_char: int) -> Option:
        """`bonuses` are by clause. The verbs of a clause share its bonus."""
        by_word: dict[int, float] = {}
        for clause in self.clauses.get(number, ()):
            if clause in bonuses:
                verbs, telling = self._verbs(tree, clause)
                by_word |= dict.fromkeys(verbs, _A_STEP_TO_IT) | dict.fromkeys(telling, bonuses[clause] / len(telling))
        option = weigh(tree, self.mentions.get(number, ()), by_word, per_char)
        pointers = self.pointers(number)
        return option._replace(bonds=[each.bond for each in pointers]) if pointers else option

    def pointers(self, number: int) -> list[Pointer]:
        if number not in self._pointers:
            self._pointers[number] = pointers_in(self.text, number, self.clauses.get(number, []))
        return self._pointers[number]

    def quotations(self, shown: Sequence[tuple[Tree, list[bool]]], start: int = 0) -> Iterator[Quotation]:
        """Of trees that are shown together, from word `start` on. A 同 or a 当該 that points to nothing is left out."""
        homes = {tree.source.tagged.sentence.start: (tree.owners, kept) for tree, kept in shown}

        def is_shown(home: int, word: int) -> bool:
            return home in homes and (node := homes[home][0][word]) >= 0 and homes[home][1][node]

        for tree, kept in shown:
            home = tree.source.tagged.sentence.start
            for bond, spare in self.pointers(bisect_left(self.text.sentences, home, key=_start)):
                if spare and is_shown(home, bond.word) and not any(starmap(is_shown, bond.wanted)):
                    tree = tree.without(spare)
            yield tree.quote(kept, start)

    def _verbs(self, tree: Tree, clause: int) -> tuple[list[int], list[int]]:
        """All of them, and those that tell its part: of a later harm, not the first of 搬送されたが死亡した."""
        number, first, stop = self.text.clauses[clause]
        verbs = [verb for verb in tree.verbs if first <= verb < stop] or [max(first, stop - 2)]
        tagged = self.text.sentences[number]
        if "たとの" in tagged.normalized.text and clause in self.told(number, Role.EVENT):
            # Of 水が垂れたとの申し出について報告する, the trouble is what was reported.
            reported = (bisect_left(tagged.ends, each.end()) for each in _REPORTED.finditer(tagged.normalized.text))
            verbs = sorted(verbs + [at for at in reported if first <= at < stop])
        if len(verbs) == 1 or clause != self.worse_harm:
            return verbs, verbs
        harm = next((at for at, word in enumerate(self.words(clause), first) if word.shape == "harm"), 0)
        return verbs, [verb for verb in verbs if verb >= min(harm, verbs[-1])]

    def steps(self, number: int) -> list[int]:
        """The sentence's clauses that tell the event or its harm: the surest, and from there on all that may."""
        if number not in self._steps:
            told = self.told(number, Role.EVENT, Role.HARM)
            later = range(told[0], self.clauses[number][-1] + 1) if told else ()
            self._steps[number] = [each for each in later if each in told or self._may_be_worse(each)]
        return self._steps[number]

    def harms(self, number: int) -> list[int]:
        """All of them: of a death and a scratch, the scratch is not shown alone."""
        return [each for each in self.clauses[number] if self.chances[each][Role.HARM] > _MAY_BE_A_HARM]

    def may_harm(self, clause: int) -> bool:
        """Beside a worse harm, the network gives a lesser one only a small chance."""
        return self.chances[clause][Role.HARM] > _MAY_BE_A_LESSER_HARM

    @cached_property
    def worse_harm(self) -> int | None:
        """The worst harm, if it comes after the event's sentence. Without it, an injury would pass for the outcome."""
        harms, events = self.parts.get(Role.HARM), self.parts.get(Role.EVENT)
        is_later = harms and events and self.sentence_of(harms[0]) > self.sentence_of(events[0])
        return harms[0] if harms and is_later else None

    def last_of_the_trouble(self, number: int) -> int:
        """The sentence's last clause that may tell the event or its harm; else its very last."""
        return (self.steps(number) or self.clauses[number])[-1]

    def is_likely(self, clause: int) -> bool:
        """To tell the event or its harm."""
        return max(self.chances[clause][: Role.CAUSE]) > _MAY_BE_A_HARM

    def _may_be_worse(self, clause: int) -> bool:
        event, harm, _, action, prevention, _ = self.chances[clause]
        if max(event, harm) <= max(_MAY_BE_WORSE, action, prevention):
            return False
        return not cues.is_stock(wording_of(self.words(clause)))  # …、申し訳ございません。

    def tree(self, clause: int, required: Sequence[int], max_chars: int, readings: Sequence[bool]) -> Tree | None:
        """The sentence up to `clause`, never without the `required` clauses; None if it cannot end there, or fit.

        `readings` say whether to be terse, in the order in which they are tried.
        """
        number, _, stop = self.text.clauses[clause]
        for is_terse in readings:
            tree = self.prunable(number).tree(stop, terse=is_terse)
            if tree is None:
                break
            tree = tree.requiring([verb for each in required for verb in self._verbs(tree, each)[1]])
            if tree.forest.costs[0] <= max_chars:
                return tree
        return None


def _has_a_full_stop(words: Sequence[Word]) -> bool:
    """Be it inside the brackets of （3日後に死亡した。）"""
    return words[-1 - (len(words) > 1 and words[-1].surface == ")")].fields[1] == "句点"


def _start(tagged: Tagged) -> int:
    return tagged.sentence.start


def materials(
    documents: Iterable[Document], tokenizer: Tokenizer, lesson: Lesson | None, max_chars: int
) -> Iterator[list[Material]]:
    """In batches, each parsed as far as it will need to be for lines of `max_chars`."""
    for batch in read_in_batches(documents, tokenizer, lesson):
        found = [Material(document, reading, tokenizer) for document, reading in batch]
        Prunable.parse_together([prunable for each in found for prunable in each.likely_pruned(max_chars)])
        yield found
