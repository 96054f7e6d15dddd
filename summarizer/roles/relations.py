"""What one clause says of another. The network learns this badly, since it judges each clause mostly by itself."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from summarizer.roles.features import Clause, Floats
from summarizer.roles.labels import Role
from summarizer.roles.parts import LEAST
from summarizer.text import cues
from summarizer.text.clauses import Tagged
from summarizer.text.guesses import rules_out
from summarizer.text.verdicts import verdict_of
from summarizer.text.words import Role as Part
from summarizer.text.words import Word, wording_of

# Log odds.
SURE, _LIKELY, _POSSIBLE, _CONCEIVABLE = 4.0, 1.0, -2.3, -3.3
_STATED = 2.5  # what a stated reason for the event gains
_TOO_EARLY = 3.0
_LEAD, _UNSURE = 1.0, -0.6

_NONE_THERE = re.compile("は(?:な[いくし]|[な無]かった|いな(?:い|かった)|ありません(?:でした)?)[。、,.]*$")
# Not 点検するため, which is a purpose.
_BECAUSE = re.compile("(?:た|だ|ない|ず)(?:(?:ため|為)に?|ので|こと(?:から|で|により|によって)|せいで)[、,]?$")
_IS_WHY = re.compile("[ただ](?:ため|為|から|せい)(?:で(?:ある|あった|す|した)|だ(?:った)?|と[^、]{2,8})?。?$")
_BY = re.compile("によ(?:り|って)|の(?:ため|為|影響で|せいで)|が原因で|に起因し")
_MISHAPS = frozenset(["accident", "defect", "error", "hazard"])
_SIGNS = frozenset(["alarm", "defect", "accident"])
_FAULTS = frozenset(["defect", "error", "hazard", "bad", "wrong", "safeguard", "inference"])
_EXPLAINS = re.compile(
    "ため|為|ので|こと[かでに]|せい|によ[りっる]|ず|な[いくしか]|[未無不]|まま|可能性|[見み]られ|思われ|疑"
)
_UNDERGONE = frozenset([("れる", "た"), ("られる", "た")])
_ENDING_WORDS, _FINDING_WORDS, _ENDING_CHARS = 7, 14, 16


class Relations:
    """Revises `odds`, which has a row for each of the `clauses`, in place."""

    def __init__(self, odds: Floats, sentences: Sequence[Tagged], clauses: Sequence[Clause]) -> None:
        self._odds, self._sentences, self._clauses = odds, sentences, clauses

    def revise(self) -> None:
        self._read_the_checklist()
        self._rule_out()
        self._doubt_the_scene()
        events, harms = self._odds[:, : Role.CAUSE].T.tolist()
        for at, harm in enumerate(harms):
            # けが人はなかった has the words of a harm, and denies it.
            if harm > -SURE and _NONE_THERE.search(wording_of(self._words(at)[-_ENDING_WORDS:])):
                self._odds[at, Role.HARM] = harms[at] = -SURE
        event = events.index(max(events))
        if events[event] < _POSSIBLE:
            return
        self._doubt_the_routine(events)
        self._keep_explanations_apart(event, events)
        shapes = self._shapes(event)
        is_a_finding = "inquiry" in shapes[-_FINDING_WORDS:]
        if is_a_finding and _has_a_victim(shapes) and self._presume(event, events):
            return
        is_a_symptom = "harm" in shapes and (harms[event] < 0 or "accident" not in shapes)
        if max(harms) > _LIKELY and (is_a_symptom or is_a_finding or events[event] < 0):
            self._diagnose(event, events, harms)
        if "inquiry" not in shapes[-_ENDING_WORDS:] and self._odds[:, Role.CAUSE].max() < LEAST[Role.CAUSE]:
            self._explain(event)

    def _read_the_checklist(self) -> None:
        """What passed is no trouble, nor a cause, unless as 保護帽　なし. Beside it, what failed is a trouble."""
        verdicts = [verdict_of(each.sentence) for each in self._sentences]
        if not any(each.has_passed for each in filter(None, verdicts)):
            return
        for at, clause in enumerate(self._clauses):
            if (verdict := verdicts[clause.sentence]) and verdict.has_passed:
                is_an_omission = verdict.is_of_presence and _MISHAPS.isdisjoint(self._shapes(at))
                self._odds[at, : Role.CAUSE if is_an_omission else Role.ACTION] = -2 * SURE
            elif verdict and (not verdict.is_of_presence or self._is_a_defect(clause.sentence, verdict.item)):
                self._odds[at, Role.EVENT] = max(self._odds[at, Role.EVENT], _LIKELY + _LEAD / 2)
                self._odds[at, Role.CAUSE] = -SURE

    def _is_a_defect(self, number: int, item: int) -> bool:
        """As 異音 is, and neither 保護帽 nor 転倒歴."""
        sentence = self._sentences[number]
        return sentence.words[sentence.word_at(item) - 1].shape == "defect"

    def _rule_out(self) -> None:
        for number, (own, following) in enumerate(pairwise(self._sentences)):
            if rules_out(following.sentence.text, own.sentence.text):
                first, stop = (bisect_left(self._clauses, (each,)) for each in (number, number + 1))
                self._odds[first:stop, Role.CAUSE] = -SURE

    def _doubt_the_scene(self) -> None:
        """An unsure cause must at least name a fault, deny something or give a reason. Not 箱が積まれていた."""
        for at, odds in enumerate(self._odds[:, Role.CAUSE].tolist()):
            is_doubtful = LEAST[Role.CAUSE] < odds < _UNSURE and _FAULTS.isdisjoint(self._shapes(at))
            if is_doubtful and not _EXPLAINS.search(wording_of(self._words(at))):
                self._odds[at, Role.CAUSE] = _POSSIBLE

    def _doubt_the_routine(self, events: Sequence[float]) -> None:
        """Before the first sign of a trouble, 搬送した and 交換した are the work in hand."""
        first = next(at for at, odds in enumerate(events) if odds >= _POSSIBLE)
        if first and self._odds[:first, Role.ACTION].max() > LEAST[Role.ACTION] and not self._says_why(first):
            first = next((at for at in range(first) if not _SIGNS.isdisjoint(self._shapes(at))), first)
            self._odds[:first, Role.ACTION] -= _TOO_EARLY

    def _keep_explanations_apart(self, event: int, events: Sequence[float]) -> None:
        """A later sentence that ends in ためである says why, however much it reads like another trouble."""
        for at in range(event + 1, len(events)):
            if events[at] <= _POSSIBLE or self._is_beside(at, event):
                continue
            if self._says_why(at):
                self._odds[at, Role.EVENT] = _POSSIBLE

    def _says_why(self, at: int) -> bool:
        return bool(_IS_WHY.search(self._sentences[self._clauses[at].sentence].normalized.text[-_ENDING_CHARS:]))

    def _presume(self, finding: int, events: Sequence[float]) -> bool:
        """Someone was found lying there, and presumably fell: the fall is the event."""
        others = [at for at, odds in enumerate(events) if odds > _POSSIBLE and not self._is_beside(at, finding)]
        for at in sorted(others, key=events.__getitem__, reverse=True):
            shapes = self._shapes(at)[-_FINDING_WORDS:]
            befell = "accident" in shapes or not _UNDERGONE.isdisjoint(pairwise(shapes))
            ending = wording_of(self._sentences[self._clauses[at].sentence].words[-_FINDING_WORDS:])
            if befell and cues.is_guessed(ending.rpartition(")")[2]):  # one in brackets is of something else
                steps = [each for each in others if self._is_beside(each, at)]
                self._odds[steps, Role.EVENT] += events[finding] + _LEAD - events[at]
                return True
        return False

    def _diagnose(self, event: int, events: Sequence[float], harms: Sequence[float]) -> None:
        """A symptom or a finding says little without what it proved to be: 死因は心筋梗塞, 硫化水素が検出された."""
        known = {word.term for at in (event, harms.index(max(harms))) for word in self._words(at)}
        for at in range(event + 1, len(events)):
            if max(events[at], harms[at]) < _CONCEIVABLE or self._is_beside(at, event) or not self._is_a_verdict(at):
                continue
            names = {word.shape for word in self._words(at) if word.term not in known}
            if "harm" in names or "hazard" in names:
                role = Role.EVENT if "harm" in names else Role.CAUSE
                self._odds[at, role] = max(self._odds[at, role], _LIKELY)
                self._odds[event, Role.EVENT] = max(events[event], _LIKELY + _LEAD / 2)
                return

    def _is_a_verdict(self, at: int) -> bool:
        """What was found or concluded, or a bare name. Not a denial, nor what is said of another person."""
        words = self._words(at)
        if any(word.role == Part.NEGATION or word.shape == "person" for word in words):
            return False
        is_bare = not self._is_beside(at, at - 1) and all(word.role not in "vyj" for word in words)
        return is_bare or any(word.content and word.shape in ("inquiry", "inference") for word in words)

    def _explain(self, event: int) -> None:
        """はみ出したため、衝突した and 高波により崩落した state their cause."""
        before = self._words(event - 1) if event and self._is_beside(event - 1, event) else []
        words = self._words(event)
        if _BECAUSE.search(wording_of(before[-_ENDING_WORDS:])):
            self._odds[event - 1, Role.CAUSE] += _STATED
        elif any(
            word.shape in _MISHAPS and _BY.match(wording_of(words[at : at + 4])) for at, word in enumerate(words, 1)
        ):
            self._odds[event, Role.CAUSE] += _STATED

    def _words(self, at: int) -> list[Word]:
        number, first, stop = self._clauses[at]
        return self._sentences[number].words[first:stop]

    def _shapes(self, at: int) -> list[str]:
        return [word.shape for word in self._words(at)]

    def _is_beside(self, one: int, other: int) -> bool:
        """In one sentence."""
        return self._clauses[one].sentence == self._clauses[other].sentence


def _has_a_victim(shapes: Sequence[str]) -> bool:
    """And not only the one who found something."""
    return ("person", "を") in pairwise(shapes) or ("person" in shapes and ("accident" in shapes or "harm" in shapes))
