"""A report's gist: the claims of its event, cause and action, as one short text that thousands of hits can be read in.

It has a line for each of `LINES`, and a last one with the event's terms. A line is `FIELDS` fields for each claim,
all joined by tabs, so that many reports' claims come apart in one split.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import exp, tanh
from typing import NamedTuple, Self

from summarizer.roles.facts import drill_in, took_place
from summarizer.roles.features import Clause, names_of
from summarizer.roles.labels import Role
from summarizer.roles.lesson import bundled_network
from summarizer.roles.reading import Reading
from summarizer.text.claims import DENIED, Claim, claims_in, is_circumstance, listed_with
from summarizer.text.clauses import Tagged
from summarizer.text.verdicts import verdict_of
from summarizer.text.words import Word

LINES = (Role.EVENT, Role.CAUSE, Role.ACTION)
FIELDS = 5  # predicate, subject, near, weight, and an encoded `Wording`
LEAST_SHARE = 0.25  # of the weight of the best claim: a lighter one does not tell what the report is about
EMPTY = "\n" * len(LINES)

_QUOTABLE_WORDS = range(9, 27)
_MAX_WORDING_CHARS = 40
_MAX_TERMS_CHARS = 40
_LEAST_ODDS = {Role.EVENT: -3.0, Role.HARM: 0.0, Role.CAUSE: -1.5, Role.ACTION: -1.0}
_EARLIER, _HARM_ONLY, _CIRCUMSTANCE = 0.7, 0.4, 0.4
_ROUTINE = frozenset(["work", "fine", "inquiry", "telling"])
_MISHAPS, _STEPS = frozenset(["defect", "accident"]), 3
_OUTCOME_LEAD = 4.0  # 死亡した, in the clause of the ambulance, is nobody's action


class Wording(NamedTuple):
    """A claim as it was written: `text` is the predicate from `split` on, and before that the noun next to it.

    `start` is where that stands in the body. `is_quotable`: its clause ends its sentence, and is neither bare nor long.
    """

    is_sentence: bool
    is_quotable: bool
    start: int
    split: int
    text: str

    @classmethod
    def decode(cls, field: str) -> Self:
        flags, start, split, text = field.split(" ", 3)
        return cls(flags[0] == "1", flags[1] == "1", int(start), int(split), text)


def gist_of(reading: Reading) -> str:
    if Role.EVENT not in reading.parts or drill_in(reading.text) is not None:
        return EMPTY
    text, events = reading.text, reading.parts[Role.EVENT]
    told = {role: _told(reading, role) for role in _LEAST_ODDS}
    if not told[Role.EVENT] and not took_place(text, text.clauses[events[0]]):
        return EMPTY
    harm = [(number, chance * _HARM_ONLY) for number, chance in told[Role.HARM][:1] if number not in events]
    actions = [each for each in told[Role.ACTION] if reading.odds[each[0]].argmax() not in (Role.EVENT, Role.HARM)]
    lines = [
        _line(reading, told[Role.EVENT] + harm, Role.EVENT),
        _line(reading, told[Role.CAUSE][:2], Role.CAUSE),
        _line(reading, actions[:2], Role.ACTION),
        " ".join([word.content for word in text.words(text.clauses[events[0]]) if word.content])[-_MAX_TERMS_CHARS:],
    ]
    return "\n".join(lines)


def _told(reading: Reading, role: Role) -> list[tuple[int, float]]:
    """The role's clauses, each with its chance, and the best a little ahead of others that are as sure.

    Of several troubles, only one counts, or it might get another's cause.
    """
    clauses = reading.text.clauses
    main = clauses[reading.parts[Role.EVENT][0]].sentence
    odds = [
        (number, reading.odds.item(number, role))
        for number in reading.parts.get(role, ())
        if took_place(reading.text, clauses[number]) and not reading.are_apart(main, clauses[number].sentence)
    ]
    return [
        (number, (0.5 + tanh(each / 2) / 2) * (_EARLIER if rank else 1))
        for rank, (number, each) in enumerate(odds)
        if each > _LEAST_ODDS[role]
    ]


def _line(reading: Reading, clauses: list[tuple[int, float]], role: Role) -> str:
    if not clauses:
        return ""
    weighed = sorted(_weighed(reading, clauses, role), key=lambda each: -each[0])
    if role is Role.EVENT and len(weighed) < 3 and weighed:
        steps = _steps_before(reading, clauses)
        weighed += [(weighed[0][0] * LEAST_SHARE, *step) for step in steps]
        weighed.sort(key=lambda each: -each[0])
    weighed = weighed[: 2 if role is Role.ACTION else 3]
    body, fields = reading.text.body, []
    for weight, claim, sentence, is_quotable in weighed:
        if weight < LEAST_SHARE * weighed[0][0]:
            break
        start, end = sentence.span(claim.lead, claim.stop)
        split = sentence.span(claim.first, claim.stop)[0] - start if claim.lead < claim.first else 0
        if end - start > _MAX_WORDING_CHARS or not body[start:end].isprintable():
            start, split = start + split, 0
        wording = " ".join(body[start:end][:_MAX_WORDING_CHARS].split())
        subject = claim.subject if role is Role.EVENT else claim.subject_of + claim.subject
        fields.append(
            f"{claim.predicate}\t{subject}\t{claim.near}\t{round(100 * weight)}\t"
            f"{claim.is_sentence:d}{is_quotable:d} {start} {split} {wording}"
        )
    return "\t".join(fields)


def _steps_before(reading: Reading, told: list[tuple[int, float]]) -> Iterator[tuple[Claim, Tagged, bool]]:
    """The mishaps on the way to the event, the latest first: the leak of 燃料が漏れ、最悪の場合、火災に至る."""
    text, event = reading.text, told[0][0]
    known = {number for number, _ in told}.union(reading.parts.get(Role.CAUSE, ())[:1])
    for number in range(event - 1, max(event - _STEPS, 0) - 1, -1):
        if (clause := text.clauses[number]).sentence != text.clauses[event].sentence:
            break
        sentence = text.sentences[clause.sentence]
        for claim in reversed(claims_in(sentence.words, *clause[1:]) if number not in known else ()):
            if not _leads_on(sentence.words, claim):
                break  # The rest may be within what it denies, fears or wards off.
            if sentence.words[claim.head].shape in _MISHAPS and took_place(text, clause):
                yield claim, sentence, False


def _leads_on(words: list[Word], claim: Claim) -> bool:
    """As 漏れ、 and 短絡して do. Not 漏れたわけではない, 崩れるおそれ, or the first noun of 漏電、短絡はなく."""
    verb = words[claim.stop - 1 - (words[claim.stop - 1].surface == "て")]
    return verb.fields[4].startswith("連用") and not claim.predicate.startswith(DENIED)


def _weighed(
    reading: Reading, clauses: list[tuple[int, float]], role: Role
) -> Iterator[tuple[float, Claim, Tagged, bool]]:
    for number, chance in clauses:
        clause = reading.text.clauses[number]
        sentence = reading.text.sentences[clause.sentence]
        claims = _troubles_in(sentence, clause) if role is Role.EVENT else claims_in(sentence.words, *clause[1:])
        is_quotable = clause.stop == len(sentence.words) and clause.stop - clause.first in _QUOTABLE_WORDS
        is_quotable &= sentence.words[clause.first].fields[0] != "接続詞"
        for claim in claims:
            place = 1 if claim is claims[-1] else _EARLIER
            event, harm = _cue_odds(sentence.words[claim.head])
            if is_circumstance(sentence.words, claim) and role is not Role.ACTION:
                if role is Role.CAUSE or (claims[1:] and _is_plain(sentence.words[claim.head], claim)):
                    continue
                place *= _CIRCUMSTANCE
            if role is Role.CAUSE and _is_routine(sentence.words[claim.head], claim):
                continue
            if role is Role.ACTION and not _is_a_deed(sentence.words[claim.head], claim):
                continue
            if role is Role.EVENT:
                place *= exp(0.3 * min(event, 3) - 0.35 * max(harm - event - 1.5, 0))
            if role is Role.EVENT or harm - event < _OUTCOME_LEAD:
                yield chance * place, claim, sentence, is_quotable
            if role is Role.CAUSE and (other := listed_with(sentence.words, claim, clause.first)):
                yield chance * place, other, sentence, is_quotable


def _troubles_in(sentence: Tagged, clause: Clause) -> list[Claim]:
    """Not how they came to be known: the NG of ベルト緩み　NG, 水漏れの連絡, うるさいと苦情."""
    words, (_, first, stop) = sentence.words, clause
    if (verdict := verdict_of(sentence.sentence)) and first < (item := sentence.word_at(verdict.item)):
        stop = stop if verdict.has_passed else item
    if not (claims := claims_in(words, first, stop)):
        return claims
    last = claims[-1]
    is_telling = words[last.head].shape == "telling"
    is_quoted = claims[1:] and claims[-2].stop < last.stop and words[claims[-2].stop].surface == "と"
    if is_quoted and (is_telling or last.stop == last.head + 1):
        return claims[:-1]
    is_of_it = is_telling and last.first > first and words[last.first - 1].surface == "の"
    return (is_of_it and claims_in(words, first, last.first - 1)) or claims


def _is_plain(head: Word, claim: Claim) -> bool:
    return head.shape in (*_ROUTINE, head.role) and not claim.predicate.startswith(DENIED)


def _is_routine(head: Word, claim: Claim) -> bool:
    """Of 固定せずに使用していた, the use is no cause. Nor is wearing a harness, whatever was wrong with it."""
    is_plain = head.shape in ("safeguard", "remedy") or (head.shape in _ROUTINE and not claim.subject)
    return is_plain and not claim.predicate.startswith((DENIED, "誤"))


def _is_a_deed(head: Word, claim: Claim) -> bool:
    """As 出荷せず and シムを挟んだ are. Not 意識が戻らず, nor the accident that the remedy's clause mentions."""
    if claim.predicate.startswith(DENIED):
        return head.fields[2].startswith("サ変")
    return head.shape != "accident" or claim.subject.endswith("を")


@lru_cache(maxsize=50_000)
def _cue_odds(word: Word) -> tuple[float, float]:
    """How far the role network takes a clause that ends in this word for the trouble, and for its outcome."""
    network = bundled_network()
    lemma, _, *others = names_of(word)
    odds = network.weights["cues"][[network.numbers.get(f"末:{name}", 0) for name in (lemma, *others)]].sum(axis=0)
    return float(odds[Role.EVENT]), float(odds[Role.HARM])
