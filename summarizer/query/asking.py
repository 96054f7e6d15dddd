"""What one typed word or quoted phrase asks of a document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from summarizer.query.conditions import Condition, Without, all_of, any_of
from summarizer.query.readings import other_readings, phrase_of
from summarizer.query.spellings import other_spellings
from summarizer.query.synonyms import Synonyms, signature
from summarizer.query.syntax import Typed
from summarizer.query.units import Claim, Unit, units_of
from summarizer.text.denials import denied_key, only_denied_key, scope_key
from summarizer.text.keys import BREAK, tag, whole_key
from summarizer.text.loanwords import KATAKANA, in_katakana
from summarizer.text.tokens import Tokenizer
from summarizer.text.words import Role, Word

_HIRAGANA = re.compile("[ぁ-ゖー]+")
_USUAL_AUXILIARIES = frozenset(
    [
        "た",
        "だ",
        "です",
        "ます",
        "ない",
        "ず",
        "れる",
        "られる",
        "せる",
        "させる",
        "てる",
        "たい",
    ]
)


@dataclass(frozen=True, slots=True)
class Part:
    """A piece of a typed word that can be found on its own. `opposite` holds where a document says the contrary."""

    text: str
    condition: Condition
    synonyms: tuple[str, ...] = ()
    opposite: Condition | None = None

    @property
    def is_generic(self) -> bool:
        """Such as 事故. People ask with it, but a report of one seldom has the word."""
        return self.text in _generic_words()


@dataclass(frozen=True, slots=True)
class Asked:
    """`text` is `typed` after any conversion to katakana. A weak word, such as an adverb, counts only if all are."""

    typed: Typed
    text: str
    condition: Condition
    parts: tuple[Part, ...]
    is_weak: bool = False


@dataclass(frozen=True, slots=True)
class Asker:
    """`readings` is how many other readings of a word are asked for too."""

    tokenizer: Tokenizer
    synonyms: Synonyms
    readings: int
    _read: dict[Unit, list[Condition]] = field(default_factory=dict)

    def ask(self, typed: Typed) -> Asked | None:
        """None for what holds no word: punctuation, or a bare particle."""
        asked = self._as_typed(typed)
        spellings = other_spellings(typed.text.strip()) if self.readings and not typed.is_quoted else ()
        others = [each.condition for each in map(self._as_typed, spellings) if each]
        return replace(asked, condition=any_of([asked.condition, *others])) if asked and others else asked

    def _as_typed(self, typed: Typed) -> Asked | None:
        text = typed.text.strip()
        words = self.tokenizer.words(text)
        if not (phrase := phrase_of(text, words)):
            return None
        if typed.is_quoted:
            chains = (phrase_of(*sentence) for sentence in tag(text, self.tokenizer))
            return self._verbatim(typed, text, BREAK.join(filter(None, chains)) or phrase)
        if len(words) > 1 and (converted := in_katakana(text)) != text:
            asked = self.ask(Typed(converted))
            literal = self._verbatim(typed, text, phrase).condition
            return asked and replace(asked, typed=typed, condition=any_of([asked.condition, literal]))
        if KATAKANA.fullmatch(text) and [word.role for word in words] == [Role.OTHER, Role.SUFFIX]:
            name = any_of(
                [all_of([phrase, whole_key(words[-1].surface)]), whole_key(text)]
            )  # タカタ is read as 誰 and 方
            return Asked(typed, text, name, (Part(text, name),))
        units = units_of(text, words)
        if not units or _is_misread(text, words):
            if len(text) < 2 or (len(words) == 1 and not words[0].term) or words[0].role == Role.NEGATION:
                return None
            return replace(self._verbatim(typed, text, phrase), is_weak=not units)
        parts = tuple(self._parts(units))
        conditions = [all_of(part.condition for part in parts)]
        is_replaced = any(part.synonyms and part.text not in part.synonyms for part in parts)
        if not is_replaced and (len(units) > 1 or units[0].inflected != text or units[0].claim):
            # Side by side, as typed, the words rank higher; and they are found even where a document reads otherwise.
            denied = [denied_key(unit.claim.predicate) for unit in units if unit.claim and unit.claim.is_denied]
            conditions += [all_of([phrase, *denied])] if len(units) > 1 or units[0].claim else []
            known = [[unit.phrase, *(each for each in self._readings(unit) if isinstance(each, str))] for unit in units]
            conditions += [
                all_of([each, *denied]) for each in other_readings(text, known, self.tokenizer, self.readings)
            ]
        return Asked(typed, text, any_of(conditions), parts)

    def _verbatim(self, typed: Typed, text: str, phrase: str) -> Asked:
        condition = any_of([phrase, *other_readings(text, [[phrase]], self.tokenizer, 2 * self.readings)])
        return Asked(typed, text, condition, (Part(text, condition),))

    def _parts(self, units: Sequence[Unit]) -> Iterator[Part]:
        """One for each unit, or for the longest run of units that has synonyms."""
        start = 0
        while start < len(units):
            runs = (units[start:stop] for stop in range(min(len(units), start + self.synonyms.longest), start, -1))
            run, part = next(
                ((run, part) for run in runs if (part := self._with_synonyms(run))), (units[start : start + 1], None)
            )
            yield part or self._part(run[0])
            start += len(run)

    def _part(self, unit: Unit) -> Part:
        found = any_of([unit.phrase, *self._readings(unit)])
        if unit.claim is None:
            return Part(unit.text, found)
        return Part(unit.text, _claimed(found, unit.claim), opposite=_opposite(unit.phrase, unit.claim))

    def _readings(self, unit: Unit) -> list[Condition]:
        if unit not in self._read:
            self._read[unit] = other_readings(unit.inflected, [[unit.phrase]], self.tokenizer, self.readings)
        return self._read[unit]

    def _with_synonyms(self, run: Sequence[Unit]) -> Part | None:
        """A denial that the entry does not hold itself is passed on: エンストしなかった."""
        own, claim = signature(run), run[-1].claim
        wordings = self.synonyms.wordings.get(own)
        passed_on = claim if claim and not (wordings and claim.is_denied) else None
        if not (wordings := wordings or self.synonyms.wordings.get((*own[:-1], (own[-1][0], False)))):
            return None
        text, conditions, named = "".join(unit.gap + unit.text for unit in run).removeprefix(run[0].gap), [], []
        for wording in wordings:
            words = self.tokenizer.words(wording)
            units = units_of(wording, words)
            is_same = [unit.phrase for unit in units] == [unit.phrase for unit in run]
            if units and passed_on and units[-1].last_term and not units[-1].claim:
                units[-1] = replace(units[-1], claim=replace(passed_on, predicate=units[-1].last_term))
            parts = [self._part(unit).condition for unit in (run if is_same else units)]
            conditions.append(all_of(parts) if parts else phrase_of(wording, words))
            named.append(text if is_same else wording)
        return Part(text, any_of(conditions), tuple(dict.fromkeys(named)))


@cache
def _generic_words() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("generic.txt").read_text(encoding="utf-8").split())


def _is_misread(text: str, words: list[Word]) -> bool:
    """With no kanji to go by, the tagger may take おぼれ for お and 惚れ, or きれつ for a classical form of 切る."""
    return bool(_HIRAGANA.fullmatch(text)) and any(
        word.role == Role.OTHER or (word.fields[0] == "助動詞" and word.fields[5] not in _USUAL_AUXILIARIES)
        for word in words
    )


def _claimed(found: Condition, claim: Claim) -> Condition:
    contrary = [scope_key(noun, claim.predicate, denied=not claim.is_denied) for noun in claim.nouns]
    if claim.is_denied:
        found = all_of([found, denied_key(claim.predicate)])
    else:
        contrary.append(only_denied_key(claim.predicate))
    return Without(found, any_of(contrary)) if contrary else found


def _opposite(phrase: str, claim: Claim) -> Condition:
    return Without(phrase, denied_key(claim.predicate)) if claim.is_denied else only_denied_key(claim.predicate)
